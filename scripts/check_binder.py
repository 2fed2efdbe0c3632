"""Do what Binder would with binder/'s files, short of building an image, and see that the result works."""

import argparse
import http.client
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
INDEX = "tutorials/00-index.ipynb"
DEMO = "tutorials/demo.ipynb"
PATIENCE = 180
UNTRUSTED = """
import glob, nbformat, nbformat.sign
notary = nbformat.sign.NotebookNotary()
paths = sorted(glob.glob("tutorials/*.ipynb"))
print(*(path for path in paths if not notary.check_signature(nbformat.read(path, 4))))
"""


def require(holds: object, failure: str) -> None:
    if not holds:
        sys.exit(f"Binder check failed: {failure}")


def run(*command: object, **options) -> str:
    done = subprocess.run(
        [str(word) for word in command],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        **options,
    )
    require(done.returncode == 0, f"{' '.join(map(str, command))}\n{done.stdout[-6000:]}")
    return done.stdout


def copy_checkout(checkout: Path, copy: Path) -> None:
    """The files that a clone would have, once what is new here is committed."""
    listing = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=checkout)
    for name in listing.split("\0"):
        if (checkout / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(checkout / name, copy / name)


def install(folder: Path, python: str, *requirements: str, cwd: Path) -> Path:
    """Makes an environment, and returns its folder of programs. pip keeps the user's own settings."""
    run(python, "-m", "venv", folder)
    run(folder / "bin" / "python", "-m", "pip", "install", "--quiet", "--no-compile", *requirements, cwd=cwd)
    return folder / "bin"


def check_recipe(copy: Path, scratch: Path, version: str) -> None:
    tools = install(scratch / "repo2docker", sys.executable, "jupyter-repo2docker", cwd=scratch)
    recipe = run(tools / "repo2docker", "--no-build", "--user-id=1000", "--user-name=jovyan", copy)
    require(f"python={version}" in recipe, f"the recipe is not for Python {version}")
    steps = ["src/ ${REPO_DIR}", '-r "binder/requirements.txt"', "./binder/postBuild"]
    places = [recipe.find(step) for step in steps]
    require(-1 not in places and places == sorted(places), f"the recipe should have, in this order, {steps}")


@contextmanager
def serving(jupyter: Path, front_end: str, token: str, **options) -> Iterator[int]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    address = ["--ip=127.0.0.1", f"--port={port}", "--ServerApp.port_retries=0"]
    command = [
        jupyter,
        front_end,
        "--no-browser",
        "--allow-root",
        f"--IdentityProvider.token={token}",
        *address,
    ]
    server = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options)
    try:
        deadline = time.monotonic() + PATIENCE
        while not listening(port):
            require(
                server.poll() is None and time.monotonic() < deadline, f"jupyter {front_end} did not start"
            )
            time.sleep(0.2)
        yield port
    finally:
        server.terminate()
        server.wait()


def listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def fetch(port: int, path: str, token: str) -> http.client.HTTPResponse:
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
    connection.request("GET", path, headers={"Authorization": f"token {token}"})
    return connection.getresponse()


def check_server(jupyter: Path, front_end: str, **options) -> None:
    token = secrets.token_hex()
    with serving(jupyter, front_end, token, **options) as port:
        door = fetch(port, "/", token).getheader("Location", "")
        require(INDEX in door, f"jupyter {front_end} opens on {door!r}, not on the index")
        workspace = fetch(port, "/lab/api/workspaces/default", token).read().decode()
        require(INDEX in workspace, "JupyterLab's workspace does not hold the index")
        page = fetch(port, f"/voila/render/{DEMO}", token).read().decode()
        require("widget-view+json" in page, f"under jupyter {front_end}, Voila does not show the demo")
        require("ck.demo()" not in re.sub("<[^>]*>", "", page), "the demo page shows its code")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", nargs="?", type=Path, default=ROOT)
    checkout = parser.parse_args().checkout
    require((checkout / INDEX).is_file(), f"there is no {INDEX}")
    version = (checkout / "binder" / "runtime.txt").read_text().strip().removeprefix("python-")
    python = sys.executable
    if not sys.version.startswith(f"{version}."):
        python = shutil.which(f"python{version}") or python
    with tempfile.TemporaryDirectory() as folder:
        # On Binder, the repository is the home folder.
        scratch, home = Path(folder), Path(folder) / "home"
        copy_checkout(checkout, home)
        check_recipe(home, scratch, version)
        print("repo2docker writes a recipe with the right steps.", flush=True)

        programs = install(scratch / "env", python, "-r", "binder/requirements.txt", cwd=home)
        environment = {"HOME": str(home), "PATH": f"{programs}{os.pathsep}{os.defpath}", "LANG": "C.UTF-8"}
        inside = {"cwd": home, "env": environment}
        run(home / "binder" / "postBuild", **inside)
        print(
            f"Installed and post-built on {run(python, '--version').strip()}; Binder has {version}.",
            flush=True,
        )

        untrusted = run(programs / "python", "-c", UNTRUSTED, **inside).strip()
        require(not untrusted, f"these are not trusted: {untrusted}")
        run(programs / "jupyter", "execute", INDEX, **inside)
        for front_end in ("lab", "notebook"):
            check_server(programs / "jupyter", front_end, **inside)
        print("The tutorials are trusted, the index opens first and runs, and Voila serves the demo.")


if __name__ == "__main__":
    main()
