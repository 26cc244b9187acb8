// @ts-check
// The start is typed in the organiser's own time, so the server needs that day's offset.
export {};

const form = /** @type {HTMLFormElement} */ (document.getElementById("organise"));

form.addEventListener("submit", () => {
  const start = form.starts_at.value;
  form.utc_offset.value = start ? new Date(start).getTimezoneOffset() : "";
});
