// Scrolls on the user's behalf: to the end of a log, to what must be done next, and against a growing cell.

const STEADY_FRAMES = 6;
const logLengths = new WeakMap();

export function followLogs(stage) {
  for (const log of stage.querySelectorAll("[data-scroll-end]")) {
    if (log.clientHeight && logLengths.get(log) !== log.textContent.length) {
      logLengths.set(log, log.textContent.length);
      log.scrollTop = log.scrollHeight;
    }
  }
}

/** Names what the form waits for, so that a paint which changes that can be told from one that does not. */
export function nextStep(stage) {
  const next = stage.querySelector("[data-next]");
  return next && `${next.dataset.next} ${next.closest("[data-revision]")?.dataset.revision}`;
}

export function showNextStep(stage) {
  const next = stage.querySelector("[data-next]");
  // It may be taller than the screen, and then its first control matters most.
  for (const part of [next, next?.querySelector("[data-autofocus]")])
    part?.scrollIntoView({ block: "nearest" });
}

function scrollerOf(element) {
  const parent = element.parentElement;
  if (!parent) return document.scrollingElement;
  const scrolls =
    parent.scrollHeight > parent.clientHeight && /auto|scroll/.test(getComputedStyle(parent).overflowY);
  return scrolls ? parent : scrollerOf(parent);
}

/** Keeps the form under the pointer while the cell above it changes height, which takes an editor some frames. */
export function holdSteady(root) {
  const cell = root.closest(".jp-Cell");
  if (!cell) return () => {};
  const offset = () => root.getBoundingClientRect().top - cell.getBoundingClientRect().top;
  let before = offset();
  let frames = 0;
  const scroller = scrollerOf(cell);
  // Or the browser would make up for it too.
  scroller.style.overflowAnchor = "none";

  function hold() {
    scroller.scrollTop += offset() - before;
    before = offset();
    frames += 1;
    if (frames < STEADY_FRAMES) requestAnimationFrame(hold);
    else scroller.style.overflowAnchor = "";
  }
  return hold;
}
