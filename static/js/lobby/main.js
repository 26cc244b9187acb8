// Tells the socket which list is on the page, and shows what comes back.
import { send } from "../socket.js";
import { isBusy, whenIdle } from "./attention.js";
import { patch } from "./rows.js";

const listing = () => document.getElementById("listing");
let latest = null;

function watch() {
  latest = null;
  const { filter, page } = listing().dataset;
  send({ type: "watch", query: `${filter}&page=${page}` });
}

function show() {
  if (!latest) return;
  const holdPlaces = isBusy(listing());
  patch(listing(), latest.cloneNode(true), { holdPlaces });
  if (holdPlaces) whenIdle(listing(), show);
}

document.addEventListener("htmx:wsBeforeMessage", (event) => {
  if (!event.detail.message.startsWith('<div id="listing"')) return;
  event.preventDefault();
  const pushed = new DOMParser().parseFromString(event.detail.message, "text/html").body.firstChild;
  const { filter, page } = listing().dataset;
  // A push for the filter before this one may still be on its way.
  if (pushed.dataset.filter !== filter || pushed.dataset.page !== page) return;
  latest = pushed;
  show();
});

document.addEventListener("line", ({ detail }) => {
  document.getElementById("offline").hidden = detail !== "down";
});
document.addEventListener("line-opened", watch);
document.addEventListener("htmx:afterSwap", ({ target }) => target.id === "results" && watch());
watch();
