// The cursor of the chance chart, and the turn that lies under a pointer.

export function moveCursor(plot, number, turns) {
  const cursor = plot.querySelector(".cursor");
  for (const end of ["x1", "x2"]) cursor.setAttribute(end, `${(100 * number) / turns}%`);
  cursor.removeAttribute("visibility");
}

export function turnAt(plot, event, turns) {
  const box = plot.querySelector("svg").getBoundingClientRect();
  // A mistake's dot is wider than its turn, and is what the pointer was aimed at.
  const dot = event.target.closest(".dot");
  const across = dot
    ? parseFloat(dot.getAttribute("cx")) / 100
    : (event.clientX - box.x) / box.width;
  return Math.max(0, Math.min(turns, Math.round(across * turns)));
}
