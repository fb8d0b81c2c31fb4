// Copying text. A page served over plain HTTP to another machine has no `navigator.clipboard`.

function copyBySelecting(text) {
  const focused = document.activeElement;
  const box = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  box.style.cssText = "position: fixed; top: 0; opacity: 0";
  // Nothing outside an open dialog can be selected.
  (document.querySelector("dialog[open]") ?? document.body).append(box);
  box.select();
  box.setSelectionRange(0, text.length); // iOS ignores `select`
  const copied = document.execCommand("copy");
  box.remove();
  focused?.focus();
  return copied;
}

/** Resolves to whether it was copied. Call it straight from a click, with nothing awaited first, or Safari refuses. */
export async function copy(text) {
  return navigator.clipboard?.writeText(text).then(() => true, () => copyBySelecting(text)) ?? copyBySelecting(text);
}

/** It says how the copy went, until the text changes. */
export const CopyButton = {
  props: { text: String, label: { type: String, default: "Copy" } },
  emits: ["copied"],
  data: () => ({ outcome: "" }),
  watch: { text() { this.outcome = ""; } },
  methods: {
    async copy() {
      const copied = await copy(this.text);
      this.outcome = copied ? "Copied" : "Not copied: select it by hand";
      if (copied) this.$emit("copied");
    },
  },
  template: `<button type="button" class="button" :disabled="!text" @click="copy">{{ outcome || label }}</button>`,
};
