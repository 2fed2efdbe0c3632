"""Measure the memory that a class takes on the demo page: visitors on loopback, who all arrive at once."""

import argparse
import json
import re
import tempfile
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path

import psutil
import websocket

from combatkit import systems
from tests.browser.servers import Server

PATIENCE = 400
LATECOMERS = 3
ROLLS = 4
POLLS_A_ROLL = 10


class Visitor:
    """Speaks to its kernel as the page does."""

    def __init__(self, host: str, page: str) -> None:
        kernel = re.search(r'"kernelId": "([^"]+)"', page)[1]
        self._widget = re.search(r'"model_id": "([^"]+)"', page)[1]
        address = f"ws://{host}/api/kernels/{kernel}/channels"
        self._socket = websocket.create_connection(address, PATIENCE, http_no_proxy=["127.0.0.1"])
        self.html = ""

    def act(self, action: str, value: str = "", *path: str) -> None:
        ident = uuid.uuid4().hex
        content = {"id": ident, "do": action, "value": value, "fields": {}, "path": path}
        message = {
            "channel": "shell",
            "header": {"msg_id": ident, "msg_type": "comm_msg", "session": ident, "version": "5.3"},
            "parent_header": {},
            "metadata": {},
            "content": {"comm_id": self._widget, "data": {"method": "custom", "content": content}},
        }
        self._socket.send(json.dumps(message))
        state = {}
        while state.get("reply", {}).get("id") != ident:
            state = json.loads(self._socket.recv())["content"].get("data", {}).get("state", {})
            self.html = state.get("html", self.html)

    def play(self, game: str) -> None:
        self.act("system", game)
        self.act("start")
        assert 'data-screen="fight"' in self.html
        for _ in range(ROLLS):
            self.act("roll", "", "fight")
            for _ in range(POLLS_A_ROLL):
                if "data-poll" in self.html:
                    self.act("think", "", "fight", "adviser")


def arrive(host: str) -> Visitor | None:
    connection = HTTPConnection(host, timeout=PATIENCE)
    connection.request("GET", "/")
    response = connection.getresponse()
    return None if response.status == 503 else Visitor(host, response.read().decode())


def report(when: str, server: psutil.Process) -> None:
    # The proportional size counts a shared library once, and not again in each kernel.
    kernels = sorted(each.memory_full_info().pss / 1e6 for each in server.children())
    total = sum(kernels) + server.memory_full_info().pss / 1e6
    print(
        f"{when}: {len(kernels)} kernels of {kernels[0]:.0f} to {kernels[-1]:.0f} MB, {total:,.0f} MB in all",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("visitors", nargs="?", type=int, default=25)
    seats = parser.parse_args().visitors
    with tempfile.TemporaryDirectory() as home, ThreadPoolExecutor(seats + LATECOMERS) as pool:
        server = Server(Path(home), "combatkit", "demo", f"--visitors={seats}")
        try:
            start, process = time.monotonic(), psutil.Process(server.process.pid)
            visitors = list(
                filter(None, pool.map(arrive, [server.url.removeprefix("http://")] * (seats + LATECOMERS)))
            )
            print(
                f"{len(visitors)} of {seats + LATECOMERS} had a page after {time.monotonic() - start:.0f} s"
            )
            report("On arrival", process)
            for visitor, game in zip(visitors, systems.names() * seats, strict=False):
                visitor.play(game)
            report("In a duel with its odds", process)
        finally:
            server.stop()


if __name__ == "__main__":
    main()
