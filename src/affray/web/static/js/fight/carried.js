// What a fight has to do with its encounter and campaign: the referee's notes, and carrying the result over.
import { call, here } from "../transport.js";

const ADDRESS = here.replace("/fight/", "/carry/");

const belonging = {
  inject: ["link"],
  data: () => ({ ADDRESS, known: null }), // its `changed` is null if it was never carried
  mounted() {
    this.look();
    addEventListener("focus", this.look);
  },
  unmounted() { removeEventListener("focus", this.look); },
  methods: {
    async look() {
      const asking = (this.asking = call("GET", `${ADDRESS}/state`)), { state } = await asking;
      if (state && asking === this.asking) this.known = state;
    },
    /** Whatever stands in the way is told, and asked about, on the campaign's page. */
    async carry() {
      const { campaign, fight } = this.known;
      const { mistake } = await call("POST", "/campaigns/ask", { type: "carry", campaign, fight });
      location.href = `/campaign/${campaign}${mistake ? `#carry-${fight}` : ""}`;
    },
  },
};

/** The way on from a fight that is over. */
export const CarryOver = {
  mixins: [belonging],
  template: `
    <button v-if="known?.campaign && known.changed === null" class="button primary" @click="carry">Carry over to {{ known.title }}</button>
    <a v-else-if="known" class="button primary" :href="ADDRESS">{{ known.campaign ? "Back to " + known.title : "Keep the characters" }}</a>`,
};

export default {
  mixins: [belonging],
  watch: {
    "link.state.version"() { if (this.known?.changed !== null || this.link.state.view.outcome) this.look(); },
  },
  template: `
    <details v-if="known?.notes" class="encounter-notes"><summary>Notes on this encounter</summary><p>{{ known.notes }}</p></details>
    <p v-if="known?.changed" class="message offering carried-before" role="status">This fight has changed since it was carried over to its campaign.
      <a v-if="link.state.view.outcome" class="button" :href="ADDRESS">Carry it again</a></p>`,
};
