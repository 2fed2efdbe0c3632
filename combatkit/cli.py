"""The `combatkit` command: open the tutorials, or serve the demo page."""

import argparse
import os
import shutil
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from ipaddress import ip_address
from pathlib import Path

from combatkit import assets
from combatkit.errors import InputError
from combatkit.words import quoted

FIRST_TUTORIAL = "01-first-roll.ipynb"
DEMO = "demo.ipynb"
VISITORS = 30


def copy_tutorials(folder: Path) -> list[Path]:
    """Copy each tutorial file that `folder` lacks, and return the copies. What is there stays as it is."""
    copies = []
    for source in sorted(assets.TUTORIALS.rglob("*")):
        relative = source.relative_to(assets.TUTORIALS)
        copy = folder / relative
        stray = any(part.startswith((".", "__")) for part in relative.parts)
        if source.is_file() and not stray and not copy.exists() and not copy.is_symlink():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)
            copies.append(copy)
    return copies


def trust(notebooks: Sequence[Path]) -> None:
    """Sign notebooks as `jupyter trust` does, so that their stored drawings show."""
    import nbformat
    from nbformat.sign import NotebookNotary

    notary = NotebookNotary()  # type: ignore[no-untyped-call]
    for path in notebooks:
        notary.sign(nbformat.read(path, nbformat.NO_CONVERT))  # type: ignore[no-untyped-call]
    notary.store.close()


def _require(module: str, name: str) -> None:
    if find_spec(module) is None:
        raise InputError(f'{name} is not installed. Install combatkit again with its "[lab]" extra.')


def _lab(folder: Path, options: Sequence[str]) -> None:
    _require("jupyterlab", "JupyterLab")
    try:
        copies = copy_tutorials(folder)
    except OSError as failure:
        reason = f"The tutorials cannot be copied to {quoted(folder, 200)}: {failure.strerror}."
        raise InputError(f"{reason} Name another folder.") from None
    trust([path for path in copies if path.suffix == ".ipynb"])
    print(f"The tutorials are in {folder} (files copied: {len(copies)}, replaced: none).", flush=True)

    from jupyterlab.labapp import LabApp

    start = [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url=/lab/tree/{FIRST_TUTORIAL}"]
    # In a container, root is often the only user there is.
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in options:
        start.append("--allow-root")
    LabApp.launch_instance([*start, *options])  # type: ignore[no-untyped-call]


def _demo(options: argparse.Namespace) -> None:
    _require("voila", "Voila")
    from combatkit.notebook.demo_server import DemoServer

    token = not _is_this_machine(options.ip) if options.token is None else options.token
    DemoServer.launch_instance(
        [
            str(assets.TUTORIALS / DEMO),
            f"--Voila.ip={options.ip}",
            f"--Voila.port={options.port}",
            f"--Voila.open_browser={not options.no_browser}",
            f"--Voila.auto_token={token}",
            f"--DemoServer.visitors={options.visitors}",
        ]
    )


def _is_this_machine(address: str) -> bool:
    try:
        return ip_address(address).is_loopback
    except ValueError:
        return address == "localhost"


def _count(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 65536:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a number from 1 to 65535")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("combatkit", description="Learn, run and prepare tabletop combat.")
    commands = parser.add_subparsers(dest="command", required=True)
    lab = commands.add_parser(
        "lab",
        help="open the tutorials in JupyterLab",
        usage="combatkit lab [FOLDER] [JupyterLab's options]",
        description="Copy the tutorials to a folder, never over your edits, and start JupyterLab there.",
    )
    lab.add_argument("folder", nargs="?", default="combatkit-tutorials", help="default: %(default)s")
    demo = commands.add_parser("demo", help="serve one page to play on, with no code showing")
    demo.add_argument("--port", type=_count, default=8866, help="default: %(default)s")
    demo.add_argument(
        "--ip", default="127.0.0.1", help="the address to listen on; default: this machine only"
    )
    demo.add_argument(
        "--token",
        action=argparse.BooleanOptionalAction,
        help="let in only those who have the printed link; default: on, unless --ip is this machine only",
    )
    demo.add_argument(
        "--visitors", type=_count, default=VISITORS, help="the most pages open at once; default: %(default)s"
    )
    demo.add_argument("--no-browser", action="store_true", help="do not open the page")
    return parser


def main(arguments: Sequence[str] | None = None) -> None:
    words = list(sys.argv[1:] if arguments is None else arguments)
    passed_on: list[str] = []
    if words[:1] == ["lab"] and not {"-h", "--help"} & set(words):
        # Everything from the first option on is Jupyter's, or the 9000 of `--port 9000` would be a folder.
        own = next((index for index, word in enumerate(words) if word.startswith("-")), len(words))
        words, passed_on = words[:own], words[own:]
    options = _parser().parse_args(words)
    try:
        if options.command == "lab":
            _lab(Path(options.folder).expanduser().resolve(), passed_on)
        else:
            _demo(options)
    except InputError as refusal:
        sys.exit(str(refusal))
