# Remote hacking: a network to cross, with ICE at the end of it and a spider in the middle.
ruleset: sr4
name: The Tidewater trial
description: >-
  Tidewater Biotics gave forty volunteers a new sedative, and lists thirty-one. The real
  results are somewhere behind its public website, until tonight's backup overwrites them.
notes: >-
  The cameras can be reached from the street. If the team breaks into the basement, put the
  hacker further in with "gm edit wren.start labs".
rounds: 4
party:
  - id: wren
    name: Wren
    logic: 6
    willpower: 4
    comlink: hacker
    skills: {hacking: 7, computer: 4, matrix-combat: 4, electronic-warfare: 3}
defenders:
  - id: ferris
    name: Ferris
    description: The night spider. His icon is a lifeguard, and he blows the whistle first.
    at: master
    logic: 4
    comlink: hacker
    skills: {hacking: 4, matrix-combat: 4}
nodes:
  - id: website
    name: Public website
    description: Smiling people, asleep.
    type: small-network
    entry: true
    links: [bookings]
  - id: camera
    name: Car park camera
    description: It has watched the same three cars all week.
    type: camera
    entry: true
    links: [security]
  - id: security
    name: Security hub
    description: Sixty feeds, and a guard's crossword.
    system: 4
    links: [door, master]
  - id: door
    name: Basement door
    description: The way in for laundry, and for anything that should not use the lobby.
    type: door
    system: 3
  - id: bookings
    name: Bookings desk
    description: Where volunteers sign up, and sign things away.
    system: 3
    links: [labs, master]
    data: Nine follow-up visits were cancelled in the same minute.
  - id: master
    name: Master node
    description: A lighthouse, whose beam passes over everything.
    type: hardened-network
    ice: true
    links: [labs]
  - id: labs
    name: Laboratory hub
    description: Every freezer in the building reports here.
    type: secured-network
    links: [results]
  - id: results
    name: Trial results
    description: A cold room full of numbered drawers.
    type: secured-network
    ice: true
    data: Forty files. Nine end on the same night, with the same doctor's signature.
goal: [search results]
success: All forty names are on Wren's comlink.
