// Changes only what differs between two pages, so that focus, scrolling and motion are kept.

const identity = (node) => [node.nodeName, node.id, node.dataset?.key].join();

// Fields that are `edited` keep what was entered.
export function morph(old, next, edited) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== next.nodeValue) old.nodeValue = next.nodeValue;
    return;
  }
  if (old.nodeName === "NOSCRIPT") return;
  const { value, checked } = next;
  if (old.open) next.open = true;
  // Each key's tabindex is set in the page, by touches.js.
  for (const { name } of [...old.attributes]) {
    if (!next.hasAttribute(name) && name !== "tabindex") old.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }

  let place = old.firstChild;
  for (const child of [...next.childNodes]) {
    let match = place;
    // An element with an id is worth looking ahead for: it may hold the focus.
    while (child.id && match && identity(match) !== identity(child)) match = match.nextSibling;
    if (!match || identity(match) !== identity(child)) {
      old.insertBefore(child, place);
      if (place && !place.id) place = remove(place);
      continue;
    }
    while (place !== match) place = remove(place);
    place = match.nextSibling;
    morph(match, child, edited);
  }
  while (place) place = remove(place);

  if (old.matches("input:not([type=file]), select, textarea") && !edited.has(old)) {
    if (old.value !== value) old.value = value;
    if (old.checked !== checked) old.checked = checked;
  }
}

function remove(node) {
  const after = node.nextSibling;
  node.remove();
  return after;
}
