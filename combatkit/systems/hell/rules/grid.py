"""The skill grid, and how distance is counted on it (H10)."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from combatkit.messages import term, tr
from combatkit.words import fold, quoted, suggest

COLUMNS = {
    "Job": "職業",
    "Action": "動作",
    "Prop": "小道具",
    "Costume": "衣装",
    "Emotion": "情動",
    "Wish": "願望",
}
GAPS = "ABCDE"
ROWS = range(2, 13)

_CELLS = """
無職 Jobless|叫ぶ Shout|ピアス Earring|ネイキッド Naked|愛 Love|死 Death
芸術家 Artist|閃く Flash|髪飾り Hairpin|アウトドア Outdoor|喜び Joy|復讐 Revenge
研究者 Researcher|斬る Cut|銃 Gun|エスニック Ethnic|期待 Hope|勝利 Victory
家事手伝い Homemaker|振る Swing|ネックレス Necklace|ヒップホップ Hip-hop|焦り Impatience|支配 Control
学生 Student|投げる Throw|ベルト Belt|ミリタリー Military|自負 Pride|獲得 Gain
悪漢 Thug|殴る Punch|メガネ Glasses|フォーマル Formal|怒り Anger|繁栄 Prosperity
労働者 Labourer|蹴る Kick|帽子 Hat|トラッド Trad|悲しみ Sorrow|強化 Power
探偵 Detective|跳ぶ Jump|時計 Watch|ゴシック Gothic|嫉妬 Envy|安全 Safety
大物 Big Shot|撃つ Shoot|剣 Sword|パンク Punk|恐怖 Fear|健康 Health
医師 Doctor|掴む Grab|リング Ring|メタル Metal|恥 Shame|長寿 Longevity
公務員 Official|待つ Wait|タトゥー Tattoo|アイドル Idol|嫌悪 Disgust|生 Life
"""


class Skill(NamedTuple):
    original: str
    name: str
    x: int
    """Skills stand at even x, and the gaps between them at odd x."""
    row: int

    @property
    def column(self) -> str:
        return list(COLUMNS)[self.x // 2]


class Square(NamedTuple):
    """One square on the way from the named skill to a learned one."""

    x: int
    row: int
    distance: int
    """Counted so far."""
    how: Literal["step", "diagonal", "filled", "skipped"]


class Route(NamedTuple):
    start: Skill
    end: Skill
    squares: tuple[Square, ...]

    @property
    def distance(self) -> int:
        return self.squares[-1].distance if self.squares else 0


SKILLS = {
    name: Skill(original, name, 2 * column, row)
    for row, line in zip(ROWS, _CELLS.strip().splitlines(), strict=True)
    for column, (original, name) in enumerate(cell.split(" ", 1) for cell in line.split("|"))
}
_SPELLINGS = {name: name for name in SKILLS} | {skill.original: skill.name for skill in SKILLS.values()}
_SPELLINGS |= {"眼鏡": "Glasses", "Laborer": "Labourer"}
_BY_KEY = {fold(spelling): name for spelling, name in _SPELLINGS.items()}


def skill_name(typed: object) -> str:
    """The English name of a skill given in either language."""
    name = _BY_KEY.get(fold(str(typed)).strip("【】《》〈〉「」"))
    if name is None:
        hint = suggest(str(typed), (*map(term, SKILLS), *_SPELLINGS))
        raise ValueError(tr("{skill} is not on the skill grid (H10). {hint}", skill=quoted(typed), hint=hint))
    return name


def nearest_routes(
    named: str, learned: Iterable[str], filled: Iterable[str] = (), skips: int = 0, diagonals: int = 0
) -> list[Route]:
    """The shortest way to each learned skill that ties for nearest."""
    return list(_nearest_routes(named, tuple(learned), tuple(filled), skips, diagonals))


@lru_cache(maxsize=512)
def _nearest_routes(
    named: str, learned: tuple[str, ...], filled: tuple[str, ...], skips: int, diagonals: int
) -> list[Route]:
    filled_xs = {2 * GAPS.index(gap) + 1 for gap in filled}
    routes = [_route(SKILLS[named], SKILLS[name], filled_xs, skips, diagonals) for name in learned]
    shortest = min((route.distance for route in routes), default=0)
    return [route for route in routes if route.distance == shortest]


def _route(start: Skill, end: Skill, filled_xs: set[int], skips: int, diagonals: int) -> Route:
    across, down = (1 if end.x > start.x else -1), (1 if end.row > start.row else -1)
    row, count = start.row, 0
    squares: list[Square] = []
    for x in range(start.x + across, end.x + across, across):
        if x in filled_xs:
            squares.append(Square(x, row, count, "filled"))
        elif x % 2 and skips:
            skips -= 1
            squares.append(Square(x, row, count, "skipped"))
        elif diagonals and row != end.row:
            diagonals, row, count = diagonals - 1, row + down, count + 1
            squares.append(Square(x, row, count, "diagonal"))
        else:
            count += 1
            squares.append(Square(x, row, count, "step"))
    while row != end.row:
        row, count = row + down, count + 1
        squares.append(Square(end.x, row, count, "step"))
    return Route(start, end, tuple(squares))
