// A campaign's Discord webhook.
import { call, here } from "../transport.js";

const ADDRESS = `${here}/discord`;
const BETWEEN_LOOKS = 1000; // ms, while lines are waiting

export default {
  data: () => ({ status: null, address: "", mistake: "" }),
  created() { this.look(); },
  unmounted() { clearTimeout(this.timer); },
  methods: {
    show(status, mistake = "") {
      [this.status, this.mistake] = [status ?? this.status ?? {}, mistake];
      clearTimeout(this.timer);
      if (this.status.waiting) this.timer = setTimeout(this.look, BETWEEN_LOOKS);
    },
    async look() {
      const { state, mistake } = await call("GET", ADDRESS);
      this.show(state, mistake);
    },
    async change(request) {
      const { result, mistake } = await call("POST", ADDRESS, request);
      if (result) this.address = "";
      this.show(result, mistake);
    },
  },
  template: `
    <section v-if="status" class="panel passing" style="order: 2" aria-label="Discord">
      <h3 class="eyebrow">Discord</h3>
      <div v-if="status.connected" class="inline">
        <p class="grow" role="status">{{ status.waiting ? "Lines waiting to be sent: " + status.waiting : "Fights are posted as they happen." }}</p>
        <button class="button" @click="change({ type: 'disconnect' })">Stop posting</button>
      </div>
      <template v-else>
        <p class="muted">Post the players’ story to a channel. In its settings, open Integrations, make a webhook, and copy its URL.</p>
        <form class="inline" @submit.prevent="change({ type: 'connect', address })">
          <input v-model="address" class="entry grow" aria-label="The webhook’s URL" placeholder="Paste the webhook’s URL" autocomplete="off" spellcheck="false" maxlength="1000">
          <button class="button" :disabled="!address.trim()">Connect</button>
        </form>
      </template>
      <p v-if="mistake || status.trouble" class="mistake" role="alert">{{ mistake || status.trouble }}</p>
    </section>`,
};
