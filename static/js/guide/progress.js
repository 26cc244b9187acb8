// Ticks off the exercises solved in this browser.

const KEY = "tavla:solved";

function solved() {
  try {
    return localStorage.getItem(KEY)?.split(" ") ?? [];
  } catch {
    return [];
  }
}

export function showProgress() {
  const slugs = solved();
  for (const link of document.querySelectorAll("[data-progress]")) {
    link.toggleAttribute("data-solved", slugs.includes(link.dataset.progress));
  }
}

export function markSolved(slug) {
  try {
    localStorage.setItem(KEY, [...new Set([...solved(), slug])].join(" "));
  } catch {
    // The exercises work without storage.
  }
  showProgress();
}
