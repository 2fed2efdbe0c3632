hell:
  winner: 鬼
  rolls: 13
  sum of totals: 101
  life: [0, 1, 1]
shinobi:
  winner: Ember
  rolls: 18
  sum of totals: 132
  life: [15, 18, 0]
kobushi:
  winner: adversaries
  rolls: 29
  sum of totals: 329
  life: [0, 11, 5, 5]
oeil_noir:
  winner: Sir Bors
  rolls: 28
  sum of totals: 295
  life: [21, 5, 0]
samopal:
  winner: Клирик
  rolls: 9
  sum of totals: 323
  life: [22, 0]
