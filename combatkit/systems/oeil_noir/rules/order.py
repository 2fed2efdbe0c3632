"""The order of play: settled once by courage (O1), and changed only as a charge ends (O4)."""

from combatkit import engine
from combatkit.dice import formula
from combatkit.engine import Cite, Turn
from combatkit.systems.oeil_noir import rulebook
from combatkit.systems.oeil_noir.rules.state import Table, charge_of


class Initiative(engine.Initiative):
    dice = formula("1d6")

    def cites(self) -> tuple[Cite, ...]:
        return (rulebook.TIES,)

    def announce(self, t: Table) -> None:
        fighters = (f"{t.names[who]} (courage {t.sheets[who].courage})" for who in t.order)
        t.say(f"The order of play is {', then '.join(fighters)}.", "O1")


def end_charge(t: Table, who: int, why: str, cite: Cite = "O4") -> None:
    """End any charge that this fighter is in, and see that the pair's next turn is the defender's."""
    charge = charge_of(t, who)
    if charge is None:
        return
    if t.agenda and isinstance(turn := t.agenda[0], Turn) and turn.who == charge.who:
        # The charger has not used the turn in hand, so it is dealt again.
        t.agenda, t.taken = t.agenda[1:], t.taken - 1
    charger, defender = t.names[charge.who], t.names[charge.target]
    t.say(f"{charger}'s charge is over: {why}.", cite)
    coming = t.order[t.taken :] + t.order[: t.taken]
    if coming.index(charge.who) < coming.index(charge.target):
        traded = {charge.who: charge.target, charge.target: charge.who}
        t.order = tuple(traded.get(each, each) for each in t.order)
        if len(t.standing) > 1:
            t.add(f"{charger} and {defender} trade places in the order.", rulebook.TURN_AFTER)
    t.board = t.board._replace(charges=t.board.charges - {charge})
