import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { createHash, createHmac } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { URL } from "node:url";

import { audit } from "../../static/js/review/audit.js";
import { hmac, sha256 } from "../../static/js/review/sha256.js";

const LOG = JSON.parse(readFileSync(new URL("../releases/1.0/match.json", import.meta.url)));
const SEEN = { commitment: LOG.commitment, seed: LOG.seeds[0], seat: 0 };

const facesOf = (log) =>
  log.games.flatMap((game) => [game.opening_dice, game.turns.map((turn) => turn.dice)]).flat(2);

async function failures(log, shown = facesOf(log), seen = SEEN) {
  const findings = await audit(log, shown, seen);
  return findings.filter(({ outcome }) => outcome !== "passed").map(({ say }) => say);
}

test("a match logged by the server passes", async () => {
  assert.deepEqual(await failures(LOG), []);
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
