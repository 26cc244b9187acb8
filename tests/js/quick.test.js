import assert from "node:assert/strict";
import { test } from "node:test";

import { quickSteps } from "../../static/js/board/quick.js";
import { Staging } from "../../static/js/board/staging.js";

// Checkers on 8 and 6 with 3-1, where only the one on 8 can play the 3.
const GRAPH = ";6.1.0 5.1.0;8.3.0;7.3.0;8.3.1 6.1.2 8.1.3";

function tap(point, options) {
  const steps = quickSteps(new Staging(GRAPH, 2), point, { occupied: true, ...options });
  return steps.map(({ from, to }) => `${from}/${to}`).join(" ");
}

test("a checker moves by the first die, or by the one that it can", () => {
  assert.equal(tap(8), "8/5");
  assert.equal(tap(8, { swapped: true }), "8/7");
  assert.equal(tap(6), "6/5");
  assert.equal(tap(13), "");
});

test("an empty point is made only if two checkers reach it", () => {
  assert.equal(tap(5, { occupied: false }), "8/5 6/5");
  assert.equal(tap(7, { occupied: false }), "");
  assert.equal(tap(4, { occupied: false }), "");
});
