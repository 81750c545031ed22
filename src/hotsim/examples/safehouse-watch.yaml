# A defence: the nodes are the team's own gear, and the hacker is the GM's.
ruleset: sr4
name: A quiet night at the safehouse
description: >-
  The witness is asleep, the van is in the yard, and the team has only to sit still until the
  escort comes. A florist's truck has been parked across the road for some time.
notes: >-
  The intruder acts as each pass opens, and the players hear nothing until someone spots her.
  She wants to drive the van herself, once the witness is in it.
kind: defence
rounds: 3
party:
  - id: pike
    name: Pike
    logic: 5
    willpower: 4
    edge: 2
    comlink: hacker
    skills: {hacking: 4, computer: 4, matrix-combat: 5}
    watching: true
  - id: dolores
    name: Dolores
    logic: 3
    body: 5
    comlink: good
    skills: {computer: 1, matrix-combat: 1}
    gear: [smartgun]
  - id: tam
    name: Tam
    logic: 4
    reaction: 5
    comlink: good
    skills: {matrix-combat: 3, vehicle: 5}
    gear: [comlink, van]
intruders:
  - id: florist
    name: The Florist
    description: Her icon is a wreath, with the name on the ribbon left blank.
    logic: 7
    willpower: 4
    reaction: 5
    comlink: military
    skills: {hacking: 7, computer: 5, matrix-combat: 4, vehicle: 4}
nodes:
  - id: comlink
    name: Tam's comlink
    description: It holds the keys to everything that Tam drives.
    type: good-comlink
    entry: true
    links: [van]
  - id: van
    name: The van
    description: Warm, fuelled, and able to drive itself.
    type: drone
  - id: smartgun
    name: Dolores's smartgun
    description: Never more than an arm's length from Dolores.
    type: gear
    price: 1200
    entry: true
goal: [control van]
success: The florist's truck pulls away, with nothing delivered.
