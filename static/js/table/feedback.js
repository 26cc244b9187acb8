// What a new board sounds like, what screen readers are told, and the tab's title.
import { prefersStillness } from "../board/pieces.js";
import { announce, onPush, textOf, word } from "./page.js";
import { playSound } from "./sound.js";

const SPOKEN = "#status p, #claim, .window h2, .window p:not(.countdown), .scores tr";
const title = document.title;
let spoken = [];

const isMyTurn = (table) => ["roll", "move"].includes(table.dataset.phase);

function rollOf(table) {
  const thrown = table.querySelector(".throw:not([data-state=spent], [data-state=passed])");
  return thrown ? `${table.dataset.turn} ${textOf(thrown)}` : "";
}

function tumble(table) {
  playSound("dice");
  if (prefersStillness()) return;
  table.querySelectorAll(".die").forEach((die, index) => {
    const from = `translateY(${index % 2 ? -60 : 50}%) rotate(${index % 2 ? 200 : -160}deg)`;
    die.animate(
      { transform: [`${from} scale(1.3)`, "none"] },
      { duration: 260, easing: "ease-out" },
    );
  });
}

function speak(table) {
  const lines = [...table.querySelectorAll(SPOKEN)].map((line) => {
    const copy = line.cloneNode(true);
    copy.querySelector("#moves-left")?.remove();
    return textOf(copy);
  });
  const fresh = lines.filter((line) => !spoken.includes(line));
  spoken = lines;
  if (fresh.length) announce(fresh.join(" "));
}

onPush("table", (now, before) => {
  document.title = isMyTurn(now) ? `● ${word("your-turn")} · ${title}` : title;
  speak(now);
  if (!before) return;
  const { phase } = now.dataset;
  const outcome = now.querySelector("[data-outcome]")?.dataset.outcome;
  if (phase !== before.dataset.phase) {
    if (outcome) playSound(outcome);
    else if (before.dataset.phase === "waiting" && phase !== "match-over") playSound("start");
    else if (isMyTurn(now) && !isMyTurn(before)) playSound("turn");
  }
  if (rollOf(now) && rollOf(now) !== rollOf(before)) tumble(now);
});

onPush("presence", (now, before) => {
  if (now.dataset.black === "off" && before?.dataset.black === "on") {
    const card = document.querySelector(".card.black");
    announce(`${textOf(card.querySelector("b"))}: ${textOf(card.querySelector(".offline"))}`);
  }
});
