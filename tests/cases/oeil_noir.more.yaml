- name: equal courage is settled once, by throwing until the tie breaks
  script: |
    A: goblin
    B: goblin
    ---
    B initiative [3]
    A initiative [3]
    A initiative [2]
    B initiative [5]
    B attack A [19]
    A attack B [19]
  rolls:
    - [A, initiative, 3]
    - [B, initiative, 3]
    - [A, initiative, 2]
    - [B, initiative, 5]
    - [B, attack, 19, 8, failure]
    - [A, attack, 19, 8, failure]
  moves: [B attack A, B attack A moving, B charge A]

- name: only those who tie throw, and no throw beats higher courage
  script: |
    Goblin: {from: goblin, count: 3}
    Orc: orc
    ---
    Goblin 1 initiative [4]
    Goblin 2 initiative [6]
    Goblin 3 initiative [4]
    Goblin 1 initiative [1]
    Goblin 3 initiative [2]
  log: ["Orc (courage 10), then Goblin 2 (courage 7), then Goblin 3 (courage 7), then Goblin 1"]

- name: a tie needs no throw once one of the two has left
  script: |
    Orc: orc
    Goblin: {from: goblin, count: 2}
    ---
    Goblin 1 initiative [4]
    Goblin 2 leave
  moves: [Orc attack Goblin 1, Orc attack Goblin 1 moving, Orc charge Goblin 1]

- name: a rolled defence is spent for the assault, and comes back in the next
  script: |
    Alric: {from: duellist, side: Town}
    Guard: {from: guard, side: Town}
    Orc: orc
    ---
    Alric attack Orc [5]
    Orc parry [2]
    Guard attack Orc [5]
    Guard damage [3]
    Orc attack Alric [19]
    Alric attack Orc [5]
  status: {Orc: {life: 19}}
  moves: [Orc parry, Orc take]

- name: taking a blow keeps the defence
  script: |
    Alric: {from: duellist, side: Town}
    Guard: {from: guard, side: Town}
    Orc: orc
    ---
    Alric attack Orc [5]
    Orc take [1]
    Guard attack Orc [5]
  status: {Orc: {life: 22}}
  moves: [Orc parry, Orc take]

- name: no second defence
  script: |
    Alric: {from: duellist, side: Town}
    Guard: {from: guard, side: Town}
    Orc: orc
    ---
    Alric attack Orc [5]
    Orc parry [2]
    Guard attack Orc [5]
    Orc parry [2]
  refused: [Orc parry, O2]

- name: nobody attacks an ally
  script: |
    Alric: {from: duellist, side: Town}
    Guard: {from: guard, side: Town}
    Orc: orc
    ---
    Alric attack Guard
  refused: [not an enemy, O2]

- name: a 20 fails any value
  script: |
    Alric: {from: duellist, attack: 25}
    Orc: orc
    ---
    Alric attack Orc [20]
  rolls:
    - [Alric, attack, 20, 25, failure]

- name: with fails_from 21, a 20 can pass
  script: |
    rules: {fails_from: 21}
    Alric: {from: duellist, attack: 25}
    Orc: orc
    ---
    Alric attack Orc [20]
  rolls:
    - [Alric, attack, 20, 25, success]

- name: the sheet in French, with our AT 10 and PRD 8
  script: |
    Alric: {Courage: 13, Adresse: 9, Force: 9, energie vitale: 9, PI: 1D+4, Bouclier: oui}
    Orc: {CO: 9, AD: 9, FO: 9, EV: 9, EN: 20, PI: 2D}
    ---
    Alric attack Orc [10]
    Orc parry [8]
  rolls:
    - [Alric, attack, 10, 10, success]
    - [Orc, parry, 8, 8, success]

- name: a spare needs a first weapon
  script: |
    Torlok: {from: torlok, spare: 1d6}
    Orc: orc
  refused: [spare, damage]

- name: armour can stop every wound, but not the push
  script: |
    Alric: duellist
    Orc: {from: orc, protection: 9}
    ---
    Alric attack Orc [5]
    Orc take [1]
  status: {Orc: {life: 24, pushed: 1}}

- name: PI add up within an assault, for one push
  script: |
    A: {from: goblin, courage: 14, side: Raid}
    B: {from: goblin, courage: 13, side: Raid}
    C: {from: goblin, courage: 12, side: Raid}
    Orc: orc
    ---
    A attack Orc [5]
    Orc take [1]
    B attack Orc [5]
    Orc take [1]
    C attack Orc [5]
    Orc take [6]
  status: {Orc: {life: 16, pushed: 1}}

- name: PI do not add up across assaults
  script: |
    Orc: orc
    Goblin: goblin
    ---
    Orc attack Goblin [19]
    Goblin attack Orc [5]
    Orc take [1]
    Orc attack Goblin [19]
    Goblin attack Orc [5]
    Orc take [1]
  status: {Orc: {life: 22, pushed: 0}}

- name: a last blow still pushes
  script: |
    Orc: orc
    Goblin: {from: goblin, life: 2}
    ---
    Orc attack Goblin [5]
    Goblin take [1]
  status: {Goblin: {life: 0, pushed: 1, out: true}}
  winner: Orc

- name: a failed moving attack gives a free attack, which uses the opening and no turn
  script: |
    Alric: duellist
    Orc: orc
    ---
    Alric attack Orc moving [12]
    Orc attack [13]
    Alric parry [9]
    Orc attack Alric [11]
    Alric parry [11]
  rolls:
    - [Alric, attack, 12, 11, failure]
    - [Orc, attack, 13, 13, success]
    - [Alric, parry, 9, 9, success]
    - [Orc, attack, 11, 11, success]
    - [Alric, parry, 11, 11, success]

- name: a free attack can be defended with the defence spent
  script: |
    Alric: duellist
    Orc: orc
    ---
    Alric attack Orc [19]
    Orc attack Alric [19]
    Alric attack Orc [5]
    Orc parry [1]
    Orc attack Alric moving [19]
    Alric attack [5]
  moves: [Orc parry, Orc take]

- name: a spent defence in a group does not bar defending a free attack
  script: |
    Alric: {from: duellist, side: Town}
    Guard: {from: guard, side: Town}
    Orc: {from: orc, side: Raid}
    Goblin: {from: goblin, side: Raid}
    ---
    Alric attack Orc [5]
    Orc parry [1]
    Guard attack Orc [19]
    Orc attack Guard moving [19]
    Guard attack [5]
  moves: [Orc parry, Orc take]

- name: a prone fighter makes no free attack, and keeps the opening
  script: |
    Alric: duellist
    Orc: orc
    ---
    Orc set prone 1
    Alric attack Orc moving [19]
    Orc stand
    Alric attack Orc moving [1]
    Orc parry [1]
    Orc attack Alric [13]
  rolls:
    - [Alric, attack, 19, 11, failure]
    - [Alric, attack, 1, 11, success]
    - [Orc, parry, 1, 5, success]
    - [Orc, attack, 13, 13, success]

- name: moving into an opening lowers the parry twice
  script: |
    Alric: duellist
    Orc: orc
    ---
    Alric attack Orc moving [5]
    Orc parry [5]
    Orc attack Alric moving [11]
    Alric parry [8]
    Orc damage [1]
    Orc bonus [6]
  rolls:
    - [Alric, attack, 5, 11, success]
    - [Orc, parry, 5, 5, success]
    - [Orc, attack, 11, 11, success]
    - [Alric, parry, 8, 7, failure]
    - [Orc, damage, 6]
    - [Orc, bonus, 3]
  status: {Alric: {life: 20}}

- name: an opening is against one fighter only
  script: |
    Alric: {from: duellist, side: Town}
    Guard: {from: guard, side: Town}
    Orc: orc
    ---
    Alric attack Orc moving [5]
    Orc parry [1]
    Guard attack Orc [19]
    Orc attack Guard [12]
  rolls:
    - [Alric, attack, 5, 11]
    - [Orc, parry, 1, 5]
    - [Guard, attack, 19, 11]
    - [Orc, attack, 12, 11, failure]

- name: moving does not lower a dodge, and the opening helps a fist
  script: |
    Alric: duellist
    Tharn: tharn
    ---
    Alric attack Tharn moving [5]
    Tharn dodge [8]
    Tharn attack Alric [14]
    Alric parry [10]
  rolls:
    - [Alric, attack, 5, 11, success]
    - [Tharn, dodge, 8, 8, success]
    - [Tharn, attack, 14, 14, success]
    - [Alric, parry, 10, 9, failure]
  status: {Alric: {life: 24, pushed: 0}}

- name: fists cannot make a moving attack
  script: |
    Torlok: torlok
    Tharn: tharn
    ---
    Torlok attack Tharn moving
  refused: [weapon, O3]

- name: fists cannot charge
  script: |
    Torlok: torlok
    Tharn: tharn
    ---
    Torlok charge Tharn
  refused: [weapon, O4]

- name: a charge runs out after a third of courage, and the defender goes next
  script: |
    Alric: duellist
    Orc: orc
    ---
    Alric charge Orc [5]
    Orc parry [7]
    Alric attack Orc [5]
    Orc parry [7]
    Alric attack Orc [5]
    Orc parry [7]
    Alric attack Orc [5]
    Orc parry [3]
  moves: [Orc attack Alric, Orc attack Alric moving, Orc charge Alric]
  status: {Orc: {pushed: 1}}
  log: [used up, trade places]

- name: places traded after a charge stay traded
  script: |
    Alric: duellist
    Orc: orc
    ---
    Alric charge Orc [5]
    Orc parry [7]
    Alric attack Orc [14]
    Orc attack Alric [19]
    Alric attack Orc [19]
  moves: [Orc attack Alric, Orc attack Alric moving, Orc charge Alric]

- name: a charge that fails at once changes no order, and pushes nobody
  script: |
    Alric: duellist
    Orc: orc
    ---
    Alric charge Orc [14]
    Orc attack Alric [19]
  moves: [Alric attack Orc, Alric attack Orc moving, Alric charge Orc]
  status: {Orc: {pushed: 0}}

- name: the less bold may charge, with at least 2 attacks
  script: |
    Orc: orc
    Goblin: {from: goblin, courage: 2}
    ---
    Orc attack Goblin [19]
    Goblin charge Orc [5]
    Orc parry [7]
    Goblin attack Orc [5]
    Orc parry [7]
    Orc attack Goblin [19]
  moves: [Goblin attack Orc, Goblin attack Orc moving, Goblin charge Orc]

- name: a sheet's own charge_attacks, and a charge's push on top of the blow's
  script: |
    Alric: {from: duellist, charge_attacks: 1}
    Orc: orc
    ---
    Alric charge Orc [5]
    Orc take [1]
  moves: [Orc attack Alric, Orc attack Alric moving, Orc charge Alric]
  status: {Orc: {life: 22, pushed: 2}}

- name: a good parry is 5 below the value as modified
  script: |
    Alric: duellist
    Orc: orc
    ---
    Alric charge Orc [5]
    Orc parry [3]
    Alric attack Orc [5]
    Orc parry +1 [3]
  rolls:
    - [Alric, attack, 5]
    - [Orc, parry, 3, 7, success]
    - [Alric, attack, 5]
    - [Orc, parry, 3, 8, critical]
  moves: [Orc attack Alric, Orc attack Alric moving, Orc charge Alric]

- name: a low parry against a plain attack is no critical
  script: |
    Alric: duellist
    Orc: orc
    ---
    Alric attack Orc [1]
    Orc parry [1]
  rolls:
    - [Alric, attack, 1, 13, success]
    - [Orc, parry, 1, 7, success]

- name: a dodge never stops a charge
  script: |
    Alric: duellist
    Tharn: tharn
    ---
    Alric charge Tharn [5]
    Tharn dodge [1]
  moves: [Alric attack Tharn, Alric stop]

- name: a charger cannot attack on the move
  script: |
    Alric: duellist
    Orc: orc
    ---
    Alric charge Orc [5]
    Orc parry [7]
    Alric attack Orc moving
  refused: [O4, Alric stop]

- name: a charger defends against nobody
  script: |
    Alric: {from: duellist, side: Town}
    Guard: {from: guard, side: Town}
    Orc: {from: orc, side: Raid}
    Goblin: {from: goblin, side: Raid}
    ---
    Alric charge Goblin [5]
    Goblin parry [6]
    Guard attack Orc [19]
    Orc attack Alric [5]
    Orc damage [1]
  status: {Alric: {life: 23}}
  moves: [Alric attack Goblin, Alric stop]

- name: nobody in a charge can be charged
  script: |
    Alric: {from: duellist, side: Town}
    Guard: {from: guard, side: Town}
    Orc: orc
    ---
    Alric charge Orc [5]
    Orc parry [7]
    Guard charge Orc
  refused: [already in a charge, O4]

- name: defending a charge spends the defence against others, but not against the charge
  script: |
    Alric: {from: duellist, side: Town}
    Guard: {from: guard, side: Town}
    Orc: orc
    ---
    Alric charge Orc [5]
    Orc parry [7]
    Guard attack Orc [5]
    Guard damage [1]
    Alric attack Orc [5]
  status: {Orc: {life: 21}}
  moves: [Orc parry, Orc take]

- name: a charger trades places with a defender who is out
  script: |
    Alric: {from: duellist, side: Town}
    Guard: {from: guard, side: Town}
    Orc: {from: orc, side: Raid}
    Goblin: {from: goblin, side: Raid}
    ---
    Goblin set life 1
    Alric charge Goblin [5]
    Goblin parry [6]
    Guard attack Orc [19]
    Orc attack Guard [19]
    Alric attack Goblin [5]
    Goblin take [1]
  moves: [Guard attack Orc, Guard attack Orc moving, Guard charge Orc]

- name: a charger who leaves hands the turn back
  script: |
    Alric: {from: duellist, side: Town}
    Guard: {from: guard, side: Town}
    Orc: orc
    ---
    Alric charge Orc [5]
    Orc parry [7]
    Guard attack Orc [19]
    Alric leave
  moves: [Orc attack Guard, Orc attack Guard moving, Orc charge Guard]

- name: stopping on the charger's own turn gives it to the defender
  script: |
    Alric: duellist
    Orc: orc
    ---
    Alric charge Orc [5]
    Orc parry [7]
    Alric attack Orc [5]
    Orc parry [7]
    Alric stop
    Orc attack Alric [19]
    Alric attack Orc [19]
  moves: [Orc attack Alric, Orc attack Alric moving, Orc charge Alric]

- name: a charge ends when the charger is prone
  script: |
    Alric: duellist
    Orc: orc
    ---
    Alric charge Orc [5]
    Orc parry [7]
    Alric set prone 1
  moves: [Orc attack Alric, Orc attack Alric moving, Orc charge Alric]

- name: a charge ends when the charger is dazed
  script: |
    Alric: duellist
    Orc: orc
    ---
    Alric charge Orc [5]
    Orc parry [7]
    Alric set dazed 1
  moves: [Orc attack Alric, Orc attack Alric moving, Orc charge Alric]

- name: a charge ends when the charger is disarmed
  script: |
    Alric: duellist
    Orc: orc
    ---
    Alric charge Orc [5]
    Orc parry [7]
    Alric set armed 0
  moves: [Orc attack Alric, Orc attack Alric moving, Orc charge Alric]

- name: a charge outlasts a skipped turn
  script: |
    Alric: duellist
    Orc: orc
    ---
    Alric charge Orc [5]
    Orc parry [7]
    Alric skip
  moves: [Alric attack Orc, Alric stop]

- name: a fumble's free attack is no part of the charge, and a charged fighter cannot recover
  script: |
    Alric: {from: duellist, charge_attacks: 2}
    Orc: orc
    ---
    Alric charge Orc [5]
    Orc parry [20]
    Alric damage [1]
    Orc fumble [12]
    Alric attack [16]
    Alric attack Orc [5]
    Alric damage [2]
  status: {Orc: {life: 19, dazed: true}}
  moves: [Orc recover]

- name: a stumble gives a free attack at +2
  script: |
    Alric: duellist
    Orc: orc
    ---
    Alric attack Orc [5]
    Orc parry [20]
    Alric damage [1]
    Orc fumble [7]
    Alric attack [15]
    Alric damage [6]
  rolls:
    - [Alric, attack, 5]
    - [Orc, parry, 20, 7, fumble]
    - [Alric, damage, 4]
    - [Orc, fumble, 7]
    - [Alric, attack, 15, 15, success]
    - [Alric, damage, 9]
  status: {Orc: {life: 15, prone: false, pushed: 1}}

- name: a prone fighter defends as usual, and must stand
  script: |
    Alric: duellist
    Orc: orc
    ---
    Orc set prone 1
    Alric attack Orc [5]
    Orc parry [7]
    Orc attack Alric
  refused: [prone, O6, Orc stand]

- name: standing takes the attack
  script: |
    Alric: duellist
    Orc: orc
    ---
    Alric attack Orc [5]
    Orc parry [20]
    Alric damage [1]
    Orc fumble [11]
    Alric attack [17]
    Orc stand
  status: {Orc: {prone: false}}
  moves: [Alric attack Orc, Alric attack Orc moving, Alric charge Orc]

- name: a dazed fighter has two tries a turn, no defence and no attack
  script: |
    Alric: duellist
    Orc: orc
    ---
    Alric attack Orc [5]
    Orc parry [20]
    Alric damage [1]
    Orc fumble [14]
    Alric attack [16]
    Orc recover [10]
    Orc recover [10]
    Alric attack Orc [5]
    Alric damage [1]
    Orc recover [10]
    Orc recover [9]
  status: {Orc: {life: 20, dazed: false}}
  moves: [Alric attack Orc, Alric attack Orc moving, Alric charge Orc]

- name: a first try that passes needs no second
  script: |
    Alric: duellist
    Orc: orc
    ---
    Orc set dazed 1
    Alric attack Orc [19]
    Orc recover [9]
  rolls:
    - [Alric, attack, 19]
    - [Orc, recover, 9, 9, success]
  moves: [Alric attack Orc, Alric attack Orc moving, Alric charge Orc]

- name: a dropped weapon may be picked up, or left
  script: |
    Alric: duellist
    Orc: orc
    ---
    Alric attack Orc [5]
    Orc parry [20]
    Alric damage [1]
    Orc fumble [15]
  status: {Orc: {armed: false}}
  moves: [Orc pickup, Orc attack Alric]

- name: a dropped weapon takes one attack
  script: |
    Alric: duellist
    Orc: orc
    ---
    Alric attack Orc [5]
    Orc parry [20]
    Alric damage [1]
    Orc fumble [17]
    Orc pickup
  status: {Orc: {armed: true}}
  moves: [Alric attack Orc, Alric attack Orc moving, Alric charge Orc]

- name: a thrown weapon is still out of reach after one attack
  script: |
    Alric: duellist
    Orc: orc
    ---
    Alric attack Orc [5]
    Orc parry [20]
    Alric damage [1]
    Orc fumble [18]
    Orc square [5]
    Orc pickup
  status: {Orc: {armed: false}}
  log: [straight behind]

- name: a thrown weapon takes two attacks, not always in a row
  script: |
    Alric: duellist
    Orc: orc
    ---
    Alric attack Orc [5]
    Orc parry [20]
    Alric damage [1]
    Orc fumble [19]
    Orc square [1]
    Orc pickup
    Alric attack Orc [19]
    Orc attack Alric [19]
    Alric attack Orc [19]
    Orc pickup
  status: {Orc: {armed: true}}

- name: the spare is used while the first weapon is down, and cannot be lost
  script: |
    Alric: duellist
    Orc: orc
    ---
    Alric attack Orc [19]
    Orc attack Alric [5]
    Alric parry [20]
    Orc damage [1]
    Alric fumble [16]
    Alric attack Orc [5]
    Orc take [4]
    Orc attack Alric [5]
    Alric parry [20]
    Orc damage [1]
    Alric fumble [18]
    Alric pickup
    Orc attack Alric [19]
    Alric attack Orc [5]
    Orc take [4]
  status: {Orc: {life: 16}, Alric: {life: 18, armed: true}}

- name: a 20 on the table is thrown again
  script: |
    Alric: duellist
    Orc: orc
    ---
    Alric attack Orc [5]
    Orc parry [20]
    Alric damage [1]
    Orc fumble [20]
  moves: [Orc fumble]

- name: last_row fills the missing row
  script: |
    rules: {last_row: fall}
    Alric: duellist
    Orc: orc
    ---
    Alric attack Orc [5]
    Orc parry [20]
    Alric damage [1]
    Orc fumble [20]
    Alric attack [17]
  status: {Orc: {prone: true}}
  moves: [Orc stand]

- name: fumbles_from widens the fumble
  script: |
    rules: {fumbles_from: 19}
    Alric: duellist
    Orc: orc
    ---
    Alric attack Orc [5]
    Orc parry [19]
    Alric damage [1]
  moves: [Orc fumble]

- name: a fighter felled by the blow throws no fumble
  script: |
    Alric: {from: duellist, side: Town}
    Guard: {from: guard, side: Town}
    Orc: {from: orc, side: Raid}
    Goblin: {from: goblin, side: Raid}
    ---
    Orc set life 2
    Alric attack Orc [5]
    Orc parry [20]
    Alric damage [1]
  status: {Orc: {out: true}}
  moves: [Guard attack Goblin, Guard attack Goblin moving, Guard charge Goblin]

- name: a fist with strength 8 against 14 does 1
  script: |
    Torlok: {from: torlok, strength: 8}
    Tharn: {from: tharn, protection: 4}
    ---
    Torlok attack Tharn [9]
    Tharn take
  status: {Tharn: {life: 29, pushed: 0}}

- name: a fist with strength 20 against 14 does 5
  script: |
    Torlok: {from: torlok, strength: 20}
    Tharn: {from: tharn, protection: 4}
    ---
    Torlok attack Tharn [9]
    Tharn take
  status: {Tharn: {life: 25, pushed: 0}}

- name: a quick result needs the test to pass
  script: |
    Torlok: {from: torlok, dexterity: 2}
    Tharn: tharn
    ---
    Torlok attack Tharn [3]
    Tharn attack Torlok [3]
  rolls:
    - [Torlok, attack, 3, 2, failure]
    - [Tharn, attack, 3, 12, critical]
  status: {Torlok: {life: 26}, Tharn: {life: 30}}

- name: no quick result against a weapon, and a fist ignores protection
  script: |
    Torlok: torlok
    Orc: orc
    ---
    Torlok attack Orc [1]
    Orc parry [8]
  rolls:
    - [Torlok, attack, 1, 15, success]
    - [Orc, parry, 8, 7, failure]
  status: {Orc: {life: 22, out: false}}

- name: a parried fist takes PI less protection, and is pushed
  script: |
    Torlok: {from: torlok, protection: 2}
    Orc: orc
    ---
    Torlok attack Orc [9]
    Orc parry [7]
    Orc damage [1]
  status: {Torlok: {life: 26, pushed: 1}}

- name: a fumble against a fist gives a free dexterity test
  script: |
    Torlok: torlok
    Orc: orc
    ---
    Torlok attack Orc [9]
    Orc parry [20]
    Orc fumble [8]
    Torlok attack [18]
  rolls:
    - [Torlok, attack, 9]
    - [Orc, parry, 20, 7, fumble]
    - [Orc, fumble, 8]
    - [Torlok, attack, 18, 18, success]
  status: {Orc: {life: 20, prone: true}}

- name: a dodge has its own value, and is never a fumble
  script: |
    Alric: duellist
    Tharn: {from: tharn, dodge: 13}
    ---
    Alric attack Tharn [5]
    Tharn dodge [20]
    Alric damage [1]
  rolls:
    - [Alric, attack, 5]
    - [Tharn, dodge, 20, 13, failure]
    - [Alric, damage, 4]
  moves: [Tharn attack Alric]

- name: the armed do not dodge
  script: |
    Alric: duellist
    Orc: orc
    ---
    Alric attack Orc [5]
    Orc dodge
  refused: [O10, Orc parry]

- name: a shield alone parries or dodges a weapon
  script: |
    Alric: duellist
    Guard: guard
    ---
    Guard set armed 0
    Alric attack Guard [5]
  moves: [Guard parry, Guard dodge, Guard take]

- name: a shield alone brawls against fists
  script: |
    Torlok: torlok
    Guard: guard
    ---
    Guard set armed 0
    Torlok attack Guard [9]
    Guard parry
  refused: [O7, Guard dodge]

- name: a defender disarmed before the parry is thrown chooses again
  script: |
    Alric: duellist
    Orc: orc
    ---
    Alric attack Orc [5]
    Orc parry
    Orc set armed 0
  moves: [Orc dodge, Orc take]

- name: the GM cannot arm a fighter who owns no weapon
  script: |
    Torlok: torlok
    Tharn: tharn
    ---
    Torlok set armed 1
  refused: [owns no weapon, damage]
