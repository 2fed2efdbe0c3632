"""An attack roll and the defence against it, each as a strip of twenty faces."""

from combatkit.engine import Roll, pass_chance
from combatkit.messages import term as tr_term
from combatkit.messages import tr, tr_in
from combatkit.systems.oeil_noir.rules.yields import Contest
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import OUTCOME_NAMES, face_key, face_strip
from combatkit.words import percent


def strip(roll: Roll, label: Child = None, thrown: int | None = None) -> Html:
    target = h("span.ck-muted", f" ≤ {roll.target if thrown else roll.target_text}")
    if thrown:
        outcome = OUTCOME_NAMES[str(roll.read(thrown, ()).outcome)]
        result = h("b", tr("threw {die}: {outcome}", die=thrown, outcome=outcome))
    else:
        result = h("span.ck-figure", percent(float(pass_chance(roll))))
    head = h("span.oeil-strip-head", h("span", label or tr_term(roll.name).capitalize(), target), result)
    return h("span.oeil-strip", head, face_strip(roll, thrown))


def strips(contest: Contest) -> Child:
    attack, defence = contest
    return strip(attack), strip(defence) if defence else h("span.oeil-remark", tr("No defence is allowed."))


def strip_key(*, brawling: bool) -> Html:
    usual = {"success": tr_in("a die", "passes"), "failure": tr_in("a die", "fails")}
    if brawling:
        return face_key({**usual, "critical": tr("quick result")})
    return face_key({**usual, "critical": tr("good parry"), "fumble": OUTCOME_NAMES["fumble"]})
