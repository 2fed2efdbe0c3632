"""The everyday words that people use for the usual fields of a sheet, in the games' five languages."""

import re
from collections.abc import Iterable
from functools import lru_cache

from combatkit.words import fold, nearest

_GROUPS = (
    "side, team, faction, party, camp, équipe, côté, bando, equipo, lado, facción, сторона, команда, "
    "фракция, 陣営, チーム, 勢力",
    "count, qty, quantity, number, amount, how many, copies, nombre, nb, quantité, qté, effectif, cantidad, "
    "cant, número, количество, кол-во, число, 数, 人数, 数量, 個数, 体数",
    "notes, note, comment, comments, remarks, remarques, commentaire, commentaires, nota, notas, "
    "comentarios, заметки, примечание, примечания, комментарий, メモ, 備考",
    "life, health, hit points, life points, lives, vie, pv, points de vie, santé, salud, vida, "
    "puntos de vida, здоровье, жизнь, жизни, хп, оз, хиты, "
    "ライフ, 生命力, 生命, 体力, "
    "ヒットポイント, current hp, hp current, current health, hp actual, pv actuels, 耐久力, 現在HP",
    "max health, max life, max hp, hp max, health max, life max, maximum health, maximum hp, maximum life, "
    "max hit points, hit points max, hit point maximum, pv max, ev max, vie max, salud máxima, vida máxima, "
    "макс здоровье, максимум здоровья, макс хп, 最大HP, HP最大値, 最大ライフ",
    "hidden, secret, caché, secreto, oculto, скрыт, скрытый, 秘密, 非公開, 隠し",
    "arrives, arrival, enters, joins, arrivée, arrive, llega, llegada, прибывает, прибытие, 登場",
    "armour, armor, protection, armure, armadura, protección, броня, доспех, доспехи, 防具, 装甲",
    "damage, dmg, dégâts, dégât, dommages, daño, daños, урон, повреждения, ダメージ",
    "weapons, weapon, arme, armes, arma, armas, оружие, 武器",
    "level, lvl, lv, niveau, niv, nivel, уровень, レベル",
    "strength, str, force, fuerza, сила, 筋力",
    "dexterity, agility, dex, agi, agilité, dextérité, adresse, destreza, agilidad, ловкость, 敏捷",
    "intellect, intelligence, int, inteligencia, интеллект, ум, 知力",
    "endurance, constitution, stamina, выносливость, телосложение, 耐久",
    "charisma, cha, charisme, carisma, харизма, обаяние, 魅力",
    "speed, velocidad, vitesse, rapidité, скорость, 速さ",
    "courage, morale, bravery, bravoure, valor, coraje, moral, храбрость, 勇気",
    "attack, att, atk, ataque, атака, 攻撃",
    "parry, defence, defense, parada, парирование, 受け",
    "dodge, evasion, esquiva, уклонение, 回避",
    "shield, escudo, щит, 盾",
    "skills, skill, compétences, compétence, habilidades, навык, навыки, умения, 特技, スキル, 技能",
    "abilities, ability, capacités, способности, アビリティー, 能力, 技",
    "techniques, technique, técnicas, техника, приёмы, 術",
    "class, classe, clase, класс, クラス",
)
_BY_WORD = {word: words for words in (tuple(group.split(", ")) for group in _GROUPS) for word in words}
_EVERYDAY = set(map(fold, _BY_WORD))

_DASH = re.compile(r"[-‐‑‒–—―ー─_]+")
_NOTHING_WORDS = (
    "none, n/a, nil, nothing, нет, ничего, отсутствует, なし, 無し, ナシ, 特になし, "
    "aucun, aucune, néant, rien, ninguno, ninguna, nada"
)
_NOTHING = set(fold(_NOTHING_WORDS).split(", "))
_LONGEST = 100


def synonyms_of(field: str) -> tuple[str, ...]:
    return _BY_WORD.get(field.replace("_", " "), ())


def is_dash(typed: object) -> bool:
    """Whether this is what people put in a cell to show that they left it empty on purpose."""
    return isinstance(typed, str) and not typed[:1].isdigit() and _is_dash(typed[:_LONGEST])


def is_nothing(typed: object) -> bool:
    """Whether this is a dash, or a word such as none."""
    return isinstance(typed, str) and not typed.isdigit() and _is_nothing(typed[:_LONGEST])


def _is_dash(text: str) -> bool:
    return _DASH.fullmatch(fold(text)) is not None


@lru_cache(maxsize=1024)
def _is_nothing(text: str) -> bool:
    return _is_dash(text) or fold(text).strip("().") in _NOTHING


def is_everyday_word(key: str) -> bool:
    return key in _EVERYDAY


def misspelt(typed: str, known: Iterable[str], cutoff: float = 0.85) -> str | None:
    """The known word of which this is a slip of the fingers. Size is not one of side: it is another word."""
    key = fold(typed[:_LONGEST])
    alike = [word for word in known if fold(word)[:1] == key[:1]]
    jumbled = (word for word in alike if sorted(fold(word)) == sorted(key))
    return nearest(key, alike, cutoff) or next(jumbled, None)
