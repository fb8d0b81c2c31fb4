// The throws that an action will make, a row each, and how their targets may be left.
import { FateBar, percent } from "../chances.js";
import { groupBy, signed } from "../../parts.js";

export const throwOf = (aiming, words = aiming.throw) => (aiming.times > 1 ? `${aiming.times} × ` : "") + words;

const Modifiers = {
  props: ["items"],
  methods: { signed },
  template: `<ul v-if="items.length"><li v-for="item in items">{{ item.name }} <b :class="item.value < 0 ? 'minus' : 'plus'">{{ signed(item.value) }}</b></li></ul>`,
};

export default {
  inject: ["turn"],
  components: { FateBar, Modifiers },
  computed: {
    attacks() { return this.turn.prospect.attacks; },
    fates() { return this.turn.odds[this.turn.prospect.text]; },
    /** What follows the brief form of several throws, such as a difficulty, is given below them, once for those alike. */
    rests() {
      const rests = Object.entries(groupBy(this.attacks.length > 1 ? this.attacks : [], (aiming) => aiming.throw.replace(aiming.brief, "")));
      const whose = (alike) => (rests.length > 1 ? `At ${[...new Set(alike.map((aiming) => aiming.target))].join(", ")}` : "Each throw");
      return rests.filter(([rest]) => rest).map(([rest, alike]) => whose(alike) + rest);
    },
    /** The modifiers of all the throws are given once, at the end. */
    common() { return this.attacks[0].modifiers.filter(this.shared); },
  },
  methods: {
    percent,
    throwOf,
    shared(item) { return this.attacks.every(({ modifiers }) => modifiers.some(({ name, value }) => name === item.name && value === item.value)); },
  },
  template: `
    <div v-if="attacks.length" class="workings">
      <div class="working">
        <div class="working-lines" role="table" aria-label="Throws">
          <div v-for="aiming in attacks" class="working-line" role="row">
            <span role="rowheader">{{ aiming.target }}</span>
            <span role="cell"><Modifiers :items="aiming.modifiers.filter((item) => !shared(item))" /></span>
            <b role="cell">{{ throwOf(aiming, rests.length ? aiming.brief : aiming.throw) }}</b>
            <span role="cell" class="muted" title="The chance to hit">{{ attacks.length > 1 && aiming.hit !== null ? percent(aiming.hit) : "" }}</span>
          </div>
        </div>
        <p v-for="rest in rests" class="muted">{{ rest }}</p>
        <Modifiers :items="common" />
      </div>
      <div v-if="turn.verb.attack && turn.verb.wounds" class="fates" :title="fates && 'The defense assumed: ' + fates.defense">
        <FateBar v-for="fate in fates?.targets" :fate="fate" :brief="fates.targets.length > 1" />
      </div>
    </div>`,
};
