# Ten nodes, with ICE and a defender: solved exactly.
ruleset: sr4
name: Ten nodes
rounds: 4
party:
  - {id: nyx, logic: 6, willpower: 4, comlink: 3, skills: {hacking: 6, computer: 5, matrix-combat: 4}}
defenders:
  - {id: spider, at: master, logic: 4, comlink: 3, skills: {hacking: 3, matrix-combat: 3}}
nodes:
  - {id: gate-camera, type: camera, entry: true, links: [cameras]}
  - {id: yard-camera, type: camera, entry: true, links: [cameras]}
  - {id: cameras, system: 3, links: [security]}
  - {id: turret, type: turret, ice: true, links: [sentries]}
  - {id: sentries, system: 4, links: [security]}
  - {id: security, system: 3, links: [master, store]}
  - {id: master, system: 5, ice: true, links: [payroll, mail]}
  - {id: payroll, system: 4}
  - {id: mail, system: 3}
  - {id: store, system: 3, ice: true}
goal: [edit store]
