"""The legal moves as buttons, each with the chances of its roll."""

from collections import Counter
from collections.abc import Mapping

from combatkit import messages
from combatkit.engine.core.cast import Cast
from combatkit.engine.core.moves import Move
from combatkit.engine.core.preview import Preview, preview
from combatkit.engine.core.rolls import Roll, mean_total
from combatkit.engine.core.steps import Choice
from combatkit.engine.history.actions import move_words
from combatkit.engine.history.snapshots import Snapshot
from combatkit.engine.panel import Offer, offer_button
from combatkit.messages import tr
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import outcome_bar, term
from combatkit.words import fold


def targets_of(now: Snapshot, choice: Choice) -> Counter[int]:
    """The enemies that can be picked, in header order, with how many moves there are at each."""
    sides = now.sides
    targets = sorted(who for move in choice.moves for who in move.targets)
    return Counter(who for who in targets if sides[who] != sides[choice.who])


def chosen_target(now: Snapshot, choice: Choice, wish: int | None = None) -> int | None:
    """The one wished for, or else the first of those who are open to the most moves."""
    targets = targets_of(now, choice)
    return wish if wish in targets else max(targets, key=targets.__getitem__, default=None)


def offers_at(
    now: Snapshot, choice: Choice, target: int | None, grants: Mapping[str, int]
) -> dict[Move, Offer]:
    """All moves but those aimed only at other enemies than `target`, with the grants that each can take."""
    offers, others = {}, targets_of(now, choice).keys() - {target}
    for move in choice.moves:
        if target in move.targets or others.isdisjoint(move.targets):
            granted = _granted(now, move, grants)
            offers[move] = Offer(granted, now.line(choice.who, granted), preview(now, granted))
    return offers


def move_button(now: Snapshot, move: Move, offer: Offer, first: bool) -> Html:
    verb = now.cast.system.verb[move.word]
    words = move_words(now.cast, move)
    label = h(
        "b",
        term(words[:1].upper() + words[1:], None if fold(verb.original) in fold(words) else verb.original),
    )
    return offer_button(offer, label, chances(now.cast, offer.preview), class_="ck-move", autofocus=first)


def chances(cast: Cast, found: Preview | None) -> Child:
    if found is None:
        return None
    roll, judged = found.roll, found.judged
    first = {"name": cast.names[roll.who], "roll": messages.term(roll.name), "terms": roll_terms(roll)}
    if judged and judged is not roll:
        other, answer = cast.names[judged.who], messages.term(judged.name)
        text = tr("{name}'s {roll}: {terms}; then {other}'s {answer}:", other=other, answer=answer, **first)
    else:
        text = tr("{name}'s {roll}: {terms}", **first)
    words = h("span.ck-muted", text)
    return words, outcome_bar(found.chances, named=len(found.chances) < 3) if found.chances else None


def roll_terms(roll: Roll) -> str:
    """What is thrown, and what it needs."""
    if roll.target is None:
        return tr("{dice}, {mean:.1f} on average", dice=roll.thrown_text, mean=float(mean_total(roll)))
    return tr("{dice}, needs {target}", dice=roll.thrown_text, target=roll.need_text)


def _granted(now: Snapshot, move: Move, grants: Mapping[str, int]) -> Move:
    step = now.stop.position.agenda[0]
    for grant in now.cast.system.verb[move.word].grants:
        if grant.word in grants:
            wider = move._replace(grants=(*move.grants, (grant.word, grants[grant.word])))
            move = move if step.objection(now.table, wider) else wider
    return move
