// Every campaign, starting one, and moving campaigns and fights between machines.
import { Icon, Modal, capital } from "../parts.js";
import { Anyway, Delete, carry } from "./campaign.js";
import { DeleteEncounter, Encounters } from "./encounters.js";
import { ChooseFile, Frame, takeDrop, when } from "./frame.js";
import { upload } from "./link.js";
import { Rulebooks } from "./rules.js";

const Found = {
  inject: ["link"],
  components: { Modal, Rulebooks },
  data() { return { name: "", books: this.link.state.rulebooks, rules: this.link.state.rulebooks[0].name }; },
  methods: {
    dropped(event) { takeDrop(event, this.file); },
    async file(file) {
      const source = await upload(file);
      const shelved = source.mistake ? this.link.complain(source.mistake) : await this.link.read("house rules", source);
      if (shelved) [this.rules, this.books] = shelved;
    },
  },
  template: `
    <Modal title="A new campaign" width="880px" class="with-foot" @drop="dropped">
      <form class="scrolling" @submit.prevent="link.go('found', { name, rules })">
        <div class="stack">
          <input v-model="name" class="entry title" aria-label="The campaign’s name" placeholder="Its name, such as Saturday group" required autofocus>
          <Rulebooks :books="books" :chosen="rules" @choose="rules = $event" @file="file" />
        </div>
        <footer class="prompt-foot"><p class="muted">You add the characters next.</p><button class="button primary">Start the campaign</button></footer>
      </form>
    </Modal>`,
};

const DIALOGS = { Anyway, Delete, DeleteEncounter, Found };

export default {
  inject: ["link"],
  components: { ChooseFile, Encounters, Frame, Icon },
  setup: () => ({ DIALOGS }),
  data: () => ({ name: "" }),
  computed: {
    state() { return this.link.state; },
    takers() { return this.state.campaigns.filter((campaign) => this.state.takers.includes(campaign.id)); },
  },
  methods: {
    capital,
    when,
    carry(campaign) { carry(this.link, (anyway) => this.link.go("carry", { campaign, fight: this.state.carrying.id, anyway })); },
  },
  template: `
    <Frame title="Campaigns" :dialogs="DIALOGS" drop="Drop an exported campaign or fight" @file="link.restore">
      <main class="overview"><div class="page">
        <section v-if="state.carrying" class="panel carrying stack">
          <h2>Keep the characters of “{{ state.carrying.title }}”</h2>
          <p class="muted">Its PCs go on as the fight left them, with their wounds and ammunition.</p>
          <div v-if="takers.length" class="inline">
            <button v-for="campaign in takers" class="button" @click="carry(campaign.id)">Carry over to {{ campaign.title }}</button>
          </div>
          <form class="inline" @submit.prevent="link.go('found', { name, fight: state.carrying.id })">
            <input v-model="name" class="entry grow" aria-label="A new campaign’s name" placeholder="A new campaign’s name" required>
            <button class="button primary">Start a campaign with them</button>
          </form>
        </section>
        <section class="welcome">
          <div><h2>Campaigns</h2><p>A party and its encounters. Wounds and ammunition last from one to the next.</p></div>
          <button class="button large" :class="{ primary: !state.carrying }" @click="link.dialog = { name: 'Found' }"><Icon name="add" />New campaign</button>
        </section>
        <template v-if="state.campaigns.length">
          <h3 class="eyebrow">Go on with a campaign</h3>
          <div class="panel saved deletable">
            <template v-for="campaign in state.campaigns">
              <a :href="'/campaign/' + campaign.id">
                <Icon name="groups" /><strong>{{ campaign.title }}</strong><span class="tag">{{ campaign.rules }}</span><span class="wide"></span><time class="wide">{{ when(campaign.saved) }}</time>
              </a>
              <button class="button quiet" :aria-label="'Delete ' + campaign.title" title="Delete" @click="link.dialog = { name: 'Delete', campaign }"><Icon name="delete_outline" /></button>
            </template>
          </div>
        </template>
        <Encounters>Encounters outside any campaign</Encounters>
        <h3 class="eyebrow">From another machine</h3>
        <div class="drop-zone"><ChooseFile @file="link.restore">Restore a file</ChooseFile><span class="muted">An exported campaign or fight is added beside yours, and replaces nothing.</span></div>
        <template v-if="state.campaigns.length || state.fights.length">
          <h3 class="eyebrow">To another machine: export one file, with its whole history</h3>
          <div class="panel saved">
            <a v-for="each in [...state.campaigns, ...state.fights]" :href="'/export/' + each.id" download :aria-label="'Export ' + each.title">
              <Icon name="file_download" /><strong>{{ each.title }}</strong><span class="tag">{{ each.rules }}</span>
              <span class="state">{{ state.campaigns.includes(each) ? "Campaign" : "Fight " + each.id + ", " + each.status }}</span><time>{{ when(each.saved) }}</time>
            </a>
          </div>
        </template>
      </div></main>
    </Frame>`,
};
