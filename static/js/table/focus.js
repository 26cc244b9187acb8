// @ts-check
// Keeps the keyboard's focus on what the player needs next, so that the shortcuts stay alive.
import { on, table } from "./page.js";

const NEXT = ["#roll:enabled", "[data-target]", "[data-movable]", "[data-focus]:enabled"];

let usesKeyboard = false;
document.addEventListener("keydown", () => (usesKeyboard = true), { capture: true });
document.addEventListener("pointerdown", () => (usesKeyboard = false), { capture: true });

/** @param {boolean} advance Whether to leave a control that can still be used. */
function refocus(advance) {
  const active = document.activeElement;
  const isLost = active === document.body || active.matches(":disabled, [hidden]");
  // Leave the focus alone while the player is in the chat, a menu or the box for typed plays.
  if (!isLost && !(table.contains(active) && (advance || active === table))) return;
  const found = NEXT.map((selector) => table.querySelector(selector)).find(Boolean);
  const target = /** @type {HTMLElement} */ (found ?? table.querySelector(".window h2") ?? table);
  const options = { preventScroll: true, focusVisible: usesKeyboard };
  if (target !== active) target.focus(options);
}

on("table", ({ now, before }) => refocus(now.phase !== before.phase));
on("pressed", () => refocus(false));
on("armed", () => refocus(document.activeElement.matches("h2")));
