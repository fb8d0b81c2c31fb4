// A body seen from the front, so its left is on the right. Armored parts are shaded, and a hit is marked.

const limb = (x, y, width, height, lean) => ({ x, y, width, height, rx: width / 2, transform: `rotate(${lean} ${x + width / 2} ${y})` });
const PARTS = {
  head: { x: 38, y: 2, width: 24, height: 28, rx: 12 },
  chest: { x: 29, y: 33, width: 42, height: 35, rx: 8 },
  abdomen: { x: 32, y: 70, width: 36, height: 25, rx: 5 },
  "upper right arm": limb(16, 35, 13, 34, 11),
  "lower right arm": limb(10, 70, 11, 37, 6),
  "upper left arm": limb(71, 35, 13, 34, -11),
  "lower left arm": limb(79, 70, 11, 37, -6),
  "upper right leg": limb(32, 97, 17, 44, 3),
  "lower right leg": limb(31, 143, 14, 46, 1),
  "upper left leg": limb(51, 97, 17, 44, -3),
  "lower left leg": limb(55, 143, 14, 46, -1),
};

export default {
  props: ["armor", "part"],
  data: () => ({ PARTS }),
  methods: {
    about(part) { return `${part}: ${this.armor[part] ?? "no armor"}`; },
  },
  template: `
    <svg class="outline" viewBox="0 0 100 191" role="img" :aria-label="part ? 'Hit on the ' + about(part) : 'What the armor covers'">
      <rect v-for="(shape, name) in PARTS" v-bind="shape" :class="{ armored: name in armor, struck: name === part }"><title>{{ about(name) }}</title></rect>
    </svg>`,
};
