"""What an attack is, what it costs, and how much of it gets through a defence (S5 to S8)."""

from typing import NamedTuple

from combatkit.engine import Cite
from combatkit.messages import Message, Text, later, msg
from combatkit.systems.shinobi import rulebook
from combatkit.systems.shinobi.rules.elements import FEEDS, element_text
from combatkit.systems.shinobi.rules.ranks import HEIGHT, RANKS, Column, HouseRules, Rank, rank_above
from combatkit.systems.shinobi.sheet import Technique
from combatkit.words import fold, listed

COLUMN_WORDS: dict[Column | None, Message] = {
    None: msg("no damage"),
    "full": msg("full damage"),
    "failed_guard": msg("failed guard damage"),
    "outranked": msg("outranked damage"),
}


class Figure(NamedTuple):
    value: int
    cites: tuple[Cite, ...] = ()
    """The stand-ins and rulings that it rests on."""


def figure(rules: HouseRules, technique: Technique, column: Column) -> Figure:
    """The technique's own figure, else the house's, else ours."""
    own = technique.cost if column == "cost" else technique.damage if column == "full" else None
    if own is None:
        own = rules.own_figure(technique.kind, technique.rank, column)
    if own is None:
        stand_in = rulebook.COSTS if column == "cost" else rulebook.DAMAGE
        found = Figure(getattr(RANKS[technique.rank], column), (stand_in,))
    else:
        found = Figure(own)
    if column in ("failed_guard", "outranked") and (own is None or technique.damage is not None):
        full = figure(rules, technique, "full").value
        if full < found.value:
            return Figure(full, (rulebook.PARTIAL_CAP,))
    return found


class PairRank(NamedTuple):
    rank: Rank
    why: Message
    cite: Cite = "S8"


def pair_rank(leader: Technique, partner: Technique) -> PairRank:
    rank = max(leader.rank, partner.rank, key=HEIGHT.__getitem__)
    if leader.rank != partner.rank:
        return PairRank(rank, msg("the higher of two unequal ranks"))
    reasons = [
        msg("{one} feeds {other}", one=element_text(one), other=element_text(other))
        for one, other in FEEDS.items()
        if {one, other} == {leader.element, partner.element}
    ]
    if fold(leader.name) == fold(partner.name):
        reasons = [msg("it is the same technique twice")]
    if not reasons:
        return PairRank(rank, msg("neither strengthens the other"), rulebook.PAIR_RANKS)
    if rank_above(rank) == rank:
        return PairRank(rank, msg("there is no higher rank"), rulebook.PAIR_RANKS)
    return PairRank(rank_above(rank), reasons[0], rulebook.PAIR_RANKS if rank == "D" else "S8")


class Attack(NamedTuple):
    techniques: tuple[Technique, ...] = ()
    """None for a simple attack, and two for a pair, the leader's first."""
    strike: int | None = None
    """The attacker's own damage for a simple attack."""

    @property
    def rank(self) -> Rank:
        return pair_rank(*self.techniques).rank if len(self.techniques) > 1 else self.techniques[0].rank

    @property
    def element(self) -> str | None:
        return self.techniques[0].element if self.techniques else None

    @property
    def area(self) -> bool:
        return any(technique.area for technique in self.techniques)

    @property
    def is_genjutsu(self) -> bool:
        return bool(self.techniques) and self.techniques[0].is_genjutsu

    @property
    def dodgeable(self) -> bool:
        return not self.area and (not self.is_genjutsu or self.techniques[0].dodgeable)

    @property
    def only_resisted(self) -> bool:
        return self.is_genjutsu and not self.dodgeable

    @property
    def title(self) -> Message:
        names = tuple([technique.name for technique in self.techniques])
        return later(listed, names) if names else msg("a simple attack")

    def shares(self, rules: HouseRules, column: Column | None) -> list[Figure]:
        """What each technique adds to the damage."""
        if column is None or self.is_genjutsu:
            return []
        if self.techniques:
            return [figure(rules, technique, column) for technique in self.techniques]
        if self.strike is not None:
            return [Figure(self.strike)]
        ours = "light_wound" not in rules.model_fields_set
        return [Figure(rules.light_wound, (rulebook.LIGHT_WOUND,) if ours else ())]

    def damage(self, rules: HouseRules, column: Column | None) -> Figure:
        shares = self.shares(rules, column)
        cites = dict.fromkeys(cite for share in shares for cite in share.cites)
        return Figure(sum(share.value for share in shares), tuple(cites))


class Cover(NamedTuple):
    """What a defence lets through if it holds, and if it fails: a column of the table, or nothing."""

    holds: Column | None
    fails: Column
    why: Text = ""
    holds_cite: Cite = "S5"
    fails_cite: Cite = "S5"
    stand_ins: tuple[Cite, ...] = ()


DODGE = Cover(None, "full")
_SIMPLE = Cover(None, "full", msg("enough for a simple attack"), rulebook.SIMPLE_GUARD, rulebook.SIMPLE_GUARD)
_EQUAL = Cover(None, "failed_guard", msg("the same rank"))
_HIGHER = Cover(None, "failed_guard", msg("a higher rank"), fails_cite=rulebook.STRONG_GUARD_FAILS)
_OUTRANKED = Cover("outranked", "full", msg("one rank lower"), fails_cite=rulebook.WEAK_GUARD_FAILS)
_FUTILE = Cover("full", "full", msg("two or more ranks lower"), holds_cite=rulebook.FAR_OUTRANKED)


def guard_cover(rules: HouseRules, attack: Attack, guard: Technique) -> Cover:
    if not attack.techniques:
        return _SIMPLE
    short = HEIGHT[attack.rank] - HEIGHT[guard.rank]
    if short <= 0:
        return _HIGHER if short else _EQUAL
    cover = _OUTRANKED if short == 1 else _FUTILE
    if not (guard.element and attack.element):
        return cover
    rivals = guard.element != attack.element
    wheel = (rulebook.WHEEL,) if rivals and rules.dominance is None else ()
    elements = {"guard": element_text(guard.element), "attack": element_text(attack.element)}
    if rules.dominates(guard.element, attack.element):
        return _HIGHER._replace(
            why=msg("a lower rank, but {guard} dominates {attack}", **elements), stand_ins=wheel
        )
    if not rivals:
        return cover
    if short == 1:
        why = msg("one rank lower, and {guard} does not dominate {attack}", **elements)
    else:
        why = msg("two or more ranks lower, and {guard} does not dominate {attack}", **elements)
    return cover._replace(why=why, stand_ins=wheel)
