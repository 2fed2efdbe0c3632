"""The table of ranks, and the house rules that fill in its blanks (S6, S11)."""

from typing import Annotated, Literal, NamedTuple, TypeAlias

from combatkit import engine
from combatkit.engine import About, Amount, Record
from combatkit.messages import msg
from combatkit.systems.shinobi.rules.elements import WHEEL, Wheel

Rank: TypeAlias = Literal["D", "C", "B", "A", "S"]
Kind: TypeAlias = Literal["ninjutsu", "taijutsu", "genjutsu"]
Column: TypeAlias = Literal["cost", "full", "failed_guard", "outranked"]

COLUMNS: tuple[Column, ...] = ("cost", "full", "failed_guard", "outranked")
KINDS: dict[Kind, str] = {"ninjutsu": "ниндзюцу", "taijutsu": "тайдзюцу", "genjutsu": "гендзюцу"}
CYRILLIC_RANKS = {"Д": "D", "С": "C", "В": "B", "А": "A"}


class RankRow(NamedTuple):
    bonus: int
    posts: int
    penalty: int
    cost: int
    full: int
    failed_guard: int
    outranked: int


RANKS: dict[Rank, RankRow] = {
    "D": RankRow(bonus=1, posts=1, penalty=0, cost=1, full=2, failed_guard=1, outranked=1),
    "C": RankRow(bonus=1, posts=2, penalty=0, cost=2, full=4, failed_guard=2, outranked=1),
    "B": RankRow(bonus=2, posts=2, penalty=-1, cost=3, full=6, failed_guard=3, outranked=2),
    "A": RankRow(bonus=2, posts=3, penalty=-2, cost=5, full=10, failed_guard=5, outranked=3),
    "S": RankRow(bonus=3, posts=5, penalty=-5, cost=8, full=16, failed_guard=8, outranked=5),
}
HEIGHT = {rank: height for height, rank in enumerate(RANKS)}


def rank_above(rank: Rank) -> Rank:
    return next((higher for higher in RANKS if HEIGHT[higher] > HEIGHT[rank]), rank)


class RankFigures(Record):
    cost: Annotated[Amount | None, About(msg("Chakra for each use."), ("требует чакры",))] = None
    full: Annotated[Amount | None, About(msg("Damage with no defence."), ("без защиты",))] = None
    failed_guard: Annotated[
        Amount | None, About(msg("Damage through a guard that fails."), ("проваленная защита",))
    ] = None
    outranked: Annotated[
        Amount | None, About(msg("Damage through a guard one rank lower that holds."), ("успешная защита",))
    ] = None


class FiguresByRank(Record):
    D: Annotated[RankFigures | None, About(msg("Rank D."), ("Д",))] = None
    C: Annotated[RankFigures | None, About(msg("Rank C."), ("С",))] = None
    B: Annotated[RankFigures | None, About(msg("Rank B."), ("В",))] = None
    A: Annotated[RankFigures | None, About(msg("Rank A."), ("А",))] = None
    S: Annotated[RankFigures | None, About(msg("Rank S."))] = None


class HouseFigures(FiguresByRank):
    ninjutsu: Annotated[FiguresByRank | None, About(msg("For ninjutsu alone."), (KINDS["ninjutsu"],))] = None
    taijutsu: Annotated[FiguresByRank | None, About(msg("For taijutsu alone."), (KINDS["taijutsu"],))] = None
    genjutsu: Annotated[FiguresByRank | None, About(msg("For genjutsu alone."), (KINDS["genjutsu"],))] = None


class HouseRules(engine.HouseRules):
    clamp: Annotated[Literal["die", "total"], About(msg("What is kept between 1 and 10 (S1)."))] = "die"
    light_wound: Annotated[Amount, About(msg("The damage of a simple attack (S7)."), ("легкое ранение",))] = 1
    ranks: Annotated[
        HouseFigures | None,
        About(msg("Costs and damage by rank, or by kind and then rank (S6)."), ("ранги",)),
    ] = None
    dominance: Annotated[
        Wheel | None, About(msg("Each element, with those that it dominates (S5)."), ("стихии",))
    ] = None

    def own_figure(self, kind: Kind, rank: Rank, column: Column) -> int | None:
        """The user's figure, if they have set one. That of the kind wins."""
        for table in (getattr(self.ranks, kind), self.ranks) if self.ranks else ():
            figure: int | None = getattr(getattr(table, rank, None), column, None)
            if figure is not None:
                return figure
        return None

    def dominates(self, one: str | None, other: str | None) -> bool:
        return other in (WHEEL if self.dominance is None else self.dominance).get(one or "", ())
