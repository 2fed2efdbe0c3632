// What an action can ask of the browser: a new cell, the clipboard, a file, a window.

import { button, element, floating, setShown } from "./dom.js";

const TOAST_MS = 2200;
const READING_MS = 50;
const CELL_WAIT_MS = 4000;

async function eventually(find) {
  const deadline = performance.now() + CELL_WAIT_MS;
  while (!find() && performance.now() < deadline) await new Promise((wake) => setTimeout(wake, 30));
  return find();
}

/**
 * A widget has no handle on the notebook's commands, so this does what the user would: it presses the toolbar's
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

function download({ name, text, base64 }) {
  const content = text ?? Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  // With a type of text, some browsers add ".txt" to any other name.
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", "", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function createEffects(root, phrases, openWindow) {
  const toast = floating("ck-toast", "status");
  root.append(toast);
  let toastTimer;

  function say(words) {
    setShown(toast, true);
    toast.textContent = words;
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => setShown(toast, false), TOAST_MS + words.length * READING_MS);
  }

  function showSelected(text, advice) {
    root.querySelector(".ck-handover")?.remove();
    const box = element("textarea", "ck-input", { rows: 8, readOnly: true, value: text });
    const label = element("label", "ck-field");
    label.append(element("span", "ck-label", { textContent: advice }), box);
    const panel = element("div", "ck-handover");
    const close = button(phrases().close, () => {
      panel.remove();
      root.querySelector(".ck-stage").focus({ preventScroll: true });
    });
    panel.append(label, close);
    root.append(panel);
    box.focus();
    box.select();
  }

  async function copy(text) {
    try {
      await navigator.clipboard.writeText(text);
      say(phrases().copied);
    } catch {
      showSelected(text, phrases().noClipboard);
    }
  }

  async function perform(effect) {
    if (effect.kind === "Copy") await copy(effect.text);
    else if (effect.kind === "Download") download(effect);
    else if (effect.kind === "Window") openWindow(root) || say(phrases().noWindow);
    else if (await insertCell(root, effect.text)) say(phrases().cellAdded);
    else showSelected(effect.text, phrases().noCell);
  }

  return { copy, perform, say };
}
