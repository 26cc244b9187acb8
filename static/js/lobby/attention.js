// Whether someone may be about to press something in the list.

// A finger does not hover, so the list keeps still for a while after each touch.
const AFTER_TOUCH_MS = 4000;
const CHECK_MS = 300;

let touchedAt = -Infinity;
let usesMouse = true;
let waiting = 0;

function track({ pointerType }) {
  // A touch screen leaves :hover on whatever was tapped last.
  usesMouse = pointerType !== "touch";
  if (!usesMouse) touchedAt = performance.now();
}

export function isBusy() {
  // An empty list has no row to keep still, and its first table should show at once.
  if (!document.querySelector("#listing li, #listing .empty :is(a, button):hover")) return false;
  if (performance.now() - touchedAt < AFTER_TOUCH_MS) return true;
  if (document.querySelector("#listing :focus-visible")) return true;
  return usesMouse && document.querySelector("#listing:hover") !== null;
}

/** Calls back once, when the list is no longer busy. A later call replaces an earlier one. */
export function whenIdle(callback) {
  clearTimeout(waiting);
  waiting = setTimeout(() => (isBusy() ? whenIdle(callback) : callback()), CHECK_MS);
}

for (const type of ["pointermove", "pointerdown", "pointercancel"]) {
  document.addEventListener(type, track, { passive: true });
}
