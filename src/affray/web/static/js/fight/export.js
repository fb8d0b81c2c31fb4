// The log as text, for play by post.
import { CopyButton } from "../copy.js";
import { Modal, download } from "../parts.js";

const STYLES = { markdown: ["Markdown", "md"], bbcode: ["BBCode", "txt"] };

export default {
  inject: ["link"],
  components: { CopyButton, Modal },
  data: () => ({ style: "markdown", secrets: false, text: "", whole: location.pathname.replace("/fight/", "/export/"), STYLES }),
  watch: { style: "fetch", secrets: { handler: "fetch", immediate: true } },
  methods: {
    async fetch() {
      this.text = "";
      const { result, mistake } = await this.link.ask("export", { style: this.style, secrets: this.secrets });
      this.text = result ?? mistake;
    },
    save() { download(`${this.link.state.view.title}.${STYLES[this.style][1]}`, this.text, "text/plain"); },
  },
  template: `
    <Modal title="Export the log" width="680px">
      <div class="stack">
        <div class="chips">
          <button v-for="([label], name) in STYLES" class="chip" :aria-pressed="style === name" @click="style = name">{{ label }}</button>
          <label class="check"><input v-model="secrets" type="checkbox"> Include what only the referee sees</label>
        </div>
        <textarea class="entry transcript" readonly aria-label="The log as text" :value="text"></textarea>
      </div>
      <div class="dialog-buttons">
        <CopyButton class="primary" :text="text" />
        <button class="button" :disabled="!text" @click="save">Save as a file</button>
        <a class="button quiet" :href="whole" download title="Restore it on the Campaigns page">Export the whole fight</a>
      </div>
    </Modal>`,
};
