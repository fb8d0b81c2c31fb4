// Where everyone stands when there is no map. Places are evenly spaced, and the metres between them are written in.
import { Token } from "./parts.js";

export default {
  inject: ["link"],
  components: { Token },
  computed: {
    stops() {
      const places = new Map();
      const here = this.link.state.view.rows.filter((row) => ["acting", "waiting", "done", "down"].includes(row.status));
      for (const row of here) places.set(row.place, [...(places.get(row.place) ?? []), row]);
      return [...places]
        .map(([place, rows]) => ({
          place,
          metres: parseFloat(place),
          rows: rows.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true })),
          band: rows.some((row) => row.status === "acting") ? "" : rows[0].range,
        }))
        .sort((a, b) => a.metres - b.metres);
    },
  },
  methods: {
    gap(index) { return +(this.stops[index].metres - this.stops[index - 1].metres).toFixed(1); },
    point(row) {
      if (this.link.pointAt) this.link.pointAt(row.id);
      else this.link.dialog = { name: "Sheet", who: row.id };
    },
  },
  template: `
    <section class="panel ground" aria-label="Range line">
      <template v-for="(stop, index) in stops" :key="stop.place">
        <div v-if="index" class="stretch" :style="{ flexGrow: Math.sqrt(gap(index)) }"><span>{{ gap(index) }} m</span></div>
        <div class="stop">
          <div class="figures">
            <button v-for="row in stop.rows" :key="row.id" :title="row.name" :aria-label="row.name" tabindex="-1" @click="point(row)"><Token :row="row" /></button>
          </div>
          <span class="place">{{ stop.place }}<b v-if="stop.band"> · {{ stop.band }}</b></span>
        </div>
      </template>
    </section>`,
};
