// On a narrow screen the fight is three panes, of which one shows.
import { Icon, lastOf } from "./parts.js";

const PANES = { play: ["Play", "casino"], roster: ["Order", "groups"], log: ["Log", "notes"] };

export const Panes = {
  props: ["modelValue"],
  emits: ["update:modelValue"],
  components: { Icon },
  data: () => ({ PANES }),
  template: `
    <nav class="panes">
      <button v-for="([label, icon], name) in PANES" :aria-pressed="modelValue === name" @click="$emit('update:modelValue', name)"><Icon :name="icon" />{{ label }}</button>
    </nav>`,
};

/** The story's last line, for when the log is out of sight. */
export const Latest = {
  inject: ["link"],
  computed: {
    words() {
      const last = lastOf(this.link.state.log.story.flatMap(({ lines, working, finished }) => (finished ? lines : [...lines, ...working])));
      return last && [last.text, last.faces.length ? `[${last.faces.join(" ")}]` : "", last.result].join(" ");
    },
  },
  template: `<button v-if="words" class="latest">{{ words }}</button>`,
};
