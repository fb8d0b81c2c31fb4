// Choosing an action. It starts as the tactics' choice, and the server tries each change to it.
import { FateBar, foresee, percent } from "./chances.js";
import { Die, Token, capital, groupBy, lastOf, present, quoted, signed, toggled } from "../parts.js";

/** SS and HV-FA, but Burst. */
const titled = (name) => capital(name).replace(/\b\w\w\b/g, (letters) => letters.toUpperCase());

const Modifiers = {
  props: ["items"],
  methods: { signed },
  template: `<ul><li v-for="item in items">{{ item.name }} <b :class="item.value < 0 ? 'minus' : 'plus'">{{ signed(item.value) }}</b></li></ul>`,
};

export default {
  props: ["prompt", "form"],
  inject: ["link"],
  components: { Die, FateBar, Modifiers, Token },
  data() { return { draft: { ...this.form.draft }, tried: this.form.tried, trying: null, pending: false, anyone: false, odds: {}, foreseeing: false }; },
  computed: {
    verb() { return this.form.verbs.find((verb) => verb.name === this.draft.verb); },
    prospect() { return this.tried.draft; },
    /** The count or split, as it was given or as the server has fitted it. */
    numbers() { return this.draft.refit ? this.prospect.draft.numbers : this.draft.numbers; },
    declaration() {
      const names = [...new Set(this.prospect.targets)].map((id) => this.link.person(id).name);
      const whom = names.length > 2 ? `${names.length} targets` : names.join(", ");
      return titled(this.verb.name) + (this.draft.words.includes("away") ? " away" : whom && `: ${whom}`);
    },
    attacks() { return this.form.verbs.filter((verb) => verb.attack && !this.tried.verbs[verb.name].refusal); },
    barred() {
      const refused = this.form.verbs.filter((verb) => verb.attack && this.tried.verbs[verb.name].refusal);
      return groupBy(refused, (verb) => this.tried.verbs[verb.name].refusal);
    },
    /** Attacks that read alike share a line, and the modifiers of all of them are given once, at the end. */
    workings() {
      const { attacks } = this.prospect;
      const common = (item) => attacks.every(({ modifiers }) => modifiers.some(({ name, value }) => name === item.name && value === item.value));
      const alike = groupBy(attacks, (aiming) => JSON.stringify([this.throwOf(aiming), aiming.modifiers]));
      const lines = Object.values(alike).map((group) => ({
        target: group.map((aiming) => aiming.target).join(", "), throw: this.throwOf(group[0]), modifiers: group[0].modifiers.filter((item) => !common(item)),
      }));
      return { lines, common: attacks[0]?.modifiers.filter(common) };
    },
    /** Many kinds of word would run off the foot of the details, so they get one strip that stays in sight. */
    wordy() { return Object.keys(this.verb.words).length > 3; },
    others() { return this.form.verbs.filter((verb) => !verb.attack); },
    fates() { return this.odds[this.prospect.text]; },
    /** The attacks whose odds are still to come, the chosen one first. */
    unknown() {
      const attacks = this.attacks.includes(this.verb) ? [this.verb, ...this.attacks] : this.attacks;
      return attacks.map((verb) => this.tried.verbs[verb.name].text).filter((line) => !(line in this.odds));
    },
    everyone() {
      const here = (row) => present(row) && row.id !== this.prompt.who;
      return this.link.state.view.rows.filter(here);
    },
    marks() {
      const ids = [...this.form.enemies, ...(this.anyone ? this.everyone.map((row) => row.id) : this.draft.targets)];
      return [...new Set(ids)].map(this.link.person);
    },
  },
  watch: { unknown: "foresee", form: { immediate: true, handler: "resume" } },
  mounted() {
    this.link.drafting = this;
    this.foresee();
  },
  beforeUnmount() { if (this.link.drafting === this) this.link.drafting = null; },
  methods: {
    capital,
    percent,
    quoted,
    titled,
    toggled,
    takes(part) { return this.verb.takes.includes(part) && !(this.link.player && ["dm", "beside"].includes(part)); },
    throwOf: (aiming, words = aiming.throw) => (aiming.times > 1 ? `${aiming.times} × ` : "") + words,
    brief(attacks) {
      const more = attacks.slice(1).reduce((sum, aiming) => sum + aiming.times, 0);
      return attacks.length ? this.throwOf(attacks[0], attacks[0].brief) + (more ? ` and ${more} more` : "") : "";
    },
    async foresee() {
      if (this.foreseeing) return;
      this.foreseeing = true;
      while (this.unknown.length && this.link.drafting === this) {
        const { odds } = this;
        let line;
        const { result, mistake } = await foresee(this, "odds", () => ({ line: (line = this.unknown[0] ?? "") }));
        if (result || mistake) odds[line] = result ?? null;
      }
      this.foreseeing = false;
    },
    /** With several targets it is how many are expected to be stopped. */
    drop(verb) {
      const fates = this.odds[this.tried.verbs[verb.name].text];
      if (!fates?.targets.length) return "";
      const stopped = fates.targets.reduce((sum, fate) => sum + fate.stopped, 0);
      return (fates.exact ? "" : "~") + (fates.targets.length > 1 ? `${stopped.toFixed(1)} of ${fates.targets.length}` : percent(stopped));
    },
    /** The fight has changed, or this is first shown. What was put together by hand is tried again, less anyone who has gone. */
    resume() {
      const { draft } = this.link.entered.get(this.prompt.id) ?? {};
      const kept = this.form.verbs.some((verb) => verb.name === draft?.verb), here = (id) => this.everyone.some((row) => row.id === id);
      this.odds = {};
      if (!kept || !this.prospect.targets.every(here)) this.tried = this.form.tried;
      if (!kept) return Object.assign(this, { draft: { ...this.form.draft }, trying: null, pending: false });
      this.draft = draft;
      this.revise({ targets: draft.targets.filter(here), beside: draft.beside.filter(here), refit: draft.refit || this.prospect.shares.length > 0 });
    },
    revise(changes) {
      // A split was made for so many targets. Any other change keeps it, and the server fits it to the pool.
      const recast = changes.targets && changes.targets.length !== this.draft.targets.length && this.draft.numbers.includes("/");
      this.draft = { ...this.draft, ...(recast && { numbers: "" }), refit: !("numbers" in changes), ...changes };
      this.link.entered.keep(this.prompt.id, { draft: this.draft });
      const trying = this.link.ask("action", { question: this.prompt.id, draft: this.draft }).then(({ result }) => {
        if (result && this.trying === trying) [this.tried, this.pending] = [result, false];
      });
      [this.trying, this.pending] = [trying, true];
    },
    choose(verb) {
      if (verb === this.verb) return;
      const { draft } = this.tried.verbs[verb.name];
      // Quick keys can get ahead of the server, and the target just chosen must not be lost.
      const ahead = this.pending && { targets: this.draft.targets.slice(0, verb.targets[1]), dm: verb.takes.includes("dm") ? this.draft.dm : 0 };
      const fits = (part) => verb.takes.includes(part) && (part !== "numbers" || draft.targets.length === this.draft.targets.length);
      const kept = Object.fromEntries(["numbers", "beside", "note"].filter(fits).map((part) => [part, this.draft[part]]));
      this.revise({ ...draft, ...kept, ...ahead, refit: true });
    },
    aim(id) {
      const [least, most] = this.verb.targets;
      const { targets } = this.draft;
      if (id === this.prompt.who) return;
      if (!most) {
        const attack = this.attacks[0] ?? this.form.verbs.find((verb) => verb.attack);
        this.revise({ ...this.tried.verbs[attack.name].draft, targets: [id] });
      } else if (!least && targets.join() === id) this.revise({ targets: [] });
      else this.revise({ targets: [...targets.filter((other) => other !== id), id].slice(-(least || 1)) });
    },
    also(id) { this.revise({ targets: toggled(this.draft.targets, id).slice(-this.verb.targets[1]) }); },
    step(list, current, by) { return list[(list.indexOf(current) + by + list.length) % list.length]; },
    nextTarget(by) {
      const id = this.step(this.marks.map((row) => row.id), lastOf(this.draft.targets), by);
      if (id) this.aim(id);
    },
    nextVerb(by) { this.choose(this.step([...this.attacks, ...this.others], this.verb, by)); },
    say(among, word) {
      this.revise({ words: toggled(this.draft.words.filter((other) => other === word || !among.includes(other)), word) });
    },
    pick(among, { target }) {
      this.revise({ words: [...this.draft.words.filter((word) => !among.includes(word)), target.value].filter(Boolean) });
      target.blur();
    },
    said(among) { return this.draft.words.find((word) => among.includes(word)) ?? ""; },
    pass(from) {
      const typed = this.numbers.split("/").map(Number);
      const shares = typed.length === this.prospect.shares.length ? typed : [...this.prospect.shares];
      if (shares[from] < 2) return;
      shares[from]--;
      shares[(from + 1) % shares.length]++;
      this.revise({ numbers: shares.join("/") });
    },
    setDm(value) { this.revise({ dm: Math.max(-99, Math.min(99, Math.trunc(value) || 0)) }); },
    async go() {
      await this.trying;
      if (!this.pending && !this.prospect.refusal) this.link.answer({ [this.prompt.id]: this.prospect.text }, this.prospect.label);
    },
  },
  template: `
    <div class="prompt-body acting">
      <div class="marks chips" role="group" aria-label="Target">
        <span v-for="row in marks" :key="row.id" class="target">
          <button class="chip mark" :title="row.gap" :aria-pressed="draft.targets.includes(row.id)" @click="aim(row.id)">
            <Token :row="row" />{{ row.name }} <small>{{ row.range }}</small>
          </button>
          <button v-if="verb.targets[1] > 1 && draft.targets.join() !== row.id" class="chip also" :title="draft.targets.includes(row.id) ? 'Leave out' : 'Add as another target'"
            :aria-label="(draft.targets.includes(row.id) ? 'Leave out ' : 'Also ') + row.name" @click="also(row.id)">{{ draft.targets.includes(row.id) ? "−" : "+" }}</button>
        </span>
        <button v-if="form.enemies.length > 3 && verb.targets[1] >= form.enemies.length" class="chip more" @click="revise({ targets: form.enemies })">All</button>
        <button v-if="everyone.length > marks.length" class="chip more" @click="anyone = true">Others</button>
      </div>
      <div class="verbs" role="group" aria-label="Action">
        <button v-for="(attack, index) in attacks" :key="attack.name" class="offer" :aria-pressed="attack === verb" :data-key="index + 1"
          :data-verb="attack.name" :title="capital(attack.help)" @click="choose(attack)">
          <kbd>{{ index + 1 }}</kbd>
          <span class="offer-name">
            <strong>{{ titled(attack.name) }}</strong>
            <small>{{ brief(tried.verbs[attack.name].attacks) }}</small>
          </span>
          <span v-for="aiming in tried.verbs[attack.name].attacks.slice(0, 1).filter((first) => first.hit !== null)" class="chance" title="The chance of the first throw to hit"><b>{{ percent(aiming.hit) }}</b><small>to hit</small></span>
          <span v-if="!link.player" class="chance drop" title="The chance that the target goes down or gives up"><b>{{ drop(attack) || "…" }}</b><small>stopped</small></span>
        </button>
        <div v-if="Object.keys(barred).length" class="refusals"><p v-for="(verbs, reason) in barred" class="refused" :title="reason">
          <button v-for="attack in verbs" :aria-pressed="attack === verb" :data-verb="attack.name" @click="choose(attack)">{{ titled(attack.name) }}</button>
          <span>{{ reason }}</span>
        </p></div>
        <div class="chips">
          <button v-for="other in others" :key="other.name" class="chip" :class="{ barred: tried.verbs[other.name].refusal }" :aria-pressed="other === verb"
            :data-verb="other.name" :title="tried.verbs[other.name].refusal || capital(other.help)" @click="choose(other)">{{ capital(other.name) }}</button>
        </div>
      </div>
      <div class="details" :class="{ wordy }">
        <p><strong>{{ titled(verb.name) }}</strong><span class="muted">: {{ quoted(verb.help) }}</span></p>
        <div v-if="prospect.shares.length" class="shares chips" role="group" aria-label="The split">
          <button v-for="(share, index) in prospect.shares" class="chip" :aria-label="share + ' dice'" @click="pass(index)">
            {{ link.person(prospect.sharers[index]).name }} <b>{{ share }}</b><Die :face="5" />
          </button>
          <p class="muted">Tap a share to pass one of its dice to the next.</p>
        </div>
        <div v-if="workings.lines.length" class="workings">
          <div class="working">
            <div v-for="line in workings.lines" class="working-line"><span>{{ line.target }}</span><Modifiers :items="line.modifiers" /><b>{{ line.throw }}</b></div>
            <Modifiers :items="workings.common" />
          </div>
          <div v-if="verb.attack" class="fates" :title="fates && 'The defense assumed: ' + fates.defense">
            <FateBar v-for="fate in fates?.targets" :fate="fate" :brief="fates.targets.length > 1" />
          </div>
        </div>
        <div class="settings">
          <template v-if="takes('dm')">
            <label for="dm">Your DM</label>
            <div class="stepper">
              <button class="chip" aria-label="Lower the DM" data-key="-" data-repeats @click="setDm(draft.dm - 1)">−</button>
              <input id="dm" class="entry" type="number" data-passes="Enter" placeholder="0" :value="draft.dm || ''" @input="$event.target.validity.valid && setDm($event.target.value)">
              <button class="chip" aria-label="Raise the DM" data-key="+ =" data-repeats @click="setDm(draft.dm + 1)">+</button>
            </div>
          </template>
          <template v-if="takes('weapons') && form.weapons.length > 1">
            <span>Weapon</span>
            <div class="chips"><button v-for="name in form.weapons" class="chip" :aria-pressed="draft.weapons.includes(name)"
              @click="revise({ weapons: toggled(draft.weapons, name).slice(takes('numbers') && verb.targets[1] > 1 ? 0 : -1) })">{{ name }}</button></div>
          </template>
          <template v-for="(among, what) in wordy ? {} : verb.words">
            <span>{{ capital(what) }}</span>
            <div class="chips"><button v-for="word in among" class="chip" :aria-pressed="draft.words.includes(word)" @click="say(among, word)">{{ word }}</button></div>
          </template>
          <template v-if="takes('metres')">
            <label for="metres">Metres</label>
            <input id="metres" class="entry" inputmode="decimal" data-passes="Enter" placeholder="As far as it goes" autocomplete="off" :value="draft.metres" @input="revise({ metres: $event.target.value })">
          </template>
          <template v-if="takes('squares') && link.state.map">
            <label for="squares">Square</label>
            <input id="squares" class="entry" data-passes="Enter" placeholder="Such as 5,3" autocomplete="off" :value="draft.squares" @input="revise({ squares: $event.target.value })">
          </template>
          <template v-if="takes('numbers')">
            <label for="numbers">{{ prospect.shares.length ? "Split" : "Count" }}</label>
            <input id="numbers" class="entry" data-passes="Enter" placeholder="The usual" autocomplete="off" :value="numbers" @input="revise({ numbers: $event.target.value })">
          </template>
          <template v-if="takes('beside') && everyone.length > 1">
            <label for="beside">Beside</label>
            <div class="chips">
              <button v-for="id in draft.beside" class="chip" aria-pressed="true" @click="revise({ beside: toggled(draft.beside, id) })">{{ link.person(id).name }}</button>
              <select id="beside" class="chip" @change="revise({ beside: toggled(draft.beside, $event.target.value) }); $event.target.value = ''">
                <option value="">Name a neighbor</option><option v-for="row in everyone" :value="row.id">{{ row.name }}</option>
              </select>
            </div>
          </template>
          <template v-if="takes('note')">
            <label for="note">Note</label>
            <input id="note" class="entry" data-passes="Enter" maxlength="200" placeholder="For the log" autocomplete="off" :value="draft.note" @input="revise({ note: $event.target.value })">
          </template>
        </div>
        <p v-if="prospect.remark" class="remark">{{ quoted(prospect.remark) }}</p>
        <div v-if="wordy" class="words chips" role="group" aria-label="Options">
          <template v-for="(among, what) in verb.words" :key="what">
            <select v-if="among.length > 1" class="chip" :class="{ said: said(among) }" :aria-label="capital(what)" :title="capital(what)" :value="said(among)" @change="pick(among, $event)">
              <option value="">{{ capital(what) }}</option><option v-for="word in among">{{ word }}</option>
            </select>
            <button v-else class="chip" :title="capital(what)" :aria-pressed="Boolean(said(among))" @click="say(among, among[0])">{{ among[0] }}</button>
          </template>
        </div>
      </div>
      <span hidden>
        <button data-key="ArrowLeft" data-repeats @click="nextTarget(-1)"></button><button data-key="ArrowRight" data-repeats @click="nextTarget(1)"></button>
        <button data-key="ArrowUp" data-repeats @click="nextVerb(-1)"></button><button data-key="ArrowDown" data-repeats @click="nextVerb(1)"></button>
      </span>
    </div>
    <footer class="prompt-foot">
      <p v-if="prospect.refusal" class="mistake">{{ prospect.refusal }}</p>
      <p v-else class="muted">{{ [prospect.cost && "Uses " + prospect.cost + ".", prospect.place && "Ends at " + prospect.place + ".", !prospect.ends_turn && "The turn goes on."].filter(Boolean).join(" ") }}</p>
      <button v-if="tried.unveil" class="button primary large go" @click="link.enter(tried.unveil)">Reveal them</button>
      <button v-else class="button primary large go" data-key="Enter" :aria-disabled="Boolean(prospect.refusal)" @click="go">{{ declaration }} <kbd>Enter</kbd></button>
    </footer>`,
};
