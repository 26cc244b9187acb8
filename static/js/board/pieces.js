// Moves checkers in the page. The change is made at once; the slide only shows where from.
import { BAR, OFF } from "./staging.js";

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export function prefersStillness() {
  return stillness.matches;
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
  place.setAttribute("aria-label", `${label.split(":")[0]}: ${contents}${lit}`);
}

function other(colour) {
  return colour === "white" ? "black" : "white";
}

function carry(board, source, target, slideMs) {
  const checker = topChecker(source);
  const before = slideMs && !stillness.matches ? checker.getBoundingClientRect() : null;
  for (const slide of checker.getAnimations()) slide.cancel();
  target.append(checker);
  relabel(board, source);
  relabel(board, target);
  if (!before) return;
  const after = checker.getBoundingClientRect();
  checker.animate(
    { translate: [`${before.x - after.x}px ${before.y - after.y}px`, "0 0"], zIndex: [4, 4] },
    { duration: slideMs, easing: "cubic-bezier(0.3, 0.6, 0.3, 1)" },
  );
}
