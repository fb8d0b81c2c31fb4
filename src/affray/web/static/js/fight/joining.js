// Adding someone to a fight that is under way: by a line, from the stock, or like someone who is here.
import { Facts } from "../desk/person.js";
import { present } from "../parts.js";

export default {
  inject: ["link"],
  components: { Facts },
  data() {
    const { rows } = this.link.state.view;
    const side = (rows.find((row) => row.role !== "pc") ?? rows[0])?.side ?? null;
    return { side, newSide: "", place: "", line: "", count: 1, hidden: false, squad: false, pc: false, stock: [] };
  },
  computed: {
    rows() { return this.link.state.view.rows.filter((row) => row.side === this.side); },
    alike() { return [...new Set(this.rows.filter((row) => row.role !== "pc").map((row) => row.name.replace(/\s+\d+$/, "")))].sort(); },
    away() { return this.rows.filter((row) => !present(row)); },
    hint() { return `Type, as in: 4 ${this.stock[0]?.name.toLowerCase() ?? "guard"}s. Or give a name and stats`; },
  },
  async created() { this.stock = (await this.link.ask("stock")).result ?? []; },
  methods: {
    async join(text, stock = false) {
      const { place, hidden, squad, pc, link } = this;
      const count = text === this.line ? 1 : this.count || 1;
      const joining = { text, stock, count, side: this.side ?? this.newSide, at: place, hidden, squad, pc };
      if (await link.change("join", { joining, version: link.state.version })) link.dialog = null;
    },
    async recall(row) { if (await this.link.enter(`add ${row.name}`)) this.link.dialog = null; },
  },
  template: `
    <form class="joining" @submit.prevent="line.trim() && join(line)">
      <div class="chips" role="group" aria-label="Side">
        <span class="muted">Joins</span>
        <button v-for="each in link.state.sides" :key="each" type="button" class="chip" :aria-pressed="side === each" @click="side = each">{{ each }}</button>
        <button type="button" class="chip" :aria-pressed="side === null" @click="side = null">A new side</button>
        <input v-if="side === null" v-model="newSide" class="entry" aria-label="The new side" placeholder="Its name">
        <input v-model="place" class="entry where" aria-label="Where" :placeholder="(link.state.map ? 'Square' : 'Metres') + (side === null ? '' : ' (optional)')"
          title="Left empty, they come in with their side">
      </div>
      <div class="chips">
        <button type="button" class="chip" :aria-pressed="hidden" @click="hidden = !hidden">Hidden</button>
        <button type="button" class="chip" :aria-pressed="squad" title="One initiative, one row and one turn" @click="squad = !squad; pc = false">Act as one</button>
        <button type="button" class="chip" :aria-pressed="pc" @click="pc = !pc; squad = false">A PC</button>
      </div>
      <div class="line">
        <input v-model="line" class="entry" aria-label="Who joins" :placeholder="hint" autocomplete="off" autocapitalize="off" spellcheck="false" data-first>
        <button class="button primary" :disabled="!line.trim()">Add</button>
      </div>
      <div class="chips">
        <label class="muted">Or tap to add <input v-model.number="count" class="entry how-many" type="number" min="1" max="500" aria-label="How many"></label>
        <button v-for="name in alike" :key="name" type="button" class="chip" @click="join(name)">More like {{ name }}</button>
        <button v-for="row in away" :key="row.id" type="button" class="chip" @click="recall(row)">Bring in {{ row.name }}</button>
      </div>
      <div class="stock">
        <button v-for="sheet in stock" :key="sheet.name" type="button" class="card" :data-name="sheet.name" @click="join(sheet.name, true)">
          <span class="card-head"><strong>{{ sheet.name }}</strong><span class="role">{{ sheet.role.toUpperCase() }}</span></span>
          <Facts :sheet="sheet" />
        </button>
      </div>
    </form>`,
};
