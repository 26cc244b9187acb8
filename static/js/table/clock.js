// Counts down from the time that the server said was left. The device's own date plays no part.
import { notify } from "../notice.js";
import { announce, onPush, word } from "./page.js";
import { playSound } from "./sound.js";

const LOW_SECONDS = 10;
const TICKING_SECONDS = 5;

let timer = 0;

/** A drawer may lie over the clock, so then the warning is shown as well as spoken. */
function warn(name) {
  (document.querySelector(".drawer:popover-open") ? notify : announce)(word(name));
}

function run(clock) {
  const { leftMs, wholeMs } = clock.dataset;
  const endsAt = performance.now() + Number(leftMs);
  const onTurn = Boolean(clock.closest(".card"));
  const mine = "mine" in clock.dataset;
  const tick = () => {
    const left = Math.max(0, endsAt - performance.now());
    const seconds = Math.ceil(left / 1000);
    clock.querySelector("b").textContent = seconds;
    clock.style.setProperty("--left", left / Number(wholeMs));
    const low = onTurn && seconds <= LOW_SECONDS;
    if (mine && low && !("low" in clock.dataset)) warn("hurry");
    clock.toggleAttribute("data-low", low);
    if (mine && left && (seconds === LOW_SECONDS || seconds <= TICKING_SECONDS)) playSound("tick");
    if (left) timer = setTimeout(tick, (left % 1000) + 5);
  };
  tick();
}

onPush("clock", (clock, before) => {
  clearTimeout(timer);
  if (!clock?.dataset.leftMs) return;
  const extended = (element) => element?.matches("[data-mine][data-extension]");
  if (extended(clock) && before && !extended(before)) {
    warn("extension");
    playSound("warning");
  }
  run(clock);
});
