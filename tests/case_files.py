"""The fights in tests/cases. A file's name, up to the first dot, is its system.

A case has a `name` and a `script`, and any of:

  rolls    every roll, in order, as [who, roll, total], then target and outcome where they matter
  status   fighter -> track -> value
  scene    name -> value
  winner   a side, or null
  moves    the legal lines, in any order
  log      phrases that the log must hold
  odds     tactics -> side -> exact chance to win
  refused  words that the refusal must hold
"""

from pathlib import Path

import yaml

CASES = [
    (path.name.split(".")[0], case)
    for path in sorted((Path(__file__).parent / "cases").glob("*.yaml"))
    for case in yaml.safe_load(path.read_text(encoding="utf-8"))
]


def cases_of(system):
    return [case for owner, case in CASES if owner == system]


def case_id(value):
    return value["name"] if isinstance(value, dict) else value
