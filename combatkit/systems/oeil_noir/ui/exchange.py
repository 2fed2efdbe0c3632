"""An attack roll and the defence against it, taken together: their chances, and their picture."""

from fractions import Fraction
from typing import NamedTuple

from combatkit.engine import Roll, outcome_chances, pass_chance
from combatkit.engine.core.rolls import readings
from combatkit.systems.oeil_noir.rules.rolls import FACES, D20Test
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import OUTCOME_GLYPHS
from combatkit.words import percent


class Exchange(NamedTuple):
    attack: D20Test
    defence: D20Test | None

    def answered(self, *outcomes: str) -> Fraction:
        """The chance that a defence is rolled, and comes out in one of these ways."""
        if self.defence is None:
            return Fraction()
        # A critical attack is one of the quick brawl's, which allow no defence.
        open_to_defence = outcome_chances(self.attack).get("success", Fraction())
        return open_to_defence * sum(outcome_chances(self.defence).get(each, 0) for each in outcomes)

    @property
    def lands(self) -> Fraction:
        return pass_chance(self.attack) - self.answered("success", "critical")

    def quick(self, face: int) -> Fraction:
        found = readings(self.attack).items()
        return sum((chance for reading, chance in found if reading.value == face), Fraction())


def strip(roll: Roll, label: Child = None, thrown: int | None = None) -> Html:
    """The twenty faces of a test, each marked with what it comes to."""
    cells = []
    for face in FACES:
        outcome = roll.read(face, ()).outcome or ""
        glyph = OUTCOME_GLYPHS[outcome] if outcome in ("critical", "fumble") else None
        cells.append(h("span", face, data_outcome=outcome, data_glyph=glyph, data_thrown=face == thrown))
    described = ", ".join(f"{name} {percent(float(p))}" for name, p in outcome_chances(roll).items())
    head = h(
        "span.oeil-strip-head",
        h(
            "span",
            label or roll.name.capitalize(),
            h("span.ck-muted", f" ≤ {roll.target if thrown else roll.target_text}"),
        ),
        h("b", f"threw {thrown}: {roll.read(thrown, ()).outcome}") if thrown else None,
        None if thrown else h("span.ck-figure", percent(float(pass_chance(roll)))),
    )
    return h("span.oeil-strip", head, h("span.oeil-faces", cells, role="img", aria_label=described))


def strips(exchange: Exchange) -> Child:
    attack, defence = exchange
    return strip(attack), strip(defence) if defence else h("span.oeil-remark", "No defence is allowed.")


def strip_key(critical: str, *, fumble: bool = True) -> Html:
    words = {"success": "passes", "failure": "fails", "critical": critical, "fumble": "fumble" * fumble}
    marks = {"critical": OUTCOME_GLYPHS["critical"], "fumble": OUTCOME_GLYPHS["fumble"]}
    entries = [
        h("span", h("i", marks.get(outcome), data_outcome=outcome, aria_hidden="true"), text)
        for outcome, text in words.items()
        if text
    ]
    return h("div.oeil-key", entries)
