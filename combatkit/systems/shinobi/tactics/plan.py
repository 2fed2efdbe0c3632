"""The moves that a duel's table of leads calls for."""

from itertools import pairwise, product
from typing import TypeAlias

import numpy as np

from combatkit.engine import ByLife, View
from combatkit.systems.shinobi.rules.exchange import Defend
from combatkit.systems.shinobi.tactics.leads import BARRED, Leads
from combatkit.systems.shinobi.tactics.levels import Array, shares
from combatkit.systems.shinobi.tactics.turns import Exchange, Footing, Outcome

Chakra: TypeAlias = tuple[int, ...]

_MOST_KEPT = 3_000


class Plan:
    """Leads within `slack` of each other are alike, so that rounding seldom decides a move."""

    def __init__(self, leads: Leads, slack: float) -> None:
        self.leads, self._slack = leads, slack
        self._marks = tuple(
            tuple([(low + high) // 2 for low, high in pairwise(own[1:].tolist())])
            for own in leads.care.health
        )
        self._kept: dict[tuple[Footing, Chakra, str | None], dict[int, ByLife]] = {}
        self._shares: dict[tuple[int, int], list[tuple[int, float]]] = {}
        self._wounds: dict[tuple[int, int], Array] = {}

    def moves(self, view: View) -> ByLife | None:
        """None where only the GM can have brought the fight."""
        step, tracks = view.step, view.t.tracks
        who, thing, total = (*step.blows[0], step.total) if isinstance(step, Defend) else (view.who, None, 0)
        footing, chakra = self.leads.turns.footing(who, tracks), (tracks[0].chakra, tracks[1].chakra)
        if (found := self._kept.get((footing, chakra, thing))) is None:
            for _ in self.leads.fill(view.t.cast.most_life):
                pass
            if len(self._kept) > _MOST_KEPT:
                self._kept.clear()
            found = (
                self._actions(footing, chakra) if thing is None else self._defences(footing, chakra, thing)
            )
            self._kept[footing, chakra, thing] = found
        # The GM's plus or minus can take a total past those in the table.
        return found.get(total) or found[min(found, key=lambda each: abs(each - total))] if found else None

    def lead(self, footing: Footing, chakra: Chakra) -> Array:
        """The first fighter's, by levels of health."""
        table = self.leads.table[self.leads.numbers[footing]]
        first, *others = (
            table[one, other] if own * theirs == 1 else own * theirs * table[one, other]
            for (one, own), (other, theirs) in product(*map(self._between, (0, 1), chakra))
        )
        lead: Array = sum(others, first)
        return lead

    def _actions(self, footing: Footing, chakra: Chakra) -> dict[int, ByLife]:
        who, worth = footing.attacker, {}
        for move, (cost, exchange) in self.leads.turns.actions.get(footing, {}).items():
            if cost <= chakra[who]:
                defended = self._defended(who, exchange, _paying(chakra, who, cost))
                worth[move] = np.array(list(exchange.totals.values())) @ defended.min(0)
        if not worth:
            return {}
        return {0: ByLife(tuple(worth), self._marks, self._pick(np.array(list(worth.values()))).tobytes())}

    def _defences(self, footing: Footing, chakra: Chakra, thing: str) -> dict[int, ByLife]:
        """By the attack's total."""
        if not (exchange := self.leads.turns.exchanges.get((footing, thing))):
            return {}
        picks = self._pick(-self._defended(footing.attacker, exchange, chakra))
        tables = (ByLife(exchange.defences, self._marks, own.tobytes()) for own in picks)
        return dict(zip(exchange.totals, tables, strict=True))

    def _pick(self, worth: Array) -> Array:
        """Along the first axis, the first move that is as good as any."""
        picks: Array = (worth >= worth.max(0) - self._slack).argmax(0).astype(np.uint8)
        return picks

    def _defended(self, attacker: int, exchange: Exchange, chakra: Chakra) -> Array:
        """The attacker's lead, by defence, by total, and by the levels of health at which both stand."""
        grids = np.array([self._after(attacker, each, chakra) for each in exchange.outcomes])[:, 1:, 1:]
        leads: Array = exchange.chances @ (grids.reshape(len(grids), -1) * (1 - 2 * attacker))
        return leads

    def _after(self, attacker: int, outcome: Outcome, chakra: Chakra) -> Array:
        first, second = _paying(chakra, 1 - attacker, outcome.spent)
        if min(first, second) < 0:
            return np.full(self.leads.table.shape[-2:], BARRED * (1 - 2 * attacker))
        lead = self.lead(outcome.footing, (first + outcome.gathered[0], second + outcome.gathered[1]))
        if not outcome.damage:
            return lead
        wound = self._wound(1 - attacker, outcome.damage)
        return wound @ lead if attacker else lead @ wound.T

    def _between(self, who: int, chakra: int) -> list[tuple[int, float]]:
        if (who, chakra) not in self._shares:
            found = shares(self.leads.care.chakra[who], chakra)
            self._shares[who, chakra] = [(int(place), float(weight)) for place, weight in found]
        return self._shares[who, chakra]

    def _wound(self, victim: int, damage: int) -> Array:
        """The share of each level of health that goes to each other."""
        if (victim, damage) not in self._wounds:
            levels = self.leads.care.health[victim]
            each = np.eye(len(levels), dtype=self.leads.table.dtype)
            found = shares(levels, levels - damage)
            self._wounds[victim, damage] = np.sum([each[at] * weights[:, None] for at, weights in found], 0)
        return self._wounds[victim, damage]


def _paying(chakra: Chakra, who: int, cost: int) -> Chakra:
    return (chakra[0], chakra[1] - cost) if who else (chakra[0] - cost, chakra[1])
