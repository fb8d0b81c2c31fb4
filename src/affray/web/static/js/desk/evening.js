// The whole evening: a campaign's prepared encounters, simulated in order with the rests between them.
import { Icon, Modal } from "../parts.js";
import { SIZES, Trial } from "./trials.js";

const RESTS = ["1 minute", "10 minutes", "30 minutes", "8 hours", "1 day", "3 days", "1 week"];
const USUAL_REST = "10 minutes";

/** `rows` are the campaign's encounters. */
export const EveningButton = {
  props: ["rows"],
  inject: ["link"],
  components: { Icon },
  computed: {
    prepared() { return this.rows.filter((row) => row.state === "prepared"); },
  },
  template: `
    <button v-if="prepared.length" class="button" aria-label="Simulate the whole evening" @click="link.dialog = { name: 'Evening', rows: prepared }">
      <Icon name="insights" /><span class="wide">Simulate the whole evening</span></button>`,
};

export const Evening = {
  props: ["rows"], // the prepared encounters
  inject: ["link"],
  components: { Icon, Modal, Trial },
  setup: () => ({ RESTS, SIZES }),
  data() {
    return { steps: this.rows.map(({ id, title, opposition }) => ({ encounter: id, title, rest: USUAL_REST, chosen: Boolean(opposition) })), medic: 0, evenings: SIZES[1] };
  },
  computed: {
    plan() { return this.steps.filter((step) => step.chosen); },
  },
  mounted() { this.run(); },
  methods: {
    run() {
      const plan = this.plan.map(({ encounter, rest }, index) => ({ encounter, rest: index ? rest : "" }));
      if (plan.length) this.$refs.trial.run({ type: "evening", campaign: this.link.state.id, evenings: this.evenings, medic: this.medic, plan });
      else this.$refs.trial.abandon();
    },
  },
  template: `
    <Modal title="The whole evening" width="1040px" class="with-foot tall">
      <Trial ref="trial" unit="evenings">
        <form class="inline evening" @submit.prevent="run" @change="run">
          <template v-for="step in steps" :key="step.encounter">
            <select v-if="plan.indexOf(step) > 0" v-model="step.rest" class="entry" :aria-label="'Rest before ' + step.title">
              <option value="">No rest</option><option v-for="rest in RESTS" :value="rest">Rest {{ rest }}</option></select>
            <label class="chip"><input v-model="step.chosen" type="checkbox">{{ step.title }}</label>
          </template>
          <span class="grow"></span>
          <select v-if="link.state.heals && plan.length > 1" v-model="medic" class="entry" aria-label="Tended by">
            <option :value="0">No medic</option><option v-for="level in 6" :value="level">A medic of skill {{ level }}</option></select>
          <select v-model="evenings" class="entry" aria-label="How many evenings"><option v-for="size in SIZES" :value="size">{{ size.toLocaleString("en") }} evenings</option></select>
          <button class="button" :disabled="!plan.length"><Icon name="play_arrow" />Run</button>
        </form>
      </Trial>
    </Modal>`,
};
