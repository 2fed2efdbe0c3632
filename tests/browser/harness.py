"""A notebook open in a real front end, as a test sees it."""

import ast
import uuid
from functools import cached_property

import nbformat
from jupyter_client import BlockingKernelClient

from tests.browser.servers import PATIENCE, ROOT

FRONT_ENDS = ("lab", "notebook", "voila")
THEMES = ("light", "dark")
# Each front end and each theme, without every pairing.
LOOKS = (("lab", "dark"), ("notebook", "light"), ("voila", "dark"))
# Longer than a live field waits before it sends what was typed.
TYPING_PAUSE_MS = 400
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"

SETTLED = "!document.querySelector('.ck[data-waiting], .ck[data-storing], .ck [data-poll]')"
KERNEL_IS_READY = """() => {
    const context = window.jupyterapp?.shell.currentWidget?.sessionContext;
    return context?.isReady && context.session?.kernel?.connectionStatus === "connected";
}"""


def serious_findings(form):
    """What axe-core finds serious or critical inside a locator, as readable lines."""
    assert AXE.exists(), "axe-core is missing: run `npm ci`."
    if not form.page.evaluate("'axe' in window"):
        # Voila's module loader would otherwise take the script for its own.
        form.page.evaluate(f"() => {{ const define = undefined; {AXE.read_text(encoding='utf-8')} }}")
    # A colour that is still fading in has no contrast to judge.
    form.page.wait_for_function("!document.getAnimations().some(each => each instanceof CSSTransition)")
    violations = form.evaluate("async form => (await axe.run(form)).violations")
    return [
        f"{violation['id']}: {node['html'][:200]} {node['failureSummary']}"
        for violation in violations
        for node in violation["nodes"]
        if node["impact"] in ("serious", "critical")
    ]


def voila_kernel(page):
    return page.evaluate("JSON.parse(document.getElementById('jupyter-config-data').textContent).kernelId")


def write_notebook(path, cells):
    cells = [nbformat.v4.new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernelspec}), path)


class OpenNotebook:
    def __init__(self, server, page, front_end):
        self.server, self.page, self.front_end = server, page, front_end
        self.name = f"{uuid.uuid4().hex[:8]}.ipynb"

    def open(self, cells, theme):
        write_notebook(self.path, cells)
        self.load(theme)

    @property
    def path(self):
        return self.server.notebooks / self.name

    def load(self, theme="light", url=None):
        """Open the file as it stands, perhaps by another way to the same server."""
        self._disconnect()
        address = {
            "lab": f"lab/workspaces/{self.name[:8]}/tree/{self.name}?",
            "notebook": f"notebooks/{self.name}?",
            "voila": f"voila/render/{self.name}?theme={theme}&",
        }[self.front_end]
        self.page.goto(f"{url or self.server.url}/{address}token={self.server.token}")
        self.page.locator(f"body[data-jp-theme-light={str(theme == 'light').lower()}]").wait_for(
            state="attached"
        )
        if self.front_end != "voila":
            self.page.wait_for_function(KERNEL_IS_READY)
            self.page.locator("#jupyterlab-splash").wait_for(state="detached")
        if self.front_end == "lab" and not self.page.evaluate("jupyterapp.shell.leftCollapsed"):
            self.command("application:toggle-left-area")

    def command(self, name, **arguments):
        """Run one of JupyterLab's or Notebook's own commands, and wait for it."""
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def run(self):
        """Run every cell. Voila has done so by itself."""
        if self.front_end != "voila":
            self.command("notebook:run-all-cells")

    def save(self):
        """Returns the file."""
        self.settle()
        self.command("docmanager:save")
        return nbformat.read(self.path, 4)

    def cells(self):
        """The source of each cell as it stands in the browser."""
        return self.page.evaluate(
            "[...jupyterapp.shell.currentWidget.model.cells].map(cell => cell.sharedModel.getSource())"
        )

    def form(self, index=0):
        """The locator of a live form, once it is painted. A cell that failed instead fails the test."""
        form = self.page.locator(".ck:has(> .ck-stage > *)").nth(index)
        failure = self.page.locator("[data-mime-type='application/vnd.jupyter.stderr']", has_text="Traceback")
        form.or_(failure).first.wait_for()
        assert form.count(), failure.first.inner_text()
        return form

    def settle(self):
        """Wait until Python has answered every action, the work is stored, and no form is still polling."""
        if self.page.evaluate("document.activeElement.matches('[data-live]')"):
            self.page.wait_for_timeout(TYPING_PAUSE_MS)
        self.page.wait_for_function(SETTLED)

    def execute(self, code, **expressions):
        """Run statements in the notebook's kernel, outside any cell."""
        reply = self._kernel.execute(
            code,
            store_history=False,
            allow_stdin=True,
            user_expressions=expressions,
            reply=True,
            timeout=PATIENCE,
        )["content"]
        for result in (reply, *reply.get("user_expressions", {}).values()):
            assert result["status"] == "ok", f"{result.get('ename')}: {result.get('evalue')}"
        return reply["user_expressions"]

    def evaluate(self, expression):
        """The value of a Python expression in the kernel, once settled. Its repr must be a literal."""
        self.settle()
        quoted_repr = self.execute("", value=f"repr(({expression}))")["value"]["data"]["text/plain"]
        return ast.literal_eval(ast.literal_eval(quoted_repr))

    def axe(self, index=0):
        """axe-core's serious findings on a form."""
        self.settle()
        return serious_findings(self.form(index))

    def close(self):
        self._disconnect()
        kernel = self._kernel_id()
        self.page.context.close()
        if kernel:
            self.server.api(f"api/kernels/{kernel}", "DELETE")

    def _disconnect(self):
        if client := vars(self).pop("_kernel", None):
            client.stop_channels()

    def _sessions(self):
        return [session for session in self.server.api("api/sessions") if session["path"] == self.name]

    def _kernel_id(self):
        if self.front_end == "voila":
            return voila_kernel(self.page)
        return next((session["kernel"]["id"] for session in self._sessions()), None)

    @cached_property
    def _kernel(self):
        client = BlockingKernelClient()
        client.load_connection_file(next(self.server.home.rglob(f"kernel-{self._kernel_id()}.json")))
        client.start_channels(iopub=False, stdin=False, hb=False, control=False)
        return client
