// A choice about dice already thrown: tap some, then say what to do with them.
import { Die, capital, toggled } from "../parts.js";
import { MadeThrows } from "./made.js";

const TOO_MANY = "That is more dice than can be paid for.";

export default {
  props: ["prompt", "form"],
  inject: ["link"],
  components: { Die, MadeThrows },
  data: () => ({ hand: 0, tapped: [], TOO_MANY }),
  computed: {
    usual() { return this.form.touches.find((touch) => touch.usual); },
    anyTaps() { return this.form.touches.some((touch) => touch.count); },
    /** What Enter takes: the first spend that fits the tapped dice, which is the cheapest, or with none tapped the usual. */
    chosen() { return this.tapped.length ? this.offered(this.hand)[0] : this.usual; },
    dice() { return JSON.stringify(this.form.hands); },
  },
  watch: {
    form: { immediate: true, handler() {
      const kept = this.link.entered.get(this.prompt.id);
      if (kept?.dice === this.dice) this.pick(kept.hand, kept.tapped);
      else this.pick(0, []);
    } },
  },
  methods: {
    capital,
    tappable(hand, die) { return this.form.touches.some((touch) => touch.hand === hand && touch.among.includes(die)); },
    tap(hand, die) { this.pick(hand, toggled(hand === this.hand ? this.tapped : [], die)); },
    pick(hand, tapped) {
      [this.hand, this.tapped] = [hand, tapped];
      const answer = this.chosen ? { text: this.chosen.text } : { mistake: TOO_MANY };
      this.link.entered.keep(this.prompt.id, tapped.length ? { dice: this.dice, hand, tapped, answer } : null);
    },
    offered(hand) {
      const tapped = hand === this.hand ? this.tapped : [];
      const ones = tapped.filter((die) => this.form.hands[hand].faces[die] === 1).length;
      const fits = (touch) => touch.count === tapped.length && (touch.ones ?? ones) === ones && tapped.every((die) => touch.among.includes(die));
      return this.form.touches.filter((touch, index) => index && touch.hand === hand && fits(touch));
    },
    take(touch) { this.link.answer({ [this.prompt.id]: touch.text }, touch.label); },
  },
  template: `
    <div class="prompt-body">
      <MadeThrows />
      <p class="question">{{ form.title }}. <span v-if="anyTaps" class="muted">Tap any dice to spend it on.</span></p>
      <div v-for="(thrown, index) in form.hands" class="tray" role="group" :aria-label="thrown.about">
        <p>{{ capital(thrown.about) }}: <b>{{ thrown.result }}</b></p>
        <div class="faces">
          <template v-for="(face, die) in thrown.faces">
            <button v-if="tappable(index, die)" class="tappable" :aria-pressed="hand === index && tapped.includes(die)" @click="tap(index, die)"><Die :face="face" /></button>
            <Die v-else :face="face" :color="thrown.colors[die]" />
          </template>
        </div>
        <div class="answers">
          <button v-for="touch in offered(index).filter((each) => each !== chosen)" class="button" @click="take(touch)">{{ capital(touch.label) }}</button>
        </div>
      </div>
    </div>
    <footer class="prompt-foot">
      <button v-if="chosen !== form.touches[0]" class="button" data-key="k" @click="take(form.touches[0])">{{ capital(form.touches[0].label) }} <kbd>K</kbd></button>
      <button v-if="chosen" class="button primary large go" data-key="Enter" @click="take(chosen)">{{ capital(chosen.label) }} <kbd>Enter</kbd></button>
      <p v-else class="mistake">{{ TOO_MANY }}</p>
    </footer>`,
};
