format: 1
ruleset: futurepath
name: Cold smelter
description: >-
  The Kessary smelter casts hulls for a fleet that will blockade your home moon. The shift has gone to
  supper, and for a few minutes nobody is standing near the furnace.
party:
  - id: ives
    name: Ives
    ranks: 11
    modifier: 4
    gearhead: true
    reflex: 3
    viruses:
      - name: Slag
        base: defective
        stealth: 1
        potency: 1
        id: slag
        crafted: true
      - {base: spam-o-tron, id: spam-o-tron}
  - {id: marlo, name: Marlo, ranks: 7, modifier: 3, reflex: 5}
notes: >-
  Once the alarm is up, try having Dace identify before she denies. If she learns where the van is parked,
  the party has a second problem.
rounds: 14
stages:
  - id: office
    name: Site office
    description: Rotas, invoices and the keys to the yard.
    security: basic
  - id: plant
    name: Plant control
    description: Every valve and coil in the works, behind a better lock.
    security: average
site: large-office
system: Kessary smelter
admin:
  ranks: 9
  modifier: 4
  name: Controller Dace
  notes: She has stopped two such attempts, and keeps a tally on her mug.
goal: [rota, sprinklers, furnace]
files:
  - id: rota
    name: Shift rota
    description: Nobody is to be hurt, so you must be sure that the casting floor stays empty.
    modifier: -2
    result: The floor is clear until the half hour.
    stage: office
devices:
  - id: sprinklers
    name: Quench sprinklers
    description: Left running, they would cool the furnace before any harm was done.
    result: The pipes knock twice and go quiet.
    stage: office
junctions:
  - id: furnace
    name: Furnace coils
    description: Built to shrug off a surge, but not two.
    after: rota
    successes: 2
    result: The melt freezes in the crucible. It will take a year to chip out.
    damage: 4d6 fire
    radius: 30
    reflex: 15
    enemies: {patrol-drone: 2}
machinery: true
