# Legwork: find, enter, do. A round is one evening's try.
ruleset: sr4
name: On the cleaning crew
description: >-
  The run is on Friday. Before then the team needs the tower's floor plan, and four new names
  on the rota of the firm that cleans it.
notes: Two evenings, so two tries. A ban goes forward with the character to later scenes.
kind: legwork
rounds: 2
party:
  - id: wren
    name: Wren
    logic: 6
    comlink: hacker
    skills: {hacking: 7, computer: 4, matrix-combat: 4, electronic-warfare: 3}
  - id: axle
    name: Axle
    logic: 5
    comlink: good
    skills: {hacking: 2, computer: 2, electronic-warfare: 6}
nodes:
  - id: planning
    name: City planning office
    description: Every building in the district, as its owners claim it to be.
    type: secured-network
    data: The thirtieth floor has a stairwell that the lobby directory leaves out.
  - id: sparkle
    name: Sparkle Contract Cleaning
    description: Nobody stays long enough to learn a colleague's face.
    type: small-network
goal: [search planning, edit sparkle]
success: Four sets of overalls will be waiting at the service gate.
