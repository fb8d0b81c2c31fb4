// The set-up or a campaign page, with its line to the server.
import { listen } from "../keys.js";
import Campaign from "./campaign.js";
import Campaigns from "./campaigns.js";
import { connect } from "./link.js";
import Setup from "./setup.js";

export default {
  props: ["page", "address", "first"],
  components: { Campaign, Campaigns, Setup },
  data() { return { link: connect(this.first, this.address) }; },
  provide() { return { link: this.link }; },
  mounted() {
    listen(this.link);
    if ("version" in this.first) addEventListener("focus", () => this.link.look());
  },
  template: `<component :is="page" />`,
};
