// Keeps the page in step with the server: old pushes are dropped, missed ones asked for,
// and a roll or play that got no answer is sent again. Its turn number makes that safe.
import { send } from "../socket.js";
import { byId, onPush, table } from "./page.js";

const VERSION = /^<\w+ id="(table|clock|pulse)"[^>]*? data-version="(\d+)"/;

let shown = Number(table().dataset.version);
let unanswered = null;

/** Sends a command, naming the turn and game that the player is looking at. */
export function command(type, fields = {}) {
  const { turn, game } = table().dataset;
  const message = { type, turn: Number(turn), game: Number(game), ...fields };
  const sent = send(message);
  if (!sent || type === "roll" || type === "play") unanswered = message;
}

document.addEventListener("htmx:wsBeforeMessage", (event) => {
  const [, part, version] = VERSION.exec(event.detail.message) ?? [];
  if (part === "pulse") {
    if (Number(version) > shown) send({ type: "sync" });
  } else if (part) {
    if (Number(version) < shown) event.preventDefault();
    else shown = Number(version);
  }
});

onPush("table", (now, before) => {
  const moment = ({ dataset }) => `${dataset.turn} ${dataset.phase}`;
  if (before && moment(now) !== moment(before)) unanswered = null;
});

document.addEventListener("notice", ({ detail }) => {
  if (detail.reason && detail.reason !== "too_many_sockets") unanswered = null;
});

document.addEventListener("line-opened", () => {
  if (!unanswered) return;
  send(unanswered);
  if (!["roll", "play"].includes(unanswered.type)) unanswered = null;
});

document.addEventListener("line", ({ detail }) => {
  byId("line").hidden = detail !== "down";
});
