// A second window, for another display. It is given the HTML of one screen, and nothing else.

import { element } from "./dom.js";
import { morph } from "./morph.js";
import { followLogs } from "./scrolling.js";

const NAME = "combatkit";
const FEATURES = "popup,width=1100,height=750";

/** Returns a function that opens the window, and says whether the browser allowed that. */
export function secondWindow(model) {
  let stage;

  function paint() {
    const page = stage?.isConnected && stage.ownerDocument;
    if (!page?.defaultView) return;
    const css = [model.get("_css"), ...Object.values(model.get("game_styles"))].join("\n");
    const style = page.querySelector("style");
    if (style.textContent !== css) style.textContent = css;
    page.documentElement.lang = model.get("phrases").language;
    morph(stage, model.get("window_html"), () => false);
    page.title = stage.querySelector(".ck-title")?.textContent ?? NAME;
    followLogs(stage);
  }

  model.on("change:window_html", paint);
  return (root) => {
    const page = window.open("", NAME, FEATURES)?.document;
    if (!page) return false;
    stage = element("div", "ck-stage");
    const frame = element("main", "ck ck-window");
    frame.append(stage);
    // A blank window has no doctype, and tables there would ignore the font.
    page.open();
    page.write("<!doctype html><style></style><body>");
    page.close();
    page.body.dataset.jpThemeLight = getComputedStyle(root).colorScheme !== "dark";
    page.body.append(frame);
    page.defaultView.focus();
    paint();
    return true;
  };
}
