"""Serving the demo page to a class: Voila, with a kernel a visitor, and only so many visitors."""

import webbrowser
from typing import Any

from tornado.web import Finish
from traitlets import Int
from voila.app import Voila  # type: ignore[import-untyped]

from combatkit.messages import ENGLISH, LANGUAGES, tr, using
from combatkit.view.markup import h

# A phone that leaves the page does not say so. Its work is in its browser, so nothing is lost.
_SECONDS_UNCONNECTED = 120
_SECONDS_TO_RETRY = 10


class DemoServer(Voila):  # type: ignore[misc]
    visitors = Int(help="The most pages that may be open at once.").tag(config=True)

    def initialize(self, argv: list[str] | None = None) -> None:
        self.config.MappingKernelManager.merge(
            {"cull_idle_timeout": _SECONDS_UNCONNECTED, "cull_interval": 20}
        )
        super().initialize(argv)
        self.voila_configuration.prelaunch_hook = self._admit
        # Voila would otherwise serve the pictures that lie beside the notebook.
        self.voila_configuration.file_denylist = [".*"]

    def launch_browser(self) -> None:
        # Voila's own leaves the token out.
        token = self.identity_provider.token
        address = self._url("localhost" if self.ip in ("", "0.0.0.0") else self.ip)
        webbrowser.open(f"{address}?token={token}" if token else address)

    def _admit(self, request: Any, notebook: object, cwd: str) -> None:
        kernels = self.kernel_manager
        if len({*kernels.list_kernel_ids(), *kernels._pending_kernels}) >= self.visitors:
            request.set_status(503)
            request.set_header("Retry-After", _SECONDS_TO_RETRY)
            request.set_header("Content-Type", "text/html; charset=utf-8")
            raise Finish(_full_house(request.request.headers.get("Accept-Language", "")))
        # Reading it sets the cookie, without which the page's request to end its kernel is refused.
        request.xsrf_token  # noqa: B018


def _full_house(accepted: str) -> str:
    codes = (each.strip()[:2].lower() for each in accepted.split(","))
    code = next((code for code in codes if code in LANGUAGES), ENGLISH)
    with using(code):
        heading = tr("Every seat is taken")
        words = tr("This page will let you in by itself as soon as someone leaves. Your work is safe.")
    head = (
        h("meta", name="viewport", content="width=device-width"),
        h("meta", http_equiv="refresh", content=_SECONDS_TO_RETRY),
        h("title", "combatkit"),
    )
    style = "max-width:30em;margin:20vh auto;padding:1em;font:18px/1.5 system-ui,sans-serif"
    body = h("body", h("h1", heading), h("p", words), style=style)
    return f"<!doctype html>{h('html', h('head', head), body, lang=code, style='color-scheme:light dark')}"
