// @ts-check
// Makes an element like another by changing only what differs. The browser then restyles little,
// and the focus, a press and a half-filled form outlive a push.

/** @param {Node} node */
const keyOf = (node) => `${node.nodeName}#${/** @type {Element} */ (node).id ?? ""}`;

/** @param {Element} shown @param {Element} wanted Loses the children that `shown` lacked. */
export function morph(shown, wanted) {
  if (shown.isEqualNode(wanted) || (shown.id && wanted.hasAttribute("hx-preserve"))) return;
  for (const name of shown.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const name of wanted.getAttributeNames()) {
    const value = wanted.getAttribute(name);
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
  let next = shown.firstChild;
  for (const child of [...wanted.childNodes]) {
    const key = keyOf(child);
    let match = next;
    // Only an id is worth looking ahead for.
    while (match && keyOf(match) !== key) match = key.endsWith("#") ? null : match.nextSibling;
    if (!match) {
      shown.insertBefore(child, next);
      continue;
    }
    removeUpTo(next, match);
    next = match.nextSibling;
    if (match instanceof Element) morph(match, /** @type {Element} */ (child));
    else if (match.nodeValue !== child.nodeValue) match.nodeValue = child.nodeValue;
  }
  removeUpTo(next, null);
}

/** @param {ChildNode} first @param {Node} end */
function removeUpTo(first, end) {
  while (first !== end) {
    const node = first;
    first = node.nextSibling;
    node.remove();
  }
}
