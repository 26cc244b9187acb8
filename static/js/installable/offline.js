// @ts-check
// Shown in place of a page that could not be fetched, and goes on to it once the site answers.
export {};

const RETRY_MS = 2000;
const PATIENCE_MS = 8000;
const ownPath = /** @type {string} */ (document.body.dataset.offline);
let timer = 0;

async function retry() {
  const isUp = await fetch(ownPath, { method: "HEAD", signal: AbortSignal.timeout(PATIENCE_MS) })
    .then((answer) => answer.ok)
    .catch(() => false);
  clearTimeout(timer);
  if (!isUp) timer = setTimeout(retry, RETRY_MS);
  else if (location.pathname === ownPath) location.replace("/");
  else location.reload();
}

addEventListener("online", retry);
timer = setTimeout(retry, RETRY_MS);
