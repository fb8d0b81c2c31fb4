// Vue, under a short name. Safari 15 has no import maps.
export * from "/static/packaged/vue.esm-browser.prod.js";
