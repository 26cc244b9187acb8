// @ts-check
// At an open table: sharing its invitation, and keeping the list of other tables still.
import { notify } from "../notice.js";
import { isBusy } from "./attention.js";

const field = () => /** @type {HTMLInputElement | null} */ (document.getElementById("invitation"));

function showInvitation() {
  const [input, copy] = [field(), document.getElementById("invite")];
  if (!input || !copy) return;
  input.value = new URL(copy.dataset.share ?? "", location.href).href;
  if (!("share" in navigator)) return;
  document.getElementById("share-invitation")?.removeAttribute("hidden");
  copy.classList.remove("primary");
}

/**
 * @param {HTMLInputElement} input
 * @param {string} done
 */
async function copyLink(input, done) {
  input.select();
  try {
    await navigator.clipboard.writeText(input.value);
  } catch {
    // Plain HTTP has no clipboard API.
    if (!document.execCommand("copy")) return;
  }
  notify(done);
}

document.addEventListener("click", ({ target }) => {
  const input = field();
  if (!input || !(target instanceof HTMLElement)) return;
  const { text, copied } = target.dataset;
  if (target.id === "invite") copyLink(input, copied ?? "");
  // Closing the share sheet rejects.
  if (target.id === "share-invitation") navigator.share({ text, url: input.value }).catch(() => {});
});

/** @param {Event} event */
const nearList = ({ target }) => (target instanceof Element ? target.closest(".near") : null);

document.addEventListener("htmx:beforeRequest", (event) => {
  const list = nearList(event);
  if (list && (document.hidden || isBusy(list))) event.preventDefault();
});

// The table says so when the connection is lost, and the list is asked for again anyway.
for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, (event) => nearList(event) && event.preventDefault());
}

document.addEventListener("table", showInvitation);
showInvitation();
