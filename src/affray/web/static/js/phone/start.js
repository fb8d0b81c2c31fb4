// A player's page, or the table screen, from its first request on.
import { createApp } from "vue";
import { join } from "./line.js";
import Seat from "./seat.js";

createApp({
  components: { Seat },
  data: () => ({ line: join(location.pathname) }),
  template: `
    <Seat v-if="line.link && !line.shut" :link="line.link" :trouble="line.trouble" />
    <main v-else-if="line.shut || line.trouble" class="page"><section class="panel notice">
      <h2>{{ line.shut ? "This seat is closed" : "Waiting for the table" }}</h2>
      <p role="alert">{{ line.shut || line.trouble }}</p>
    </section></main>`,
}).mount("#app");
