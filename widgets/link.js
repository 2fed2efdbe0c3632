// Tells the user when a form gets no answer, and why if that is known. Nothing else says so: sending to a
// server that has gone does not fail.

import { button, element, isOwnPage } from "./dom.js";

const CHECK_MS = 500;
const PATIENCE_MS = 3000;
const PING_MS = 2000;
const RECONNECT_MS = 5000;
const retriedAt = new WeakMap();

/** A server that ends a kernel leaves its socket open, and tells only those who ask. */
async function isGone({ id, serverSettings: { baseUrl, token } }) {
  const headers = token ? { Authorization: `token ${token}` } : {};
  const response = await fetch(`${baseUrl}api/kernels/${id}`, { headers }).catch(() => null);
  return response?.status === 404;
}

/**
 * `waitingSince` gives the time of the oldest click that has no answer, and `ping` asks for a sign of life.
 * Returns a function that checks at once, and gives the trouble: "busy", "silent", "cut", "stopped" or nothing.
 */
export function watchLink({ model, shared, root, stage, effects, waitingSince, ping, signal }) {
  const notice = element("div", "ck-note ck-notice ck-stopped");
  notice.dataset.tone = "warn";
  notice.setAttribute("role", "status");
  let whole;
  let connectedAt = performance.now();
  let shown;

  function trouble(kernel) {
    const now = performance.now();
    const replaced = shared.kernelId && kernel?.id !== shared.kernelId;
    if (shared.closed || replaced || whole?.comm_live === false || kernel?.status === "dead")
      return "stopped";
    const late = now - (waitingSince() ?? now) > PATIENCE_MS;
    if (!kernel || kernel.connectionStatus === "connected") connectedAt = now;
    else if (late || now - connectedAt > PATIENCE_MS) return "cut";
    if (late) return kernel?.status === "busy" ? "busy" : "silent";
  }

  async function retry(kernel) {
    const connected = !kernel || kernel.connectionStatus === "connected";
    // One form reconnects for all, but each needs an answer of its own.
    const [asker, pause] = connected ? [root, PING_MS] : [kernel, RECONNECT_MS];
    if (performance.now() - (retriedAt.get(asker) ?? 0) < pause) return;
    retriedAt.set(asker, performance.now());
    // Jupyter waits ever longer between its own tries, and then gives up.
    if (!connected) return kernel.reconnect().catch(() => {});
    ping();
    if (kernel && (await isGone(kernel))) shared.closed = true;
  }

  function rescues(phrases) {
    const { keep: text, keepName: name = "fight.txt" } = stage.querySelector("[data-keep]")?.dataset ?? {};
    if (!text) return [];
    return [
      button(phrases.copyKept, () => effects.copy(text)),
      button(phrases.downloadKept, () => effects.perform({ kind: "Download", name, text })),
    ];
  }

  function show(kind) {
    const phrases = model.get("phrases");
    const reloads = kind === "stopped" && isOwnPage();
    const tools = element("div", "ck-tools");
    tools.append(...rescues(phrases), ...(reloads ? [button(phrases.reload, () => location.reload())] : []));
    notice.replaceChildren(
      element("span", "", { textContent: phrases[reloads ? "pageStopped" : kind] }),
      tools,
    );
    root.prepend(notice);
    const isOutOfSight = notice.getBoundingClientRect().top < 0;
    if (shared.inUse === root && isOutOfSight && waitingSince()) effects.say(notice.firstChild.textContent);
  }

  function check() {
    const kernel = model.widget_manager?.kernel;
    const found = trouble(kernel);
    if (found && found !== "stopped") retry(kernel);
    const kind = found ?? (shared.broken ? "broken" : shared.unkept ? "notKept" : undefined);
    if (kind !== shown) {
      shown = kind;
      root.toggleAttribute("data-stopped", Boolean(found));
      stage.setAttribute("aria-disabled", Boolean(found));
      if (kind) show(kind);
      else notice.remove();
    }
    return found;
  }

  const timer = setInterval(check, CHECK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  // anywidget hides the model that knows whether its kernel has been restarted, but the manager has it.
  Promise.resolve(model.widget_manager?.get_model?.(model.get("own_id"))).then((found) => {
    whole = found;
  });
  return check;
}
