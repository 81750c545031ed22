# A quiet run: two portals and a search, against the clock. There is nothing here to fight.
ruleset: vrnet
name: The harbour ledger
description: >-
  The ore hauler Patience left port with forty more passengers than she declared. The
  harbourmaster's real ledger says where they were put off, and the night audit that will
  notice a visitor starts in eighteen seconds.
notes: >-
  If the alarm trips, Wick still gets away, but the harbourmaster warns the Patience.
  Searching the tide office shows the clerk's own node, which has no portal.
tier: brown
rounds: 3
party:
  - id: wick
    name: Wick
    level: 5
    ranks: 8
    computer_use: 14
    research: 8
    int: 17
    wis: 13
    defense_bonus: 1
    saves: {fortitude: 1, reflex: 1, will: 3}
    interface: cold-sim
    progress_level: 6
    programs: {search: 3, suppression: 2, exit: 1, killer: 4}
    skills: {bluff: 5, knowledge-business: 7}
    languages: [English, Portuguese]
nodes:
  - id: tides
    name: Tide office
    description: Docking tables scroll down every wall, like rain on glass.
    entry: true
    detection: 3
    portal: {dc: 19, successes: 2, failures: 3}
    links: [customs, drawer]
    search_dc: 18
    data: One clerk logs on every night, and never does any work.
  - id: customs
    name: Customs house
    description: Shelves of sealed boxes, one for every ship since the port opened.
    detection: 3
    portal: {dc: 21, successes: 3, failures: 3}
    search_dc: 23
    data: The forty were put off at a refinery on Callisto, and paid for by weight.
  - id: drawer
    name: The clerk's drawer
    description: A node the size of a cupboard, with a chair drawn in it by hand.
    hidden: true
    detection: 2
    search_dc: 15
    data: Copies of everything the clerk was told to delete, and an unsent letter to a judge.
goal: [search customs]
