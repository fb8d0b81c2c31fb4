// node check-support.js FILE...: fails on anything in these scripts and style sheets that a supported browser lacks.
import console from "node:console";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import process from "node:process";
import { parse, walk } from "css-tree";
import { Linter } from "eslint";
import globals from "globals";
import { OLDEST, supported } from "./browsers.js";

const { css, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

// A browser that ignores one of these loses only polish, or is given something else beside it.
const HARMLESS = new Set([
  "accent-color", "appearance", "contain", "overscroll-behavior", "scrollbar-color", "scrollbar-width", "user-select", "zoom",
  "break-after", "cursor", "font-family", "resize", "overflow-wrap: anywhere", "justify-content: safe", "text-wrap", "print-color-adjust",
  "::backdrop", ":focus-visible", "@page",
]);

/** Whether one of the browsers lacks a feature, as MDN has it. What MDN does not list is taken to be old. */
function lacking(feature) {
  const since = (way) => !way.flags && !way.prefix && !way.alternative_name && parseFloat(String(way.version_added).replace("≤", ""));
  const has = (browser) => [feature.__compat.support[browser]].flat().some((way) => since(way) && since(way) <= OLDEST[browser]);
  return Boolean(feature?.__compat) && !Object.keys(OLDEST).every(has);
}

const typeNamed = (name) => css.types[name] ?? Object.values(css.types).find((group) => group[name])?.[name];

/** A node's name, if it is too new. */
function tooNew(node, { declaration, rule, atrule }) {
  const { type, name, property, unit } = node;
  if (type === "NestingSelector" || (rule && (type === "Raw" && !declaration || type === "Rule" || type === "Atrule"))) return "nesting";
  if (type === "Atrule") return lacking(css["at-rules"][name]) && `@${name}`;
  if (type === "FeatureRange") return "a range in a media query";
  if (type === "PseudoClassSelector") return lacking(css.selectors[name]) && `:${name}`;
  if (type === "PseudoElementSelector") return !name.startsWith("-") && lacking(css.selectors[name]) && `::${name}`;
  if (type === "Nth") return node.selector && ":nth-child(of)";
  if (atrule?.name === "supports" || atrule?.name === "page") return false;
  if (type === "Declaration") return !property.startsWith("-") && lacking(css.properties[property]) && property;
  if (!declaration || HARMLESS.has(declaration.property)) return false;
  if (type === "Function") return lacking(typeNamed(name)) && `${name}()`;
  if (type === "Dimension") return /^([dsl]v|cq|r?lh$|v[bi]$)/.test(unit) && unit;
  if (type === "Identifier") return lacking(css.properties[declaration.property]?.[name]) && `${declaration.property}: ${name}`;
}

function checkStyles(text) {
  const found = [];
  walk(parse(text, { positions: true, parseCustomProperty: true }), function (node) {
    const what = tooNew(node, this);
    if (what && !HARMLESS.has(what)) found.push({ line: node.loc.start.line, message: `${what} is too new.` });
  });
  return found;
}

// ESLint does not look into a component's template, which is a string.
const newMethods = ["Array", "Object", "String", "Set"].flatMap((kind) => Object.entries(javascript.builtins[kind]))
  .filter(([name, feature]) => /^\w+$/.test(name) && lacking(feature)).map(([name]) => name);
const NEW_CALL = new RegExp(`\\.(${newMethods.join("|")})\\(`, "g");

function checkScript(text) {
  const inTemplates = [...text.matchAll(/\btemplate: `[^`]*`/g)].flatMap((template) => [...template[0].matchAll(NEW_CALL)]
    .map((call) => ({ line: text.slice(0, template.index + call.index).split("\n").length, message: `${call[1]}() is too new.` })));
  const config = { ...supported, languageOptions: { globals: globals.browser }, linterOptions: { noInlineConfig: true } };
  // A field of our own may be called `at`.
  const lines = text.split("\n");
  const isField = ({ ruleId, endLine, endColumn }) => ruleId?.endsWith("-prototype-at") && lines[endLine - 1][endColumn - 1] !== "(";
  return [...new Linter().verify(text, config).filter((found) => found.severity === 2 && !isField(found)), ...inTemplates];
}

for (const path of process.argv.slice(2)) {
  for (const { line, message } of (path.endsWith(".css") ? checkStyles : checkScript)(readFileSync(path, "utf8"))) {
    console.error(`${path}:${line}: ${message}`);
    process.exitCode = 1;
  }
}
