// The player's own turn: staging a play, Undo, Done, typed plays and hints.
import { BoardInput } from "../board/input.js";
import { playBack } from "../board/playback.js";
import { BAR } from "../board/staging.js";
import { notify } from "../notice.js";
import { command } from "./line.js";
import { announce, byId, memory, onPush, stage, table, word } from "./page.js";
import { playSound } from "./sound.js";

// Kept across a reload, too.
const draft = memory("sessionStorage", `tavla:draft:${stage.dataset.table}`);

let skipPlayback = () => {};

const input = new BoardInput(stage, {
  onChange: showProgress,
  onTouch: () => skipPlayback(),
  onStuck: () => notify(word(input.staging.sources.has(BAR) ? "bar-first" : "stuck")),
});

function stepSound(step) {
  playSound(step.hit ? "hit" : "step");
}

function showProgress(edge) {
  const { phase, turn } = table().dataset;
  if (phase !== "move") return;
  const { staging, locked } = input;
  const left = word(locked ? "sending" : `left-${staging.movesLeft}`);
  // A button that is disabled while it has the focus would swallow the next key.
  const stranded = document.activeElement.matches("#undo, #done") && !staging.taken.length;
  if (stranded) input.board.querySelector("[data-movable]")?.focus({ preventScroll: true });
  byId("undo").disabled = locked || !staging.taken.length;
  byId("done").disabled = locked || !staging.complete;
  byId("moves-left").textContent = left;
  draft.write({ turn, steps: staging.steps });
  if (!edge) return;
  stepSound(edge);
  announce(`${staging.steps.map((step) => step.join("/")).join(" ")}. ${left}`);
  if (staging.complete && document.activeElement.matches(".place:focus-visible")) {
    byId("done").focus();
  }
}

export function undo() {
  input.undo();
}

export function done() {
  if (input.locked || !input.staging.complete) return;
  command("play", { steps: input.staging.steps });
  input.lock(true);
}

onPush("table", (now, before) => {
  const { turn, phase, playedTurn } = now.dataset;
  const staged = input.locked ? input.staging.steps.map((step) => step.join("/")).join(" ") : "";
  const sameTurn = before?.dataset.turn === turn && before.dataset.phase === phase;
  const { selected, locked } = sameTurn ? input : {};
  const kept = draft.read();
  skipPlayback();
  input.load({ steps: kept?.turn === turn ? kept.steps : [], selected, locked });
  if (!sameTurn && byId("typed") && before?.dataset.phase === "move") byId("typed").reset();

  const { played, playedBy } = input.board.dataset;
  const alreadySeen = playedBy === "white" && played.replaceAll("*", "") === staged;
  const isNew = before && before.dataset.playedTurn !== playedTurn;
  if (isNew && played && !alreadySeen && !input.staging.taken.length) {
    skipPlayback = playBack(input.board, stepSound);
  }
});

document.addEventListener("notice", ({ detail }) => {
  if (detail.reason && input.locked) input.lock(false);
  if (detail.hint && detail.turn === table().dataset.turn && !input.locked) {
    input.stage(JSON.parse(detail.hint));
  }
});

// Enter in an empty box does the obvious thing, so a whole match can be played from it.
byId("typed")?.addEventListener("submit", (event) => {
  event.preventDefault();
  const text = byId("typed-play").value.trim();
  if (text) command("play", { text });
  else stage.querySelector(":is(#roll, #done, #continue):enabled")?.click();
});
