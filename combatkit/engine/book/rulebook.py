"""A system's rules in words: the one source for logs, refusals, `%rules`, handouts and docs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

from combatkit.messages import Text, tr

Kind: TypeAlias = Literal["written", "ruling", "stand-in"]


@dataclass(frozen=True, eq=False)
class Statement:
    """A sentence or two of a rule, all of one kind."""

    kind: Kind
    wording: Text
    switch: str = ""
    """The house rule, under `rules:`, that changes it."""
    replace: Text = ""
    """What to type to use it or to change it. A printed handout leaves this out."""

    @property
    def text(self) -> str:
        return str(self.wording)

    @property
    def explanation(self) -> str:
        way_out = self.replace or (
            self.switch and tr("Change it with {switch} under rules.", switch=self.switch)
        )
        return f"{self.text} {way_out}".strip()


def written(text: Text, *, switch: str = "", replace: Text = "") -> Statement:
    """What the game's own text says."""
    return Statement("written", text, switch, replace)


def ruling(text: Text, *, switch: str = "", replace: Text = "") -> Statement:
    """Our choice, where the text is silent or can be read two ways."""
    return Statement("ruling", text, switch, replace)


def stand_in(text: Text, *, switch: str = "", replace: Text = "") -> Statement:
    """Our figure, where the text needs one and gives none."""
    return Statement("stand-in", text, switch, replace)


Cite: TypeAlias = str | Statement
"""A rule's id, or the very ruling or stand-in that a result rests on."""


@dataclass(frozen=True)
class Rule:
    id: str
    title: Text
    statements: tuple[Statement, ...]
    original: str = ""
    terms: tuple[str, ...] = ()
    """Other words, in any language, under which a reader may look for it."""
    tables: tuple[str, ...] = ()
    """Names of the system's live tables that show it."""


class Rulebook:
    def __init__(self, *rules: Rule) -> None:
        self._rules = {rule.id: rule for rule in rules}
        self._homes = {statement: rule.id for rule in rules for statement in rule.statements}

    def __iter__(self) -> Iterator[Rule]:
        return iter(self._rules.values())

    def __contains__(self, rule_id: object) -> bool:
        return rule_id in self._rules

    def __getitem__(self, rule_id: str) -> Rule:
        return self._rules[rule_id]

    def ids(self, cites: Iterable[Cite]) -> tuple[str, ...]:
        """The rules that these cites point to, each once."""
        return tuple(dict.fromkeys(cite if isinstance(cite, str) else self._homes[cite] for cite in cites))


def marked(cites: Iterable[Cite]) -> tuple[Statement, ...]:
    """The rulings and stand-ins among these cites, each once."""
    return tuple(dict.fromkeys(c for c in cites if isinstance(c, Statement) and c.kind != "written"))
