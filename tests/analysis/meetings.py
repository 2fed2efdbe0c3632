"""Fights between bundled sheets, and simple ways to play them."""

import combatkit as ck
from combatkit.analysis import limits


def meeting(system, first, second, seed=0):
    teams = {"A": first.split(), "B": second.split()}
    lines = [f"{s}{n}: {{from: {each}, side: {s}}}" for s in teams for n, each in enumerate(teams[s])]
    return ck.fight(system, "\n".join(lines), seed=seed)


def always(word):
    return lambda view: [move for move in view.moves if move.word == word]


def refuse_to_solve(monkeypatch):
    monkeypatch.setattr(limits, "EXACT_FIGHTERS", 0)
