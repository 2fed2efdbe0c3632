// Brings a painted tree in line with new HTML, keeping the nodes that hold the user's own state:
// focus, caret, half-typed text, scroll and open details.

const IDENTITY = ["data-key", "data-screen", "data-do", "name", "type"];
const CONTROLS = new Set(["INPUT", "SELECT", "TEXTAREA"]);
// Whether Python last drew a <details> open. The user's own choice stands until that changes.
const drawnOpen = new WeakMap();

function kindOf(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  return [node.nodeName, node.classList[0], ...IDENTITY.map((name) => node.getAttribute(name))].join("|");
}

/** What tells a node from others of its kind. */
function nameOf(node) {
  const summary = node.nodeName === "DETAILS" ? node.firstElementChild?.textContent : undefined;
  return summary ?? node.getAttribute?.("data-value");
}

function identityOf(node) {
  return `${kindOf(node)}|${nameOf(node)}`;
}

/** True only of nodes with one identity, and far quicker than spelling that out. */
function areTwins(old, next) {
  if (old.nodeName !== next.nodeName) return false;
  if (old.nodeType !== Node.ELEMENT_NODE) return true;
  const agree = (name) => old.getAttribute(name) === next.getAttribute(name);
  return agree("class") && IDENTITY.every(agree) && nameOf(old) === nameOf(next);
}

// Map.groupBy is too new for many phones.
function grouped(nodes, keyOf) {
  const groups = new Map();
  for (const node of nodes) {
    const key = keyOf(node);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(node);
  }
  return groups;
}

/** For each new node, the old one that becomes it: its twin, or else the first spare one of its kind. */
function pair(oldNodes, newNodes) {
  const spare = new Set(oldNodes);
  const partners = newNodes.map(() => undefined);
  for (const keyOf of [identityOf, kindOf]) {
    if (!spare.size) break;
    const byKey = grouped([...spare].reverse(), keyOf);
    newNodes.forEach((node, index) => {
      partners[index] ??= byKey.get(keyOf(node))?.pop();
      spare.delete(partners[index]);
    });
  }
  return { partners, spare };
}

function drawnValue(control) {
  if (control.nodeName === "SELECT") {
    return ([...control.options].find((option) => option.defaultSelected) ?? control.options[0])?.value;
  }
  return ["checkbox", "radio"].includes(control.type) ? control.defaultChecked : control.defaultValue;
}

function valueProperty(control) {
  return ["checkbox", "radio"].includes(control.type) ? "checked" : "value";
}

function showValue(control, value) {
  // Setting even the same text would move the caret.
  if (control[valueProperty(control)] !== value) control[valueProperty(control)] = value;
}

/** Replaces what the user entered with what Python drew. */
export function showDrawnValue(control) {
  showValue(control, drawnValue(control));
}

function morphAttributes(old, next) {
  for (const name of old.getAttributeNames()) {
    if (!next.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const name of next.getAttributeNames()) {
    const value = next.getAttribute(name);
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

function morphNode(old, next, isHeld) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== next.nodeValue) old.nodeValue = next.nodeValue;
    return;
  }
  if (old.isEqualNode(next) && !next.querySelector("details") && old.nodeName !== "DETAILS") return;
  if (old.nodeName === "DETAILS") {
    const open = next.open;
    if (drawnOpen.get(old) === open) next.open = old.open;
    drawnOpen.set(old, open);
  }
  const isControl = CONTROLS.has(old.nodeName);
  const entered = isControl && old[valueProperty(old)];
  const keepsEntry = isControl && (isHeld(old) || drawnValue(old) === drawnValue(next));
  morphAttributes(old, next);
  morphChildren(old, next, isHeld);
  if (keepsEntry) showValue(old, entered);
  if (isControl && (!keepsEntry || old.selectedIndex === -1)) showDrawnValue(old);
}

function nodesFrom(first) {
  const nodes = [];
  for (let node = first; node; node = node.nextSibling) nodes.push(node);
  return nodes;
}

function morphChildren(parent, source, isHeld) {
  let cursor = parent.firstChild;
  let next = source.firstChild;
  // Most nodes stay where they were.
  while (cursor && next && areTwins(cursor, next)) {
    morphNode(cursor, next, isHeld);
    cursor = cursor.nextSibling;
    next = next.nextSibling;
  }
  if (!cursor && !next) return;
  const newNodes = nodesFrom(next);
  const oldNodes = nodesFrom(cursor);
  const { partners, spare } = pair(oldNodes, newNodes);
  for (const node of spare) node.remove();
  cursor = oldNodes.find((node) => !spare.has(node)) ?? null;
  newNodes.forEach((node, index) => {
    const partner = partners[index];
    if (partner === cursor) cursor = cursor.nextSibling;
    else parent.insertBefore(partner ?? node, cursor);
    if (partner) morphNode(partner, node, isHeld);
  });
}

/** `isHeld` tells which controls hold input that Python has not answered yet. */
export function morph(stage, html, isHeld) {
  const template = document.createElement("template");
  template.innerHTML = html;
  // Python's refusals say more than the browser's.
  for (const form of template.content.querySelectorAll("form")) form.noValidate = true;
  morphChildren(stage, template.content, isHeld);
  for (const details of stage.querySelectorAll("details")) {
    if (!drawnOpen.has(details)) drawnOpen.set(details, details.open);
  }
}
