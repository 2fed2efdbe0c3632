"""Run tutorials and store them with their outputs, in a form that reads well unopened and diffs cleanly."""

import argparse
import hashlib
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from combatkit.notebook.keeper import METADATA_KEY

TUTORIALS = Path(__file__).parent.parent / "tutorials"
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
RUN_METADATA = ("collapsed", METADATA_KEY, "execution", "scrolled", "trusted")


def tidy(notebook: nbformat.NotebookNode) -> None:
    """Drop whatever depends on the kernel or the machine that ran the notebook."""
    notebook.nbformat_minor = 5
    notebook.metadata.pop("widgets", None)
    notebook.metadata.update(kernelspec=KERNEL, language_info={"name": "python"})
    seen: Counter[str] = Counter()
    for cell in notebook.cells:
        seen[cell.source] += 1
        cell.id = hashlib.sha256(f"{seen[cell.source]} {cell.source}".encode()).hexdigest()[:8]
        for key in RUN_METADATA:
            cell.metadata.pop(key, None)


def refresh(path: Path) -> None:
    subprocess.run([sys.executable, "-m", "ruff", "format", "--quiet", path], check=True)
    # A progress bar shows only on a slow machine, and must not be stored.
    os.environ["TQDM_DISABLE"] = "1"
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook,
        kernel_name=KERNEL["name"],
        timeout=900,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    ).execute()
    tidy(notebook)
    nbformat.write(notebook, path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=Path, help="default: every tutorial")
    for path in parser.parse_args().notebooks or sorted(TUTORIALS.glob("*.ipynb")):
        try:
            refresh(path)
        except CellExecutionError as failure:
            sys.exit(f"{failure}\n{path} was not stored. Tag a cell raises-exception if it is meant to fail.")
        print(f"Stored {path}", flush=True)


if __name__ == "__main__":
    main()
