// @ts-check
// What pushes must not disturb, and the clocks that run between them.
const root = /** @type {HTMLElement} */ (document.getElementById("tournament"));
// A phone's own clock may be minutes out.
const serverAhead = Number(root.dataset.now) * 1000 - Date.now();

let focusedId = "";
let scrolled = 0;

function tick() {
  for (const clock of root.querySelectorAll("[data-until]")) {
    const until = Number(clock.getAttribute("data-until"));
    const left = Math.max(0, Math.floor(until - (Date.now() + serverAhead) / 1000));
    clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  }
}

document.addEventListener("htmx:wsBeforeMessage", () => {
  focusedId = document.activeElement?.id ?? "";
  scrolled = document.getElementById("bracket")?.scrollLeft ?? 0;
});

document.addEventListener("htmx:wsAfterMessage", () => {
  if (document.activeElement === document.body) {
    document.getElementById(focusedId)?.focus({ preventScroll: true });
  }
  const bracket = document.getElementById("bracket");
  if (bracket) bracket.scrollLeft = scrolled;
  tick();
});

tick();
setInterval(tick, 500);
