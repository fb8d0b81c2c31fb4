// Each of the referee's tools as a form: its inputs, and the line that the terminal would take for them.
// An input is `people` (several), `among` (one of some words), `flags` (any of some words), or else a box to type in.
import { signed } from "../parts.js";

const at = (ids) => ids.map((id) => `@${id}`).join(" ");
const noted = (note) => (note ? `: ${note}` : "");
const APPLIES = { "their attacks": "", "attacks against them": "against", initiative: "initiative" }; // as a line says each
const withSign = (text) => (/^\d+$/.test(text.trim()) ? signed(+text) : text);

const WHO = { name: "who", label: "Who", people: true };
const NOTE = { name: "note", label: "Note", hint: "For the log", optional: true };
const DM = { name: "value", label: "Plus or minus", hint: "+2 or -1" };
const among = (name, label, words) => ({ name, label, among: words });
const person = (name, label, link) => ({ name, label, among: link.state.view.rows.map((row) => row.id), named: true });

const amount = (label, example, words) => ({
  label,
  inputs: (link) => [WHO, { name: "amount", label: "How much", hint: link.tools.examples[example] }, { name: "words", label: "Kind", flags: link.tools[words] }, NOTE],
  line: (v) => `${at(v.who)} ${v.amount} ${v.words.join(" ")}${noted(v.note)}`,
});
const onPeople = (label) => ({ label, inputs: () => [WHO], line: (v) => at(v.who) });

export default {
  roll: {
    label: "Throw dice",
    inputs: (link, v) => [
      { ...WHO, optional: true },
      { name: "dice", label: "Dice", hint: link.tools.examples.roll },
      { ...person("rival", "Against", link), optional: true },
      ...(v.rival ? [{ name: "theirs", label: "Their dice", hint: link.tools.examples.rival }] : []),
      NOTE,
    ],
    line: (v) => `${at(v.who)} ${v.dice}${v.rival ? ` vs @${v.rival} ${v.theirs}` : ""}${noted(v.note)}`,
  },
  damage: amount("Damage", "damage", "damage_words"),
  heal: amount("Heal", "heal", "healing_words"),
  rest: {
    label: "Rest",
    inputs: () => [
      WHO,
      { name: "count", label: "How long", hint: "30" },
      among("unit", "In", ["minutes", "hours", "days", "weeks"]),
      { name: "medic", label: "Medic's skill", hint: "None", optional: true },
    ],
    line: (v) => `${at(v.who)} ${v.count} ${v.unit}${v.medic ? ` medical-${v.medic}` : ""}`,
  },
  set: {
    label: "Edit someone",
    inputs(link, v) {
      const field = link.tools.fields.find((field) => field.name === v.field);
      const names = link.tools.fields.map((field) => field.name);
      return [WHO, among("field", "Change", names), { name: "value", label: "To", help: field?.help, suggest: field?.values }];
    },
    line: (v) => `${at(v.who)} ${v.field} ${v.value}`,
  },
  add: { label: "Add someone" }, // joining.js draws it
  remove: onPeople("Remove"),
  alone: onPeople("Act alone"),
  hide: onPeople("Hide"),
  reveal: onPeople("Reveal"),
  mod: {
    label: "Lasting modifier",
    inputs: () => [
      { ...WHO, optional: true, help: "choose nobody for the whole scene" },
      DM,
      among("applies", "On", Object.keys(APPLIES)),
      { name: "name", label: "Name", hint: "smoke" },
      { name: "rounds", label: "Rounds", hint: "1", optional: true },
    ],
    line: (v) => `${at(v.who) || "scene"} ${withSign(v.value)} ${APPLIES[v.applies] ?? ""} ${v.name} ${v.rounds || 1}`,
  },
  unmod: { label: "End a modifier", inputs: (link) => [among("name", "Which", link.state.lasting)], line: (v) => v.name },
  dm: { label: "Modify this throw", inputs: () => [DM, { name: "name", label: "For", optional: true }], line: (v) => `${withSign(v.value)} ${v.name}` },
  trigger: {
    inputs: (link) => [person("watcher", link.tools.trigger[1], link), person("mover", link.tools.trigger[2], link)],
    line: (v) => at([v.watcher, v.mover]),
  },
  dice: {
    label: "Whose dice",
    inputs: (link, v) => [
      { ...WHO, optional: true, help: "choose nobody for the referee's own throws" },
      v.who?.length
        ? { ...among("kind", "Dice", ["typed", "main", "program"]), help: "main: they throw, but the program does locations and random stats" }
        : among("kind", "Dice", ["typed", "program"]),
    ],
    line: (v) => `${at(v.who) || "referee"} ${v.kind}`,
  },
  orders: {
    label: "Standing orders",
    inputs: () => [
      WHO,
      among("kind", "About", ["defense", "healing", "reactions", "action"]),
      { ...among("order", "Order", ["ask", "always", "never"]), help: "always takes the usual choice without asking" },
    ],
    line: (v) => `${at(v.who)} ${v.kind} ${v.order}`,
  },
  option: {
    label: "Options",
    inputs(link, v) {
      const option = link.tools.options.find((option) => option.name === v.option);
      const help = option && `${option.help}. Now: ${link.state.options[option.name]}`;
      return [among("option", "Option", Object.keys(link.state.options)), { name: "value", label: "To", help, suggest: option?.values }];
    },
    line: (v) => `${v.option} ${v.value}`,
  },
  surprise: { label: "Surprise", inputs: (link) => [among("side", "Side", [...link.state.sides, "none"])], line: (v) => v.side },
  note: { label: "Note", inputs: () => [{ name: "text", label: "Text" }], line: (v) => v.text },
  tell: { label: "Tell everyone", inputs: () => [{ name: "text", label: "Text" }], line: (v) => v.text },
  rename: { label: "Rename someone", inputs: (link) => [person("one", "Who", link), { name: "name", label: "New name" }], line: (v) => `@${v.one} to ${v.name}` },
  title: { label: "Rename the fight", inputs: (link) => [{ name: "text", label: "Title", hint: link.state.view.title }], line: (v) => v.text },
  auto: { label: "Let the tactics play", inputs: () => [among("span", "How far", ["turn", "npcs", "round", "fight"])], line: (v) => v.span },
  finish: { label: "End the fight", inputs: (link) => [{ ...among("side", "Winner", link.state.sides), optional: true }], line: (v) => v.side },
  reopen: { label: "Reopen", inputs: () => [], line: () => "" },
};
