"""What a planned turn costs, found by playing it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from combatkit.engine import Choice, Move, Reading, Roll, Sandbox
from combatkit.systems.samopal.rules.blows import ACTIONS, DODGE, Defend, Strike
from combatkit.systems.samopal.rules.game import SamopalRules
from combatkit.systems.samopal.rules.turn import END, HIDE, MOVE
from combatkit.systems.samopal.sheet import FISTS, HouseRules, Sheet

SPEAR = "Spear of Light"
_PLANNER = 0
_PASSED, _FAILED = Reading("success"), Reading("failure")


class Planned(NamedTuple):
    """One action."""

    move: Move
    roll: Roll | None
    hits: int = 0
    """For a dodge, how many it pays for."""


class Plan(NamedTuple):
    actions: tuple[Planned, ...]
    """All that were wished for, whether or not the turn has room."""
    undodged: int


def plan_turn(
    sheet: Mapping[str, Any], rules: HouseRules, hits: int, wishes: Sequence[str], prepared: bool
) -> Plan:
    """The fighter is hit so many times, dodges while they can, and then acts. Preparing never fails."""
    planner = Sheet.read({**sheet, "miracles": {SPEAR: 1}, "prepared": SPEAR if prepared else None})
    foes = Sheet(count=hits // ACTIONS + 1)
    fight = Sandbox.begin(SamopalRules(), {"Planner": planner, "Foe": foes}, rules).after(END)
    actions, undodged = list[Planned](), 0
    for _ in range(hits):
        left = fight.t.tracks[_PLANNER].actions
        fight = fight.after(Move("attack", _PLANNER, FISTS), _PASSED)
        if not isinstance(fight.step, Defend):
            fight, undodged = fight.after(Reading(None, 0)), undodged + 1
            continue
        fight = fight.after(DODGE)
        if fight.t.tracks[_PLANNER].actions < left:
            actions.append(Planned(DODGE, fight.roll))
        actions[-1] = actions[-1]._replace(hits=actions[-1].hits + 1)
        fight = fight.after(_PASSED)
    for wish in wishes:
        for move in _moves(wish, planner, bool(fight.t.tracks[_PLANNER].prepared)):
            fight = _own_turn(fight).after(move)
            roll = fight.question if isinstance(fight.question, Roll) else None
            actions.append(Planned(move, roll))
            if roll:
                fight = fight.after(_FAILED if isinstance(fight.step, Strike) else _PASSED)
    return Plan(tuple(actions), undodged)


def _own_turn(fight: Sandbox) -> Sandbox:
    while isinstance(fight.question, Choice) and fight.question.who != _PLANNER:
        fight = fight.after(END)
    return fight


def _moves(wish: str, sheet: Sheet, prepared: bool) -> list[Move]:
    if wish == "miracle":
        return [*[Move("prepare", thing=SPEAR)] * (not prepared), Move("cast", 1, SPEAR)]
    return {"attack": [Move("attack", 1, sheet.usual_weapon)], "hide": [HIDE], "move": [MOVE]}.get(wish, [])
