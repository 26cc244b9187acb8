// @ts-check
// Having seen the commitment, the browser adds its own randomness to the dice, and keeps both
// for "Check the dice".
import { send } from "../socket.js";
import { byId, memory, onTable, stage, table } from "./page.js";

const kept = memory("localStorage", `tavla:dice:${stage.dataset.table}`);

function randomSeed() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

onTable(({ commitment }, before) => {
  if (commitment !== before?.commitment) byId("commitment").textContent = commitment;
  const seat = table.querySelector("[data-seed-for]")?.getAttribute("data-seed-for");
  // The socket opens with a push of its own, so the page's first table need not be answered.
  if (!seat || !before) return;
  let record = kept.read();
  if (record?.commitment !== commitment) {
    record = { commitment, seed: randomSeed(), seat: Number(seat) };
    kept.write(record);
  }
  send({ type: "seed", commitment, seed: record.seed });
});
