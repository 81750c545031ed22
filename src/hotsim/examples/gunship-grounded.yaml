# Dice pools with a fight: the ship's ICE is awake, and must go before the system is crashed.
ruleset: vrnet-pool
name: Grounded
description: >-
  A mercenary gunship is warming its engines to strafe the strikers' camp. Crash its flight
  system and it goes nowhere tonight, but its watchdog program would only start it up again.
notes: >-
  The crash dumps Oru too, for 1d6 stun. The Boatswain is white ICE: it ejects an intruder and
  does not trace.
tier: brown
rounds: 2
dc: 11
control_node: false
party:
  - id: oru
    name: Oru
    level: 6
    ranks: 9
    computer_use: 18
    int: 14
    wis: 10
    defense_bonus: 2
    saves: {fortitude: 2, reflex: 2, will: 3}
    interface: cold-sim
    deck: advanced
    programs: {killer: 7, sniffer: 2, exit: 1}
ice:
  - id: boatswain
    name: Boatswain
    description: A brass whistle, a length of rope, and nobody holding either.
    awake: true
    level: 3
    ranks: 8
    computer_use: 10
    int: 14
    wis: 12
    defense_bonus: 3
    programs: {killer: 8}
goal: [destroy boatswain, crash]
