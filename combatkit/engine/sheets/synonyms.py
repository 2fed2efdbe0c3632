"""The everyday words that people use for the usual fields of a sheet, in the games' five languages."""

_GROUPS = (
    "side, team, faction, party, camp, équipe, côté, bando, equipo, lado, facción, сторона, команда, "
    "фракция, 陣営, チーム, 勢力",
    "count, qty, quantity, number, amount, how many, copies, nombre, nb, quantité, qté, effectif, cantidad, "
    "cant, número, количество, кол-во, число, 数, 人数, 数量, 個数, 体数",
    "notes, note, comment, comments, remarks, remarques, commentaire, commentaires, nota, notas, "
    "comentarios, заметки, примечание, примечания, комментарий, メモ, 備考",
    "life, health, hit points, life points, lives, vie, pv, points de vie, santé, salud, vida, "
    "puntos de vida, здоровье, жизнь, жизни, хп, оз, хиты, ライフ, 生命力, 生命, 体力, ヒットポイント",
    "max health, max hp, hp max, maximum health, pv max, salud máxima, vida máxima, макс здоровье, "
    "максимум здоровья, 最大HP",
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


def synonyms_of(field: str) -> tuple[str, ...]:
    return _BY_WORD.get(field.replace("_", " "), ())
