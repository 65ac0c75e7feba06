// Updates the page in place, so that focus, half-typed text and open sections survive a redraw.

const keyOf = (node) => node.dataset?.key;
const alike = (old, fresh) => old.nodeName === fresh.nodeName && keyOf(old) === keyOf(fresh);

function morphChildren(parent, source) {
  let old = parent.firstChild;
  for (const fresh of [...source.childNodes]) {
    let match = old;
    if (fresh.nodeType === Node.ELEMENT_NODE) {
      const passable = (node) => keyOf(fresh) || keyOf(node) || node.nodeType !== Node.ELEMENT_NODE;
      while (match && !alike(match, fresh) && passable(match)) match = match.nextSibling;
    }
    if (match && alike(match, fresh)) {
      old = removeUpTo(old, match).nextSibling;
      morph(match, fresh);
    } else {
      parent.insertBefore(fresh, old);
    }
  }
  removeUpTo(old, null);
}

function removeUpTo(node, stop) {
  while (node !== stop) {
    const next = node.nextSibling;
    node.remove();
    node = next;
  }
  return stop;
}

function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.isEqualNode(fresh)) return;
  if (old.dataset.figure && fresh.dataset.figure) {
    // plotly owns what is inside a chart.
    old.dataset.figure = fresh.dataset.figure;
    return;
  }
  const theUsers = (name) => name === "open" && old.nodeName === "DETAILS";
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !theUsers(name)) setAttribute(old, name, null);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !theUsers(name)) setAttribute(old, name, value);
  }
  morphChildren(old, fresh);
}

function setAttribute(element, name, value) {
  if (value === null) element.removeAttribute(name);
  else element.setAttribute(name, value);
  if (name === "checked" || name === "selected") element[name] = value !== null;
  if (name === "value" && element !== document.activeElement) element.value = value ?? "";
}
