// Whom an area attack would catch, ring by ring.
export default {
  props: ["area"],
  template: `
    <div class="caught" role="table" aria-label="Who is caught">
      <div v-for="ring in area.rings" :key="ring.metres" role="row">
        <span role="rowheader" class="muted">{{ ring.metres ? "Within " + ring.metres + " m" : "At " + area.place }}</span>
        <b role="cell">{{ ring.deals }}</b>
        <span role="cell">
          <span v-for="each in ring.caught" :key="each.id" class="victim" :class="{ friend: each.friend }">{{ each.name }}</span>
          <span v-if="!ring.caught.length" class="muted">nobody</span>
        </span>
      </div>
    </div>`,
};
