// The house rules that are kept: their list, and keeping or revising the set-up's.
import { Icon, Modal, download } from "../parts.js";

/** With those in use, even if they are no longer listed. */
export const KeptRules = {
  inject: ["link"],
  components: { Icon },
  data: () => ({ renaming: null, to: "" }),
  computed: {
    listed() { return this.link.state.rulebooks.filter((book) => book.base).map((book) => book.name); },
    names() { return [...new Set([...this.listed, ...(this.link.state.house ? [this.link.state.rules] : [])])]; },
  },
  methods: {
    async reopen(name) {
      if (await this.link.submit("reopen rules", { name })) this.link.say(`${name} is open: change its options, gear and rules, then keep it again.`);
    },
    async startRenaming(name) {
      [this.renaming, this.to] = [name, name];
      await this.$nextTick();
      this.$el.querySelector("input").select();
    },
    async rename() { if (await this.link.change("rename rules", { name: this.renaming, to: this.to })) this.renaming = null; },
    async save(name) {
      const text = await this.link.read("rules file", { name });
      if (text) download(`${name}.toml`, text);
    },
  },
  template: `
    <ul v-if="names.length" class="options kept-rules" aria-label="Your house rules">
      <li v-for="name in names" :key="name">
        <form v-if="name === renaming" class="inline" @submit.prevent="rename">
          <input v-model="to" class="entry grow" aria-label="New name" required>
          <button class="button primary">Rename</button><button type="button" class="button" @click="renaming = null">Cancel</button>
        </form>
        <template v-else>
          <strong>{{ name }}</strong>
          <div class="inline">
            <button class="button" :aria-label="'Reopen ' + name" @click="reopen(name)"><Icon name="edit" />Reopen</button>
            <button class="button" :aria-label="'Rename ' + name" @click="startRenaming(name)">Rename</button>
            <button class="button" :aria-label="'Save ' + name + ' as a file'" @click="save(name)">Save as a file</button>
            <button v-if="listed.includes(name)" class="button quiet" :aria-label="'Take ' + name + ' off the list'" @click="link.dialog = { name: 'ForgetRules', book: name }">Take off the list</button>
          </div>
        </template>
      </li>
    </ul>`,
};

export const ForgetRules = {
  props: ["book"],
  inject: ["link"],
  components: { Modal },
  methods: {
    back() { this.link.dialog = { name: "Rules" }; },
    async forget() { if (await this.link.change("forget", { name: this.book })) this.back(); },
  },
  template: `
    <Modal :title="'Take ' + book + ' off the list?'">
      <p>Any encounter, campaign or fight that plays by them keeps its copy. This cannot be undone.</p>
      <div class="dialog-buttons"><button class="button primary" autofocus @click="back">Keep them</button><button class="button" @click="forget">Take them off</button></div>
    </Modal>`,
};

export const KeepRules = {
  inject: ["link"],
  components: { Modal },
  data() {
    const { house, rules, about } = this.link.state;
    return { name: house ? rules : "", about: house ? about : "" };
  },
  computed: {
    revise() { return this.link.state.house && this.name.trim() === this.link.state.rules; },
  },
  template: `
    <Modal title="Keep as house rules">
      <form class="stack" @submit.prevent="link.submit('keep rules', { name, about, revise })">
        <p v-if="revise">This revises {{ name }}. Other campaigns and encounters keep their copy until you choose it there again. To keep both versions, change the name.</p>
        <p v-else>These options, rules and gear get a name, and are listed with the rule sets from now on.</p>
        <input v-model="name" class="entry" aria-label="Name" placeholder="Name" required autofocus>
        <div class="inline"><input v-model="about" class="entry grow" aria-label="About" placeholder="A line about them"><button class="button primary">{{ revise ? "Revise" : "Keep" }}</button></div>
      </form>
    </Modal>`,
};
