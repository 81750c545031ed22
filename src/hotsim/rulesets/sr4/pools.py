"""One test: the pool, Edge, the dice that oppose it, and the watchers who roll after it."""

from functools import lru_cache

from hotsim.core.dice import as_total, at_least
from hotsim.core.events import GM_ONLY, Audience
from hotsim.core.play import Play
from hotsim.rulesets.sr4.rolls import EXPLODING, POOL, REROLLED, Roll, Watcher, roll_of
from hotsim.rulesets.sr4.scene import Scene
from hotsim.rulesets.sr4.sheets import Person
from hotsim.rulesets.sr4.state import Persona, bans, changed, edge_left, wounds
from hotsim.rulesets.sr4.tables import BAN

KEEP, REROLL = "keep", "reroll"


def pool(
    scene: Scene,
    person: Person,
    me: Persona,
    base: Roll,
    node: str = "",
    *,
    counted: bool = False,
    perceiving: bool = False,
) -> Roll:
    """`counted` is for an action away from home turf."""
    return _modified(
        base,
        me.actions if counted else 0,
        0 if perceiving else wounds(person, me),
        bans(scene, me, person.id, node) if scene.legwork else 0,
        me.help,
        person.edge if me.pushing else 0,
    )


@lru_cache(maxsize=10_000)
def _modified(base: Roll, actions: int, wounds: int, bans: int, help: int, edge: int) -> Roll:
    modifiers = (
        ("earlier action" if actions == 1 else "earlier actions", -actions),
        ("for wounds", -wounds),
        ("for being banned", -BAN * bans),
        ("teamwork", help),
        ("Edge", edge),
    )
    parts = (*base.parts, *((name, dice) for name, dice in modifiers if dice))
    return roll_of(base.name, base.who, parts, base.to, EXPLODING if edge else POOL)


def own_roll(
    play: Play, person: Person, me: Persona, roll: Roll, times: int
) -> tuple[Persona, Roll | None, int]:
    """Her side of a test: her persona after it, the dice still to roll, and the hits so far.

    With Edge in hand she rolls now, and chooses before the other side's dice are thrown.
    """
    points = 0 if me.pushing else edge_left(person, me)
    if me.help or me.pushing:
        me = changed(me, help=0, pushing=False)
    if not points:
        return me, roll, 0
    hits = total_hits(play, roll)
    misses = roll.dice - hits
    options = (KEEP, REROLL) if misses > 0 else (KEEP,)
    if play.choose("reroll", person.player, options, hits=hits, points=points, times=times) == KEEP:
        return me, None, hits
    play.tell("rerolls", roll.to, who=person.label)
    play.tell("keeps", roll.to, hits=hits)
    play.tally("edge", person.id)
    # A GM's bonus is added to this roll as it was to the first, so those dice are rerolled too.
    again = roll_of(roll.name, roll.who, (("that missed", misses),), roll.to, REROLLED)
    return changed(me, edge_spent=me.edge_spent + 1), again, hits


def total_hits(play: Play, roll: Roll | None, hits: int = 0) -> int:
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
    for id, roll, hops in watchers:
        needed = stealth + 1 + hops
        if play.check(roll.name, roll.who, roll.throw, roll.parts, at_least, needed, roll.to):
            aware.append(id)
        play.tell("needed", GM_ONLY, hits=needed)
    return frozenset(aware)


def resolve(
    play: Play,
    roll: Roll | None,
    hits: int,
    against: tuple[Roll, ...],
    watchers: tuple[Watcher, ...],
    gross: bool,
    most: int,
    to: Audience,
) -> tuple[int, frozenset[str]]:
    """The net hits up to `most`, and the watchers who become aware. Call it through `merged`."""
    net, stealth = play.merged(_net_hits, roll, hits, against, gross)
    attack = len(against) > 1  # nothing else is both evaded and resisted
    if not net:
        play.tell("attack-fails" if attack else "failure", to)
        return 0, frozenset(watcher.id for watcher in watchers)
    play.tell("attack-lands" if attack else "success", to)
    play.tell("net", GM_ONLY, hits=net)
    return min(net, most), play.merged(_noticed_by, stealth, watchers)
