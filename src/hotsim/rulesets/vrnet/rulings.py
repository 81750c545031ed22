"""The GM's rulings that both drafts have: other skills, showing and hiding, and counters."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Any, NamedTuple

from hotsim.core.commands import CHARACTER, NUMBER, WORD, Arg, Verb
from hotsim.core.dice import at_least
from hotsim.core.events import EVERYONE, GM_ONLY
from hotsim.core.notation import D20
from hotsim.core.play import Play
from hotsim.core.ruleset import put
from hotsim.core.scene import things
from hotsim.core.text import listed, title
from hotsim.rulesets.vrnet import opposition, programs, tables, turns
from hotsim.rulesets.vrnet.checks import saves
from hotsim.rulesets.vrnet.scene import NUMBERS, Mark, System
from hotsim.rulesets.vrnet.sheet import Ice
from hotsim.rulesets.vrnet.state import (
    NOBODY,
    OUTSIDE,
    Counts,
    State,
    active_programs,
    avatar,
    connected,
    count,
    intruders_in,
    knows_foe,
    marked,
    node_of,
    with_count,
)


def _bonus(scene: System, who: str, skill: str) -> tuple[str, int | None]:
    """The skill that is really rolled, and the sheet's total for it."""
    user = scene.avatar[who]
    if not tables.is_own_skill(skill):
        return "Computer Use", user.computer_use
    own = scene.character[who].skills | {"research": user.research}
    return title(skill), own.get(skill)


def check(
    scene: System, state: State, play: Play, gm: str, who: str, skill: str, dc: str, modifier: str
) -> State:
    user = scene.avatar[who]
    if skill in tables.SAVES:
        saves(play, user, skill, int(dc))
        return state
    name, total = _bonus(scene, who, skill)
    play.tell("attempts", who=user.name, skill=title(skill))
    parts = ((name, int(modifier) if modifier else total or 0), *user.tier)
    play.tell("succeeds" if play.check(name, who, D20, parts, at_least, int(dc)) else "fails")
    return state


def refuse_check(
    scene: System, state: State, gm: str, who: str, skill: str, dc: str, modifier: str
) -> str | None:
    if skill in tables.SAVES and modifier:
        return f"A save uses the avatar's own bonus. To change it, first: gm bonus {who} +2"
    if _bonus(scene, who, skill)[1] is None and not modifier:
        return f"{title(skill)} is not on that sheet. Give a modifier after the DC, like: mod +5"
    return None


def _show(shown: bool, scene: System, state: State, play: Play, gm: str, what: str) -> State:
    if what in NUMBERS:
        play.edit(("show",), sorted({*scene.show, what} if shown else set(scene.show) - {what}))
        return state
    written = {thing.id: thing for _, thing in things(scene)}
    thing = written.get(what) or scene.foes[what]
    if shown:
        play.tell("revealed", name=thing.label, text=thing.description)
    if what not in scene.foes:
        play.edit((what, "hidden"), not shown)
    elif shown:
        return marked(state, ("shown", what))
    elif what in written and isinstance(thing, Ice):
        play.edit((what, "hidden"), True)
    return state._replace(marks=state.marks - {("shown", what)})


def refuse_reveal(scene: System, state: State, gm: str, what: str) -> str | None:
    return "That is not in the system." if what in state.out else None


def refuse_hide(scene: System, state: State, gm: str, what: str) -> str | None:
    if what in scene.quarry:
        return "The goal names it, so the party always knows of it."
    if any(what in mark[1:] and mark[0] != "shown" for mark in state.marks):
        return "The party has already been there, or dealt with it."
    if what in state.awake and intruders_in(scene, state, node_of(scene, state, what)):
        return f"It is awake, in front of the players. First: gm set {what} awake 0"
    return None


class Counter(NamedTuple):
    """Something that `gm set` can change: who has one, and `set(scene, state, play, id, value)`."""

    owners: Callable[[Any], Collection[str]]
    set: Callable[[Any, State, Play, str, int], State]


def _damage(scene: System, state: State, play: Play, id: str, value: int) -> State:
    target = avatar(scene, state, id)
    more = value - state.damage[scene.slot[id]]
    if more > 0 and id not in state.out:
        return programs.hurt(scene, state, play, target, more)
    state = state._replace(damage=put(state.damage, scene.slot[id], min(value, target.hp)))
    if ("destroy", id) not in state.marks or value >= target.hp:
        return state
    play.tell("restored", target.audience, who=target.name)
    if id in scene.character and scene.character[id].destroyed:
        play.edit((id, "destroyed"), False)
    return state._replace(
        out=state.out - {id},
        marks=state.marks - {("destroy", id)},
        where=put(state.where, scene.slot[id], scene.home.get(id, OUTSIDE)),
    )


def _harm(kind: str, key: str, scene: System, state: State, play: Play, id: str, n: int) -> State:
    earlier = getattr(scene.character[id], key)
    return state._replace(harm=with_count(state.harm, n - earlier, kind, id))


def _distance(scene: System, state: State, play: Play, id: str, value: int) -> State:
    return state._replace(distance=with_count(state.distance, value, id))


def _actions(scene: System, state: State, play: Play, id: str, value: int) -> State:
    """Giving actions to another character hands them the turn, and the one acting goes next."""
    if state.queue[:1] != (id,):
        waiting = state.queue if state.left else state.queue[1:]
        queue = (id, *(each for each in waiting if each != id))
        state = state._replace(queue=queue, used=0, flat_footed=state.flat_footed - {id})
    return state._replace(left=value)


def _awake(scene: System, state: State, play: Play, id: str, value: int) -> State:
    if value:
        state = state._replace(marks=state.marks - {("lulled", id)})
        return state if id in state.awake else opposition.wake(scene, state, play, id)
    play.tell(
        "sleeps", EVERYONE if knows_foe(scene, state, id) else GM_ONLY, who=scene.foes[id].label
    )
    timers = with_count(state.timers, 0, "called", id)
    return marked(state._replace(awake=state.awake - {id}, timers=timers), ("lulled", id))


def _alert(scene: System, state: State, play: Play, id: str, value: int) -> State:
    """Below its limit, this also takes the alarm back. Whatever is awake stays so."""
    was_tripped = state.alarm
    state = state._replace(alerts=with_count(state.alerts, value, id))
    if was_tripped and all(count(state.alerts, n) < limit for n, limit in scene.alarm_at.items()):
        calls = (key for key, _ in state.timers if key[0] == "called")
        state = state._replace(alarm=False, timers=_without(state.timers, set(calls)))
    return state


def _without(counts: Counts, keys: Collection[Mark]) -> Counts:
    return frozenset(item for item in counts if item[0] not in keys)


COUNTERS = {
    "damage": Counter(lambda scene: scene.slot, _damage),
    "body-damage": Counter(lambda scene: scene.character, partial(_harm, "body", "body_damage")),
    "wisdom-drain": Counter(lambda scene: scene.character, partial(_harm, "drain", "wisdom_drain")),
    "actions": Counter(lambda scene: scene.team, _actions),
    "distance": Counter(lambda scene: scene.slot, _distance),
    "awake": Counter(lambda scene: scene.foes, _awake),
    "alert": Counter(lambda scene: scene.places, _alert),
}


def settle(scene: System, state: State, play: Play) -> State:
    """After the GM has changed the scene or a number, whatever is now due happens."""
    state = _without_the_missing(scene, state)
    for id in scene.slot:
        each = avatar(scene, state, id)
        if id not in state.out and state.damage[scene.slot[id]] >= each.hp:
            state = programs.hurt(scene, state, play, each, 0)
    for who in connected(scene, state):
        if who in scene.starts and not node_of(scene, state, who):
            state = programs.arrive(scene, state, play, who, scene.starts[who])
    if state.order:
        late = (id for id in (*scene.team, *scene.foes) if id not in (*state.order, *state.out))
        state = state._replace(order=(*state.order, *late))
    for node in scene.places:
        state = opposition.add_alert(scene, state, play, node, 0)
    for id, foe in scene.foes.items():
        due = foe.awake or (state.alarm and not count(state.timers, "called", id))
        if due and id not in state.awake | state.out and ("lulled", id) not in state.marks:
            state = opposition.wake(scene, state, play, id)
    acting = state.queue[:1]
    rest = (id for id in state.queue[1:] if id in state.awake or id in scene.team)
    state = state._replace(queue=(*acting, *rest))
    if not acting or (acting[0] in connected(scene, state) and state.left):
        return turns.roll_initiative(scene, state, play)
    # Whoever was acting has gone. The GM's `end` moves on.
    return state._replace(queue=(NOBODY, *state.queue[1:]), left=0)


def _without_the_missing(scene: System, state: State) -> State:
    """Forget whatever an edit has taken out of the scene."""
    ids = {*scene.names, *scene.places, *tables.PROGRAMS}

    def kept(counts: Counts) -> Counts:
        return frozenset(item for item in counts if ids.issuperset(item[0][1:]))

    fighters = {*scene.team, *scene.foes}
    marks = frozenset(mark for mark in state.marks if ids.issuperset(mark[1:]))
    stale = {m for m in marks if m[0] == "swapped" and not _swap_fits(scene, state, m[1])}
    return state._replace(
        where=tuple(
            node if node in scene.places or id in state.out else scene.home.get(id, OUTSIDE)
            for id, node in zip(scene.slot, state.where, strict=True)
        ),
        order=tuple(id for id in state.order if id in fighters),
        flat_footed=state.flat_footed & fighters,
        awake=state.awake.intersection(scene.foes),
        out=state.out.intersection(scene.slot),
        marks=marks - stale,
        alerts=frozenset(item for item in state.alerts if item[0][0] in scene.places),
        progress=kept(state.progress),
        timers=frozenset(
            (key, rounds)
            for key, rounds in state.timers
            if key[1] in (scene.foes if key[0] == "called" else scene.places)
        ),
    )


def _swap_fits(scene: System, state: State, who: str) -> bool:
    user = scene.avatar.get(who)
    return user is not None and len(active_programs(user, state)) <= user.sheet.memory


def rulings(counters: Mapping[str, Counter], after: Callable[..., State]) -> tuple[Verb, ...]:
    """`after(scene, state, play)` is a draft's own `settle`."""

    def set_counter(
        scene: System, state: State, play: Play, gm: str, id: str, counter: str, value: str
    ) -> State:
        return after(scene, counters[counter].set(scene, state, play, id, int(value)), play)

    def refuse_set(
        scene: System, state: State, gm: str, id: str, counter: str, value: str
    ) -> str | None:
        if id not in counters[counter].owners(scene):
            has = [name for name, each in counters.items() if id in each.owners(scene)]
            return f"'{id}' has no {counter}. Set its {listed(has, 'or')}."
        if id in state.out and counter in ("actions", "awake", "distance"):
            return f"'{id}' is out of the run. If it was destroyed: gm set {id} damage 0"
        return None

    secret = (Arg("thing", "secret"),)
    return (
        Verb(
            "check",
            "Any skill or save against any DC. Most skills are rolled as Computer Use.",
            (
                Arg("character", CHARACTER),
                Arg("skill", WORD),
                Arg("DC", NUMBER, low=0, high=200),
                Arg("modifier", NUMBER, keyword="mod", low=-50, high=100),
            ),
            check,
            refuse_check,
        ),
        Verb(
            "reveal",
            "Show players a thing, or numbers.",
            secret,
            partial(_show, True),
            refuse_reveal,
        ),
        Verb(
            "hide", "Take it off the players' screens.", secret, partial(_show, False), refuse_hide
        ),
        Verb(
            "set",
            "Set a counter. For one that is yes or no, 1 is yes and 0 is no.",
            (
                Arg("owner", "owner"),
                Arg("counter", choices=tuple(counters)),
                Arg("value", NUMBER, low=0),
            ),
            set_counter,
            refuse_set,
        ),
    )
