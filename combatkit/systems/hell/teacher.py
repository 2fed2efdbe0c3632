"""For exercises and drills: random fighters, the facts to show, and the classic mistakes."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from random import Random

from combatkit.engine import Cite, Move, Roll, Term, Threw, order_message, ranked, sum_text
from combatkit.engine.teaching import Aid, Case, Facts, Misroll, Riddle, SheetData, Slip, Teacher
from combatkit.messages import Text, later, msg, msg_n, term
from combatkit.systems.hell.rules.catalogue import CATALOGUE
from combatkit.systems.hell.rules.check import BASE_TARGET, CheckRoll, routes
from combatkit.systems.hell.rules.exchange import Check, Counter
from combatkit.systems.hell.rules.grid import GAPS, SKILLS, Route, nearest_routes
from combatkit.systems.hell.rules.turns import Act, Initiative
from combatkit.systems.hell.sheet import KILLER_RUNG, MOST_HELD, RUNGS, Ability
from combatkit.systems.hell.ui.grid_view import draw_grid, grid_rows
from combatkit.words import listed

_NOBODY = msg("nobody yet")
_THROW_AGAIN = msg("those who tie throw again")
_NEW_ORDER, _NEXT_TURN = msg("everyone throws for a new order"), msg("the next in the order chooses")
_A_COUNTER = msg("a counter")
_ONLY_WHEN: dict[Text, Text] = {
    _NEW_ORDER: msg("A new order is thrown only once the round's attack has ended in damage."),
    _NEXT_TURN: msg("The turn goes on down the order only while nobody has attacked."),
    _A_COUNTER: msg("Only a successful check is countered."),
}
_TERM_RULES = {"charge": "H5", "distance": "H10", "ability": "H13"}


class HellTeacher(Teacher):
    def sheets(self, rng: Random) -> list[SheetData]:
        return [_random_sheet(rng) for _ in range(rng.choice((2, 2, 3)))]

    def facts(self, case: Case, who: int, named: Collection[str]) -> Facts:
        sheet, tracks = case.t.sheets[who], case.t.tracks[who]
        abilities = {
            title: _described(ability) for title, ability in sheet.by_title.items() if title in named
        }
        return {"charge": tracks.charge, "block": tracks.block, **abilities}

    def notes(self, case: Case, kind: str) -> Iterator[Text]:
        t, step = case.t, case.step
        if isinstance(step, Act):
            yield order_message([t.names[who] for who in t.order])
        if kind == "order":
            for who, total in list(_initiatives(case).items())[:-1]:
                yield msg("{name} has thrown {total} for the order of play.", name=t.names[who], total=total)

    def prompt(self, case: Case, track: str, who: int) -> Text | None:
        name, tracks = case.t.names[who], case.t.tracks[who]
        return {
            "charge": msg(
                "Before this, {name} had {n} charge. How much is it now?", name=name, n=tracks.charge
            ),
            "block": msg("Before this, {name} had {n} block. How much is it now?", name=name, n=tracks.block),
        }.get(track)

    def aid(self, case: Case, kind: str, solved: bool) -> Aid | None:
        step = case.step
        if kind == "best" and isinstance(step, Act | Counter):
            # The next counter is counted on the other fighter's grid.
            rivals = [step.target] if isinstance(step, Counter) else case.t.enemies(step.who)
            return _grid(case, rivals[0], []) if len(rivals) == 1 else None
        if not isinstance(step, Check) or step.pressure is None or kind not in ("target", "outcome"):
            return None
        named = SKILLS[step.pressure.skill]
        counted = routes(case.t.sheets[step.who], named.name, step.ability(case.t))
        return _grid(case, step.who, counted if solved else [Route(named, named, ())])

    def rule_of(self, roll: Roll, term: Term) -> Cite | None:
        return _TERM_RULES.get(term.key)

    def deciding_rule(self, case: Case, kind: str) -> Cite | None:
        step = case.step
        if kind == "target" and isinstance(step, Check):
            return "H10" if step.pressure else "H7"
        if kind == "best":
            return "H10" if isinstance(step, Act | Counter) else "H6"
        return "H8" if kind == "risk" else None

    def merits(self, case: Case, move: Move) -> Iterator[Text]:
        t, step = case.t, case.step
        if move.word == "charge":
            yield msg(
                "Charge adds to every later check, but it leaves the opening, whose target is only {target}, "
                "to someone else.",
                target=BASE_TARGET,
            )
        if move.word == "pass":
            yield msg("The block is kept for a later check.")
        if not move.thing or not isinstance(step, Act | Counter):
            return
        ability = t.sheets[step.who].by_title[move.thing]
        rival = step.target if isinstance(step, Counter) else move.target
        if ability.rung == KILLER_RUNG:
            yield msg(
                "{ability} is a killer trick, which nobody can counter.", ability=later(term, ability.title)
            )
        elif rival is not None and ability.skill:
            yield _left_to_count(t.names[rival], ability, routes(t.sheets[rival], ability.skill)[0])

    def slips(self, case: Case) -> Iterator[Misroll | Slip]:
        roll, check = case.roll, case.step
        if isinstance(check, Act) and case.chosen:
            yield from _turn_slips(case, check)
        if not isinstance(roll, CheckRoll) or not isinstance(check, Check):
            return
        yield from _miscounts(case, check, roll)
        for place, part in enumerate(roll.risks[1:], 1):
            lower = replace(roll, risks=(*roll.risks[:place], *roll.risks[place + 1 :]))
            cause, rule = msg("{ability} raises the risk.", ability=part.label), "H13"
            if part.key == "block":
                cause, rule = msg("Each block that is spent raises the risk by 1."), "H6"
            yield Misroll(lower, cause, rule)
            yield Slip("risk", lower.risk, cause, rule)
        if case.throw is None:
            return
        riskless = replace(roll, risks=())
        if case.throw.total == roll.risk:
            yield Misroll(riskless, msg("A total equal to the risk is a fumble too."), "H8")
        if not roll.meets(case.throw.total):
            yield Misroll(
                riskless, msg("A check can miss its risk as well as its target, and that is worse."), "H8"
            )
        yield Misroll(riskless, msg("The total must clear the risk, as well as the target."), "H8")
        if case.throw.reading.outcome == "critical":
            for outcome in ("success", "failure", "fumble"):
                yield Slip("outcome", outcome, msg("Look at the dice alone: 12 is special."), "H8")
        elif case.throw.total >= 12:
            yield Slip("outcome", "critical", msg("A critical needs 12 on the dice, not in the total."), "H8")
        if case.t.tracks[check.who].charge and case.throw.reading.passed:
            yield Slip("charge", 0, msg("Charge is never used up."), "H5", check.who)

    def riddles(self, case: Case) -> Iterator[Riddle]:
        roll, check = case.roll, case.step
        yield from _order_riddles(case)
        yield from _round_riddles(case)
        if not isinstance(roll, CheckRoll) or not isinstance(check, Check):
            return
        if case.after is None:
            rule = "H6" if any(part.key == "block" for part in roll.risks) else "H13"
            prompt = msg("What is the raised risk of {name}'s check?", name=case.t.names[check.who])
            printed = Term(roll.risks[0].value, msg("as printed"))
            working = msg("The risk is {sums}.", sums=later(sum_text, (printed, *roll.risks[1:])))
            yield Riddle("risk", prompt, roll.risk, rule, working=working)
        elif check.pressure is None or check.ability(case.t).rung == KILLER_RUNG:
            yield _wound_riddle(case, check, roll)

    def worth_asking(self, case: Case, kind: str) -> bool:
        roll, step = case.roll, case.step
        if kind == "risk":
            return isinstance(roll, CheckRoll) and len(roll.risks) > 1
        if kind == "charge" and case.chosen:
            return bool(case.t.tracks[case.chosen.who].charge == MOST_HELD)
        if kind in ("charge", "block"):
            return isinstance(step, Act) or (roll is not None and not getattr(step, "pressure", None))
        if kind == "total":
            return isinstance(roll, CheckRoll)
        # Damage is always 1, and souls need no working out.
        return kind not in ("damage", "souls") and (kind != "legal" or isinstance(step, Act | Counter))


def _random_sheet(rng: Random) -> SheetData:
    abilities = [
        {
            "name": rng.choice([effect.name for effect in CATALOGUE if effect.risk == rung]),
            "skill": rng.choice(list(SKILLS)) if rung < KILLER_RUNG else None,
            "level": rng.choice((1, 1, 2)),
        }
        for rung in RUNGS
    ]
    held = {"charge": rng.randint(0, 3), "block": rng.randint(0, 2)}
    return {"life": 3, "abilities": abilities, "gaps": rng.sample(GAPS, rng.choice((0, 0, 1))), **held}


def _described(ability: Ability) -> Text:
    effect = later(_without_its_stop, ability.does.text(ability.level))
    if ability.skill is None:
        return msg("risk {risk} ({effect})", risk=ability.rung, effect=effect)
    return msg(
        "risk {risk}, skill {skill} ({effect})",
        risk=ability.rung,
        skill=later(term, ability.skill),
        effect=effect,
    )


def _without_its_stop(sentence: Text) -> str:
    return str(sentence).rstrip(".。")


def _grid(case: Case, who: int, way: list[Route]) -> Aid:
    name, sheet = case.t.names[who], case.t.sheets[who]
    title = (
        msg("{name}'s skills, with gap {gaps} filled", name=name, gaps=later(listed, sheet.gaps))
        if sheet.gaps
        else msg("{name}'s skills", name=name)
    )
    return Aid(title, grid_rows(sheet.learned, sheet.gaps, way), draw_grid(sheet.learned, sheet.gaps, way))


def _left_to_count(rival: str, ability: Ability, route: Route) -> Text:
    words = {
        "ability": later(term, ability.title),
        "skill": later(term, route.start.name),
        "name": rival,
        "target": BASE_TARGET + route.distance,
    }
    if not route.distance:
        return msg(
            "{ability} names {skill}, which {name} has learned, so a counter needs only {target}.", **words
        )
    return msg_n(
        "{ability} names {skill}. The nearest that {name} has learned is {nearest}, {n} square away, so a "
        "counter needs {target}.",
        "{ability} names {skill}. The nearest that {name} has learned is {nearest}, {n} squares away, so a "
        "counter needs {target}.",
        route.distance,
        nearest=later(term, route.end.name),
        **words,
    )


def _turn_slips(case: Case, turn: Act) -> Iterator[Slip]:
    assert case.chosen is not None
    tracks, order = case.t.tracks, case.t.order
    if case.chosen.move.word == "charge":
        yield Slip("charge", tracks[turn.who].charge + 1, msg("Charge stops at 3."), "H3", turn.who)
        return
    for who in order[: order.index(turn.who)]:
        cause = msg("Only those who lose their turn to the attack gain a block.")
        yield Slip("block", tracks[who].block + 1, cause, "H4", who)


def _miscounts(case: Case, check: Check, roll: CheckRoll) -> Iterator[Misroll | Slip]:
    if check.pressure is None:
        return
    sheet, ability, named = case.t.sheets[check.who], check.ability(case.t), check.pressure.skill

    def counted(distance: int, cause: Text, rule: str = "H10") -> Misroll:
        return Misroll(replace(roll, goal=(Term(BASE_TARGET + distance),)), cause, rule)

    distance = routes(sheet, named, ability)[0].distance
    if case.throw is None:
        yield counted(0, msg("That is the target of an opening. A counter adds the distance on the grid."))
    yield counted(nearest_routes(named, sheet.learned, GAPS)[0].distance, msg("A gap counts as a square."))
    shortened = msg("{ability} shortens the way.", ability=later(term, ability.title))
    yield counted(routes(sheet, named)[0].distance, shortened, "H13")
    if sheet.gaps:
        yield counted(nearest_routes(named, sheet.learned)[0].distance, msg("A filled gap is not counted."))
    if case.throw is None:
        yield counted(distance + 1, msg("The square that you start from is not counted."))
    if ability.skill:
        own = nearest_routes(named, [ability.skill], sheet.gaps)[0].distance
        yield counted(own, msg("Count to the nearest learned skill, whichever ability is used."))
    yield Slip("target", distance, msg("That is the distance. Add it to {base}.", base=BASE_TARGET), "H10")


def _initiatives(case: Case) -> dict[int, int]:
    """Each fighter's total, if this throw is the last of a round's first throws for the order."""
    step, standing = case.step, len(case.t.standing)
    if not isinstance(step, Initiative) or step.again or case.after is None:
        return {}
    actions = [snapshot.action for snapshot in (*case.history, case.after)[-standing:]]
    throws = [
        each.throw for each in actions if isinstance(each, Threw) and each.throw.roll.name == "initiative"
    ]
    return {each.roll.who: each.total for each in throws} if len(throws) == standing else {}


def _order_riddles(case: Case) -> Iterator[Riddle]:
    if not (totals := _initiatives(case)):
        return
    names, first = case.t.names, ranked(totals)[0]
    wrong: dict[Text, Text] = {
        names[who]: msg("Nobody goes first while the highest total is shared.")
        if who in first
        else msg(
            "{name} has {total}, and it is the highest total that goes first.", name=names[who], total=total
        )
        for who, total in totals.items()
    }
    wrong[_THROW_AGAIN] = msg("The first place is thrown for again only if two share the highest total.")
    answer = names[first[0]] if len(first) == 1 else _THROW_AGAIN
    yield Riddle(
        "order", msg("Who goes first?"), answer, "H2", tuple(wrong), about=tuple(totals), wrong=wrong
    )


def _round_riddles(case: Case) -> Iterator[Riddle]:
    if case.after is None or not case.after.stop.position.agenda:
        return
    coming = case.after.stop.position.agenda[0]
    if case.chosen and isinstance(coming, Act):
        yield Riddle("next", msg("What comes next?"), _NEXT_TURN, "H1", tuple(_ONLY_WHEN), wrong=_ONLY_WHEN)
    elif case.throw and isinstance(case.step, Check) and isinstance(coming, Initiative | Counter):
        answer, rule = (_A_COUNTER, "H9") if isinstance(coming, Counter) else (_NEW_ORDER, "H1")
        if case.throw.reading.passed == isinstance(coming, Counter):
            outcome = later(term, case.throw.reading.outcome)
            prompt = msg("The check is a {outcome}. What comes next, after any damage?", outcome=outcome)
            yield Riddle("next", prompt, answer, rule, tuple(_ONLY_WHEN), wrong=_ONLY_WHEN)


def _wound_riddle(case: Case, check: Check, roll: CheckRoll) -> Riddle:
    assert case.after is not None
    names = case.t.names
    hurt = [who for who, life in enumerate(case.after.life) if life < case.now.life[who]]
    killer = hurt == [check.target] and check.ability(case.t).rung == KILLER_RUNG
    wrong: dict[Text, Text] = {
        names[check.who]: msg(
            "Whoever throws takes damage only by failing. Hold the total against the target and the risk."
        ),
        names[check.target]: msg("The other fighter is hurt only by a success that they cannot counter."),
        _NOBODY: msg(
            "Damage waits only while there is a success to counter, and an ability to counter it with."
        ),
    }
    prompt = msg("The target is {target}. Who takes damage?", target=roll.target)
    answer = names[hurt[0]] if hurt else _NOBODY
    return Riddle("wound", prompt, answer, "H11" if killer else "H12", tuple(wrong), wrong=wrong)
