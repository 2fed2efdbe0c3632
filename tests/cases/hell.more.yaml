- name: the fumble explains itself
  script: |
    A: {from: example-a, charge: 1}
    B: example-b
    ---
    A initiative [4]
    B initiative [9]
    B attack A with Heavy Blow [6]
    A counter with Ki Blast [8]
    B counter with Suplex [12]
    A counter with Takedown [5]
  log:
    - "5 + 1 charge = 6. That meets the target of 5, but is not above risk 6: a fumble (H8, H5). Rating −20."
    - From Doctor to the nearest learned skill, Student or Tattoo, is 5, so the target is 10 (H10).

- name: the highest tie is settled wholly before the next
  script: |
    A: example-a
    B: example-b
    C: example-a
    D: example-b
    ---
    D initiative [9]
    C initiative [4]
    B initiative [9]
    A initiative [4]
    B initiative [6]
    D initiative [6]
    D initiative [8]
    B initiative [3]
    A initiative [2]
    C initiative [11]
  rolls:
    - [A, initiative, 4]
    - [B, initiative, 9]
    - [C, initiative, 4]
    - [D, initiative, 9]
    - [B, initiative, 6]
    - [D, initiative, 6]
    - [B, initiative, 3]
    - [D, initiative, 8]
    - [A, initiative, 2]
    - [C, initiative, 11]
  log: ["B and D tie, and will throw again.", "The order of play is D, then B, then C, then A"]

- name: charging at 3 gains nothing, and blocks stop at 3
  script: |
    A: {from: example-a, charge: 3}
    B: example-b
    C: {from: example-b, block: 3}
    ---
    A initiative [9]
    B initiative [7]
    C initiative [5]
    A charge
    B attack A with Heavy Blow
  status: {A: {charge: 3, block: 0}, C: {block: 3}}
  moves: [C block, C pass]

- name: everyone later gains a block, and two blocks raise the risk by 2
  script: |
    A: {from: example-a, life: 2}
    B: example-b
    C: example-b
    ---
    A initiative [9]
    B initiative [5]
    C initiative [7]
    A attack B with Smile [4]
    C block
    B block
  status: {A: {life: 1}, B: {block: 0, souls: 0}, C: {block: 0}}
  scene: {rating: -20}
  moves: [A initiative]

- name: blocks are declared in the order of play
  script: |
    A: example-a
    B: example-b
    C: example-b
    ---
    A initiative [9]
    B initiative [5]
    C initiative [7]
    A attack B with Smile [4]
    B block
    C block
  refused: [C block, H6]

- name: nobody blocks without a block
  script: |
    A: example-a
    B: example-b
    ---
    A initiative [9]
    B initiative [5]
    A charge
    B attack A with Heavy Blow [7]
    A block
  refused: [A block, H6]

- name: an attack opens at risk 1 or 2
  script: |
    A: example-a
    B: example-b
    ---
    A initiative [9]
    B initiative [5]
    A attack B with Ki Blast
  refused: [A attack B with Ki Blast, H7, A attack B with Smile]

- name: nobody attacks an ally
  script: |
    A: {from: example-a, side: Red}
    B: {from: example-b, side: red}
    C: example-b
    ---
    A initiative [9]
    B initiative [5]
    C initiative [3]
    A attack B with Smile
  refused: [not an enemy, H4]

- name: a critical beats a target that no total could, and with a killer trick earns 20
  script: |
    A:
      abilities:
        - {name: Jab, risk: 2, skill: Jobless}
        - {name: Hook, risk: 5, skill: Jobless}
    B:
      abilities:
        - {name: Slap, risk: 1, skill: Life}
        - {name: Shove, risk: 4, skill: Life}
        - {name: Finale, risk: 7}
    ---
    A initiative [9]
    B initiative [5]
    A attack B with Jab [5]
    B counter with Shove [12]
    A counter with Hook [12]
    B counter with Finale [12]
  rolls:
    - [A, initiative, 9]
    - [B, initiative, 5]
    - [A, check, 5, 5, success]
    - [B, check, 12, 25, critical]
    - [A, check, 12, 25, critical]
    - [B, check, 12, 25, critical]
  scene: {rating: 40}
  winner: B

- name: a fighter with nothing on the next two rungs takes the damage
  script: |
    A: example-a
    B: {abilities: [{name: 重打, 指定特技: 眼鏡}]}
    ---
    A initiative [9]
    B initiative [5]
    A attack B with Smile [6]
  status: {A: {souls: 1}, B: {life: 0, block: 0}}
  winner: A

- name: filled gaps are not counted, and listed skills replace those of the abilities
  script: |
    A: example-a
    B: {from: example-b, skills: [Gain], gaps: [a, B, E]}
    ---
    A initiative [9]
    B initiative [5]
    A attack B with Quick Thrust [6]
    B counter with Downward Slash [1,6]
  rolls:
    - [A, initiative, 9]
    - [B, initiative, 5]
    - [A, check, 6, 5, success]
    - [B, check, 7, 12, failure]

- name: each level of Flying Kick is a diagonal step, while both directions last
  script: |
    A: example-a
    B:
      skills: [Hairpin]
      abilities:
        - {name: Heavy Blow, skill: Doctor}
        - {name: Flying Kick, skill: Punk, level: 3}
    ---
    A initiative [9]
    B initiative [5]
    A attack B with Smile [6]
    B counter with Flying Kick [7]
  rolls:
    - [A, initiative, 9]
    - [B, initiative, 5]
    - [A, check, 6, 5, success]
    - [B, check, 7, 7, success]

- name: Smile, Heavy Blow and a borrowed effect on another rung
  script: |
    A: example-a
    B:
      charge: 1
      abilities:
        - {name: Downward Slash, skill: Shout, level: 2}
        - {name: Haymaker, risk: 3, effect: 重打, skill: Joy, level: 2}
    ---
    A initiative [9]
    B initiative [5]
    A attack B with Smile [10]
    B counter with Haymaker [7]
  status: {A: {charge: 0}, B: {charge: 1}}
  log: ["A's charge: 0 → 1.", "A's charge: 1 → 0."]

- name: doubles charge Downward Slash, and Whisper takes it away
  script: |
    A: example-a
    B: example-b
    ---
    A initiative [4]
    B initiative [9]
    B attack A with Downward Slash [3,3]
    A counter with Whisper [7]
  log: ["B's charge: 0 → 1.", "B's charge: 1 → 0."]

- name: a sum that cannot be doubles, or that fails, is enough for Downward Slash
  script: |
    A: example-a
    B: {from: example-b, life: 2}
    ---
    A initiative [4]
    B initiative [9]
    B attack A with Downward Slash [4]
    A initiative [4]
    B initiative [9]
    B attack A with Downward Slash [7]
  status: {B: {life: 1, charge: 0}}

- name: Aerial Assault raises the risk of its counter, and one who leaves gives up no soul
  script: |
    A: example-a
    B: {from: example-b, charge: 1}
    ---
    A initiative [9]
    B initiative [4]
    A attack B with Smile [6]
    B counter with Side Sweep [6]
    A counter with Aerial Assault [12]
    B counter with Chain Slash [10]
    A leave
  rolls:
    - [A, initiative, 9]
    - [B, initiative, 4]
    - [A, check, 6, 5, success]
    - [B, check, 7, 5, success]
    - [A, check, 10, 9, critical]
    - [B, check, 11, 9, success]
  status: {B: {souls: 0}}
  log: [is above risk 7 (6 + 1 Aerial Assault)]

- name: a hindered Takedown ignores a block that is still spent
  script: |
    A: example-a
    B: {from: example-b, charge: 1, block: 1}
    ---
    A initiative [4]
    B initiative [9]
    B attack A with Heavy Blow [6]
    A counter with Ki Blast [9]
    B counter with Suplex [8]
    A counter with Takedown [8]
    B block
  rolls:
    - [A, initiative, 4]
    - [B, initiative, 9]
    - [B, check, 7, 5, success]
    - [A, check, 10, 10, success]
    - [B, check, 9, 7, success]
    - [A, check, 7, 5, success]
  status: {B: {block: 0}}

- name: Hell Malpractice ignores the opponent's block, but not a bystander's
  script: |
    A:
      block: 1
      abilities: [{name: Smile, skill: Shout}, {name: Kick, risk: 4, skill: Shout}]
    B:
      abilities: [{name: Jab, risk: 2, skill: Shout}, {name: Hell Malpractice, risk: 5, skill: Shout}]
    C: {from: example-a, block: 1}
    ---
    A initiative [9]
    B initiative [7]
    C initiative [8]
    A charge
    C charge
    B attack A with Jab [7]
    A counter with Kick [7]
    B counter with Hell Malpractice [7]
    A block
    C block
  log: [is above risk 6 (5 + 1 block)]
  status: {A: {out: true}, B: {souls: 1}, C: {souls: 0, block: 0, charge: 1}}
  scene: {rating: 0}
  winner: null

- name: Chain Slash does not try again after a fumble
  script: |
    A: example-a
    B: {abilities: [{name: Chain Slash, risk: 2, skill: Shout, level: 2}]}
    ---
    A initiative [4]
    B initiative [9]
    B attack A with Chain Slash [3]
    B check [2]
  winner: A
  scene: {rating: -20}

- name: a further check allows no new block
  script: |
    A: {from: example-a, block: 2}
    B: {abilities: [{name: Chain Slash, risk: 2, skill: Shout}]}
    ---
    A initiative [4]
    B initiative [9]
    B attack A with Chain Slash [4]
    A block
  moves: [B check]
  status: {A: {block: 2}}

- name: Wolf Fang Barrage fills charge, which lasts into the next round
  script: |
    A: example-a
    B: {from: example-b, life: 2}
    ---
    A initiative [4]
    B initiative [9]
    B attack A with Downward Slash [7]
    A counter with Whisper [7]
    B counter with Chain Slash [7]
    A counter with Wolf Fang Barrage [8]
  status: {A: {charge: 3}, B: {life: 1}}

- name: if the last in order leaves, the one before may not charge
  script: |
    A: example-a
    B: example-b
    C: example-b
    ---
    A initiative [9]
    B initiative [7]
    C initiative [5]
    A charge
    C leave
    B charge
  refused: [B charge, H3]

- name: a round in which the last skips has no attack
  script: |
    A: example-a
    B: example-b
    ---
    B skip
    A initiative [9]
    B initiative [7]
    A charge
  moves: [A initiative]

- name: a sheet needs an opening
  script: |
    A: {abilities: [{name: Ki Blast, skill: Formal}]}
    B: example-b
  refused: [Line 1, risk 1 or 2, H7]

- name: a rung holds one ability
  script: |
    A:
      abilities:
        - {name: Smile, skill: Shout}
        - {name: Downward Slash, skill: Shout}
    B: example-b
  refused: [Line 4, risk 2]

- name: an ability below risk 7 needs a skill
  script: |
    A: {abilities: [Smile]}
    B: example-b
  refused: [Smile needs a skill]

- name: a slip in an ability's name is caught
  script: |
    A: {abilities: [{name: Smiel, skill: Shout}]}
    B: example-b
  refused: ["Did you mean Smile?"]
