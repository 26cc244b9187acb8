// Moves checkers in the page. The change is made at once; the slide only shows where from.
import { BAR, OFF } from "./staging.js";

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

const slides = new WeakMap();
const SCALES = { slow: 1.7, normal: 1, fast: 0.5, off: 0 };
let scale = SCALES.normal;

export function setAnimation(speed) {
  scale = SCALES[speed];
}

/** What every animation's length is multiplied by. */
export function animationScale() {
  return stillness.matches ? 0 : scale;
}

/** A place by its number as `colour` counts it. */
export function placeOf(board, point, colour = "white") {
  if (colour === "white") return board.querySelector(`[data-point="${point}"]`);
  if (point === BAR) return board.querySelector(".bar:not([data-point])");
  if (point === OFF) return board.querySelector(".tray:not([data-point])");
  return placeOf(board, BAR - point);
}

export function topChecker(place) {
  return [...place.querySelectorAll(".checker")].at(-1);
}

export function makeStep(board, colour, { from, to, hit }, slideMs = 0) {
  const target = placeOf(board, to, colour);
  if (hit) carry(board, target, placeOf(board, BAR, other(colour)), slideMs * 1.5);
  carry(board, placeOf(board, from, colour), target, slideMs);
}

export function unmakeStep(board, colour, { from, to, hit }, slideMs = 0) {
  const target = placeOf(board, to, colour);
  carry(board, target, placeOf(board, from, colour), slideMs);
  if (hit) carry(board, placeOf(board, BAR, other(colour)), target, slideMs);
}

/** Says what stands on a place, for screen readers. */
export function relabel(board, place) {
  const label = place.getAttribute("aria-label");
  if (!label) return;
  const { sayWhite, sayBlack, sayEmpty, sayTarget } = board.dataset;
  const count = place.querySelectorAll(".checker").length;
  const colour = place.querySelector(".black") ? sayBlack : sayWhite;
  const contents = count ? `${count} ${colour}` : sayEmpty;
  const lit = "target" in place.dataset ? `, ${sayTarget} ${place.textContent}`.trimEnd() : "";
  const fresh = `${label.split(":")[0]}: ${contents}${lit}`;
  if (fresh !== label) place.setAttribute("aria-label", fresh);
}

function other(colour) {
  return colour === "white" ? "black" : "white";
}

function carry(board, source, target, slideMs) {
  const checker = topChecker(source);
  const duration = slideMs * animationScale();
  const before = duration ? checker.getBoundingClientRect() : null;
  slides.get(checker)?.cancel();
  target.append(checker);
  relabel(board, source);
  relabel(board, target);
  if (!before) return;
  const after = checker.getBoundingClientRect();
  // A transform alone, so that the main thread has no work in the slide's frames.
  const from = `translate(${before.x - after.x}px, ${before.y - after.y}px)`;
  const easing = "cubic-bezier(0.3, 0.6, 0.3, 1)";
  checker.classList.add("moved");
  slides.set(checker, checker.animate({ transform: [from, "none"] }, { duration, easing }));
}
