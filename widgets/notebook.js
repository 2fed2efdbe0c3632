// The way from a widget to its notebook. JupyterLab and Notebook 7 have one, though they do not promise it.

export const WIDGET_MIME_TYPE = "application/vnd.jupyter.widget-view+json";
export const METADATA_KEY = "combatkit";

/** The notebook's model, or undefined in a host that gives none. */
export function notebookOf(model) {
  const notebook = model.widget_manager?.context?.model;
  return notebook?.sharedModel?.cells ? notebook : undefined;
}

/** The cell of that id, or else the first that shows the widget, since pasting a cell may change its id. */
export function findCell(model, id) {
  const cells = notebookOf(model)?.sharedModel.cells ?? [];
  const shows = ({ data }) => data?.[WIDGET_MIME_TYPE]?.model_id === model.get("own_id");
  return cells.find((cell) => cell.getId() === id) ?? cells.find((cell) => cell.getOutputs?.().some(shows));
}

/** Changes only what differs, so that the caret and the editor's own undo stay sensible. */
export function rewrite(cell, text) {
  const old = cell.getSource();
  let same = 0;
  while (same < old.length && old[same] === text[same]) same += 1;
  // From the start of a line, which is never the middle of a character.
  const start = old.slice(0, same).lastIndexOf("\n") + 1;
  cell.updateSource(start, old.length, text.slice(start));
}
