// Brings each section to life, whether it came with the page, from a link or with Back.
import { startExercise } from "./exercise.js";
import { showProgress } from "./progress.js";

const started = new WeakSet();

function start() {
  for (const root of document.querySelectorAll("[data-exercise]")) {
    if (!started.has(root)) startExercise(root);
    started.add(root);
  }
  showProgress();
}

document.addEventListener("htmx:historyRestore", start);
document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id !== "guide") return;
  start();
  target.querySelector("h1").focus({ preventScroll: true });
});

// When a section cannot be fetched, follow its link the ordinary way so that the reader sees why.
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, ({ target }) => target.href && location.assign(target.href));
}

// Back has a request of its own, which htmx neither cancels nor watches for failure.
let restoring = null;
document.addEventListener("htmx:historyCacheMiss", ({ detail: { xhr } }) => {
  const overtaken = restoring;
  restoring = xhr;
  overtaken?.abort();
  xhr.addEventListener("loadend", () => {
    if (xhr === restoring && xhr.status !== 200) location.reload();
  });
});

start();
