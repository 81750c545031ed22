format: 1
ruleset: vrnet-pool
name: Grounded
description: >-
  A mercenary gunship is warming its engines to strafe the strikers' camp. Crash its flight system and
  it goes nowhere tonight, but its watchdog program would only start it up again.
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
    programs: {killer: 7, sniffer: 2, exit: 1}
    interface: cold-sim
    deck: {persona: advanced}
notes: >-
  The crash dumps Oru too, for 1d6 stun. The Boatswain is white ICE: it ejects an intruder and does not
  trace.
rounds: 2
tier: brown
goal: [destroy boatswain, crash]
dc: 11
control_node: false
ice:
  - id: boatswain
    name: Boatswain
    description: A brass whistle, a length of rope, and nobody holding either.
    level: 3
    ranks: 8
    computer_use: 10
    int: 14
    wis: 12
    defense_bonus: 3
    programs: {killer: 8}
    awake: true
