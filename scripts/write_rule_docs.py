"""Write docs/systems/ from the rulebooks that the forms and the log use."""

from pathlib import Path

from combatkit import systems
from combatkit.analysis.tactics.plan_words import sensible_words
from combatkit.engine.book.reference import field_rows, move_rows
from combatkit.engine.core.system import System
from combatkit.forms.rule_view import how_to_change, kind_label
from combatkit.view.cells import Rows, cell_text, columns_of

FOLDER = Path(__file__).parents[1] / "docs" / "systems"


def page(system: System) -> str:
    parts = [
        "<!-- Written by scripts/write_rule_docs.py. Change the system's own rulebook, not this page. -->",
        f"# `{system.name}`: {system.title}",
        f"{system.credit}. The English is an unofficial, model-made rendering.",
        system.summary,
        f"```python\n%%fight {system.name}\n{system.starter.rstrip()}\n```",
        "## Rules",
        "A statement is **as written** in the game's text, a **ruling** of ours where that is silent or "
        "unclear, or a **stand-in** for a figure that it lacks.",
    ]
    for rule in system.rulebook:
        parts.append(f"### {rule.id} {rule.title}" + (f" ({rule.original})" if rule.original else ""))
        statements = (
            f"- *{kind_label(each).capitalize()}.* {each.text} {how_to_change(each)}".rstrip()
            for each in rule.statements
        )
        parts.append("\n".join(statements))
    tables = [{"type": f"`%rules {system.name} {each.name}`", "for": each.title} for each in system.tables]
    tracks = ", ".join(f"`{track.name}`" for track in (system.life, *system.tracks))
    parts += [
        "## Sheet",
        markdown_table(field_rows(system.sheet)),
        "Every sheet also takes `side`, `count`, `hidden`, `arrives` and `notes`. Ready-made sheets: "
        + ", ".join(f"`{name}`" for name in system.bundled)
        + ".",
        "## Script",
        markdown_table([row | {"line": f"`{row['line']}`"} for row in move_rows(system)]),
        f"Rolls: {', '.join(f'`{roll}`' for roll in system.rolls)}. Tracks: {tracks}.",
        "A line may also use these words, in the game's own language. A saved script has the English.",
        markdown_table([{"word": f"`{word}`", "also": forms} for word, forms in system.words.items()]),
        "## House rules",
        markdown_table(field_rows(system.house_rules)),
        "## Sensible tactics",
        sensible_words(system),
        "## Plain tactics",
        system.tactics,
        "## Live tables",
        markdown_table(tables),
    ]
    return "\n\n".join(map(str, parts)) + "\n"


def markdown_table(rows: Rows) -> str:
    columns = [column for column in columns_of(rows) if any(row[column] for row in rows)]
    lines = [columns, ["---"] * len(columns), *([cell_text(row[name]) for name in columns] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name in systems.names():
        (FOLDER / f"{name}.md").write_text(page(systems.find(name)), encoding="utf-8")
