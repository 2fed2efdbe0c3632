- name: a die below 1 counts as 1, before the bonus
  script: |
    A: {techniques: [Bolt S]}
    B: {}
    ---
    A attack B with Bolt [-2]
    B dodge [0]
  rolls: [[A, attack, 4], [B, dodge, 1, 4, failure]]
  status: {B: {health: 4}}
  log: ["the die's -2 counts as 1"]

- name: with clamp total, a penalty comes off the die as shown, and a total is at least 1
  script: |
    rules: {clamp: total}
    A: {}
    B: {}
    ---
    A attack B -3 [12]
    B dodge -4 [2]
  rolls: [[A, attack, 9], [B, dodge, 1, 9, failure]]
  log: [which counts as 1]

- name: a total that no die can give is refused
  script: |
    A: {techniques: [Bolt B]}
    B: {}
    ---
    A attack B with Bolt [=13]
  refused: [cannot give a total of 13]

- name: only the best skill counts, in attack, guard and dodge alike
  script: |
    A:
      skills: {speed: 1, strength: 3, cooking: 9}
      techniques: [{name: Kick, rank: C, kind: taijutsu, evasive: true, skills: [Speed, strength]}]
    B: {}
    ---
    A attack B with Kick [2]
    B dodge [6]
    B attack A [7]
    A guard with Kick [3]
    A concentrate
    B attack A [7]
    A dodge with Kick [2]
  rolls:
    - [A, attack, 6]
    - [B, dodge, 6, 6, success]
    - [B, attack, 7]
    - [A, guard, 7, 7, success]
    - [B, attack, 7]
    - [A, dodge, 6, 7, failure]
  status: {A: {health: 19, chakra: 14}}

- name: a technique's skill must be on the sheet
  script: |
    A: {skills: {speed: 1}, techniques: [{name: Kick, rank: C, skills: [sped]}]}
    B: {}
  refused: [S2, Did you mean speed]

- name: an evasive technique does not escape an area technique
  script: |
    A: {techniques: [Wave A area]}
    B: {techniques: [Clone B evasive]}
    ---
    A attack B with Wave [3]
    B dodge with Clone [9]
  refused: [area, S4, B guard with Clone]

- name: a lone take must still be written
  script: |
    A: {techniques: [Wave A area]}
    B: {}
    ---
    A attack B with Wave [3]
  moves: [B take]

- name: only an evasive technique dodges
  script: |
    A: {}
    B: {techniques: [Wall B]}
    ---
    A attack B [3]
    B dodge with Wall
  refused: [not evasive, S4]

- name: a genjutsu cannot guard
  script: |
    A: {}
    B: {techniques: [Dream B genjutsu]}
    ---
    A attack B [3]
    B guard with Dream
  refused: [cannot guard, S4]

- name: a weapon cannot guard
  script: |
    A: {}
    B: {weapons: {sword: 2}}
    ---
    A attack B [3]
    B guard with sword
  refused: [is a weapon, S4]

- name: the defence comes before the action
  script: |
    A: {}
    B: {}
    ---
    A attack B [3]
    B attack A
  refused: [must first answer, S4]

- name: every guard against rank A, holding and failing
  script: |
    A: {techniques: [{name: Bolt, rank: A, cost: 0}]}
    Equal: {side: X, techniques: [Wall A]}
    Higher: {side: X, techniques: [Wall S]}
    Lower: {side: X, techniques: [Wall B]}
    Lowest: {side: X, health: 30, techniques: [Wall C]}
    ---
    A attack Equal with Bolt [5]
    Equal guard with Wall [1]       # failed guard, 5
    Equal concentrate
    Higher concentrate
    Lower concentrate
    Lowest concentrate
    A attack Higher with Bolt [5]
    Higher guard with Wall [1]      # failed guard, 5
    Equal concentrate
    Higher concentrate
    Lower concentrate
    Lowest concentrate
    A attack Lower with Bolt [5]
    Lower guard with Wall [9]       # outranked, 3
    Equal concentrate
    Higher concentrate
    Lower concentrate
    Lowest concentrate
    A attack Lower with Bolt [5]
    Lower guard with Wall [1]       # full, 10
    Equal concentrate
    Higher concentrate
    Lower concentrate
    Lowest concentrate
    A attack Lowest with Bolt [5]
    Lowest guard with Wall [10]     # full although it holds, and paid for
  status:
    Equal: {health: 15}
    Higher: {health: 15}
    Lower: {health: 7}
    Lowest: {health: 20, chakra: 18}
  log: [too weak to help]

- name: the dominant element stops any rank, and fails as an equal would
  script: |
    A: {techniques: [Inferno S огонь]}
    B: {techniques: [Puddle D вода]}
    ---
    A attack B with Inferno [1]
    B guard with Puddle [3]
    B concentrate
    A attack B with Inferno [1]
    B guard with Puddle [2]
  status: {B: {health: 12}}
  log: [water dominates fire]

- name: a house wheel replaces ours, and may have new elements
  script: |
    rules: {dominance: {ice: [fire, wind]}}
    A: {techniques: [Blaze B fire]}
    B: {techniques: [Puddle C water, Frost D ice]}
    ---
    A attack B with Blaze [1]
    B guard with Puddle [9]
    B concentrate
    A attack B with Blaze [1]
    B guard with Frost [9]
  status: {B: {health: 18}}

- name: a house wheel names each element once
  script: |
    rules: {dominance: {fire: wind, огонь: earth}}
    A: {}
    B: {}
  refused: [one element twice]

- name: a slip in an element is caught
  script: |
    A: {techniques: [{name: Bolt, rank: B, element: lighting}]}
    B: {}
  refused: [Did you mean lightning]

- name: what cannot be paid for cannot be used
  script: |
    Lee: {stamina: 4, techniques: [Lotus A taijutsu]}
    B: {}
    ---
    Lee attack B with Lotus
  refused: [costs 5 stamina, has 4, S6]

- name: a partial figure is at most the technique's own damage
  script: |
    A: {techniques: [{name: Tap, rank: S, damage: 3, cost: 1}]}
    B: {techniques: [Wall S]}
    ---
    A attack B with Tap [9]
    B guard with Wall [1]
  status: {A: {chakra: 19}, B: {health: 17, chakra: 12}}

- name: a kind's figure wins over the rank's, column by column
  script: |
    rules: {ranks: {В: {cost: 4, full: 9}, taijutsu: {B: {cost: 1}}}}
    A: {techniques: [Lotus B taijutsu]}
    B: {}
    ---
    A attack B with Lotus [9]
    B take
  status: {A: {chakra: 19}, B: {health: 11}}

- name: simple attacks use taijutsu or the weapon, and a giant has its own damage
  script: |
    A: {taijutsu: 3, weapons: {kunai: 1}, techniques: [Wall D]}
    Toad: {strike: 5, taijutsu: 2, techniques: [Oil S]}
    ---
    A attack Toad with kunai [5]
    Toad guard with Oil [2]
    Toad attack A [5]
    A guard with Wall [6]
    A attack Toad [5]
    Toad take
    Toad attack A [5]
    A guard with Wall [5]
  rolls:
    - [A, attack, 6]
    - [Toad, guard, 5, 6, failure]
    - [Toad, attack, 7]
    - [A, guard, 7, 7, success]
    - [A, attack, 8]
    - [Toad, attack, 7]
    - [A, guard, 6, 7, failure]
  status: {A: {health: 15, chakra: 18}, Toad: {health: 18}}

- name: wind feeds fire, each keeps their own skill, and the joiner's action is spent
  script: |
    A: {side: L, skills: {aim: 2}, techniques: [{name: Spark, rank: D, element: fire, skills: aim}]}
    B: {side: L, techniques: [Gust D wind]}
    Z: {techniques: [Wall D]}
    ---
    A attack Z with Spark [3]
    B join with Gust [4]
    Z guard with Wall [6]
  rolls: [[A, attack, 7], [B, attack, 6], [Z, guard, 7, 7, success]]
  status: {Z: {health: 18}}
  moves: [Z attack A, Z attack A with Wall, Z attack B, Z attack B with Wall, Z concentrate]
  log: [Together they are rank C]

- name: equal ranks that do not reinforce keep the rank
  script: |
    A: {side: L, techniques: [Blaze B fire]}
    B: {side: L, techniques: [Rock B earth]}
    Z: {techniques: [Wall B]}
    ---
    A attack Z with Blaze [5]
    B join with Rock [1]
    Z guard with Wall [1]
  status: {Z: {health: 14}}
  log: [Together they are rank B]

- name: unequal ranks count as the higher, with the leader's element and either's area
  script: |
    A: {side: L, techniques: [Blaze C fire]}
    B: {side: L, techniques: [Storm A wind area]}
    Z: {techniques: [Puddle D water]}
    ---
    A attack Z with Blaze [5]
    B join with Storm [1]
    Z guard with Puddle [1]
  rolls: [[A, attack, 8], [B, attack, 4], [Z, guard, 2, 8, failure]]
  status: {Z: {health: 13}}

- name: a pair is area if the partner's technique is
  script: |
    A: {side: L, techniques: [Blaze C]}
    B: {side: L, techniques: [Storm C area]}
    Z: {}
    ---
    A attack Z with Blaze [5]
    B join with Storm [1]
  moves: [Z take]

- name: two of rank S stay S
  script: |
    Twin: {count: 2, techniques: [Bolt S]}
    Z: {techniques: [Wall S]}
    ---
    Twin 1 attack Z with Bolt [1]
    Twin 2 join with Bolt [1]
    Z guard with Wall [4]
  rolls: [[Twin 1, attack, 7], [Twin 2, attack, 7], [Z, guard, 7, 7, success]]
  status: {Z: {health: 20}}

- name: allies are asked in order, and only one joins
  script: |
    N: {count: 4, techniques: [Bolt C]}
    Z: {}
    ---
    N 1 attack Z with Bolt [1]
    N 3 join with Bolt [2]
    N 4 join with Bolt [2]
  refused: [N 4 join, S8]

- name: an ally who has posted cannot join
  script: |
    N: {count: 2, techniques: [Bolt C]}
    Z: {}
    ---
    N 1 concentrate
    N 2 attack Z with Bolt
    N 1 join with Bolt
  refused: [S8]

- name: nobody joins with a genjutsu
  script: |
    N: {count: 2, techniques: [Bolt C, Dream C genjutsu]}
    Z: {}
    ---
    N 1 attack Z with Bolt
    N 2 join with Dream
  refused: [Dream is neither, S8]

- name: a held ally is not asked to join
  script: |
    N: {count: 2, techniques: [Bolt C]}
    Z: {}
    ---
    N 2 set held 1
    N 1 attack Z with Bolt
  moves: [N 1 attack]

- name: a joiner's post still comes up for concentration
  script: |
    N: {count: 2, chakra: 10, techniques: [Bolt C]}
    Z: {}
    ---
    N 1 concentrate
    N 2 concentrate
    Z concentrate
    N 1 attack Z with Bolt [1]
    N 2 join with Bolt [1]
    Z take
  status: {N 1: {chakra: 8}, N 2: {chakra: 9}, Z: {health: 12}}

- name: a joiner who is then held rolls to escape, but has no action left
  script: |
    A: {side: L, techniques: [Bolt C]}
    Z: {techniques: [Dream C genjutsu]}
    B: {side: L, techniques: [Bolt C]}
    ---
    A attack Z with Bolt [1]
    B join with Bolt [1]
    Z dodge [10]
    Z attack B with Dream [9]
    B resist [1]
    B escape [10]
  status: {B: {held: 0}}
  moves: [A attack Z, A attack Z with Bolt, A concentrate]

- name: if the leader leaves before rolling, the partner attacks alone
  script: |
    N: {count: 2, techniques: [Bolt B]}
    Z: {}
    ---
    N 1 attack Z with Bolt
    N 2 join with Bolt
    N 1 leave
    N 2 attack [5]
    Z take
  rolls: [[N 2, attack, 7]]
  status: {Z: {health: 14}}

- name: concentration arrives at the next post, and survives a miss
  script: |
    A: {chakra: 5, max_chakra: 10}
    B: {}
    ---
    A concentrate
    B attack A [1]
    A dodge [5]
  status: {A: {chakra: 6}}

- name: damage breaks concentration
  script: |
    A: {chakra: 5, max_chakra: 10}
    B: {}
    ---
    A concentrate
    B attack A [1]
    A take
  status: {A: {chakra: 5}}
  log: [concentration is broken]

- name: a genjutsu that takes hold breaks concentration, and does no damage
  script: |
    A: {chakra: 5, max_chakra: 10}
    B: {techniques: [Dream S genjutsu]}
    ---
    A concentrate
    B attack A with Dream [5]
    A resist [7]
  status: {A: {chakra: 5, health: 20, held: 5}, B: {chakra: 12}}

- name: a genjutsu that is resisted still costs
  script: |
    A: {techniques: [Dream B genjutsu]}
    B: {intellect: 2}
    ---
    A attack B with Dream [5]
    B resist [5]
  rolls: [[A, attack, 7], [B, resist, 7, 7, success]]
  status: {A: {chakra: 17}, B: {held: 0}}

- name: a dodgeable genjutsu is resisted or dodged, never taken or guarded
  script: |
    A: {techniques: [Dream B genjutsu dodgeable]}
    B: {techniques: [Clone C evasive]}
    ---
    A attack B with Dream [5]
  moves: [B resist, B dodge, B dodge with Clone]

- name: a failed dodge gets no resist
  script: |
    A: {techniques: [Dream B genjutsu dodgeable]}
    B: {intellect: 9}
    ---
    A attack B with Dream [5]
    B dodge [6]
  status: {B: {held: 2}}
  moves: [B escape]

- name: other genjutsu cannot be dodged
  script: |
    A: {techniques: [Dream B genjutsu]}
    B: {}
    ---
    A attack B with Dream [5]
    B dodge [10]
  refused: [S10]

- name: one genjutsu at a time
  script: |
    A: {techniques: [Dream B genjutsu]}
    B: {}
    ---
    B set held 2
    A attack B with Dream
  refused: [already held, S10]

- name: freed by the second die, the post is over
  script: |
    A: {techniques: [Dream B genjutsu]}
    B: {}
    ---
    A attack B with Dream [9]
    B resist [1]
    B escape [10]
    B escape [10]
  rolls:
    - [A, attack, 11]
    - [B, resist, 1]
    - [B, escape, 9, 10, failure]
    - [B, escape, 10, 10, success]
  status: {B: {held: 0}}
  moves: [A attack B, A attack B with Dream, A concentrate]

- name: a hold wears off, and the next starts the tries afresh
  script: |
    A: {techniques: [Dream D genjutsu]}
    B: {}
    ---
    A attack B with Dream [9]
    B resist [1]
    B escape [1]
    B escape [1]
    A attack B with Dream [9]
    B resist [1]
    B escape [1]
  rolls:
    - [A, attack, 10]
    - [B, resist, 1]
    - [B, escape, 1]
    - [B, escape, 2]
    - [A, attack, 10]
    - [B, resist, 1]
    - [B, escape, 1]
  status: {B: {held: 1}}

- name: a held fighter takes a technique in full, and cannot guard
  script: |
    A: {techniques: [Bolt A]}
    B: {techniques: [Wall S]}
    ---
    B set held 2
    A attack B with Bolt [1]
  status: {B: {health: 10, chakra: 20}}
  moves: [B escape]

- name: a skipped post is one post of the hold
  script: |
    A: {}
    B: {}
    ---
    B set held 2
    A concentrate
    B skip
  status: {B: {held: 1}}
  moves: [A attack B, A concentrate]

- name: freed by the GM as the post comes up, a fighter acts
  script: |
    A: {}
    B: {}
    ---
    A set held 3
    A set held 0
  moves: [A attack B, A concentrate]

- name: a lasting technique is free for this round and N more, and is not renewed
  script: |
    A: {techniques: [{name: Armour, rank: B, lasts: 1}]}
    B: {health: 50}
    ---
    A attack B with Armour [1]     # paid
    B take
    B attack A [1]
    A guard with Armour [5]        # free
    A attack B with Armour [1]     # round 2, free
    B take
    B attack A [1]
    A guard with Armour [5]        # free
    A attack B with Armour [1]     # round 3, paid
    B take
  status: {A: {chakra: 14}}
  log: [Armour fades]

- name: a lasting technique is still there when the chakra is not
  script: |
    A: {chakra: 3, techniques: [{name: Armour, rank: B, lasts: 2}]}
    B: {}
    ---
    A attack B with Armour [1]
    B take
    B concentrate
  moves: [A attack B, A attack B with Armour, A concentrate]

- name: setting three warnings puts a fighter out, and the rest fight on
  script: |
    A: {}
    B: {}
    C: {}
    ---
    A set warnings 3
  status: {A: {out: true}}
  winner: null
  moves: [B attack C, B concentrate]

- name: the GM mends the counts, within their limits
  script: |
    A: {здоровье: 12, запас сил: 8}
    B: {}
    ---
    A set health -5
    A set stamina 99
    B set чакра 4
  status: {A: {health: 7, chakra: 8}, B: {chakra: 4}}
  log: [S14]

- name: health runs out at 0
  script: |
    A: {техники: [{название: Чидори, ранг: А, стихия: молния, урон: 25}]}
    B: {}
    ---
    A атака B with чидори [5]
    B уворот [2]
  status: {B: {health: 0, out: true}}
  winner: A
