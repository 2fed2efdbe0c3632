"""Bring the gettext catalogues up to date with the source. New entries are left empty, to be translated."""

import argparse
import ast
from collections.abc import Iterator
from pathlib import Path
from typing import get_args

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from combatkit import systems
from combatkit.engine import Record, Sheet, System, literal_words
from combatkit.engine.core.moves import COMMON_VERBS
from combatkit.messages import ENGLISH, LANGUAGES, TERM, VERB

PACKAGE = Path(__file__).resolve().parent.parent / "combatkit"
MARKS = {"tr": 1, "msg": 1, "tr_n": 2, "msg_n": 2, "tr_in": 2, "msg_in": 2}
"""How many leading arguments of each are literal text."""
HEADER = "# combatkit. This translation is model-made; corrections are welcome.\n#"


def templates() -> Iterator[tuple[Path, str, Catalog]]:
    """Each catalogue's file, its language, and what it must hold."""
    games = {
        folder.parent: systems.find(folder.parent.name) for folder in PACKAGE.glob("systems/*/__init__.py")
    }
    files = sorted(PACKAGE.rglob("*.py"))
    generic = _extracted([file for file in files if not any(map(file.is_relative_to, games))])
    for name in (*_record_terms(Sheet), *(verb.word for verb in COMMON_VERBS)):
        generic.add(name, context=TERM)
    for code in LANGUAGES:
        if code != ENGLISH:
            yield _file(PACKAGE, code), code, generic
    for folder, system in sorted(games.items()):
        own = _extracted([file for file in files if file.is_relative_to(folder)])
        for name in _terms(system):
            own.add(name, context=TERM)
        for word in sorted(system.verb.keys() & system.rolls):
            own.add(word, context=VERB)
        for entry in list(own):
            if entry.id and generic.get(entry.id, entry.context):
                own.delete(entry.id, entry.context)
        yield _file(folder, system.language), system.language, own


def stored(path: Path, code: str) -> Catalog:
    if not path.exists():
        return Catalog(code, project="combatkit", header_comment=HEADER, fuzzy=False)
    with path.open("rb") as file:
        return read_po(file, code)


def _file(folder: Path, code: str) -> Path:
    return folder / "locale" / code / "LC_MESSAGES" / "messages.po"


def _extracted(files: list[Path]) -> Catalog:
    """By the syntax tree, since Babel's tokenizer misses a message inside an f-string."""
    found = Catalog()
    for file in files:
        nodes = ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        calls = [node for node in nodes if isinstance(node, ast.Call) and ast.unparse(node.func) in MARKS]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            mark, place = ast.unparse(call.func), file.relative_to(PACKAGE).as_posix()
            texts = [getattr(argument, "value", None) for argument in call.args[: MARKS[mark]]]
            if not all(isinstance(text, str) for text in texts):
                raise ValueError(f"{place}:{call.lineno}: {mark} needs its English as one literal")
            context = texts.pop(0) if mark.endswith("_in") else None
            found.add(texts[0] if len(texts) == 1 else tuple(texts), context=context, locations=[(place, 0)])
    return found


def _terms(system: System) -> Iterator[str]:
    for verb in system.verbs:
        yield from (verb.word, *verb.flags, *(grant.word for grant in verb.grants), *verb.topics.values())
    for track in (system.life, *system.tracks, *system.scene):
        yield from (track.name, *track.words)
    yield from (
        *system.rolls,
        *system.terms,
        *_record_terms(system.sheet),
        *_record_terms(system.house_rules),
    )


def _record_terms(kind: object) -> Iterator[str]:
    yield from (word for word in literal_words(kind) if isinstance(word, str) and word.islower())
    if isinstance(kind, type) and issubclass(kind, Record):
        for name, field in kind.model_fields.items():
            yield name.rstrip("_")
            yield from _record_terms(field.annotation)
    else:
        for part in get_args(kind):
            yield from _record_terms(part)


def _write(path: Path, code: str, catalogue: Catalog) -> None:
    """With a header that holds no date and no address, so that an unchanged catalogue stays the same."""
    path.parent.mkdir(parents=True, exist_ok=True)
    header = (
        f'{HEADER}\nmsgid ""\nmsgstr ""\n"Project-Id-Version: combatkit\\n"\n"Language: {code}\\n"\n'
        f'"Plural-Forms: {catalogue.plural_forms}\\n"\n"MIME-Version: 1.0\\n"\n'
        '"Content-Type: text/plain; charset=utf-8\\n"\n"Content-Transfer-Encoding: 8bit\\n"\n\n'
    )
    with path.open("wb") as file:
        file.write(header.encode())
        write_po(file, catalogue, width=None, omit_header=True, ignore_obsolete=True, include_lineno=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("languages", nargs="*", help="by default, all")
    chosen = parser.parse_args().languages or LANGUAGES
    for path, code, template in templates():
        if code not in chosen:
            continue
        catalogue = stored(path, code)
        catalogue.update(template, no_fuzzy_matching=True)
        for entry in catalogue:
            # Babel takes a per cent sign for a placeholder, which none of ours is.
            entry.flags.discard("python-format")
        _write(path, code, catalogue)
        empty = sum(not entry.string or "" in tuple(entry.string) for entry in catalogue if entry.id)
        print(f"{path.relative_to(PACKAGE.parent)}: {len(catalogue)} entries, {empty} to translate")


if __name__ == "__main__":
    main()
