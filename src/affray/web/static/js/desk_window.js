// NiceGUI serves this file from its own path, and the pages' modules are under /static.
export { default } from "/static/js/desk/desk.js";
