// A position to play. A play made on the board is written into the form, and the server judges it.
import { BoardInput } from "../board/input.js";
import { drawArrows } from "./pointers.js";
import { enablePreviews } from "./previews.js";

const [holder, answer, play, undo, done] = ["attempt", "answer", "play", "undo", "done"].map((id) =>
  document.getElementById(id),
);

function takeAnswer() {
  const input = new BoardInput(holder, { onChange });
  let written = "";

  function onChange() {
    const { steps, complete } = input.staging;
    const staged = steps.map((step) => step.join("/")).join(" ");
    if (staged !== written) play.value = written = staged;
    undo.disabled = !steps.length;
    done.disabled = !complete && play.value.trim() === written;
  }

  input.load();
  play.addEventListener("input", onChange);
  undo.addEventListener("click", () => input.undo());
}

if (answer) {
  takeAnswer();
} else {
  const previews = holder.closest("[data-previews]");
  if (previews) enablePreviews(previews);
  else drawArrows(holder);
  document.getElementById("judgement").focus({ preventScroll: true });
}
