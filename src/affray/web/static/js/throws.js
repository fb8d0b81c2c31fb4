// Real dice, entered by tapping faces or typing. The server reads the line, just as it reads the terminal's.
import { Die, Icon } from "./parts.js";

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
        <input ref="box" class="entry" aria-label="Faces" autocomplete="off" data-passes="Enter . u U n r /" :placeholder="hint ? 'Faces, or ' + hint : 'Type the faces'"
          :value="modelValue" @input="$emit('update:modelValue', $event.target.value)">
        <button type="button" class="button quiet" aria-label="Take back a face" data-key="Backspace" @mousedown.prevent @click="back"><Icon name="backspace" /></button>
      </div>
    </div>`,
};

export default {
  props: ["prompts"],
  inject: ["link"],
  components: { Die, Icon, Keypad },
  data: () => ({ line: "" }),
  computed: {
    /** Each throw's dice, with the faces entered so far. Anything but a face stands for a whole throw. */
    hands() {
      const pieces = this.line.match(/=\s*\d+|\d+[a-z]\w*|[^\s,/]/gi) ?? [];
      return this.prompts.map((prompt) => {
        const whole = pieces.length && !/^\d$/.test(pieces[0]) ? pieces.shift() : "";
        const faces = whole ? [] : pieces.splice(0, prompt.dice);
        const dice = Array.from({ length: prompt.dice }, (_, i) => ({ face: faces[i], color: prompt.colors[i] }));
        return { prompt, whole, dice, colors: [...new Set(prompt.colors)].filter(Boolean) };
      });
    },
    next() { return this.hands.flatMap((hand) => (hand.whole ? [] : hand.dice)).find((die) => !die.face); },
  },
  watch: {
    next: { handler() { this.$refs.hands.querySelector(".next")?.scrollIntoView({ block: "nearest" }); }, flush: "post" },
  },
  methods: {
    send() { this.link.change("throw", { questions: this.prompts.map((prompt) => prompt.id), line: this.line }); },
  },
  template: `
    <div ref="hands" class="prompt-body">
      <div class="beside-outline">
        <div class="hands">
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
