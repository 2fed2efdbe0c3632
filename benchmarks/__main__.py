"""Runs every benchmark in this folder, each in a process of its own: `python -m benchmarks`."""

import os
import subprocess
import sys
from pathlib import Path

FOLDER = Path(__file__).parent


def main() -> int:
    # Progress bars would land in the middle of the tables.
    os.environ["TQDM_DISABLE"] = "1"
    missed = []
    for path in sorted(FOLDER.glob("[!_]*.py")):
        if '__name__ == "__main__"' in path.read_text(encoding="utf-8"):
            print(f"\n## {path.stem}\n", flush=True)
            if subprocess.run(
                [sys.executable, "-m", f"benchmarks.{path.stem}"], cwd=FOLDER.parent
            ).returncode:
                missed.append(path.stem)
    print(f"\nFailed, or missed a target: {', '.join(missed)}." if missed else "\nEvery target was met.")
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
