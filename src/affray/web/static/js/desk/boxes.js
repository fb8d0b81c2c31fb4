// One field of a combatant, drawn as the game declares it.
import { Icon, capital } from "../parts.js";
import { matching, spaced } from "./frame.js";

const isTable = (value) => value !== null && typeof value === "object" && !Array.isArray(value);
export const plain = (value) => (isTable(value) ? Object.entries(value).map(([key, each]) => `${key} ${plain(each)}`) : [value ?? ""].flat().map((each) => (isTable(each) ? plain(each) : each))).join(", ");
const nameOf = (piece) => (isTable(piece) ? piece.name : String(piece));
export const label = (name) => capital(spaced(name).replace(/\b(upp|n?pc|av|ar|dv|dm)(?=s?\b)/g, (short) => short.toUpperCase()));

/** Gear from a list that can be searched. What is typed and is not on the list is taken as it is. */
const Gear = {
  props: ["box", "modelValue", "id", "simple"],
  emits: ["update:modelValue"],
  components: { Icon },
  data: () => ({ search: "", open: false, cursor: 0, detailed: null }),
  computed: {
    pieces() {
      const value = this.modelValue ?? [];
      return typeof value === "string" ? value.split(/[,;]/).map((piece) => piece.trim()).filter(Boolean) : [value].flat();
    },
    offered() {
      const search = this.search.trim().toLowerCase();
      const rank = (name) => (name.toLowerCase() === search ? 0 : name.toLowerCase().startsWith(search) ? 1 : 2);
      const found = Object.keys(this.box.gear).filter((name) => matching(search, name)).sort((a, b) => rank(a) - rank(b));
      return search && !found.some((name) => !rank(name)) ? [...found, this.search.trim()] : found;
    },
  },
  watch: {
    search() { this.cursor = 0; },
    cursor: { handler() { this.$el.querySelector('[aria-selected="true"]')?.scrollIntoView({ block: "nearest" }); }, flush: "post" },
  },
  methods: {
    label,
    nameOf,
    extras: (piece) => (isTable(piece) ? plain((({ name, ...rest }) => rest)(piece)) : ""),
    put(pieces) { this.$emit("update:modelValue", pieces.length === 1 && this.box.name === "armor" ? pieces[0] : pieces); },
    take(name) {
      if (name) this.put([...this.pieces, name]);
      [this.search, this.open] = ["", false];
    },
    enter(event) {
      if (!this.open) return;
      event.preventDefault();
      this.take(this.offered[this.cursor]);
    },
    escape(event) {
      if (this.open) event.preventDefault();
      [this.search, this.open] = ["", false];
    },
    move(step) {
      if (this.open) this.cursor = (this.cursor + step + this.offered.length) % this.offered.length;
      this.open = true;
    },
    drop(index) {
      this.detailed = null;
      this.put(this.pieces.filter((_, other) => other !== index));
    },
    first(index) {
      this.detailed = 0;
      this.put([this.pieces[index], ...this.pieces.filter((_, other) => other !== index)]);
    },
    detail(key, text) {
      const piece = this.pieces[this.detailed];
      const table = { ...(isTable(piece) ? piece : { name: piece }), [key]: text };
      if (!text) delete table[key];
      this.put(Object.assign([...this.pieces], { [this.detailed]: Object.keys(table).length > 1 ? table : table.name }));
    },
  },
  template: `
    <div class="gear">
      <div class="entry gear-box">
        <span v-for="(piece, index) in pieces" class="piece" :class="{ open: detailed === index }">
          <span v-if="simple || box.name === 'armor'">{{ nameOf(piece) }} <small>{{ extras(piece) }}</small></span>
          <button v-else type="button" title="Ammunition, and what is in hand" @click="detailed = detailed === index ? null : index">{{ nameOf(piece) }} <small>{{ extras(piece) }}</small></button>
          <button type="button" :aria-label="'Take away ' + nameOf(piece)" @click="drop(index)"><Icon name="close" /></button>
        </span>
        <input :id="id" v-model="search" role="combobox" :aria-expanded="open" autocomplete="off" placeholder="Search…" @click="open = true" @input="open = true"
          @blur="take(search.trim() && offered[cursor])" @keydown.enter="enter" @keydown.esc="escape" @keydown.down.prevent="move(1)" @keydown.up.prevent="move(-1)">
      </div>
      <ul v-if="open" class="panel offered" role="listbox" @mousedown.prevent>
        <li v-for="(name, index) in offered" role="option" :aria-selected="index === cursor" :data-name="name" @click="take(name)">
          <b>{{ name }}</b><small>{{ box.gear[name] ?? "as typed" }}</small>
        </li>
      </ul>
      <div v-if="pieces[detailed]" class="figures">
        <label v-for="key in box.values"><span>{{ label(key) }}</span><input class="entry" inputmode="numeric" :value="pieces[detailed][key]" @input="detail(key, $event.target.value)"></label>
        <button v-if="detailed" type="button" class="button" @click="first(detailed)">Put in hand</button>
      </div>
    </div>`,
};

let made = 0;

/** A label and its control, for a `.form` grid. With `blank`, an empty control means what that says. */
export const Box = {
  props: ["box", "modelValue", "blank"],
  emits: ["update:modelValue"],
  components: { Gear },
  data: () => ({ id: `box-${++made}` }),
  computed: {
    text() { return plain(this.modelValue); },
    form() { return this.box.form !== "gear" && isTable(this.modelValue) ? "table" : this.box.form; },
    keys() { return [...new Set([...(this.box.form === "table" ? this.box.values : []), ...Object.keys(this.modelValue ?? {})])]; },
    choices() { return this.form === "flag" ? ["true", "false"] : [...new Set([...this.box.values, ...(this.text ? [this.text] : [])])]; },
    help() { return capital(this.box.help); },
  },
  methods: {
    label,
    put(value) { this.$emit("update:modelValue", value); },
    append(select) {
      this.put([this.text, select.value].filter(Boolean).join(", "));
      select.value = "";
    },
  },
  template: `
    <label :for="id">{{ label(box.name) }}</label>
    <div>
      <Gear v-if="form === 'gear'" :id="id" :box="box" :simple="blank" :modelValue="modelValue" @update:modelValue="put" />
      <div v-else-if="form === 'table' && (!modelValue || typeof modelValue === 'object')" class="figures">
        <label v-for="key in keys"><span>{{ label(key) }}</span>
          <input class="entry" autocomplete="off" :value="modelValue?.[key]" @input="put({ ...modelValue, [key]: $event.target.value })"></label>
      </div>
      <label v-else-if="form === 'flag' && !blank" class="tick">
        <input :id="id" type="checkbox" :checked="/^(true|yes|on|y)$/i.test(text)" @change="put($event.target.checked || '')">
        <small>{{ help }}</small>
      </label>
      <select v-else-if="form === 'choice' || form === 'flag'" :id="id" class="entry" :value="text" @change="put($event.target.value)">
        <option value="">{{ blank ?? "–" }}</option>
        <option v-for="word in choices" :value="word">{{ { true: "yes", false: "no" }[word] ?? word }}</option>
      </select>
      <input v-else :id="id" class="entry" autocomplete="off" spellcheck="false" :placeholder="blank ?? (box.example && 'e.g. ' + box.example)" :value="text" @input="put($event.target.value)">
      <select v-if="form === 'list' && box.values.length" class="entry" :aria-label="'Add to ' + box.name" @change="append($event.target)">
        <option value="">Add one that the rules define…</option><option v-for="word in box.values">{{ word }}</option>
      </select>
      <small v-if="['text', 'gear', 'list'].includes(form)">{{ help }}</small>
    </div>`,
};
