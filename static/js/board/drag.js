// Dragging by mouse, finger or pen. It listens on the window and carries a copy of the checker,
// so the board can be replaced in mid-drag.

const STARTS_AFTER_PX = 6;
// How far outside a lit place a drop still counts, in widths of a point.
const SNAP_WIDTHS = 0.8;

export function enableDragging(root, input) {
  let drag = null;
  let droppedAt = -Infinity;

  root.addEventListener("pointerdown", (event) => {
    const place = event.target.closest("[data-movable]");
    if (!place || !event.isPrimary || event.button !== 0) return;
    const { pointerId, clientX: x, clientY: y } = event;
    drag = { pointerId, x, y, source: Number(place.dataset.point), ghost: null };
  });

  window.addEventListener("pointermove", (event) => {
    if (event.pointerId !== drag?.pointerId) return;
    if (!drag.ghost) {
      if (Math.hypot(event.clientX - drag.x, event.clientY - drag.y) < STARTS_AFTER_PX) return;
      input.select(drag.source);
      drag.ghost = makeGhost(input.board);
    }
    if (input.selected !== drag.source) return end();
    drag.ghost.style.translate = `${event.clientX}px ${event.clientY}px`;
    flag(input.board, "data-lifted", input.board.querySelector("[data-selected]"));
    flag(input.board, "data-near", nearestTarget(input.board, event));
  });

  window.addEventListener("pointerup", (event) => {
    if (event.pointerId !== drag?.pointerId) return;
    const dragged = Boolean(drag.ghost);
    end();
    if (!dragged) return;
    droppedAt = event.timeStamp;
    const target = nearestTarget(input.board, event);
    if (target) input.moveTo(Number(target.dataset.point), { slide: false });
  });

  window.addEventListener("pointercancel", end);

  // A mouse sends a click right after a drop; it is no tap.
  root.addEventListener(
    "click",
    (event) => event.timeStamp - droppedAt < 5 && event.stopImmediatePropagation(),
    { capture: true },
  );

  function end() {
    if (drag?.ghost) {
      drag.ghost.remove();
      flag(input.board, "data-lifted", null);
      flag(input.board, "data-near", null);
    }
    drag = null;
  }
}

function makeGhost(board) {
  const ghost = document.createElement("i");
  ghost.className = "checker white ghost";
  ghost.style.setProperty("--disc", `${board.querySelector(".point").offsetWidth}px`);
  document.body.append(ghost);
  return ghost;
}

function flag(board, attribute, place) {
  board.querySelector(`[${attribute}]`)?.removeAttribute(attribute);
  place?.setAttribute(attribute, "");
}

/** The lit place at or near the pointer. Dropping a checker back where it was moves nothing. */
function nearestTarget(board, { clientX: x, clientY: y }) {
  let nearest = null;
  let least = Infinity;
  for (const place of board.querySelectorAll("[data-target], [data-selected]")) {
    const box = place.getBoundingClientRect();
    const dx = Math.max(box.left - x, 0, x - box.right);
    const dy = Math.max(box.top - y, 0, y - box.bottom);
    const distance = Math.hypot(dx, dy);
    if (distance < least && distance <= box.width * SNAP_WIDTHS) {
      [nearest, least] = [place, distance];
    }
  }
  return nearest?.hasAttribute("data-target") ? nearest : null;
}
