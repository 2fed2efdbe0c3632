"""Real Jupyter and Voila servers on loopback, with nothing of the user's own set-up."""

import json
import os
import secrets
import socket
import subprocess
import sys
import threading
import time
import urllib.request
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).parents[2]
PATIENCE = 180

OFFLINE_LAB = (
    "--ip=127.0.0.1",
    "--allow-root",
    "--ServerApp.port_retries=0",
    "--ServerApp.jpserver_extensions=jupyter_lsp=False",
    "--LabApp.extension_manager=readonly",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
)
SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    # The theme then follows each page's own colour scheme, so one server shows both.
    "@jupyterlab/apputils-extension/themes": {"adaptive-theme": True},
    "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"},
    "@jupyterlab/docmanager-extension/plugin": {"autosave": False},
    "@jupyter-notebook/notebook-extension/scroll-output": {"autoScrollOutputs": False},
}


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def private_environment(home):
    """An environment in which Jupyter and IPython keep their files under `home`."""
    folders = {
        "JUPYTER_CONFIG_DIR": home / "config",
        "JUPYTER_DATA_DIR": home / "data",
        "JUPYTER_RUNTIME_DIR": home / "runtime",
        "JUPYTERLAB_SETTINGS_DIR": home / "settings",
        "JUPYTERLAB_WORKSPACES_DIR": home / "workspaces",
        "IPYTHONDIR": home / "ipython",
    }
    for folder in folders.values():
        folder.mkdir(parents=True, exist_ok=True)
    for plugin, settings in SETTINGS.items():
        path = home / "settings" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(settings))
    return os.environ | {name: str(path) for name, path in folders.items()} | {"PYTHONPATH": str(ROOT)}


class Server:
    """Runs `python -m MODULE ARGUMENTS --port=N` in `home/notebooks`, and waits until it answers."""

    def __init__(self, home, module, *arguments, token=""):
        self.home, self.token = home, token
        self.notebooks = home / "notebooks"
        self.notebooks.mkdir(exist_ok=True)
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        self.log = home / "server.log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", module, *arguments, "--no-browser", f"--port={port}"],
                cwd=self.notebooks,
                env=private_environment(home),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + PATIENCE
        while self.process.poll() is None and time.monotonic() < deadline:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    return
            time.sleep(0.2)
        self.stop()
        raise RuntimeError(f"{module} did not start:\n{self.log.read_text()}")

    def api(self, path, method="GET"):
        # A server with no token asks for what a page of its own would send.
        headers = {"Authorization": f"token {self.token}", "Cookie": "_xsrf=00", "X-XSRFToken": "00"}
        request = urllib.request.Request(f"{self.url}/{path}", method=method, headers=headers)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(request, timeout=PATIENCE) as response:
            return json.loads(response.read() or "null")

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(30)
        except subprocess.TimeoutExpired:
            self.process.kill()


class Cable:
    """A way to a server that can be cut, as a network can."""

    def __init__(self, server):
        self._port = int(server.url.rpartition(":")[2])
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self._sockets = []
        self._flowing = threading.Event()
        self.mend()
        threading.Thread(target=self._accept, daemon=True).start()

    def stall(self):
        """Nothing gets through, and neither end is told."""
        self._flowing.clear()

    def cut(self):
        self._whole = False
        while self._sockets:
            with suppress(OSError), self._sockets.pop() as end:
                end.shutdown(socket.SHUT_RDWR)
        self._flowing.set()

    def mend(self):
        self._whole = True
        self._flowing.set()

    def close(self):
        self.cut()
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while near := self._listener.accept()[0]:
                if not self._whole:
                    near.close()
                    continue
                far = socket.create_connection(("127.0.0.1", self._port))
                self._sockets += [near, far]
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink):
        with suppress(OSError):
            while data := source.recv(1 << 16):
                self._flowing.wait()
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)


def start_jupyter(home):
    """One server for both JupyterLab and Notebook 7."""
    token = secrets.token_hex()
    return Server(
        home,
        "jupyterlab",
        *OFFLINE_LAB,
        f"--IdentityProvider.token={token}",
        "--LabApp.expose_app_in_browser=True",
        "--JupyterNotebookApp.expose_app_in_browser=True",
        token=token,
    )


def start_voila(home):
    token = secrets.token_hex()
    return Server(
        home,
        "voila",
        "--Voila.ip=127.0.0.1",
        f"--token={token}",
        f"--Voila.connection_dir_root={home / 'runtime'}",
        "--show_tracebacks=True",
        token=token,
    )
