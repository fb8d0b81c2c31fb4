// The first page: saved fights, examples, and the way to a new one.
import { when } from "./desk/frame.js";
import { Icon, Modal, groupBy } from "./parts.js";
import { PlainPage, Unopened } from "./plain-page.js";
import { call } from "./transport.js";

const RECENT = 6;

const Listing = {
  props: ["fights"],
  inject: ["link"],
  components: { Icon },
  methods: { when },
  template: `
    <div class="panel saved deletable">
      <template v-for="fight in fights" :key="fight.id">
        <a :href="'/fight/' + fight.id" :class="{ finished: fight.finished }">
          <Icon :name="fight.finished ? 'flag' : 'play_arrow'" /><span><strong>{{ fight.title }}</strong> <small class="muted">{{ [fight.of, 'fight ' + fight.id].filter(Boolean).join(" · ") }}</small></span>
          <span class="tag">{{ fight.rules }}</span><span class="state">{{ fight.status }}</span><time>{{ when(fight.saved) }}</time>
        </a>
        <button class="button quiet" :aria-label="'Delete ' + fight.title" title="Delete" @click="link.dialog = fight"><Icon name="delete_outline" /></button>
      </template>
    </div>`,
};

export default {
  components: { Icon, Listing, Modal, PlainPage, Unopened },
  provide() { return { link: this.link }; },
  data: () => ({ link: { message: null, dialog: null }, reply: {}, starting: false, RECENT }),
  computed: {
    games() { return groupBy(this.reply.state.examples, (example) => example.game); },
    fights() { return this.reply.state.fights; },
  },
  created() { this.look(); },
  methods: {
    when,
    async look() { this.reply = await call("GET", "/state"); },
    async post(address, body) {
      const reply = await call("POST", address, body);
      this.link.message = reply.mistake ? { text: reply.mistake, bad: true } : null;
      return reply;
    },
    async start(example) {
      if (this.starting) return;
      this.starting = true;
      const { fight } = await this.post("/api/fights", { example, main_dice: true });
      if (fight) location.href = `/fight/${fight}`;
      else this.starting = false;
    },
    async remove(fight) {
      if ((await this.post("/ask", { type: "delete", fight })).mistake) return;
      await this.look();
      this.link.dialog = null;
    },
  },
  template: `
    <Unopened v-if="reply.mistake" :why="reply.mistake" />
    <PlainPage v-else-if="reply.state">
      <section class="welcome">
        <div><h2>Roll for initiative.</h2><p>Affray keeps the order, the modifiers and the wounds. Every step is saved.</p></div>
        <a class="button large" href="/backup" title="Download every fight and campaign as one file">Back up</a>
        <a class="button large" href="/new#workshop">Rule workshop</a>
        <a class="button large" href="/campaigns">Campaigns</a>
        <a class="button primary large" href="/new"><Icon name="add" /><span>New fight</span></a>
      </section>
      <template v-if="fights.length">
        <h3 class="eyebrow">Go on with a fight</h3>
        <Listing :fights="fights.slice(0, RECENT)" />
        <details v-if="fights.length > RECENT" class="older"><summary>{{ fights.length - RECENT }} older</summary><Listing :fights="fights.slice(RECENT)" /></details>
      </template>
      <template v-if="reply.state.prepared.length">
        <h3 class="eyebrow">Prepared encounters</h3>
        <div class="panel saved">
          <a v-for="each in reply.state.prepared" :href="each.address">
            <Icon name="edit_note" /><strong>{{ each.title }}</strong><span class="tag">{{ each.rules }}</span><span class="state summary">{{ each.summary }}</span>
          </a>
        </div>
      </template>
      <h3 class="eyebrow">Start an example</h3>
      <section v-for="(examples, game) in games" :key="game" class="game" :aria-label="game">
        <h4>{{ game }}</h4>
        <div class="examples">
          <button v-for="example in examples" class="panel example" @click="start(example.name)">
            <span class="tag">{{ example.rules }}</span><strong>{{ example.title }}</strong><span class="about">{{ example.about }}</span>
          </button>
        </div>
      </section>
      <Modal v-if="link.dialog" :title="'Delete “' + link.dialog.title + '”?'">
        <p>Fight {{ link.dialog.id }}, last saved {{ when(link.dialog.saved) }}. It goes for good, with its log and the players' links.</p>
        <div class="dialog-buttons">
          <button class="button primary" autofocus @click="link.dialog = null">Keep it</button>
          <button class="button" @click="remove(link.dialog.id)">Delete it</button>
        </div>
      </Modal>
      <p v-else-if="link.message" class="message toast bad" role="alert" @click="link.message = null">{{ link.message.text }}</p>
    </PlainPage>`,
};
