// Keeps the page in step with the server: old pushes are dropped, missed ones asked for,
// and a roll or play that got no answer is sent again. Its turn number makes that safe.
import { send } from "../socket.js";
import { byId, onPush, table } from "./page.js";

const VERSION = /^<\w+ id="(table|clock|pulse)"[^>]*? data-version="(\d+)"/;

// A pulse that comes sooner than this after a command may only have crossed it.
const CROSSING_MS = 2000;

let shown = Number(table().dataset.version);
let unanswered = null;
let sentAt = 0;

/** Sends a command, naming the turn and game that the player is looking at. */
export function command(type, fields = {}) {
  const { turn, game } = table().dataset;
  deliver({ type, turn: Number(turn), game: Number(game), ...fields });
}

function deliver(message) {
  const sent = send(message);
  if (!sent || message.type === "roll" || message.type === "play") {
    unanswered = message;
    sentAt = performance.now();
  }
}

function resend() {
  const message = unanswered;
  unanswered = null;
  if (message) deliver(message);
}

document.addEventListener("htmx:wsBeforeMessage", (event) => {
  const [, part, version] = VERSION.exec(event.detail.message) ?? [];
  if (part === "pulse") {
    if (Number(version) > shown) send({ type: "sync" });
    else if (performance.now() - sentAt > CROSSING_MS) resend();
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

document.addEventListener("line-opened", resend);

document.addEventListener("line", ({ detail }) => {
  byId("line").hidden = detail !== "down";
});
