// @ts-check
// Whether someone may be about to press something in a list.

// A finger does not hover, so lists keep still for a while after each touch.
const AFTER_TOUCH_MS = 4000;
const CHECK_MS = 300;

let touchedAt = -Infinity;
let usesMouse = true;
/** @type {WeakMap<Element, number>} */
const timers = new WeakMap();

/** @param {PointerEvent} event */
function track({ pointerType }) {
  // A touch screen leaves :hover on whatever was tapped last.
  usesMouse = pointerType !== "touch";
  if (!usesMouse) touchedAt = performance.now();
}

/** @param {Element} list */
export function isBusy(list) {
  // An empty list has no row to keep still, and its first one should show at once.
  if (!list.querySelector("li")) return false;
  if (performance.now() - touchedAt < AFTER_TOUCH_MS) return true;
  if (list.querySelector(":focus-visible")) return true;
  return usesMouse && list.matches(":hover");
}

/**
 * Calls back once, when the list is no longer busy. A later call replaces an earlier one.
 * @param {Element} list
 * @param {() => void} callback
 */
export function whenIdle(list, callback) {
  clearTimeout(timers.get(list));
  const check = () => (isBusy(list) ? whenIdle(list, callback) : callback());
  timers.set(list, setTimeout(check, CHECK_MS));
}

for (const type of /** @type {const} */ (["pointermove", "pointerdown", "pointercancel"])) {
  document.addEventListener(type, track, { passive: true });
}
