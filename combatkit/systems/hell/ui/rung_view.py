"""The pieces of one rung, for the fight's ladder and for the ladder table."""

from combatkit.engine.core.rolls import OUTCOMES, outcome_chances
from combatkit.systems.hell.rules.check import CheckRoll, chance_to_pass
from combatkit.systems.hell.sheet import KILLER_RUNG, Ability
from combatkit.view.markup import Child, Html, h, join
from combatkit.view.parts import Chance, outcome_bar, outcome_tag, term
from combatkit.words import percent, signed


def rung_number(rung: int, state: str = "") -> Html:
    label = f"Risk {rung}" + (", the killer trick" if rung == KILLER_RUNG else "")
    return h("div.hell-rung-number", h("span", rung, title=label), data_state=state or None)


def outcome_key() -> Html:
    return h("div.hell-key", [outcome_tag(outcome) for outcome in OUTCOMES], aria_hidden="true")


def ability_heading(ability: Ability, *extras: Child) -> Html:
    level = h("span.hell-level", f"L{ability.level}") if ability.level > 1 else None
    return h("span.hell-ability-head", h("b", term(ability.title, ability.entry.original)), level, extras)


def ability_effect(ability: Ability) -> Html:
    skill = f"{ability.skill} · " if ability.skill and ability.rung < KILLER_RUNG else "Killer trick · "
    return h("span.hell-effect", skill, ability.does.text(ability.level))


def check_figures(roll: CheckRoll, ability: Ability) -> Html:
    """The target, the raised risk and the exact chances."""
    bonus = roll.total(0)
    figures = h(
        "span.hell-figures",
        h("span", "2d6", signed(bonus) if bonus else None),
        h("span", "target ", h("b", roll.target)),
        h("span", "risk ", h("b", roll.risk)),
        h("span.hell-pass", "passes ", h("b", percent(float(chance_to_pass(roll, ability))))),
    )
    return join(figures, outcome_bar(outcome_chances(roll)))


def check_row(roll: CheckRoll, ability: Ability) -> dict[str, object]:
    chances = outcome_chances(roll)
    return {
        "modifier": roll.total(0),
        "target": roll.target,
        "raised risk": roll.risk,
        **{outcome: Chance(chances.get(outcome, 0)) for outcome in OUTCOMES},
        "passes": Chance(chance_to_pass(roll, ability)),
    }
