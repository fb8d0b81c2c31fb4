// NiceGUI serves this file from its own path, and the table's modules are under /static.
export { default } from "/static/js/table.js";
