# A quiet theft: get in, take one file, cover the trace, and never wake the administrator.
ruleset: futurepath
name: The quiet ledger
description: >-
  A pawnbroker on the ring station sells pledged goods before their loans fall due. The proof is
  in his second set of books, and the cleaners have let you into the back office for two minutes.
notes: >-
  Taking 10 is often the quiet way here. Let the players find that out. If the alarm goes, his
  nephew answers it from a noodle bar.
party:
  - id: wren
    name: Wren
    ranks: 8
    modifier: 4
    gearhead: true
    wisdom: 1
    viruses: [backdoor]
  - id: osk
    name: Osk
    ranks: 3
    modifier: 1
    wisdom: 2
security: minimum
system: Pawnshop network
site: small-office
rounds: 20
admin: {name: The nephew, ranks: 4, modifier: 2}
files:
  - id: ledger
    name: Second ledger
    description: Filed somewhere among nine years of receipts.
    modifier: 3
    result: Forty-one pledges sold early, each with the buyer's name.
  - id: letters
    name: Private letters
    description: A folder that he opens every night.
    optional: true
    result: He owes the dock syndicate more than the shop is worth.
records:
  - id: log
    name: Access log
    description: It lists everyone who has opened the ledger, which will soon include you.
    after: ledger
    modifier: -9
    result: Tonight's entry now says that he opened it himself.
messages:
  - id: tip-off
    name: Note to the magistrate
    description: It has to cross the station's public relay, which the pawnbroker's friends read.
    complexity: standard
goal: [ledger, log, tip-off]
