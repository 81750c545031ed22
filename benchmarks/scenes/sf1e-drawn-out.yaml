# Five leads who must roll many successes against high DCs, with nothing to cut it short.
ruleset: sf1e
name: Drawn out
cr: 10
party:
  - {id: ada, computers: 15, ranks: 6, persona: {deceive: -2, hack: 3, process: 1}}
  - {id: bo, computers: 13, ranks: 6, persona: {deceive: 3, hack: -1}}
  - {id: cy, computers: 13, ranks: 5, persona: {deceive: -2, process: 3}}
  - {id: di, computers: 12, ranks: 6}
  - {id: ed, computers: 14, ranks: 7}
objectives:
  - {id: gate, template: basic-node, links: [ledger]}
  - {id: sysop, template: counterhacker}
  - id: ledger
    template: secure-data
    resolve: [{skill: hack, successes: 6}, {skill: process, successes: 4}]
goal: [resolve ledger]
