// What every page needs: its socket kept alive, notices that fade, menus that close.
import "./socket.js";
import "./notice.js";
import "./upgrade.js";
import "./installable/register.js";

function closeMenus(except) {
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (!menu.contains(except)) menu.open = false;
  }
}

document.addEventListener("click", (event) => closeMenus(event.target));
document.addEventListener("keydown", (event) => event.key === "Escape" && closeMenus(null));
