// A browser drops the focus when its element goes, after which typed keys are shortcuts and Tab starts anywhere. This
// gives it to the control that took that one's place, or else to the nearest part of the page that is left.

/** The element that had the focus, and then each that it lay in. @type {HTMLElement[]} */
let path = [];

/** @param {HTMLElement} lost @param {HTMLElement} within */
function successor(lost, within) {
  const name = lost.getAttribute("aria-label");
  const alike = /** @type {NodeListOf<HTMLElement>} */ (within.querySelectorAll(`${lost.tagName}[aria-label]`));
  return [...alike].find((element) => element.getAttribute("aria-label") === name);
}

function restore() {
  const [lost] = path;
  if (!lost || lost.isConnected || document.activeElement !== document.body) return;
  const within = path.find((element) => element.isConnected && element !== document.body);
  if (!within) return;
  const next = successor(lost, within);
  if (!next && !within.hasAttribute("tabindex")) {
    within.tabIndex = -1;
    within.dataset.holdsFocus = "";
  }
  (next ?? within).focus({ preventScroll: true });
}

addEventListener("focusin", (event) => {
  path = event.composedPath().filter((node) => node instanceof HTMLElement);
});
new MutationObserver(restore).observe(document.documentElement, { childList: true, subtree: true });

export {};
