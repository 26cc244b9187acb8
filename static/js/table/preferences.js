// Settings take effect at once. The server saves a player's; a visitor's stay in the browser.
import { notify } from "../notice.js";
import { byId, memory, stage, word } from "./page.js";

const form = byId("preferences");
const boxes = [...form.querySelectorAll("[type=checkbox]")];
const visitors = form.hasAttribute("hx-post") ? null : memory("localStorage", "tavla:preferences");

function apply() {
  const chosen = boxes.filter((box) => box.checked).map((box) => box.name);
  stage.dataset.preferences = chosen.join(" ");
  visitors?.write(chosen);
}

const remembered = visitors?.read();
if (remembered) {
  for (const box of boxes) box.checked = remembered.includes(box.name);
  apply();
}

form.addEventListener("change", apply);
form.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!detail.successful) notify(word("unsaved"));
});
