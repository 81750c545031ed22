"""The order of a pass: ICE, then hackers, then defenders. The GM's side acts from here."""

from collections.abc import Callable

from hotsim.core.commands import END, Command
from hotsim.core.events import GM
from hotsim.core.play import Play
from hotsim.rulesets.sr4.combat import ice_attacks
from hotsim.rulesets.sr4.detection import audience
from hotsim.rulesets.sr4.endings import outcome
from hotsim.rulesets.sr4.legality import shut_out, wireless_off
from hotsim.rulesets.sr4.scene import Scene
from hotsim.rulesets.sr4.sheets import Defender
from hotsim.rulesets.sr4.state import (
    NOBODY,
    Persona,
    State,
    can_act,
    facing_ice,
    out,
    persona,
    wounds,
)
from hotsim.rulesets.sr4.tables import COMBAT, HACKING, PASSES, READ
from hotsim.rulesets.sr4.verbs import VERB

GO, HOLD, SWITCH = "go", "hold", "wireless-off"
PURSUITS = ("attack", "follow", "")
FREE = ("move", "edge")

# What the intruders do next, short of those whom the GM holds back.
Intent = Callable[[State, frozenset[str]], Command]


def carry_out(scene: Scene, state: State, play: Play, who: str, verb: str, *args: str) -> State:
    after: State = VERB[verb].do(scene, state, play, who, *args)
    return after


def open_pass(scene: Scene, state: State, play: Play, intent: Intent) -> State:
    targets: dict[str, tuple[str, ...]] = {}
    for hacker in scene.hackers:
        her = state.people[scene.place[hacker.id]]
        if her.seen_by and facing_ice(scene, state, her) and not out(hacker, her):
            targets[her.at] = (*targets.get(her.at, ()), hacker.id)
    # ICE has one attack a pass, however many it is aware of.
    for node, ids in targets.items():
        target = play.choose("ice-target", GM, ids, name=scene.label(node))
        state = ice_attacks(scene, state, play, scene.person[target])
    return _intruders_act(scene, state, play, intent) if scene.defence else state


def close_pass(scene: Scene, state: State, play: Play, intent: Intent) -> State:
    for defender in scene.defenders:
        me = persona(scene, state, defender.id)
        if can_act(state, defender, me) and not defender.benched:
            state = _defender_acts(scene, state, play, defender, me)
    if state.initiative_pass < PASSES and not scene.legwork:
        state = state._replace(initiative_pass=state.initiative_pass + 1, acted=NOBODY)
        play.tell("pass", number=state.initiative_pass)
        return open_pass(scene, state, play, intent)
    play.end_round()
    state = state._replace(initiative_pass=1, acted=NOBODY)
    if scene.defence and scene.rounds:
        state = state._replace(held_for=state.held_for + 1)
    if state.rebooting:
        for id in sorted(id for id, rounds in state.rebooting if rounds == 1):
            play.tell("back-up", audience(scene, state, id), name=scene.label(id))
        left = frozenset((id, rounds - 1) for id, rounds in state.rebooting if rounds > 1)
        state = state._replace(rebooting=left)
    return state


def _intruders_act(scene: Scene, state: State, play: Play, intent: Intent) -> State:
    held = NOBODY
    while not outcome(scene, state) and (command := intent(state, held)) != END:
        if command.verb not in FREE:
            who, what = scene.person[command.actor].label, " ".join((command.verb, *command.args))
            if play.choose("intruder", GM, (GO, HOLD), name=who, what=what.strip()) == HOLD:
                held |= {command.actor}
                continue
        state = carry_out(scene, state, play, command.actor, command.verb, *command.args)
    return state


def _defender_acts(
    scene: Scene, state: State, play: Play, defender: Defender, me: Persona
) -> State:
    target, fight = "", ""
    for hacker in scene.hackers:
        her = persona(scene, state, hacker.id)
        if defender.id in her.seen_by and not out(hacker, her):
            way = _pursuit(scene, state, defender, me, hacker.id, her.at)
            # Someone whom he can attack comes before someone whom he must follow.
            if not target or PURSUITS.index(way) < PURSUITS.index(fight):
                target, fight = hacker.id, way
    if not target:
        return state

    aims = {fight: target, HOLD: ""} if fight else {HOLD: ""}
    if (play.telling or defender.when_aware == SWITCH) and (
        node := _switch(scene, state, defender, target)
    ):
        aims[SWITCH] = node
    options = tuple(aims)
    if defender.when_aware != "attack":
        options = tuple(sorted(options, key=lambda word: word != defender.when_aware))
    name = scene.person[target].label
    verb = play.choose("defender", GM, options, name=defender.label, hacker=name)
    if verb == HOLD:
        return state
    return carry_out(scene, state, play, defender.id, verb, aims[verb])


def _pursuit(
    scene: Scene, state: State, defender: Defender, me: Persona, hacker: str, place: str
) -> str:
    """The way to get at a hacker, if there is one and he has dice for it."""
    if place and shut_out(scene, state, defender.id, place):
        return ""
    verb, skill = (
        ("attack", COMBAT) if place or (hacker, READ) in me.access else ("follow", HACKING)
    )
    return (
        verb if defender.dice[skill] > wounds(defender, me) + (0 if place else me.actions) else ""
    )


def _switch(scene: Scene, state: State, defender: Defender, hacker: str) -> str:
    """The node that she is in, or else one that he owns."""
    own = (node for node, owner in scene.owners.items() if owner == defender.id)
    nodes = filter(None, (persona(scene, state, hacker).at, *own))
    return next((node for node in nodes if not wireless_off(scene, state, defender.id, node)), "")
