// Fetches the replay's turns, each once.

const fetched = new Map();

async function request(address) {
  const response = await fetch(address, { headers: { "HX-Request": "true" }, cache: "no-store" });
  if (!response.ok) throw new Error(`${response.status} for ${address}`);
  return response.text();
}

/** The markup of the turn at this address, or null if it cannot be had just now. */
export function fetchStep(address) {
  if (!fetched.has(address)) {
    const forget = () => {
      fetched.delete(address);
      return null;
    };
    fetched.set(address, request(address).catch(forget));
  }
  return fetched.get(address);
}
