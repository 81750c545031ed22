# Best play for four characters with a Hero Point each, in any order, over five rounds.
ruleset: sf2e
name: The tide-gate controller
level: 5
rounds: 5
party:
  - {id: ivo, level: 5, hero_points: 1, skills: {computers: 13, crafting: 11, perception: 8}}
  - {id: mara, level: 5, hero_points: 1, skills: {diplomacy: 13, deception: 11, computers: 9, perception: 10}}
  - {id: tusk, level: 5, hero_points: 1, skills: {thievery: 13, stealth: 11, perception: 11}}
  - {id: sef, level: 5, hero_points: 1, skills: {society: 12, crafting: 10, athletics: 11, perception: 12}}
access_points:
  - id: console
    access: physical
    successes: 4
    hack: {computers: {dc: 26, rank: trained}}
    vulnerabilities:
      - {id: keeper, checks: {diplomacy: 20, deception: 21}, lowers: 1}
      - {id: key, checks: {thievery: 23, stealth: 24}, lowers: 2}
      - {id: plans, checks: {society: 23, athletics: 24}, lowers: 2}
    countermeasures:
      - id: horn
        failures: 2
        notice: {perception: 19}
        disable: {thievery: 23, crafting: 23}
        effect: alarm
        persistent: true
      - id: purge
        failures: 4
        notice: {perception: 21, computers: 20}
        disable: {computers: 24, crafting: 25}
        effect: wipe
