"""The GM's rulings: other tests, acting for the other side, showing and hiding, and counters."""

from typing import Any

from hotsim.core.commands import CHARACTER, NUMBER, WORD, Arg, Verb
from hotsim.core.events import GM_ONLY
from hotsim.core.play import Play
from hotsim.core.text import listed, title
from hotsim.rulesets.sr4 import actions
from hotsim.rulesets.sr4.detection import act, alert, audience, meet_ice
from hotsim.rulesets.sr4.passes import carry_out
from hotsim.rulesets.sr4.pools import left_after, own_roll, pool, total_hits
from hotsim.rulesets.sr4.rolls import roll_of
from hotsim.rulesets.sr4.scene import HOME, RATINGS, Scene
from hotsim.rulesets.sr4.sheets import Defender
from hotsim.rulesets.sr4.state import (
    Counts,
    Persona,
    State,
    knocked_out,
    party_knows,
    persona,
    with_access,
    with_count,
    with_persona,
)
from hotsim.rulesets.sr4.tables import FOUND, LEVEL_NAMES, LEVELS, OTHER_NAMES, READ, ROOT, TESTS
from hotsim.rulesets.sr4.verbs import VERB

OF_PEOPLE = ("physical", "stun", "edge", "actions", "located", "wireless")
OF_NODES = ("ice", "crash", "wireless", "reboot", "lockout")
# Counters that a hacker has for each node, or watcher, named after `on`.
OF_PAIRS = ("access", "bans", "seen")


def check(
    scene: Scene,
    state: State,
    play: Play,
    gm: str,
    who: str,
    skill: str,
    against: str,
    dice: str,
    node: str,
) -> State:
    person, me, skill = scene.person[who], persona(scene, state, who), OTHER_NAMES.get(skill, skill)
    play.tell("attempts", who=person.label, skill=title(skill))
    base = person.roll(title(skill), ((title(skill), int(dice)),)) if dice else person.pools[skill]
    rolls = (roll_of("against it", "The GM", (("dice", int(against)),)),) if int(against) else ()
    if node:
        return act(scene, state, play, who, node, base, rolls, 0)[0]
    me, roll, hits = own_roll(play, person, me, pool(scene, person, me, base), 0)
    net = left_after(play, total_hits(play, roll, hits), rolls)
    play.tell("success" if net else "failure")
    play.tell("net", GM_ONLY, hits=net)
    return with_persona(scene, state, who, me)


def refuse_check(
    scene: Scene, state: State, gm: str, who: str, skill: str, against: str, dice: str, node: str
) -> str | None:
    if not dice and OTHER_NAMES.get(skill, skill) not in scene.person[who].pools:
        return f"That sheet has no pool for {title(skill)}. Give one at the end, like: dice 8"
    if node and not party_knows(scene, state, node):
        return f"The players do not know of that yet. First: gm reveal {node}"
    return None


def _arguments(verb: str, target: str, level: str) -> tuple[str, ...]:
    return (target, level)[: len(VERB[verb].args)]


def npc(
    scene: Scene, state: State, play: Play, gm: str, who: str, verb: str, target: str, level: str
) -> State:
    return carry_out(scene, state, play, who, verb, *_arguments(verb, target, level))


def refuse_npc(
    scene: Scene, state: State, gm: str, who: str, verb: str, target: str, level: str
) -> str | None:
    arguments, action = _arguments(verb, target, level), VERB[verb]
    fits = {
        "node": [*scene.node],
        "place": [*scene.node, HOME],
        "foe": [*scene.node, *scene.character],
        "opponent": [*scene.character],
    }
    for arg, word in zip(action.args, arguments, strict=True):
        if (word or arg.required) and word not in (arg.choices or fits[arg.kind]):
            return f"Write: gm act {who} {action.usage}"
    if scene.person[who].benched:
        return f"{scene.person[who].label} is sitting this out."
    return action.refuse and action.refuse(scene, state, who, *arguments)


def ready(scene: Scene, state: State, play: Play, gm: str, who: str) -> State:
    play.tell("ready", audience(scene, state, who), who=scene.person[who].label)
    return state._replace(acted=state.acted - {who})


def reveal(scene: Scene, state: State, play: Play, gm: str, id: str, of: str) -> State:
    if id == RATINGS:
        play.edit((of, "show_system") if of else ("show_system",), True)
        return state
    if id in scene.node:
        return actions.discover(scene, state, play, (id,))
    person = scene.person[id]
    if party_knows(scene, state, id):
        return state
    play.tell("revealed", name=person.label, text=person.description)
    if isinstance(person, Defender):
        play.edit((id, "known"), True)
        return state
    me = persona(scene, state, id)
    return with_persona(scene, state, id, me._replace(seen_by=frozenset(scene.character)))


def hide(scene: Scene, state: State, play: Play, gm: str, id: str, of: str) -> State:
    if id == RATINGS:
        play.edit((of, "show_system") if of else ("show_system",), False)
        return state
    if id in scene.node:
        # One edit, or a hacker next door would find it again between two.
        written = scene.node[id].model_dump(mode="json", exclude_unset=True)
        play.edit(("nodes", list(scene.node).index(id)), written | {"known": False, "hidden": True})
        return state._replace(found=state.found - {id})
    if isinstance(scene.person[id], Defender):
        play.edit((id, "known"), False)
    return with_persona(scene, state, id, persona(scene, state, id)._replace(seen_by=frozenset()))


def refuse_reveal(scene: Scene, state: State, gm: str, id: str, of: str) -> str | None:
    return f"'of' follows {RATINGS}, like: {RATINGS} of {of}" if of and id != RATINGS else None


def refuse_hide(scene: Scene, state: State, gm: str, id: str, of: str) -> str | None:
    if id in scene.node and scene.kind != "run":
        return f"In {'legwork' if scene.legwork else 'a defence'} the players know every node."
    if id in scene.node and any((id, READ) in me.access for me in state.people):
        return f"A hacker holds it. First: gm set HACKER access 0 on {id}"
    if of and scene.show_system:
        return f"The whole scene shows its ratings. Hide them all first: gm hide {RATINGS}"
    return refuse_reveal(scene, state, gm, id, of)


def set_counter(
    scene: Scene, state: State, play: Play, gm: str, id: str, counter: str, value: str, on: str
) -> State:
    number = int(value)
    if id in scene.node:
        return _set_node(scene, state, play, id, counter, number)
    if on:
        return _set_pair(scene, state, play, id, counter, number, on)
    person, me = scene.person[id], persona(scene, state, id)
    if counter == "wireless" and not number:
        return actions.switch_off(scene, state, play, id)
    changes: dict[str, dict[str, Any]] = {
        "physical": {"physical": min(number, person.physical_boxes) - person.physical},
        "stun": {"stun": min(number, person.stun_boxes) - person.stun},
        "edge": {"edge_spent": person.edge - person.edge_spent - min(number, person.edge)},
        "actions": {"actions": number},
        "located": {"located": bool(number)},
        "wireless": {"offline": False},
    }
    after = me._replace(**changes[counter])
    if knocked_out(person, after) and not knocked_out(person, me):
        play.tell("out", audience(scene, state, id), who=person.label)
    return with_persona(scene, state, id, after)


def _set_node(scene: Scene, state: State, play: Play, id: str, counter: str, number: int) -> State:
    if counter == "ice":
        return state._replace(ice_damage=with_count(state.ice_damage, id, number))
    if counter == "lockout":
        return state._replace(locked=state.locked | {id} if number else state.locked - {id})
    if counter == "wireless":
        if number:
            return state._replace(wireless_off=state.wireless_off - {id})
        return actions.switch_off(scene, state, play, id)
    if counter == "reboot":
        state = actions.eject(scene, state, id, keep_accounts=True) if number else state
        return state._replace(rebooting=with_count(state.rebooting, id, number))
    crashed = number >= scene.node[id].rating
    crash = with_count(state.aftermath.crash, id, 0 if crashed else number)
    state = state._replace(aftermath=state.aftermath._replace(crash=crash))
    return actions.restart(scene, state, play, id) if crashed else state


def _set_pair(
    scene: Scene, state: State, play: Play, who: str, counter: str, number: int, on: str
) -> State:
    me = persona(scene, state, who)
    if counter == "bans":
        me = me._replace(bans=with_count(me.bans, on, number - scene.hacks[who].bans.get(on, 0)))
    elif counter == "seen":
        if number:
            return alert(scene, state, play, who, frozenset({on}), me.at or who)
        me = me._replace(seen_by=me.seen_by - {on})
        if on in scene.person:
            him = persona(scene, state, on)
            state = with_persona(scene, state, on, him._replace(seen_by=him.seen_by - {who}))
    elif number:
        return actions.grant(scene, state, play, who, on, number)
    else:
        me = with_access(me, on, FOUND - 1)._replace(at="" if me.at == on else me.at)
    return with_persona(scene, state, who, me)


def refuse_set(
    scene: Scene, state: State, gm: str, id: str, counter: str, value: str, on: str
) -> str | None:
    has = OF_NODES if id in scene.node else (*OF_PEOPLE, *OF_PAIRS * (id in scene.hacks))
    if counter not in has:
        return f"'{id}' has no {counter}. Set its {listed(has, 'or')}."
    if counter == "ice" and not scene.node[id].ice:
        return f"It has no ICE. To give it some: gm edit {id}.ice true"
    if counter not in OF_PAIRS:
        return f"'on' goes with {listed(OF_PAIRS, 'or')}. Leave it out." if on else None
    watchers = [*(n.id for n in scene.nodes if n.ice), *(each.id for each in scene.guards)]
    if on not in (fits := watchers if counter == "seen" else list(scene.node)):
        return f"End with 'on' and one of: {listed(fits[:20], 'or') or 'none here'}."
    if counter == "access" and int(value) > ROOT:
        return "Access is 0 for none, 1 for read, 2 for write or 3 for root."
    return None


def toggle_goal(scene: Scene, state: State, play: Play, gm: str, deed: str, id: str) -> State:
    return state._replace(done=state.done ^ {(deed, id)})


def refuse_goal(scene: Scene, state: State, gm: str, deed: str, id: str) -> str | None:
    return None if (deed, id) in scene.goals else f"The goals are: {listed(scene.goal)}."


def settle(scene: Scene, state: State, play: Play) -> State:
    """After an edit, drop whatever points at something that has gone, and look around again."""

    def kept(counts: Counts) -> Counts:
        return frozenset(pair for pair in counts if pair[0] in scene.node)

    def settled(id: str, me: Persona) -> Persona:
        places = scene.node if id in scene.hacks else scene.hacks
        access = frozenset(pair for pair in me.access if pair[0] in places)
        stays = (me.at, READ) in access or (id not in scene.hacks and me.at in scene.node)
        at = me.at if stays and not scene.legwork else ""
        # `set` can heal what is on the sheet, and the sheet may since have changed.
        sheet = scene.person[id]
        bans = {node: max(n, -getattr(sheet, "bans", {}).get(node, 0)) for node, n in kept(me.bans)}
        return me._replace(
            at=at,
            access=access,
            bans=frozenset(pair for pair in bans.items() if pair[1]),
            physical=max(me.physical, -sheet.physical),
            stun=max(me.stun, -sheet.stun),
            edge_spent=max(me.edge_spent, -sheet.edge_spent),
            pushing=me.pushing and bool(sheet.edge),
        )

    state = state._replace(
        people=tuple(map(settled, scene.person, state.people)),
        initiative_pass=1 if scene.legwork else state.initiative_pass,
        found=state.found.intersection(scene.node),
        done=frozenset(goal for goal in state.done if goal in scene.goals),
        ice_damage=kept(state.ice_damage),
        rebooting=kept(state.rebooting),
        wireless_off=state.wireless_off.intersection(scene.node),
        locked=state.locked.intersection(scene.node),
    )
    for who in scene.hacks:
        for id, level in sorted(persona(scene, state, who).access):
            state = actions.look_around(scene, state, play, id) if level == READ else state
            if level > FOUND:
                state = actions.achieve(scene, state, play, LEVEL_NAMES[level], id)
        state = meet_ice(scene, state, play, who)
    return state


_SHOWN = (Arg("thing", "secret"), Arg("node", "node", keyword="of"))
RULINGS = (
    Verb(
        "check",
        "Any test against some dice, or 0 for unopposed. Given a node, it is an action there.",
        (
            Arg("character", CHARACTER),
            Arg("skill", WORD),
            Arg("against", NUMBER, low=0, high=50),
            Arg("pool", NUMBER, keyword="dice", low=0, high=50),
            Arg("node", "node", keyword="on"),
        ),
        check,
        refuse_check,
    ),
    Verb(
        "act",
        "A defender or an intruder takes an action of your choosing.",
        (
            Arg("who", "opponent"),
            Arg("action", choices=tuple(verb for verb in VERB if verb != "assist")),
            Arg("target", "anything", optional=True),
            Arg("level", choices=tuple(LEVELS), optional=True),
        ),
        npc,
        refuse_npc,
    ),
    Verb("reveal", "Show players a node, an opponent, or ratings.", _SHOWN, reveal, refuse_reveal),
    Verb("hide", "Take it off the players' screens.", _SHOWN, hide, refuse_hide),
    Verb(
        "set",
        "Set a counter, such as damage from outside the hack. For yes and no, use 1 and 0.",
        (
            Arg("owner", "thing"),
            Arg("counter", choices=tuple(dict.fromkeys((*OF_PEOPLE, *OF_NODES, *OF_PAIRS)))),
            Arg("value", NUMBER, low=0),
            Arg("other", "thing", keyword="on"),
        ),
        set_counter,
        refuse_set,
    ),
    Verb(
        "goal",
        "Mark a goal as met, or if it is met, as not.",
        (Arg("action", choices=tuple(TESTS)), Arg("node", "node")),
        toggle_goal,
        refuse_goal,
    ),
    Verb("ready", "Give someone their action in this pass back.", (Arg("who", "person"),), ready),
)
