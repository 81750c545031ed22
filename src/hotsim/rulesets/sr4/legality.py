"""Why an action is not legal now. Players read these words, so they hold no secret."""

from hotsim.rulesets.sr4.scene import HOME, Scene
from hotsim.rulesets.sr4.state import (
    State,
    down,
    edge_left,
    facing_ice,
    hackers_know,
    in_reach,
    knocked_out,
    out,
    persona,
    seen,
)
from hotsim.rulesets.sr4.tables import (
    FOUND,
    LEVEL_NAMES,
    LEVELS,
    MOST_HELP,
    READ,
    TESTS,
    WARFARE,
)

UNKNOWN = "That has not been found yet."
NO_FIGHTS = "Legwork is three rolls: find, hack, then search or edit."


def gone(scene: Scene, state: State, who: str) -> str | None:
    person, me = scene.person[who], persona(scene, state, who)
    if knocked_out(person, me):
        return f"{person.label} is out."
    return f"{person.label}'s wireless is off." if me.offline else None


def busy(scene: Scene, state: State, who: str) -> str | None:
    person = scene.person[who]
    if refusal := gone(scene, state, who):
        return refusal
    if who in state.acted:
        what = "try is over for this round" if scene.legwork else "action for this pass is spent"
        return f"{person.label}'s {what}. The GM starts the next with 'end'."
    if state.initiative_pass > person.passes:
        return f"{person.label} has no action in pass {state.initiative_pass}. The GM ends it."
    return None


def not_hacking(scene: Scene, who: str) -> str | None:
    if who in scene.hacks:
        return None
    return f"{scene.person[who].label} is defending: attack, follow, reboot or wireless-off."


def off_air(scene: Scene, state: State, id: str) -> str | None:
    if not down(state, id):
        return None
    why = "has its wireless off" if id in state.wireless_off else "is rebooting"
    return f"{scene.label(id)} {why}."


def unskilled(scene: Scene, who: str, skill: str) -> str | None:
    if skill in scene.person[who].pools:
        return None
    return f"Electronic Warfare cannot be rolled unskilled, and {scene.person[who].label} has none."


def hack(scene: Scene, state: State, who: str, id: str, level: str) -> str | None:
    if (id, LEVELS[level]) in persona(scene, state, who).access:
        return f"{scene.person[who].label} already has {level} access to {scene.label(id)}."
    return operate(level, scene, state, who, id)


def operate(deed: str, scene: Scene, state: State, who: str, id: str) -> str | None:
    if refusal := busy(scene, state, who) or not_hacking(scene, who):
        return refusal
    if not hackers_know(scene, state, id):
        return UNKNOWN
    node, me, (skill, _, needs) = scene.node[id], persona(scene, state, who), TESTS[deed]
    if refusal := (
        (scene.legwork and node.beyond_legwork(deed))
        or node.unfit_for(deed)
        or off_air(scene, state, id)
        or unskilled(scene, who, skill)
    ):
        return refusal
    if scene.legwork and (id, FOUND) not in me.access:
        return f"Each try starts by finding the target: {who} find {id}"
    if needs > FOUND and (id, needs) not in me.access:
        level = LEVEL_NAMES[needs]
        return f"That needs {level} access. First: {who} hack {id} {level}"
    if not in_reach(scene, me, who, id):
        name = scene.person[who].label
        return f"{node.label} is not an entry for {name}, nor linked to a node that they hold."
    if (deed == "account" and id in me.accounts) or (deed == "lockout" and id in state.locked):
        return "That has been done already."
    return None


def find(scene: Scene, state: State, who: str, target: str) -> str | None:
    refusal = busy(scene, state, who) or not_hacking(scene, who) or unskilled(scene, who, WARFARE)
    if refusal:
        return refusal
    if not scene.legwork:
        return f"One sweep covers all that is in reach. Write: {who} find" if target else None
    if not target:
        return f"Say which target, like: {who} find {scene.nodes[0].id}"
    if (target, FOUND) in persona(scene, state, who).access:
        return f"{scene.label(target)} is found. Next: {who} hack {target} read, or write"
    return off_air(scene, state, target)


def move(scene: Scene, state: State, who: str, place: str) -> str | None:
    me, name = persona(scene, state, who), scene.person[who].label
    if refusal := NO_FIGHTS if scene.legwork else gone(scene, state, who):
        return refusal
    if me.at == ("" if place == HOME else place):
        return f"{name} is already there."
    if place == HOME:
        return None
    if (place, READ) not in me.access:
        return not_hacking(scene, who) or f"{name} can move only home, or to a node that they hold."
    return off_air(scene, state, place)


def edge(scene: Scene, state: State, who: str) -> str | None:
    person, me = scene.person[who], persona(scene, state, who)
    if me.pushing:
        return "One point of Edge is the most for one test."
    if not edge_left(person, me):
        return f"{person.label} has no Edge left."
    return busy(scene, state, who)


def assist(scene: Scene, state: State, who: str, other: str) -> str | None:
    if not scene.teamwork:
        return "This scene has no teamwork. The GM can allow it: gm edit teamwork true"
    if other == who or scene.person[other].benched:
        return "Assist someone else, who is in this scene."
    if persona(scene, state, who).assisted:
        return f"{scene.person[who].label} has assisted once, which is all that a scene allows."
    if persona(scene, state, other).help >= MOST_HELP:
        return f"{scene.person[other].label} has all the help that one test can take."
    return busy(scene, state, who) or gone(scene, state, other)


def attack(scene: Scene, state: State, who: str, target: str) -> str | None:
    if refusal := NO_FIGHTS if scene.legwork else busy(scene, state, who):
        return refusal
    me, name = persona(scene, state, who), scene.person[who].label
    if target in scene.node:
        if me.at == target and facing_ice(scene, state, me):
            return None
        return f"{name} can attack ICE only inside its node, once it has turned on them."
    if refusal := _no_foe(scene, state, who, target):
        return refusal
    foe = persona(scene, state, target)
    if who in scene.hacks:
        together = (foe.at or target) == (me.at or who)
        return None if together else "Both must be in one node. Moving is free."
    if not foe.at:
        label = scene.person[target].label
        inside = (target, READ) in me.access
        return None if inside else f"{label} is at home. First: {who} follow {target}"
    return shut_out(scene, state, who, foe.at)


def _no_foe(scene: Scene, state: State, who: str, target: str) -> str | None:
    if (who in scene.hacks) == (target in scene.hacks):
        return "They are on the same side."
    if who not in persona(scene, state, target).seen_by:
        return "The two are not aware of each other."
    if scene.person[target].benched or out(scene.person[target], persona(scene, state, target)):
        return f"{scene.person[target].label} is already out."
    return None


def shut_out(scene: Scene, state: State, who: str, id: str) -> str | None:
    """Why a guard cannot get into a node."""
    if id in state.locked:
        return f"A hacker with root has locked everyone out of {scene.label(id)}."
    if not (scene.defence or id in scene.hops.get(who, ())):
        return f"{scene.label(id)} is no part of {scene.person[who].label}'s network."
    return None


def follow(scene: Scene, state: State, who: str, target: str) -> str | None:
    if who in scene.hacks:
        return "Only someone who is defending a network can follow a hacker home."
    if refusal := busy(scene, state, who) or _no_foe(scene, state, who, target):
        return refusal
    if (target, READ) in persona(scene, state, who).access:
        return f"{scene.person[who].label} is already into {scene.label(target)}."
    if persona(scene, state, target).at:
        return f"{scene.person[target].label} has not gone home."
    return None


def reboot(scene: Scene, state: State, who: str, id: str) -> str | None:
    if who in scene.hacks:
        return operate("reboot", scene, state, who, id)
    return _last_resort(scene, state, who, id) or off_air(scene, state, id)


def wireless_off(scene: Scene, state: State, who: str, place: str) -> str | None:
    if scene.legwork:
        return NO_FIGHTS
    if place == HOME:
        if who in scene.character and scene.defence:
            return "Name the piece of gear."
        return busy(scene, state, who)
    if who in scene.hacks:
        return f"A hacker can switch off only their own comlink: {who} wireless-off home"
    if place in state.wireless_off:
        return off_air(scene, state, place)
    return _last_resort(scene, state, who, place)


def _last_resort(scene: Scene, state: State, who: str, id: str) -> str | None:
    if refusal := busy(scene, state, who):
        return refusal
    if who in scene.character and not seen(scene, state):
        return "The team needs its gear. This is a last resort, once an intruder has been seen."
    owner = scene.owners.get(id)
    if owner == who:
        # A lockout does not cover the switch on something that you are carrying.
        return None
    if scene.defence and owner and who != scene.lookout:
        return f"Only its owner, or whoever watches the gear, can take {scene.label(id)} down."
    return shut_out(scene, state, who, id)
