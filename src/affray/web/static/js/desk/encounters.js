// A list of encounters, a campaign's or those outside any, and the question that guards a campaign's last fight.
import { Icon, Modal, capital } from "../parts.js";
import { call } from "../transport.js";
import { when } from "./frame.js";
import RoughDanger from "./rough-danger.js";

const ASK = "/encounters/ask";
const RECENT = 3; // of those that are done with
const ICONS = { prepared: "edit_note", running: "play_arrow", fought: "flag" };

const isDue = (fight) => fight.own && fight.finished && (fight.changed || !fight.carried);

/** Do something by `send(settling)`, and ask first if the roster lacks the result of a fight. */
export async function settled(link, doing, send) {
  await send("ask");
  const { code, text } = link.message ?? {};
  if (["not-carried", "not-finished"].includes(code)) link.dialog = { name: "Unsettled", why: text, finished: code === "not-carried", doing, send };
}

export const start = (link, encounter, version) => settled(link, "start", (settling) => link.go("start", { encounter, ...version, settling }, ASK));

export const Unsettled = {
  props: ["why", "finished", "doing", "send"],
  inject: ["link"],
  components: { Modal },
  methods: {
    capital,
    answer(settling) {
      this.link.dialog = null;
      this.send(settling);
    },
  },
  template: `
    <Modal :title="finished ? 'Carry the last fight over first?' : 'A fight is still running'">
      <p>{{ why }}</p>
      <div class="dialog-buttons">
        <button v-if="finished" class="button primary" autofocus @click="answer('carry')">Carry over, then {{ doing }}</button>
        <button v-else class="button primary" autofocus @click="link.dialog = null">Not now</button>
        <button class="button" @click="answer('anyway')">{{ capital(doing) }} anyway</button>
      </div>
    </Modal>`,
};

export const DeleteEncounter = {
  props: ["row", "remove"],
  inject: ["link"],
  components: { Modal },
  template: `
    <Modal :title="'Delete “' + row.title + '”?'">
      <p>Its set-up, map and notes go for good.{{ row.fight ? " Its fight stays." : "" }}</p>
      <div class="dialog-buttons">
        <button class="button primary" autofocus @click="link.dialog = null">Keep it</button>
        <button class="button" @click="link.dialog = null; remove()">Delete it</button>
      </div>
    </Modal>`,
};

/** What comes next for a fight: going on with it, or carrying it over. */
const Onward = {
  props: ["fight", "campaign"],
  emits: ["carry"],
  components: { Icon },
  template: `
    <a v-if="!fight.finished" class="button primary" :href="'/fight/' + fight.id">Go on</a>
    <span v-else-if="fight.carried && !fight.changed" class="carried"><Icon name="check" />Carried over</span>
    <button v-else-if="campaign" class="button" :class="{ primary: fight.own }" title="Write its wounds and ammunition into the roster" @click="$emit('carry', fight.id)">{{ fight.carried ? "Carry again" : "Carry over" }}</button>`,
};

const Outcome = {
  props: ["fight"],
  methods: { capital, when },
  template: `
    <span class="muted">{{ capital(fight.status) }} · fight {{ fight.id }}<span class="wide"> · {{ when(fight.saved) }}</span></span>
    <span v-if="fight.changed" class="changed-since">Changed since it was carried over</span>`,
};

/** `fights` are a campaign's, of which those that were started from no encounter are listed too. */
export const Encounters = {
  props: { campaign: { type: Number, default: 0 }, fights: { type: Array, default: () => [] } },
  emits: ["carry"],
  inject: ["link"],
  components: { Icon, Onward, Outcome, RoughDanger },
  setup: () => ({ ICONS }),
  data: () => ({ rows: null, all: false }),
  computed: {
    others() { return this.fights.filter((fight) => !this.rows.some((row) => row.fight?.id === fight.id)); },
    shownOthers() { return this.others.filter((fight, index) => this.all || fight.changed || (fight.own && index < 5)); },
    shown() {
      const done = this.rows.filter((row) => row.state === "fought" && !isDue(row.fight)).sort((a, b) => b.fight.id - a.fight.id);
      return this.rows.filter((row) => this.all || done.indexOf(row) < RECENT);
    },
    folded() { return this.rows.length + this.others.length - this.shown.length - this.shownOthers.length; },
    next() { return this.rows.some((row) => row.fight && (!row.fight.finished || isDue(row.fight))) ? null : this.rows.find((row) => !row.fight); },
  },
  watch: { "link.state": { handler: "look", immediate: true } },
  methods: {
    isDue,
    async look() {
      const asking = (this.asking = call("GET", `/encounters/state?campaign=${this.campaign}`));
      const { state } = await asking;
      if (state && asking === this.asking) this.rows = state;
    },
    async change(type, row, more) {
      const { mistake } = await call("POST", ASK, { type, encounter: row.id, ...more });
      if (mistake) this.link.complain(mistake);
      await this.look();
    },
    prepare() { this.link.go("prepare", { campaign: this.campaign }, ASK); },
    async start(row) {
      await start(this.link, row.id, { version: row.version });
      await this.look();
    },
    remove(row) { this.link.dialog = { name: "DeleteEncounter", row, remove: () => this.change("delete", row) }; },
  },
  template: `
    <header class="inline">
      <h2 class="grow"><slot>Encounters</slot></h2>
      <slot name="tools" :rows="rows ?? []" />
      <button class="button" :class="{ primary: campaign && rows && rows.every((row) => row.fight && row.fight.finished && !isDue(row.fight)) }" @click="prepare"><Icon name="add" />New encounter</button>
    </header>
    <section v-if="rows && rows.length + others.length" class="panel fights" aria-label="Encounters">
      <div v-for="(row, index) in shown" :key="row.id" class="fought encounter" :class="{ due: row.fight && isDue(row.fight) }" :data-encounter="row.id" :data-state="row.state">
        <Icon :name="ICONS[row.state]" />
        <p>
          <a :href="row.fight ? '/fight/' + row.fight.id : '/encounter/' + row.id">{{ row.title }}</a>
          <Outcome v-if="row.fight" :fight="row.fight" /><span v-else class="muted">Prepared</span>
          <span class="foes">{{ row.opposition || "No opposition yet" }}<span v-if="row.map" class="tag"><Icon name="map" />{{ row.map }}</span><span v-if="!campaign" class="tag">{{ row.rules }}</span></span>
          <RoughDanger v-if="!row.fight && row.opposition" :row="row" />
          <span v-if="row.notes" class="jotted" :title="row.notes">{{ row.notes }}</span>
        </p>
        <span class="handles">
          <button class="dismiss" :aria-label="'Move ' + row.title + ' up'" title="Earlier" :disabled="!index" @click="change('move', row, { to: shown[index - 1].id })"><Icon name="arrow_upward" /></button>
          <button class="dismiss" :aria-label="'Move ' + row.title + ' down'" title="Later" :disabled="index === shown.length - 1" @click="change('move', row, { to: shown[index + 1].id })"><Icon name="arrow_downward" /></button>
          <a class="dismiss" :aria-label="'Set up ' + row.title" title="Its set-up" :href="'/encounter/' + row.id"><Icon name="edit" /></a>
          <a class="dismiss" :aria-label="'Print ' + row.title" title="Print" :href="(row.fight ? '/fight/' + row.fight.id : '/encounter/' + row.id) + '/paper/sheet'" target="_blank"><Icon name="print" /></a>
          <button class="dismiss" :aria-label="'Copy ' + row.title" title="Copy" @click="change('copy', row)"><Icon name="content_copy" /></button>
          <button class="dismiss" :aria-label="'Delete the encounter ' + row.title" title="Delete" @click="remove(row)"><Icon name="delete_outline" /></button>
        </span>
        <span class="next-step">
          <Onward v-if="row.fight" :fight="row.fight" :campaign="campaign" @carry="$emit('carry', $event)" />
          <button v-else class="button" :class="{ primary: row === next }" :aria-label="'Start ' + row.title" @click="start(row)">Start</button>
        </span>
      </div>
      <div v-for="fight in shownOthers" :key="'fight ' + fight.id" class="fought" :class="{ due: isDue(fight) }" :data-fight="fight.id">
        <Icon :name="fight.finished ? 'flag' : 'play_arrow'" />
        <p><a :href="'/fight/' + fight.id">{{ fight.title }}</a> <Outcome :fight="fight" /></p>
        <span class="next-step"><Onward :fight="fight" :campaign="campaign" @carry="$emit('carry', $event)" /></span>
      </div>
      <button v-if="folded" class="button quiet" @click="all = true">Other fights ({{ folded }})</button>
    </section>`,
};
