"""Turning the text of a good fight into the kinds of text that people, and cats, produce."""

import re

from tests.case_files import CASES

_PIECES = [
    *"\n\n  \t:,{}[]【】#>-+=*&!|'\"%@`?~\0\u3000\u2028\ud800：",
    *("---", "with", "pass", "set", "skip", "leave", "rules", "from", "count", "side", "null", "true"),
    *("0", "-1", "99999", "1e9", "nan", "[1]", "[=0]", "[6,6]", "+2", "1d0", "9d9!", "d6/0", "²", "٣"),
]


def mangled(rng):
    """A system, and one of its cases with a few edits."""
    system, case = rng.choice(CASES)
    pieces = re.findall(r"\w+|\W", case["script"])
    for _ in range(rng.choice((1, 1, 2, 5))):
        place, edit = rng.randrange(len(pieces)), rng.randrange(7)
        if edit == 0:
            pieces[place] = ""
        elif edit == 1:
            pieces[place] = rng.choice(pieces)
        elif edit == 2:
            pieces.insert(place, rng.choice(_PIECES))
        elif edit == 3:
            words = [n for n, piece in enumerate(pieces) if piece.isalnum()]
            pieces[rng.choice(words)] = rng.choice(_PIECES)
        elif edit == 4:
            pieces[place] = pieces[place].upper()
        elif edit == 5:
            pieces[place] += " "
        else:
            lines = "".join(pieces).split("\n")
            lines.insert(rng.randrange(len(lines)), rng.choice(lines))
            pieces = re.findall(r"\w+|\W", "\n".join(lines))
    return system, "".join(pieces)
