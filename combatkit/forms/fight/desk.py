"""What a choice puts on the desk: its prompt, its targets and its moves, and what the GM may add to them."""

from collections.abc import Mapping

from combatkit.engine.core.moves import Move
from combatkit.engine.core.rolls import Roll
from combatkit.engine.core.steps import Choice
from combatkit.engine.history.snapshots import Snapshot
from combatkit.engine.panel import Offer
from combatkit.forms.fight.offers import chosen_target, move_button, targets_of
from combatkit.messages import term, tr
from combatkit.view.markup import Child, h
from combatkit.view.parts import number_field, segmented, select_field, toggle_field

_MOST_TARGET_BUTTONS = 4


def choice_desk(
    now: Snapshot, choice: Choice, offers: Mapping[Move, Offer], wish: int | None, has_focus: bool
) -> Child:
    buttons = [move_button(now, *offer, has_focus and not n) for n, offer in enumerate(offers.items())]
    names = {who: now.cast.names[who] for who in targets_of(now, choice)}
    picker = segmented if len(names) <= _MOST_TARGET_BUTTONS else select_field
    return (
        h(
            "div.ck-prompt",
            tr("{name} to move", name=now.cast.names[choice.who]),
            data_side=now.colour(choice.who),
        ),
        h("div", choice.prompt) if choice.prompt else None,
        picker(tr("Target"), "target", names, chosen_target(now, choice, wish), "target")
        if len(names) > 1
        else None,
        h("div.ck-moves", buttons) if buttons else None,
    )


def for_this_roll(now: Snapshot, modifier: int, grants: Mapping[str, int]) -> list[Child]:
    question = now.question
    if isinstance(question, Roll):
        return [number_field(tr("Plus or minus on this roll"), "modifier", modifier, -99, 99, do="modifier")]
    moves = question.moves if isinstance(question, Choice) else ()
    offered = dict.fromkeys(grant for move in moves for grant in now.cast.system.verb[move.word].grants)
    return [
        number_field(term(grant.word).capitalize(), grant.word, grants.get(grant.word), 0, None, do="grant")
        if grant.numbered
        else toggle_field(term(grant.word).capitalize(), grant.word, grant.word in grants, do="grant")
        for grant in offered
    ]
