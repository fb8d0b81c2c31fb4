// Changing an earlier throw. What followed is kept where it still fits.
import { Die, Modal, capital } from "./parts.js";
import { Keypad } from "./throws.js";

export default {
  props: ["line"],
  inject: ["link"],
  components: { Die, Keypad, Modal },
  data() { return { faces: "", version: this.link.state.version }; },
  methods: {
    capital,
    // A throw's number means nothing once the fight has changed, so this goes by the version that it was read from.
    async send(line) { if (await this.link.change("enter", { line, version: this.version })) this.link.dialog = null; },
  },
  template: `
    <Modal title="Correct a throw" width="440px">
      <form class="stack" @submit.prevent="send('fix #' + line.number + ' ' + faces)">
        <div class="hand">
          <p>{{ capital(line.text) }}: <span class="muted">{{ line.result }}</span></p>
          <div class="faces"><Die v-for="(face, index) in line.faces" :face="face" :color="line.colors[index]" /></div>
        </div>
        <p class="muted">Give the right faces. What followed is kept where it still fits.</p>
        <Keypad v-model="faces" />
        <div class="dialog-buttons">
          <button class="button primary" :disabled="!faces.trim()">Correct it</button>
          <button type="button" class="button" @click="send('rethrow #' + line.number)">Throw it again</button>
        </div>
      </form>
    </Modal>`,
};
