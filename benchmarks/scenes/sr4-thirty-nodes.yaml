# Thirty named nodes, to show what a large map looks like.
ruleset: sr4
name: Kestrel Dynamics, after hours
description: >-
  Forty floors of dark glass, and one set of plans that a rival would pay dearly for.
rounds: 5
party:
  - id: nyx
    name: Nyx
    logic: 7
    willpower: 4
    edge: 2
    comlink: military
    skills: {hacking: 6, computer: 5, matrix-combat: 5, electronic-warfare: 4}
  - id: axle
    name: Axle
    logic: 4
    reaction: 5
    comlink: good
    skills: {computer: 3, electronic-warfare: 5, gunnery: 4, vehicle: 5}
teamwork: true
defenders:
  - id: marlowe
    name: Marlowe
    description: The duty spider. Her icon is a grey heron, standing very still.
    at: security
    logic: 4
    comlink: hacker
    skills: {hacking: 4, matrix-combat: 4}
nodes:
  - {id: website, name: Public website, system: 2, entry: true, links: [front-desk]}
  - {id: lobby-camera, name: Lobby camera, type: camera, entry: true, links: [cameras]}
  - {id: dock-camera, name: Dock camera, type: camera, entry: true, links: [cameras]}
  - {id: vending, name: Vending machine, type: device, system: 1, entry: true, links: [facilities]}
  - {id: front-desk, name: Front desk, system: 3, links: [mail, visitors, offices]}
  - {id: cameras, name: Camera hub, system: 3, links: [roof-camera, vault-camera, security]}
  - {id: facilities, name: Facilities hub, system: 3, links: [lifts, air, lights, security]}
  - {id: mail, name: Mail server, system: 3}
  - {id: visitors, name: Visitor log, system: 2}
  - {id: offices, name: Office hub, system: 3, links: [payroll, legal, master]}
  - {id: roof-camera, name: Roof camera, type: camera}
  - {id: vault-camera, name: Vault camera, type: camera, system: 4}
  - {id: security, name: Security hub, system: 4, ice: true, links: [sentries, doors, master]}
  - {id: lifts, name: Lifts, type: device, system: 3}
  - {id: air, name: Air plant, type: device, system: 2}
  - {id: lights, name: Lights, type: device, system: 2}
  - {id: payroll, name: Payroll, system: 4, ice: true}
  - {id: legal, name: Legal archive, system: 4}
  - {id: master, name: Master node, system: 4, ice: true, links: [research, boardroom]}
  - {id: sentries, name: Sentry hub, system: 5, ice: true, links: [north-turret, south-turret, patrol]}
  - {id: doors, name: Door hub, system: 4, links: [dock-door, vault-door]}
  - {id: research, name: Research hub, system: 3, links: [prototype, samples]}
  - {id: boardroom, name: Boardroom, system: 5}
  - {id: north-turret, name: North turret, type: turret}
  - {id: south-turret, name: South turret, type: turret}
  - {id: patrol, name: Patrol drone, type: drone}
  - {id: dock-door, name: Dock door, type: door}
  - {id: vault-door, name: Vault door, type: door, system: 5, ice: true}
  - {id: prototype, name: Prototype plans, system: 3, ice: true}
  - {id: samples, name: Sample freezer, type: device, system: 3}
goal: [search prototype]
success: The plans are on Nyx's comlink.
