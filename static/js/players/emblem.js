// @ts-check
// Shows every emblem in the chosen colours, and every colour with the chosen emblem.

export {};

const form = /** @type {HTMLFormElement} */ (document.getElementById("profile-form"));

form.addEventListener("change", () => {
  const chosen = new FormData(form);
  for (const drawing of form.querySelectorAll("#emblems svg")) {
    drawing.setAttribute("data-colours", `${chosen.get("colours")}`);
  }
  for (const use of form.querySelectorAll("#colours use")) {
    use.setAttribute("href", `${use.getAttribute("href")?.split("#")[0]}#${chosen.get("emblem")}`);
  }
});
