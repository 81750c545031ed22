"""Tasks against the system, each with the reasons it may be refused."""

from hotsim.core.dice import up_to
from hotsim.core.events import GM, GM_ONLY
from hotsim.core.play import Play
from hotsim.core.pool import Pool
from hotsim.core.ruleset import Outcome
from hotsim.core.text import counted, listed
from hotsim.rulesets.vrnet import state as states
from hotsim.rulesets.vrnet.actions import out_of_turn
from hotsim.rulesets.vrnet.avatars import Avatar
from hotsim.rulesets.vrnet.checks import power
from hotsim.rulesets.vrnet.pool.scene import ENTRIES, FOOTPRINTS, INSIDE, SYSTEM, Host
from hotsim.rulesets.vrnet.programs import D6, arrive, removed
from hotsim.rulesets.vrnet.scene import Mark
from hotsim.rulesets.vrnet.sheet import Defender
from hotsim.rulesets.vrnet.state import (
    State,
    active_programs,
    connected,
    count,
    marked,
    node_of,
    raised,
    with_count,
)
from hotsim.rulesets.vrnet.turns import spend

FIVES, FOURS = Pool(5, exploding=True), Pool(4, exploding=True)
EASY = ("search", "copy", "upload", "disable")
HARDER = {"sleaze": 10, "admin": 5, "crash": 5}
AS_ADMIN, AT_HIGH_ALERT = -5, 10
SLEAZES_AN_ALERT = 3

LEFT_FOOTPRINTS = Outcome(False, False, "an avatar left its footprints behind")
ERASED_TOO_SOON = Outcome(False, False, "the data was erased before the party had it")
BROKE_IN = Outcome(False, False, "the party broke in, and was meant to sleaze")


def dc_of(scene: Host, state: State, verb: str, target: str) -> int:
    dc = scene.base_dc(verb, target) + HARDER.get(verb, 0)
    return max(0, dc + AS_ADMIN * (("admin",) in state.marks) + AT_HIGH_ALERT * state.alarm)


def task_of(who: str, verb: str, target: str) -> Mark:
    """Each avatar has footprints of its own. Every other task is the whole party's."""
    return (FOOTPRINTS, who) if target == FOOTPRINTS else (verb, target) if target else (verb,)


def aimed(scene: Host, state: State, verb: str, target: str) -> str:
    """A verb that names nothing takes the first of its usual targets that is open."""
    if target or verb not in scene.targets:
        return target
    known = [id for id in scene.usual_targets[verb] if not scene.asset[id].hidden]
    return next((id for id in known if not _closed(scene, state, verb, id)), "".join(known[:1]))


def _successes(play: Play, user: Avatar, easy: bool, assisted: bool, needed: int) -> int:
    """Successes beyond those `needed` are all alike. If `assisted`, Search adds dice."""
    pool, most = FOURS if easy else FIVES, 999 if play.telling else needed
    hits = play.check("Computer Use", user.id, pool, user.skill, up_to, most)
    if assisted and hits < needed:
        dice = (("Search", power(play, user, "search")),)
        hits += play.merged(_extra_dice, user.id, dice, most - hits)
    return hits


def _extra_dice(play: Play, who: str, dice: tuple[tuple[str, int]], most: int) -> int:
    return min(most, play.amount("Search", who, FOURS, dice))


def attempt(verb: str, scene: Host, state: State, play: Play, who: str, target: str = "") -> State:
    user, target = scene.avatar[who], aimed(scene, state, verb, target)
    task = task_of(who, verb, target)
    if play.telling:
        kind = f"tries-{FOOTPRINTS if target == FOOTPRINTS else verb}"
        play.tell(
            kind, who=user.name, name=scene.asset[target].label if target in scene.asset else ""
        )
    if verb == "copy" and count(state.progress, "terabytes", target):
        return spend(scene, state, _move_terabyte(scene, state, play, who, target), play, SYSTEM)

    dc, so_far = dc_of(scene, state, verb, target), count(state.progress, *task)
    assisted = verb == "search" and scene.search_dice and "search" in active_programs(user, state)
    hits = play.merged(_successes, user, verb in EASY, assisted, max(0, dc - so_far))
    play.tally("successes", who, hits)
    if play.telling:
        play.tell("successes", count=counted(so_far + hits, "success"))
        play.tell("needed", GM_ONLY, dc=dc)
    progress, noticed = state.progress, True
    if verb == "sleaze":
        sleazes = (count(progress, "sleazes") + 1) % SLEAZES_AN_ALERT
        progress, noticed = with_count(progress, sleazes, "sleazes"), not sleazes
    done = so_far + hits >= dc
    kept = 0 if done or scene.single_roll else so_far + hits
    after = state._replace(progress=with_count(progress, kept, *task))
    if done:
        after = complete(scene, after, play, who, verb, target)
    return spend(scene, state, after, play, SYSTEM if noticed else "")


def complete(scene: Host, state: State, play: Play, who: str, verb: str, target: str) -> State:
    if verb == "copy":
        return _move_terabyte(scene, state, play, who, target)
    state = marked(state, task_of(who, verb, target))
    if target == FOOTPRINTS:
        play.tell("done-footprints", who=scene.avatar[who].name)
        return removed(scene, state, who)
    play.tell(f"done-{verb}", name=scene.asset[target].label if target else "")
    if verb in ENTRIES:
        if (verb,) not in scene.to_win:
            state = state._replace(marks=state.marks - {(verb,)})
        return let_in(scene, marked(state, INSIDE)._replace(progress=frozenset()), play)
    return _crash(scene, state, play) if verb == "crash" else state


def let_in(scene: Host, state: State, play: Play) -> State:
    """The way in, once open, serves the whole party."""
    for who in connected(scene, state) if INSIDE in state.marks else ():
        if not node_of(scene, state, who):
            state = arrive(scene, state, play, who, SYSTEM)
    return state


def _move_terabyte(scene: Host, state: State, play: Play, who: str, id: str) -> State:
    moved, size, asset = count(state.progress, "terabytes", id) + 1, scene.size(id), scene.asset[id]
    play.tally("terabytes", who)
    if moved < size:
        play.tell("terabyte", moved=moved, size=size)
        return state._replace(progress=with_count(state.progress, moved, "terabytes", id))
    play.tell("done-copy", name=asset.label, text=getattr(asset, "data", ""))
    progress = with_count(state.progress, 0, "terabytes", id)
    return marked(state._replace(progress=progress), ("copy", id))


def _crash(scene: Host, state: State, play: Play) -> State:
    defenders = [id for id in scene.foes if id in state.awake and type(scene.foes[id]) is Defender]
    if play.telling:
        stun = play.amount("stun damage", GM, D6)
        for who in (*connected(scene, state), *defenders):
            play.tell("stunned", who=scene.avatar[who].name, amount=stun)
            state = state._replace(harm=raised(state.harm, stun, "stun", who))
    for who in (*connected(scene, state), *scene.foes):
        state = removed(scene, state, who)
    return state._replace(timers=frozenset())


def refuse(verb: str, scene: Host, state: State, who: str, target: str = "") -> str | None:
    if refusal := out_of_turn(scene, state, who):
        return refusal
    if verb in ENTRIES:
        return "The party is inside already." if INSIDE in state.marks else None
    if INSIDE not in state.marks:
        return f"That can be done only from inside. First: {who} break-in, or {who} sleaze"
    if verb == "admin":
        if not scene.control_node:
            return "Admin access needs a control node, and this system has none."
        return "The party has admin access already." if ("admin",) in state.marks else None
    if verb == "crash":
        return None
    target = aimed(scene, state, verb, target)
    known = [id for id in scene.targets[verb] if id == FOOTPRINTS or not scene.asset[id].hidden]
    if target not in known:
        return f"Name what to {verb}: {listed(known, 'or')}." if known else f"Nothing to {verb}."
    return None if target == FOOTPRINTS else _closed(scene, state, verb, target)


def _closed(scene: Host, state: State, verb: str, id: str) -> str | None:
    if (verb, id) in state.marks:
        return "That has been done already."
    if verb in ("search", "copy") and erased(scene, state, id):
        return "That has been erased."
    if verb == "copy" and ("search", scene.source(id)) not in state.marks:
        return "The data must be found before it is copied. Search its database first."
    return None


def erased(scene: Host, state: State, id: str) -> bool:
    """A file goes with its database."""
    return ("erase", id) in state.marks or ("erase", scene.source(id)) in state.marks


def refuse_log_off(scene: Host, state: State, who: str) -> str | None:
    if state.awake and node_of(scene, state, who):
        return "The opposition holds the way out. Run Exit, or erase footprints."
    return out_of_turn(scene, state, who)


def _spoiled(scene: Host, state: State) -> Outcome | None:
    """A goal that can no longer be met."""
    for mark in scene.goals:
        if mark in state.marks:
            continue
        if mark[0] == FOOTPRINTS and mark[1] in state.out:
            return LEFT_FOOTPRINTS
        if mark[0] in ("search", "copy") and erased(scene, state, mark[1]):
            return ERASED_TOO_SOON
        if mark[0] == "sleaze" and INSIDE in state.marks:
            return BROKE_IN
    return None


def outcome(scene: Host, state: State) -> Outcome | None:
    return states.outcome(scene, state) or _spoiled(scene, state)
