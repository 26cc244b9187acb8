// The parts of the page that stay while the table inside it is replaced.

export const byId = (id) => document.getElementById(id);
export const stage = byId("stage");
export const table = () => byId("table");
export const word = (name) => byId("words").getAttribute(`data-${name}`);

export function prefers(name) {
  return stage.dataset.preferences.split(" ").includes(name);
}

export function textOf(element) {
  return element?.textContent.replace(/\s+/g, " ").trim() ?? "";
}

/** Speaks to screen readers. */
export function announce(text) {
  const announcer = byId("announcer");
  announcer.append(Object.assign(document.createElement("p"), { textContent: text }));
  while (announcer.children.length > 5) announcer.firstChild.remove();
}

/** Calls back now, and whenever a push has replaced the element with this id. */
export function onPush(id, callback) {
  let known = null;
  const check = () => {
    const element = byId(id);
    if (element === known) return;
    const previous = known;
    known = element;
    callback(element, previous);
  };
  document.addEventListener("htmx:wsAfterMessage", check);
  check();
}

/** Browser storage that may be switched off or full, in which case nothing is remembered. */
export function memory(kind, key) {
  return {
    read() {
      try {
        return JSON.parse(window[kind].getItem(key));
      } catch {
        return null;
      }
    },
    write(value) {
      try {
        window[kind].setItem(key, JSON.stringify(value));
      } catch {
        // The page works without it.
      }
    },
  };
}
