// The "Check the dice" button.
import { audit } from "./audit.js";

const panel = document.getElementById("dice-check");

function line(tag, { outcome, say, details = {} }) {
  const sentence = panel.getAttribute(`data-say-${say}`);
  const textContent = sentence.replace(/{(\w+)}/g, (_, name) => details[name]);
  return Object.assign(document.createElement(tag), { className: outcome, textContent });
}

function seenAtTheTable() {
  try {
    return JSON.parse(localStorage.getItem(`tavla:dice:${panel.dataset.table}`));
  } catch {
    return null;
  }
}

async function check() {
  const response = await fetch(panel.dataset.log);
  const shown = [...document.querySelectorAll("[data-die]")].map((die) => die.textContent);
  const findings = await audit(await response.json(), shown, seenAtTheTable());
  const outcome = findings.some((finding) => finding.outcome === "failed") ? "failed" : "passed";
  const list = document.createElement("ul");
  list.append(...findings.map((finding) => line("li", finding)));
  document.getElementById("log").dataset.checked = outcome;
  return [line("p", { outcome, say: outcome }), list];
}

document.getElementById("check-dice")?.addEventListener("click", async () => {
  const report = document.getElementById("dice-findings");
  report.replaceChildren();
  const unreadable = () => [line("p", { outcome: "unknown", say: "unreadable" })];
  report.replaceChildren(...(await check().catch(unreadable)));
});
