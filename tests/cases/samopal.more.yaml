- name: a test takes a chosen skill or the class's own, and the GM's difficulty lasts one move
  script: |
    Monk: {class: monk, strength: 4, charisma: -3, skills: [persuasion]}
    Ghoul: {}
    ---
    Monk test charisma with persuasion difficulty 70 [53]
    Monk test сила with fists [17]
    Monk test charisma [43]
  rolls:
    - [Monk, test, 70, 71, failure]
    - [Monk, test, 41, 41, success]
    - [Monk, test, 40, 41, failure]
  status: {Monk: {actions: 3}}
  log: [only equals the difficulty of 70]

- name: neither 100 nor 1 is special
  script: |
    Monk: {}
    Ghoul: {}
    ---
    Monk test agility difficulty 100 [100]
    Monk test agility difficulty 0 [1]
  rolls:
    - [Monk, test, 100, 101, failure]
    - [Monk, test, 1, 1, success]

- name: every move of a turn is listed
  script: |
    Cleric: {class: cleric, weapons: {mace: 2}, miracles: {Mend: heal 4}, prepared: mend, side: Light}
    Monk: {side: Light}
    Ghoul: {}
  moves:
    - Cleric attack Ghoul with mace
    - Cleric attack Ghoul with fists
    - Cleric cast Cleric with Mend
    - Cleric cast Monk with Mend
    - Cleric prepare with Mend
    - Cleric hide
    - Cleric move
    - Cleric end
    - Cleric test strength
    - Cleric test endurance
    - Cleric test agility
    - Cleric test intellect
    - Cleric test charisma
    - Cleric test strength with miracles
    - Cleric test endurance with miracles
    - Cleric test agility with miracles
    - Cleric test intellect with miracles
    - Cleric test charisma with miracles

- name: a paladin is skilled with the first weapon only
  script: |
    Paladin: {class: paladin, weapons: {sword: {damage: 3}, axe: {damage: 4}}}
    Ogre: {health: 50}
    ---
    Paladin attack Ogre [21]
    Ogre take [1]
    Paladin attack Ogre with axe [41]
    Ogre take [1]
    Paladin attack Ogre with fists [41]
    Ogre take [1]
  rolls:
    - [Paladin, attack, 41, 41, success]
    - [Paladin, damage, 7]
    - [Paladin, attack, 41, 41, success]
    - [Paladin, damage, 5]
    - [Paladin, attack, 41, 41, success]
    - [Paladin, damage, 1]
  status: {Ogre: {health: 37}}

- name: skills named for a weapon, dodge and hide apply by themselves
  script: |
    Rogue: {agility: 8, strength: 30, skills: [Knife, уворот, hide], weapons: {knife: {damage: 1, thrown: true}}}
    Ghoul: {}
    ---
    Rogue attack Ghoul [13]
    Ghoul take [2]
    Rogue hide [13]
    Rogue end
    Ghoul attack Rogue [41]
    Rogue dodge [13]
  rolls:
    - [Rogue, attack, 41, 41, success]
    - [Rogue, damage, 8]
    - [Rogue, hide, 41, 41, success]
    - [Ghoul, attack, 41, 41, success]
    - [Rogue, dodge, 41, 41, success]

- name: a Russian sheet, with listed fists and a skill that counts once
  script: |
    Монах: {класс: монах, сила: 5, ловкость: 11, навыки: [кулачный бой], оружие: {кулаки: {урон: 2}}}
    Орк: {здоровье: 30}
    ---
    Монах удар Орк with кулаки [10]
    Орк take [3]
  rolls:
    - [Монах, attack, 41, 41, success]
    - [Монах, damage, 10]
  status: {Орк: {health: 20}}

- name: one action dodges several enemies, a roll each, and the next round costs again
  script: |
    Ghoul: {count: 2}
    Monk: {}
    ---
    Ghoul 1 attack Monk [41]
    Monk dodge [41]
    Ghoul 1 end
    Ghoul 2 attack Monk [41]
    Monk dodge difficulty 60 [60]
    Ghoul 2 damage [5]
    Ghoul 2 end
    Monk move
    Monk move
    Ghoul 1 attack Monk [41]
    Monk dodge [41]
  rolls:
    - [Ghoul 1, attack, 41]
    - [Monk, dodge, 41, 41, success]
    - [Ghoul 2, attack, 41]
    - [Monk, dodge, 60, 61, failure]
    - [Ghoul 2, damage, 5]
    - [Ghoul 1, attack, 41]
    - [Monk, dodge, 41, 41, success]
  status: {Monk: {health: 15, actions: 2}, Ghoul 2: {actions: 3}}

- name: with dodge_cost each, a fourth hit cannot be dodged and the turn is lost
  script: |
    rules: {dodge_cost: each}
    Ghoul: {count: 2}
    Monk: {}
    ---
    Ghoul 1 attack Monk [41]
    Monk dodge [41]
    Ghoul 1 attack Monk [41]
    Monk dodge [41]
    Ghoul 1 attack Monk [41]
    Monk dodge [41]
    Ghoul 2 attack Monk [41]
    Ghoul 2 damage [6]
    Ghoul 2 end
    Ghoul 1 move
  status: {Monk: {health: 14, actions: 3}, Ghoul 1: {actions: 2}}
  log: [no action left to dodge with, so the turn passes]

- name: a fight that ends on a third action leaves the actions as they stood
  script: |
    Monk: {}
    Rat: {health: 2}
    ---
    Monk move
    Monk move
    Monk attack Rat [41]
    Rat dodge [40]
    Monk damage [6]
  winner: Monk
  status: {Monk: {actions: 0}, Rat: {health: 0, actions: 2, out: true}}

- name: an untrained miracle is 30 harder on top of the GM's difficulty, but no harder to aim
  script: |
    Paladin: {class: paladin, intellect: 2, agility: 1, miracles: {Spark: 1}}
    Ghoul: {}
    ---
    Paladin prepare with Spark difficulty 50 [78]
    Paladin prepare with Spark [69]
    Paladin cast Ghoul with Spark [40]
    Ghoul dodge [41]
  rolls:
    - [Paladin, prepare, 80, 81, failure]
    - [Paladin, prepare, 71, 71, success]
    - [Paladin, aim, 41, 41, success]
    - [Ghoul, dodge, 41, 41, success]
  status: {Paladin: {prepared: ""}, Ghoul: {health: 20}}

- name: only a passed prepare replaces a miracle, which keeps between turns until a miss spends it
  script: |
    Cleric: {class: cleric, miracles: {Spear: 5, Mend: heal 2}, prepared: Mend}
    Ghoul: {}
    ---
    Cleric prepare with Spear [20]
    Cleric prepare with Spear [21]
    Cleric end
    Ghoul end
    Cleric cast Ghoul with Spear [20]
  rolls:
    - [Cleric, prepare, 40, 41, failure]
    - [Cleric, prepare, 41, 41, success]
    - [Cleric, aim, 40, 41, failure]
  status: {Cleric: {prepared: "", actions: 2}}
  log: [still holds Mend, It replaces Mend]

- name: an area miracle hits every enemy with one roll, hidden or not, and spares allies
  script: |
    Archer: {side: Dark}
    Cleric: {side: Light, strength: 9, skills: [miracles], miracles: {Nova: 3 area}, prepared: Nova}
    Monk: {side: Light}
    Rat: {health: 5, side: Dark}
    ---
    Archer hide [41]
    Archer end
    Cleric cast with Nova [2]
  rolls:
    - [Archer, hide, 41]
    - [Cleric, damage, 5]
  status: {Archer: {health: 15}, Rat: {health: 0, out: true}, Monk: {health: 20}, Cleric: {health: 20}}
  winner: null

- name: point-blank needs no aim and allows no dodge
  script: |
    Cleric: {miracles: {Spear: 5}, prepared: Spear}
    Ghoul: {}
    ---
    Cleric cast Ghoul with Spear point-blank [4]
  rolls:
    - [Cleric, damage, 9]
  status: {Ghoul: {health: 11, actions: 3}}

- name: healing goes to oneself or an ally, up to full health
  script: |
    Cleric: {class: cleric, side: Light, miracles: {Mend: {heal: 4}}, prepared: Mend}
    Monk: {side: Light, health: 5, max_health: 24}
    Ghoul: {}
    ---
    Cleric set health -3
    Cleric cast with Mend [6]
    Cleric prepare with Mend [21]
    Cleric cast Monk with Mend [2]
  rolls:
    - [Cleric, heal, 10]
    - [Cleric, prepare, 41]
    - [Cleric, heal, 6]
  status: {Cleric: {health: 20}, Monk: {health: 11}}

- name: cover hinders shots and aimed miracles, not melee, and survives an attack and a failed hide
  script: |
    Monk: {}
    Witch: {weapons: {bow: 2 ranged}, miracles: {Spark: 1}, prepared: Spark}
    ---
    Monk hide [41]
    Monk hide [1]
    Monk attack Witch [1]
    Witch attack Monk with bow difficulty 50 [70]
    Witch cast Monk with Spark [60]
    Witch attack Monk with fists [40]
  rolls:
    - [Monk, hide, 41, 41, success]
    - [Monk, hide, 1, 41, failure]
    - [Monk, attack, 1]
    - [Witch, attack, 70, 71, failure]
    - [Witch, aim, 60, 61, failure]
    - [Witch, attack, 40, 41, failure]
  status: {Monk: {hidden: false}}

- name: a skipped turn still ends cover and brings the actions back
  script: |
    Monk: {}
    Ghoul: {}
    ---
    Monk hide [41]
    Monk end
    Ghoul attack Monk [41]
    Monk dodge [41]
    Monk skip
    Ghoul end
  status: {Monk: {hidden: false, actions: 3}, Ghoul: {actions: 3}}
  log: [Monk gives up the turn]

- name: a skip during the last action's roll falls on the next turn
  script: |
    Monk: {}
    Ghoul: {}
    ---
    Monk move
    Monk move
    Monk hide
    Monk skip
    Monk hide [1]
    Ghoul end
    Ghoul move
  status: {Ghoul: {actions: 2}}

- name: house figures for cover and a miracle's dice
  script: |
    rules: {cover: 35, miracle_dice: 2d8}
    Cleric: {miracles: {Spear: 5}, prepared: Spear}
    Ghoul: {}
    ---
    Ghoul set hidden true
    Cleric cast Ghoul with Spear [76]
    Ghoul take [8,1]
  rolls:
    - [Cleric, aim, 76, 76, success]
    - [Cleric, damage, 14]

- name: a minus from the GM never turns a blow into healing
  script: |
    Monk: {}
    Ghoul: {}
    ---
    Ghoul set health 10
    Monk attack Ghoul [41]
    Ghoul take
    Monk damage -5 [1]
  status: {Ghoul: {health: 10}}

- name: the GM takes a fighter's actions while a dodge is awaited, and readies a miracle
  script: |
    Ghoul: {}
    Cleric: {miracles: {Spear: 5}}
    ---
    Ghoul attack Cleric [41]
    Cleric set prepared 1
    Cleric set actions 0
  moves: [Ghoul damage]
  status: {Cleric: {prepared: Spear, actions: 0}}

- name: a blow is dropped when its attacker leaves
  script: |
    Ghoul: {count: 2}
    Monk: {}
    ---
    Ghoul 1 attack Monk [41]
    Ghoul 1 leave
    Ghoul 2 move
  status: {Monk: {health: 20, actions: 3}, Ghoul 2: {actions: 2}}

- name: there is no fourth action
  script: |
    Monk: {}
    Ghoul: {}
    ---
    Monk move
    Monk move
    Monk move
    Monk move
  refused: [Line 7, not Monk's move, M3]

- name: a hit must be answered
  script: |
    Monk: {}
    Ghoul: {}
    ---
    Monk attack Ghoul [41]
    Ghoul attack Monk
  refused: [M5, Ghoul dodge, Ghoul take]

- name: a miss needs no dodge
  script: |
    Monk: {}
    Ghoul: {}
    ---
    Monk attack Ghoul [40]
    Ghoul dodge
  refused: [Ghoul dodge, M5]

- name: a test names only a skill that the fighter has
  script: |
    Cleric: {class: cleric}
    Ghoul: {}
    ---
    Cleric test strength with fists
  refused: [no skill called fists, M2]

- name: a miracle is no weapon
  script: |
    Cleric: {miracles: {Spear: 5}}
    Ghoul: {}
    ---
    Cleric attack Ghoul with Spear
  refused: [no weapon, M4]

- name: nobody attacks an ally
  script: |
    Monk: {count: 2}
    Ghoul: {}
    ---
    Monk 1 attack Monk 2
  refused: [not an enemy, M4]

- name: an area miracle names no target
  script: |
    Cleric: {miracles: {Nova: 3 area}, prepared: Nova}
    Ghoul: {}
    ---
    Cleric cast Ghoul with Nova
  refused: [names no target, M7]

- name: an enemy cannot be healed
  script: |
    Cleric: {miracles: {Mend: heal 3}, prepared: Mend}
    Ghoul: {}
    ---
    Cleric cast Ghoul with Mend
  refused: [heals only, M7]

- name: the fallen cannot be healed
  script: |
    Cleric: {side: Light, miracles: {Mend: heal 3}, prepared: Mend}
    Monk: {side: Light}
    Ghoul: {}
    ---
    Monk set health 0
    Cleric cast Monk with Mend
  refused: [Monk is out, M7]

- name: a cast with no d100 takes no difficulty
  script: |
    Cleric: {miracles: {Spear: 5}, prepared: Spear}
    Ghoul: {}
    ---
    Cleric cast Ghoul with Spear point-blank difficulty 50
  refused: [no d100, M7]

- name: a step takes no dice
  script: |
    Monk: {}
    Ghoul: {}
    ---
    Monk move [50]
  refused: [causes no roll]

- name: the GM readies a miracle by name, and takes it away
  script: |
    Cleric: cleric
    Paladin: {from: paladin, prepared: Mend Wounds}
    ---
    Cleric set prepared sunburst
    Paladin set prepared none
  status: {Cleric: {prepared: Sunburst}, Paladin: {prepared: ""}}
