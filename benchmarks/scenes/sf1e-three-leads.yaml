# Three lead hackers, four objectives and no round limit: too many positions to solve exactly.
ruleset: sf1e
name: Three leads
cr: 7
party:
  - {id: ada, computers: 15, ranks: 6, persona: {deceive: -2, hack: 3, process: 1}}
  - {id: bo, computers: 13, ranks: 6, persona: {deceive: 3, hack: -1}}
  - {id: cy, computers: 13, ranks: 5, persona: {deceive: -2, process: 3}}
objectives:
  - {id: gate, template: basic-node, links: [ledger]}
  - {id: sysop, template: counterhacker}
  - {id: burner, template: wipe, targets: [ledger], failures: 4}
  - id: ledger
    template: secure-data
    resolve: [{skill: hack, successes: 3}, {skill: process, successes: 2}]
goal: [resolve ledger]
