// Picking an attack in the set-up, and asking for its odds.
import { capital, signed } from "../parts.js";

const DMS = [-6, -5, -4, -3, -2, -1, 0, 1, 2, 3, 4];

/** The first attacker's plain attack on their nearest enemy. `choices` is the reply to the request "attacks". */
export function firstAttack(choices) {
  const [{ name, enemies }] = choices.people;
  return { attacker: name, targets: enemies.slice(0, 1), weapon: "", action: "", range: null, defense: null, dm: 0 };
}

/**
 * Ask for the odds of an attack under each mix of `vary`, a list of [name, values].
 * `show` gets {view} as the cells fill in, or {mistake}. It returns a function that stops the work.
 */
export function followOdds(link, attack, vary, show) {
  let stopped = false;
  async function follow(type, body) {
    const { result, mistake } = await link.ask(type, body);
    if (stopped) return;
    show({ view: result && Object.freeze(result.view), mistake });
    if (result?.more) follow("more odds", { more: result.more });
  }
  follow("odds", { attack, vary });
  return () => { stopped = true; };
}

/** Use it with v-model. `varied` names the boxes to leave out. */
export const AttackPicker = {
  props: { modelValue: Object, choices: Object, varied: { type: Array, default: () => [] } },
  emits: ["update:modelValue"],
  computed: {
    attacker() { return this.choices.people.find((person) => person.name === this.modelValue.attacker); },
    /** Each has its options, as [value, words]. */
    boxes() {
      const { choices, attacker } = this;
      const plain = (names) => names.map((name) => [name, capital(name)]);
      const all = [
        ["weapon", "Weapon", [["", "In hand"], ...plain(attacker.weapons)]],
        ["action", "Attack", [["", "Plain"], ...Object.entries(choices.actions).map(([name, words]) => [name, capital(words)])]],
        ["range", "Range", [[null, "As set up"], ...plain(choices.bands)]],
        ["defense", "Defense", [[null, capital(choices.defenses[0])], ...plain(choices.defenses.slice(1))]],
        ["dm", "DM", DMS.map((dm) => [dm, dm ? signed(dm) : "None"])],
      ];
      return all.filter(([key, , options]) => options.length > 1 && !this.varied.includes(key));
    },
  },
  methods: {
    set(changes) { this.$emit("update:modelValue", { ...this.modelValue, ...changes }); },
    setAttacker(name) {
      const { enemies } = this.choices.people.find((person) => person.name === name);
      const kept = this.modelValue.targets.filter((target) => enemies.includes(target));
      this.set({ attacker: name, weapon: "", targets: kept.length ? kept : enemies.slice(0, 1) });
    },
  },
  template: `
    <div class="attack-picker">
      <label>Attacker
        <select class="entry" aria-label="Attacker" :value="modelValue.attacker" @change="setAttacker($event.target.value)">
          <option v-for="person in choices.people" :value="person.name" :disabled="!person.enemies.length">{{ person.name }}</option>
        </select></label>
      <label>Target
        <select class="entry" aria-label="Target" :value="modelValue.targets[0]" @change="set({ targets: [$event.target.value] })">
          <option v-for="name in attacker.enemies" :value="name">{{ name }}</option>
        </select></label>
      <label v-for="[key, name, options] in boxes" :key="key">{{ name }}
        <select class="entry" :aria-label="name" @change="set({ [key]: options[$event.target.selectedIndex][0] })">
          <option v-for="[value, words] in options" :value="value" :selected="value === modelValue[key]">{{ words }}</option>
        </select></label>
    </div>`,
};
