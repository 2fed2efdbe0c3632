"""The order of play: settled once by courage (O1), and changed only as a charge ends (O4)."""

from dataclasses import replace

from combatkit.dice import formula
from combatkit.engine import Cite, Initiative, Turn, order_message
from combatkit.messages import Message, msg
from combatkit.systems.oeil_noir import rulebook
from combatkit.systems.oeil_noir.rules.state import Board, Table, charge_of


class CourageTies(Initiative):
    dice = formula("1d6")

    def cites(self) -> tuple[Cite, ...]:
        return (rulebook.TIES,)

    def announce(self, t: Table) -> None:
        if t.order:
            t.say(_order_by_courage(t), "O1")


def _order_by_courage(t: Table) -> Message:
    return order_message(
        msg("{name} (courage {courage})", name=t.names[who], courage=t.sheets[who].courage)
        for who in t.order
        if who not in t.out
    )


def take_place(t: Table, who: int) -> None:
    """Give a place to someone who arrives. One who comes back still has theirs."""
    if t.agenda and isinstance(ties := t.agenda[0], CourageTies):
        ranks = sorted(ties.ranks, key=lambda rank: -t.sheets[rank[0]].courage)
        t.agenda = (replace(ties, ranks=tuple(ranks)), *t.agenda[1:])
        return
    if who not in t.order:
        meeker = (n for n, other in enumerate(t.order) if t.sheets[other].courage < t.sheets[who].courage)
        place = next(meeker, len(t.order))
        t.order = (*t.order[:place], who, *t.order[place:])
        t.taken += place < t.taken
    t.add(_order_by_courage(t), rulebook.LATECOMERS)


def end_charge(t: Table, who: int, why: Message, cite: Cite = "O4") -> None:
    """End any charge that this fighter is in, and see that the pair's next turn is the defender's."""
    charge = charge_of(t, who)
    if charge is None:
        return
    if t.agenda and isinstance(turn := t.agenda[0], Turn) and turn.who == charge.who:
        # The charger has not used the turn in hand, so it is dealt again.
        t.agenda, t.taken = t.agenda[1:], t.taken - 1
    charger, defender = t.names[charge.who], t.names[charge.target]
    if t.logging:
        t.say(msg("{charger}'s charge is over: {why}.", charger=charger, why=why), cite)
    coming = t.order[t.taken :] + t.order[: t.taken]
    if coming.index(charge.who) < coming.index(charge.target):
        order, one, other = list(t.order), t.order.index(charge.who), t.order.index(charge.target)
        order[one], order[other] = charge.target, charge.who
        t.order = tuple(order)
        if t.logging and len(t.standing) > 1:
            t.add(
                msg(
                    "{charger} and {defender} trade places in the order.", charger=charger, defender=defender
                ),
                rulebook.TURN_AFTER,
            )
    t.board = Board(t.board.defended, t.board.charges - {charge})
