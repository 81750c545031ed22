"""One test: the pool, Edge, the dice that oppose it, and the watchers who roll after it."""

from typing import NamedTuple

from hotsim.core.dice import Parts, as_total, at_least, sum_of
from hotsim.core.events import EVERYONE, GM, GM_ONLY, Audience
from hotsim.core.play import Play
from hotsim.core.pool import Pool
from hotsim.core.text import title
from hotsim.rulesets.sr4.scene import Node, Scene
from hotsim.rulesets.sr4.sheets import Person
from hotsim.rulesets.sr4.state import Persona, bans, edge_left, wounds
from hotsim.rulesets.sr4.tables import BAN, COMBAT

POOL = Pool(glitches=True)
EXPLODING = Pool(exploding=True, glitches=True)
# Dice that Edge brings in after a roll, which has already glitched or not.
REROLLED, ADDED = Pool(), Pool(exploding=True)
KEEP, REROLL = "keep", "reroll"


class Roll(NamedTuple):
    name: str
    who: str
    parts: Parts
    to: Audience = GM_ONLY
    throw: Pool = POOL


class Watcher(NamedTuple):
    id: str
    roll: Roll
    hops: int


class Contest(NamedTuple):
    """What a test is up against. Net hits above `most` are all alike."""

    against: tuple[Roll, ...] = ()
    watchers: tuple[Watcher, ...] = ()
    gross: bool = False
    most: int = 1
    to: Audience = EVERYONE


def roll_of(scene: Scene, person: Person, name: str, parts: Parts, *, secret: bool = False) -> Roll:
    """The party rolls in the open, and everyone else behind the screen."""
    if person.id in scene.character:
        return Roll(name, person.id, parts, GM_ONLY if secret else EVERYONE)
    return Roll(name, person.label, parts)


def system_roll(node: Node, times: int, name: str = "System", *, ice: bool = False) -> Roll:
    part = f"System × {times}" if times > 1 else "System"
    return Roll(name, f"ICE in {node.label}" if ice else node.label, ((part, node.rating * times),))


def perception(scene: Scene, person: Person, hops: int) -> Watcher:
    # Secret for the party too: being asked to roll would say that there is something to see.
    roll = roll_of(scene, person, "perception", person.pools[COMBAT], secret=True)
    return Watcher(person.id, roll, hops)


def pool(
    scene: Scene,
    person: Person,
    me: Persona,
    base: Parts,
    node: str = "",
    *,
    counted: bool = False,
    perceiving: bool = False,
) -> Parts:
    """`counted` is for an action away from home turf."""
    parts = base
    if counted and me.actions:
        parts += (("earlier action" if me.actions == 1 else "earlier actions", -me.actions),)
    if not perceiving and (modifier := wounds(person, me)):
        parts += (("wounds", -modifier),)
    if scene.legwork and (banned := bans(scene, me, person.id, node)):
        parts += (("banned", -BAN * banned),)
    if me.help:
        parts += (("teamwork", me.help),)
    if me.pushing:
        parts += (("Edge", person.edge),)
    return parts


def own_roll(
    scene: Scene, play: Play, person: Person, me: Persona, skill: str, parts: Parts, times: int
) -> tuple[Persona, Roll | None, int]:
    """Her side of a test: her persona after it, the dice still to roll, and the hits so far.

    With Edge in hand she rolls now, and chooses before the other side's dice are thrown.
    """
    roll = roll_of(scene, person, title(skill), parts)
    if me.help or me.pushing:
        pushed, me = me.pushing, me._replace(help=0, pushing=False)
        if pushed:
            return me, roll._replace(throw=EXPLODING), 0
    if not (points := edge_left(person, me)):
        return me, roll, 0
    hits = play.check(roll.name, roll.who, POOL, parts, as_total, None, roll.to)
    misses = sum_of(parts) - hits
    asked = person.id if person.id in scene.character else GM
    options = (KEEP, REROLL) if misses > 0 else (KEEP,)
    if play.choose("reroll", asked, options, hits=hits, points=points, times=times) == KEEP:
        return me, None, hits
    play.tell("rerolls", roll.to, who=person.label)
    play.tally("edge", person.id)
    # A GM's bonus is added to this roll as it was to the first, so those dice are rerolled too.
    again = Roll(roll.name, roll.who, (("misses", misses),), roll.to, REROLLED)
    return me._replace(edge_spent=me.edge_spent + 1), again, hits


def total_hits(play: Play, roll: Roll | None, hits: int) -> int:
    if roll is None:
        return hits
    return hits + play.check(roll.name, roll.who, roll.throw, roll.parts, as_total, None, roll.to)


def left_after(play: Play, hits: int, against: tuple[Roll, ...]) -> int:
    """Nobody rolls against no hits."""
    for roll in against:
        if hits > 0:
            hits -= play.amount(roll.name, roll.who, roll.throw, roll.parts, roll.to)
    return max(0, hits)


def _net_hits(
    play: Play, roll: Roll | None, hits: int, against: tuple[Roll, ...], gross: bool
) -> tuple[int, int]:
    """The net hits, and the hits that a watcher must beat."""
    hits = total_hits(play, roll, hits)
    net = play.merged(left_after, hits, against)
    return net, hits if gross and net else net


def _noticed_by(play: Play, stealth: int, watchers: tuple[Watcher, ...]) -> frozenset[str]:
    aware = []
    for id, (name, who, parts, to, throw), hops in watchers:
        needed = stealth + 1 + hops
        if play.check(name, who, throw, parts, at_least, needed, to):
            aware.append(id)
        play.tell("needed", GM_ONLY, hits=needed)
    return frozenset(aware)


def resolve(
    play: Play, roll: Roll | None, hits: int, contest: Contest
) -> tuple[int, frozenset[str]]:
    """The net hits, and the watchers who become aware. Call it through `play.merged`."""
    net, stealth = play.merged(_net_hits, roll, hits, contest.against, contest.gross)
    attack = len(contest.against) > 1  # nothing else is both evaded and resisted
    if not net:
        play.tell("misses" if attack else "fails", contest.to)
        return 0, frozenset(watcher.id for watcher in contest.watchers)
    play.tell("lands" if attack else "succeeds", contest.to)
    play.tell("net", GM_ONLY, hits=net)
    return min(net, contest.most), play.merged(_noticed_by, stealth, contest.watchers)
