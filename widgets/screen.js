// Paints the HTML of a Python screen and sends back the actions that its markup names.
// docs/forms.md describes the markup.

import { addressOf, listenForActions } from "./actions.js";
import { element, isOwnPage } from "./dom.js";
import { createEffects } from "./effects.js";
import { keepFocus, keepKeysFromNotebook } from "./focus.js";
import { AFTER_PAINT_MS, keepWork } from "./keeping.js";
import { watchLink } from "./link.js";
import { morph, showDrawnValue } from "./morph.js";
import { followLogs, holdSteady, nextStep, showNextStep } from "./scrolling.js";
import { saveStills } from "./stills.js";
import { showTips } from "./tips.js";
import { secondWindow } from "./window.js";

const POLL_DELAY_MS = 60;
const SLOW_MS = 500;
const PAINTED_CHANGES = ["change:html", "change:reply", "change:phrases"];

/** One element a game, shared by all its forms, after the kit's styles so that the game's own win. */
function addGameStyles(model) {
  for (const [game, css] of Object.entries(model.get("game_styles"))) {
    const id = `combatkit-game-${game}`;
    const style = document.getElementById(id) ?? document.body.appendChild(element("style", "", { id }));
    if (style.textContent !== css) style.textContent = css;
  }
}

function render({ model, el }, shared) {
  const stage = element("div", "ck-stage", { tabIndex: -1 });
  stage.setAttribute("role", "group");
  const announcer = element("div", "ck-hidden");
  announcer.setAttribute("aria-live", "polite");
  const root = element("div", "ck mathjax_ignore tex2jax_ignore");
  root.append(stage, announcer);
  el.append(root);

  const closing = new AbortController();
  const { signal } = closing;
  const effects = createEffects(root, () => model.get("phrases"), shared.openWindow);
  // Every view of a screen sees every reply, and must know its own.
  const viewId = Math.random().toString(36).slice(2);
  const unanswered = new Map();
  let sent = 0;
  let painted;
  let announced;
  let pollTimer;
  let slowTimer;
  let stillTimer;
  // Whether the user's last act here was one after which the page may scroll to the next step.
  let leads = false;

  // Nothing is drawn for a quick answer, since that paint would hold up the answer's own.
  function markWaiting() {
    root.toggleAttribute("data-waiting", unanswered.size > 0 || Boolean(stillTimer));
    root.removeAttribute("data-slow");
    clearTimeout(slowTimer);
    if (unanswered.size) slowTimer = setTimeout(() => root.toggleAttribute("data-slow", true), SLOW_MS);
  }

  function post(message, origin) {
    const id = `${viewId}-${sent++}`;
    try {
      model.send({ ...message, id });
    } catch {
      shared.closed = true;
      return checkLink();
    }
    unanswered.set(id, { ...origin, at: performance.now() });
    markWaiting();
  }

  function send(message, origin = {}) {
    const trouble = checkLink();
    // Typing is queued, since it would otherwise stand in its box and never count.
    if (trouble === "stopped" || (trouble && !origin.control)) {
      if (!origin.poll) root.firstElementChild.scrollIntoView({ block: "nearest" });
      return;
    }
    if (!origin.poll) {
      shared.inUse = root;
      leads = message.revision !== null && !origin.live;
    }
    post(message, origin);
  }

  const checkLink = watchLink({
    ...{ model, shared, root, stage, effects, signal },
    waitingSince: () => [...unanswered.values()].find((origin) => !origin.poll)?.at,
    ping: () => post({ ping: true }, { poll: true }),
  });
  const typing = listenForActions(stage, send, effects.copy);

  function isHeld(control) {
    return typing.has(control) || [...unanswered.values()].some((origin) => origin.control === control);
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

  function askForStill() {
    stillTimer = undefined;
    post({ still: true }, { poll: true });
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

  function paint(answersThisView) {
    const step = nextStep(stage);
    painted = model.get("html");
    shared.broken = true;
    keepFocus(stage, () => morph(stage, painted, isHeld));
    shared.broken = false;
    announce();
    followLogs(stage);
    if (answersThisView && leads && nextStep(stage) !== step) showNextStep(stage);
  }

  function update() {
    const { language } = model.get("phrases");
    // Setting even the same language would have every style worked out again.
    if (root.lang !== language) root.lang = language;
    if (isOwnPage() && document.documentElement.lang !== language) document.documentElement.lang = language;
    const reply = model.get("reply");
    const origin = unanswered.get(reply.id);
    if (model.get("html") !== painted) paint(Boolean(origin));
    else if (!origin) return;
    if (origin) {
      // Answers come in order, so anything sent earlier was lost on the way.
      for (const id of unanswered.keys()) if (unanswered.delete(id) && id === reply.id) break;
      settle(origin, reply);
      if (reply.stale) stillTimer ??= setTimeout(askForStill, AFTER_PAINT_MS);
    }
    markWaiting();
    checkLink();
    clearTimeout(pollTimer);
    // A poll that was refused would only be refused again.
    if (!origin?.poll || reply.accepted) pollTimer = setTimeout(poll, POLL_DELAY_MS);
  }

  // A log has no height to scroll until the form is on the page.
  const resizes = new ResizeObserver(() => followLogs(stage));
  resizes.observe(stage);
  keepKeysFromNotebook(root, signal);
  showTips(root, signal);
  for (const change of PAINTED_CHANGES) model.on(change, update);
  update();

  return () => {
    for (const change of PAINTED_CHANGES) model.off(change, update);
    clearTimeout(pollTimer);
    clearTimeout(slowTimer);
    resizes.disconnect();
    closing.abort();
  };
}

export default () => {
  // What the views of one widget have in common.
  const shared = {
    steadily(change) {
      const hold = shared.inUse && holdSteady(shared.inUse);
      change();
      hold?.();
    },
  };

  function initialize({ model }) {
    shared.kernelId = model.widget_manager?.kernel?.id;
    shared.openWindow = secondWindow(model);
    model.on("change:game_styles", () => addGameStyles(model));
    addGameStyles(model);
    saveStills(model);
    keepWork(model, shared);
  }

  return { initialize, render: (view) => render(view, shared) };
};
