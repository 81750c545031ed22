"""An action in the network: it costs a die from then on, and someone may see it."""

from hotsim.core.dice import Parts
from hotsim.core.events import EVERYONE, GM_ONLY, Audience
from hotsim.core.play import Play
from hotsim.rulesets.sr4.pools import (
    Contest,
    Roll,
    Watcher,
    own_roll,
    perception,
    pool,
    resolve,
    system_roll,
)
from hotsim.rulesets.sr4.scene import Scene
from hotsim.rulesets.sr4.state import (
    Persona,
    State,
    facing_ice,
    ice_boxes,
    out,
    party_knows,
    persona,
    seen,
    spent,
    with_persona,
)


def audience(scene: Scene, state: State, id: str) -> Audience:
    """Who is told what happens to a node, or what a person does."""
    return EVERYONE if party_knows(scene, state, id) else GM_ONLY


def on_home_turf(scene: Scene, who: str, place: str) -> bool:
    """A hacker's own comlink, and for a guard the network too."""
    return place in ("", who) or (who not in scene.hacks and place in scene.node)


def watchers(scene: Scene, state: State, me: Persona, node: str) -> tuple[Watcher, ...]:
    """Those who watch a node, and are not yet aware of her."""
    found = []
    if node not in me.seen_by and ice_boxes(scene, state, node):
        found.append(Watcher(node, system_roll(scene.node[node], 2, "perception", ice=True), 0))
    for guard in scene.guards:
        if guard.id not in me.seen_by:
            hops = scene.hops[guard.id].get(node)
            if hops is not None and not out(guard, persona(scene, state, guard.id)):
                found.append(perception(scene, guard, hops))
    return tuple(found)


def act(
    scene: Scene,
    state: State,
    play: Play,
    who: str,
    place: str,
    skill: str,
    against: tuple[Roll, ...],
    times: int,
    *,
    most: int = 1,
    base: Parts = (),
) -> tuple[State, int]:
    """Spend a pass on a test at a node or a comlink, and return the net hits.

    `times` is how hard it looks to whoever weighs up Edge: 0 for unopposed, up to 4.
    """
    person, me = scene.person[who], persona(scene, state, who)
    counted = not (scene.legwork or on_home_turf(scene, who, place))
    parts = pool(scene, person, me, base or person.pools[skill], place, counted=counted)
    me, roll, hits = own_roll(scene, play, person, me, skill, parts, times)
    eyes = watchers(scene, state, me, place) if counted and who in scene.hacks else ()
    to = audience(scene, state, who) if play.telling else EVERYONE
    contest = Contest(against, eyes, scene.stealth == "gross", most, to)
    net, aware = play.merged(resolve, roll, hits, contest)

    play.tally("actions", who)
    if counted:
        me = Persona(me.at, me.actions + 1, *me[2:])
    # In legwork she goes on until she fails.
    state = (with_persona if scene.legwork and net else spent)(scene, state, who, me)
    return alert(scene, state, play, who, aware, place) if aware else state, net


def alert(
    scene: Scene, state: State, play: Play, who: str, aware: frozenset[str], place: str
) -> State:
    """These watchers become aware of a hacker."""
    hackers = [persona(scene, state, id) for id in scene.hacks]
    if not seen(scene, state):
        for number in range(max(1, sum(h.actions for h in hackers)), scene.charted_actions + 1):
            play.tally("seen", str(number))
    for id in sorted(aware):
        if not any(id in each.seen_by for each in hackers):
            play.tally("aware", id)
        if play.telling:
            name = f"ICE in {scene.label(id)}" if id in scene.node else scene.person[id].label
            to = EVERYONE if scene.defence else GM_ONLY
            hacker, where = scene.person[who].label, scene.label(place)
            play.tell("aware", to, watcher=name, who=hacker, where=where)
    if scene.defence:
        # Whoever sees it warns the rest of the team.
        aware = aware.union(scene.character)
    me = persona(scene, state, who)
    state = with_persona(scene, state, who, me._replace(seen_by=me.seen_by | aware))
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
    return meet_ice(scene, with_persona(scene, state, who, Persona(place, *me[1:])), play, who)
