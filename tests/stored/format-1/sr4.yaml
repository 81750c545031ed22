format: 1
ruleset: sr4
name: Ambush in Tanner's Alley
description: >-
  The buyer brought friends. A roof turret has the team pinned behind a noodle cart, something with rotors
  is coming over the wall, and the gang's boss is reaching for her comlink.
party:
  - id: moth
    name: Moth
    logic: 6
    willpower: 4
    reaction: 4
    edge: 1
    comlink: 3
    skills:
      hacking: 5
      computer: 4
      matrix-combat: 4
      electronic-warfare: 3
      gunnery: 2
  - id: axle
    name: Axle
    logic: 5
    body: 4
    reaction: 5
    comlink: 2
    skills: {hacking: 2, computer: 2, electronic-warfare: 6, vehicle: 5}
notes: >-
  Run it beside the fight, pass for pass. When a hacker is shot, fill in her track with "gm set moth physical
  3", and her pools follow.
rounds: 3
nodes:
  - id: turret
    name: Roof turret
    description: Army surplus, bolted to a chimney.
    type: turret
    system: 5
    entry: true
    ice: true
  - id: drone
    name: Rotor drone
    description: A delivery model, with a shotgun where the parcel went.
    type: drone
    entry: true
    hidden: true
  - id: comlink
    name: Sabine's comlink
    description: Gold plated, and about to call for a second van.
    notes: Not needed to win. Block her message, and no more of the gang arrive.
    type: good-comlink
    entry: true
    owner: sabine
    data: The deal was never real. Somebody paid her to hold the team here until ten.
defenders:
  - id: sabine
    name: Sabine Okoro
    description: The gang's boss. She reads her messages even while being shot at.
    logic: 3
    comlink: 2
    skills: {matrix-combat: 1}
    when_aware: hold
    known: true
goal: [control turret, confuse drone]
parting_shot: true
success: The turret swings round to face the gang, and the drone flies into a billboard.
