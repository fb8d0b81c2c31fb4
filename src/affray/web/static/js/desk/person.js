// One combatant: their card, their form, and the dialog around it.
import { Gauge, Icon, Modal } from "../parts.js";
import { Box, label } from "./boxes.js";
import { unsent } from "./link.js";

const ROLES = { pc: "A player throws their dice and makes their choices", npc: "The program throws their dice", grunt: "An NPC who goes down easily, where the rules have such" };
const SECTIONS = { placing: "Place and state", more: "More" };
const bare = (name) => String(name ?? "").normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
const PAUSE = 150; // ms of quiet before what was typed is checked

export const Facts = {
  props: ["sheet"],
  components: { Gauge, Icon },
  computed: {
    skills() { return this.sheet.lines.find(([heading]) => heading === "Skills")?.[1]; },
    personal() { return this.sheet.lines.filter(([heading]) => ["Effects", "Counters", "Equipment", "Notes"].includes(heading)); },
  },
  template: `
    <span v-if="sheet.problem" class="mistake">{{ sheet.problem }}</span>
    <template v-else>
      <span class="gauges"><Gauge v-for="gauge in sheet.gauges" :gauge="gauge" /></span>
      <span class="kit"><span>{{ sheet.weapons.join(", ") || "Unarmed" }}</span><span v-if="sheet.armor"><Icon name="shield" />{{ sheet.armor }}</span></span>
      <span v-if="skills" class="kit">{{ skills }}</span>
      <span v-for="[heading, text] in personal" class="jotted" :title="text">{{ heading }}: {{ text }}</span>
    </template>`,
};

/** For a component with `entries`: it keeps `sheets` as the server makes them of those. */
export const checking = {
  data: () => ({ sheets: [] }),
  watch: {
    entries: {
      handler(entries) {
        clearTimeout(this.timer);
        const timer = (this.timer = setTimeout(async () => {
          const { result } = await this.link.ask("try", { entries });
          if (result && timer === this.timer) this.sheets = result;
        }, this.sheets.length ? PAUSE : 0));
      },
      deep: true,
      immediate: true,
    },
  },
  unmounted() { clearTimeout(this.timer); },
};

/** It edits `fields` in place. */
export const PersonForm = {
  props: ["fields"],
  inject: ["link"],
  components: { Box },
  // What they already have stays in sight, even once it is blanked.
  data() { return { given: Object.keys(this.fields), ROLES }; },
  computed: {
    sides() { return this.link.state.sides?.map((side) => side.name); },
    boxes() {
      const { boxes } = this.link.state.forms;
      const known = ["name", "count", ...boxes.map((box) => box.name)];
      const strays = this.given.filter((name) => !known.includes(name));
      return [
        ...boxes.filter((box) => !["side", "role"].includes(box.name) && (this.sides || box.section !== "placing")),
        ...strays.map((name) => ({ name, form: "text", help: "these rules have no such field: empty it", values: [] })),
      ];
    },
    main() { return this.boxes.filter((box) => box.section === "main" || (box.section !== "placing" && this.given.includes(box.name))); },
    sections() {
      const of = (section) => this.boxes.filter((box) => box.section === section && !this.main.includes(box));
      return Object.entries(SECTIONS).map(([section, title]) => [title, of(section)]).filter(([, boxes]) => boxes.length);
    },
  },
  methods: { label },
  template: `
    <div class="stack">
      <div class="form">
        <label>Name</label>
        <div class="inline">
          <input v-model="fields.name" class="entry grow" aria-label="Name" autocomplete="off" autofocus>
          <label class="inline muted">How many<input v-model="fields.count" class="entry short" inputmode="numeric" placeholder="1"></label>
        </div>
        <label>Role</label>
        <div class="inline">
          <div class="chips grow">
            <button v-for="(help, role) in ROLES" type="button" class="chip" :title="help" :aria-pressed="(fields.role ?? 'npc') === role" @click="fields.role = role">{{ label(role) }}</button>
          </div>
          <label v-if="sides?.includes(fields.side)" class="inline muted">Side<select v-model="fields.side" class="entry"><option v-for="side in sides">{{ side }}</option></select></label>
        </div>
        <Box v-for="box in main" :key="box.name" v-model="fields[box.name]" :box="box" />
      </div>
      <details v-for="[title, boxes] in sections" :open="boxes.some((box) => given.includes(box.name))">
        <summary>{{ title }} <small>{{ boxes.map((box) => label(box.name).toLowerCase()).join(", ") }}</small></summary>
        <div class="form"><Box v-for="box in boxes" :key="box.name" v-model="fields[box.name]" :box="box" /></div>
      </details>
    </div>`,
};

/** Someone new, or with `who` someone who is there. */
export const Person = {
  props: ["who", "start"],
  inject: ["link"],
  mixins: [checking],
  components: { Facts, Modal, PersonForm },
  data() {
    const kept = this.who === undefined ? unsent.get(`person ${this.link.state.rules} ${this.start.side}`) : null;
    return { shelved: null, fields: kept ?? JSON.parse(JSON.stringify(this.start)) };
  },
  computed: {
    entries() { return [this.fields]; },
    inLibrary() { return this.link.state.forms.own.find(({ sheet }) => bare(sheet.name) === bare(this.fields.name)); },
    begun() { return this.link.state.forms.boxes.some((box) => box.section !== "placing" && box.name !== "role" && this.fields[box.name]); },
  },
  watch: { fields: { handler: "keep", deep: true } },
  methods: {
    keep(fields) { if (this.who === undefined) unsent.set(`person ${this.link.state.rules} ${this.start.side}`, fields); },
    async shelve() { if (await this.link.change("keep npc", { entry: this.fields })) this.shelved = JSON.stringify(this.fields); },
    async save() {
      if (this.who !== undefined) await this.link.submit("rewrite", { who: this.who, entry: this.fields, shown: this.start });
      else if (await this.link.submit("add", { entries: [this.fields] })) this.keep(null);
    },
  },
  template: `
    <Modal :title="who === undefined ? 'Someone new' : start.name" width="720px" class="with-foot">
      <form class="scrolling" @submit.prevent="save">
        <PersonForm :fields="fields" />
        <footer class="prompt-foot">
          <div class="verdict"><Facts v-if="sheets[0] && begun && !link.message" :sheet="sheets[0]" /></div>
          <button v-if="who !== undefined && start.count > 1" type="button" class="button" title="A card for each, so that they can differ" @click="link.submit('split', { who })">Split up</button>
          <button v-if="link.state.sides && fields.role !== 'pc' && begun" type="button" class="button" title="List them beside the stock NPCs, for any encounter" :disabled="shelved === JSON.stringify(fields)" @click="shelve">
            {{ shelved === JSON.stringify(fields) ? "In your library" : inLibrary ? "Replace in library" : "Keep in library" }}</button>
          <button class="button primary">{{ who === undefined ? "Add" : "Save" }}</button>
        </footer>
      </form>
    </Modal>`,
};
