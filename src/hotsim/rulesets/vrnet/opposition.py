"""The system's side: its alert, who wakes, and what ICE and defenders do with an action."""

from hotsim.core.events import EVERYONE, GM, GM_ONLY
from hotsim.core.notation import notation
from hotsim.core.play import Play
from hotsim.core.ruleset import put
from hotsim.rulesets.vrnet.avatars import Avatar
from hotsim.rulesets.vrnet.programs import EFFECTS, introduce, removed
from hotsim.rulesets.vrnet.scene import ADMINISTRATOR, BLACK_ICE, WHITE_ICE, System
from hotsim.rulesets.vrnet.state import (
    State,
    avatar,
    connected,
    count,
    intruders_in,
    node_of,
    with_count,
)
from hotsim.rulesets.vrnet.tables import AIMED, ALWAYS

D100 = notation("d100")
MOVE, WAIT = "move", "wait"
# A program with its target, a move with its node, or waiting.
Choice = tuple[str, str]


def at_most(total: int, natural: int, chance: tuple[int]) -> bool:
    return total <= chance[0]


def roll_opposition(scene: System, state: State, play: Play) -> State:
    tier = scene.security
    if "ice" in scene.rolled:
        for id, chance in ((WHITE_ICE, tier.white), (BLACK_ICE, tier.black)):
            name = scene.foes[id].label
            there = chance == ALWAYS or play.check(name, GM, D100, (), at_most, (chance,), GM_ONLY)
            play.tell("present" if there else "absent", GM_ONLY, who=name, chance=chance)
            state = state if there else removed(scene, state, id)
    if ADMINISTRATOR in scene.rolled:
        skill = tier.least_skill + play.pick("administrator's skill", len(scene.administrators))
        play.tell("administrator", GM_ONLY, skill=skill)
        state = state._replace(skill=skill)
    return state


def add_alert(scene: System, state: State, play: Play, node: str, amount: int = 1) -> State:
    if state.alarm or not node:
        return state
    alert = count(state.alerts, node) + amount
    state = state._replace(alerts=with_count(state.alerts, alert, node))
    if amount:
        play.tell("alert", node=scene.places[node], alert=alert)
    if alert < scene.alarm_at[node]:
        return state
    play.tally("alarm", node)
    return sound_alarm(scene, state, play)


def sound_alarm(scene: System, state: State, play: Play) -> State:
    play.tell("alarm")
    state = state._replace(alarm=True)
    for id, foe in scene.foes.items():
        if id in state.awake or id in state.out:
            continue
        if foe.delay:
            state = state._replace(timers=with_count(state.timers, foe.delay, "called", id))
        else:
            state = wake(scene, state, play, id)
    return state


def wake(scene: System, state: State, play: Play, id: str) -> State:
    """It has a turn in this pass, if it has such a pass, once initiative has found its place."""
    joins = state.queue and state.pass_number <= avatar(scene, state, id).passes
    state = state._replace(
        awake=state.awake | {id},
        stirred=True,
        flat_footed=state.flat_footed | {id},
        queue=in_order(state, (*state.queue, id)) if joins else state.queue,
        timers=with_count(state.timers, 0, "called", id),
    )
    play.tally("woke", id)
    if play.telling:
        if intruders_in(scene, state, node_of(scene, state, id)):
            introduce(scene, state, play, id)
        else:
            play.tell("wakes", GM_ONLY, who=scene.foes[id].label)
    return state


def in_order(state: State, queue: tuple[str, ...]) -> tuple[str, ...]:
    """Whoever is acting stays first, and the rest follow by initiative."""
    rest = [id for id in dict.fromkeys((*state.order, *queue)) if id in queue and id != queue[0]]
    return (queue[0], *rest)


def act(scene: System, state: State, play: Play, foe: Avatar) -> State | None:
    """One action, or None if it does no more in this turn."""
    node = state.where[scene.slot[foe.id]]
    targets = intruders_in(scene, state, node)
    what, target = _usual(scene, state, foe, node, targets)
    if scene.ice_tactics == "ask" and play.telling:
        what, target = _ask(scene, state, play, foe, (what, target), targets)
    if what == WAIT:
        return None
    if what != MOVE:
        return EFFECTS[what](scene, state, play, foe, target)
    state = state._replace(
        where=put(state.where, scene.slot[foe.id], target),
        distance=with_count(state.distance, 0, foe.id),
    )
    if play.telling:
        if intruders_in(scene, state, target):
            introduce(scene, state, play, foe.id)
        else:
            play.tell("leaves", EVERYONE if targets else GM_ONLY, who=foe.name)
            play.tell("towards", GM_ONLY, node=scene.places[target])
    return state


def _usual(scene: System, state: State, foe: Avatar, node: str, targets: list[str]) -> Choice:
    """Attack the intruder with the fewest HP, or after the alarm go looking for the nearest."""
    if targets:
        if foe.weapon != "killer":
            return foe.weapon or WAIT, ""
        if len(targets) == 1:
            return "killer", targets[0]
        slot, damage = scene.slot, state.damage
        return "killer", min(targets, key=lambda id: scene.avatar[id].hp - damage[slot[id]])
    if state.alarm and not scene.foes[foe.id].stays:
        nodes = {node_of(scene, state, who) for who in connected(scene, state)}
        for end, route in scene.routes[node].items():
            if end in nodes:
                return MOVE, route[0]
    return WAIT, ""


def _ask(
    scene: System, state: State, play: Play, foe: Avatar, usual: Choice, targets: list[str]
) -> Choice:
    if not (targets or state.alarm):
        return usual
    active = foe.active if targets else ()
    choices = [
        usual,
        *((program, id) for program in AIMED if program in active for id in targets),
        *((program, "") for program in ("blaster", "shield", "sniffer") if program in active),
        *((MOVE, node) for node in scene.links[node_of(scene, state, foe.id)]),
        (WAIT, ""),
    ]
    words = {"-".join(filter(None, choice)): choice for choice in choices}
    return words[play.choose("ice-action", GM, tuple(words), name=foe.name, left=state.left)]
