// A choice with a button for each answer, or a box to type in when there are too many.
import { riskWords } from "./chances.js";
import { capital } from "./parts.js";

export default {
  props: ["prompt", "form"],
  inject: ["link"],
  data: () => ({ typed: "" }),
  methods: {
    capital,
    riskWords,
    risks(button) { return this.prompt.risks.filter((risk) => risk.answer === button.text); },
    answer(text, label) { this.link.answer({ [this.prompt.id]: text }, label); },
    keys: (index) => [index < 9 && index + 1, !index && "Enter"].filter(Boolean).join(" "),
  },
  template: `
    <div class="prompt-body">
      <p class="question">{{ prompt.text }}</p>
      <div class="answers">
        <button v-for="(button, index) in form.buttons" class="button large" :class="{ primary: !index }" :data-key="keys(index)"
          @click="answer(button.text, button.label)">
          <span>{{ capital(button.label) }}<small v-for="risk in risks(button)">{{ riskWords(risk) }}</small></span>
          <kbd v-if="index < 9">{{ index ? index + 1 : "Enter" }}</kbd>
        </button>
      </div>
      <form v-if="!form.complete" class="typed" @submit.prevent="answer(typed, typed)">
        <input v-model="typed" class="entry" aria-label="Another answer" placeholder="Another answer" required>
        <button class="button">Answer</button>
        <p class="muted">Type {{ prompt.hint }}.</p>
      </form>
    </div>`,
};
