// @ts-check
// Shown in place of a page that could not be fetched, and goes on to it once the site answers.

const RETRY_MS = 2000;
const PATIENCE_MS = 8000;
const ownPath = /** @type {string} */ (document.body.dataset.offline);
let timer = 0;

async function retry() {
  const options = { method: "HEAD", signal: AbortSignal.timeout(PATIENCE_MS) };
  const answer = await fetch(ownPath, { ...options, cache: "no-store" }).catch(() => null);
  clearTimeout(timer);
  if (!answer?.ok) timer = setTimeout(retry, RETRY_MS);
  else if (location.pathname === ownPath) location.replace("/");
  else location.reload();
}

addEventListener("online", retry);
timer = setTimeout(retry, RETRY_MS);
