// The forms for one rule and one effect. Each takes its values with v-model, and the server's `problems` with them.
import { Icon, capital, toggled } from "../parts.js";

const LABELS = { dm: "DM", on: "Moment", when: "Only if", lasts: "Lasts", "save-removes": "A save removes" };
const WORDS = ["apply", "remove", "lasts", "damage", "save", "save-removes"]; // every other field is an expression
const LENGTHS = ["1 round", "3 rounds", "10 minutes", "1 hour", "until the start of their next turn", "until the end of their next turn"];
const FLAGS = [["plain", "Anyone can see it"], ["stacks", "A repeat adds a stack"], ["levels", "It comes at a level"]];
const OF_AN_EFFECT = [{ name: "level", help: "its stacks, or its level", values: [] }, { name: "inside", help: "whether they are in its cloud", values: [] }];

let made = 0;

/** A label, the control in its slot, and then its mistake or else its help. */
const Field = {
  props: ["label", "help", "problem"],
  data: () => ({ id: `workshop-${++made}` }),
  methods: { capital },
  template: `
    <label :for="id">{{ label }}</label>
    <div :class="{ wrong: problem }">
      <slot :id="id" :aria-invalid="Boolean(problem)" />
      <small v-if="problem" class="mistake" role="alert">{{ problem.message }}</small>
      <small v-else-if="help">{{ capital(help) }}</small>
    </div>`,
};

/** Lists of all that an expression can read at a moment. */
const Names = {
  props: ["moment", "inEffect"],
  emits: ["pick"],
  inject: ["workshop"],
  computed: {
    lists() {
      const { view, effectNames } = this.workshop;
      const named = (start) => ({ name, help, values }) => ({
        text: start + name, help, each: values.map((value) => `${start}${name} == ${value.includes("'") ? `"${value}"` : `'${value}'`}`),
      });
      const call = (text, help, values = []) => ({ text: `${text}('')`, help, each: values.length ? [...values, ""].map((value) => `${text}('${value}')`) : [] });
      const person = (who) => [
        ...view.person.map(named(`${who}.`)),
        ...(view.has_skills ? [call(`${who}.skill`, "their level in a skill")] : []),
        call(`${who}.counter`, "what is left of a counter"),
        call(`${who}.has`, "whether they have an effect", effectNames),
        call(`${who}.stacks`, "their stacks of an effect", effectNames),
      ];
      return [
        [this.moment.people.length > 1 ? "The attack" : "The fight", [...this.moment.reads, ...(this.inEffect ? OF_AN_EFFECT : [])].map(named(""))],
        ...this.moment.people.map((who) => [capital(who), person(who)]),
      ];
    },
  },
  methods: {
    pick({ target }) {
      this.$emit("pick", target.value);
      target.value = "";
    },
  },
  template: `
    <div class="names">
      <select v-for="[title, names] in lists" :key="title" class="entry" :aria-label="'Names: ' + title" @change="pick">
        <option value="">{{ title }}…</option>
        <option v-for="name in names.filter((one) => !one.each.length)" :value="name.text">{{ name.text }}: {{ name.help }}</option>
        <optgroup v-for="name in names.filter((one) => one.each.length)" :label="name.help"><option v-for="text in name.each">{{ text }}</option></optgroup>
      </select>
    </div>`,
};

/** Counters and what is taken from each, with a blank row for one more. */
const Spending = {
  props: ["modelValue", "id"],
  emits: ["update:modelValue"],
  data() { return { rows: [...Object.entries(this.modelValue ?? {}), ["", ""]] }; },
  methods: {
    put(row, column, text) {
      row[column] = text;
      if (this.rows.every(([name]) => name)) this.rows.push(["", ""]);
      this.$emit("update:modelValue", Object.fromEntries(this.rows.filter(([name]) => name)));
    },
  },
  template: `
    <div class="spending">
      <template v-for="(row, index) in rows">
        <input :id="index ? null : id" class="entry" :aria-label="index ? 'Another counter' : null" placeholder="Counter" autocomplete="off" :value="row[0]" @input="put(row, 0, $event.target.value)">
        <input class="entry" aria-label="How much to spend" placeholder="1" autocomplete="off" :value="row[1]" @input="put(row, 1, $event.target.value)">
      </template>
    </div>`,
};

const form = {
  props: ["modelValue", "problems"],
  emits: ["update:modelValue"],
  inject: ["workshop"],
  methods: {
    set(key, value) { this.$emit("update:modelValue", { ...this.modelValue, [key]: value }); },
  },
};

export const RuleForm = {
  mixins: [form],
  props: ["inEffect"],
  components: { Field, Names, Spending },
  data: () => ({ writing: "when" }),
  computed: {
    moments() { return this.workshop.view.moments.filter((moment) => this.inEffect || !["start", "end"].includes(moment.name)); },
    moment() { return this.moments.find((moment) => moment.name === this.modelValue.on); },
    /** With any that came from another game's rules, so that it can be cleared. */
    fields() {
      const fields = new Map([["when", "leave it blank for always"], ...(this.moment?.gives ?? [])]);
      for (const key of Object.keys(this.modelValue)) if (!fields.has(key) && !["name", "on"].includes(key)) fields.set(key, "");
      return [...fields];
    },
  },
  methods: {
    label: (key) => LABELS[key] ?? capital(key),
    isExpression: (key) => ![...WORDS, "about", "spend"].includes(key),
    list: (key) => ({ apply: "workshop-effects", remove: "workshop-effects", "save-removes": "workshop-effects", lasts: "workshop-lengths" })[key],
    /** That it changes nothing belongs with what it could change. */
    problem(key) {
      const shown = (field) => (field === "on" && this.moment ? this.fields[1][0] : field);
      const keys = ["name", "on", ...this.fields.map(([each]) => each)];
      return this.problems.find(({ field }) => (keys.includes(field) ? shown(field) : "on") === key);
    },
    setMoment(on) {
      const kept = ["name", "about", "when", ...this.moments.find((moment) => moment.name === on).gives.map(([key]) => key)];
      this.writing = "when";
      this.$emit("update:modelValue", { ...Object.fromEntries(Object.entries(this.modelValue).filter(([key]) => kept.includes(key))), on });
    },
    async insert(text) {
      const box = this.$el.querySelector(`[data-field="${this.writing}"]`);
      const before = box.value.slice(0, box.selectionStart).replace(/([^\s(-])$/, "$1 ") + text;
      this.set(this.writing, before + box.value.slice(box.selectionEnd));
      await this.$nextTick();
      const caret = before.length - (text.endsWith("('')") ? 2 : 0);
      box.focus();
      box.setSelectionRange(caret, caret);
    },
  },
  template: `
    <div class="form">
      <Field v-if="!inEffect || 'name' in modelValue" v-slot="control" label="Name" :problem="problem('name')">
        <input v-bind="control" class="entry" autocomplete="off" placeholder="The log shows it wherever it counts" :value="modelValue.name" @input="set('name', $event.target.value)">
      </Field>
      <Field v-slot="control" label="Moment" :problem="problem('on')">
        <select v-bind="control" class="entry" :value="modelValue.on" @change="setMoment($event.target.value)">
          <option v-for="each in moments" :value="each.name">{{ each.name }}: {{ each.help }}</option>
        </select>
      </Field>
      <Field v-for="[key, help] in fields" :key="key" v-slot="control" :label="label(key)" :help="key === 'spend' ? 'a minus gives some back' : help" :problem="problem(key)">
        <Spending v-if="key === 'spend'" :id="control.id" :modelValue="modelValue.spend" @update:modelValue="set(key, $event)" />
        <input v-else v-bind="control" class="entry" :class="{ expression: isExpression(key) }" :data-field="key" :list="list(key)" autocomplete="off" autocapitalize="off" spellcheck="false"
          :value="modelValue[key]" @focus="isExpression(key) && (writing = key)" @input="set(key, $event.target.value)">
        <Names v-if="moment && key === writing" :moment="moment" :inEffect="inEffect" @pick="insert" />
      </Field>
    </div>`,
};

export const EffectForm = {
  mixins: [form],
  components: { Field, Icon, RuleForm },
  setup: () => ({ FLAGS }),
  data: () => ({ removals: 0 }),
  computed: {
    rules() { return this.modelValue.rule ?? []; },
    forbidden() { return (this.modelValue.forbids ?? "").split(/\s*[,;]\s*/).filter(Boolean); },
    forbiddable() { return [...new Set([...this.workshop.view.forbids.slice(0, 3), ...this.forbidden])]; },
  },
  methods: {
    problem(key) {
      const shown = (field) => (["about", "lasts", "forbids"].includes(field) ? field : "name");
      return this.problems.find(({ rule, field }) => rule === null && shown(field) === key);
    },
    forbid(word) { this.set("forbids", toggled(this.forbidden, word).join(", ")); },
    setRule(index, values) { this.set("rule", this.rules.map((rule, other) => (other === index ? values : rule))); },
    removeRule(index) {
      this.removals++;
      this.set("rule", this.rules.filter((_, other) => other !== index));
    },
  },
  template: `
    <div class="stack">
      <div class="form">
        <Field v-slot="control" label="Name" :problem="problem('name')">
          <input v-bind="control" class="entry" autocomplete="off" placeholder="Such as burning" :value="modelValue.name" @input="set('name', $event.target.value)">
        </Field>
        <Field v-slot="control" label="About" :problem="problem('about')">
          <input v-bind="control" class="entry" autocomplete="off" placeholder="A line for the card" :value="modelValue.about" @input="set('about', $event.target.value)">
        </Field>
        <Field v-slot="control" label="Lasts" :problem="problem('lasts')">
          <input v-bind="control" class="entry" list="workshop-lengths" autocomplete="off" placeholder="Until removed" :value="modelValue.lasts" @input="set('lasts', $event.target.value)">
        </Field>
        <Field v-slot="control" label="Forbids" :problem="problem('forbids')">
          <div class="chips">
            <button v-for="word in forbiddable" type="button" class="chip" :aria-pressed="forbidden.includes(word)" @click="forbid(word)">{{ word }}</button>
            <select v-bind="control" class="entry" @change="forbid($event.target.value); $event.target.value = ''">
              <option value="">An action…</option><option v-for="word in workshop.view.forbids.filter((each) => !forbiddable.includes(each))" :key="word">{{ word }}</option>
            </select>
          </div>
        </Field>
        <div class="inline ticks">
          <label v-for="[key, words] in FLAGS" class="tick"><input type="checkbox" :checked="modelValue[key]" @change="set(key, $event.target.checked || '')">{{ words }}</label>
          <label class="tick"><input type="checkbox" :checked="modelValue.carries === false" @change="set('carries', $event.target.checked ? false : '')">It ends with the fight</label>
        </div>
      </div>
      <section v-for="(rule, index) in rules" :key="removals + ' ' + index" class="own-rule" :aria-label="'Its rule ' + (index + 1)">
        <header class="inline"><h3 class="eyebrow grow">While they have it</h3>
          <button type="button" class="dismiss" :aria-label="'Remove its rule ' + (index + 1)" @click="removeRule(index)"><Icon name="close" /></button></header>
        <RuleForm :modelValue="rule" :problems="problems.filter((each) => each.rule === index)" inEffect="true" @update:modelValue="setRule(index, $event)" />
      </section>
      <button type="button" class="button" @click="set('rule', [...rules, { on: workshop.view.moments[0].name }])"><Icon name="add" />Give it a rule</button>
    </div>`,
};

/** What the boxes above suggest. */
export const Suggestions = {
  inject: ["workshop"],
  setup: () => ({ LENGTHS }),
  template: `
    <datalist id="workshop-effects"><option v-for="name in workshop.effectNames" :value="name"></option></datalist>
    <datalist id="workshop-lengths"><option v-for="length in LENGTHS" :value="length"></option></datalist>`,
};
