// A saved notebook holds a still picture of each form, and no widget: one would reopen as "model not found".

import { METADATA_KEY, notebookOf, WIDGET_MIME_TYPE } from "./notebook.js";

const STATE_MIME_TYPE = "application/vnd.jupyter.widget-state+json";
// On the notebook: for each of our widgets, its latest picture by the cell from which on that holds.
const STILLS = Symbol.for("combatkit.stills");

/** Takes our widgets out of the state that a user may have JupyterLab save, and returns their ids. */
function dropWidgetState(file) {
  const models = file.metadata?.widgets?.[STATE_MIME_TYPE]?.state ?? {};
  const ours = Object.keys(models).filter((id) => models[id].state?._anywidget_id?.startsWith("combatkit."));
  for (const id of ours) {
    delete models[models[id].state.layout?.replace("IPY_MODEL_", "")];
    delete models[id];
  }
  if (ours.length && !Object.keys(models).length) delete file.metadata.widgets;
  return ours;
}

function withStills(original, stills) {
  const file = structuredClone(original);
  const dropped = dropWidgetState(file);
  const latest = new Map();
  for (const cell of file.cells) {
    for (const [id, byCell] of stills) if (byCell.has(cell.id)) latest.set(id, byCell.get(cell.id));
    for (const output of cell.outputs ?? []) {
      const id = output.data?.[WIDGET_MIME_TYPE]?.model_id;
      if (!stills.has(id) && !dropped.includes(id)) continue;
      delete output.data[WIDGET_MIME_TYPE];
      Object.assign(output.data, latest.get(id));
      output.metadata = { ...output.metadata, [METADATA_KEY]: { widget: id } };
    }
  }
  return file;
}

/** After a reload of the page the kernel may still have a form, whose pictures then come back to life. */
function revive(notebook, id) {
  const { dirty } = notebook;
  for (const { outputs } of notebook.cells) {
    for (let index = 0; index < outputs?.length; index += 1) {
      const output = outputs.get(index);
      if (output.metadata[METADATA_KEY]?.widget !== id || WIDGET_MIME_TYPE in output.data) continue;
      const view = { version_major: 2, version_minor: 0, model_id: id };
      output.setData({ data: { ...output.data, [WIDGET_MIME_TYPE]: view }, metadata: output.metadata });
    }
  }
  notebook.dirty = dirty;
}

export function saveStills(model) {
  const notebook = notebookOf(model);
  if (!notebook) return;
  if (!notebook[STILLS]) {
    const toJSON = notebook.toJSON.bind(notebook);
    notebook[STILLS] = new Map();
    notebook.toJSON = () => withStills(toJSON(), notebook[STILLS]);
  }
  const byCell = new Map();
  const follow = () => byCell.set(model.get("still").cell, model.get("still").data);
  notebook[STILLS].set(model.get("own_id"), byCell);
  model.on("change:still", follow);
  follow();
  revive(notebook, model.get("own_id"));
}
