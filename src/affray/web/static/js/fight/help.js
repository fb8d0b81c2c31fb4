// The keys, and what the command box takes.
import { Modal } from "../parts.js";

const KEYS = [
  ["Enter", "Confirm what is shown"],
  ["← →", "Choose a target"],
  ["↑ ↓ or 1 to 9", "Choose an action"],
  ["+ −", "Your own modifier"],
  ["D", "Done: end the turn"],
  ["1 to 6", "The faces of real dice"],
  ["A", "Let the tactics play the turn, or take the advice"],
  ["N", "Play the NPCs up to the next PC"],
  [".", "Settle the rest of this action"],
  ["U, Shift+U", "Undo and redo; Ctrl+Z works too"],
  ["R", "The referee's tools"],
  ["/", "Type a command"],
  ["Tab", "Reach any other button"],
];

export default {
  inject: ["link"],
  components: { Modal },
  data: () => ({ KEYS }),
  template: `
    <Modal title="Keys and commands" width="760px">
      <div class="stack">
        <dl class="keys"><template v-for="[key, what] in KEYS"><dt>{{ key }}</dt><dd>{{ what }}</dd></template></dl>
        <h3 class="eyebrow">The command box takes an action, such as a target's name, or any of these</h3>
        <dl class="usages"><template v-for="([usage, what], name) in link.tools.commands"><dt><b>{{ name }}</b> {{ usage }}</dt><dd>{{ what }}</dd></template></dl>
      </div>
    </Modal>`,
};
