# Another for best play, with three countermeasures.
ruleset: sf2e
name: The toll beacon
level: 7
rounds: 5
party:
  - {id: ash, skills: {computers: 16, perception: 12}}
  - {id: bex, skills: {computers: 13, crafting: 15, perception: 13}}
  - {id: cy, skills: {deception: 16, thievery: 14, perception: 11}}
  - {id: dov, skills: {athletics: 15, society: 13, perception: 15}}
access_points:
  - id: mast
    successes: 5
    hack: {computers: 28}
    vulnerabilities:
      - {id: keeper, checks: {deception: 23, society: 24}, lowers: 1}
      - {id: dish, checks: {athletics: 27, crafting: 27}, lowers: 2}
    countermeasures:
      - {id: flare, failures: 2, notice: {perception: 22}, disable: {thievery: 27}, effect: alarm}
      - {id: shutter, failures: 3, notice: {perception: 23}, disable: {crafting: 27, athletics: 29}, effect: lockout}
      - {id: burn, failures: 5, notice: {perception: 25, computers: 23}, disable: {computers: 28}, effect: wipe}
