// How dangerous is this? The set-up is simulated as it is, under several alternatives, or in search of a fair fight.
import { Icon, Modal, toggled } from "../parts.js";
import { label } from "./boxes.js";
import { SIZES, Trial } from "./trials.js";

const CHANCES = [50, 60, 70, 80, 90, 95];
const MOST_COMPARED = 12;

export default {
  inject: ["link"],
  components: { Icon, Modal, Trial },
  setup: () => ({ CHANCES, SIZES }),
  data: () => ({ subject: "", picked: [], typed: "", sought: "", win: 80, fights: SIZES[1] }),
  computed: {
    npcs() { return this.link.state.sides.flatMap((side) => side.people).filter(({ who, sheet }) => typeof who === "number" && sheet.role !== "pc"); },
    /** Each has its value now, those worth trying, the edit that makes one, and perhaps how to name and rank them. */
    subjects() {
      const { state } = this.link;
      const subject = (name, now, values, edit, more) => ({ name, now: String(now), values: values.map(String), edit, named: String, ...more });
      return [
        subject("Rule sets", state.rules, state.rulebooks.filter((book) => book.alike || !state.campaign).map((book) => book.name), (name) => ({ type: "rules", name }), { ofRules: true }),
        subject("Range", state.scene.range || state.usual.range, Object.keys(state.bands), (value) => ({ type: "scene", key: "range", value }), {
          named: (value) => (isNaN(value) ? value : `${value} m`), rank: (value) => state.bands[value] ?? parseFloat(value),
        }),
        ...this.npcs.map(({ who, sheet }) => subject(
          `How many: ${sheet.name}`, sheet.count, [-2, -1, 0, 1, 2, 4].map((more) => sheet.count + more).filter((count) => count > 0),
          (count) => ({ type: "change", people: [who], fields: { count } }), { named: () => "" },
        )),
        ...state.options.map(({ name, value, values }) => subject(`Option: ${label(name)}`, value, values, (value) => ({ type: "option", name, value }), {
          named: (value) => `${label(name)}: ${value}`, typed: !values.length,
        })),
      ];
    },
    /** What a balance can search: an entry's head count, or the skill of a side with no PC. */
    searchable() {
      const sides = this.link.state.sides.slice(1).filter((side) => side.people.length && side.people.every((person) => this.npcs.includes(person)));
      return [...this.npcs.map(({ who, sheet }) => [who, `How many: ${sheet.name}`]), ...sides.map(({ name }) => [name, `Skill: ${name}`])];
    },
    varied() { return this.subjects.find((subject) => subject.name === this.subject); },
    offered() { return this.inOrder(this.varied.values); },
    alternatives() {
      if (!this.varied) return [];
      const { now, named, edit, typed } = this.varied;
      const others = typed ? this.typed.split(";").map((value) => value.trim()).filter(Boolean) : this.picked;
      return this.inOrder(others).map((value) => ({ label: named(value), edit: edit(value), now: value === now }));
    },
  },
  mounted() { this.run(); },
  methods: {
    /** With the present value among them. */
    inOrder(chosen) {
      const { now, values, rank = (value) => (isNaN(value) ? values.indexOf(value) : Number(value)) } = this.varied;
      return [...new Set([now, ...chosen])].sort((a, b) => rank(a) - rank(b));
    },
    compare() {
      const alike = this.link.state.rulebooks.filter((book) => book.alike).map((book) => book.name);
      [this.picked, this.typed, this.sought] = [(this.varied?.ofRules ? alike : (this.varied?.values ?? [])).slice(0, MOST_COMPARED - 1), "", ""];
      this.run();
    },
    balance() {
      this.subject = "";
      this.run();
    },
    toggle(value) {
      this.picked = toggled(this.picked, value);
      this.run();
    },
    run() {
      const { alternatives, fights, sought } = this;
      const asked = sought === "" ? { type: "simulate", alternatives } : { type: "balance", varied: sought, win: this.win / 100 };
      if (alternatives.length === 1) this.$refs.trial.abandon();
      else this.$refs.trial.run({ ...asked, encounter: this.link.state.id, fights });
    },
  },
  template: `
    <Modal title="How dangerous is this?" width="1040px" class="with-foot tall">
      <Trial ref="trial">
        <form class="inline" @submit.prevent="run">
          <label class="inline muted">Compare
            <select v-model="subject" class="entry" @change="compare"><option value="">Nothing</option><option v-for="each in subjects">{{ each.name }}</option></select></label>
          <div v-if="varied" class="chips">
            <template v-for="value in offered">
              <span v-if="value === varied.now" class="chip" aria-pressed="true">{{ value }} <small>now</small></span>
              <button v-else type="button" class="chip" :aria-pressed="picked.includes(value)" @click="toggle(value)">{{ value }}</button>
            </template>
            <input v-if="varied.typed" v-model="typed" class="entry" aria-label="Other values" placeholder="Others, with ; between">
          </div>
          <label v-if="searchable.length" class="inline muted">Balance
            <select v-model="sought" class="entry" @change="balance"><option value="">Nothing</option><option v-for="[varied, name] in searchable" :value="varied">{{ name }}</option></select></label>
          <label v-if="sought !== ''" class="inline muted">for the party to win
            <select v-model="win" class="entry" @change="run"><option v-for="chance in CHANCES" :value="chance">{{ chance }}%</option></select></label>
          <select v-model="fights" class="entry at-end" aria-label="How many fights" @change="run"><option v-for="size in SIZES" :value="size">{{ size.toLocaleString("en") }} fights</option></select>
          <button class="button" :disabled="alternatives.length === 1"><Icon name="play_arrow" />Run</button>
        </form>
        <template #offer="{ offer }"><button class="button primary" @click="link.submit(offer.edit.type, offer.edit)">Use {{ offer.label }}</button></template>
      </Trial>
    </Modal>`,
};
