# Two avatars against three ICE, with no round limit.
ruleset: vrnet
name: Melee
tier: brown
party:
  - {id: ada, level: 6, ranks: 9, computer_use: 15, int: 18, wis: 14, defense_bonus: 2, interface: cold-sim, programs: {killer: 7, shield: 3}, start: core}
  - {id: zed, level: 4, ranks: 7, computer_use: 11, int: 16, wis: 14, defense_bonus: 1, interface: cold-sim, programs: {killer: 6}, start: core}
nodes:
  - id: core
    detection: 3
    ice:
      - {id: warden, colour: white, awake: true, level: 4, ranks: 7, computer_use: 11, int: 14, wis: 14, defense_bonus: 2, programs: {killer: 7}, passes: 2}
      - {id: hound, colour: black, awake: true, level: 3, ranks: 6, computer_use: 10, int: 14, wis: 12, defense_bonus: 1, programs: {killer: 6, tracer: 4}, passes: 2}
      - {id: wasp, colour: white, awake: true, level: 2, ranks: 5, computer_use: 8, int: 12, wis: 12, programs: {killer: 5}}
goal: [destroy warden, destroy hound, destroy wasp]
