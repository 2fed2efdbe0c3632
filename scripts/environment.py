"""The checkout's own .venv, made and brought up to date on demand. Old Pythons must be able to read this."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST = (3, 11)


def run(*command):
    """Run a set-up step in the checkout, and stop if it fails."""
    words = [str(word) for word in command]
    if subprocess.call(words, cwd=ROOT):
        sys.exit("This step failed: " + " ".join(words))


def install_if_changed(source, stamp, *command):
    """Run an installer, unless it has already run for this version of the file `source`."""
    digest = hashlib.sha256(source.read_bytes() + bytes(ROOT)).hexdigest()
    if not stamp.exists() or stamp.read_text() != digest:
        print("Installing what " + source.name + " lists. The first time takes a few minutes.", flush=True)
        run(*command)
        stamp.write_text(digest)


def _new_enough_python():
    if sys.version_info >= OLDEST:
        return sys.executable
    # macOS answers to python3 with an old one, even where a newer is installed.
    for minor in range(OLDEST[1], OLDEST[1] + 10):
        found = shutil.which(f"python3.{minor}")
        if found:
            return found
    this = sys.version.split()[0]
    return sys.exit(f"combatkit needs Python 3.11 or newer, and this is {this}. Install one from python.org.")


def prepare(extra):
    """Make sure that .venv holds combatkit, editable, with the given extra."""
    # pip is looked for, since a venv that failed half-way has a python but no pip.
    if not PYTHON.exists() or not shutil.which("pip", path=str(PYTHON.parent)):
        run(_new_enough_python(), "-m", "venv", VENV)
    install = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    install_if_changed(ROOT / "pyproject.toml", VENV / f"installed-{extra}", *install, "-e", f".[{extra}]")
