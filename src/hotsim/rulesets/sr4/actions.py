"""What a hacker does to a node, and how a node is taken off the air."""

from collections.abc import Iterable, Iterator

from hotsim.core.events import EVERYONE, GM_ONLY
from hotsim.core.play import Play
from hotsim.core.states import joined
from hotsim.core.text import listed
from hotsim.rulesets.sr4.combat import ice_attacks
from hotsim.rulesets.sr4.detection import act, audience, enter
from hotsim.rulesets.sr4.pools import left_after, own_roll, pool, total_hits
from hotsim.rulesets.sr4.rolls import Roll
from hotsim.rulesets.sr4.scene import HOME, Scene
from hotsim.rulesets.sr4.sheets import Person
from hotsim.rulesets.sr4.state import (
    Persona,
    State,
    bans,
    changed,
    count_of,
    down,
    in_reach,
    persona,
    spent,
    with_access,
    with_count,
    with_persona,
)
from hotsim.rulesets.sr4.tables import (
    BAN,
    COMPUTER,
    FIND,
    FOUND,
    LEVEL_NAMES,
    LEVELS,
    MOST_HELP,
    READ,
    WARFARE,
    reboot_rounds,
    reboot_time,
    test_for,
)


def hack(scene: Scene, state: State, play: Play, who: str, id: str, level: str) -> State:
    state, net = _attempt(scene, state, play, who, id, level)
    if not net:
        return state
    if play.telling:
        name = scene.person[who].label
        play.tell("holds", audience(scene, state, who), who=name, level=level, name=scene.label(id))
    state = grant(scene, state, play, who, id, LEVELS[level])
    return state if scene.legwork else enter(scene, state, play, who, id)


def grant(scene: Scene, state: State, play: Play, who: str, id: str, level: int) -> State:
    """With access to a node comes the list of its links."""
    state = with_persona(scene, state, who, with_access(persona(scene, state, who), id, level))
    for deed in LEVEL_NAMES[READ : level + 1]:
        state = achieve(scene, state, play, deed, id)
    return look_around(scene, state, play, id) if level >= READ else state


def look_around(scene: Scene, state: State, play: Play, id: str) -> State:
    return discover(scene, state, play, scene.seen_from[id])


def discover(scene: Scene, state: State, play: Play, ids: Iterable[str]) -> State:
    if not (new := frozenset(ids).difference(scene.in_sight, state.found)):
        return state
    for id in sorted(new) if play.telling and not scene.defence else ():
        play.tell("found", name=scene.label(id), text=scene.node[id].description)
        for sign in signposts(scene, id):
            play.tell("signpost", text=sign)
    return state._replace(found=joined(state.found, *new))


def signposts(scene: Scene, id: str) -> Iterator[str]:
    """What the hackers can tell about a node that they know of, and all that `sensible` uses."""
    if any(goal.node == id for goal in scene.goals):
        yield "This is a target"
    for place, goal in enumerate(scene.goals if scene.signposts else ()):
        names = [each.label for each in scene.hackers if id in scene.routes[each.id][place]]
        if names and goal.node != id:
            which = f" to goal {place + 1}" if len(scene.goals) > 1 else ""
            whose = f" for {listed(names)}" if len(names) < len(scene.hackers) else ""
            yield f"The way{which} leads through here{whose}"


def achieve(scene: Scene, state: State, play: Play, deed: str, id: str) -> State:
    if (deed, id) not in scene.goals or (deed, id) in state.done:
        return state
    play.tally("goals", f"{deed} {id}")
    return state._replace(done=joined(state.done, (deed, id)))


def operate(deed: str, scene: Scene, state: State, play: Play, who: str, id: str) -> State:
    """Any action on a node but hacking it."""
    state, net = _attempt(scene, state, play, who, id, deed)
    if not net:
        return state
    node, state = scene.node[id], achieve(scene, state, play, deed, id)
    if play.telling:
        to = audience(scene, state, who)
        deeds = state.aftermath.deeds | {(deed, id)} if to is EVERYONE else state.aftermath.deeds
        state = state._replace(aftermath=state.aftermath._replace(deeds=deeds))
        if deed == "search" and node.data:
            play.tell("data", to, text=node.data)
    if deed == "account":
        me = persona(scene, state, who)
        return with_persona(scene, state, who, me._replace(accounts=me.accounts | {id}))
    if deed == "lockout":
        play.tell("locked", name=node.label)
        people = (
            me._replace(at="") if me.at == id and each not in scene.hacks else me
            for each, me in zip(scene.person, state.people, strict=True)
        )
        return state._replace(people=tuple(people), locked=state.locked | {id})
    return restart(scene, state, play, id) if deed == "reboot" else state


def _attempt(
    scene: Scene, state: State, play: Play, who: str, id: str, deed: str
) -> tuple[State, int]:
    node, person = scene.node[id], scene.person[who]
    skill, times, _ = test_for(deed, node.equipment)
    if play.telling:
        kind = "hack" if deed in LEVELS else deed
        play.tell(kind, audience(scene, state, who), who=person.label, name=node.label, level=deed)
    if not scene.legwork and (id, READ) in persona(scene, state, who).access:
        state = enter(scene, state, play, who, id)
    against = (node.roll(times),) if times else ()
    state, net = act(scene, state, play, who, id, person.pools[skill], against, times)
    return _ban(scene, state, play, who, id) if scene.legwork and not net else state, net


def _ban(scene: Scene, state: State, play: Play, who: str, id: str) -> State:
    me = with_access(persona(scene, state, who), id, FOUND - 1)
    me = me._replace(bans=with_count(me.bans, id, count_of(me.bans, id) + 1))
    dice = BAN * bans(scene, me, who, id)
    play.tell("banned", who=scene.person[who].label, name=scene.label(id), dice=dice)
    play.tally("bans", who)
    return spent(scene, state, who, me)._replace(spoiled=True)


def signals(scene: Scene, state: State, who: str) -> list[str]:
    """The hidden nodes that she could find from where she is."""
    me = persona(scene, state, who)
    return [
        node.id
        for node in scene.nodes
        if node.hidden
        and node.id not in state.found
        and not down(state, node.id)
        and in_reach(scene, me, who, node.id)
    ]


def find(scene: Scene, state: State, play: Play, who: str, target: str) -> State:
    """One roll, which each signal opposes by itself. It is perception, so nobody notices."""
    person, me, to = scene.person[who], persona(scene, state, who), audience(scene, state, who)
    name = scene.label(target) if target else "hidden nodes"
    play.tell("find", to, who=person.label, name=name)
    dice = pool(scene, person, me, person.pools[WARFARE], target, perceiving=True)
    me, roll, hits = own_roll(play, person, me, dice, FIND.times)
    ids = (target,) if target else signals(scene, state, who)
    rolls = tuple((id, scene.node[id].roll(FIND.times)) for id in ids)
    found = play.merged(_beaten, roll, hits, rolls)
    play.tally("actions", who)
    if not target:
        if not found:
            play.tell("finds-nothing", to)
        return discover(scene, spent(scene, state, who, me), play, found)
    play.tell("success" if found else "failure")
    if not found:
        return _ban(scene, with_persona(scene, state, who, me), play, who, target)
    return with_persona(scene, state, who, with_access(me, target, FOUND))


def _beaten(
    play: Play, roll: Roll | None, hits: int, rolls: tuple[tuple[str, Roll], ...]
) -> tuple[str, ...]:
    hits = total_hits(play, roll, hits)
    return tuple(id for id, system in rolls if play.merged(_beats, hits, system))


def _beats(play: Play, hits: int, system: Roll) -> bool:
    return left_after(play, hits, (system,)) > 0


def move(scene: Scene, state: State, play: Play, who: str, place: str) -> State:
    person = scene.person[who]
    if scene.parting_shot and who in state.acted:
        state = ice_attacks(scene, state, play, person)
    if play.telling and place == HOME:
        play.tell("goes-home", audience(scene, state, who), who=person.label)
    elif play.telling:
        play.tell("moves", audience(scene, state, who), who=person.label, name=scene.label(place))
    return enter(scene, state, play, who, "" if place == HOME else place)


def edge(scene: Scene, state: State, play: Play, who: str) -> State:
    person, me = scene.person[who], persona(scene, state, who)
    to = EVERYONE if person.in_party else GM_ONLY
    play.tell("pushes", to, who=person.label, dice=person.edge)
    play.tally("edge", who)
    return with_persona(scene, state, who, changed(me, pushing=True, edge_spent=me.edge_spent + 1))


def assist(scene: Scene, state: State, play: Play, who: str, other: str) -> State:
    person, me = scene.person[who], persona(scene, state, who)
    her, name = persona(scene, state, other), scene.person[other].label
    play.tell("assists", who=person.label, name=name)
    dice = play.merged(_help, assisting(scene, person, me), her.help)
    play.tell("helped", name=name, dice=dice)
    play.tally("help", who, dice - her.help)
    state = with_persona(scene, state, other, changed(her, help=dice))
    return spent(scene, state, who, changed(me, assisted=True))


def assisting(scene: Scene, person: Person, me: Persona) -> Roll:
    """Edge and help that she has in hand are kept for a test of her own."""
    return pool(scene, person, changed(me, pushing=False, help=0), person.pools[COMPUTER])


def _help(play: Play, roll: Roll, so_far: int) -> int:
    return min(MOST_HELP, total_hits(play, roll, so_far))


def reboot(scene: Scene, state: State, play: Play, who: str, id: str) -> State:
    """A hacker with root rolls for it. Those whose node it is just press the switch."""
    if who in scene.hacks:
        return operate("reboot", scene, state, play, who, id)
    name = scene.person[who].label
    play.tell("reboot", audience(scene, state, who, id), who=name, name=scene.label(id))
    return restart(scene, state._replace(acted=state.acted | {who}), play, id)


def restart(scene: Scene, state: State, play: Play, id: str) -> State:
    node = scene.node[id]
    play.tell("rebooting", audience(scene, state, id), name=node.label)
    # The time gives the rating away.
    time = reboot_time(node.rating, mobile=node.carried)
    play.tell("reboot-time", EVERYONE if scene.defence else GM_ONLY, time=time)
    rounds = reboot_rounds(node.rating, mobile=node.carried)
    state = eject(scene, state, id, keep_accounts=True)
    return state._replace(rebooting=with_count(state.rebooting, id, rounds))


def wireless_off(scene: Scene, state: State, play: Play, who: str, place: str) -> State:
    state, name = state._replace(acted=state.acted | {who}), scene.person[who].label
    if place == HOME:
        play.tell("pulls-out", audience(scene, state, who), who=name)
        return switch_off(scene, state, play, who)
    to = audience(scene, state, who, place)
    play.tell("switches-off", to, who=name, name=scene.label(place))
    play.tally("switched-off", who)
    return switch_off(scene, state, play, place)


def switch_off(scene: Scene, state: State, play: Play, id: str) -> State:
    """A node, or the comlink of the person with this id."""
    to, state = audience(scene, state, id), eject(scene, state, id, keep_accounts=False)
    if id in scene.node:
        play.tell("wireless-off", to, name=scene.label(id))
        state = state._replace(wireless_off=state.wireless_off | {id})
    else:
        play.tell("offline", to, who=scene.person[id].label)
        me = changed(persona(scene, state, id), at="", offline=True)
        state = with_persona(scene, state, id, me)
    play.tell("wireless-cost", to)
    return state


def eject(scene: Scene, state: State, id: str, *, keep_accounts: bool) -> State:
    def ejected(me: Persona) -> Persona:
        if not (keep_accounts and id in me.accounts):
            me = with_access(me, id, FOUND - 1)._replace(accounts=me.accounts - {id})
        return me._replace(at="") if me.at == id else me

    return state._replace(
        people=tuple(map(ejected, state.people)),
        locked=state.locked - {id},
        spoiled=state.spoiled or (scene.defence and id in scene.node),
    )
