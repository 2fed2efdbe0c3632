example-a:
  abilities:
    - {name: Quick Thrust, skill: Student}
    - {name: Smile, skill: Shout}
    - {name: Ki Blast, skill: Formal}
    - {name: Whisper, skill: Joy}
    - {name: Aerial Assault, skill: Tattoo}
    - {name: Takedown, skill: Control}
    - {name: Wolf Fang Barrage}
example-b:
  abilities:
    - {name: Heavy Blow, skill: Doctor}
    - {name: Downward Slash, skill: Revenge}
    - {name: Side Sweep, skill: Envy}
    - {name: Flying Kick, skill: Punk}
    - {name: Suplex, skill: Shout}
    - {name: Chain Slash, skill: Glasses}
    - {name: Hell Malpractice}
