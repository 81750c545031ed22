format: 1
ruleset: sf2e
name: The cargo lift
description: >-
  The dock gang is three rounds from breaking through the shutter, and the only way off this deck is a
  freight lift that wants a foreman's code.
party:
  - id: juno
    name: Juno
    level: 2
    skills: {computers: 8, crafting: 8, perception: 5}
    saves: {reflex: 6}
    hero_points: 1
  - id: brack
    name: Brack
    level: 2
    skills: {athletics: 8, thievery: 5, perception: 7}
    saves: {reflex: 7}
notes: >-
  Run it beside a combat. Hacking or disabling takes two of a character's three actions.
rounds: 3
level: 2
access_points:
  - id: panel
    name: Call panel
    description: A dented keypad, with four of its numbers worn blank.
    access: physical
    successes: 2
    hack: {computers: {dc: 18, rank: trained}, crafting: {dc: 20}}
    countermeasures:
      - id: live-wire
        name: Live wire
        description: The foreman has wired the faceplate to the lift's motor.
        failures: 1
        notice: {perception: {dc: 15}, crafting: {dc: 14}}
        disable: {thievery: {dc: 18}, crafting: {dc: 18}}
        damage: 2d6+2 electricity
        save: {reflex: 18}
      - id: brake
        name: Emergency brake
        description: Too many wrong codes, and bolts slam into the shaft wall.
        failures: 3
        notice: {perception: {dc: 15}, computers: {dc: 15}}
        disable: {athletics: {dc: 20}, computers: {dc: 18}}
        effect: [lockout]
success: The doors grind open, and the lift will go to any deck.
critical: The lift also forgets this deck's call button, so nobody can follow.
