// The set-up or a campaign page, from its first request on.
import { listen } from "../keys.js";
import { Unopened } from "../plain-page.js";
import { call, here } from "../transport.js";
import Campaign from "./campaign.js";
import Campaigns from "./campaigns.js";
import { connect } from "./link.js";
import Setup from "./setup.js";

const TITLES = { Setup: "Encounter", Campaigns: "Campaigns" };

export default {
  props: ["page"],
  components: { Campaign, Campaigns, Setup, Unopened },
  data: () => ({ link: connect(), mistake: "" }),
  provide() { return { link: this.link }; },
  async created() {
    const { state, mistake } = await call("GET", `${here}/state${location.search}`);
    [this.link.state, this.mistake] = [state, mistake];
    if (mistake) return;
    document.title = `${TITLES[this.page] ?? state.title} · Affray`;
    listen(this.link);
    if ("version" in state) addEventListener("focus", () => this.link.look());
  },
  template: `
    <component :is="page" v-if="link.state" />
    <Unopened v-else-if="mistake" :why="mistake" :back="page === 'Campaign' ? ['Back to the campaigns', '/campaigns'] : undefined" />`,
};
