// Where everyone stands when there is no map. It is not to scale, so that a brawl and a sniper both fit.
import { Token, byName, present } from "../parts.js";

export default {
  inject: ["link"],
  components: { Token },
  computed: {
    /** Each place where someone stands, or where the one acting could move to. */
    stops() {
      const stops = new Map();
      const stop = (place) => stops.get(place) ?? stops.set(place, { place, metres: parseFloat(place), rows: [] }).get(place);
      const rows = this.link.state.view.rows.filter(present);
      for (const row of rows.sort(byName)) stop(row.place).rows.push(row);
      const { drafting } = this.link;
      for (const reach of drafting?.form.reaches ?? []) stop(reach.place).move = reach.draft;
      if (drafting?.prospect.place) stop(drafting.prospect.place).chosen = true;
      return [...stops.values()].sort((a, b) => a.metres - b.metres);
    },
    targets() { return this.link.drafting?.draft.targets ?? []; },
  },
  methods: {
    gap(index) { return this.stops[index].metres - this.stops[index - 1].metres; },
    band: (stop) => (stop.rows.some((row) => row.status === "acting") ? "" : stop.rows[0]?.range),
    point(row) {
      if (this.link.drafting && row.status !== "acting") this.link.drafting.aim(row.id);
      else this.link.dialog = { name: "Sheet", who: row.id };
    },
  },
  template: `
    <section class="panel ground" aria-label="Range line">
      <template v-for="(stop, index) in stops" :key="stop.place">
        <div v-if="index" class="stretch" :class="{ 'to-vacant': !stop.rows.length && !stop.chosen }" :style="{ flexGrow: Math.sqrt(gap(index)) }"></div>
        <div class="stop" :class="{ vacant: !stop.rows.length, chosen: stop.chosen }">
          <div class="figures" :class="{ many: stop.rows.length > 8 }">
            <button v-for="row in stop.rows" :key="row.id" :class="{ aimed: targets.includes(row.id) }" :title="row.name" :aria-label="row.name" tabindex="-1" @click="point(row)"><Token :row="row" /></button>
            <button v-if="stop.move" class="reach" :aria-label="stop.move.verb + ' to ' + stop.place" @click="link.drafting.revise(stop.move)">{{ stop.move.verb }}</button>
          </div>
          <span class="place">{{ stop.place }}<b v-if="band(stop)"> · {{ band(stop) }}</b></span>
        </div>
      </template>
    </section>`,
};
