# A long encounter for five, with a fake shell on the way in and a counterhacker behind it.
ruleset: sf1e
name: The seed vault
description: >-
  Verdance Agricultural holds the only record of a grain that can grow on Kessik's salt flats, and
  would rather the colony went on buying flour. The party has a maintenance port, and four phases
  before the shift changes.
notes: >-
  The catalogue is a fake shell. If it fools them, they leave with the genome of an ornamental
  cabbage, and find out at harvest.
cr: 6
rounds: 4
length: long
party:
  - id: ines
    name: Ines
    description: A mechanic, with a rig that she built herself.
    computers: 18
    ranks: 7
    computer: 3
    persona: {deceive: -3, hack: 3, process: 3}
    faster_hacking: true
    resolve_points: 7
  - id: tamb
    name: Tamb
    description: An envoy who talks to computers as he does to everyone.
    computers: 14
    ranks: 7
    persona: {deceive: 3, hack: -1}
    bonus_die: d6
    resolve_points: 7
  - {id: rook, name: Rook, role: support, lead: ines, computers: 5, ranks: 1, skills: {perception: 15}}
  - {id: sae, name: Sae, role: support, lead: ines, computers: 6, ranks: 2, skills: {life-science: 16}}
  - {id: gund, name: Gund, role: support, lead: tamb, computers: 4, ranks: 1, skills: {intimidate: 14, engineering: 12}}
objectives:
  - id: port
    name: Maintenance port
    description: It expects an irrigation robot, and asks about soil moisture.
    template: basic-node
    resolve:
      - {skill: hack, adjust: -2, successes: 2}
      - {skill: process, successes: 1}
    support: [perception, engineering]
    links: [catalogue, warden]
  - id: catalogue
    name: Cultivar catalogue
    description: Nine thousand plants, each with a cheerful slogan.
    template: fake-shell
    support: [perception, life-science]
    links: [genome]
  - id: warden
    name: Night warden
    description: Someone else is logged in, and has just stopped typing.
    template: counterhacker
    support: [intimidate]
  - id: genome
    name: Saltgrain genome
    description: Filed under "Discontinued".
    template: secure-data
    resolve:
      - {skill: hack, successes: 2}
      - {skill: process, successes: 2}
    support: [life-science]
  - id: audit
    name: Licence audit
    description: It counts the seats in use, and will soon find five too many.
    kind: countermeasure
    resolve:
      - {skill: deceive, successes: 3}
      - {skill: process, successes: 2}
    countdown: 1d2+2
    effect: Verdance's lawyers now have the party's signatures on file.
goal: [resolve genome, modify genome copy]
