// @ts-check
// A tournament's page: sharing it, and asking before what cannot be undone.
import "./live.js";

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const share = /** @type {HTMLDialogElement} */ (part("share"));
const confirmation = /** @type {HTMLDialogElement} */ (part("confirm"));
const link = /** @type {HTMLInputElement} */ (part("link"));

part("share-button").addEventListener("click", () => share.showModal());

part("copy").addEventListener("click", async () => {
  link.select();
  // A café's own server may have no HTTPS, and so no clipboard API.
  if (navigator.clipboard) await navigator.clipboard.writeText(link.value);
  else document.execCommand("copy");
  part("copy").textContent = part("copy").dataset.done ?? "";
});

part("send").hidden = !navigator.share;
part("send").addEventListener("click", () => {
  navigator.share({ title: document.title, url: link.value }).catch(() => {});
});

document.addEventListener("click", (event) => {
  const button = event.target instanceof Element && event.target.closest("[data-confirm]");
  if (!(button instanceof HTMLButtonElement)) return;
  event.preventDefault();
  const yes = /** @type {HTMLButtonElement} */ (confirmation.querySelector(".danger"));
  part("question").textContent = button.dataset.confirm ?? "";
  yes.textContent = button.textContent;
  yes.formAction = button.formAction;
  confirmation.showModal();
});
