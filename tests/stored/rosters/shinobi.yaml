'007':
  health: 24
  weapons: {kunai: 2, fan (old): -1}
  skills: {speed: 1, wit: 0}
  techniques:
  - {name: Огненный шар, rank: A, element: fire, area: true}
  - name: Leaf Step
    rank: D
    evasive: false
    skills: [speed, wit]
    lasts: 1
  notes: "Says \"no\".\nPlayer: Sam"
=太郎: {side: 'No', count: 2, chakra: 9, pool: stamina}
