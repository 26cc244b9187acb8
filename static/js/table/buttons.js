// Buttons, confirmations and shortcut keys.
import { notify } from "../notice.js";
import { command } from "./line.js";
import { byId, onPush, stage, table, word } from "./page.js";
import { done, undo } from "./turn.js";

const SHORTCUTS = { r: "roll", u: "undo", d: "done" };

stage.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  const { send, confirm, share } = button.dataset;
  if (button.id === "undo") undo();
  else if (button.id === "done") done();
  else if (send) command(send);
  else if (share) copyLink(new URL(share, location).href);
  else if (confirm) {
    byId("menu").hidePopover();
    byId(confirm).showModal();
  }
});

stage.addEventListener("submit", (event) => {
  if (event.target.id !== "add-bot") return;
  event.preventDefault();
  const lowering = Boolean(event.target.querySelector("[data-lower-stake]"));
  command("add_bot", { level: event.target.elements.level.value, lower_stake: lowering });
});

// Single letters act only while the focus is on the table itself (WCAG 2.1.4).
stage.addEventListener("keydown", (event) => {
  const elsewhere = !table().contains(event.target) || event.target.matches("input, select");
  if (elsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  if (key in SHORTCUTS) byId(SHORTCUTS[key])?.click();
  if (key === "t" && byId("typed-play")) {
    event.preventDefault();
    byId("typed-play").focus();
  }
});

async function copyLink(link) {
  byId("invitation").select();
  try {
    await navigator.clipboard.writeText(link);
  } catch {
    // Plain HTTP has no clipboard API.
    if (!document.execCommand("copy")) return;
  }
  notify(word("copied"));
}

function updateConfirmations(before) {
  const { resignPoints, game, playing } = table().dataset;
  byId("ask-resign").disabled = !resignPoints;
  byId("ask-forfeit").disabled = playing === undefined;
  for (const line of byId("confirm-resign").querySelectorAll("[data-points]")) {
    line.hidden = line.dataset.points !== resignPoints;
  }
  // A confirmation must not outlive the game that it was about.
  if (!resignPoints || game !== before?.dataset.game) byId("confirm-resign").close();
  if (playing === undefined) byId("confirm-forfeit").close();
}

onPush("table", (now, before) => {
  if (byId("ask-resign")) updateConfirmations(before);
  const invitation = byId("invitation");
  if (invitation) invitation.value = new URL(byId("invite").dataset.share, location).href;
  const rematch = now.querySelector("[data-follow]");
  if (rematch && before && !before.querySelector("[data-follow]")) location.assign(rematch.href);
});
