format: 1
ruleset: vrnet
name: The kennel
description: >-
  A debt collector keeps the keys to two hundred impounded prosthetics behind one piece of black ICE.
  It has put three people in hospital. Sable is at its door, and has jacked in hot.
party:
  - id: sable
    name: Sable
    level: 5
    ranks: 8
    computer_use: 14
    int: 15
    wis: 12
    hit_die: 8
    defense_bonus: 2
    armour: 2
    saves: {fortitude: 1, reflex: 3, will: 3}
    programs: {killer: 6, decrypt: 5, exit: 1}
    allegiances: [The Lantern Street clinic]
    interface: hot-sim
    deck: {persona: light, enhancer: int+4}
    start: yard
notes: >-
  In hot sim every hit lands on Sable's body too. If the Mastiff destroys her avatar it runs Tracer, and
  the collector's people are ten minutes from her flat.
tier: orange
goal: [destroy mastiff]
nodes:
  - id: yard
    name: The yard
    description: Wet concrete under one lamp. Something heavy drags a chain behind the far door.
    entry: true
    detection: 4
    links: [kennel]
  - id: kennel
    name: The kennel
    description: Two hundred keys hang on nails, each with a name on a paper tag.
    detection: 2
    search_dc: 12
    data: Every key, and the collector's note of who could have paid but was never asked.
    ice:
      - id: mastiff
        name: Mastiff
        description: It has no eyes, and far too good a nose.
        level: 8
        ranks: 8
        computer_use: 11
        int: 16
        wis: 14
        defense_bonus: 4
        programs: {killer: 8, tracer: 8}
        awake: true
        stays: true
        colour: black
        passes: 2
