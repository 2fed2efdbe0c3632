// What an action can ask of the browser: a new cell, the clipboard, a file.

const TOAST_MS = 2500;
const CELL_WAIT_MS = 4000;

async function eventually(find) {
  const deadline = performance.now() + CELL_WAIT_MS;
  while (!find() && performance.now() < deadline) await new Promise((wake) => setTimeout(wake, 30));
  return find();
}

/**
 * A widget has no handle on the notebook, so this does what the user would: it presses the toolbar's
 * "insert a cell below" and pastes. Returns whether that worked.
 */
async function insertCell(root, text) {
  const cell = root.closest(".jp-Cell");
  const panel = root.closest(".jp-NotebookPanel");
  const insert = panel?.querySelector('[data-command="notebook:insert-cell-below"]');
  if (!cell || !insert) return false;
  const before = new Set(panel.querySelectorAll(".jp-Cell"));
  cell.focus({ preventScroll: true });
  for (const type of ["mousedown", "mouseup", "click"])
    insert.dispatchEvent(new MouseEvent(type, { bubbles: true }));
  const editor = await eventually(() => {
    const active = panel.querySelector(".jp-Cell.jp-mod-active");
    return before.has(active) ? null : active?.querySelector(".cm-content");
  });
  if (!editor || editor.textContent) return false;
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  editor.focus();
  // Firefox drops the data of a ClipboardEvent that a script has made.
  editor.dispatchEvent(
    Object.assign(new Event("paste", { bubbles: true, cancelable: true }), { clipboardData }),
  );
  return editor.textContent !== "";
}

function download({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function createEffects(root) {
  const toast = Object.assign(document.createElement("div"), { className: "ck-toast", popover: "manual" });
  toast.setAttribute("role", "status");
  root.append(toast);
  let toastTimer;

  function confirm(words) {
    toast.togglePopover(true);
    toast.textContent = words;
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => toast.isConnected && toast.togglePopover(false), TOAST_MS);
  }

  function showSelected(text, advice) {
    root.querySelector(".ck-handover")?.remove();
    const panel = Object.assign(document.createElement("div"), { className: "ck-handover" });
    panel.innerHTML = `<label class="ck-field"><span class="ck-label"></span>
      <textarea class="ck-input" rows="8" readonly></textarea></label>
      <button class="ck-button" type="button">Close</button>`;
    panel.querySelector("span").textContent = advice;
    panel.querySelector("button").onclick = () => {
      panel.remove();
      root.querySelector(".ck-stage").focus({ preventScroll: true });
    };
    root.append(panel);
    const box = panel.querySelector("textarea");
    box.value = text;
    box.focus();
    box.select();
  }

  async function copy(text) {
    try {
      await navigator.clipboard.writeText(text);
      confirm("Copied");
    } catch {
      showSelected(text, "The browser kept its clipboard closed. The text is selected, ready to copy.");
    }
  }

  async function perform(effect) {
    if (effect.kind === "Copy") await copy(effect.text);
    else if (effect.kind === "Download") download(effect);
    else if (await insertCell(root, effect.text)) confirm("Added a cell below");
    else showSelected(effect.text, "Copy this into a notebook cell.");
  }

  return { copy, perform };
}
