# A heist in dice pools: get in, find the data, copy it, and open a door, all in three rounds.
ruleset: vrnet-pool
name: The greenhouse recipe
description: >-
  A seed company sells the colony wheat that will not breed true. The strain that does is in
  its gene bank, and a friend is waiting at the cold store's door with an empty rucksack.
notes: >-
  Breaking in is quick, and leaves little room under high alert. Sleazing is quiet, and may
  not leave the time. At high alert the company knows by morning what was taken.
tier: orange
rounds: 3
party:
  - id: tamsin
    name: Tamsin
    level: 5
    ranks: 8
    computer_use: 13
    int: 16
    wis: 12
    interface: cold-sim
    programs: {suppression: 2, exit: 1}
databases:
  - id: bank
    name: the gene bank
    description: Eleven thousand strains, named by people who had run out of names.
    terabytes: 2
    data: Strain 4471 seeds true, and was withdrawn for exactly that reason.
files:
  - id: watchlist
    name: the watch list
    description: Farmers who have asked too many questions.
    data: Tamsin's mother is third.
devices:
  - id: lock
    name: the cold store lock
    description: It fails open, for the safety of the staff.
    dc: 12
goal: [copy bank, disable lock]
