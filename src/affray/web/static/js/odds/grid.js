// The odds of one attack as a heat map, with one thing varied down it and another across.
import { Modal, capital, download, toggled } from "../parts.js";
import { AttackPicker, firstAttack, followOdds } from "./attack.js";

const FEW = 12; // values that are shown, or chosen at first
const SETTLE = 150; // ms without a change before asking

/** What can be varied, each with the values on offer and those chosen at first. */
function subjects(state, choices, attack) {
  const subject = (name, label, values, first = values) => ({ name, label, values, first: first.slice(0, FEW) });
  const carried = choices.people.find((person) => person.name === attack.attacker).weapons;
  const books = state.rulebooks.filter((book) => book.alike || !state.campaign);
  const numbers = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => String(from + index));
  const option = ({ name, value, values }) => subject(name, `Option: ${name.replaceAll("-", " ")}`, values.length ? [...new Set([value, ...values])] : [], values.length ? values : [value]);
  return [
    subject("weapon", "Weapon", [...new Set([...carried, ...choices.weapons])], carried),
    subject("armor", "Target’s armor", ["none", ...choices.armor]),
    subject("range", "Range", choices.bands),
    subject("skill", "Skill", numbers(0, 9), numbers(0, 4)),
    { ...subject("action", "Attack", Object.keys(choices.actions)), words: choices.actions },
    subject("dm", "DM", numbers(-6, 4), numbers(-4, 2)),
    ...(choices.defenses.length > 1 ? [subject("defense", "Defense", choices.defenses)] : []),
    subject("rules", "Rules", books.map((book) => book.name), books.filter((book) => book.alike).map((book) => book.name)),
    ...state.options.map(option),
  ];
}

/** One side of the grid, with v-model on {name, values}. */
const Axis = {
  props: ["modelValue", "label", "subjects"],
  emits: ["update:modelValue"],
  data: () => ({ whole: false }),
  computed: {
    subject() { return this.subjects.find((each) => each.name === this.modelValue.name); },
    shown() { return this.subject.values.filter((value, index) => this.whole || index < FEW || this.modelValue.values.includes(value)); },
    text: {
      get() { return this.modelValue.values.join("; "); },
      set(text) { this.set(text.split(";").map((value) => value.trim()).filter(Boolean)); },
    },
  },
  methods: {
    capital,
    set(values, name = this.modelValue.name) { this.$emit("update:modelValue", { name, values }); },
    choose(name) {
      this.whole = false;
      this.set(this.subjects.find((each) => each.name === name)?.first ?? [], name);
    },
    toggle(value) {
      const chosen = toggled(this.modelValue.values, value);
      this.set(this.subject.values.filter((each) => chosen.includes(each)));
    },
  },
  template: `
    <div class="axis" role="group" :aria-label="label">
      <label>{{ label }}
        <select class="entry" :aria-label="'Vary ' + label.toLowerCase()" :value="modelValue.name" @change="choose($event.target.value)">
          <option value="">Nothing</option><option v-for="each in subjects" :key="each.name" :value="each.name">{{ each.label }}</option>
        </select></label>
      <div v-if="subject" class="chips">
        <input v-if="!subject.values.length" :key="subject.name" v-model.lazy="text" class="entry" aria-label="Values, with ; between">
        <small v-if="!subject.values.length" class="muted">Put ; between values</small>
        <button v-for="value in shown" :key="value" class="chip" :aria-pressed="modelValue.values.includes(value)" @click="toggle(value)">{{ capital(subject.words?.[value] ?? value) }}</button>
        <button v-if="shown.length < subject.values.length" class="button quiet" @click="whole = true">{{ subject.values.length - shown.length }} more</button>
      </div>
    </div>`,
};

export default {
  inject: ["link"],
  components: { AttackPicker, Axis, Modal },
  data: () => ({ choices: null, attack: null, down: null, across: null, view: null, mistake: "", waiting: true, measure: 0, working: "" }),
  computed: {
    subjects() { return subjects(this.link.state, this.choices, this.attack); },
    vary() { return [this.down, this.across].filter((axis) => axis.values.length).map(({ name, values }) => [name, values]); },
    question() { return this.attack && JSON.stringify([this.attack, this.vary]); },
    map() { return this.view.maps[this.measure]; },
  },
  watch: {
    question() {
      this.stop();
      [this.waiting, this.working] = [true, ""];
      const timer = setTimeout(() => { this.cancel = followOdds(this.link, this.attack, this.vary, this.show); }, SETTLE);
      this.cancel = () => clearTimeout(timer);
    },
    "attack.attacker"(now, before) {
      for (const axis of [this.down, this.across]) if (before && axis.name === "weapon") axis.values = this.subjects[0].first;
    },
  },
  async mounted() {
    const choices = await this.link.read("attacks");
    if (!choices) return;
    const attack = firstAttack(choices);
    const offered = subjects(this.link.state, choices, attack);
    const axis = (name) => ({ name, values: offered.find((each) => each.name === name).first });
    Object.assign(this, { choices, attack, down: axis("armor"), across: axis("range") });
  },
  unmounted() { this.stop(); },
  methods: {
    download,
    stop() { this.cancel?.(); },
    show({ view, mistake }) { Object.assign(this, { view, mistake, waiting: Boolean(view) && view.done < view.cells }); },
    besides(axis) { return this.subjects.filter((each) => each.name !== axis.name); },
    explain({ target }) { this.working = target.closest("td")?.title ?? ""; },
  },
  // The heat map is the server's own HTML, with every name escaped.
  template: `
    <Modal title="Odds" width="1040px" class="with-foot tall">
      <div class="scrolling">
        <div v-if="attack" class="stack odds-grid" :aria-busy="waiting">
          <AttackPicker v-model="attack" :choices="choices" :varied="vary.map(([name]) => name)" />
          <Axis v-model="down" label="Down" :subjects="besides(across)" />
          <Axis v-model="across" label="Across" :subjects="besides(down)" />
          <p v-if="mistake" class="mistake" role="alert">{{ mistake }}</p>
          <section v-if="view">
            <div class="chips">
              <button v-for="(each, index) in view.maps" class="chip" :aria-pressed="index === measure" @click="measure = index">{{ each.name }}</button>
              <span class="muted grow">{{ map.note }}</span>
              <progress v-if="waiting" :value="view.done < view.cells ? view.done : 0" :max="view.cells"></progress>
            </div>
            <div :class="{ outdated: waiting && view.done === view.cells }" @click="explain" @focusin="explain" v-html="map.html"></div>
            <p v-for="note in view.notes" class="muted">{{ note }}</p>
          </section>
        </div>
        <footer v-if="view" class="prompt-foot odds-foot">
          <p :class="{ muted: !working }" role="status">{{ working || "Choose a cell for its throw and modifiers." }}</p>
          <button class="button" :disabled="waiting" @click="download('Odds.csv', '\\ufeff' + view.csv)">Save as CSV</button>
          <button class="button" :disabled="waiting" @click="download('Odds.html', view.report)">Save the report</button>
        </footer>
      </div>
    </Modal>`,
};
