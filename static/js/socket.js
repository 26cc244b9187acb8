// Keeps htmx's socket alive. Its state goes out as a `line` event: up, down or ended.

// The server speaks at least every six seconds.
const SILENT_MS = 8000;
const RETRY_MS = 4000;
const HTMX_RETRIES_AFTER = [1006, 1011, 1012, 1013];
const FINAL_CODES = [4401, 4404];

let socket = null;
let wrapper = null;
let state = "connecting";
let watchdog = 0;

function report(next) {
  if (state === next || state === "ended") return;
  state = next;
  document.dispatchEvent(new CustomEvent("line", { detail: state }));
}

function expectWordWithin(ms) {
  clearTimeout(watchdog);
  if (state === "ended") return;
  watchdog = setTimeout(() => {
    report("down");
    wrapper?.reconnect();
  }, ms);
}

/** False if the line is not open. Nothing is queued: the caller knows what is worth resending. */
export function send(message) {
  if (socket?.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify(message));
  expectWordWithin(RETRY_MS);
  return true;
}

htmx.config.wsReconnectDelay = (tries) => Math.min(250 * 2 ** tries, 2500) * (0.5 + Math.random());

htmx.createWebSocket = (url) => {
  if (socket) {
    // Otherwise the old socket's late close would make htmx replace the new one.
    socket.onclose = socket.onerror = null;
    socket.close();
  }
  socket = new WebSocket(url);
  expectWordWithin(state === "down" ? RETRY_MS : SILENT_MS);
  return socket;
};

document.addEventListener("htmx:wsOpen", ({ detail }) => {
  wrapper = detail.socketWrapper;
  document.dispatchEvent(new CustomEvent("line-opened"));
});

document.addEventListener("htmx:wsBeforeMessage", () => {
  report("up");
  expectWordWithin(SILENT_MS);
});

document.addEventListener("htmx:wsClose", ({ detail }) => {
  const { code } = detail.event;
  report(FINAL_CODES.includes(code) ? "ended" : "down");
  expectWordWithin(HTMX_RETRIES_AFTER.includes(code) ? SILENT_MS : RETRY_MS);
});
