// Making the few elements that the widget draws by itself.

export function element(tag, className, properties = {}) {
  return Object.assign(document.createElement(tag), { className, ...properties });
}

export function button(label, onclick) {
  return element("button", "ck-button", { type: "button", textContent: label, onclick });
}

/** A box above everything that could clip it. In a browser with no popovers it is only positioned. */
export function floating(className, role) {
  const box = element("div", className, { popover: "manual", hidden: true });
  box.setAttribute("role", role);
  return box;
}

export function setShown(box, shown) {
  if (box.hidden !== shown || !box.isConnected) return;
  box.hidden = !shown;
  box.togglePopover?.(shown);
}

/** Voila shows a notebook as a page of its own. */
export function isOwnPage() {
  return "voila" in document.body.dataset;
}
