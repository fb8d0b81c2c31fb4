// A simulation that runs on the server, and is shown as it sharpens.
import { download, pause } from "../parts.js";
import { call } from "../transport.js";

const ASK = "/trials/ask";
const LOOK_AGAIN = 250; // ms
export const SIZES = [500, 2000, 10000];

/** Its slots are the controls, and what to do about the result. `run(request)` takes the place of any run under way. */
export const Trial = {
  props: { unit: { type: String, default: "fights" } },
  inject: ["link"],
  data: () => ({ trial: null, progress: null, danger: null }),
  unmounted() { this.abandon(); },
  methods: {
    download,
    stop() { if (this.trial) call("POST", ASK, { type: "progress", trial: this.trial, stop: true }); },
    abandon() {
      this.stop();
      [this.request, this.trial, this.progress, this.danger] = [null, null, null, null];
    },
    async run(request) {
      this.abandon();
      [this.request, this.progress, this.link.message] = [request, { done: 0, wanted: 1 }, null];
      await this.link.look(); // after any change that is on its way
      const started = await call("POST", ASK, request);
      let { mistake } = started;
      while (!mistake) {
        const reply = await call("POST", ASK, { type: "progress", trial: started.result, stop: request !== this.request });
        if (request !== this.request) break;
        if ((mistake = reply.mistake)) break;
        [this.trial, this.progress, this.danger] = [started.result, reply.result, Object.freeze(reply.result.danger)];
        if (reply.result.finished) break;
        await pause(LOOK_AGAIN);
      }
      if (request !== this.request) return;
      [this.trial, this.progress] = [null, null];
      if (mistake) this.link.complain(mistake);
    },
  },
  // The charts are the server's own SVG, with every name escaped.
  template: `
    <div class="scrolling">
      <div class="stack danger" :aria-busy="Boolean(progress)">
        <slot />
        <template v-if="danger">
          <div v-if="danger.verdict" class="inline balanced">
            <p class="grow">{{ progress ? "Searching…" : danger.verdict }}</p>
            <slot v-if="!progress && danger.offer" name="offer" :offer="danger.offer" />
          </div>
          <div v-if="danger.headlines.length" class="tiles"><p v-for="[what, figure, sure] in danger.headlines"><span>{{ what }}</span><b>{{ figure }}</b><small>{{ sure }}</small></p></div>
          <p v-if="danger.unplayed" class="balanced unplayed">{{ danger.unplayed }}</p>
          <div class="charts"><section v-for="[title, svg] in danger.charts"><h3 class="eyebrow">{{ title }}</h3><div v-html="svg"></div></section></div>
          <p v-if="danger.note" class="muted">{{ danger.note }}</p>
          <section v-for="[title, grid, meanings] in danger.tables" class="figures-table">
            <h3 class="eyebrow">{{ title }}</h3>
            <div><table><thead><tr><th v-for="heading in grid.headings">{{ heading }}</th></tr></thead><tbody><tr v-for="row in grid.rows"><td v-for="cell in row">{{ cell }}</td></tr></tbody></table></div>
            <small v-for="[heading, meaning] in meanings" class="muted"><b v-if="heading">{{ heading }}:</b> {{ meaning }}</small>
          </section>
        </template>
      </div>
      <footer v-if="progress" class="prompt-foot running">
        <progress :value="progress.done" :max="progress.wanted"></progress>
        <p class="muted">{{ progress.done.toLocaleString("en") }} {{ unit }} so far</p>
        <button class="button" :disabled="!trial" @click="stop">Stop</button>
      </footer>
      <footer v-else-if="danger" class="prompt-foot">
        <p class="muted">{{ danger.setting }}. <span class="wide">The program played everyone by simple tactics, so clever players will do better. Intervals are 95%.</span></p>
        <button v-if="danger.report" class="button" @click="download('How dangerous.html', danger.report)">Save the report</button>
      </footer>
    </div>`,
};
