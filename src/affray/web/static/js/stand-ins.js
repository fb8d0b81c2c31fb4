// What stands in for features that some of the supported browsers lack.

const widest = new WeakMap();
const widths = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) target.toggleAttribute("data-narrow", contentRect.width <= widest.get(target));
});

/** For container queries: `v-narrow="540"` gives an element `data-narrow` while it is no wider than that. */
export const narrow = {
  mounted(element, { value }) {
    widest.set(element, value);
    widths.observe(element);
  },
  beforeUnmount: (element) => widths.unobserve(element),
};

export function showModal(dialog) {
  if (dialog.showModal) return dialog.showModal();
  dialog.setAttribute("data-imitated", "");
  dialog.setAttribute("open", "");
  dialog.close = () => dialog.dispatchEvent(new Event("close"));
  dialog.addEventListener("keydown", (event) => event.key === "Escape" && dialog.close());
  dialog.tabIndex = -1;
  (dialog.querySelector("[autofocus]") ?? dialog).focus();
}

// On a phone, 100vh runs on under the browser's own bars.
if (!CSS.supports("height", "100dvh")) {
  const measure = () => document.documentElement.style.setProperty("--screen", `${innerHeight}px`);
  addEventListener("resize", measure);
  measure();
}
