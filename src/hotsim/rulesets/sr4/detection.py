"""An action in the network: it costs a die from then on, and someone may see it."""

from hotsim.core.events import EVERYONE, GM_ONLY, Audience
from hotsim.core.play import Play
from hotsim.core.states import joined
from hotsim.rulesets.sr4.pools import own_roll, pool, resolve
from hotsim.rulesets.sr4.rolls import Roll, Watcher
from hotsim.rulesets.sr4.scene import Scene
from hotsim.rulesets.sr4.state import (
    NOBODY,
    Persona,
    State,
    changed,
    facing_ice,
    ice_boxes,
    out,
    party_knows,
    persona,
    spent,
    with_persona,
)


def audience(scene: Scene, state: State, *ids: str) -> Audience:
    """Who may be told something that names these nodes and people."""
    return EVERYONE if all(party_knows(scene, state, id) for id in ids) else GM_ONLY


def on_home_turf(scene: Scene, who: str, place: str) -> bool:
    """A hacker's own comlink, and for a guard the network too."""
    return place in ("", who) or (who not in scene.hacks and place in scene.node)


def watchers(scene: Scene, state: State, me: Persona, node: str) -> tuple[Watcher, ...]:
    """Those who watch a node, and are not yet aware of her."""
    found = []
    if node not in me.seen_by and ice_boxes(scene, state, node):
        found.append(Watcher(node, scene.node[node].ice_roll("perception", 2), 0))
    for guard in scene.guards:
        if guard.id not in me.seen_by:
            hops = scene.hops[guard.id].get(node)
            if hops is not None and not out(guard, persona(scene, state, guard.id)):
                found.append(Watcher(guard.id, guard.perception, hops))
    return tuple(found)


def act(
    scene: Scene,
    state: State,
    play: Play,
    who: str,
    place: str,
    base: Roll,
    against: tuple[Roll, ...],
    times: int,
    *,
    most: int = 1,
) -> tuple[State, int]:
    """Spend a pass on a test at a node or a comlink, and return the net hits.

    `times` is how hard it looks to whoever weighs up Edge: 0 for unopposed, up to 4.
    """
    person, me = scene.person[who], persona(scene, state, who)
    counted = not (scene.legwork or on_home_turf(scene, who, place))
    dice = pool(scene, person, me, base, place, counted=counted)
    me, roll, hits = own_roll(play, person, me, dice, times)
    eyes = watchers(scene, state, me, place) if counted and who in scene.hacks else ()
    to = audience(scene, state, who) if play.telling else EVERYONE
    net, aware = play.merged(resolve, roll, hits, against, eyes, scene.stealth == "gross", most, to)

    play.tally("actions", who)
    if counted:
        me = changed(me, actions=me.actions + 1)
    # In legwork she goes on until she fails.
    state = (with_persona if scene.legwork and net else spent)(scene, state, who, me)
    return alert(scene, state, play, who, aware, place) if aware else state, net


def alert(
    scene: Scene, state: State, play: Play, who: str, aware: frozenset[str], place: str
) -> State:
    """These watchers become aware of a hacker."""
    hackers = [persona(scene, state, id) for id in scene.hacks]
    already = NOBODY.union(*[each.seen_by for each in hackers])
    if not already:
        for number in range(max(1, sum(h.actions for h in hackers)), scene.charted_actions + 1):
            play.tally("seen", str(number))
    for id in sorted(aware):
        if id not in already:
            play.tally("aware", id)
        if play.telling:
            to, hacker = EVERYONE if scene.defence else GM_ONLY, scene.person[who].label
            if id in scene.node:
                play.tell("ice-aware", to, name=scene.label(id), who=hacker)
            else:
                watcher = scene.person[id].label
                play.tell("aware", to, watcher=watcher, who=hacker, where=scene.label(place))
    if scene.defence:
        # Whoever sees it warns the rest of the team.
        aware = aware.union(scene.character)
    me = persona(scene, state, who)
    state = with_persona(scene, state, who, changed(me, seen_by=joined(me.seen_by, *aware)))
    return meet_ice(scene, state, play, who)


def meet_ice(scene: Scene, state: State, play: Play, who: str) -> State:
    """Aware ICE shows itself once she is in its node."""
    if not play.telling:
        return state
    me, met = persona(scene, state, who), state.aftermath.ice_met
    if not facing_ice(scene, state, me) or (who, me.at) in met:
        return state
    play.tell("ice-appears", name=scene.label(me.at), who=scene.person[who].label)
    return state._replace(aftermath=state.aftermath._replace(ice_met=met | {(who, me.at)}))


def enter(scene: Scene, state: State, play: Play, who: str, place: str) -> State:
    me = persona(scene, state, who)
    if me.at == place:
        return state
    return meet_ice(scene, with_persona(scene, state, who, changed(me, at=place)), play, who)
