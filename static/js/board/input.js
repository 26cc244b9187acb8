// Lets a player make a play on the board inside `root`, with no round trip.
//
//   const input = new BoardInput(root, { onChange });
//   input.load();   // again whenever the board inside root has been replaced
//   input.staging.steps, input.staging.complete, input.undo()
import { enableArrows } from "./arrows.js";
import { enableDragging } from "./drag.js";
import { drawLights, offerRoutes } from "./lights.js";
import { makeStep, unmakeStep } from "./pieces.js";
import { BAR, OFF, Staging } from "./staging.js";

const SLIDE_MS = 140;
const DOUBLE_TAP_MS = 400;

export class BoardInput {
  /**
   * onChange(edge) follows every change, with the step just made, if any. onTouch comes before
   * the board is used. onStuck(point) tells of a tap on a checker that cannot move.
   */
  constructor(root, { onChange = () => {}, onTouch = () => {}, onStuck = () => {} } = {}) {
    Object.assign(this, { root, onChange, onTouch, onStuck });
    this.selected = null;
    this.locked = false;
    this.lastTap = {};
    enableDragging(root, this);
    enableArrows(root);
    root.addEventListener("click", (event) => {
      const place = event.target.closest("[data-point]");
      if (place) this.tap(Number(place.dataset.point), event.timeStamp);
    });
    root.addEventListener("keydown", (event) => event.key === "Escape" && this.select(null));
  }

  /** Reads the board's graph. The same turn's steps and selection can be carried over. */
  load({ steps = [], selected = null, locked = false } = {}) {
    this.board = this.root.querySelector(".board");
    this.staging = new Staging(this.board.dataset.graph, Number(this.board.dataset.moves));
    Object.assign(this, { selected, locked });
    this.#follow(steps, 0);
    this.#draw();
  }

  /** Replaces whatever is staged with these steps. */
  stage(steps) {
    this.onTouch();
    while (this.staging.taken.length) unmakeStep(this.board, "white", this.staging.taken.pop());
    this.#follow(steps, SLIDE_MS * 2);
    this.selected = null;
    this.#draw(this.staging.taken.at(-1));
  }

  lock(locked) {
    this.locked = locked;
    this.#draw();
  }

  select(point) {
    this.onTouch();
    this.selected = point;
    this.#draw();
  }

  tap(point, at) {
    if (this.locked || !this.staging.moves) return;
    const again = point === this.lastTap.point && at - this.lastTap.at < DOUBLE_TAP_MS;
    this.lastTap = { point, at };
    if (this.routes.has(point)) return this.moveTo(point);
    if (again && this.staging.edgeFor([point, OFF])) {
      return this.#take([this.staging.edgeFor([point, OFF])], SLIDE_MS);
    }
    const movable = this.staging.sources.has(point);
    this.select(movable && point !== this.selected ? point : null);
    const mine = this.board.querySelector(`.point[data-point="${point}"] .white`);
    if (mine && !movable && !this.staging.complete) this.onStuck(point);
  }

  moveTo(point, { slide = true } = {}) {
    const routes = this.routes.get(point);
    if (routes.length === 1) return this.#take(routes[0], slide ? SLIDE_MS : 0);
    this.#draw();
    offerRoutes(this.board, routes, (route) => {
      this.board.querySelector(`[data-point="${point}"]`).focus({ preventScroll: true });
      this.#take(route, SLIDE_MS);
    });
  }

  undo() {
    if (this.locked || !this.staging.taken.length) return;
    unmakeStep(this.board, "white", this.staging.taken.pop(), SLIDE_MS);
    this.selected = null;
    this.#draw();
  }

  #follow(steps, slideMs) {
    for (const step of steps) {
      const edge = this.staging.edgeFor(step);
      if (!edge) return;
      this.staging.taken.push(edge);
      makeStep(this.board, "white", edge, slideMs);
    }
  }

  #take(route, slideMs) {
    this.onTouch();
    for (const edge of route) {
      this.staging.taken.push(edge);
      makeStep(this.board, "white", edge, slideMs);
    }
    this.selected = null;
    this.lastTap = {};
    this.#draw(route.find((edge) => edge.hit) ?? route.at(-1));
  }

  #draw(edge) {
    const { staging } = this;
    const sources = this.locked ? new Set() : staging.sources;
    if (!sources.has(this.selected)) this.selected = sources.has(BAR) ? BAR : null;
    this.routes = this.selected === null ? new Map() : staging.routesFrom(this.selected);
    this.board.querySelector(".routes")?.remove();
    const { selected, routes } = this;
    const { taken, complete } = staging;
    drawLights(this.board, { sources, selected, routes, taken, complete });
    this.onChange(edge);
  }
}
