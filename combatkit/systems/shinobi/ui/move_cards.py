"""The mover's options as cards: what each costs, its chance, and what it does."""

from collections.abc import Iterator
from typing import NamedTuple

from combatkit.engine import Cite, Move, Preview, Sentence, pass_chance
from combatkit.messages import msg, msg_in, tr, tr_in, tr_n
from combatkit.messages import term as tr_term
from combatkit.systems.shinobi.rules.damage import Attack, figure
from combatkit.systems.shinobi.rules.exchange import Blow, Defend, Invite, attack_of, cover_of
from combatkit.systems.shinobi.rules.posts import Act
from combatkit.systems.shinobi.rules.ranks import RANKS, Column
from combatkit.systems.shinobi.rules.state import Table, is_up, price
from combatkit.systems.shinobi.ui.drawings import damage_text, heading, move_mark, roll_sum, technique_heading
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import chance_bar, face_strip

_BARE_TITLES = {
    "attack": msg("Bare hands"),
    "take": msg("Take it"),
    "dodge": msg_in("verb", "Dodge"),
    "resist": msg_in("verb", "Resist"),
    "concentrate": msg_in("verb", "Concentrate"),
}


class Card(NamedTuple):
    body: Child
    cites: tuple[Cite, ...]
    """The stand-ins behind its figures."""


class MoveCards:
    def __init__(self, t: Table, step: Act | Invite | Defend, who: int) -> None:
        self.t, self.step, self.who = t, step, who
        self.sheet = t.sheets[who]

    def card(self, move: Move, preview: Preview | None) -> Card:
        if move.word == "concentrate":
            gain = tr(
                "Gain 1 {pool} at your next post, unless you are hurt or held first.",
                pool=self.sheet.pool_name,
            )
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
                yield move, Sentence(objection.reason, (objection.rule,)).cited(self.t.cast.system.rulebook)

    def heading(self, move: Move) -> Html:
        technique, free = self.sheet.by_name.get(move.thing), tr_in("cost", "free")
        if technique is None:
            simple = tr("simple attack") if move.word == "attack" else None
            return heading(move_mark(move.word), move.thing or _BARE_TITLES[move.word], simple, free)
        cost = price(self.t, self.who, technique)
        titles = {
            "join": tr("Join with {thing}", thing=move.thing),
            "guard": tr("Guard with {thing}", thing=move.thing),
            "dodge": tr("Dodge with {thing}", thing=move.thing),
        }
        paid = tr("{cost} {pool}", cost=cost, pool=self.sheet.pool_name) if cost else free
        return technique_heading(technique, paid, title=titles.get(move.word, ""))

    def _attack(self, move: Move, preview: Preview) -> Card:
        leader = (Blow(self.step.who, self.step.thing),) if isinstance(self.step, Invite) else ()
        attack = attack_of(self.t, (*leader, Blow(self.who, move.thing)))
        damage = attack.damage(self.t.rules, "full")
        if attack.is_genjutsu:
            effect = tr_n("Holds for {n} post", "Holds for {n} posts", RANKS[attack.rank].posts)
        elif leader:
            effect = tr(
                "Together rank {rank}, {damage} damage in full", rank=attack.rank, damage=damage.value
            )
        else:
            effect = tr("{damage} damage in full", damage=damage.value)
        if judged := preview.judged:
            defence = f"{tr_term(judged.name)} {judged.about}".strip()
            answer = tr("against {defence}", defence=defence)
        else:
            answer = tr("with no defence expected")
        body = (
            h(
                "span.shinobi-small",
                h("b", effect),
                h("br"),
                tr("Both roll") if leader else roll_sum(preview.roll),
            ),
            chance_bar(preview.chances.get("failure", 0) if judged else 1, tr_in("an attack", "hits")),
            h("span.shinobi-small", answer),
        )
        return Card(body, damage.cites)

    def _defence(self, step: Defend, move: Move, preview: Preview | None) -> Card:
        attack = attack_of(self.t, step.blows)
        if preview is None:
            taken = self._suffered(attack, "full")
            return Card(h("span.shinobi-small", taken.body, ", ", tr("no roll")), taken.cites)
        cover = cover_of(self.t.cast, step.blows, self.who, move)
        holds, fails = (self._suffered(attack, column) for column in (cover.holds, cover.fails))
        works = tr_in("a defence", "holds") if move.word == "guard" else tr_in("a defence", "works")
        body = (
            h("span.shinobi-small", roll_sum(preview.roll), cover.why and f" · {cover.why}"),
            face_strip(preview.roll),
            chance_bar(pass_chance(preview.roll), works),
            h(
                "span.shinobi-small.shinobi-stakes",
                h("span", msg("If so: {result}", result=holds.body)),
                h("span", msg("If not: {result}", result=fails.body)),
            ),
        )
        return Card(body, cover.stand_ins + holds.cites + fails.cites)

    def _suffered(self, attack: Attack, column: Column | None) -> Card:
        if attack.is_genjutsu:
            held = tr_n("held {n} post", "held {n} posts", RANKS[attack.rank].posts)
            return Card(h("b", held if column else tr_in("not held", "free")), ())
        damage = attack.damage(self.t.rules, column)
        return Card(h("b", damage_text(damage.value)), damage.cites)
