import { notify } from "../notice.js";
import { send } from "../socket.js";
import { announce, byId, onSwap, textOf } from "./page.js";
import { playSound } from "./sound.js";

function startChat(chat) {
  // A guest has the phrases alone.
  const box = byId("say")?.elements.text;
  let newest = null;
  let unsent = null;

  chat.addEventListener("click", ({ target }) => {
    if (target.dataset.phrase) send({ type: "chat", phrase: target.dataset.phrase });
  });
  chat.addEventListener("toggle", markRead);
  document.addEventListener("visibilitychange", markRead);
  byId("mute").addEventListener("change", ({ target }) => {
    send({ type: "mute", muted: target.checked });
  });
  byId("say")?.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!send({ type: "chat", text: box.value })) return;
    [unsent, box.value] = [box.value, ""];
  });
  // A refused line goes back into the box.
  document.addEventListener("notice", ({ detail }) => {
    if (detail.reason?.startsWith("chat_") && unsent && !box.value) box.value = unsent;
  });

  onSwap("chat-lines", (list) => {
    byId("mute").checked = "muted" in list.dataset;
    const lines = [...list.querySelectorAll("[data-line]")];
    const fresh = newest === null ? [] : lines.filter((line) => line.dataset.line > newest);
    newest = Math.max(newest, ...lines.map((line) => Number(line.dataset.line)));
    for (const line of fresh) {
      if (line.matches(".mine")) unsent = null;
      else receive(chat, textOf(line.firstElementChild));
    }
    markRead();
  });
}

function receive(chat, text) {
  playSound("chat");
  if (chat.getClientRects().length) return announce(text);
  notify(text);
}

function markRead() {
  const list = byId("chat-lines");
  const { unread } = list.dataset;
  const inView = unread && !document.hidden && list.getClientRects().length;
  if (inView && send({ type: "read", line: Number(unread) })) {
    delete list.dataset.unread;
  }
  byId("chat-toggle").toggleAttribute("data-unread", "unread" in list.dataset);
}

if (byId("chat")) startChat(byId("chat"));
