// A choice with a button for each answer, or a box to type in when there are too many.
import { riskWords } from "./chances.js";
import { capital, quoted } from "../parts.js";

export default {
  props: { prompt: Object, form: Object, keyed: { default: true } }, // of several side by side, only one has the keys
  inject: ["link"],
  data() { return { typed: this.link.entered.get(this.prompt.id)?.typed ?? "" }; },
  computed: {
    typing() { return !this.form.complete && Boolean(this.typed.trim()); },
  },
  watch: {
    typed(typed) { this.link.entered.keep(this.prompt.id, this.typing ? { typed, answer: { text: typed } } : null); },
  },
  methods: {
    capital,
    quoted,
    riskWords,
    answer(text, label) { this.link.answer({ [this.prompt.id]: text }, label); },
    keys(index) { return !this.keyed ? null : [index < 9 && index + 1, !index && !this.typing && "Enter"].filter(Boolean).join(" "); },
  },
  template: `
    <div class="prompt-body">
      <p class="question">{{ prompt.text }}</p>
      <div class="answers even">
        <button v-for="(button, index) in form.buttons" class="button large" :class="{ primary: !index && !typing }" :data-key="keys(index)"
          @click="answer(button.text, button.label)">
          <span>{{ capital(button.label) }}<small v-if="button.note">{{ button.note }}</small><small v-if="form.risks[button.text]">{{ riskWords(form.risks[button.text]) }}</small></span>
          <kbd v-if="keyed && index < 9">{{ index || typing ? index + 1 : "Enter" }}</kbd>
        </button>
      </div>
      <form v-if="!form.complete" class="typed" @submit.prevent="answer(typed, typed)">
        <input v-model="typed" class="entry" aria-label="Another answer" placeholder="Another answer" required>
        <button class="button" :class="{ primary: typing }" :data-key="keyed && typing ? 'Enter' : null">Answer <kbd v-if="keyed && typing">Enter</kbd></button>
      </form>
      <p v-if="form.hint && !form.complete" class="muted">For another answer, type {{ quoted(form.hint) }}.</p>
    </div>`,
};
