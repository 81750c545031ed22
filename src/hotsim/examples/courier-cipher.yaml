# A cipher under fire: no system to break into, only time, and the risk of reading it wrong.
ruleset: futurepath
name: The dead courier's cipher
description: >-
  The courier did not survive the ambush, but her orders did. One of two landing pads has a
  shuttle on it and the other is mined. The barricade will hold for about a minute and a half.
notes: >-
  Run it beside a combat. Anyone who picks up a gun loses their place in the cipher:
  gm edit sable.fighting true
party:
  - id: sable
    name: Sable
    ranks: 6
    modifier: 3
    wisdom: 3
  - id: tamsin
    name: Tamsin
    ranks: 4
    modifier: 2
    wisdom: 0
under_fire: true
rounds: 15
ciphers:
  - id: orders
    name: Courier's orders
    description: Six lines of five-letter groups. Her half-burnt codebook is some help.
    complexity: advanced
    advantage: 1
    text: The shuttle waits on the north pad. Keep off the south.
    false_reading: The shuttle waits on the south pad. Keep off the north.
messages:
  - id: hail
    name: Call to the pilot
    description: She will lift off at the first word that she hears in the clear.
    complexity: standard
ship:
  - id: jammer
    name: Drone jamming
    description: Your ship, in orbit, can blind the spotter drone if someone gives it the frequency.
    function: jam
    dc: 16
    result: The mortar fire starts to fall wide.
goal: [orders, hail, jammer]
