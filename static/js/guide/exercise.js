// One exercise: the learner stages any steps that the dice reach, and the server judges them.
import { BoardInput } from "../board/input.js";
import { markSolved } from "./progress.js";

// Long enough to see where the forbidden step went.
const TAKE_BACK_MS = 700;

export function startExercise(root) {
  const form = root.querySelector("form");
  const verdict = root.querySelector(".verdict");
  const failure = root.querySelector("[data-failure]");
  const answer = root.querySelector("[data-answer]");
  const [restart, undo] = form.querySelectorAll("[data-action]");
  const field = Object.assign(form.elements.play, { type: "hidden", name: "steps", value: "" });
  const input = new BoardInput(root, { onChange });
  let takeBack = 0;
  let judging = true;

  function onChange() {
    const { steps, complete } = input.staging;
    const text = steps.map((step) => step.join("/")).join(" ");
    undo.disabled = restart.disabled = !steps.length;
    if (text === field.value) return;
    field.value = text;
    clearTimeout(takeBack);
    htmx.trigger(form, "htmx:abort");
    if (!judging) return;
    verdict.replaceChildren();
    if (complete) form.requestSubmit();
  }

  function withoutJudging(change) {
    judging = false;
    change();
    judging = true;
  }

  verdict.addEventListener("htmx:afterSwap", () => {
    const said = verdict.querySelector("[data-outcome]").dataset;
    clearTimeout(takeBack);
    verdict.scrollIntoView({ block: "nearest" });
    if (said.outcome === "solved") markSolved(root.dataset.exercise);
    if ("takeBack" in said) {
      takeBack = setTimeout(() => withoutJudging(() => input.undo()), TAKE_BACK_MS);
    }
  });

  form.addEventListener("htmx:beforeRequest", () => (failure.hidden = true));
  for (const name of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
    form.addEventListener(name, (event) => {
      event.preventDefault();
      failure.hidden = false;
    });
  }
  undo.addEventListener("click", () => input.undo());
  restart.addEventListener("click", () => input.stage([]));
  answer.addEventListener("toggle", () => {
    verdict.replaceChildren();
    withoutJudging(() => input.stage(answer.open ? JSON.parse(answer.dataset.answer) : []));
  });

  for (const part of root.querySelectorAll("[data-needs-script]")) part.hidden = false;
  input.load();
}
