"""The machine's own Firefox, over WebDriver BiDi. Playwright drives only a build of its own."""

import json
import shutil
import subprocess
import time
from itertools import count

import websocket

from tests.browser.servers import PATIENCE, free_port

MISSING = "There is no firefox on PATH."
# The rest of what keeps it off the network is set by its remote agent.
PREFERENCES = {"network.captive-portal-service.enabled": False, "network.connectivity-service.enabled": False}


def find_firefox():
    return shutil.which("firefox-esr") or shutil.which("firefox")


class Firefox:
    def __init__(self, profile):
        lines = (
            f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in PREFERENCES.items()
        )
        (profile / "user.js").write_text("".join(lines))
        port, self._ids = free_port(), count()
        options = ("--headless", "--no-remote", "--profile", profile, f"--remote-debugging-port={port}")
        self._process = subprocess.Popen(
            [find_firefox(), *options], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        self._socket = _eventually(lambda: _connect(port), "Firefox to start")
        self._call("session.new", capabilities={})
        self._tab = self._call("browsingContext.create", type="tab")["context"]
        self._call("browsingContext.setViewport", context=self._tab, viewport={"width": 1200, "height": 1400})

    def goto(self, url):
        self._call("browsingContext.navigate", context=self._tab, url=url, wait="interactive")

    def evaluate(self, expression):
        """Its value: text, a number or a truth as itself, and anything else as a handle."""
        target = {"context": self._tab}
        answer = self._call("script.evaluate", expression=expression, target=target, awaitPromise=True)
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        result = answer["result"]
        return {"sharedId": result["sharedId"]} if "sharedId" in result else result.get("value")

    def wait_for(self, expression):
        return _eventually(lambda: self.evaluate(expression), expression)

    def click(self, selector):
        found = f"document.querySelector({json.dumps(selector)})"
        origin = {"type": "element", "element": self.wait_for(found)}
        self.evaluate(f"{found}.scrollIntoView({{block: 'nearest'}})")
        steps = [{"type": "pointerMove", "x": 0, "y": 0, "origin": origin}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._perform("pointer", steps)

    def press(self, key):
        self._perform("key", [{"type": kind, "value": key} for kind in ("keyDown", "keyUp")])

    def close(self):
        self._socket.close()
        self._process.terminate()
        self._process.wait()

    def _perform(self, device, steps):
        self._call(
            "input.performActions",
            context=self._tab,
            actions=[{"type": device, "id": device, "actions": steps}],
        )

    def _call(self, method, **parameters):
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "method": method, "params": parameters}))
        while (answer := json.loads(self._socket.recv())).get("id") != number:
            pass
        assert answer["type"] == "success", answer
        return answer["result"]


def _connect(port):
    try:
        address = f"ws://127.0.0.1:{port}/session"
        return websocket.create_connection(
            address, PATIENCE, suppress_origin=True, http_no_proxy=["127.0.0.1"]
        )
    except (OSError, websocket.WebSocketBadStatusException):
        return None


def _eventually(find, awaited):
    deadline = time.monotonic() + PATIENCE / 2
    while not (found := find()):
        assert time.monotonic() < deadline, f"Waited in vain for {awaited}"
        time.sleep(0.05)
    return found
