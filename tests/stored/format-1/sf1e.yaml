format: 1
ruleset: sf1e
name: The impound lot
description: >-
  The party's ship is clamped to berth nine over a parking fine from another century. The night clerk
  has gone for tea, and has left his terminal on.
party:
  - id: pell
    name: Pell
    computers: 10
    ranks: 3
    persona: {deceive: -2, hack: 2, process: 1}
    resolve_points: 4
  - id: oro
    name: Oro
    role: support
    lead: pell
    computers: 4
    ranks: 1
    skills: {perception: 8, piloting: 9, bluff: 7}
notes: >-
  The clerk is back after five phases. If the pager goes off he is back annoyed, with a friend.
rounds: 5
cr: 2
length: short
objectives:
  - id: login
    name: Staff login
    description: The password hint is "the usual".
    template: basic-node
    kind: node
    resolve:
      - {skill: hack, adjust: -2, successes: 1}
      - {skill: process, adjust: 0, successes: 1}
    support: [perception]
    links: [clamps]
  - id: clamps
    name: Berth clamps
    description: Forty switches, and the labels have worn off.
    kind: module
    resolve:
      - {skill: hack, successes: 2}
      - {skill: process, adjust: -1, successes: 2}
    support: [piloting, engineering]
    success: {text: Berth nine lets go with a bang that is felt three decks up.}
    data: false
  - id: pager
    name: Idle-desk pager
    description: It wonders why someone is typing so much faster than the clerk does.
    kind: countermeasure
    resolve: [{skill: deceive, adjust: -2, successes: 2}]
    support: [bluff]
    countdown: d2+2
    effect:
      text: The clerk's pager buzzes, and the terminal turns suspicious.
      dcs: 2
goal: [resolve clamps]
