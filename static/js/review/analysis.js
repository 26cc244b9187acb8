// The analysis page: arrows on each mistake, and a chart that leads into the replay.
import { moveCursor, turnAt } from "./chart.js";
import { enablePreviews } from "./previews.js";

for (const card of document.querySelectorAll("[data-previews]")) enablePreviews(card);

const plot = document.getElementById("chart");
const { replay, side } = plot.dataset;
const turns = Number(plot.dataset.turns);

plot.addEventListener("pointermove", (event) =>
  moveCursor(plot, turnAt(plot, event, turns), turns),
);
plot.addEventListener("click", (event) => {
  location.href = `${replay}${turnAt(plot, event, turns)}/?side=${side}`;
});
