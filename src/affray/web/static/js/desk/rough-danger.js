// A prepared encounter's danger in one line, from a short simulation with the party as it stands.
import { capital, pause } from "../parts.js";
import { call } from "../transport.js";

const ASK = "/trials/ask";
const FIGHTS = 300;
const LOOK_AGAIN = 400; // ms

let queue = Promise.resolve(); // one at a time, so that a long list never crowds out a simulation that was asked for
let running = null;
addEventListener("pagehide", () => running && navigator.sendBeacon(ASK, JSON.stringify({ type: "progress", trial: running, stop: true })));

export default {
  props: ["row"],
  inject: ["link"],
  data: () => ({ chances: [], unplayed: "", problem: "", FIGHTS }),
  computed: {
    stamp() { return `${this.row.version} ${this.link.state.version}`; },
  },
  watch: {
    stamp: {
      immediate: true,
      handler(stamp) {
        const kept = JSON.parse(sessionStorage.getItem(`danger ${this.row.id}`));
        [this.chances, this.unplayed, this.problem] = kept?.stamp === stamp ? [kept.chances, kept.unplayed, ""] : [[], "", ""];
        if (!this.chances.length) queue = queue.then(() => this.simulate(stamp));
      },
    },
  },
  unmounted() { this.gone = true; },
  methods: {
    capital,
    async simulate(stamp) {
      const outdated = () => this.gone || stamp !== this.stamp;
      if (outdated()) return;
      const { result: trial, mistake } = await call("POST", ASK, { type: "simulate", encounter: this.row.id, fights: FIGHTS });
      this.problem = mistake ?? "";
      for (running = trial; running; await pause(LOOK_AGAIN)) {
        const { result } = await call("POST", ASK, { type: "progress", trial, stop: outdated() });
        if (!result || result.finished) running = null;
        if (!result?.danger || outdated()) continue;
        this.chances = result.danger.headlines.slice(0, -1); // the last is the length
        this.unplayed = result.danger.unplayed;
        if (result.finished) sessionStorage.setItem(`danger ${this.row.id}`, JSON.stringify({ stamp, chances: this.chances, unplayed: this.unplayed }));
      }
    },
  },
  template: `
    <span v-if="problem" class="rough mistake">Not ready. {{ capital(problem) }}</span>
    <span v-else class="rough">
      <span v-for="[what, figure, sure] in chances" :title="sure + ', from ' + FIGHTS + ' simulated fights'">{{ what }} <b>{{ figure }}</b></span>
      <span v-if="unplayed" :title="unplayed">Some abilities not played</span>
      <span v-if="!chances.length">Weighing the danger…</span>
    </span>`,
};
