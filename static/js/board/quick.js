// @ts-check
// What a single tap means in quick play.
/** @import { Edge, Staging } from "./staging.js" */

/**
 * The step of the checker on `point` by the first die, or by the other if that one cannot.
 * The higher die is first unless the dice are swapped.
 * @param {Staging} staging @param {number} point @param {boolean} swapped
 */
function stepFrom(staging, point, swapped) {
  const edges = staging.edgesAt(staging.node).filter((edge) => edge.from === point);
  return edges.sort((a, b) => b.die - a.die).at(swapped ? -1 : 0);
}

/**
 * Two steps that each bring a checker to `point`.
 * @param {Staging} staging @param {number} point
 */
function stepsMaking(staging, point) {
  const arriving = (/** @type {number} */ node) =>
    staging.edgesAt(node).filter((edge) => edge.to === point);
  for (const first of arriving(staging.node)) {
    const [second] = arriving(first.node);
    if (second) return [first, second];
  }
  return [];
}

/**
 * @param {Staging} staging @param {number} point
 * @param {{ swapped: boolean, occupied: boolean }} tap `occupied` is by the mover's checkers.
 * @returns {Edge[]} The steps to take, if any.
 */
export function quickSteps(staging, point, { swapped, occupied }) {
  if (!occupied) return stepsMaking(staging, point);
  const step = stepFrom(staging, point, swapped);
  return step ? [step] : [];
}
