// Changing a throw that has gone in. What followed is kept where it still fits.
import { Die, Modal, capital } from "../parts.js";
import { inWords, spliced } from "../prompts/faces.js";
import Keypad from "../prompts/keypad.js";

export default {
  props: ["line", "die"], // a throw of the log or the dice sheet, and which of its dice was tapped
  inject: ["link"],
  components: { Die, Keypad, Modal },
  data() {
    const { dice: { made, latest }, version } = this.link.state;
    const onSheet = [...made, ...latest].find(({ ticket }) => ticket === this.line.ticket);
    return { faces: "", chosen: this.die ?? null, opened: version, onSheet };
  },
  methods: {
    capital,
    inWords,
    /** A throw's number may change with the fight, so it is then looked up again. */
    async number(version) {
      if (version === this.opened && this.line.number) return this.line.number;
      const { result } = await this.link.ask("log", { start: 0 });
      return result?.lines.find(({ ticket, text, faces }) => ticket === this.line.ticket && text === this.line.text && `${faces}` === `${this.line.faces}`)?.number;
    },
    async rule(command, faces = "") {
      const { version } = this.link.state, number = await this.number(version);
      if (!number) this.link.message = { text: "Another window has changed that throw, or taken it back.", bad: true };
      else if (await this.link.change("enter", { line: `${command} #${number} ${faces}`, version })) this.link.dialog = null;
    },
    async fix(faces) {
      if (!this.link.player) await this.rule("fix", faces);
      else if (await this.link.change("correct", { ticket: this.line.ticket, was: this.line.faces, line: faces })) this.link.dialog = null;
    },
    /** It takes the chosen die's place. With none chosen, it is the next face of a whole new throw. */
    face(face) {
      if (this.chosen !== null) return this.fix(this.line.faces.map((was, index) => (index === this.chosen ? face : was)).join(" "));
      this.faces = spliced(this.faces, [this.faces.length, this.faces.length], `${face},`);
      const full = this.faces.match(/\d/g).length === (this.onSheet?.count ?? this.line.faces.length);
      return full && this.fix(this.faces.replace(/,/g, ""));
    },
  },
  template: `
    <Modal title="Correct a throw" width="440px">
      <form class="stack" @submit.prevent="fix(faces)">
        <div class="hand">
          <p>{{ capital(line.text) }}</p>
          <div class="faces">
            <button v-for="(face, index) in line.faces" type="button" class="tappable" :aria-label="'Change the ' + face" :aria-pressed="chosen === index"
              @click="chosen = chosen === index ? null : index"><Die :face="face" :color="line.colors[index]" /></button>
            <b v-if="onSheet?.entered">{{ inWords(onSheet.entered, onSheet.counts) }}</b>
            <span class="muted">{{ line.result }}</span>
          </div>
        </div>
        <p class="muted">{{ chosen !== null ? "Tap its right face." : line.faces.length > 1 ? "Tap the wrong die, or give the whole throw." : "Give the right throw." }}
          What followed is kept where it still fits.</p>
        <Keypad v-model="faces" :color="line.colors[chosen]" :counts="onSheet?.counts" @face="face" @count="fix" />
        <div class="dialog-buttons">
          <button class="button primary" :disabled="!faces.trim()">Correct it</button>
          <button v-if="!link.player" type="button" class="button" @click="rule('rethrow')">Throw it again</button>
        </div>
      </form>
    </Modal>`,
};
