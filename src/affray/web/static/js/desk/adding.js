// Adding people from the stock list, or from a paste or a file with a preview to correct.
import { Icon, Modal, capital } from "../parts.js";
import { label, plain } from "./boxes.js";
import { ChooseFile, matching, takeDrop } from "./frame.js";
import { unsent, upload } from "./link.js";
import { Facts, PersonForm, checking } from "./person.js";

const ELSEWHERE = ["name", "count", "side", "role", "weapons", "armor"];
const wording = (choice) => (Array.isArray(choice) ? choice.map(wording).join(", ") : (choice?.name ?? String(choice)));

/** Read a text or a file. An empty set-up takes the rules that can read it. */
export async function find(link, source) {
  const found = source.mistake ? link.complain(source.mistake) : await link.read("find", source);
  const base = link.state.rulebooks?.find((book) => book.name === link.state.rules)?.base || link.state.rules;
  if (found && link.state.sides && found.rules !== base && link.state.sides.every((side) => !side.people.length)) {
    if (!(await link.edit("rules", { name: found.rules }))) return undefined;
    found.switched = true;
  }
  return found;
}

/** Those on the first side are PCs, unless their source says otherwise. */
export function roleFor(link, side) {
  return !link.state.sides || side === link.state.sides[0].name ? "pc" : "npc";
}

export const Stock = {
  props: ["side"],
  inject: ["link"],
  components: { Facts, Icon, Modal },
  data: () => ({ search: "", count: 1, doomed: null }),
  computed: {
    own() { return this.link.state.forms.own; },
    shown() { return [...this.own, ...this.link.state.forms.stock].filter(({ sheet }) => matching(this.search, sheet.name, sheet.weapons, sheet.armor)); },
  },
  methods: {
    add(one) { this.link.submit("add", { entries: [{ ...one.fields, side: this.side, count: this.count === 1 ? "" : this.count }] }); },
    forget(one) { this.link.change("forget npc", { name: one.sheet.name }); },
  },
  template: `
    <Modal :title="'Stock NPCs for ' + side" width="900px" class="tall">
      <div class="stack">
        <div class="inline">
          <input v-model="search" class="entry grow" aria-label="Search" placeholder="Name or gear" autofocus @keydown.enter="shown[0] && add(shown[0])">
          <label class="inline muted">How many<input v-model.number="count" class="entry short" type="number" min="1"></label>
        </div>
        <div class="stock">
          <div v-for="one in shown" :key="one.sheet.name" class="on-offer">
            <button class="card" :data-name="one.sheet.name" @click="add(one)">
              <span class="card-head"><strong>{{ one.sheet.name }}</strong><span class="role">{{ one.sheet.role.toUpperCase() }}</span><span v-if="own.includes(one)" class="tag">Yours</span></span>
              <Facts :sheet="one.sheet" />
            </button>
            <button v-if="doomed === one.sheet.name" class="button" @click="forget(one)">Delete for good</button>
            <button v-else-if="own.includes(one)" class="dismiss" :aria-label="'Delete ' + one.sheet.name + ' from your library'" title="Delete from your library" @click="doomed = one.sheet.name"><Icon name="delete_outline" /></button>
          </div>
        </div>
        <p v-if="!shown.length" class="muted">None of them matches.</p>
        <p v-else-if="!own.length" class="muted">To list one of your own here, open their card and choose <b>Keep in library</b>.</p>
      </div>
    </Modal>`,
};

const Preview = {
  props: ["found", "side", "done"],
  emits: ["back"],
  inject: ["link"],
  mixins: [checking],
  components: { Facts, Icon, PersonForm },
  data() {
    const rows = this.found.entries.map(({ fields, questions, source }) => ({
      fields, source, own: { side: fields.side, role: fields.role }, questions: questions.map((question) => ({ ...question })), wanted: true, open: false,
    }));
    const listed = [...new Set(rows.map((row) => row.own.side))];
    const sides = this.link.state.sides?.map((side) => side.name);
    const unsaid = listed.length === 1 && [undefined, this.found.usual_side].includes(listed[0]);
    const target = !sides || listed.length > 1 ? "" : (this.side ?? (unsaid ? sides[0] : ""));
    return { rows, sides, listed: unsaid ? [] : listed, target, role: roleFor(this.link, target || listed[0]) };
  },
  computed: {
    entries() { return this.rows.map((row) => row.fields); },
    held() { return this.rows.map((row, index) => Boolean(this.sheets[index]?.problem) || row.questions.some((question) => question.holds && !question.answered)); },
    ready() { return this.sheets.length ? this.rows.filter((row, index) => row.wanted && !this.held[index]) : []; },
    open() { return this.rows.flatMap((row) => row.questions.filter((question) => question.choices.length && !question.answered && !question.holds).map((question) => [row, question])); },
    stuck() { return this.rows.filter((row, index) => row.wanted && this.held[index]); },
  },
  watch: {
    target: {
      handler(target, before) {
        for (const row of this.rows) row.fields.side = target || row.own.side || this.sides?.[0];
        if (before !== undefined) this.role = roleFor(this.link, target || this.listed[0]);
      },
      immediate: true,
    },
    role: { handler(role) { for (const row of this.rows) row.fields.role = row.own.role ?? role; }, immediate: true },
  },
  methods: {
    capital,
    label,
    wording,
    asRead: (row) => Object.entries(row.fields).filter(([name]) => !ELSEWHERE.includes(name)).map(([name, value]) => [name, value === true ? "yes" : plain(value)]).filter(([, text]) => text),
    suggest() { for (const [row, question] of this.open) this.answer(row, question, question.choices[0]); },
    answer(row, question, choice) {
      const [piece, figure] = question.figure ?? [];
      const [table, key] = piece ? [[row.fields[question.field]].flat().find((item) => item?.name === piece) ?? {}, figure] : [row.fields, question.field];
      if (!("was" in question)) question.was = table[key] ?? "";
      [table[key], question.answered] = [choice ?? question.was, choice === undefined ? "as is" : wording(choice)];
    },
    async add() {
      if (await this.link.submit("add", { entries: this.ready.map((row) => row.fields) })) this.done();
    },
  },
  template: `
    <div class="scrolling">
      <div class="stack">
        <p v-if="found.switched" class="message">The rules are now {{ found.rules }}, which this is written for.</p>
        <div class="inline">
          <h3 class="eyebrow grow">Found: {{ rows.length }}</h3>
          <button v-if="open.length > 1" class="button" @click="suggest">Take each first suggestion</button>
          <label v-if="sides" class="inline muted">Side
            <select v-model="target" class="entry"><option v-if="listed.length" value="">As listed: {{ listed.join(", ") }}</option><option v-for="each in sides">{{ each }}</option></select></label>
          <div v-if="rows.some((row) => !row.own.role)" class="chips">
            <button v-for="each in ['pc', 'npc']" class="chip" :aria-pressed="role === each" @click="role = each">{{ label(each) }}s</button>
          </div>
        </div>
        <ul class="found">
          <li v-for="(row, index) in rows" class="card" :class="{ down: !row.wanted, wrong: row.wanted && held[index] }" :data-name="row.fields.name">
            <div class="card-head">
              <label class="tick"><input v-model="row.wanted" type="checkbox"><strong>{{ row.fields.name }}<template v-if="row.fields.count > 1"> × {{ row.fields.count }}</template></strong></label>
              <span class="muted grow">{{ sheets[index] && !sheets[index].problem ? [sheets[index].weapons.join(", ") || "Unarmed", sheets[index].armor].filter(Boolean).join(" · ") : "" }}</span>
              <button class="button quiet" :aria-expanded="row.open" @click="row.open = !row.open"><Icon :name="row.open ? 'expand_less' : 'edit'" />{{ row.open ? "Done" : "Correct" }}</button>
            </div>
            <div class="beside">
              <div>
                <p class="as-read"><span v-for="[name, value] in asRead(row)"><span class="muted">{{ label(name) }}</span> {{ value }}</span></p>
                <span v-if="sheets[index]?.problem" class="mistake">{{ sheets[index].problem }}</span>
              </div>
              <ol v-if="row.source.length" class="source" aria-label="Read from" tabindex="0">
                <li v-for="[number, text] in row.source"><span class="muted">{{ number || "" }}</span><span>{{ text }}</span></li>
              </ol>
            </div>
            <div v-for="question in row.questions" class="chips doubt" :class="{ answered: question.answered }">
              <Icon :name="question.answered ? 'check' : 'help_outline'" /><span>{{ question.text }}</span>
              <button v-for="choice in question.choices" class="chip" :aria-pressed="question.answered === wording(choice)" @click="answer(row, question, choice)">{{ wording(choice) }}</button>
              <button v-if="question.holds || question.choices.length" class="chip" :aria-pressed="question.answered === 'as is'" @click="answer(row, question)">Leave it</button>
            </div>
            <PersonForm v-if="row.open" :fields="row.fields" />
          </li>
        </ul>
        <section v-if="found.skipped.length" ref="skipped" class="skipped">
          <h3 class="eyebrow">Not used: {{ found.skipped.length }}</h3>
          <ul><li v-for="each in found.skipped"><span class="muted">{{ capital(each.place) }}</span><span>{{ each.text }}</span><span class="muted">{{ each.reason }}</span></li></ul>
        </section>
      </div>
      <footer class="prompt-foot">
        <button class="button" @click="$emit('back')">Back</button>
        <p :class="stuck.length ? 'mistake' : 'muted'">
          <template v-if="stuck.length">Correct or untick {{ stuck.map((row) => row.fields.name).slice(0, 3).join(", ") }}{{ stuck.length > 3 ? "…" : "." }}</template>
          <a v-else-if="found.skipped.length" href="#" @click.prevent="$refs.skipped.scrollIntoView()">See what was not used ({{ found.skipped.length }})</a>
        </p>
        <button class="button primary" :disabled="!ready.length || stuck.length > 0" @click="add">Add {{ ready.length }}</button>
      </footer>
    </div>`,
};

export const Import = {
  props: ["side", "first", "pasted", "done"],
  inject: ["link"],
  components: { ChooseFile, Modal, Preview },
  data() { return { text: this.pasted ?? unsent.get("paste") ?? "", found: this.first }; },
  watch: { text(text) { if (text.length < 100_000) unsent.set("paste", text); } },
  mounted() { if (this.pasted && !this.first) this.read({ text: this.text }); },
  methods: {
    async read(source) {
      this.found = null;
      this.found = await find(this.link, source);
    },
    async file(file) { await this.read(await upload(file)); },
    dropped(event) { takeDrop(event, this.file); },
    added() {
      unsent.set("paste", null);
      this.done?.();
    },
  },
  template: `
    <Modal title="Import characters" width="900px" class="with-foot" @drop="dropped">
      <Preview v-if="found" :found="found" :side="side" :done="added" @back="found = null" />
      <form v-else class="scrolling" @submit.prevent="read({ text })">
        <div class="stack">
          <p class="muted">Paste or drop {{ link.state.forms.expects }}. You see what was found before anything is added.</p>
          <textarea v-model="text" class="entry transcript" aria-label="Characters" placeholder="Paste here" spellcheck="false" autofocus></textarea>
        </div>
        <footer class="prompt-foot">
          <ChooseFile @file="file">Choose a file</ChooseFile><p></p>
          <button class="button primary" :disabled="!text.trim()">Read it</button>
        </footer>
      </form>
    </Modal>`,
};
