# Our own figures. The game's examples give only the gunslinger's level and speed, the demon's level,
# and the ninja's 2d6.
gunslinger:
  level: 1
  body: 11+
  speed: 11+
  mind: 13+
  interaction: 12+
  health: 10
  armour: 2
  range: near
  weapons:
    pistol: {damage: 1d8, kind: ranged}
ninja:
  level: 2
  body: 9+
  speed: 10+
  mind: 13+
  interaction: 14+
  health: 12
  armour: 1
  weapons:
    katana: {damage: 2d6}
    shuriken: {damage: 1d4, kind: ranged}
medium:
  level: 2
  body: 14+
  speed: 12+
  mind: 8+
  interaction: 10+
  health: 8
  range: far
  weapons:
    exorcism: {damage: 1d10, kind: mind}
    rebuke: {damage: 1d6, kind: social}
demon: {adversary: true, level: 3, health: 14, armour: 1, damage: 4}
oni: {adversary: true, level: 2, health: 20, armour: 1, damage: 3, courage: 10, leader: true}
thug: {adversary: true, health: 5, damage: 2, courage: 6}
sniper: {adversary: true, level: 2, health: 6, damage: 3, kind: ranged, courage: 7, range: distant}
ghost: {adversary: true, level: 2, health: 9, damage: 3, kind: mind, range: near}
