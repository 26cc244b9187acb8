import assert from "node:assert/strict";
import { test } from "node:test";

import { Staging } from "../../static/js/board/staging.js";

// A checker on 5 and one on 2, with 4-2.
const BEARING_OFF = ";2.2.0;3.4.0;5.4.0;5.4.1 5.2.2 2.2.3";
// One checker on 13 with 5-3, and a blot on 8.
const TWO_ROUTES = ";8.3.0;10.5.0;13.5.1* 13.3.2";

const landings = (route) => route.map((edge) => edge.to);

test("a play is complete only at the end of a path", () => {
  const staging = new Staging(BEARING_OFF, 2);
  assert.deepEqual(staging.sources, new Set([5, 2]));
  staging.taken.push(staging.edgeFor([5, 1]));
  assert.deepEqual([staging.complete, staging.movesLeft], [false, 1]);
  staging.taken.push(staging.edgeFor([2, 0]));
  assert.deepEqual([staging.complete, staging.movesLeft], [true, 0]);
  assert.equal(JSON.stringify(staging.steps), "[[5,1],[2,0]]");
});

test("a step outside the graph has no edge", () => {
  assert.equal(new Staging(BEARING_OFF, 2).edgeFor([5, 2]), undefined);
});

test("a board with no graph offers nothing", () => {
  const staging = new Staging("", 0);
  assert.deepEqual([staging.sources.size, staging.complete], [0, false]);
});

test("two routes are offered only when they hit differently", () => {
  const routes = (graph) => new Staging(graph, 2).routesFrom(13).get(5).map(landings).join(" ");
  assert.equal(routes(TWO_ROUTES), "8,5 10,5");
  assert.equal(routes(TWO_ROUTES.replace("*", "")), "8,5");
});
