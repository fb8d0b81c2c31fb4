// Whom the action is aimed at.
import { Token } from "../../parts.js";

export default {
  inject: ["link", "turn"],
  components: { Token },
  data: () => ({ anyone: false }),
  computed: {
    enemies() { return this.turn.form.enemies; },
    most() { return this.turn.verb.targets[1]; },
    marks() {
      const { draft, everyone, tried } = this.turn;
      const ids = [...(tried.options.targets ?? this.enemies), ...(this.anyone ? everyone.map((row) => row.id) : draft.targets)];
      return [...new Set(ids)].map(this.link.person).filter(Boolean);
    },
  },
  methods: {
    times(id) { return this.turn.aimedAt.filter((other) => other === id).length; },
  },
  template: `
    <div class="marks chips" role="group" aria-label="Target">
      <span v-for="row in marks" :key="row.id" class="target">
        <button class="chip mark" :title="row.gap" :aria-pressed="times(row.id) > 0" @click="turn.aim(row.id)">
          <Token :row="row" />{{ row.name }} <small>{{ row.range }}</small><b v-if="times(row.id) > 1">×{{ times(row.id) }}</b>
        </button>
        <button v-if="times(row.id) && turn.aimedAt.length > 1" class="chip also" data-repeats :title="times(row.id) > 1 ? 'One attack fewer' : 'Leave out'"
          :aria-label="(times(row.id) > 1 ? 'One fewer at ' : 'Leave out ') + row.name" @click="turn.less(row.id)">−</button>
        <button v-if="most > 1 && (turn.verb.repeats || !times(row.id))" class="chip also" data-repeats :title="times(row.id) ? 'One more attack' : 'Add as another target'"
          :aria-label="(times(row.id) ? 'One more at ' : 'Also ') + row.name" @click="turn.also(row.id)">+</button>
      </span>
      <button v-if="enemies.length > 3 && most >= enemies.length" class="chip more" @click="turn.revise({ targets: enemies })">All</button>
      <button v-if="turn.everyone.length > marks.length" class="chip more" @click="anyone = true">Others</button>
    </div>`,
};
