// @ts-check
// Draws whichever listed play is pointed at, pressed or focused on the board beside the list.
import { drawArrows } from "./pointers.js";

/** @param {HTMLElement} root holds a board with data-arrows, and rows with data-choice */
export function enablePreviews(root) {
  const holder = /** @type {HTMLElement} */ (root.querySelector("[data-arrows]"));
  const rows = [.../** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll("[data-choice]"))];
  const first = rows.find((row) => row.dataset.choice === holder.dataset.arrows);

  /** @param {HTMLElement | undefined} shown */
  function preview(shown) {
    if (shown && !shown.offsetParent) return; // The list is folded away, or out of date.
    for (const row of rows) row.removeAttribute("aria-current");
    if (shown) {
      shown.setAttribute("aria-current", "true");
      Object.assign(holder.dataset, { arrows: shown.dataset.choice, grade: shown.dataset.grade });
    }
    drawArrows(holder);
  }

  for (const row of rows) {
    row.addEventListener("focusin", () => preview(row));
    row.addEventListener("click", () => preview(row));
    row.addEventListener("pointerenter", (event) => event.pointerType === "mouse" && preview(row));
  }
  rows[0]?.closest("table")?.addEventListener("pointerleave", (event) => {
    if (event.pointerType === "mouse") preview(first);
  });
  // Arrows are measured from the board, which has no size until it is shown.
  new ResizeObserver(() => holder.offsetWidth && preview(rows.find(isCurrent) ?? first)).observe(
    holder,
  );
}

/** @param {Element} row */
function isCurrent(row) {
  return row.hasAttribute("aria-current");
}
