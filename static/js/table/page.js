// @ts-check
// The table's page, and the events by which its modules follow a push.

/** @typedef {Record<string, string>} Facts A copy of #table's data attributes. */

/** @param {string} id @returns {any} */
export const byId = (id) => document.getElementById(id);
/** @type {HTMLElement} */
export const stage = byId("stage");
/** @type {HTMLElement} */
export const table = byId("table");
/** @param {string} name @returns {string} */
export const word = (name) => byId("words").getAttribute(`data-${name}`);
/** @param {Event} event @param {string} selector @returns {any} */
export const within = ({ target }, selector) => /** @type {Element} */ (target).closest(selector);
/** @param {Facts} facts */
export const isMyTurn = ({ phase }) => phase === "roll" || phase === "move";

/** @param {string} name */
export function prefers(name) {
  return stage.dataset.preferences.split(" ").includes(name);
}

/** @param {Node} element */
export function textOf(element) {
  return element?.textContent.replace(/\s+/g, " ").trim() ?? "";
}

/** Speaks to screen readers. @param {string} text */
export function announce(text) {
  const announcer = byId("announcer");
  announcer.append(Object.assign(document.createElement("p"), { textContent: text }));
  while (announcer.children.length > 5) announcer.firstChild.remove();
}

/** @param {string} name @param {unknown} [detail] */
export function emit(name, detail) {
  document.dispatchEvent(new CustomEvent(name, { detail }));
}

/** @param {string} name @param {(detail: any) => void} callback */
export function on(name, callback) {
  document.addEventListener(name, (event) => callback(/** @type {CustomEvent} */ (event).detail));
}

/** Calls back now, and after every push of the table. @param {(now: Facts, before: Facts) => void} callback */
export function onTable(callback) {
  on("table", ({ now, before }) => callback(now, before));
  callback({ ...table.dataset }, null);
}

/**
 * Calls back whenever htmx has replaced the element with this id.
 * @param {string} id @param {(now: HTMLElement, before: HTMLElement) => void} callback
 */
export function onSwap(id, callback) {
  let known = byId(id);
  on("htmx:wsAfterMessage", () => {
    const before = known;
    known = byId(id);
    if (known !== before) callback(known, before);
  });
}

/**
 * Browser storage that may be switched off or full, in which case nothing is remembered.
 * @param {"localStorage" | "sessionStorage"} kind @param {string} key
 */
export function memory(kind, key) {
  return {
    read() {
      try {
        return JSON.parse(window[kind].getItem(key));
      } catch {
        return null;
      }
    },
    write(/** @type {unknown} */ value) {
      try {
        window[kind].setItem(key, JSON.stringify(value));
      } catch {
        // The page works without it.
      }
    },
  };
}
