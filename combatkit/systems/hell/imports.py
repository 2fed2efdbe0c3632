"""Sheets saved as JSON from the character sheet site, on which this game is called helltv."""

import re
from collections.abc import Mapping
from typing import Any

from combatkit.engine import FieldError
from combatkit.messages import tr
from combatkit.systems.hell.rules.grid import ROWS, SKILLS
from combatkit.systems.hell.sheet import KILLER_RUNG
from combatkit.words import quoted

_BY_PLACE = {f"skills.row{skill.row - ROWS[0]}.name{skill.x // 2}": skill.name for skill in SKILLS.values()}
_REMARKS = ("nameKana", "soul", "memo")


def read_helltv(document: object) -> dict[str, Any] | None:
    """The sheet, with its name. None for any other kind of document."""
    if not (isinstance(document, Mapping) and _is_helltv(document)):
        return None
    base, rows = _mapping(document.get("base")), _rows(document, "ability")
    if len(rows) != KILLER_RUNG:
        cause = tr("must have seven rows, from risk 7 down to risk 1, and has {rows}", rows=len(rows))
        raise FieldError(cause, ("ability",))
    abilities = [_ability(row, risk) for risk, row in enumerate(reversed(rows), 1)]
    return {
        "name": base.get("name") or base.get("nameKana"),
        "charge": _mapping(document.get("charge")).get("level"),
        "block": _mapping(document.get("block")).get("level"),
        "skills": [_skill(row["id"]) for row in _rows(document, "learned") if row.get("id")] or None,
        "abilities": [ability for ability in abilities if ability],
        "notes": "\n".join(f"{key}: {base[key]}" for key in _REMARKS if base.get(key)),
    }


def _is_helltv(document: Mapping[Any, Any]) -> bool:
    rows = _rows(document, "ability")
    return any("targetSkill" in row for row in rows) or (
        "base" in document and any(isinstance(document.get(key), list) for key in ("learned", "ability"))
    )


def _ability(row: Mapping[str, Any], risk: int) -> dict[str, Any] | None:
    """A name may be followed by the player's own title for the ability."""
    name, *title = re.split("[/／\r\n]+", str(row.get("name") or "").strip(), maxsplit=1)
    text = "\n".join(filter(None, (str(each or "").strip() for each in (*title, row.get("effect")))))
    if not (name or text):
        return None
    fields = {"level": row.get("level"), "skill": row.get("targetSkill"), "text": text}
    return {"name": name.strip() or f"リスク{risk}", "risk": risk, **fields}


def _skill(place: object) -> str:
    if str(place) not in _BY_PLACE:
        raise FieldError(tr("{place} is no place on the skill grid (H10)", place=quoted(place)), ("learned",))
    return _BY_PLACE[str(place)]


def _rows(document: Mapping[Any, Any], key: str) -> list[Mapping[str, Any]]:
    rows = document.get(key)
    return [_mapping(row) for row in rows] if isinstance(rows, list) else []


def _mapping(value: object) -> Mapping[str, Any]:
    return value if isinstance(value, Mapping) else {}
