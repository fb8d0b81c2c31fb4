// The rule workshop: the table's rules and effects, the form for one, and what the draft would change.
import { unsent } from "../desk/link.js";
import { Icon, Modal } from "../parts.js";
import Changes from "./changes.js";
import { EffectForm, RuleForm, Suggestions } from "./forms.js";

const SETTLE = 200; // ms without a key before checking
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
const identity = ({ kind, values }) => `${kind} ${values.name} ${values.on}`.toLowerCase();
/** It does nothing, but others can still name it, or the counter that it spends. */
const idle = ({ kind, values }) => ({ kind, values: kind === "rule" ? { ...values, when: "false" } : { ...values, forbids: "", rule: values.rule?.map((rule) => ({ ...rule, when: "false" })) ?? [] } });

/** `start` is the place of the rule or effect to open. */
export default {
  props: ["start"],
  inject: ["link"],
  components: { Changes, EffectForm, Icon, Modal, RuleForm, Suggestions },
  provide() { return { workshop: this }; },
  // `sound` is the draft as it last passed the check. `opened` counts the forms shown, so that each starts afresh.
  data: () => ({ view: null, items: [], chosen: null, opened: 0, problems: [], sound: null, checking: false, against: "" }),
  computed: {
    state() { return this.link.state; },
    item() { return this.items[this.chosen]; },
    text() { return JSON.stringify(this.items); },
    changed() { return !same(this.items, this.view.items); },
    effectNames() { return [...new Set([...this.items.filter(({ kind, values }) => kind === "effect" && values.name).map(({ values }) => values.name), ...this.view.effects])]; },
    baselines() {
      const others = this.sound?.map((item, index) => (index === this.chosen ? idle(item) : item));
      return [
        ...(this.changed ? [["saved", "The rules as saved", this.view.items]] : []),
        ...(this.item && this.item.kind !== "weapon" ? [["without", `Without this ${this.item.kind}`, others]] : []),
        ["none", "No written rules", []],
      ];
    },
    baseline() { return this.baselines.find(([key]) => key === this.against) ?? this.baselines[0]; },
    drafts() { return this.sound && !this.checking && (this.sound.length || this.changed) ? { before: this.baseline[2], after: this.sound } : null; },
    readsCounters() { return this.items.some(({ values }) => [values, ...(values.rule ?? [])].some((rule) => rule.spend)) || this.text.includes(".counter("); },
    emptySides() { return this.state.sides.slice(0, 2).filter((side) => !side.people.length); },
    status() {
      if (this.problems.length) return `Correct ${this.items[this.problems[0].item]?.values.name || "the unnamed one"} first.`;
      if (this.changed) return `Not saved yet.${this.state.campaign ? " Saving changes the campaign’s rules." : ""}`;
      return "";
    },
  },
  watch: {
    text() {
      unsent.set("workshop", { seen: this.view.seen, items: this.items });
      this.checking = true;
      clearTimeout(this.timer);
      this.timer = setTimeout(this.check, SETTLE);
    },
  },
  async mounted() {
    const view = await this.link.read("workshop");
    if (!view) return;
    const kept = unsent.get("workshop");
    this.view = view;
    this.items = kept?.seen === view.seen ? kept.items : [...view.items];
    this.open(this.start ?? (this.items.length ? 0 : null));
  },
  unmounted() { clearTimeout(this.timer); },
  methods: {
    async check() {
      const { text } = this;
      const { result, mistake } = await this.link.ask("check rules", { items: this.items });
      if (text !== this.text) return;
      if (mistake) this.link.complain(mistake);
      Object.assign(this, { problems: result ?? [], sound: result?.length === 0 ? JSON.parse(text) : null, checking: false });
    },
    problemsOf(index) { return this.problems.filter(({ item }) => item === index); },
    open(index) { Object.assign(this, { chosen: index, opened: this.opened + 1 }); },
    replace(items, chosen) {
      [this.items, this.problems] = [items, []];
      this.open(chosen);
    },
    async add(kind, values) {
      this.replace([...this.items, { kind, values }], this.items.length);
      await this.$nextTick();
      this.$el.querySelector(".rule-form input").focus();
    },
    /** Its parts take the place of their namesakes. */
    take({ items }) {
      const all = [...this.items.filter((item) => !items.some((part) => identity(part) === identity(item))), ...items];
      const first = items.find(({ kind }) => kind === "rule") ?? items[0];
      if (!same(all, this.items)) this.replace(all, null);
      this.open(all.indexOf(first));
    },
    edit(values) { this.items[this.chosen] = { kind: this.item.kind, values }; },
    remove() { this.replace(this.items.filter((item) => item !== this.item), this.items.length > 1 ? 0 : null); },
    discard() { this.replace([...this.view.items], this.view.items.length ? 0 : null); },
    fill() {
      const { stock } = this.state.forms;
      const { fields } = stock.find((person) => person.sheet.armor && person.sheet.weapons.length > 1) ?? stock[0];
      this.link.edit("add", { entries: this.emptySides.map(({ name }) => ({ ...fields, side: name })) });
    },
    async save() { if (await this.link.submit("write rules", { items: this.items, seen: this.view.seen })) unsent.set("workshop", null); },
  },
  template: `
    <Modal title="Rule workshop" width="1320px" class="with-foot tall">
      <div v-if="view" class="scrolling workshop" :aria-busy="checking">
        <div class="workshop-panes">
          <nav aria-label="Rules and effects">
            <button v-for="(each, index) in items" :aria-pressed="index === chosen" :class="{ wrong: problemsOf(index).length }" @click="open(index)">
              <b>{{ each.values.name || "Unnamed" }}</b> <small>{{ each.kind === "rule" ? "on " + each.values.on : each.kind }}</small>
            </button>
            <button @click="add('rule', { on: view.moments[0].name })"><Icon name="add" />New rule</button>
            <button @click="add('effect', {})"><Icon name="add" />New effect</button>
            <button :aria-pressed="!item" @click="open(null)"><Icon name="menu_book" />Examples</button>
          </nav>
          <div v-if="item" :key="opened" class="stack rule-form">
            <component :is="item.kind === 'rule' ? 'RuleForm' : 'EffectForm'" v-if="item.kind !== 'weapon'" :modelValue="item.values" :problems="problemsOf(chosen)" @update:modelValue="edit" />
            <p v-else>{{ problemsOf(chosen)[0]?.message ?? item.values.name + " becomes your own gear when you save. Then give it to someone." }}</p>
            <button class="button quiet" @click="remove"><Icon name="delete" />Remove this {{ item.kind }}</button>
            <Suggestions />
          </div>
          <div v-else class="stack rule-form">
            <p>A rule binds everyone, and an effect whoever has it. Write one, or start from an example.</p>
            <div class="examples rulebooks">
              <button v-for="example in view.examples" class="panel example" @click="take(example)">
                <strong>{{ example.name }}</strong><span v-if="example.written_for" class="tag">written for {{ example.written_for }}</span><span class="about">{{ example.about }}</span>
              </button>
            </div>
          </div>
          <Changes v-if="!state.problem" :drafts="drafts" :effect="item?.kind === 'effect' ? item.values : null" :readsCounters="readsCounters">
            <label class="inline"><span class="eyebrow grow">What it changes, from</span>
              <select class="entry" aria-label="Before" :value="baseline[0]" @change="against = $event.target.value"><option v-for="[key, words] in baselines" :key="key" :value="key">{{ words }}</option></select></label>
          </Changes>
          <div v-else class="stack rule-changes untried">
            <p class="muted">Odds and simulation need a fight that can start. {{ state.problem }}</p>
            <button v-if="emptySides.length && state.forms.stock.length" class="button" @click="fill">Add stock NPCs to try it on</button>
          </div>
        </div>
        <footer class="prompt-foot">
          <p class="muted" role="status">{{ status }}</p>
          <button v-if="changed" class="button" @click="discard">Discard</button>
          <button class="button primary" :disabled="!changed || (!checking && problems.length > 0)" @click="save">Save</button>
        </footer>
      </div>
    </Modal>`,
};
