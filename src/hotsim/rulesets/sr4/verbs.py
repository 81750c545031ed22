"""What anyone in the matrix can do."""

from functools import partial

from hotsim.core.commands import CHARACTER, Arg, Verb
from hotsim.rulesets.sr4 import actions, combat, legality
from hotsim.rulesets.sr4.tables import LEVELS

NODE, PLACE = Arg("node", "node"), Arg("place", "place")
OPERATIONS = {
    "search": "Look through a node's files. Needs read access.",
    "edit": "Change or plant data. Needs write access.",
    "control": "Work a camera, door, turret, drone or other device. Needs write access.",
    "confuse": "Jam a drone's senses. Needs no access.",
    "block": "Stop a message from getting out. Needs read access.",
    "fake": "Send a false answer. Needs write access.",
    "account": "Leave an account that outlasts a reboot. Needs root.",
    "lockout": "Shut the defenders out of a node. Needs root.",
}

VERBS = (
    Verb(
        "hack",
        "Break into a node. Write is harder than read, and root is harder still.",
        (NODE, Arg("level", choices=tuple(LEVELS))),
        actions.hack,
        legality.hack,
    ),
    *(
        Verb(deed, help, (NODE,), partial(actions.operate, deed), partial(legality.operate, deed))
        for deed, help in OPERATIONS.items()
    ),
    Verb(
        "reboot",
        "Take a node down for a while, and throw everyone out. A hacker needs root.",
        (NODE,),
        actions.reboot,
        legality.reboot,
    ),
    Verb(
        "find",
        "Sweep for nodes out of sight, at no cost in dice. In legwork, locate a target.",
        (Arg("node", "node", optional=True),),
        actions.find,
        legality.find,
    ),
    Verb(
        "attack",
        "Fight a node's ICE, or another hacker.",
        (Arg("target", "foe"),),
        combat.attack,
        legality.attack,
    ),
    Verb(
        "follow",
        "Hack an intruder's own comlink. There it is you who loses dice.",
        (Arg("hacker", "opponent"),),
        combat.follow,
        legality.follow,
    ),
    Verb(
        "assist",
        "Once a scene, add your hits to someone's next pool.",
        (Arg("character", CHARACTER),),
        actions.assist,
        legality.assist,
    ),
    Verb(
        "edge",
        "Free: spend a point to add Edge dice to your next test, with 6s exploding.",
        (),
        actions.edge,
        legality.edge,
    ),
    Verb(
        "move",
        "Free: go to a node that you hold, or home, where you have all your dice.",
        (PLACE,),
        actions.move,
        legality.move,
    ),
    Verb(
        "wireless-off",
        "The last resort: it throws intruders out. On your own comlink, it ends your run.",
        (PLACE,),
        actions.wireless_off,
        legality.wireless_off,
    ),
)
VERB = {verb.name: verb for verb in VERBS}
