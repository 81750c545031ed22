"""What the programs do, whichever side runs them, and what damage does."""

from collections.abc import Callable

from hotsim.core.notation import notation
from hotsim.core.play import Play
from hotsim.core.ruleset import put
from hotsim.core.states import joined
from hotsim.core.text import counted
from hotsim.rulesets.vrnet import tables
from hotsim.rulesets.vrnet.avatars import Avatar, kind_of
from hotsim.rulesets.vrnet.checks import killer_damage, power, saves, wins_opposed
from hotsim.rulesets.vrnet.scene import System
from hotsim.rulesets.vrnet.state import (
    OUTSIDE,
    State,
    avatar,
    count,
    foes_in,
    in_plain_sight,
    intruders_in,
    marked,
    node_of,
    raised,
    with_count,
)

D6 = notation("d6")


def defense_of(state: State, target: Avatar) -> int:
    caught = target.id in state.flat_footed or not (target.intruder or target.id in state.awake)
    return target.flat_footed if caught else target.defense


def killer(scene: System, state: State, play: Play, user: Avatar, id: str) -> State:
    target = avatar(scene, state, id)
    play.tell("runs-at", who=user.name, program="Killer", target=target.name)
    sniffer = count(state.this_pass, "sniffer", user.id)
    damage = play.merged(killer_damage, user, state.used, sniffer, defense_of(state, target))
    return state if damage is None else strike(scene, state, play, user, "killer", target, damage)


def blaster(scene: System, state: State, play: Play, user: Avatar, _: str) -> State:
    level, node = user.levels["blaster"], node_of(scene, state, user.id)
    play.tell("runs", who=user.name, program="Blaster")
    damage, here = play.merged(power, user, "blaster"), count(state.distance, user.id)
    for id in (*intruders_in(scene, state, node), *foes_in(scene, state, node)):
        if id != user.id and abs(count(state.distance, id) - here) <= tables.BLAST_METRES * level:
            target = avatar(scene, state, id)
            if not (target.intruder or in_plain_sight(scene, state, id)):
                state = marked(state, ("shown", id))
            halved = saves(play, target, "reflex", tables.save_dc(level))
            state = strike(scene, state, play, user, "blaster", target, damage // (1 + halved))
    return state


def decrypt(scene: System, state: State, play: Play, user: Avatar, id: str) -> State:
    target, level = avatar(scene, state, id), user.levels["decrypt"]
    play.tell("runs-at", who=user.name, program="Decrypt", target=target.name)
    lost = max(1, level // 5)
    if lost > 1 and saves(play, target, "reflex", tables.save_dc(level)):
        lost = 1
    play.tell("slowed", who=target.name, actions=counted(lost, "action"))
    return state._replace(this_round=raised(state.this_round, lost, "lost", id))


def shield(scene: System, state: State, play: Play, user: Avatar, _: str) -> State:
    return _for_this_pass(state, play, user, "shield")


def sniffer(scene: System, state: State, play: Play, user: Avatar, _: str) -> State:
    return _for_this_pass(state, play, user, "sniffer")


def _for_this_pass(state: State, play: Play, user: Avatar, program: str) -> State:
    play.tell("runs", who=user.name, program=program.capitalize())
    best = max(play.merged(power, user, program), count(state.this_pass, program, user.id))
    play.tell(program, user.audience, who=user.name, amount=best)
    return state._replace(this_pass=with_count(state.this_pass, best, program, user.id))


def tracer(scene: System, state: State, play: Play, user: Avatar, id: str) -> State:
    target = avatar(scene, state, id)
    play.tell("runs-at", who=user.name, program="Tracer", target=target.name)
    loser = target if play.merged(wins_opposed, user, target) else user
    play.tell("traced" if loser.intruder else "located", who=loser.name)
    if loser.intruder and ("trace", loser.id) not in state.marks:
        play.tally("traced", loser.id)
    # Nothing more can happen to one who has been ejected, so only the table need remember.
    if loser.id in state.out and not play.telling:
        return state
    return marked(state, ("trace", loser.id))


def suppression(scene: System, state: State, play: Play, user: Avatar, _: str) -> State:
    node = node_of(scene, state, user.id)
    play.tell("runs", who=user.name, program="Suppression")
    before = count(state.alerts, node)
    alert = max(0, before - play.merged(power, user, "suppression"))
    play.tell("alert-falls", node=scene.places[node], alert=alert)
    play.tally("suppressed", user.id, before - alert)
    used = int(scene.suppression != "unlimited")
    return state._replace(
        alerts=with_count(state.alerts, alert, node),
        this_round=with_count(state.this_round, used, "suppression", user.id),
    )


def exit_node(scene: System, state: State, play: Play, user: Avatar, _: str) -> State:
    """To the nearest entry node that the avatar has been in. With none, out of the run."""
    play.tell("runs", who=user.name, program="Exit")
    routes = scene.routes[node_of(scene, state, user.id)]
    near = [node for node in routes if node in scene.entries]
    used = [node for node in near if ("entered", user.id, node) in state.marks]
    if not near:
        play.tell("logs-off", who=user.name)
        return removed(scene, state, user.id)
    play.tell("moves", who=user.name, node=scene.places[(used or near)[0]])
    return arrive(scene, state, play, user.id, (used or near)[0])


EFFECTS: dict[str, Callable[[System, State, Play, Avatar, str], State]] = {
    "killer": killer,
    "blaster": blaster,
    "decrypt": decrypt,
    "shield": shield,
    "sniffer": sniffer,
    "suppression": suppression,
    "tracer": tracer,
    "exit": exit_node,
}


def strike(
    scene: System, state: State, play: Play, user: Avatar, program: str, target: Avatar, damage: int
) -> State:
    if blocked := min(damage, count(state.this_pass, "shield", target.id)):
        play.tell("blocked", who=target.name, amount=blocked)
        damage -= blocked
    before = state.damage[scene.slot[target.id]]
    if user.intruder != target.intruder:
        measure = "dealt" if user.intruder else "inflicted"
        play.tally(measure, user.id, min(damage, target.hp - before))
    state = hurt(scene, state, play, target, damage)
    if before + damage < target.hp:
        return state
    if target.hot and play.telling:
        state = _dump_shock(state, play, target, user.levels[program])
    if user.traces and target.intruder and "tracer" in user.levels:
        state = tracer(scene, state, play, user, target.id)
    return state


def hurt(scene: System, state: State, play: Play, target: Avatar, damage: int) -> State:
    slot = scene.slot[target.id]
    total = min(target.hp, state.damage[slot] + damage)
    if play.telling:
        play.tell("hurt" if target.intruder else "damaged", who=target.name, amount=damage)
        play.tell("hp-left", target.audience, hp=target.hp - total)
        if target.hot and damage:
            play.tell("body-hurt", target.audience, who=target.name, amount=damage)
            state = state._replace(harm=raised(state.harm, damage, "body", target.id))
    state = state._replace(damage=put(state.damage, slot, total))
    if total < target.hp:
        return state
    play.tell("ejected" if target.intruder else "destroyed", who=target.name)
    play.tally("destroyed", target.id)
    return marked(removed(scene, state, target.id), ("destroy", target.id))


def _dump_shock(state: State, play: Play, target: Avatar, level: int) -> State:
    if saves(play, target, "will", tables.DRAIN_DC + level):
        return state
    drain = play.amount("Wisdom drain", target.roller, D6, (), target.audience)
    play.tell("drained", target.audience, who=target.name, amount=drain)
    return state._replace(harm=raised(state.harm, drain, "drain", target.id))


def removed(scene: System, state: State, who: str) -> State:
    """Out of the run. A turn that it is taking is left for `spend` to close."""
    return state._replace(
        where=put(state.where, scene.slot[who], OUTSIDE),
        queue=(*state.queue[:1], *[each for each in state.queue[1:] if each != who]),
        order=tuple([each for each in state.order if each != who]),
        flat_footed=state.flat_footed - {who},
        awake=state.awake - {who},
        out=state.out | {who},
    )


def arrive(scene: System, state: State, play: Play, who: str, node: str) -> State:
    """An intruder comes into a node, and sees what is there."""
    if play.telling and not intruders_in(scene, state, node):
        for id in foes_in(scene, state, node):
            if in_plain_sight(scene, state, id):
                introduce(scene, state, play, id)
    return state._replace(
        where=put(state.where, scene.slot[who], node),
        marks=joined(state.marks, ("enter", node), ("entered", who, node)),
        distance=with_count(state.distance, 0, who),
    )


def introduce(scene: System, state: State, play: Play, id: str) -> None:
    foe, kind = scene.foes[id], "meets" if id in state.awake else "meets-asleep"
    play.tell(kind, who=foe.label, kind=kind_of(foe), text=foe.description)
