"""A self-contained page for printing, and its preview in a notebook."""

from pathlib import Path

from combatkit.engine.sheet_panel import Chart
from combatkit.messages import current_language, tr
from combatkit.prep.saving import FilePath, check_suffix, save_file
from combatkit.view import parts as ui
from combatkit.view.markup import Child, Html, h
from combatkit.view.screen import Download, Fields, MimeBundle, Screen
from combatkit.view.static import static_frame

_STYLE = Path(__file__).with_name("documents.css")
_NOTHING_LOADS = "default-src 'none'; style-src 'unsafe-inline'"


class Document:
    """`html` is the whole page: it loads nothing, and runs nothing."""

    def __init__(
        self, title: str, file: str, body: Child, outline: list[str], height: int, remark: str = ""
    ) -> None:
        """`outline` says the same in lines of text. `height`, in pixels, and `remark` are the preview's."""
        head = h(
            "head",
            h("meta", charset="utf-8"),
            h("meta", http_equiv="Content-Security-Policy", content=_NOTHING_LOADS),
            h("meta", name="viewport", content="width=device-width, initial-scale=1"),
            h("title", title),
            h("style", Html(_STYLE.read_text(encoding="utf-8"))),
        )
        self.html = f"<!doctype html>\n{h('html', head, h('body', body), lang=current_language())}\n"
        self.preview = _Preview(title, Download(file, self.html), outline, height, remark)

    def save(self, path: FilePath, overwrite: bool = False) -> Path:
        way_out = tr("For a PDF, open that file and print it to PDF.")
        check_suffix(path, (".html", ".htm"), tr("This page"), way_out)
        return save_file(path, self.html.encode(errors="replace"), overwrite)

    def __repr__(self) -> str:
        return self.preview.text()

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> MimeBundle:
        return self.preview._repr_mimebundle_()


def printed_chart(chart: Chart | None, heading: str) -> Child:
    """`heading` is the tag of its title."""
    if chart is None:
        return None
    gaps = [not any(str(row[column]) for row in chart.rows) for column in range(len(chart.headings))]
    head = [h("th", each, scope="col", data_gap=gap) for each, gap in zip(chart.headings, gaps, strict=True)]
    body = [
        h(
            "tr",
            [h("td", cell, data_marked=(down, across) in chart.marked) for across, cell in enumerate(row)],
        )
        for down, row in enumerate(chart.rows)
    ]
    table = h("table.chart", h("thead", h("tr", head)), h("tbody", body))
    return h(heading, chart.title), table, h("small", chart.key) if chart.key else None


class _Preview(Screen):
    def __init__(self, title: str, download: Download, outline: list[str], height: int, remark: str) -> None:
        self._remark = remark
        self._title, self._download, self._outline, self._height = title, download, outline, height

    def do_download(self, value: str, fields: Fields) -> Download:
        return self._download

    def html(self) -> Html:
        # The frame keeps the page's styles and the notebook's apart.
        page = h(
            "iframe.ck-paper", srcdoc=self._download.text, sandbox="", title=self._title, height=self._height
        )
        button = ui.button(tr("Download"), "download", kind="primary")
        remark = ui.note(self._remark) if self._remark else None
        subtitle = tr("Download it, open it and print it.")
        return ui.frame(self._title, remark, page, subtitle=subtitle, tools=button)

    def static_html(self) -> Html:
        lines = [h("div", line) for line in self._outline]
        return static_frame(self._title, lines, subtitle=tr("Run the cell for the page to print."))

    def text(self) -> str:
        return "\n".join([self._title, *self._outline])
