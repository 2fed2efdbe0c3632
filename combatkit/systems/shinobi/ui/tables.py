"""The live tables: rank against rank, the paired attack, and genjutsu."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from combatkit.engine import Cite, Roll, pass_chance
from combatkit.messages import later, msg, msg_in, tr, tr_n
from combatkit.messages import term as tr_term
from combatkit.systems.shinobi import rulebook
from combatkit.systems.shinobi.rules.chances import Try, actions_lost, chance_to_stop, escape_tries
from combatkit.systems.shinobi.rules.damage import DODGE, Attack, Cover, figure, guard_cover, pair_rank
from combatkit.systems.shinobi.rules.elements import ORIGINALS, element_text
from combatkit.systems.shinobi.rules.ranks import RANKS, HouseRules, Rank
from combatkit.systems.shinobi.rules.rolls import attack_roll
from combatkit.systems.shinobi.sheet import Sheet, Technique
from combatkit.systems.shinobi.ui.blanks import HOUSE_RULES, Fillable, sample
from combatkit.systems.shinobi.ui.drawings import (
    damage_text,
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
from combatkit.view.cells import adds_to
from combatkit.view.markup import Html, h
from combatkit.view.parts import badges, button, data_table, row, section
from combatkit.words import percent, signed

_NO_ELEMENT = "none"


def _element_option(name: str) -> str:
    shown = element_text(name)
    return f"{shown} ({ORIGINALS[name]})" if adds_to(shown, ORIGINALS[name]) else str(shown)


_ELEMENTS = {_NO_ELEMENT: msg_in("term", "none")} | {name: later(_element_option, name) for name in ORIGINALS}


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

    def row(self) -> dict[object, object]:
        return {
            msg("defence"): tr("guard {rank}", rank=self.guard) if self.guard else tr_term("dodge"),
            msg_in("a defence", "holds"): Chance(self.chance),
            msg("damage if it holds"): self.holds,
            msg("if it fails"): self.fails,
            msg("average"): float(self.chance * self.holds + (1 - self.chance) * self.fails),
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


def _owning_up(summary: str, answers: Sequence[Answer]) -> str:
    if any(rulebook.DAMAGE in each.cites for each in answers):
        return summary + " " + tr("The damage figures are stand-ins.")
    return summary


class DamageTable(Fillable):
    name = "damage"
    title = msg("Rank against rank")
    original = "урон"
    about = msg("What gets through each defence, and how often that defence holds.")
    rules = ("S3", "S5", "S6")
    inputs = (
        Select("attack", msg("Attack rank"), tuple(RANKS), "B"),
        Select("attack_element", msg("Attack element"), _ELEMENTS),
        Select("guard_element", msg("Guard element"), _ELEMENTS),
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
        full = tr("A rank {rank} attack deals {damage} in full.", rank=rank, damage=line[0].fails)
        if guard and attack and self.house.dominates(guard, attack):
            stopped = tr(
                "A guard of rank {rank} or above that holds stops all of it, "
                "since {guard} dominates {attack}.",
                rank=lowest,
                guard=element_text(guard),
                attack=element_text(attack),
            )
        else:
            stopped = tr("A guard of rank {rank} or above that holds stops all of it.", rank=lowest)
        return _owning_up(f"{full} {stopped}", line)

    def draw(self) -> Html:
        lines = {rank: self._line(rank) for rank in RANKS}
        attack, guard = self._elements
        head = [h("th", tr_term("guard"), " ", seal(rank, guard), scope="col") for rank in RANKS]
        body = [
            h(
                "tr",
                h("th", seal(rank, attack), scope="row"),
                map(self._cell, line),
                aria_current="true" if rank == self.values["attack"] else None,
            )
            for rank, line in lines.items()
        ]
        corner = h("th", tr_term("attack"), scope="col"), h("th", tr_term("dodge"), scope="col")
        grid = h("table.shinobi-matrix", h("thead", h("tr", corner, head)), h("tbody", body))
        key = h(
            "span.shinobi-small",
            tr("Damage ✓ if the defence holds and ✕ if it fails, over its chance to hold."),
        )
        cites = (cite for line in lines.values() for answer in line for cite in answer.cites)
        marks = badges([rulebook.WHEEL] if self.house.dominance is None else [])
        caption = row(h("span.shinobi-small", tr("→ means dominates")), marks)
        return h(
            "div.ck-stack",
            h(
                "div.shinobi-damage",
                h("div.ck-stack", h("div.ck-scroll", grid, tabindex=0), row(key, badges(cites))),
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
    title = msg("The paired attack")
    original = "парная техника"
    about = msg("Put two techniques together, and see what each defence can do about them.")
    rules = ("S8",)
    inputs = (
        Select("leader", msg("Leader's rank"), tuple(RANKS), "B"),
        Select("leader_element", msg("Leader's element"), _ELEMENTS, "fire"),
        Select("partner", msg("Partner's rank"), tuple(RANKS), "B"),
        Select("partner_element", msg("Partner's element"), _ELEMENTS, "wind"),
        Select("guard_element", msg("Guard element"), _ELEMENTS),
        Toggle("same", msg("The partner uses the leader's technique")),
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
        together = tr("Together they are rank {rank}: {why}.", rank=pair.rank, why=pair.why)
        rolls = tr(
            "Each rolls {roll}, the better total counts, and the full damage is {damage}.",
            roll=roll_words(_rolls(self.house, self._attack)[0]),
            damage=line[0].fails,
        )
        return _owning_up(f"{together} {rolls}", line)

    def draw(self) -> Html:
        attack, line = self._attack, self._line()
        pair = pair_rank(*attack.techniques)
        leader, partner = (
            h(
                "div.shinobi-part",
                technique_heading(
                    each, tr("{cost} chakra", cost=figure(self.house, each, "cost").value), title=role
                ),
                h("span.shinobi-small", h("b", damage_text(figure(self.house, each, "full").value))),
                h("span.shinobi-small", roll_sum(roll)),
            )
            for role, each, roll in zip(
                (tr("Leader"), tr("Partner")), attack.techniques, _rolls(self.house, attack), strict=True
            )
        )
        together = h(
            "div.shinobi-part",
            heading(seal(pair.rank, attack.element), tr("Together"), element_tag(attack.element)),
            h("span.shinobi-small", h("b", damage_text(line[0].fails))),
            h("span.shinobi-small", pair.why),
            data_together=True,
        )
        costs = (cite for each in attack.techniques for cite in figure(self.house, each, "cost").cites)
        cites = (pair.cite, rulebook.PAIR_DAMAGE, *costs, *(cite for each in line for cite in each.cites))
        return h(
            "div.ck-stack",
            h("div.shinobi-sum", leader, h("b", "+"), partner, h("b", "="), together),
            section(
                tr("Against each defence"), data_table([each.row() for each in line]), tools=badges(cites)
            ),
            self.folded_blanks(),
        )


class Genjutsu(Calculator):
    name = "genjutsu"
    title = msg("Into a genjutsu, and out")
    original = "гендзюцу"
    about = msg(
        "The chance that it takes hold, and the chance to be free after each try. All are the game's figures."
    )
    rules = ("S10", "S11")
    inputs = (
        Select("rank", msg("Rank"), tuple(RANKS), "A"),
        Number("intellect", msg("Victim's intellect"), 2, 0, 15),
    )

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
                msg_in("noun", "try"): number,
                msg("post"): each.post,
                msg("roll"): roll_words(each.roll),
                msg("this try"): Chance(pass_chance(each.roll)),
                msg("free by then"): Chance(each.free),
            }
            for number, each in enumerate(self._tries(self.values["rank"]), 1)
        ]

    def summary(self) -> str:
        rank = self.values["rank"]
        holds = tr_n(
            "Rank {rank} takes hold {chance} of the time, for up to {n} post.",
            "Rank {rank} takes hold {chance} of the time, for up to {n} posts.",
            RANKS[rank].posts,
            rank=rank,
            chance=percent(self._takes_hold(rank)),
        )
        escape = percent(float(self._tries(rank)[-1].free))
        return (
            holds
            + " "
            + tr("The victim then has a chance of {chance} to escape before it wears off.", chance=escape)
        )

    def draw(self) -> Html:
        chosen = self.values["rank"]
        ranks = [
            {
                "rank": button(rank, "set", f"rank:{rank}", "quiet", aria_label=tr("Rank {rank}", rank=rank)),
                msg("bonus"): signed(figures.bonus),
                msg("posts"): figures.posts,
                msg("penalty"): figures.penalty,
                msg("takes hold"): self._takes_hold(rank),
                msg("actions lost, on average"): float(actions_lost(self._tries(rank))),
            }
            for rank, figures in RANKS.items()
        ]
        return h(
            "div.ck-stack",
            data_table(ranks, highlight=[list(RANKS).index(chosen)]),
            section(tr("Escaping rank {chosen}", chosen=chosen), escape_chart(self._tries(chosen))),
        )
