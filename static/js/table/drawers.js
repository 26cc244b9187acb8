// @ts-check
// Panels that open over the table. They are not popovers, which iOS 16 and Chrome 110 lack.
import { byId, emit, onTable, within } from "./page.js";

/** @type {HTMLElement} */
let opener = null;

/** @param {Element} drawer @param {boolean} open */
function setOpen(drawer, open) {
  drawer.toggleAttribute("data-open", open);
  for (const button of document.querySelectorAll(`.toolbar [data-opens="${drawer.id}"]`)) {
    button.setAttribute("aria-expanded", String(open));
  }
  document.body.classList.toggle(`with-${drawer.id}`, open);
  drawer.dispatchEvent(new Event("toggle"));
}

/** A drawer with `data-stays` is left open while the player uses the board. */
export function closeDrawers(selector = ".drawer:not([data-stays])") {
  const open = document.querySelectorAll(`${selector}[data-open]`);
  const hadFocus = [...open].some((drawer) => drawer.contains(document.activeElement));
  for (const drawer of open) setOpen(drawer, false);
  if (hadFocus) opener?.focus();
  if (open.length) emit("pressed");
}

document.addEventListener("click", (event) => {
  const button = within(event, "[data-opens]");
  if (button) {
    const drawer = byId(button.dataset.opens);
    const wasOpen = drawer.hasAttribute("data-open");
    closeDrawers(".drawer");
    if (wasOpen) return;
    if (within(event, ".toolbar")) opener = button;
    setOpen(drawer, true);
    drawer.focus();
  } else if (within(event, "[data-closes]")) closeDrawers(".drawer");
});

document.addEventListener("pointerdown", (event) => {
  if (!within(event, ".drawer, [data-opens]")) closeDrawers();
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || within(event, "dialog")) return;
  closeDrawers(within(event, ".place") ? undefined : ".drawer");
});

// A daily table goes straight on to its next game, so the history tells how the last one ended.
onTable((now, before) => {
  if (!before || now.game === before.game || !byId("recent")) return;
  closeDrawers();
  byId("recent-toggle").click();
});

// The rules' links scroll without adding to the history, so Back still leaves the table.
byId("rules").addEventListener("click", (/** @type {Event} */ event) => {
  const link = within(event, "a[href^='#']");
  if (!link) return;
  event.preventDefault();
  byId("rules").querySelector(link.hash).scrollIntoView();
});
