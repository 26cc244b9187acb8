// Replacing the table would drop the keyboard's focus, so it is put back, or moved on to
// what the player needs next.
import { onPush, table } from "./page.js";

const NEXT = "#roll:enabled, [data-target], [data-movable], [data-focus]:enabled, .window h2";

let focused = null;
let chosenLevel = null;

function selectorOf(element) {
  if (!table().contains(element)) return null;
  if (element.id) return `#${element.id}`;
  return element.dataset.point ? `[data-point="${element.dataset.point}"]` : null;
}

document.addEventListener("htmx:wsBeforeMessage", () => {
  focused = selectorOf(document.activeElement);
  chosenLevel = table().querySelector("#bot-level")?.value;
});

onPush("table", (now, before) => {
  const level = now.querySelector("#bot-level");
  if (level && chosenLevel) level.value = chosenLevel;
  // Leave the focus alone while the player is in the chat, a menu or the box for typed plays.
  const active = document.activeElement;
  if (!before || (active !== document.body && !now.contains(active))) return;
  const samePhase = now.dataset.phase === before.dataset.phase;
  const kept = samePhase && focused && now.querySelector(`${focused}:not(:disabled)`);
  const candidates = NEXT.split(", ").map((selector) => now.querySelector(selector));
  const target = kept || candidates.find(Boolean);
  if (target?.matches("h2")) target.tabIndex = -1;
  target?.focus({ preventScroll: true, focusVisible: usesKeyboard });
});

let usesKeyboard = false;
document.addEventListener("keydown", () => (usesKeyboard = true), { capture: true });
document.addEventListener("pointerdown", () => (usesKeyboard = false), { capture: true });
