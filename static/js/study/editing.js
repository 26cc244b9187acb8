// @ts-check
// Sets up a position by moving the board's 30 checkers about. Unused ones lie in their tray.
import { placeOf, relabel, topChecker } from "../board/pieces.js";
import { BAR, OFF } from "../board/staging.js";

/** @typedef {"white" | "black"} Colour */

/** @param {Element} checker @returns {Colour} */
export function colourOf(checker) {
  return checker.classList.contains("black") ? "black" : "white";
}

/** @param {Element} place @param {Colour} colour */
function count(place, colour) {
  return place.querySelectorAll(`.checker.${colour}`).length;
}

export class Editing {
  /** @param {HTMLElement} board */
  constructor(board) {
    this.board = board;
  }

  /**
   * A blot in the way is hit. Either bar, or either tray, means the checker's own.
   * @param {HTMLElement} source @param {HTMLElement} place
   * @returns {HTMLElement | null} where it landed; null if the other side holds the point
   */
  move(source, place) {
    const colour = colourOf(topChecker(source));
    const other = colour === "white" ? "black" : "white";
    const target = this.#own(place, colour);
    if (count(target, other) > 1) return null;
    if (count(target, other)) this.#carry(target, placeOf(this.board, BAR, other));
    this.#carry(source, target);
    return target;
  }

  /**
   * Checkers of the other colour make way.
   * @param {HTMLElement} place @param {Colour} colour
   * @returns {HTMLElement | null} where it landed; null if the tray is empty
   */
  add(place, colour) {
    const tray = placeOf(this.board, OFF, colour);
    if (!topChecker(tray)) return null;
    const target = this.#own(place, colour);
    while (topChecker(target) && !count(target, colour)) this.remove(target);
    this.#carry(tray, target);
    return target;
  }

  /** @param {HTMLElement} place */
  remove(place) {
    const checker = topChecker(place);
    if (checker) this.#carry(place, placeOf(this.board, OFF, colourOf(checker)));
  }

  clear() {
    for (const place of this.board.querySelectorAll(".point, .bar")) {
      while (topChecker(place)) this.remove(/** @type {HTMLElement} */ (place));
    }
  }

  /** The board as the first field of an XGID: black's bar, white's points 1 to 24, white's bar. */
  get letters() {
    const points = Array.from({ length: BAR }, (_, index) => placeOf(this.board, index + 1));
    return [placeOf(this.board, BAR, "black"), ...points]
      .map((place) => {
        const [white, black] = [count(place, "white"), count(place, "black")];
        return white ? "ABCDEFGHIJKLMNO"[white - 1] : "-abcdefghijklmno"[black];
      })
      .join("");
  }

  /** @param {HTMLElement} place @param {Colour} colour @returns {HTMLElement} */
  #own(place, colour) {
    if (place.matches(".point")) return place;
    return placeOf(this.board, place.matches(".bar") ? BAR : OFF, colour);
  }

  /** @param {HTMLElement} source @param {HTMLElement} target */
  #carry(source, target) {
    target.append(topChecker(source));
    relabel(this.board, source);
    relabel(this.board, target);
  }
}
