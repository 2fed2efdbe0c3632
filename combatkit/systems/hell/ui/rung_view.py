"""The pieces of one rung, for the fight's ladder and for the ladder table."""

from combatkit.engine import OUTCOMES, outcome_chances
from combatkit.messages import msg, tr
from combatkit.systems.hell.rules.check import CheckRoll, named
from combatkit.systems.hell.sheet import KILLER_RUNG, Ability
from combatkit.view.markup import Child, Html, h, join
from combatkit.view.parts import Chance, outcome_bar, outcome_tag, term
from combatkit.words import percent, signed

RAISED_RISK, PASSES = msg("raised risk"), msg("passes")


def rung_number(rung: int, state: str = "") -> Html:
    label = (
        tr("Risk {risk}, the killer trick", risk=rung)
        if rung == KILLER_RUNG
        else tr("Risk {risk}", risk=rung)
    )
    return h("div.hell-rung-number", h("span", rung, title=label), data_state=state or None)


def outcome_key() -> Html:
    return h("div.hell-key", [outcome_tag(outcome) for outcome in OUTCOMES], aria_hidden="true")


def ability_heading(ability: Ability, *extras: Child) -> Html:
    level = h("span.hell-level", f"L{ability.level}") if ability.level > 1 else None
    return h("span.hell-ability-head", h("b", term(ability.title, ability.entry.original)), level, extras)


def ability_effect(ability: Ability) -> Html:
    skill = named(ability.skill) if ability.skill and ability.rung < KILLER_RUNG else msg("Killer trick")
    return h(
        "span.hell-effect",
        skill,
        " · ",
        ability.does.text(ability.level),
        ability.text and f" {ability.text}",
    )


def check_figures(roll: CheckRoll, passes: float) -> Html:
    """The target, the raised risk and the exact chances."""
    bonus = roll.total(0)
    figures = h(
        "span.hell-figures",
        h("span", "2d6", signed(bonus) if bonus else None),
        h("span", msg("target {target}", target=h("b", roll.target))),
        h("span", msg("risk {risk}", risk=h("b", roll.risk))),
        h("span.hell-pass", msg("passes {chance}", chance=h("b", percent(passes)))),
    )
    return join(figures, outcome_bar(outcome_chances(roll)))


def check_row(roll: CheckRoll, passes: float) -> dict[object, object]:
    chances = outcome_chances(roll)
    return {
        msg("modifier"): roll.total(0),
        msg("target"): roll.target,
        RAISED_RISK: roll.risk,
        **{outcome: Chance(chances.get(outcome, 0)) for outcome in OUTCOMES},
        PASSES: Chance(passes),
    }
