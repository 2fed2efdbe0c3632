"""What kind of value each field of a record holds, for the code that lays sheets out."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from combatkit.dice import Formula
from combatkit.engine.sheets.sheet import Record, Sheet, literal_words

Kind = Literal["number", "flag", "word", "dice", "text", "list", "named", "record"]
_SCALARS: dict[object, Kind] = {int: "number", bool: "flag", Formula: "dice"}


@dataclass(frozen=True)
class Shape:
    kind: Kind
    words: tuple[str, ...] = ()
    """What a `word` can be."""
    inner: Any = None
    """The `Shape` of each entry of a `list` or of `named` values, or the class of a `record`."""

    @property
    def nested(self) -> bool:
        return self.inner is not None


@cache
def shapes_of(record: type[Record]) -> Mapping[str, Shape]:
    """By field, in the order for showing them: the fields that every sheet has come last."""
    shapes = {name.rstrip("_"): _shape(info.annotation) for name, info in record.model_fields.items()}
    common = Sheet.model_fields if issubclass(record, Sheet) else ()
    return dict(sorted(shapes.items(), key=lambda field: field[0] in common))


def _shape(annotation: Any) -> Shape:
    origin = get_origin(annotation)
    members = [member for member in get_args(annotation) if member is not NoneType]
    if origin is Annotated or (origin in (Union, UnionType) and len(members) == 1):
        return _shape(members[0])
    if origin is Literal:
        return Shape("word", tuple(map(str, literal_words(annotation))))
    if origin in (tuple, list):
        return Shape("list", inner=_shape(members[0]))
    if origin is dict:
        return Shape("named", inner=_shape(members[1]))
    if isinstance(annotation, type) and issubclass(annotation, Record):
        return Shape("record", inner=annotation)
    return Shape(_SCALARS.get(annotation, "text"))
