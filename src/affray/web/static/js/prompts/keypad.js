// What real dice are entered with: a button for each total or number of hits, the six faces, and a box to type in.
import { Die, Icon } from "../parts.js";
import { shortened } from "./faces.js";

export default {
  props: ["modelValue", "color", "counts", "hint"],
  emits: ["update:modelValue", "face", "count"],
  components: { Die, Icon },
  data: () => ({ rare: false, second: null }),
  computed: {
    /** Once the rare case is pressed, such as a glitch, its number is asked for first. */
    asked() { return this.rare && this.second === null ? this.counts.rarely[1] : this.counts; },
    numbers() { return Array.from({ length: this.asked.most - this.asked.least + 1 }, (_, i) => this.asked.least + i); },
  },
  watch: {
    counts(now, before) { if (JSON.stringify(now) !== JSON.stringify(before)) this.setRare(false); },
  },
  mounted() {
    const typing = document.activeElement?.matches(".command input");
    if (!typing && matchMedia("(pointer: fine)").matches) this.$refs.box.focus({ preventScroll: true });
  },
  methods: {
    shortened,
    setRare(rare) { [this.rare, this.second] = [rare, null]; },
    tap(number) {
      const text = this.asked.spelled.replace("{}", number);
      if (this.rare && this.second === null) {
        this.second = text;
      } else {
        this.$emit("count", text + (this.second ?? ""));
        this.setRare(false);
      }
    },
  },
  template: `
    <div class="keypad">
      <div v-if="counts" class="counts" role="group" :aria-label="asked.name">
        <span class="eyebrow">{{ asked.name }}</span>
        <button v-for="number in numbers" type="button" class="button" :aria-label="asked.name + ' ' + number" tabindex="-1" @mousedown.prevent @click="tap(number)">{{ number }}</button>
        <button v-if="counts.rarely" type="button" class="chip" :aria-pressed="rare" @mousedown.prevent @click="setRare(!rare)">
          {{ counts.rarely[0] }}<small v-if="second">{{ counts.rarely[1].name }} {{ second }}</small>
        </button>
      </div>
      <div class="keypad-faces">
        <button v-for="face in 6" type="button" :aria-label="'Face ' + face" :data-key="face" tabindex="-1" @mousedown.prevent @click="$emit('face', face)"><Die :face="face" :color="color" /></button>
      </div>
      <div class="keypad-box">
        <input ref="box" class="entry" aria-label="Faces" autocomplete="off" :data-passes="modelValue ? 'Enter .' : 'Enter . u U n r /'" placeholder="Or type" :title="hint ? 'The faces, or ' + hint : 'The faces'"
          :value="modelValue" @input="$emit('update:modelValue', $event.target.value)">
        <button type="button" class="button quiet" aria-label="Take back a face" data-key="Backspace" @mousedown.prevent @click="$emit('update:modelValue', shortened(modelValue))"><Icon name="backspace" /></button>
        <slot />
      </div>
    </div>`,
};
