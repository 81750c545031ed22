"""The order of a pass: ICE, then hackers, then defenders. The GM's side acts from here."""

from collections.abc import Callable, Iterator

from hotsim.core.commands import END, Command
from hotsim.core.events import GM
from hotsim.core.play import Play
from hotsim.rulesets.sr4.combat import ice_attacks
from hotsim.rulesets.sr4.detection import audience
from hotsim.rulesets.sr4.legality import shut_out
from hotsim.rulesets.sr4.scene import Scene
from hotsim.rulesets.sr4.sheets import Defender
from hotsim.rulesets.sr4.state import (
    NOBODY,
    State,
    can_act,
    out,
    outcome,
    persona,
    wounds,
)
from hotsim.rulesets.sr4.tables import COMBAT, HACKING, PASSES, READ
from hotsim.rulesets.sr4.verbs import VERB

GO, HOLD = "go", "hold"
FREE = ("move", "edge")

# What the intruders do next, short of those whom the GM holds back.
Intent = Callable[[State, frozenset[str]], Command]


def carry_out(scene: Scene, state: State, play: Play, command: Command) -> State:
    after: State = VERB[command.verb].do(scene, state, play, command.actor, *command.args)
    return after


def open_pass(scene: Scene, state: State, play: Play, intent: Intent) -> State:
    for hacker in scene.hackers:
        if state.people[scene.place[hacker.id]].seen_by:
            state = ice_attacks(scene, state, play, hacker)
    return _intruders_act(scene, state, play, intent) if scene.defence else state


def close_pass(scene: Scene, state: State, play: Play, intent: Intent) -> State:
    for defender in scene.defenders:
        state = _defender_acts(scene, state, play, defender)
    if state.initiative_pass < PASSES and not scene.legwork:
        state = State(state.people, state.initiative_pass + 1, NOBODY, *state[3:])
        play.tell("pass", number=state.initiative_pass)
        return open_pass(scene, state, play, intent)
    play.end_round()
    state = State(state.people, 1, NOBODY, *state[3:])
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
        state = carry_out(scene, state, play, command)
    return state


def _defender_acts(scene: Scene, state: State, play: Play, defender: Defender) -> State:
    prey = [
        each.id
        for each in scene.hackers
        if defender.id in (her := state.people[scene.place[each.id]]).seen_by and not out(each, her)
    ]
    if not prey or defender.benched:
        return state
    if not can_act(state, defender, persona(scene, state, defender.id)):
        return state
    # Someone who is in the network comes before someone who has gone home.
    prey.sort(key=lambda id: not persona(scene, state, id).at)
    fight = next((c for id in prey for c in _pursuit(scene, state, defender, id)), None)
    target = fight.args[0] if fight else prey[0]
    choices: dict[str, Command | None] = {fight.verb: fight} if fight else {}
    choices[HOLD] = None
    if play.telling or defender.when_aware == "wireless-off":
        for id in _switches(scene, state, defender, target):
            choices.setdefault("wireless-off", Command(defender.id, "wireless-off", (id,)))
    options = tuple(sorted(choices, key=lambda word: word != defender.when_aware))
    name = scene.person[target].label
    chosen = choices[play.choose("defender", GM, options, name=defender.label, hacker=name)]
    return carry_out(scene, state, play, chosen) if chosen else state


def _pursuit(scene: Scene, state: State, defender: Defender, id: str) -> Iterator[Command]:
    """The way to get at a hacker, if there is one and he has dice for it."""
    me, place = persona(scene, state, defender.id), persona(scene, state, id).at
    lost = wounds(defender, me) + (0 if place else me.actions)
    if place and shut_out(scene, state, defender.id, place):
        return
    if place or (id, READ) in me.access:
        if defender.dice[COMBAT] > lost:
            yield Command(defender.id, "attack", (id,))
    elif defender.dice[HACKING] > lost:
        yield Command(defender.id, "follow", (id,))


def _switches(scene: Scene, state: State, defender: Defender, id: str) -> Iterator[str]:
    """The node that she is in, and then what he owns."""
    own = (node for node, owner in scene.owners.items() if owner == defender.id)
    for node in (persona(scene, state, id).at, *own):
        refuse = VERB["wireless-off"].refuse
        if node and refuse and not refuse(scene, state, defender.id, node):
            yield node
