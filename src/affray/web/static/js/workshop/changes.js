// What a draft changes: the odds of one attack, and the whole fight, before and after.
import { SIZES, Trial } from "../desk/trials.js";
import { AttackPicker, firstAttack } from "../odds/attack.js";

const SETTLE = 250; // ms without a change before asking

/** `drafts` is {before, after}, or null while there is nothing sound to try. `effect` is the one being edited, if any. */
export default {
  props: ["drafts", "effect", "readsCounters"],
  inject: ["link", "workshop"],
  components: { AttackPicker, Trial },
  setup: () => ({ SIZES }),
  data: () => ({ choices: null, attack: null, bearer: null, stacks: 1, counters: "", odds: null, mistake: "", waiting: false, fights: SIZES[0] }),
  computed: {
    /** Unless another is chosen, whoever its first rule is about. */
    who: {
      get() {
        const moment = this.workshop.view.moments.find(({ name }) => name === this.effect?.rule?.[0]?.on);
        const attacks = moment && (moment.bearer === "attacker" || moment.name === "check");
        return this.bearer ?? (attacks ? this.attack.attacker : this.attack.targets[0]);
      },
      set(name) { this.bearer = name; },
    },
    counted() { return Boolean(this.effect?.stacks || this.effect?.levels); },
    revision() {
      if (!this.drafts || !this.attack) return null;
      const given = { who: this.who, effect: this.effect?.name ?? "", stacks: this.counted ? this.stacks : 1, counters: this.readsCounters ? this.counters : "" };
      return JSON.stringify({ ...this.drafts, given: this.who ? given : null });
    },
    question() { return this.revision && this.revision + JSON.stringify(this.attack); },
  },
  watch: {
    question(now) {
      clearTimeout(this.oddsTimer);
      this.waiting = Boolean(now);
      if (now) this.oddsTimer = setTimeout(this.askOdds, SETTLE);
    },
    revision: "simulateSoon",
    fights: "simulateSoon",
  },
  async mounted() {
    const { result, mistake } = await this.link.ask("attacks");
    Object.assign(this, { choices: result, attack: result && firstAttack(result), mistake });
  },
  unmounted() {
    clearTimeout(this.oddsTimer);
    clearTimeout(this.fightTimer);
  },
  methods: {
    async askOdds() {
      const { question } = this;
      const { result, mistake } = await this.link.ask("rule odds", { revision: JSON.parse(this.revision), attack: this.attack });
      if (question === this.question) Object.assign(this, { odds: result, mistake, waiting: false });
    },
    simulateSoon() {
      clearTimeout(this.fightTimer);
      this.$refs.trial.abandon();
      if (!this.revision) return;
      const request = { type: "rules", encounter: this.link.state.id, fights: this.fights, revision: JSON.parse(this.revision) };
      this.fightTimer = setTimeout(() => this.$refs.trial.run(request), 2 * SETTLE);
    },
  },
  template: `
    <Trial ref="trial" class="rule-changes">
      <slot />
      <template v-if="attack">
        <AttackPicker v-model="attack" :choices="choices" />
        <div v-if="effect || readsCounters" class="inline muted">
          <select v-model="who" class="entry" aria-label="Who starts with it"><option value="">Nobody</option><option v-for="person in choices.people">{{ person.name }}</option></select>
          starts with <b v-if="effect">{{ effect.name || "it" }}</b>
          <select v-if="counted" v-model="stacks" class="entry" aria-label="Stacks or level"><option v-for="level in 12" :value="level">{{ level }}</option></select>
          <input v-if="readsCounters" v-model.lazy="counters" class="entry grow" aria-label="Counters to start with" placeholder="Counters, such as luck 3" autocomplete="off">
        </div>
      </template>
      <p v-if="mistake" class="mistake" role="alert">{{ mistake }}</p>
      <section v-else-if="odds" class="figures-table rule-odds" :class="{ outdated: waiting || !drafts }" :aria-busy="waiting" aria-label="This attack">
        <div><table>
          <thead><tr><th>This attack</th><th>Before</th><th>After</th><th>Change</th></tr></thead>
          <tbody><tr v-for="row in odds.rows" :title="row.note"><td>{{ row.name }}</td><td>{{ row.before }}</td><td>{{ row.after }}</td><td><b>{{ row.change }}</b></td></tr></tbody>
        </table></div>
        <small v-for="line in odds.workings">{{ line }}</small>
        <small class="muted">{{ odds.notes.join(" ") }}</small>
      </section>
      <p v-else-if="!drafts" class="muted">Once there is a rule, its odds and a simulated fight show here, before and after.</p>
      <label v-if="revision" class="inline"><span class="eyebrow grow">The whole fight, on the same seeds</span>
        <select v-model="fights" class="entry" aria-label="How many fights"><option v-for="size in SIZES" :value="size">{{ size.toLocaleString("en") }} fights</option></select></label>
    </Trial>`,
};
