"""The order of play: settled once by courage (O1), and changed only as a charge ends (O4)."""

from combatkit.dice import formula
from combatkit.engine import Cite, Reading, Roll, Step, Turn
from combatkit.systems.oeil_noir import rulebook
from combatkit.systems.oeil_noir.state import Table, charge_of

_ONE_DIE = formula("1d6")


class Initiative(Step):
    ranks: tuple[int, ...]
    """By fighter, highest first. Those who share a rank must throw."""
    throws: tuple[tuple[int, int], ...] = ()

    def _waiting(self, t: Table) -> list[int]:
        ranks, thrown = [self.ranks[who] for who in t.standing], dict(self.throws)
        return [who for who in t.standing if who not in thrown and ranks.count(self.ranks[who]) > 1]

    def ask(self, t: Table) -> Roll | None:
        if waiting := self._waiting(t):
            return Roll(
                who=waiting[0], name="initiative", dice=_ONE_DIE, cites=(rulebook.TIES,), unprompted=True
            )
        return None

    def rolled(self, t: Table, reading: Reading) -> None:
        t.then(Initiative(self.ranks, (*self.throws, (self._waiting(t)[0], reading.value))))

    def run(self, t: Table) -> None:
        if self.throws:
            thrown = dict(self.throws)
            scores = [(rank, thrown.get(who, 0)) for who, rank in enumerate(self.ranks)]
            # Ranks are renumbered, so that a repeated tie comes back to the same position.
            t.then(Initiative(tuple(map(sorted(scores).index, scores))))
            return
        order = tuple(sorted(t.standing, key=lambda who: -self.ranks[who]))
        t.board = t.board._replace(order=order)
        fighters = (f"{t.names[who]} (courage {t.sheets[who].courage})" for who in order)
        t.say(f"The order of play is {', then '.join(fighters)}.", "O1")


def end_charge(t: Table, who: int, why: str, cite: Cite = "O4") -> None:
    """End any charge that this fighter is in, and see that the pair's next turn is the defender's."""
    charge = charge_of(t, who)
    if charge is None:
        return
    order, taken = t.board.order, t.board.taken
    if t.agenda and isinstance(turn := t.agenda[0], Turn) and turn.who == charge.who:
        # The charger has not used the turn in hand, so it is dealt again.
        t.agenda, taken = t.agenda[1:], taken - 1
    charger, defender = t.names[charge.who], t.names[charge.target]
    t.say(f"{charger}'s charge is over: {why}.", cite)
    coming = order[taken:] + order[:taken]
    if coming.index(charge.who) < coming.index(charge.target):
        traded = {charge.who: charge.target, charge.target: charge.who}
        order = tuple(traded.get(each, each) for each in order)
        if len(t.standing) > 1:
            t.add(f"{charger} and {defender} trade places in the order.", rulebook.TURN_AFTER)
    t.board = t.board._replace(order=order, taken=taken, charges=t.board.charges - {charge})
