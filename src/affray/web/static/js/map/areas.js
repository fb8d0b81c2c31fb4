// Clouds, and the rings of an area attack that is being aimed.
import { centre, runsBorder, strips } from "./shapes.js";

export const Cloud = {
  props: ["cloud"],
  computed: {
    /** Its name goes on its top row, clear of whoever it was aimed at. */
    caption() {
      const [x, y, length] = this.cloud.runs[0];
      return `translate(${x + length / 2} ${y + 0.65}) scale(0.03)`;
    },
  },
  methods: { runsBorder, strips },
  template: `
    <g class="cloud" :class="{ harms: cloud.harms }" :data-name="cloud.name">
      <path class="wash" :d="strips(cloud.runs)" /><path class="rim" :d="runsBorder(cloud.runs)" />
      <text :transform="caption">{{ cloud.name }}</text>
    </g>`,
};

export const Burst = {
  props: ["area"],
  methods: { centre, runsBorder, strips },
  template: `
    <g class="burst">
      <template v-for="ring in area.rings" :key="ring.metres">
        <path class="wash" :d="strips(ring.runs)" /><path class="rim" :d="runsBorder(ring.runs)" />
      </template>
      <path class="cross" d="M-.3,0h.6M0,-.3v.6" :transform="'translate(' + centre(area.square) + ')'" />
    </g>`,
};
