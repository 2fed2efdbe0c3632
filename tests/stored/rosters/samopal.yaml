rules: {difficulty: 50}
Ana: {health: 12, side: Party}
Orc: {health: 2d8+6, side: Foes}
Rat: {count: 1d4+1, hidden: true, arrives: 2, health: 1d4}
