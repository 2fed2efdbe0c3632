"""See a screen as a picture, with no server: runs a Python file and paints its last expression."""

import argparse
import ast
import sys
from pathlib import Path

from jupyter_core.paths import jupyter_path
from playwright.sync_api import sync_playwright

from combatkit import assets, systems
from combatkit.view.markup import Html, h
from combatkit.view.screen import Screen
from tests.browser.chromium import launch_chromium

# The part of JupyterLab's own styles that reaches a static output.
NOTEBOOK_STYLE = """
body { margin: 0; background: var(--jp-layout-color0); color: var(--jp-content-font-color1);
       font: 14px/1.6 var(--jp-content-font-family) }
main { padding: 14px }
.static table { border-collapse: collapse }
.static :is(td, th) { padding: .5em; text-align: right; line-height: normal }
.static thead { border-bottom: 1px solid var(--jp-border-color1) }
.static tbody tr:nth-child(even) { background: var(--jp-rendermime-table-row-background) }
.jp-ThemedContainer button { border-radius: var(--jp-border-radius) }
"""


def last_value(path: Path) -> object:
    *statements, last = ast.parse(path.read_text(encoding="utf-8")).body
    if not isinstance(last, ast.Expr):
        sys.exit(f"{path} must end with an expression: the screen to show.")
    names: dict[str, object] = {"__name__": "__main__"}
    exec(compile(ast.Module(statements, []), path, "exec"), names)
    return eval(compile(ast.Expression(last.value), path, "eval"), names)


def page_of(shown: object, *, dark: bool, static: bool) -> str:
    if isinstance(shown, Screen):
        static = static or not shown.live
        shown = shown.static_html() if static else shown.render()
    theme_name = f"theme-{'dark' if dark else 'light'}-extension"
    folders = map(Path, jupyter_path("lab", "themes", "@jupyterlab", theme_name))
    theme = next(folder / "index.css" for folder in folders if folder.is_dir()).read_text(encoding="utf-8")
    games = "".join(system.css for system in systems.loaded())
    style = h("style", Html(theme + NOTEBOOK_STYLE + ("" if static else assets.stylesheet() + games)))
    output = h("main", h("div.static" if static else "div.ck", Html(shown)))
    body = h("body.jp-ThemedContainer", output, data_jp_theme_light=str(not dark).lower())
    return f"<!doctype html>{style}{body}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cells", type=Path, help="a Python file whose last expression is a screen, or HTML")
    parser.add_argument("out", type=Path, help="the PNG to write")
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("--static", action="store_true", help="paint what a saved notebook shows")
    parser.add_argument("--width", type=int, default=960)
    parser.add_argument("--scale", type=float, default=1, help="2 gives a picture fit for a dense display")
    options = parser.parse_args()
    html = page_of(last_value(options.cells), dark=options.dark, static=options.static)
    with sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page(
            viewport={"width": options.width, "height": 600}, device_scale_factor=options.scale
        )
        page.set_content(html)
        page.evaluate("document.querySelectorAll('[data-scroll-end]').forEach(log => log.scrollTop = 1e9)")
        page.locator("main").screenshot(path=options.out, timeout=120_000)


if __name__ == "__main__":
    main()
