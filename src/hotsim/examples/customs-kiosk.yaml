# Quick hacking: everyone else rolls once to support, and then the hacker goes to work.
ruleset: sf2e
name: The customs kiosk
description: >-
  The party's crate is declared as farm machinery, and it has started to purr. There are two
  rounds to get it stamped as inspected before the officer finishes her noodles.
notes: Let each player say how their skill helps. Anything with a good story will do.
level: 3
hacking: quick
rounds: 2
party:
  - {id: wick, name: Wick, level: 3, hero_points: 1, skills: {computers: 10, perception: 6}}
  - {id: dessa, name: Dessa, level: 3, skills: {deception: 10, society: 7}}
  - {id: hob, name: Hob, level: 3, skills: {athletics: 9, intimidation: 8}}
  - {id: lio, name: Lio, level: 3, skills: {nature: 9, medicine: 9}}
access_points:
  - id: kiosk
    name: Declaration kiosk
    description: It thanks you for your patience every nine seconds.
    access: physical
    successes: 2
    hack: {computers: 20}
    countermeasures:
      - id: flag
        name: Random inspection
        description: A cheerful light comes on above the party's lane.
        failures: 2
        notice: {perception: 17, society: 15}
        disable: {computers: 20}
        effect: [alarm, lockout]
success: The crate is cleared, with a printed seal to prove it.
critical: The party's ship is listed as a trusted trader for the next year.
