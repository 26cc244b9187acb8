// @ts-check
// At a free bot table, asks the coach about each play that the player has just made.
import { enablePreviews } from "../review/previews.js";
import { byId, onTable, stage } from "../table/page.js";

const says = byId("coach-says");
const explains = byId("coach-explains");

let asking = new AbortController();

async function ask() {
  asking.abort();
  const { signal } = (asking = new AbortController());
  says.replaceChildren();
  const answer = document.createElement("template");
  try {
    const response = await fetch(says.dataset.address, { signal });
    if (!response.ok) throw new Error(response.statusText);
    answer.innerHTML = await response.text();
  } catch {
    // Silence would pass for praise.
    if (!signal.aborted) says.textContent = says.dataset.sayMissed;
    return;
  }
  const [verdict, explanation] = answer.content.children;
  if (!verdict) return;
  says.replaceChildren(verdict);
  explains.replaceChildren(explanation);
  enablePreviews(/** @type {HTMLElement} */ (explanation));
}

onTable((now, before) => {
  const hasPlayed = before?.phase === "move" && (now.phase !== "move" || now.turn !== before.turn);
  if (hasPlayed && stage.classList.contains("coached")) ask();
});
