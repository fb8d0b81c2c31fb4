// The story as text, for play by post.
import { CopyButton } from "../copy.js";
import { Modal, download } from "../parts.js";

const STYLES = { markdown: ["Markdown", "md"], bbcode: ["BBCode", "txt"] };
const SINCE = ["Since my last post", "Since the post before"];
const STYLE_KEY = "affray-post-style";

export default {
  inject: ["link"],
  components: { CopyButton, Modal },
  data: () => ({
    style: localStorage.getItem(STYLE_KEY) ?? "markdown",
    secrets: false,
    working: false,
    since: null, // a step
    posts: [], // as they were when it opened, so that copying changes nothing that is on show
    post: null,
    mistake: "",
    whole: location.pathname.replace("/fight/", "/export/"),
    STYLES,
    SINCE,
  }),
  computed: {
    wanted() { return { style: this.style, secrets: this.secrets, working: this.working, since: this.since }; },
  },
  async created() {
    this.posts = (await this.link.ask("posts")).result ?? [];
    this.since = this.posts[0] ?? null;
    this.$watch("wanted", this.fetch, { immediate: true });
  },
  methods: {
    async fetch(wanted) {
      this.post = null;
      localStorage.setItem(STYLE_KEY, wanted.style);
      const { result, mistake } = await this.link.ask("post", wanted);
      if (wanted === this.wanted) [this.post, this.mistake] = [result, mistake];
    },
    /** A copy with secrets is for the referee's own notes, so it is no post. */
    posted() { if (!this.secrets) this.link.ask("posts", { add: this.post.step }); },
    save() { download(`${this.link.state.view.title}.${STYLES[this.style][1]}`, this.post.text, "text/plain"); },
  },
  template: `
    <Modal title="Export the log" width="680px">
      <div class="stack">
        <div class="chips">
          <button v-for="([label], name) in STYLES" class="chip" :aria-pressed="style === name" @click="style = name">{{ label }}</button>
          <label class="check"><input v-model="working" type="checkbox"> Include the dice</label>
          <label class="check"><input v-model="secrets" type="checkbox"> Include what only the referee sees</label>
        </div>
        <div v-if="posts.length" class="chips">
          <button v-for="(step, index) in posts" class="chip" :aria-pressed="since === step" @click="since = step">{{ SINCE[index] }}</button>
          <button class="chip" :aria-pressed="since === null" @click="since = null">From the start</button>
        </div>
        <p v-else class="muted">Once you copy this, the next copy starts where it ends.</p>
        <textarea class="entry transcript" readonly aria-label="The log as text" :value="post?.text ?? mistake"></textarea>
      </div>
      <div class="dialog-buttons">
        <CopyButton class="primary" :text="post?.text" :label="since && since === posts[0] ? 'Copy since my last post' : 'Copy'" @copied="posted" />
        <button class="button" :disabled="!post" @click="save">Save as a file</button>
        <a class="button quiet" :href="whole" download title="Restore it on the Campaigns page">Export the whole fight</a>
      </div>
    </Modal>`,
};
