// The rules drawer. Its links scroll without adding to the history, so Back still leaves the table.
import { byId } from "./page.js";

const drawer = byId("rules");

drawer.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (!link) return;
  event.preventDefault();
  drawer.querySelector(link.hash).scrollIntoView();
});

document.addEventListener("keydown", ({ key, target }) => {
  if (key === "Escape" && !target.closest(".place, dialog")) drawer.togglePopover(false);
});
