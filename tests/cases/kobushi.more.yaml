# Ranges and movement
- name: steps go one spot, and away from a shared spot is towards distant
  script: |
    Ninja: {health: 10, range: near}
    Oni: {adversary: true, health: 20, damage: 3, range: near}
    ---
    Ninja retreat Oni
    Ninja wait
    Oni retreat Ninja
    Oni wait
    Ninja approach Oni
  status: {Ninja: {range: near}, Oni: {range: adjacent}}
  moves: [Ninja wait]
  log: ["they are now far (K1). [stand-in]"]

- name: a step may be followed by an attack, and not by another step
  script: |
    Ninja: {health: 10, range: near, weapons: {katana: 2d6}}
    Oni: {adversary: true, health: 20, damage: 3}
    ---
    Ninja approach Oni
  moves:
    - Ninja attack Oni with katana
    - Ninja attack Oni with katana all-out
    - Ninja attack Oni with unarmed
    - Ninja attack Oni with unarmed all-out
    - Ninja wait

- name: a second step is refused
  script: |
    Ninja: {health: 10, range: far}
    Oni: {adversary: true, health: 20, damage: 3}
    ---
    Ninja approach Oni
    Ninja approach Oni
  refused: [already taken, K1, Ninja wait]

- name: nobody steps off the line
  script: |
    Ninja: {health: 10}
    Oni: {adversary: true, health: 20, damage: 3, range: near}
    ---
    Ninja retreat Oni
  refused: [end of the line, K1]

- name: two who share the last spot can neither approach nor retreat
  script: |
    Oni: {adversary: true, health: 20, damage: 3, range: distant}
    Ninja: {health: 10, range: distant}
  moves: [Oni attack Ninja, Oni attack Ninja all-out, Oni wait]

- name: nobody approaches an enemy on their own spot
  script: |
    Ninja: {health: 10}
    Oni: {adversary: true, health: 20, damage: 3}
    ---
    Ninja approach Oni
  refused: [already on, K1]

- name: the GM moves a fighter, and a skip after a step ends the turn
  script: |
    Ninja: {health: 10, range: distant}
    Oni: {adversary: true, health: 20, damage: 3}
    ---
    Ninja approach Oni
    Ninja skip
    Oni set range far
    Oni attack Ninja [10]
  status: {Ninja: {range: far, health: 7}, Oni: {range: far}}

# Tests
- name: a 20 always passes and a 1 always fails, but they are a critical and a fumble on one roll each
  script: |
    Ninja: {health: 10, body: 19, speed: 1, level: 2, weapons: {bow: 1d6 ranged}}
    Oni: {adversary: true, health: 20, damage: 3, level: 9}
    Imp: {adversary: true, health: 5, damage: 2, kind: ranged, range: far}
    ---
    Ninja attack Imp [1]
    Oni attack Ninja [20]
    Imp attack Ninja [1]
    Ninja attack Oni with unarmed [20]
    Ninja damage [2]
  rolls:
    - [Ninja, attack, 1, 1, failure]
    - [Ninja, dodge, 20, 26, success]
    - [Ninja, dodge, 1, 1, fumble]
    - [Ninja, attack, 20, 26, critical]
    - [Ninja, damage, 2]
  status: {Ninja: {health: 6}, Oni: {health: 16}}
  log: [A 20 always passes, A 1 always fails]

- name: the GM's plus can reach the target, but makes no critical
  script: |
    Ninja: {health: 10, body: 20}
    Oni: {adversary: true, health: 20, damage: 3}
    ---
    Ninja attack Oni +2 [18]
    Ninja damage [3]
    Oni attack Ninja -1 [2]
  rolls:
    - [Ninja, attack, 20, 20, success]
    - [Ninja, damage, 3]
    - [Ninja, dodge, 1, 20, failure]
  status: {Ninja: {health: 7}, Oni: {health: 17}}

- name: each kind of attack tests its own characteristic, and only melee needs reach
  script: |
    Mio:
      {health: 20, body: 5, speed: 8, mind: 12, interaction: 15, range: distant,
       weapons: {hex: 1d6 mind, taunt: 1d4 social}}
    Archer: {adversary: true, health: 9, damage: 1, kind: ranged}
    Ghost: {adversary: true, health: 9, damage: 2, kind: mind}
    Lawyer: {adversary: true, health: 9, damage: 4, kind: social}
    ---
    Mio attack Ghost [11]
    Archer attack Mio [8]
    Ghost attack Mio [11]
    Lawyer attack Mio [14]
    Mio attack Lawyer with taunt [15]
    Mio damage [4]
  rolls:
    - [Mio, attack, 11, 12, failure]
    - [Mio, dodge, 8, 8, success]
    - [Mio, dodge, 11, 12, failure]
    - [Mio, dodge, 14, 15, failure]
    - [Mio, attack, 15, 15, success]
    - [Mio, damage, 4]
  status: {Mio: {health: 14}, Lawyer: {health: 5}}

- name: an adversary's shot at arm's length is dodged with advantage, unless it has point_blank
  script: |
    Archer: {adversary: true, health: 9, damage: 1, kind: ranged}
    Gunman: {adversary: true, health: 9, damage: 2, kind: ranged, point_blank: true}
    Kizuka: {health: 10, point_blank: true, weapons: {pistol: 1d8 ranged}}
    ---
    Archer attack Kizuka [1,11]
    Gunman attack Kizuka [10]
    Kizuka attack Archer [11]
  rolls:
    - [Kizuka, dodge, 11, 11, success]
    - [Kizuka, dodge, 10, 11, failure]
    - [Kizuka, attack, 11, 11, success]
  status: {Kizuka: {health: 8}}

- name: the GM's word is said of the hero's roll, and cancels the opposite
  script: |
    Kizuka: {health: 10, weapons: {pistol: 1d8 ranged}}
    Oni: {adversary: true, health: 20, damage: 3}
    ---
    Kizuka attack Oni advantage [10]
    Oni attack Kizuka disadvantage [20,1]
    Kizuka attack Oni disadvantage [20,9]
  rolls:
    - [Kizuka, attack, 10, 11, failure]
    - [Kizuka, dodge, 1, 11, fumble]
    - [Kizuka, attack, 9, 11, failure]
  status: {Kizuka: {health: 4}}
  log: [The two cancel out]

- name: a stronger opponent is harder to dodge, and a weaker one is no easier
  script: |
    Oni: {adversary: true, health: 20, damage: 3, level: 5}
    Thug: {adversary: true, health: 5, damage: 2}
    Ninja: {health: 10, level: 3}
    ---
    Oni attack Ninja [12]
    Thug attack Ninja [10]
    Ninja attack Thug [10]
  rolls:
    - [Ninja, dodge, 12, 13, failure]
    - [Ninja, dodge, 10, 11, failure]
    - [Ninja, attack, 10, 11, failure]

# Sides and sheets
- name: heroes alone are refused
  script: |
    Ninja: {health: 10}
    Kizuka: {health: 10, side: rivals}
  refused: [K3, "adversary: true"]

- name: two sides of adversaries are refused
  script: |
    Ninja: {health: 10}
    Oni: {adversary: true, health: 20, damage: 3}
    Thug: {adversary: true, health: 5, damage: 2, side: gang}
  refused: [Oni and Thug, K3]

- name: nobody attacks an ally
  script: |
    Ninja: {health: 10}
    Kizuka: {health: 10, range: far}
    Oni: {adversary: true, health: 20, damage: 3}
    ---
    Ninja attack Kizuka
  refused: [not an enemy, K3]

- name: a hero with an adversary's field is refused
  script: |
    Ninja: {health: 10}
    Oni: {health: 20, damage: 3}
  refused: [damage, "adversary: true"]

- name: an adversary with a hero's field is refused
  script: |
    Ninja: {health: 10}
    Oni: {adversary: true, health: 20, damage: 3, body: 9}
  refused: [body, only a hero]

- name: an adversary needs a damage
  script: |
    Ninja: {health: 10}
    Oni: {adversary: true, health: 20}
  refused: [damage, must be given]

- name: Spanish names, and sides of one's own naming
  script: |
    Kizuka: {Nivel: 1, Rapidez: 9+, Salud: 10, rango: Lejano, side: banda, armas: {pistola: {daño: 1d8, tipo: a distancia}}}
    Beltzur: {adversario: sí, nivel: 3, salud: 4, daño: 4, Blindaje: 1, valentia: 7}
    ---
    Kizuka atacar Beltzur [11]
    Kizuka damage [8]
  status: {Beltzur: {health: 0, out: true}}
  winner: banda

# Damage and armour
- name: an added die explodes again, and a critical doubles it all with the bonus before armour
  script: |
    Ninja: {health: 10, weapons: {katana: 1d6+2}}
    Golem: {adversary: true, health: 40, armour: 3, damage: 3}
    ---
    Ninja attack Golem all-out [20]
    Ninja damage [6,6,1]
  rolls:
    - [Ninja, attack, 20, 11, critical]
    - [Ninja, damage, 15]
  status: {Golem: {health: 13}}
  scene: {collateral: 0}
  log: ["15 × 2 = 30", "30 − 3 = 27"]

- name: holding back, nothing explodes and a miss is harmless; all out, bare hands explode too
  script: |
    Ninja: {health: 10}
    Oni: {adversary: true, health: 20, damage: 3}
    ---
    Ninja attack Oni [11]
    Ninja damage [3]
    Oni wait
    Ninja attack Oni [2]
    Oni wait
    Ninja attack Oni all-out [11]
    Ninja damage [3,2]
  status: {Oni: {health: 12}}
  scene: {collateral: 0}

- name: an unfinished explosion is refused
  script: |
    Ninja: {health: 10, weapons: {katana: 2d6}}
    Oni: {adversary: true, health: 20, damage: 3}
    ---
    Ninja attack Oni all-out [15]
    Ninja damage [6,4]
  refused: [explodes, K9]

- name: a weapon of fixed damage needs no roll, and still doubles
  script: |
    Ninja: {health: 10, weapons: {dart: 3}}
    Oni: {adversary: true, health: 20, damage: 3, armour: 1}
    ---
    Ninja attack Oni all-out [20]
  status: {Oni: {health: 15}}

- name: an all-out blow does double, and its recoil can fell the adversary
  script: |
    Oni: {adversary: true, health: 5, armour: 2, damage: 7}
    Ninja: {health: 20}
    ---
    Oni attack Ninja all-out [10]
    Ninja wait
    Oni attack Ninja all-out [11]
  status: {Ninja: {health: 6}, Oni: {health: 0}}
  scene: {collateral: 0}
  winner: heroes

- name: a listed recoil is at least 1
  script: |
    rules: {recoil: listed}
    Imp: {adversary: true, health: 5, damage: 1}
    Ninja: {health: 10}
    ---
    Imp attack Ninja all-out [15]
  status: {Imp: {health: 4}}

- name: a plain fumble doubles, and needs no resistance roll
  script: |
    Oni: {adversary: true, health: 20, damage: 3}
    Ninja: {health: 10, armour: 1}
    ---
    Oni attack Ninja [1]
    Ninja pass
  rolls: [[Ninja, dodge, 1, 11, fumble]]
  status: {Ninja: {health: 4, armour: 1}}

- name: with no armour there is no resistance roll, and health stops at 0
  script: |
    Oni: {adversary: true, health: 20, damage: 4}
    Ninja: {health: 10}
    ---
    Oni attack Ninja all-out [1]
  rolls: [[Ninja, dodge, 1, 11, fumble]]
  status: {Ninja: {health: 0, out: true}}
  winner: adversaries

- name: resistance holds on 3, and one point stops even a triple blow
  script: |
    Oni: {adversary: true, health: 20, damage: 4}
    Ninja: {health: 10, armour: 1}
    ---
    Oni attack Ninja all-out [1]
    Ninja resistance [3]
    Ninja break
  rolls:
    - [Ninja, dodge, 1, 11, fumble]
    - [Ninja, resistance, 3, 3, success]
  status: {Ninja: {health: 10, armour: 0}}
  log: [The armour is destroyed]

- name: one's own resistance die and target, and a last point lost leaves nothing to break
  script: |
    rules: {resistance_target: 8}
    Oni: {adversary: true, health: 20, damage: 3}
    Ninja: {health: 10, armour: 1, armour_die: d10}
    ---
    Oni attack Ninja all-out [1]
    Ninja resistance [7]
  rolls:
    - [Ninja, dodge, 1, 11, fumble]
    - [Ninja, resistance, 7, 8, failure]
  status: {Ninja: {health: 1, armour: 0}}

- name: a dodged blow gives nothing to break
  script: |
    Oni: {adversary: true, health: 20, damage: 3}
    Ninja: {health: 10, armour: 1}
    ---
    Oni attack Ninja [11]
    Ninja break
  refused: [Ninja break, K7]

- name: a blow that has landed outlasts its attacker, and the GM's taking the armour settles it
  script: |
    Thug: {adversary: true, count: 2, health: 5, damage: 2}
    Ninja: {health: 10, armour: 1}
    ---
    Thug 1 attack Ninja [5]
    Thug 1 leave
    Ninja set armour 0
  status: {Ninja: {health: 8, armour: 0}}

- name: healing and repair stop at the sheet's figures
  script: |
    Ninja: {health: 4, max_health: 10, armour: 0, max_armour: 2}
    Oni: {adversary: true, health: 20, damage: 3}
    ---
    Ninja set health +20
    Ninja set armour 5
  status: {Ninja: {health: 10, armour: 2}}

# Morale
- name: morale waits for the GM by default, who may test it in the middle of an attack
  script: |
    Ninja: {health: 10}
    Thug: {adversary: true, count: 3, health: 1, damage: 2, courage: 7}
    ---
    Ninja attack Thug 1 [15]
    Thug 2 morale +1 [4,4]
    Ninja damage [1]
    Thug 2 morale [4,4]
    Thug 3 wait
  rolls:
    - [Ninja, attack, 15, 11, success]
    - [Thug 2, morale, 8, 8, success]
    - [Ninja, damage, 1]
    - [Thug 2, morale, 8, 7, failure]
  status: {Thug 2: {health: 1, out: true}, Thug 3: {out: false}}

- name: a hero has no morale
  script: |
    Ninja: {health: 10}
    Oni: {adversary: true, health: 20, damage: 3}
    ---
    Ninja morale [7]
  refused: [only adversaries, K13]

- name: morale needs a courage
  script: |
    Ninja: {health: 10}
    Oni: {adversary: true, health: 20, damage: 3}
    ---
    Oni morale [7]
  refused: [no courage, K13]

- name: a leader's fall tests those with a courage, in header order and once a fight
  script: |
    rules: {morale: auto}
    Ninja: {health: 10}
    Boss: {adversary: true, health: 1, damage: 2, leader: true}
    Golem: {adversary: true, health: 9, damage: 2}
    Thug: {adversary: true, count: 3, health: 1, damage: 2, courage: 7}
    ---
    Ninja attack Boss [15]
    Ninja damage [1]
    Thug 1 morale [9]
    Thug 2 morale [7]
    Thug 3 morale [2]
    Golem wait
    Thug 2 wait
    Thug 3 wait
    Ninja attack Thug 2 [15]
    Ninja damage [1]
  status: {Thug 1: {out: true}, Thug 2: {out: true}, Thug 3: {out: false}}
  moves: [Golem attack Ninja, Golem attack Ninja all-out, Golem retreat Ninja, Golem wait]
  log: [have lost Boss]

- name: one of three is not half, and one who leaves counts once the turn is over
  script: |
    rules: {morale: auto}
    Ninja: {health: 10}
    Thug: {adversary: true, count: 3, health: 1, damage: 2, courage: 7}
    ---
    Ninja attack Thug 1 [15]
    Ninja damage [1]
    Thug 3 leave
    Thug 2 attack Ninja [15]
  rolls:
    - [Ninja, attack, 15, 11, success]
    - [Ninja, damage, 1]
    - [Ninja, dodge, 15, 11, success]
  moves: [Thug 2 morale]

- name: a morale roll made early is not made twice
  script: |
    rules: {morale: auto}
    Ninja: {health: 10}
    Thug: {adversary: true, count: 4, health: 1, damage: 2, courage: 7}
    ---
    Thug 1 leave
    Thug 2 leave
    Ninja skip
    Thug 4 morale [5]
    Thug 3 morale [5]
  moves: [Thug 3 attack Ninja, Thug 3 attack Ninja all-out, Thug 3 retreat Ninja, Thug 3 wait]

# Each side wins on its first success, at 1/2 a turn: the first to act wins 1/2 + 1/8 + ... = 2/3.
- name: the odds of a first-blood duel
  script: |
    Ninja: {health: 1}
    Thug: {adversary: true, health: 1, damage: 1}
  odds:
    plain: {heroes: 0.6666666667, adversaries: 0.3333333333}

- name: weapons and powers may be listed apart, and a range set in Spanish
  script: |
    Ana: {Salud: 9, armas: {espada: {daño: 1d6}}, Poderes: {grito: {daño: 1d4, kind: mind}}}
    Oni: oni
    ---
    Ana set range distante
  moves: [Ana attack Oni with grito, Ana attack Oni with grito all-out, Ana approach Oni, Ana wait]
