# A timed encounter: the defences multiply, so the party must take what it came for and leave.
ruleset: sf1e
name: The wasp nest
description: >-
  The derelict's crew has been dead for sixty years, and its security software has had nothing to
  do but breed. Somewhere inside is the course that the ship was flying.
notes: Describe each new wasp as a little less like software than the last.
cr: 4
party:
  - id: vey
    name: Vey
    computers: 13
    ranks: 5
    computer: 2
    persona: {deceive: -2, hack: 2, process: 2}
    security: 1
    resolve_points: 5
  - id: moss
    name: Moss
    role: support
    lead: vey
    computers: 5
    ranks: 2
    skills: {piloting: 12, perception: 9}
objectives:
  - id: bridge
    name: Bridge console
    description: The captain is still logged in.
    template: basic-node
    links: [course]
  - id: course
    name: Flight log
    description: The last entry is longer than all the others together.
    template: secure-data
    support: [piloting]
  - id: nest
    name: The nest
    description: A knot of patches upon patches, humming.
    kind: countermeasure
    resolve:
      - {skill: hack, adjust: 4, successes: 4}
    countdown: 1
    repeat: 2
    effect: {text: Something small and angry hatches., spawn: wasp, up_to: 3}
  - id: wasp
    name: Wasp
    description: A few hundred lines of code, most of them sting.
    kind: countermeasure
    resolve:
      - {skill: hack, adjust: -3}
      - {skill: deceive, adjust: -5}
    needs: any
    countdown: 1
    repeat: 1
    effect: {damage: 8, save: process}
goal: [modify course copy, leave]
