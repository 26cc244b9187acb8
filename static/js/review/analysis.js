// The analysis page: arrows on each mistake, and a chart that leads into the replay.
import { moveCursor, turnAt } from "./chart.js";
import { drawArrows } from "./pointers.js";

for (const card of document.querySelectorAll(".mistake-card")) {
  const holder = card.querySelector("[data-arrows]");
  const rows = [...card.querySelectorAll("[data-choice]")];
  const preview = (shown) => {
    for (const row of rows) row.ariaCurrent = row === shown ? "true" : null;
    Object.assign(holder.dataset, { arrows: shown.dataset.choice, grade: shown.dataset.grade });
    drawArrows(holder);
  };
  for (const row of rows) {
    for (const type of ["pointerenter", "focusin"]) row.addEventListener(type, () => preview(row));
    row.addEventListener("focusout", () => preview(rows[0]));
  }
  card.addEventListener("pointerleave", ({ pointerType }) => {
    if (pointerType === "mouse") preview(rows[0]);
  });
  drawArrows(holder);
}

const plot = document.getElementById("chart");
const { replay, side } = plot.dataset;
const turns = Number(plot.dataset.turns);

plot.addEventListener("pointermove", (event) =>
  moveCursor(plot, turnAt(plot, event, turns), turns),
);
plot.addEventListener("click", (event) => {
  location.href = `${replay}${turnAt(plot, event, turns)}/?side=${side}`;
});
