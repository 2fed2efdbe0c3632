"""A file's bytes as text, in any encoding that Japanese, Russian, French or Spanish Excel saves."""

import math
import re

from charset_normalizer import from_bytes

from combatkit.errors import InputError

_PUNCTUATION = "\xa0«»“”‘’–—…°·•€№§"
_LATIN = "À-ÖØ-öø-ÿŒœŸ"
_CYRILLIC = "А-яЁёІіЇїЄєҐґ"
_KANJI = "\u3400-\u9fff\uf900-\ufaff"
_RARE_KANJI = bytes(
    byte for lead in range(0xE0, 0xEB) for trail in range(0x40, 0xFD) for byte in (lead, trail)
)
_STRAY_MARKS = (
    r"(?<![^\s,;])[”’]\w|[“”‘’–—…•]{2}|‘(?![^\n’]{0,200}’)|“(?![^\n”]{0,200}”)|(?<![^\n,;])[–—•]\w"
    r"|[€§•][^\W\d]|[^\W\d][€§•]"
)

# The library finds the possible readings, but two short names are too few for its statistics to rank
# them. So each is held against what its languages never write.
_NEVER_WRITTEN = {
    "cp1252": (
        f"[^\0-\x7f{_LATIN}{_PUNCTUATION}¡¿ºª×½²]",
        f"[{_LATIN}](?=[{_LATIN}]{{2}})",
        r"[a-zß-ÿ][À-ÖØ-Þ]|\b[ß-ÿ][A-Z]|\w[¡¿]|Œ(?![IUiu]|[a-z]{2})|[×½²][^\0-\x7f]|Ÿ[a-z]",
        f"\\b(?![àÀéôóÓ]\\b|çà)[{_LATIN}]+\\b",
        _STRAY_MARKS,
    ),
    "cp1251": (
        f"[^\0-\x7f{_CYRILLIC}{_PUNCTUATION}]",
        f"[A-Za-z](?![дДкК][0-9])[{_CYRILLIC}]|[{_CYRILLIC}](?=[A-Za-z])|[a-z] [аоу] [A-Za-z]",
        r"\b[а-яёіїєґ]+[А-Я]|[А-Я]{2}[ёіїєґ]|\b[ЪЫЬъыь]\w|[А-я][·°§]",
        _STRAY_MARKS,
    ),
    "cp932": (
        "[\x80\ue000-\uf8ff｡-､]",
        f"[a-z][ぁ-ヿ{_KANJI}ｦ-ﾟ]|[ぁ-ヿ{_KANJI}ｦ-ﾟ](?=[a-z])|\\b[A-Z][{_KANJI}]\\b",
        "[ｦ-ﾟ][^\0-\x7f｡-ﾟ]|[A-Z][ｦ-ﾟ]|[ｦ-ﾟ][A-Z]{2}|(?<![ｳｶ-ﾄﾊ-ﾎ])[ﾞﾟ]|\\b[ｧ-ｰﾝ]",
        "\\b[" + re.sub(f"[^{_KANJI}]", "", _RARE_KANJI.decode("cp932", "ignore")) + "]{2,}\\b",
    ),
}
_MOST_ODDITIES_A_BYTE = 0.1


def decode(data: bytes, file: str) -> str:
    wide = b"\0" in data
    candidates = ["utf_16", "utf_16_le", "utf_16_be"] if wide else ["utf_8", "utf_16", *_NEVER_WRITTEN]
    oddities: dict[str, int] = {}
    for match in from_bytes(data, cp_isolation=candidates, threshold=math.inf, preemptive_behaviour=False):
        text, encodings = str(match), match.could_be_from_charset
        if set(encodings) - set(_NEVER_WRITTEN):
            return text.removeprefix("\ufeff")
        oddities[text] = min(len(re.findall("|".join(_NEVER_WRITTEN[each]), text)) for each in encodings)
    best = [text for text, count in oddities.items() if count == min(oddities.values())]
    foreign_bytes = len(re.findall(b"[\x80-\xff]", data))
    if len(best) == 1 and oddities[best[0]] <= _MOST_ODDITIES_A_BYTE * foreign_bytes:
        return best[0]
    raise InputError(
        f"{file} is in an encoding that cannot be told for sure, so its names might be misread. Save it "
        "as UTF-8 (in Excel, “CSV UTF-8”) or as .xlsx."
    )
