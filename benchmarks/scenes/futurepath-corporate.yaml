# Three hackers in a corporate network over 40 rounds. Each has a 12-round search to make.
ruleset: futurepath
name: Three in the tower
party:
  - {id: kit, ranks: 17, modifier: 5, gearhead: true}
  - {id: ada, ranks: 18, modifier: 5}
  - {id: rook, ranks: 17, modifier: 6}
security: minimum
site: corporate
rounds: 40
admin: {ranks: 12, modifier: 3}
files:
  - {id: payroll}
  - {id: patents, modifier: -2}
  - {id: minutes, modifier: 1}
devices:
  - {id: cameras}
records:
  - {id: log}
goal: [find, disable, manipulate]
