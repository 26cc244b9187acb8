// @ts-check
// Shows a pushed list of people, but never moves a row that someone is about to press.

export {};

const STILL_MS = 2500;
const CONTROLS = "a, button";

const list = /** @type {HTMLElement} */ (document.getElementById("people-list"));
let usedAt = -Infinity;
let timer = 0;

/** @param {Element} fresh */
function show(fresh) {
  clearTimeout(timer);
  const wait = usedAt + STILL_MS - performance.now();
  if (wait > 0) timer = window.setTimeout(() => show(fresh), wait);
  else if (!fresh.isEqualNode(list)) replaceRows(fresh);
}

/** @param {Element} fresh */
function replaceRows(fresh) {
  const focused = list.contains(document.activeElement) ? document.activeElement : null;
  list.replaceChildren(...fresh.childNodes);
  const same = [...list.querySelectorAll(CONTROLS)].find((control) => control.isEqualNode(focused));
  if (same instanceof HTMLElement) same.focus({ preventScroll: true });
}

for (const type of ["pointermove", "pointerdown", "scroll"]) {
  list.addEventListener(type, () => (usedAt = performance.now()), { passive: true });
}

document.addEventListener("htmx:wsBeforeMessage", (event) => {
  const { message } = /** @type {CustomEvent<{message: string}>} */ (event).detail;
  if (!message.startsWith('<div id="people-list"')) return;
  event.preventDefault();
  show(new DOMParser().parseFromString(message, "text/html").body.children[0]);
});
