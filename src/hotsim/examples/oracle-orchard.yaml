# A hybrid computer: a technological way in and a magical one. Either will do.
ruleset: sf2e
name: The oracle orchard
description: >-
  A monastery keeps its star charts in the roots of a grove of glass trees, and rents out queries
  by radio. The party needs one chart that is not for rent, before the dawn bell in four rounds.
notes: The grove is awake, and bored. It will remember anyone who was polite.
level: 6
type: hybrid
rounds: 4
party:
  - id: sef
    name: Sef
    description: A mystic who talks to plants, and waits for the answer.
    level: 6
    hero_points: 1
    skills: {nature: 14, religion: 12, perception: 12}
    ranks: {nature: expert}
    saves: {will: 14}
  - id: pell
    name: Pell
    description: A technician, working from the shuttle with her feet up.
    level: 6
    remote: true
    skills: {computers: 14, society: 12, perception: 10}
    ranks: {computers: expert}
  - id: oriel
    name: Oriel
    description: A solarian who once sang in this choir.
    level: 6
    skills: {performance: 13, religion: 11, perception: 11}
    saves: {will: 11}
access_points:
  - id: taproot
    name: The taproot
    description: Lay a hand on it, and it asks what you are for.
    type: magic
    access: physical
    successes: 3
    hack: {nature: {dc: 25, rank: expert}, religion: 28}
    vulnerabilities:
      - id: hymn
        name: The watering hymn
        description: The trees lean toward anyone who knows the second verse.
        checks: {performance: 25, religion: 25}
        lowers: 2
    countermeasures:
      - id: chorus
        name: Ringing leaves
        description: Every leaf in the grove finds the same note.
        failures: 2
        notice: {perception: 21, nature: 20}
        disable: {performance: 25, nature: 25}
        effect: alarm
        damage: 2d8+4 mental
        save: {will: 22}
        target: party
      - id: winter
        name: Sudden winter
        description: The sap withdraws, and the grove sleeps until someone wakes it.
        failures: 3
        notice: {nature: 21, religion: 21}
        disable: {religion: 25, nature: 25}
        effect: lockout
        persistent: true
  - id: relay
    name: Pilgrims' relay
    description: A public query line, forty years behind on its updates.
    type: tech
    access: remote
    successes: 3
    hack: {computers: {dc: 25, rank: trained}}
    vulnerabilities:
      - id: donors
        name: The donors' roll
        description: Patrons get a faster line, and their names are carved on the gate.
        checks: {society: 21}
        lowers: 1
    countermeasures:
      - id: silence
        name: Vow of silence
        description: The relay stops answering for a year and a day.
        failures: 2
        notice: {computers: 21, perception: 23}
        disable: {computers: 25}
        effect: lockout
success: A glass fruit ripens in moments, with the forbidden chart turning inside it.
critical: The grove adds the name of the last person who asked for it.
rewards:
  - id: seed
    name: A glass seed
    description: It holds a thousand years of tide tables for a moon that nobody can find.
    critical: true
    buyer_on_file: true
    value: 900 credits
    buyer: a cartographer who has written to the abbot eleven times
