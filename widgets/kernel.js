// Tells the user when a form has lost its kernel, and is only a picture.

const ADVICE =
  "This is only a picture now, since its kernel has stopped. Run the cells from the top to play.";

/** Returns a function that gives the news, for a caller who finds out in another way. */
export function watchKernel(model, root, stage, copy, signal) {
  const notice = Object.assign(document.createElement("div"), { className: "ck-note ck-row ck-stopped" });
  notice.dataset.tone = "warn";
  notice.setAttribute("role", "status");

  function show(stopped) {
    root.toggleAttribute("data-stopped", stopped);
    if (!stopped) return notice.remove();
    notice.textContent = ADVICE;
    const kept = stage.querySelector("[data-keep]")?.dataset.keep;
    if (kept) {
      const rescue = Object.assign(document.createElement("button"), { className: "ck-button" });
      Object.assign(rescue, { type: "button", textContent: "Copy its script", onclick: () => copy(kept) });
      notice.append(rescue);
    }
    root.prepend(notice);
  }

  // anywidget hides the model that knows this, but the manager has it.
  Promise.resolve(model.widget_manager?.get_model(model.get("own_id"))).then((whole) => {
    if (!whole || signal.aborted) return;
    const check = () => show(whole.comm_live === false);
    whole.on("comm_live_update", check);
    signal.addEventListener("abort", () => whole.off("comm_live_update", check));
    check();
  });
  return () => show(true);
}
