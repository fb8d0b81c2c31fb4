// Throws that have gone in. Tapping a die opens its correction.
import { Die, capital } from "../parts.js";
import { inWords } from "./faces.js";

const MadeDice = {
  props: ["made"],
  inject: ["link"],
  components: { Die },
  methods: {
    inWords,
    correct(die) { this.link.dialog = { name: "Correction", line: this.made, die }; },
  },
  template: `
    <span class="faces">
      <button v-for="(face, index) in made.faces" class="tappable" :aria-label="'Change the ' + face + ': ' + made.text" :disabled="!made.may_correct" @click="correct(index)">
        <Die :face="face" :color="made.colors[index]" />
      </button>
      <button v-if="!made.faces.length" class="chip" :aria-label="'Change: ' + made.text" :disabled="!made.may_correct" @click="correct()">{{ inWords(made.entered, made.counts) }}</button>
    </span>`,
};

/** The action's earlier throws, with their results. */
export const MadeThrows = {
  inject: ["link"],
  components: { MadeDice },
  methods: { capital },
  template: `
    <table v-if="link.state.dice.made.length" class="throws made" aria-label="Thrown so far">
      <tr v-for="made in link.state.dice.made" :key="made.ticket">
        <th scope="row">{{ capital(made.label) }}</th><td><MadeDice :made="made" /></td><td>{{ made.result }}</td>
      </tr>
    </table>`,
};

/** One line with the last real dice, once their sheet has gone. With many throws, only the dice have room. */
export const LatestDice = {
  inject: ["link"],
  components: { MadeDice },
  computed: {
    latest() { return this.link.state.dice.latest; },
  },
  template: `
    <div v-if="latest.length" class="latest-dice" role="group" aria-label="Last dice">
      <span class="eyebrow">Last dice</span>
      <span v-for="(made, index) in latest" :key="made.ticket" :title="made.text + ' ' + made.result"><b v-if="made.thrower && made.thrower !== latest[index - 1]?.thrower">{{ made.thrower }}</b> <MadeDice :made="made" /> <template v-if="latest.length < 3">{{ made.result }}</template></span>
    </div>`,
};
