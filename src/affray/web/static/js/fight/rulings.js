// Each of the referee's tools as a form: its inputs, and the line that the terminal would take for them.
// An input is `people` (several), `among` (one of some words), `flags` (any of some words), or else a box to type in,
// which may `offer` names that narrow as it is typed.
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

// Whom an effect or a modifier is for: some people, or else the scene or an area.
const REACH = ["people", "the scene", "an area"];
function reach(link, v) {
  const place = link.state.map ? { label: "Or at square", hint: "12,4" } : { label: "Or at", hint: "Metres along the line" };
  const area = [{ ...person("centre", "Around", link), optional: true }, ...(v.centre ? [] : [{ name: "place", ...place }]), { name: "radius", label: "Radius", hint: "In metres" }];
  return [among("reach", "For", REACH), ...({ "the scene": [], "an area": area }[v.reach] ?? [WHO])];
}
function reached(v, link) {
  if (v.reach !== "an area") return v.reach === "the scene" ? "scene" : at(v.who);
  return `area ${(v.centre ? link.person(v.centre).place : v.place).replace(/\s/g, "")} ${v.radius}`;
}
const defined = (link, name = "") => link.tools.effects.find((effect) => effect.name.toLowerCase() === name.trim().toLowerCase());
const LENGTHS = ["1 round", "3 rounds", "10 minutes", "until the end of their next turn"];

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
  effect: {
    label: "Effect or tag",
    inputs(link, v) {
      const effect = defined(link, v.name);
      return [
        ...reach(link, v),
        { name: "name", label: "Effect", hint: "Any name makes a tag", help: effect?.about, offer: link.tools.effects },
        ...(effect?.counted ? [{ name: "level", label: effect.counted, hint: "1", optional: true }] : []),
        { name: "lasts", label: "Lasts", hint: effect?.timed ? "As the effect says" : "Until removed", optional: true,
          suggest: LENGTHS.slice(0, v.reach === "people" ? 4 : 3) },
      ];
    },
    line(v, link) {
      const lasts = v.lasts.trim().replace(/^\d+$/, "$& rounds").replace(/^\d/, "for $&");
      return `${reached(v, link)} ${v.name} ${defined(link, v.name)?.counted && v.level ? `x${v.level}` : ""} ${lasts}`;
    },
  },
  counter: {
    label: "Counter",
    inputs: (link) => [
      WHO,
      { name: "name", label: "Name", hint: "luck", suggest: [...new Set(link.state.view.rows.flatMap((row) => row.counters.map(([name]) => name)))] },
      { name: "value", label: "Number", hint: "3, or +1 or -2 to change it" },
    ],
    line: (v) => `${at(v.who)} ${v.name} ${v.value}`,
  },
  mod: {
    label: "Lasting modifier",
    inputs: (link, v) => [
      ...reach(link, v),
      DM,
      among("applies", "On", Object.keys(APPLIES)),
      { name: "name", label: "Name", hint: "smoke" },
      { name: "rounds", label: "Rounds", hint: "Until removed", optional: true },
    ],
    line: (v, link) => `${reached(v, link)} ${withSign(v.value)} ${APPLIES[v.applies] ?? ""} ${v.name} ${v.rounds || "until removed"}`,
  },
  uneffect: { label: "End an effect", inputs: (link) => [among("name", "Which", link.state.lasting)], line: (v) => v.name },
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
