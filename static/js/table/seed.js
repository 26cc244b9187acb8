// Having seen the commitment, the browser adds its own randomness to the dice, and keeps both
// for "Check the dice".
import { send } from "../socket.js";
import { byId, memory, onPush, stage } from "./page.js";

const kept = memory("localStorage", `tavla:dice:${stage.dataset.table}`);

function randomSeed() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

onPush("table", (table, before) => {
  const { commitment } = table.dataset;
  byId("commitment").textContent = commitment;
  const asking = table.querySelector("[data-seed-for]");
  // The socket opens with a push of its own, so the page's first table need not be answered.
  if (!asking || !before) return;
  let record = kept.read();
  if (record?.commitment !== commitment) {
    record = { commitment, seed: randomSeed(), seat: Number(asking.dataset.seedFor) };
    kept.write(record);
  }
  send({ type: "seed", commitment, seed: record.seed });
});
