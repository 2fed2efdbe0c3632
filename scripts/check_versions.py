"""Run the tests at both ends of what the package claims to support, each in a throw-away environment.

One is this machine's oldest Python from 3.11 up, with every dependency at its declared lower bound. The other
is its newest, with the newest of everything.
Arguments go to pytest; by default the browser tests are left out.
"""

import os
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from environment import OLDEST, ROOT

EXTRAS = ("lab", "test")
ASK_VERSION = "import ensurepip, sys; print(*sys.version_info[:2])"


def pythons() -> dict[tuple[int, ...], Path]:
    """The working interpreters on PATH and in pyenv, oldest first."""
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    on_path = (path for folder in os.get_exec_path() for path in Path(folder).glob("python3.[0-9][0-9]"))
    found = {}
    for path in (*on_path, *pyenv.glob("versions/*/bin/python3"), Path(sys.executable)):
        answer = subprocess.run([path, "-c", ASK_VERSION], capture_output=True, text=True)
        if answer.returncode == 0 and (version := tuple(map(int, answer.stdout.split()))) >= OLDEST:
            found[version] = path
    return dict(sorted(found.items()))


def lower_bounds() -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = (each for extra in EXTRAS for each in project["optional-dependencies"][extra])
    return [requirement.replace(">=", "==") for requirement in (*project["dependencies"], *extras)]


def passes(python: Path, pins: list[str]) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([python, "-m", "venv", folder], check=True)
        inside = Path(folder) / ("Scripts" if os.name == "nt" else "bin") / "python"
        install = [inside, "-m", "pip", "install", "--quiet", "--no-compile", "-e", f".[{','.join(EXTRAS)}]"]
        subprocess.run([*install, *pins], cwd=ROOT, check=True)
        return not subprocess.call(
            [inside, "-m", "pytest", "-q", *(sys.argv[1:] or ["-n", "auto", "-m", "not browser"])], cwd=ROOT
        )


if __name__ == "__main__":
    found = pythons()
    results = []
    for version, pins in ((min(found), lower_bounds()), (max(found), [])):
        print(
            f"Python {version[0]}.{version[1]}, {'lower bounds' if pins else 'newest releases'}", flush=True
        )
        results.append(passes(found[version], pins))
    sys.exit(not all(results))
