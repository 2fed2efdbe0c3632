// Paints the HTML of a Python screen and sends back the actions that its markup names.
// docs/forms.md describes the markup.

import { addressOf, listenForActions } from "./actions.js";
import { createEffects } from "./effects.js";
import { keepFocus, keepKeysFromNotebook } from "./focus.js";
import { watchKernel } from "./kernel.js";
import { morph, showDrawnValue } from "./morph.js";
import { showTips } from "./tips.js";

const POLL_DELAY_MS = 60;
const SLOW_MS = 500;

function element(className, attributes = {}) {
  return Object.assign(document.createElement("div"), { className, ...attributes });
}

function render({ model, el }) {
  const stage = element("ck-stage", { tabIndex: -1 });
  const announcer = element("ck-hidden");
  announcer.setAttribute("aria-live", "polite");
  const root = element("ck mathjax_ignore tex2jax_ignore");
  root.append(stage, announcer);
  el.append(root);

  const closing = new AbortController();
  const effects = createEffects(root);
  const kernelStopped = watchKernel(model, root, stage, effects.copy, closing.signal);
  // Every view of a screen sees every reply, and must know its own.
  const viewId = Math.random().toString(36).slice(2);
  const unanswered = new Map();
  const logLengths = new WeakMap();
  let sent = 0;
  let painted;
  let announced;
  let pollTimer;
  let slowTimer;

  // Nothing is drawn for a quick answer, since that paint would hold up the answer's own.
  function markWaiting() {
    root.toggleAttribute("data-waiting", unanswered.size > 0);
    root.removeAttribute("data-slow");
    clearTimeout(slowTimer);
    if (unanswered.size) slowTimer = setTimeout(() => root.toggleAttribute("data-slow", true), SLOW_MS);
  }

  function send(message, origin = {}) {
    if (root.hasAttribute("data-stopped")) {
      if (!origin.poll) root.firstElementChild.scrollIntoView({ block: "nearest" });
      return;
    }
    const id = `${viewId}-${sent++}`;
    try {
      model.send({ ...message, id });
    } catch {
      return kernelStopped();
    }
    unanswered.set(id, origin);
    markWaiting();
  }

  const typing = listenForActions(stage, send, effects.copy);

  function isHeld(control) {
    return typing.has(control) || [...unanswered.values()].some((origin) => origin.control === control);
  }

  function followLogs() {
    for (const log of stage.querySelectorAll("[data-scroll-end]")) {
      if (log.clientHeight && logLengths.get(log) !== log.textContent.length) {
        logLengths.set(log, log.textContent.length);
        log.scrollTop = log.scrollHeight;
      }
    }
  }

  function announce() {
    const text = [...stage.querySelectorAll("[data-announce]")].map((each) => each.textContent).join(" ");
    if (announced !== undefined && text !== announced) announcer.textContent = text;
    announced = text;
  }

  function poll() {
    const source = stage.querySelector("[data-poll]");
    if (!source || unanswered.size) return;
    const { path } = addressOf(source);
    send(
      { do: source.dataset.poll, value: source.dataset.value ?? "", fields: {}, path, poll: true },
      { poll: true },
    );
  }

  function settle(origin, { accepted, effect }) {
    const { control, submitted = [] } = origin;
    // Refused text stays to be corrected, and so does text that is still being typed.
    const keepsText = origin.live || (!accepted && control?.matches(":read-write"));
    if (control && !keepsText && !isHeld(control)) showDrawnValue(control);
    if (accepted && !origin.poll) {
      // The refusal has just gone, so the text that it refused must not pass for a value in use.
      for (const other of stage.querySelectorAll(":is(input, textarea)[data-do]:not(:focus)")) {
        if (!isHeld(other)) showDrawnValue(other);
      }
      for (const [input, text] of submitted) {
        if (input.value.startsWith(text)) input.value = input.value.slice(text.length);
      }
    } else if (!origin.poll && !origin.live) {
      stage.querySelector("[role=alert]")?.scrollIntoView({ block: "nearest" });
    }
    if (effect && !origin.doubled) effects.perform(effect);
  }

  function update() {
    const reply = model.get("reply");
    const origin = unanswered.get(reply.id);
    if (model.get("html") !== painted) {
      painted = model.get("html");
      keepFocus(stage, () => morph(stage, painted, isHeld));
      followLogs();
      announce();
    } else if (!origin) {
      return;
    }
    unanswered.delete(reply.id);
    if (origin) settle(origin, reply);
    markWaiting();
    clearTimeout(pollTimer);
    // A poll that was refused would only be refused again.
    if (!origin?.poll || reply.accepted) pollTimer = setTimeout(poll, POLL_DELAY_MS);
  }

  // A log has no height to scroll until the form is on the page.
  const resizes = new ResizeObserver(followLogs);
  resizes.observe(stage);
  keepKeysFromNotebook(root, closing.signal);
  showTips(root, closing.signal);
  model.on("change:html", update);
  model.on("change:reply", update);
  update();

  return () => {
    model.off("change:html", update);
    model.off("change:reply", update);
    clearTimeout(pollTimer);
    clearTimeout(slowTimer);
    resizes.disconnect();
    closing.abort();
  };
}

export default { render };
