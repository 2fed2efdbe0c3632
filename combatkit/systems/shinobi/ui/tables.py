"""The live tables: rank against rank, the paired attack, and genjutsu."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from combatkit.engine import Cite, Roll, pass_chance
from combatkit.systems.shinobi import rulebook
from combatkit.systems.shinobi.rules.chances import Try, actions_lost, chance_to_stop, escape_tries
from combatkit.systems.shinobi.rules.damage import DODGE, Attack, Cover, figure, guard_cover, pair_rank
from combatkit.systems.shinobi.rules.elements import ORIGINALS
from combatkit.systems.shinobi.rules.ranks import RANKS, HouseRules, Rank
from combatkit.systems.shinobi.rules.rolls import attack_roll
from combatkit.systems.shinobi.sheet import Sheet, Technique
from combatkit.systems.shinobi.ui.blanks import HOUSE_RULES, Fillable, sample
from combatkit.systems.shinobi.ui.drawings import (
    badges,
    element_tag,
    escape_chart,
    heading,
    roll_sum,
    roll_words,
    seal,
    technique_heading,
    wheel,
)
from combatkit.view.calculator import Calculator, Chance, Number, Rows, Select, Toggle
from combatkit.view.markup import Html, h
from combatkit.view.parts import button, data_table, row, section
from combatkit.words import percent, plural, signed

_NO_ELEMENT = "none"
_ELEMENTS = {_NO_ELEMENT: "none"} | {name: f"{name} ({original})" for name, original in ORIGINALS.items()}


def _element(chosen: str) -> str | None:
    return None if chosen == _NO_ELEMENT else chosen


def _rolls(rules: HouseRules, attack: Attack) -> list[Roll]:
    partners = attack.techniques[::-1] if len(attack.techniques) > 1 else (None,)
    return [
        attack_roll(rules, 0, Sheet(techniques=(technique,)), technique.name, partner)
        for technique, partner in zip(attack.techniques, partners, strict=True)
    ]


class Answer(NamedTuple):
    """One defence against one attack."""

    guard: Rank | None
    cover: Cover
    chance: Fraction
    holds: int
    fails: int
    cites: tuple[Cite, ...]

    def row(self) -> dict[str, object]:
        return {
            "defence": f"guard {self.guard}" if self.guard else "dodge",
            "holds": Chance(self.chance),
            "damage if it holds": self.holds,
            "if it fails": self.fails,
            "average": float(self.chance * self.holds + (1 - self.chance) * self.fails),
        }


def _answers(rules: HouseRules, attack: Attack, element: str | None) -> Iterator[Answer]:
    """A plain dodge, and then a guard of each rank."""
    guards = tuple(sample(rank, element) for rank in RANKS)
    sheet, rolls = Sheet(techniques=guards), _rolls(rules, attack)
    for guard in (None, *guards):
        cover = guard_cover(rules, attack, guard) if guard else DODGE
        chance = chance_to_stop(rules, rolls, sheet, *(("guard", guard.name) if guard else ("dodge", "")))
        holds, fails = attack.damage(rules, cover.holds), attack.damage(rules, cover.fails)
        cites = (*cover.stand_ins, *holds.cites, *fails.cites, cover.holds_cite, cover.fails_cite)
        yield Answer(guard.rank if guard else None, cover, chance, holds.value, fails.value, cites)


def _ours(answers: Sequence[Answer]) -> str:
    return " The damage figures are stand-ins." * any(rulebook.DAMAGE in each.cites for each in answers)


class Damage(Fillable):
    name = "damage"
    title = "Rank against rank"
    original = "урон"
    about = "What gets through each defence, and how often that defence holds."
    rules = ("S3", "S5", "S6")
    inputs = (
        Select("attack", "Attack rank", tuple(RANKS), "B"),
        Select("attack_element", "Attack element", _ELEMENTS),
        Select("guard_element", "Guard element", _ELEMENTS),
        HOUSE_RULES,
    )

    @property
    def _elements(self) -> tuple[str | None, str | None]:
        return _element(self.values["attack_element"]), _element(self.values["guard_element"])

    def _line(self, rank: Rank) -> list[Answer]:
        attack, guard = self._elements
        return list(_answers(self.house, Attack((sample(rank, attack),)), guard))

    def rows(self) -> Rows:
        return [answer.row() for answer in self._line(self.values["attack"])]

    def summary(self) -> str:
        (attack, guard), rank = self._elements, self.values["attack"]
        line = self._line(rank)
        lowest = next(each.guard for each in line if each.guard and each.cover.holds is None)
        why = f", since {guard} dominates {attack}" if self.house.dominates(guard, attack) else ""
        return (
            f"A rank {rank} attack deals {line[0].fails} in full. A guard of rank {lowest} or above that "
            f"holds stops all of it{why}.{_ours(line)}"
        )

    def draw(self) -> Html:
        lines = {rank: self._line(rank) for rank in RANKS}
        attack, guard = self._elements
        head = [h("th", "guard ", seal(rank, guard), scope="col") for rank in RANKS]
        body = [
            h(
                "tr",
                h("th", seal(rank, attack), scope="row"),
                map(self._cell, line),
                aria_current="true" if rank == self.values["attack"] else None,
            )
            for rank, line in lines.items()
        ]
        corner = h("th", "attack", scope="col"), h("th", "dodge", scope="col")
        grid = h("table.shinobi-matrix", h("thead", h("tr", corner, head)), h("tbody", body))
        key = h(
            "span.shinobi-small", "Damage ✓ if the defence holds and ✕ if it fails, over its chance to hold."
        )
        cites = (cite for line in lines.values() for answer in line for cite in answer.cites)
        marks = badges([rulebook.WHEEL] if self.house.dominance is None else [])
        caption = row(h("span.shinobi-small", "→ means dominates"), marks)
        return h(
            "div.ck-stack",
            h(
                "div.shinobi-damage",
                h("div.ck-stack", grid, row(key, badges(cites))),
                h("div", wheel(self.house, attack, guard), caption),
            ),
            self.folded_blanks(),
        )

    @staticmethod
    def _cell(answer: Answer) -> Html:
        figures = h("span", h("span", "✓", h("b", answer.holds)), h("span", "✕", h("b", answer.fails)))
        chance = h("span.shinobi-small", percent(float(answer.chance)))
        return h(
            "td",
            figures,
            chance,
            data_through=answer.cover.holds or "nothing",
            title=answer.cover.why or None,
        )


class Pair(Fillable):
    name = "pair"
    title = "The paired attack"
    original = "парная техника"
    about = "Put two techniques together, and see what each defence can do about them."
    rules = ("S8",)
    inputs = (
        Select("leader", "Leader's rank", tuple(RANKS), "B"),
        Select("leader_element", "Leader's element", _ELEMENTS, "fire"),
        Select("partner", "Partner's rank", tuple(RANKS), "B"),
        Select("partner_element", "Partner's element", _ELEMENTS, "wind"),
        Select("guard_element", "Guard element", _ELEMENTS),
        Toggle("same", "The partner uses the leader's technique"),
        HOUSE_RULES,
    )

    def _technique(self, role: str) -> Technique:
        return sample(self.values[role], _element(self.values[f"{role}_element"]), role.capitalize())

    @property
    def _attack(self) -> Attack:
        leader = self._technique("leader")
        return Attack((leader, leader if self.values["same"] else self._technique("partner")))

    def _line(self) -> list[Answer]:
        return list(_answers(self.house, self._attack, _element(self.values["guard_element"])))

    def rows(self) -> Rows:
        return [answer.row() for answer in self._line()]

    def summary(self) -> str:
        pair, line = pair_rank(*self._attack.techniques), self._line()
        return (
            f"Together they are rank {pair.rank}: {pair.why}. Each rolls "
            f"{roll_words(_rolls(self.house, self._attack)[0])}, the better total counts, and the full "
            f"damage is {line[0].fails}.{_ours(line)}"
        )

    def draw(self) -> Html:
        attack, line = self._attack, self._line()
        pair = pair_rank(*attack.techniques)
        leader, partner = (
            h(
                "div.shinobi-part",
                technique_heading(each, f"{figure(self.house, each, 'cost').value} chakra", title=role),
                h("span.shinobi-small", h("b", f"{figure(self.house, each, 'full').value} damage")),
                h("span.shinobi-small", roll_sum(roll)),
            )
            for role, each, roll in zip(
                ("Leader", "Partner"), attack.techniques, _rolls(self.house, attack), strict=True
            )
        )
        together = h(
            "div.shinobi-part",
            heading(seal(pair.rank, attack.element), "Together", element_tag(attack.element)),
            h("span.shinobi-small", h("b", f"{line[0].fails} damage")),
            h("span.shinobi-small", pair.why),
            data_together=True,
        )
        costs = (cite for each in attack.techniques for cite in figure(self.house, each, "cost").cites)
        cites = (pair.cite, rulebook.PAIR_DAMAGE, *costs, *(cite for each in line for cite in each.cites))
        return h(
            "div.ck-stack",
            h("div.shinobi-sum", leader, h("b", "+"), partner, h("b", "="), together),
            section("Against each defence", data_table([each.row() for each in line]), tools=badges(cites)),
            self.folded_blanks(),
        )


class Genjutsu(Calculator):
    name = "genjutsu"
    title = "Into a genjutsu, and out"
    original = "гендзюцу"
    about = (
        "The chance that it takes hold, and the chance to be free after each try. All are the game's figures."
    )
    rules = ("S10", "S11")
    inputs = (Select("rank", "Rank", tuple(RANKS), "A"), Number("intellect", "Victim's intellect", 2, 0, 15))

    def _tries(self, rank: Rank) -> list[Try]:
        return list(
            escape_tries(HouseRules(), self.values["intellect"], RANKS[rank].penalty, RANKS[rank].posts)
        )

    def _takes_hold(self, rank: Rank) -> Chance:
        cast = _rolls(HouseRules(), Attack((sample(rank, kind="genjutsu"),)))
        return Chance(
            1 - chance_to_stop(HouseRules(), cast, Sheet(intellect=self.values["intellect"]), "resist", "")
        )

    def rows(self) -> Rows:
        return [
            {
                "try": number,
                "post": each.post,
                "roll": roll_words(each.roll),
                "this try": Chance(pass_chance(each.roll)),
                "free by then": Chance(each.free),
            }
            for number, each in enumerate(self._tries(self.values["rank"]), 1)
        ]

    def summary(self) -> str:
        rank = self.values["rank"]
        return (
            f"Rank {rank} takes hold {percent(self._takes_hold(rank))} of the time, for up to "
            f"{plural(RANKS[rank].posts, 'post')}. The victim then has a chance of "
            f"{percent(float(self._tries(rank)[-1].free))} to escape before it wears off."
        )

    def draw(self) -> Html:
        chosen = self.values["rank"]
        ranks = [
            {
                "rank": button(rank, "set", f"rank:{rank}", "quiet", aria_label=f"Rank {rank}"),
                "bonus": signed(figures.bonus),
                "posts": figures.posts,
                "penalty": figures.penalty,
                "takes hold": self._takes_hold(rank),
                "actions lost, on average": float(actions_lost(self._tries(rank))),
            }
            for rank, figures in RANKS.items()
        ]
        return h(
            "div.ck-stack",
            data_table(ranks, highlight=[list(RANKS).index(chosen)]),
            section(f"Escaping rank {chosen}", escape_chart(self._tries(chosen))),
        )
