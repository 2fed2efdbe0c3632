# The game prints no sheets, so every figure here is ours.
paladin:
  class: paladin
  health: 30
  strength: 9
  endurance: 8
  agility: 3
  charisma: 5
  skills: [persuasion]
  weapons: {sword: {damage: 3}}
  miracles: {Mend Wounds: {heal: 3}}
cleric:
  class: cleric
  health: 22
  agility: 4
  intellect: 8
  charisma: 6
  weapons: {mace: {damage: 2}}
  miracles:
    Spear of Light: {damage: 8}
    Sunburst: {damage: 3, area: true}
    Mend Wounds: {heal: 5}
monk:
  class: monk
  health: 24
  strength: 6
  endurance: 5
  agility: 12
archer:
  health: 18
  agility: 9
  skills: [bow, hide]
  weapons:
    bow: {damage: 2, ranged: true}
    knife: {damage: 1}
rogue:
  health: 18
  agility: 12
  charisma: 6
  skills: [dodge, lockpicking, persuasion]
  weapons:
    dagger: {damage: 2}
    throwing knife: {damage: 1, ranged: true}
ghoul:
  health: 20
  strength: 6
  agility: 2
  weapons: {claws: {damage: 2}}
ogre:
  health: 50
  strength: 15
  endurance: 12
  weapons: {club: {damage: 3}}
