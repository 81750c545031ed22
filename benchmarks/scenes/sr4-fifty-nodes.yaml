# Fifty nodes and two defenders: sampled.
ruleset: sr4
name: Fifty nodes
rounds: 5
party:
  - id: nyx
    name: Nyx
    logic: 7
    willpower: 4
    edge: 2
    comlink: military
    skills: {hacking: 6, computer: 5, matrix-combat: 5, electronic-warfare: 4}
defenders:
  - {id: day-spider, at: master, logic: 4, comlink: 3, skills: {hacking: 4, matrix-combat: 4}}
  - {id: night-spider, at: hub-3, logic: 3, comlink: 2, skills: {hacking: 3, matrix-combat: 3}}
nodes:
  - {id: website, system: 2, entry: true, links: [hub-1]}
  - {id: master, system: 4, ice: true, links: [hub-1, hub-2, hub-3, hub-4, hub-5, hub-6]}
  - {id: hub-1, system: 3, links: [n1-1, n1-2, n1-3, n1-4, n1-5, n1-6]}
  - {id: n1-1, system: 4}
  - {id: n1-2, system: 2, links: [store-1]}
  - {id: n1-3, system: 3}
  - {id: n1-4, system: 4}
  - {id: n1-5, system: 2, ice: true}
  - {id: n1-6, system: 3}
  - {id: store-1, system: 3, ice: true}
  - {id: hub-2, system: 3, links: [n2-1, n2-2, n2-3, n2-4, n2-5, n2-6]}
  - {id: n2-1, system: 2}
  - {id: n2-2, system: 3, links: [store-2]}
  - {id: n2-3, system: 4}
  - {id: n2-4, system: 2}
  - {id: n2-5, system: 3, ice: true}
  - {id: n2-6, system: 4}
  - {id: store-2, system: 3, ice: true}
  - {id: hub-3, system: 3, links: [n3-1, n3-2, n3-3, n3-4, n3-5, n3-6]}
  - {id: n3-1, system: 3}
  - {id: n3-2, system: 4, links: [store-3]}
  - {id: n3-3, system: 2}
  - {id: n3-4, system: 3}
  - {id: n3-5, system: 4, ice: true}
  - {id: n3-6, system: 2}
  - {id: store-3, system: 3, ice: true}
  - {id: hub-4, system: 3, links: [n4-1, n4-2, n4-3, n4-4, n4-5, n4-6]}
  - {id: n4-1, system: 4}
  - {id: n4-2, system: 2, links: [store-4]}
  - {id: n4-3, system: 3}
  - {id: n4-4, system: 4}
  - {id: n4-5, system: 2, ice: true}
  - {id: n4-6, system: 3}
  - {id: store-4, system: 3, ice: true}
  - {id: hub-5, system: 3, links: [n5-1, n5-2, n5-3, n5-4, n5-5, n5-6]}
  - {id: n5-1, system: 2, ice: true}
  - {id: n5-2, system: 3, ice: true, links: [store-5]}
  - {id: n5-3, system: 4, ice: true}
  - {id: n5-4, system: 2, ice: true}
  - {id: n5-5, system: 3, ice: true}
  - {id: n5-6, system: 4, ice: true}
  - {id: store-5, system: 3, ice: true}
  - {id: hub-6, system: 3, links: [n6-1, n6-2, n6-3, n6-4, n6-5, n6-6]}
  - {id: n6-1, system: 3}
  - {id: n6-2, system: 4, links: [store-6]}
  - {id: n6-3, system: 2}
  - {id: n6-4, system: 3}
  - {id: n6-5, system: 4, ice: true}
  - {id: n6-6, system: 2}
  - {id: store-6, system: 3, ice: true}
goal: [search store-4]
