// The oldest browsers that the pages support, and the ESLint rules that hold a script to them.
import compat from "eslint-plugin-compat";
import esx from "eslint-plugin-es-x";

export const OLDEST = { safari: 15, safari_ios: 15, chrome: 100, firefox: 100 };
const BROWSERS = Object.entries(OLDEST).map(([name, version]) => `${name.replace("safari_ios", "ios_saf")} >= ${version}`);

// The compat plugin knows the browsers' own APIs, and es-x the language: what came after ES2021 is refused, but for these.
const NEWER_BUT_SAFE = ["class-fields", "class-instance-fields", "class-static-fields", "class-private-fields", "class-private-methods", "top-level-await", "error-cause"];
// With no types to go by, es-x would take an array's `map` for an iterator's.
const MISTAKEN = /^es-x\/no-iterator-prototype-/;
// The compat plugin ignores case, and takes any variable named `touch` for the API.
const MISNAMED = ["Touch"];
const newer = Object.keys(esx.configs["flat/restrict-to-es2021"].rules)
  .filter((rule) => !MISTAKEN.test(rule) && !NEWER_BUT_SAFE.includes(rule.replace("es-x/no-", "")));

export const supported = {
  plugins: { compat, "es-x": esx },
  settings: { browsers: BROWSERS, lintAllEsApis: true, polyfills: MISNAMED, "es-x": { aggressive: true } },
  rules: {
    "compat/compat": "error",
    ...Object.fromEntries(newer.map((rule) => [rule, "error"])),
    "no-restricted-imports": ["error", { patterns: [{ regex: "^[^./]", message: "Safari 15 has no import maps. Give a path, such as ./vue.js." }] }],
  },
};
