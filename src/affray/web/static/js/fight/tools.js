// The referee's tools. A command that rulings.js has no form for gets a box for its words.
import { Modal, Token, byName, capital, toggled } from "../parts.js";
import Joining from "./joining.js";
import RULINGS from "./rulings.js";

const ELSEWHERE = [".", "undo", "redo", "fix", "rethrow", "unmod"]; // these have their own buttons, or another tool does their work
const MOST_CHIPS = 6;

export default {
  props: ["first", "given"],
  inject: ["link"],
  components: { Joining, Modal, Token },
  data() { return { name: this.first ?? "roll", typed: { ...this.given }, MOST_CHIPS }; },
  computed: {
    tools() {
      const plain = ([name, [usage]]) => [name, { label: capital(name), inputs: () => [{ name: "text", label: "Words", hint: usage, optional: true }], line: (v) => v.text }];
      const rest = Object.entries(this.link.tools.commands).filter(([name]) => !(name in RULINGS || ELSEWHERE.includes(name)));
      const tools = { ...RULINGS, trigger: { ...RULINGS.trigger, label: this.link.tools.trigger[0] }, ...Object.fromEntries(rest.map(plain)) };
      return Object.fromEntries(Object.entries(tools).filter(([, tool]) => tool.label));
    },
    tool() { return this.tools[this.name]; },
    values() {
      // Twice, since one input may depend on the default of another.
      const fill = (known) => ({ ...Object.fromEntries(this.tool.inputs(this.link, known).map((input) => [input.name, blank(input)])), ...this.typed });
      return fill(fill(this.typed));
    },
    inputs() { return this.tool.inputs(this.link, this.values).filter((input) => !input.flags || Object.keys(input.flags).length); },
    ready() { return this.inputs.every((input) => input.optional || input.flags || this.values[input.name].length); },
    rows() { return [...this.link.state.view.rows].sort((a, b) => a.side.localeCompare(b.side) || byName(a, b)); },
  },
  mounted() { this.focus(); },
  methods: {
    capital,
    focus() { if (matchMedia("(pointer: fine)").matches) this.$nextTick(() => (this.$el.querySelector("[data-first]") ?? this.$el.querySelector("input"))?.focus()); },
    open(name) {
      [this.name, this.typed, this.link.message] = [name, this.typed.who ? { who: this.typed.who } : {}, null];
      this.focus();
    },
    toggle(name, item) { this.typed[name] = toggled(this.values[name], item); },
    side(side) {
      const ids = this.rows.filter((row) => row.side === side).map((row) => row.id);
      const others = this.values.who.filter((id) => !ids.includes(id));
      this.typed.who = others.length + ids.length === this.values.who.length ? others : [...others, ...ids];
    },
    offered({ name, offer }) {
      const typed = this.values[name].trim().toLowerCase();
      return offer.some((each) => each.name.toLowerCase() === typed) ? offer : offer.filter((each) => each.name.toLowerCase().includes(typed));
    },
    wordFor(input, word) { return input.named ? this.link.person(word).name : word; },
    async apply() {
      const line = `${this.name} ${this.tool.line(this.values, this.link)}`.replace(/\s+/g, " ").trim();
      if (this.ready && (await this.link.enter(line))) this.link.dialog = null;
    },
  },
  template: `
    <Modal title="The referee’s tools" width="820px" class="tools">
      <nav><button v-for="(each, key) in tools" :aria-pressed="key === name" @click="open(key)">{{ each.label }}</button></nav>
      <Joining v-if="name === 'add'" />
      <form v-else :key="name" @submit.prevent="apply">
        <p><strong>{{ tool.label }}</strong><span class="muted">: {{ link.tools.commands[name][1] }}</span></p>
        <div class="settings">
          <template v-for="input in inputs" :key="input.name">
            <label :for="'tool-' + input.name">{{ capital(input.label) }}</label>
            <div>
              <div v-if="input.people" class="chips">
                <button v-for="row in rows" type="button" class="chip mark" :aria-pressed="values.who.includes(row.id)" @click="toggle('who', row.id)"><Token :row="row" />{{ row.name }}</button>
                <button v-for="each in link.state.sides" type="button" class="chip more" @click="side(each)">All of {{ each }}</button>
              </div>
              <div v-else-if="input.flags" class="chips">
                <button v-for="(help, word) in input.flags" type="button" class="chip" :title="help" :aria-pressed="values[input.name].includes(word)" @click="toggle(input.name, word)">{{ word }}</button>
              </div>
              <p v-else-if="input.among && !input.among.length" class="muted">There is none.</p>
              <div v-else-if="input.among && !input.named && input.among.length <= MOST_CHIPS" class="chips">
                <button v-for="word in input.among" type="button" class="chip" :aria-pressed="values[input.name] === word"
                  @click="typed[input.name] = input.optional && values[input.name] === word ? '' : word">{{ word }}</button>
              </div>
              <select v-else-if="input.among" :id="'tool-' + input.name" class="entry" :value="values[input.name]" @change="typed[input.name] = $event.target.value">
                <option v-if="input.optional" value="">Nobody</option>
                <option v-for="word in input.among" :value="word">{{ wordFor(input, word) }}</option>
              </select>
              <template v-else>
                <input :id="'tool-' + input.name" class="entry" autocomplete="off" :list="input.suggest?.length > MOST_CHIPS ? 'list-' + input.name : null"
                  :placeholder="input.hint" :value="values[input.name]" @input="typed[input.name] = $event.target.value">
                <datalist v-if="input.suggest?.length > MOST_CHIPS" :id="'list-' + input.name"><option v-for="word in input.suggest" :value="word"></option></datalist>
                <div v-else-if="input.suggest?.length" class="chips">
                  <button v-for="word in input.suggest" type="button" class="chip" :aria-pressed="values[input.name] === word" @click="typed[input.name] = word">{{ word }}</button>
                </div>
              </template>
              <small v-if="input.help" class="muted">{{ capital(input.help) }}</small>
              <div v-if="input.offer?.length" class="chips offered">
                <button v-for="each in offered(input)" :key="each.name" type="button" class="chip" :title="each.about" :aria-pressed="values[input.name] === each.name"
                  @click="typed[input.name] = each.name">{{ each.name }}</button>
              </div>
            </div>
          </template>
        </div>
        <div class="dialog-buttons"><button class="button primary" :disabled="!ready">Apply</button></div>
      </form>
    </Modal>`,
};

function blank(input) {
  if (input.people || input.flags) return [];
  return (!input.optional && input.among?.[0]) || "";
}
