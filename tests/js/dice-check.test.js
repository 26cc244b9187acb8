import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { createHash, createHmac } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { URL } from "node:url";

import { audit } from "../../static/js/review/audit.js";
import { hmac, sha256 } from "../../static/js/review/sha256.js";

const released = (path) =>
  JSON.parse(readFileSync(new URL(`../releases/${path}`, import.meta.url)));
const LOG = released("1.0/match.json");
const SEEN = { commitment: LOG.commitment, seed: LOG.seeds[0], seat: 0 };

const facesOf = (log) =>
  log.games
    .flatMap((game) => [game.opening_dice, game.turns.map((turn) => (turn.rung ? [] : turn.dice))])
    .flat(2);

async function failures(log, shown = facesOf(log), seen = SEEN) {
  const findings = await audit(log, shown, seen);
  return findings.filter(({ outcome }) => outcome !== "passed").map(({ say }) => say);
}

test("a match logged by the server passes", async () => {
  assert.deepEqual(await failures(LOG), []);
});

test("so do Hapis and Gülbahar, whose rungs draw no dice", async () => {
  const logs = Object.values(released("1.2/facts.json").other_games.finished).map(({ log }) => log);
  assert.ok(logs.some((log) => log.games[0].turns.some((turn) => turn.rung)));
  for (const log of logs) assert.deepEqual(await failures(log, facesOf(log), null), ["not-seen"]);
});

test("a match that is played on may begin with another match's dice", async () => {
  const log = globalThis.structuredClone(LOG);
  log.games[0].turns.unshift({ dice: [6, 6] });
  assert.deepEqual(await failures(log, facesOf(LOG)), ["die-wrong"]);
  assert.deepEqual(await failures({ ...log, start: { dice: [6, 6] } }, facesOf(LOG)), []);
});

test("each kind of tampering is named", async () => {
  const altered = globalThis.structuredClone(LOG);
  const { dice } = altered.games[0].turns[3];
  dice[0] = (dice[0] % 6) + 1;
  assert.deepEqual(await failures(altered), ["die-wrong"]);
  assert.deepEqual(await failures(LOG, facesOf(altered)), ["page-differs"]);
  assert.deepEqual(await failures({ ...LOG, secret: "00".repeat(32) }), ["unsealed", "die-wrong"]);
  assert.deepEqual(await failures(LOG, facesOf(LOG), { ...SEEN, seed: "1" }), ["seed-changed"]);
});

test("the hashes for plain HTTP agree with Node's at every padding length", async (context) => {
  context.mock.getter(globalThis.Crypto.prototype, "subtle", () => undefined);
  const key = Buffer.from(LOG.secret, "hex");
  for (let length = 0; length < 130; length++) {
    const bytes = Buffer.alloc(length, length);
    assert.deepEqual(Buffer.from(await sha256(bytes)), createHash("sha256").update(bytes).digest());
    const expected = createHmac("sha256", key).update(bytes).digest();
    assert.deepEqual(Buffer.from(await hmac(key, bytes)), expected);
  }
});
