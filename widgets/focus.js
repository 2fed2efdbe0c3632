// Keeps the keyboard in the form.

function usable(element) {
  return element?.isConnected && !element.disabled;
}

/** Runs a repaint, and finds the focus a new home if it was on a control that the repaint took away. */
export function keepFocus(stage, repaint) {
  const focused = document.activeElement;
  if (!stage.contains(focused)) return repaint();
  const { do: action, value } = focused.dataset;
  const label = focused.textContent;
  repaint();

  const unchanged = focused.dataset.value === value || focused.textContent === label;
  const all = (selector) => [...stage.querySelectorAll(selector)];
  const homes = [
    unchanged && focused !== stage && focused,
    ...all("[data-do]").filter(({ dataset }) => dataset.do === action && dataset.value === value),
    ...all("[data-autofocus]"),
    focused,
    stage,
  ];
  for (const home of homes.filter(usable)) {
    home.focus({ preventScroll: true });
    if (document.activeElement === home) return;
  }
}

/**
 * Shift+Enter and its like are meant for the notebook, and must press nothing. Nor do they run the cell, whose
 * code might play a move again: Shift+Enter only goes on to the next.
 */
function passOverRunKeys(event) {
  const { target, key, shiftKey, ctrlKey, metaKey, altKey } = event;
  if (key !== "Enter" || !(shiftKey || ctrlKey || metaKey || altKey) || target.matches("textarea")) return;
  event.preventDefault();
  event.stopPropagation();
  if (shiftKey) target.closest(".jp-Cell")?.nextElementSibling?.focus();
}

/** Stops a letter typed on a button from adding, cutting or deleting cells. Saving still works. */
export function keepKeysFromNotebook(root, signal) {
  // Jupyter looks for this attribute on the focused element itself, so it is set before Jupyter hears the key.
  const mark = ({ target, key, ctrlKey, metaKey }) => {
    if (!root.contains(target)) return;
    target.toggleAttribute("data-lm-suppress-shortcuts", !(key === "s" && (ctrlKey || metaKey)));
  };
  window.addEventListener("keydown", mark, { capture: true, signal });
  root.addEventListener("keydown", passOverRunKeys, { capture: true });
  // Jupyter cancels every line break within a cell, and with it Enter in a field.
  root.addEventListener("beforeinput", (event) => event.stopPropagation(), { capture: true });
}
