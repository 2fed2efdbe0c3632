"""The mover's options as cards: what each costs, its chance, and what it does."""

from collections.abc import Iterator
from typing import NamedTuple

from combatkit.engine import Cite, Move, pass_chance
from combatkit.engine.core.preview import Preview
from combatkit.systems.shinobi.rules.damage import Attack, figure
from combatkit.systems.shinobi.rules.exchange import Blow, Defend, Invite, attack_of, cover_of
from combatkit.systems.shinobi.rules.posts import Act
from combatkit.systems.shinobi.rules.ranks import RANKS, Column
from combatkit.systems.shinobi.rules.state import Table, is_up, price
from combatkit.systems.shinobi.ui.drawings import faces, heading, move_mark, roll_sum, technique_heading
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import chance_bar
from combatkit.words import plural

_BARE_TITLES = {"attack": "Bare hands", "take": "Take it"}


class Card(NamedTuple):
    body: Child
    cites: tuple[Cite, ...]
    """The stand-ins behind its figures."""


class Hand:
    def __init__(self, t: Table, step: Act | Invite | Defend, who: int) -> None:
        self.t, self.step, self.who = t, step, who
        self.sheet = t.sheets[who]

    def card(self, move: Move, preview: Preview | None) -> Card:
        if move.word == "concentrate":
            gain = f"Gain 1 {self.sheet.pool} at your next post, unless you are hurt or held first."
            card = Card(h("span.shinobi-small", gain), ())
        elif isinstance(self.step, Defend):
            card = self._defence(self.step, move, preview)
        else:
            assert preview is not None
            card = self._attack(move, preview)
        technique = self.sheet.by_name.get(move.thing)
        paid = technique and not is_up(self.t, self.who, technique)
        cost = figure(self.t.rules, technique, "cost").cites if technique and paid else ()
        return Card((self.heading(move), card.body), cost + card.cites)

    def barred(self, target: int | None) -> Iterator[tuple[Move, str]]:
        """The moves that a player might look for and not find, each with the reason."""
        word = {Act: "attack", Invite: "join", Defend: "guard"}[type(self.step)]
        usable = (each for each in self.sheet.techniques if word == "attack" or not each.is_genjutsu)
        moves = [Move(word, target, each.name) for each in usable]
        if isinstance(self.step, Defend):
            moves = [] if attack_of(self.t, self.step.blows).is_genjutsu else [*moves, Move("dodge")]
        for move in moves:
            if objection := self.step.objection(self.t, move):
                (rule,) = self.t.cast.system.rulebook.ids([objection.rule])
                yield move, f"{objection.reason.removesuffix('.')} ({rule})."

    def heading(self, move: Move) -> Html:
        technique = self.sheet.by_name.get(move.thing)
        if technique is None:
            title = move.thing or _BARE_TITLES.get(move.word, move.word.capitalize())
            return heading(
                move_mark(move.word), title, "simple attack" if move.word == "attack" else None, "free"
            )
        cost = price(self.t, self.who, technique)
        title = move.thing if move.word == "attack" else f"{move.word.capitalize()} with {move.thing}"
        return technique_heading(technique, f"{cost} {self.sheet.pool}" if cost else "free", title=title)

    def _attack(self, move: Move, preview: Preview) -> Card:
        leader = (Blow(self.step.who, self.step.thing),) if isinstance(self.step, Invite) else ()
        attack = attack_of(self.t, (*leader, Blow(self.who, move.thing)))
        damage = attack.damage(self.t.rules, "full")
        if attack.is_genjutsu:
            effect = f"Holds for {plural(RANKS[attack.rank].posts, 'post')}"
        else:
            effect = f"{f'Together rank {attack.rank}, ' if leader else ''}{damage.value} damage in full"
        judged = preview.judged
        answer = f"against {judged.name} {judged.about}".strip() if judged else "with no defence expected"
        body = (
            h(
                "span.shinobi-small",
                h("b", effect),
                h("br"),
                "Both roll" if leader else roll_sum(preview.roll),
            ),
            chance_bar(preview.chances.get("failure", 0) if judged else 1, "hits"),
            h("span.shinobi-small", answer),
        )
        return Card(body, damage.cites)

    def _defence(self, step: Defend, move: Move, preview: Preview | None) -> Card:
        attack = attack_of(self.t, step.blows)
        if preview is None:
            damage = attack.damage(self.t.rules, "full")
            return Card(h("span.shinobi-small", h("b", f"{damage.value} damage"), ", no roll"), damage.cites)
        cover = cover_of(self.t, attack, self.who, move)
        holds, fails = (self._suffered(attack, column) for column in (cover.holds, cover.fails))
        body = (
            h("span.shinobi-small", roll_sum(preview.roll), cover.why and f"; {cover.why}"),
            faces(preview.roll),
            chance_bar(pass_chance(preview.roll), "holds" if move.word == "guard" else "works"),
            h(
                "span.shinobi-small.shinobi-stakes",
                h("span", "If so: ", holds.body),
                h("span", "If not: ", fails.body),
            ),
        )
        return Card(body, cover.stand_ins + holds.cites + fails.cites)

    def _suffered(self, attack: Attack, column: Column | None) -> Card:
        if attack.is_genjutsu:
            return Card(h("b", f"held {plural(RANKS[attack.rank].posts, 'post')}" if column else "free"), ())
        damage = attack.damage(self.t.rules, column)
        return Card(h("b", f"{damage.value or 'no'} damage"), damage.cites)
