# Complex hacking: several rounds, with something for everyone to do.
ruleset: sf2e
name: The salvage auction
description: >-
  Sealed bids on a derelict colony ship close in four rounds. Somebody has been paid to lose, and
  the proof is in the auction house's ledger, behind a podium in a room full of guests.
notes: The winning bidder already knows what is asleep in the ship's hold.
level: 4
rounds: 4
party:
  - id: ivo
    name: Ivo
    description: An android mechanic in a borrowed dinner jacket.
    level: 4
    hero_points: 1
    skills: {computers: 12, crafting: 10, perception: 7}
    ranks: {computers: expert}
  - id: mara
    name: Mara
    description: An envoy who has been on the guest list twice, under two names.
    level: 4
    skills: {diplomacy: 12, deception: 10, perception: 9}
    ranks: {diplomacy: expert}
  - id: tusk
    name: Tusk
    description: An operative, tonight carrying a tray.
    level: 4
    skills: {thievery: 12, stealth: 10, perception: 10}
    ranks: {thievery: expert}
    assurance: [thievery]
access_points:
  - id: podium
    name: Auctioneer's podium
    description: Real wood, with a terminal set under the gavel rest.
    access: physical
    successes: 3
    hack: {computers: {dc: 22, rank: trained}}
    vulnerabilities:
      - id: clerk
        name: Overworked clerk
        description: He has not had a break since noon, and would love to explain why.
        checks: {diplomacy: 18, deception: 19}
        lowers: 1
      - id: signet
        name: Auctioneer's signet
        description: She takes her key ring off to eat.
        checks: {thievery: 22}
        lowers: 2
    countermeasures:
      - id: chime
        name: Discreet chime
        description: A tone that only the floor staff's earpieces pick up.
        failures: 2
        notice: {perception: 18}
        disable: {thievery: 22, crafting: 22}
        effect: [alarm, One more guard drifts over to the podium.]
        persistent: true
      - id: shredder
        name: Bid shredder
        description: The house would sooner hold the sale again than have its books read.
        failures: 3
        notice: {perception: 20, computers: 18}
        disable: {computers: 22, thievery: 23}
        effect: wipe
success: Every sealed bid is open, with the payments that went to three of the bidders.
critical: The party can enter a bid of its own, dated last week.
rewards:
  - id: manifest
    name: The true manifest
    description: The derelict's cargo list, with forty cold-sleep berths that the catalogue omits.
    hint: It is stamped by an insurer that paid out on the ship as lost with all hands.
    recall: {diplomacy: 19, society: 17}
    value: 400 credits
    buyer: the insurer's fraud desk
