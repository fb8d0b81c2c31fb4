// The actions: the usual ones at hand, the rare ones behind a button, and the barred ones there too, with their reasons.
import { percent } from "../chances.js";
import { throwOf } from "./workings.js";
import { Icon, capital, groupBy } from "../../parts.js";

const MORE = "More";

const Attack = {
  props: ["verb", "shortcut"],
  inject: ["link", "turn"],
  methods: { capital, percent },
  computed: {
    result() { return this.turn.tried.verbs[this.verb.name]; },
    first() { return this.result.attacks[0]; },
    brief() {
      const { attacks, draft } = this.result, more = attacks.slice(1).reduce((sum, aiming) => sum + aiming.times, 0);
      const drawn = draft.weapons.filter((name) => !this.turn.form.in_hand.includes(name));
      return this.first ? [...drawn, throwOf(this.first, this.first.brief) + (more ? ` and ${more} more` : "")].join(": ") : "";
    },
    /** With several targets it is how many are expected to be stopped. */
    drop() {
      const fates = this.turn.odds[this.result.text];
      if (!fates?.targets.length) return "…";
      const stopped = fates.targets.reduce((sum, fate) => sum + fate.stopped, 0);
      return (fates.exact ? "" : "~") + (fates.targets.length > 1 ? `${stopped.toFixed(1)} of ${fates.targets.length}` : percent(stopped));
    },
  },
  template: `
    <button class="offer" :aria-pressed="verb === turn.verb" :data-key="shortcut" :data-verb="verb.name" :title="capital(verb.help)" @click="turn.choose(verb)">
      <kbd v-if="shortcut">{{ shortcut }}</kbd>
      <span class="offer-name"><strong>{{ verb.label }}</strong><small>{{ brief }}</small></span>
      <span v-if="first && first.hit !== null" class="chance" :title="'The chance of the first throw to ' + first.success"><b>{{ percent(first.hit) }}</b><small>to {{ first.success }}</small></span>
      <span v-if="first && verb.wounds && !link.player" class="chance drop" title="The chance that the target goes down or gives up"><b>{{ drop }}</b><small>stopped</small></span>
    </button>`,
};

const Chip = {
  props: ["verb"],
  inject: ["turn"],
  methods: { capital },
  computed: {
    cost() { return this.turn.tried.verbs[this.verb.name].cost.replace(/^1 (?=[A-Z]\w+$)/, ""); },
  },
  template: `
    <button class="chip" :aria-pressed="verb === turn.verb" :data-verb="verb.name" :title="capital(verb.help)" @click="turn.choose(verb)">
      {{ verb.label }}<small v-if="cost">{{ cost }}</small>
    </button>`,
};

const Barred = {
  props: ["verbs"],
  inject: ["turn"],
  computed: {
    byReason() { return groupBy(this.verbs, (verb) => this.turn.tried.verbs[verb.name].refusal); },
  },
  template: `
    <div v-if="verbs.length" class="refusals"><p v-for="(alike, reason) in byReason" class="refused">
      <button v-for="verb in alike" :aria-pressed="verb === turn.verb" :data-verb="verb.name" @click="turn.choose(verb)">{{ verb.label }}</button>
      <span>{{ reason }}</span>
    </p></div>`,
};

export default {
  inject: ["turn"],
  components: { Attack, Barred, Chip, Icon },
  data: () => ({ opened: "" }),
  computed: {
    verbs() { return this.turn.form.verbs.filter((verb) => verb.name !== "done"); },
    legal() { return this.verbs.filter((verb) => !this.result(verb).refusal || this.result(verb).incomplete); },
    barred() { return this.verbs.filter((verb) => !this.legal.includes(verb) && (!this.result(verb).inapplicable || verb === this.turn.verb)); },
    attacks() { return this.legal.filter((verb) => verb.attack && this.atHand(verb)); },
    others() { return this.legal.filter((verb) => !verb.attack && this.atHand(verb)); },
    /** Why not is worth its room for the chosen action, and for the attacks when there are none. */
    explained() {
      const chosen = (verb) => verb === this.turn.verb && this.opened !== MORE;
      return this.barred.filter((verb) => chosen(verb) || (verb.attack && !verb.under && !this.attacks.length));
    },
    barredBehind() { return this.opened === MORE ? this.barred.filter((verb) => !this.explained.includes(verb)) : []; },
    behind() { return this.legal.filter((verb) => verb.under && verb.under === this.opened); },
    headings() {
      const own = this.legal.map((verb) => verb.under).filter((under) => under && under !== MORE);
      const more = this.barred.length || this.legal.some((verb) => verb.under === MORE);
      return [...new Set(own), ...(more ? [MORE] : [])];
    },
    /** In the order of the arrow keys. */
    reachable() {
      const usual = this.legal.filter((verb) => !verb.under);
      return [...usual.filter((verb) => verb.attack), ...usual.filter((verb) => !verb.attack), ...this.legal.filter((verb) => verb.under)];
    },
  },
  methods: {
    result(verb) { return this.turn.tried.verbs[verb.name]; },
    atHand(verb) { return !verb.under || (verb === this.turn.verb && verb.under !== this.opened); },
    async open(heading) {
      this.opened = this.opened === heading ? "" : heading;
      await this.$nextTick();
      this.$refs.behind?.scrollIntoView({ block: "nearest" });
    },
  },
  template: `
    <div class="verbs" role="group" aria-label="Action">
      <Attack v-for="(verb, index) in attacks" :key="verb.name" :verb="verb" :shortcut="index < 9 ? index + 1 : null" />
      <Barred :verbs="explained" />
      <div class="chips">
        <Chip v-for="verb in others" :key="verb.name" :verb="verb" />
        <button v-for="heading in headings" :key="heading" class="chip more" :aria-expanded="heading === opened" @click="open(heading)">
          {{ heading }}<Icon :name="heading === opened ? 'expand_less' : 'expand_more'" />
        </button>
      </div>
      <div v-if="behind.length || barredBehind.length" ref="behind" class="behind" role="group" :aria-label="opened">
        <div class="chips"><Chip v-for="verb in behind" :key="verb.name" :verb="verb" /></div>
        <p v-if="barredBehind.length" class="eyebrow">Not now</p>
        <Barred :verbs="barredBehind" />
      </div>
    </div>`,
};
