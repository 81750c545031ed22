# The same with weaker hackers, any of whom can fail a stay-in roll in any round.
ruleset: futurepath
name: Three on thin ice
party:
  - {id: kit, ranks: 7, modifier: 3}
  - {id: ada, ranks: 7, modifier: 2}
  - {id: rook, ranks: 8, modifier: 2}
security: minimum
site: corporate
security_level: index
rounds: 40
admin: {ranks: 4, modifier: 1}
files:
  - {id: payroll, modifier: 6}
  - {id: patents, modifier: 4}
  - {id: minutes, modifier: 5}
  - {id: contracts, modifier: 2}
  - {id: mail}
devices:
  - {id: cameras, modifier: 10}
records:
  - {id: log, modifier: 5}
goal: [find, disable, manipulate]
