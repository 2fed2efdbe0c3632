"""Those who stand at the end of a fight, as a roster."""

from combatkit.engine.history.party import party_of, survivors_at
from combatkit.engine.history.snapshots import Snapshot
from combatkit.prep.rosters import Roster


class Survivors(Roster):
    """Everyone standing, with the fight's house rules. Until one side has won, some of them are enemies."""

    def __init__(self, now: Snapshot) -> None:
        system, rules, t = now.cast.system, now.cast.rules.plain(), now.table
        super().__init__(system, survivors_at(now), rules=rules)
        side = party_of(now) if len({t.sides[who] for who in t.standing}) > 1 else None
        self.party = Roster(system, survivors_at(now, side), rules=rules)
        """The same without the party's enemies."""
