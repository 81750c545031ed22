"""The commands that a hacker can give."""

from functools import partial

from hotsim.core.commands import Arg, Verb
from hotsim.rulesets.futurepath import actions, legality

TAKE = Arg("number to take", choices=("10", "20"), keyword="take")


def action(verb: str, target: str, help: str) -> Verb:
    """The kind of an action's target is the action's own name."""
    aim = (Arg(target, verb, optional=True),) if target else ()
    do, refuse = partial(actions.start, verb), partial(legality.start, verb)
    return Verb(verb, help, (*aim, TAKE), do, refuse, takes_turn=True)


VERBS = (
    action("enter", "", "Defeat the next stage of security. Failing by 10 raises the alarm."),
    action("find", "file", "Search for a file. Failing costs only the time."),
    action("disable", "device", "Switch a device off. Failing raises the alarm."),
    action("enable", "device", "Switch a device on. Failing raises the alarm."),
    action("control", "device", "Work a device for this round. Failing raises the alarm."),
    action("overload", "junction", "Damage a junction. Failing raises the alarm."),
    action("infect", "virus", "Plant a virus. Failing raises the alarm, and wastes that virus."),
    action("crash", "", "Crash the system for 1d4 rounds. It drops everyone who is in."),
    action("manipulate", "record", "Alter data. One try only, and a natural 1 raises the alarm."),
    action("decrypt", "cipher", "Read a cipher. The roll is secret, and a reading can be wrong."),
    action("encrypt", "message", "Put a message into cipher."),
    action("assist", "function", "Help with one of the ship's functions."),
    Verb(
        "finish",
        "Roll now for an action in its last round. Otherwise it is rolled as the round ends.",
        (),
        actions.finish,
        legality.finish,
        takes_turn=True,
    ),
    Verb("stop", "Give up a long action. Its rounds are lost.", (), actions.stop, legality.stop),
    Verb(
        "leave",
        "Log out, and make no more stay-in rolls.",
        (),
        actions.leave,
        legality.leave,
        takes_turn=True,
    ),
)
