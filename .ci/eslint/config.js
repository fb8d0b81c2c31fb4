import js from "@eslint/js";
import vue from "eslint-plugin-vue";
import globals from "globals";
import { supported } from "./browsers.js";

/** Our components are plain modules with their templates in strings. Vue's rules look only in .jsx and .vue files. */
const components = {
  preprocess(text) {
    const templates = [...text.matchAll(/\btemplate: `([^`]*)`/g)].filter(([, markup]) => !markup.includes("${"));
    const inPlace = ({ index, 1: markup }) => `${text.slice(0, index).replace(/./g, "")}<template>${markup}</template>`;
    return [{ text, filename: "script.jsx" }, ...templates.map((match) => ({ text: inPlace(match), filename: "template.vue" }))];
  },
  postprocess: (messages) => messages.flat(),
};

export default [
  js.configs.recommended,
  ...vue.configs["flat/essential"],
  { files: ["src/**/*.js"], processor: components },
  {
    files: ["src/**/*.{jsx,vue}"],
    languageOptions: { globals: globals.browser },
    ...supported,
    rules: {
      ...supported.rules,
      "vue/multi-word-component-names": "off", // components are registered one by one, under capitalised names
      "vue/no-reserved-component-names": ["error", { htmlElementCaseSensitive: true }],
      "vue/require-v-for-key": "off", // a list of plain elements has no state to keep in order
      "vue/valid-v-for": "off", // it asks the same of components
    },
  },
];
