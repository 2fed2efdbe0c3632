fire-adept:
  health: 24
  chakra: 20
  intellect: 1
  taijutsu: 1
  weapons: {shuriken: 2}
  techniques:
    - {name: Ember Shot, rank: C, element: fire}
    - {name: Flame Lance, rank: B, element: fire}
    - {name: Firestorm, rank: A, element: fire, area: true}
    - {name: Smoke Double, rank: D, evasive: true}
water-warden:
  health: 20
  chakra: 20
  intellect: 2
  weapons: {kunai: 1}
  techniques:
    - {name: Rain Veil, rank: C, element: water, lasts: 1}
    - {name: River Fang, rank: B, element: water}
    - {name: Drowning Dream, rank: B, kind: genjutsu}
wind-scout:
  health: 18
  chakra: 18
  intellect: 1
  weapons: {war fan: 2}
  skills: {speed: 1}
  techniques:
    - {name: Gale Blade, rank: B, element: wind}
    - {name: Leaf Step, rank: D, evasive: true, skills: [speed]}
illusionist:
  health: 18
  chakra: 24
  intellect: 3
  weapons: {needles: 1}
  techniques:
    - {name: Moth Lantern, rank: C, kind: genjutsu, dodgeable: true}
    - {name: Endless Stair, rank: A, kind: genjutsu}
    - {name: Spark Needle, rank: B, element: lightning}
brawler:
  health: 28
  chakra: 14
  pool: stamina
  taijutsu: 3
  skills: {strength: 2, speed: 1}
  techniques:
    - {name: Crossed Arms, rank: C, kind: taijutsu, skills: [strength]}
    - {name: Falling Heel, rank: B, kind: taijutsu, skills: [strength, speed]}
giant-toad:
  health: 40
  chakra: 10
  taijutsu: 1
  strike: 4
  techniques:
    - {name: Mudslide, rank: A, element: earth, area: true}
