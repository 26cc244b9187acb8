// @ts-check
// Fetches "Waiting for you" afresh whenever the socket says that one of the player's tables changed.
import { isBusy, whenIdle } from "./attention.js";

// Time left is shown to the minute at best.
const TIME_LEFT_MS = 60_000;

function refresh() {
  const waiting = document.getElementById("waiting");
  if (!waiting || document.hidden) return;
  if (isBusy(waiting)) whenIdle(waiting, refresh);
  else waiting.dispatchEvent(new Event("stale"));
}

// Before, since htmx says nothing after a message that a script has taken for itself.
document.addEventListener("htmx:wsBeforeMessage", (event) => {
  const { message } = /** @type {CustomEvent} */ (event).detail;
  if (/id="(daily-turns|calls)"/.test(message)) refresh();
});
// Nobody asked for this request, and it is made again soon.
for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, (event) => {
    if (event.target === document.getElementById("waiting")) event.preventDefault();
  });
}
document.addEventListener("visibilitychange", refresh);
setInterval(refresh, TIME_LEFT_MS);
