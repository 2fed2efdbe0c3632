// Shows an element's data-tip on hover and on keyboard focus, above anything that could clip it.

import { floating, setShown } from "./dom.js";

const GAP = 6;

export function showTips(root, signal) {
  const tip = floating("ck-tip", "tooltip");
  root.append(tip);

  function hide() {
    setShown(tip, false);
  }

  function show({ target }) {
    const owner = target.closest("[data-tip]");
    if (!owner?.dataset.tip) return hide();
    tip.textContent = owner.dataset.tip;
    setShown(tip, true);
    const { left, top, bottom, width } = owner.getBoundingClientRect();
    const centred = left + (width - tip.offsetWidth) / 2;
    const above = top - tip.offsetHeight - GAP;
    tip.style.left = `${Math.max(GAP, Math.min(centred, innerWidth - tip.offsetWidth - GAP))}px`;
    tip.style.top = `${above > 0 ? above : bottom + GAP}px`;
  }

  root.addEventListener("pointerover", show);
  root.addEventListener(
    "focusin",
    (event) => event.target.matches(":focus-visible, :not(button)") && show(event),
  );
  root.addEventListener("pointerleave", hide);
  root.addEventListener("focusout", hide);
  root.addEventListener("click", ({ target }) => target.closest("button") && hide());
  root.addEventListener("keydown", ({ key }) => key === "Escape" && hide());
  window.addEventListener("wheel", hide, { passive: true, signal });
}
