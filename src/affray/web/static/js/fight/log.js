// The log, as a story whose passages open to show their working. Each step brings the last few, and more are fetched on request.
import Outline from "../outline.js";
import { Die } from "../parts.js";

const EARLIER = 100; // passages
const ALL_OPEN = "affray-log-open";

const Line = {
  props: ["line", "struck"],
  inject: ["link"],
  components: { Die, Outline },
  template: `
    <li :class="line.kind">
      <button v-if="line.number" :title="link.player ? null : 'Correct throw ' + line.number" tabindex="-1" @click="link.dialog = { name: 'Correction', line }">
        <Outline v-if="struck && link.armor[struck.who]" :armor="link.armor[struck.who]" :part="struck.part" />
        <span class="muted">{{ line.text + " " }}</span>
        <span class="faces"><Die v-for="(face, index) in line.faces" :face="face" :color="line.colors[index]" /></span>
        {{ line.result }}
      </button>
      <template v-else>{{ line.text }}</template>
    </li>`,
};

const Passage = {
  props: ["passage", "open"],
  components: { Line },
  template: `
    <li class="passage">
      <details v-if="passage.working.length" :open="open || !passage.finished">
        <summary title="Show or hide the working">
          <span v-for="line in passage.lines" class="told" :class="line.kind">{{ line.number ? line.text + ": " + line.faces.join(" ") + " " + line.result : line.text }}</span>
          <span v-if="!passage.lines.length" class="told muted">{{ passage.working.some((line) => line.number) ? "The dice so far" : passage.working[0].text }}</span>
        </summary>
        <ol class="folded"><Line v-for="line in passage.working" :line="line" :struck="passage.hits[line.ticket]" /></ol>
      </details>
      <ol v-else><Line v-for="line in passage.lines" class="told" :line="line" /></ol>
    </li>`,
};

/** Keeps the passages that have not changed, so that Vue leaves their components alone. */
function withHits({ story, hits }, known) {
  return new Map(story.map((passage) => {
    const text = JSON.stringify(passage);
    return [text, known.get(text) ?? Object.freeze({ ...passage, hits })];
  }));
}

export default {
  inject: ["link"],
  components: { Passage },
  data: () => ({ longer: null, passages: [], open: localStorage.getItem(ALL_OPEN) === "true" }),
  computed: {
    shown() {
      const { log } = this.link.state;
      return this.longer?.after === log ? this.longer : log;
    },
  },
  watch: {
    open(open) { localStorage.setItem(ALL_OPEN, open); },
    shown: {
      handler(shown) {
        this.known = withHits(shown, this.known ?? new Map());
        this.passages = Object.freeze([...this.known.values()]);
      },
      immediate: true,
    },
    "link.state.version": { handler() { requestAnimationFrame(() => (this.$refs.scroller.scrollTop = 0)); }, flush: "post" },
  },
  methods: {
    async earlier() {
      const { log } = this.link.state;
      const { result } = await this.link.ask("log", { passages: this.passages.length + EARLIER });
      if (result) this.longer = Object.freeze({ after: log, ...result });
    },
  },
  template: `
    <aside class="panel log" aria-label="Log">
      <header class="column-head">
        <span class="eyebrow">Log</span>
        <button class="button quiet" :aria-pressed="open" @click="open = !open">{{ open ? "Fold all" : "Open all" }}</button>
        <slot />
      </header>
      <div ref="scroller" class="log-scroller" tabindex="0">
        <ol class="story">
          <li v-if="!passages.length" class="blank">Each attack will show here. Open one to see its working{{ link.player ? "." : ", and click a throw to correct it." }}</li>
          <li v-if="passages[0]?.number" class="passage"><button class="button quiet" @click="earlier">Show earlier</button></li>
          <Passage v-for="passage in passages" :key="passage.number" :passage="passage" :open="open" />
        </ol>
      </div>
    </aside>`,
};
