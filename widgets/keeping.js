// Stores a form's work as the kernel orders: in its cell's source or metadata, or else in the browser.

import { isOwnPage } from "./dom.js";
import { findCell, METADATA_KEY, rewrite } from "./notebook.js";
import { readRecords, writeRecords } from "./storage.js";

export const AFTER_PAINT_MS = 80;

function visit() {
  const { token, ...query } = Object.fromEntries(new URLSearchParams(location.search));
  return isOwnPage() ? { languages: [...navigator.languages], query } : null;
}

function canonical(records) {
  return JSON.stringify(records ?? [], ["state", "after", "code", "text"]);
}

function storeInMetadata(cell, { slot, records }) {
  const { [slot]: stored, ...others } = cell.getMetadata(METADATA_KEY) ?? {};
  if (canonical(stored) === canonical(records)) return;
  const slots = records.length ? { ...others, [slot]: records } : others;
  if (Object.keys(slots).length) cell.setMetadata(METADATA_KEY, slots);
  else cell.deleteMetadata(METADATA_KEY);
}

/** `shared.steadily` runs a change to the cell, and `shared.unkept` is set while work cannot be stored. */
export function keepWork(model, shared) {
  let written = null;
  let edited = false;
  let inBrowser;

  function storeInSource(cell, { source, overwrites }) {
    const found = cell.getSource();
    if (source === (written ?? overwrites) && found !== source && !edited) return;
    const untouched = found === (written ?? overwrites) || found === source;
    if (untouched === edited) model.send({ cell: found, written: untouched ? found : written });
    edited = !untouched;
    if (edited) return;
    if (found !== source) shared.steadily(() => rewrite(cell, source));
    written = source;
  }

  function storeInBrowser({ key, records, inBrowser: agreed }) {
    if (inBrowser === undefined) {
      inBrowser = canonical(readRecords(key));
      model.send({ records: readRecords(key), visit: visit() });
    }
    // Until the kernel has had what was stored, its records would replace that.
    if (!agreed || canonical(records) === inBrowser) return;
    shared.unkept = !writeRecords(key, records);
    if (!shared.unkept) inBrowser = canonical(records);
  }

  function store() {
    const orders = model.get("orders");
    if (!orders.slot) return;
    const cell = orders.cell && !orders.inBrowser && findCell(model, orders.cell);
    if (!cell) return storeInBrowser(orders);
    if ("source" in orders) storeInSource(cell, orders);
    storeInMetadata(cell, orders);
  }

  let timer;
  model.on("change:orders", () => {
    // The form is about to say that the clicks are saved beside an edited cell, so they must be.
    if (edited) return store();
    // The form is painted first, since a change to a cell makes Jupyter lay out the page again.
    if (timer) return;
    const marked = shared.inUse;
    marked?.setAttribute("data-storing", "");
    timer = setTimeout(() => {
      marked?.removeAttribute("data-storing");
      timer = undefined;
      store();
    }, AFTER_PAINT_MS);
  });
  store();
}
