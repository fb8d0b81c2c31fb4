// Lining up the grid with a picture's own: by a box drawn over some of its squares, or by the numbers.
import { between, dragging } from "./editing.js";

const tenths = (value) => +value.toFixed(1);

/** It changes `map.aligning`, which is {pixels, left, top, across}, and which the map is drawn by meanwhile. */
export function aligningHand(map) {
  const finish = (a, b) => {
    const { pixels, left, top, across } = map.aligning;
    const side = +((Math.abs(a[0] - b[0]) * pixels) / across).toFixed(2);
    // The grid starts at the line nearest to the picture's corner, or before it, so that no square is lost.
    const offset = (from, axis) => {
      const first = (((from + Math.min(a[axis], b[axis]) * pixels) % side) + side) % side;
      return tenths(first > side * 0.75 ? first - side : first);
    };
    if (side >= 4) map.aligning = { pixels: side, left: offset(left, 0), top: offset(top, 1), across };
  };
  return { grab: (start) => dragging(map, start, (point) => point, between, finish) };
}

/** The view's size while it is being lined up. The server has the last word. */
export function aligned(view, aligning) {
  if (!aligning) return view;
  const { pixels, left, top } = aligning;
  const [width, height] = [left, top].map((offset, axis) => Math.max(1, Math.min(400, Math.ceil((view.picture_size[axis] - offset) / pixels - 0.25))));
  return { ...view, width, height, alignment: { pixels, left, top } };
}

const FIELDS = { pixels: ["Square", 4], left: ["Left"], top: ["Top"] };

export const Aligning = {
  props: ["modelValue"],
  emits: ["update:modelValue", "apply"],
  data: () => ({ FIELDS }),
  methods: {
    set(name, { target }) {
      if (target.validity.valid) this.$emit("update:modelValue", { ...this.modelValue, [name]: target.valueAsNumber });
    },
  },
  template: `
    <form class="map-aligning" @submit.prevent="$emit('apply')">
      <label>Drag a box over <input class="entry" type="number" min="1" max="300" required aria-label="Squares across" :value="modelValue.across" @input="set('across', $event)"> of its squares across</label>
      <label v-for="([label, least], name) in FIELDS">{{ label }}
        <input class="entry" type="number" step="any" :min="least" required title="In pixels" :value="modelValue[name]" @change="set(name, $event)">
      </label>
      <button class="button primary">Use this grid</button>
    </form>`,
};
