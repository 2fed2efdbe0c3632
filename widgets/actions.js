// Turns clicks, keys and typing into the actions that the markup names.

const CONTROLS = "input, select, textarea";
const TYPING_PAUSE_MS = 180;

/** Which screen drew an element, and for which state. */
export function addressOf(element) {
  const path = [];
  for (let at = element.closest("[data-screen]"); at; at = at.parentElement.closest("[data-screen]")) {
    path.unshift(at.dataset.screen);
  }
  return { path, revision: element.closest("[data-revision]")?.dataset.revision };
}

function currentValue(control) {
  return control.type === "checkbox" ? String(control.checked) : control.value;
}

function fieldsAround(element) {
  const controls = element.closest("form, [data-fields]")?.querySelectorAll(CONTROLS) ?? [];
  const named = [...controls].filter((each) => each.name && (each.type !== "radio" || each.checked));
  if (element.matches(CONTROLS) && element.name) named.push(element);
  return Object.fromEntries(named.map((control) => [control.name, currentValue(control)]));
}

function actionOf(element, value = element.dataset.value ?? "") {
  return { do: element.dataset.do, value, fields: fieldsAround(element), ...addressOf(element) };
}

/** Returns the controls that hold typing which has not been sent yet. */
export function listenForActions(stage, send, copy) {
  const typing = new Map();
  let firstClickRevision;

  function stopTyping(control) {
    clearTimeout(typing.get(control));
    typing.delete(control);
  }

  function sendControl(control, live) {
    stopTyping(control);
    if (!control.isConnected) return;
    const prefix = control.dataset.value ? `${control.dataset.value}:` : "";
    send(actionOf(control, prefix + currentValue(control)), { control, live });
  }

  function sendPress(target, doubled) {
    const action = actionOf(target);
    if ("repeat" in target.dataset) action.revision = null;
    // The second click of a double-click was aimed at what the first one saw.
    else if (doubled) action.revision = firstClickRevision ?? action.revision;
    send(action, { doubled });
  }

  function step(stepper) {
    const box = stepper.parentElement.querySelector("input");
    box.stepUp(Number(stepper.dataset.step));
    box.dispatchEvent(new Event("change", { bubbles: true }));
  }

  stage.addEventListener("click", (event) => {
    const doubled = event.detail > 1;
    if (!doubled) firstClickRevision = addressOf(event.target).revision;
    const target = event.target.closest(`[data-do], [data-step], [data-copy], button, ${CONTROLS}`);
    if (!target || target.matches(`form, ${CONTROLS}, [aria-disabled=true]`)) return;
    if (target.dataset.step) step(target);
    else if ("copy" in target.dataset) copy(target.dataset.copy);
    else if (target.dataset.do) {
      event.preventDefault();
      sendPress(target, doubled);
    } else if (doubled) event.preventDefault();
  });

  stage.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if ((key !== "Enter" && key !== " ") || target.matches("textarea")) return;
    if (key === "Enter" && event.repeat && !("repeat" in target.dataset)) event.preventDefault();
    else if (target.matches(`[data-do]:not(button, form, ${CONTROLS}, [aria-disabled=true])`)) {
      event.preventDefault();
      sendPress(target, false);
    }
  });

  stage.addEventListener("input", ({ target, isComposing }) => {
    if (!target.dataset.do || !target.matches(":read-write, [type=range]")) return;
    stopTyping(target);
    // A number on its way from "" or "-" to a legal one is not worth a refusal.
    const unfinished = isComposing || (target.type === "number" && !(target.value && target.validity.valid));
    const live = "live" in target.dataset && !unfinished;
    typing.set(target, live ? setTimeout(sendControl, TYPING_PAUSE_MS, target, true) : undefined);
  });

  stage.addEventListener("compositionend", ({ target }) => {
    target.dispatchEvent(new Event("input", { bubbles: true }));
  });

  stage.addEventListener("change", ({ target }) => {
    if (target.dataset.do) sendControl(target, false);
  });

  stage.addEventListener("focusout", ({ target }) => {
    // Typing that ends where it began fires no change, though a live value may have gone out meanwhile.
    if (typing.has(target)) sendControl(target, false);
  });

  stage.addEventListener("submit", (event) => {
    event.preventDefault();
    const form = event.target;
    if (!form.dataset.do) return;
    const submitted = [...form.querySelectorAll("[data-clear]")].map((input) => [input, input.value]);
    send(actionOf(form, event.submitter?.dataset.value), { submitted });
  });

  return typing;
}
