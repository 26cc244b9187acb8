// SHA-256 and its HMAC. Browsers offer their own only on HTTPS and localhost, so a phone that
// reaches the site over plain HTTP gets the ones written out here (FIPS 180-4, RFC 2104).

const BLOCK_BYTES = 64;

const PRIMES = [];
for (let n = 2; PRIMES.length < 64; n++) if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);
const fractionBits = (root) => ((root % 1) * 2 ** 32) | 0;
const START = PRIMES.slice(0, 8).map((prime) => fractionBits(Math.sqrt(prime)));
const ROUNDS = PRIMES.map((prime) => fractionBits(Math.cbrt(prime)));

const turn = (word, bits) => (word >>> bits) | (word << (32 - bits));

function padded(bytes) {
  const blocks = new Uint8Array(Math.ceil((bytes.length + 9) / BLOCK_BYTES) * BLOCK_BYTES);
  blocks.set([...bytes, 0x80]);
  const view = new DataView(blocks.buffer);
  view.setUint32(blocks.length - 4, bytes.length * 8);
  return view;
}

function schedule(view, offset) {
  const words = Array.from({ length: 16 }, (_, index) => view.getInt32(offset + 4 * index));
  while (words.length < ROUNDS.length) {
    const [far, near] = [words.at(-15), words.at(-2)];
    const first = turn(far, 7) ^ turn(far, 18) ^ (far >>> 3);
    const second = turn(near, 17) ^ turn(near, 19) ^ (near >>> 10);
    words.push((words.at(-16) + first + words.at(-7) + second) | 0);
  }
  return words;
}

function round([a, b, c, d, e, f, g, h], word, index) {
  const choice = (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g));
  const majority = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
  const mixed = h + choice + ROUNDS[index] + word;
  return [(mixed + majority) | 0, a, b, c, (d + mixed) | 0, e, f, g];
}

function ownSha256(bytes) {
  const view = padded(bytes);
  let state = START;
  for (let offset = 0; offset < view.byteLength; offset += BLOCK_BYTES) {
    const stirred = schedule(view, offset).reduce(round, state);
    state = state.map((word, index) => (word + stirred[index]) | 0);
  }
  return Uint8Array.from(state.flatMap((word) => [24, 16, 8, 0].map((bits) => word >>> bits)));
}

export async function sha256(bytes) {
  if (!crypto.subtle) return ownSha256(bytes);
  return new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
}

/** For a key of one block at most. */
export async function hmac(key, message) {
  const masked = (mask) => Array.from({ length: BLOCK_BYTES }, (_, i) => (key[i] ?? 0) ^ mask);
  const inner = await sha256(Uint8Array.from([...masked(0x36), ...message]));
  return sha256(Uint8Array.from([...masked(0x5c), ...inner]));
}
