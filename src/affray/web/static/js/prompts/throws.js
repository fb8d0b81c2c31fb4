// Real dice, entered by tapping faces or typing. The server reads the line, just as it reads the terminal's.
import { Die, Icon } from "../parts.js";

/** Six faces to tap, and the box that they fill. */
export const Keypad = {
  props: ["modelValue", "color", "full", "hint"],
  emits: ["update:modelValue"],
  components: { Die, Icon },
  mounted() {
    const typing = document.activeElement?.matches(".command input");
    if (!typing && matchMedia("(pointer: fine)").matches) this.$refs.box.focus({ preventScroll: true });
  },
  methods: {
    tap(face) { if (!this.full) this.$emit("update:modelValue", `${this.modelValue} ${face}`.trim()); },
    back() { this.$emit("update:modelValue", this.modelValue.trimEnd().slice(0, -1).trimEnd()); },
  },
  template: `
    <div class="keypad">
      <button v-for="face in 6" type="button" :aria-label="'Face ' + face" :data-key="face" tabindex="-1" @mousedown.prevent @click="tap(face)"><Die :face="face" :color="color" /></button>
      <div class="keypad-box">
        <input ref="box" class="entry" aria-label="Faces" autocomplete="off" :data-passes="modelValue ? 'Enter .' : 'Enter . u U n r /'" :placeholder="hint ? 'Faces, or ' + hint : 'Type the faces'"
          :value="modelValue" @input="$emit('update:modelValue', $event.target.value)">
        <button type="button" class="button quiet" aria-label="Take back a face" data-key="Backspace" @mousedown.prevent @click="back"><Icon name="backspace" /></button>
      </div>
    </div>`,
};

/**
 * Each throw's dice, with the faces that the line gives it, and the part of the line that is its own.
 * Anything but a face stands for a whole throw, and a `Name:` in front picks whose throws they are.
 */
function deal(line, prompts) {
  const start = line.indexOf(":") + 1, name = line.slice(0, Math.max(0, start - 1)).trim().toLowerCase();
  const named = (test) => prompts.filter((prompt) => test(prompt.name.toLowerCase()));
  const exactly = named((whole) => whole === name);
  const takers = exactly.length ? exactly : named((whole) => ` ${whole}`.includes(` ${name}`));
  const pieces = [...line.matchAll(/=\s*\d+|\d+[a-z]\w*|[^\s,/]/gi)].filter((piece) => piece.index >= start);
  let from = 0;
  return prompts.map((prompt) => {
    const mine = takers.includes(prompt) ? pieces : [];
    const whole = mine.length && !/^\d$/.test(mine[0][0]) ? mine.shift()[0] : "";
    const faces = whole ? [] : mine.splice(0, prompt.dice).map(([face]) => face);
    const dice = Array.from({ length: prompt.dice }, (_, i) => ({ face: faces[i], color: prompt.colors[i] }));
    const to = !whole && !faces.length ? from : prompt === takers[takers.length - 1] || !mine.length ? line.length : mine[0].index;
    const entry = to > from ? { faces: line.slice(from, to), complete: Boolean(whole) || faces.length === prompt.dice, named: Boolean(start) } : null;
    from = to;
    return { prompt, whole, dice, entry, taking: mine === pieces, colors: [...new Set(prompt.colors)].filter(Boolean) };
  });
}

export default {
  props: ["prompts"],
  inject: ["link"],
  components: { Die, Icon, Keypad },
  data() { return { line: this.link.entered.line(this.prompts) }; },
  computed: {
    hands() { return deal(this.line, this.prompts); },
    next() { return this.hands.flatMap((hand) => (hand.whole || !hand.taking ? [] : hand.dice)).find((die) => !die.face); },
  },
  watch: {
    hands: { flush: "sync", handler(now, before) {
      now.forEach(({ prompt, entry }, index) => (entry || before[index].entry) && this.link.entered.keep(prompt.id, entry));
    } },
    next: { handler() { this.$refs.hands.querySelector(".next")?.scrollIntoView({ block: "nearest" }); }, flush: "post" },
  },
  methods: {
    send() {
      const questions = this.prompts.map((prompt) => prompt.id);
      this.link.change("throw", { questions, line: this.line }, this.hands.filter((hand) => hand.entry).map((hand) => hand.prompt.id));
    },
  },
  template: `
    <div ref="hands" class="prompt-body">
      <div class="beside-outline">
        <div class="hands" :class="{ many: hands.length > 3 }">
          <div v-for="hand in hands" class="hand">
            <p class="question">{{ hand.prompt.text }}</p>
            <div class="faces">
              <b v-if="hand.whole" class="whole">{{ hand.whole }}</b>
              <Die v-else v-for="die in hand.dice" :face="die.face" :color="die.color" :class="{ next: die === next }" />
              <span v-for="color in hand.colors" class="legend" :data-color="color">{{ color }}</span>
            </div>
          </div>
        </div>
        <slot />
      </div>
    </div>
    <footer class="prompt-foot throwing">
      <Keypad v-model="line" :color="next?.color" :full="!next" :hint="prompts[0].hint" />
      <button class="button primary large" data-key="Enter" @click="send">
        <Icon :name="line.trim() ? 'check' : 'casino'" />{{ line.trim() ? "Use these" : "Throw for me" }} <kbd>Enter</kbd>
      </button>
    </footer>`,
};
