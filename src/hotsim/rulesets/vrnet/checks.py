"""The d20 rolls: attacks, saves, a program's power and opposed checks."""

from enum import IntEnum

from hotsim.core.dice import Parts, as_total
from hotsim.core.notation import D20
from hotsim.core.play import Play
from hotsim.core.text import title
from hotsim.rulesets.vrnet import tables
from hotsim.rulesets.vrnet.avatars import Avatar

# Ten ties in a row is rarer than one in a million million, and the odds need an end to them.
MOST_TIES = 10


class Attack(IntEnum):
    MISS = 0
    HIT = 1
    THREAT = 2


def makes(total: int, natural: int, needed: int) -> bool:
    """On an attack or a save, a natural 1 fails and a natural 20 succeeds."""
    return natural == 20 or (natural != 1 and total >= needed)


def attack_result(total: int, natural: int, defense: int) -> Attack:
    return Attack.THREAT if natural == 20 else Attack(makes(total, natural, defense))


def as_multiple(total: int, natural: int, against: None) -> int:
    return tables.multiple(total)


def power(play: Play, user: Avatar, program: str, extra: int = 0) -> int:
    """`extra` multiples come from a critical hit."""
    name, level = title(program), user.levels[program]
    times = extra + play.check(
        f"{name} power", user.roller, D20, user.skill, as_multiple, None, user.audience
    )
    play.tell("power", user.audience, level=level, times=times, power=level * times)
    return level * times


def saves(play: Play, target: Avatar, save: str, dc: int) -> bool:
    name = f"{title(save)} save"
    parts = ((name, target.saves[save]),)
    saved = play.check(name, target.roller, D20, parts, makes, dc, target.audience)
    play.tell("succeeds" if saved else "fails", target.audience)
    return saved


def killer_damage(play: Play, user: Avatar, earlier: int, sniffer: int, defense: int) -> int | None:
    """One attack, after `earlier` actions in this turn. None is a miss."""
    parts: Parts = (
        *user.attack,
        ("later action", tables.LATER_ACTION * earlier),
        ("Sniffer", sniffer),
    )
    who, to = user.roller, user.audience
    result = play.check("attack", who, D20, parts, attack_result, defense, to)
    if result == Attack.MISS:
        play.tell("misses")
        return None
    critical = result == Attack.THREAT and play.check(
        "confirm", who, D20, parts, makes, defense, to
    )
    play.tell("critical" if critical else "hits")
    return power(play, user, "killer", critical)


def compared(total: int, natural: int, other: tuple[int]) -> int:
    return (total > other[0]) - (total < other[0])


def wins_opposed(play: Play, one: Avatar, other: Avatar, ties: int = 0) -> bool:
    """Opposed Computer Use. A tie goes to the higher Int, and is then rolled again."""
    name = "Computer Use"
    total = play.check(name, one.roller, D20, one.skill, as_total, None, one.audience)
    behind = play.check(name, other.roller, D20, other.skill, compared, (total,), other.audience)
    behind = behind or other.sheet.scores["int"] - one.sheet.scores["int"]
    if behind or ties == MOST_TIES:
        return behind < 0
    return play.merged(wins_opposed, one, other, ties + 1)
