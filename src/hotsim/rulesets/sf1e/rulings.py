"""The GM's rulings: other checks, showing and hiding, counters, and new tasks."""

from hotsim.core.commands import CHARACTER, NUMBER, WORD, Arg, Verb
from hotsim.core.dice import Parts
from hotsim.core.play import Play
from hotsim.core.text import listed, title
from hotsim.rulesets.sf1e import actions, defences, system
from hotsim.rulesets.sf1e.checks import FAILED, modifier, roll, spend, told, turn_parts
from hotsim.rulesets.sf1e.legality import closed
from hotsim.rulesets.sf1e.personas import set_computer_damage, set_damage
from hotsim.rulesets.sf1e.scene import Scene
from hotsim.rulesets.sf1e.settling import refit, tidy
from hotsim.rulesets.sf1e.state import (
    NONE,
    State,
    hacker_of,
    is_open,
    new_turns,
    open_lines,
    progress_of,
    with_hacker,
    with_progress,
    with_turn,
)
from hotsim.rulesets.sf1e.tables import SUBSKILLS

DCS = "dcs"
OF_HACKERS = (
    "cp", "damage", "computer-hp", "resolve-points", "decoys", "infected", "traced", "majors",
    "minors",
)  # fmt: skip
OF_OBJECTIVES = (*SUBSKILLS, "countdown", "failures", "resolved", "removed")


def check(
    scene: Scene,
    state: State,
    play: Play,
    gm: str,
    who: str,
    skill: str,
    dc: str,
    bonus: str,
    action: str,
    id: str,
) -> State:
    character, deed = scene.character[who], (who, action, id, skill if action == "resolve" else "")
    play.tell("attempts", who=character.label, skill=title(skill))
    parts: Parts
    if bonus or skill == "computers":
        parts = ((title(skill), int(bonus or character.computers)),)
    else:
        parts = modifier(hacker_of(scene, state, who), character, skill)
    seat = scene.seat[who]
    parts += turn_parts(state, seat, deed) if action else ()
    result = told(play, roll(play, character, skill, parts, int(dc), (0, 5)))
    if not action:
        return state
    state = spend(state, seat, deed)
    if action == "assess":
        return state if result == FAILED else actions.learn(scene, state, play, who, id, result)
    if result == FAILED:
        return actions.failed(scene, state, play, who)
    objective, progress = scene.objective[id], progress_of(scene, state, id)
    lines = [line for each in (skill, *SUBSKILLS) for line in open_lines(objective, progress, each)]
    return actions.score(scene, state, play, who, id, (lines[0].place,))


def refuse_check(
    scene: Scene,
    state: State,
    gm: str,
    who: str,
    skill: str,
    dc: str,
    bonus: str,
    action: str,
    id: str,
) -> str | None:
    if not (bonus or skill in (*SUBSKILLS, "computers", *scene.character[who].skills)):
        return f"{title(skill)} is not on that sheet. Give a modifier after the DC, like: mod +5"
    if bool(action) != bool(id):
        return (
            f"Give both the action and its objective, like: to resolve {id or scene.played[0].id}"
        )
    if id and not progress_of(scene, state, id).seen:
        return f"The players do not know of that yet. First: gm reveal {id}"
    return closed(scene, state, id) if id else None


def reveal(scene: Scene, state: State, play: Play, gm: str, id: str, part: str) -> State:
    if id == DCS:
        play.edit(("show_dcs",), True)
        return state
    if not progress_of(scene, state, id).present:
        state = system.appear(scene, state, play, id)
    state = system.show(scene, state, play, id, "revealed")
    if part:
        state = with_progress(scene, state, id, assessed=True, useless=NONE)
        actions.tell_entries(scene, state, play, id)
    return system.search(scene, state, play, id) if part == "secrets" else state


def refuse_reveal(scene: Scene, state: State, gm: str, id: str, part: str) -> str | None:
    if id != DCS and not part and progress_of(scene, state, id).seen:
        return f"The players see it already. For more: gm reveal {id} entries, or secrets"
    return None


def hide(scene: Scene, state: State, play: Play, gm: str, id: str, part: str) -> State:
    if id == DCS:
        play.edit(("show_dcs",), False)
        return state
    if part:
        return with_progress(scene, state, id, assessed=False)
    return tidy(scene, with_progress(scene, state, id, seen=False))


def set_counter(
    scene: Scene, state: State, play: Play, gm: str, id: str, counter: str, value: str
) -> State:
    setter = _set_hacker if counter in OF_HACKERS else _set_objective
    return setter(scene, state, play, id, counter, int(value))


def _set_hacker(scene: Scene, state: State, play: Play, who: str, counter: str, n: int) -> State:
    character, turn = scene.character[who], state.turns[scene.seat[who]]
    match counter:
        case "cp" | "damage":
            return set_damage(
                scene, state, play, who, character.most_cp - n if counter == "cp" else n
            )
        case "computer-hp":
            most = character.computer.most_hp if character.computer else 0
            return set_computer_damage(scene, state, play, who, most - n)
        case "resolve-points":
            return with_hacker(scene, state, who, resolve_spent=character.resolve_points - n)
        case "decoys":
            return with_hacker(scene, state, who, decoys=n)
        case "majors":
            return with_turn(scene, state, who, turn._replace(majors=n))
        case "minors":
            return with_turn(scene, state, who, turn._replace(minors=n))
    return with_hacker(scene, state, who, **{counter: bool(n)})


def _set_objective(scene: Scene, state: State, play: Play, id: str, counter: str, n: int) -> State:
    objective, progress = scene.objective[id], progress_of(scene, state, id)
    match counter:
        case "countdown":
            return with_progress(scene, state, id, countdown=n)
        case "failures":
            if n >= objective.failures > progress.failures:
                return system.begin_wipe(scene, state, play, id)
            erasing = progress.erasing if n >= objective.failures else 0
            return with_progress(scene, state, id, failures=n, erasing=erasing)
        case "resolved" if n:
            return system.resolved(scene, state, play, id, None)
        case "removed" if n:
            return system.remove(scene, state, play, (id,))
        case "resolved" | "removed":
            state = with_progress(scene, state, id, clearing=False, **{counter: False})
            return refit(scene, state, play, objective)
    successes = list(progress.successes)
    for place, line in enumerate(objective.resolve):
        if line.skill == counter:
            successes[place] = min(n, line.successes)
            n -= successes[place]
    state = with_progress(scene, state, id, successes=tuple(successes), useless=NONE)
    return refit(scene, state, play, objective)


def refuse_set(
    scene: Scene, state: State, gm: str, id: str, counter: str, value: str
) -> str | None:
    has = OF_HACKERS if id in scene.character else OF_OBJECTIVES
    if counter not in has:
        return f"'{id}' has no {counter}. Set its {listed(has, 'or')}."
    if id in scene.character:
        lacks = counter == "computer-hp" and not scene.character[id].computer
        return f"That sheet has no computer. First: gm edit {id}.computer 1" if lacks else None
    objective = scene.objective[id]
    if counter == "removed" or (counter, value) == ("resolved", "0"):
        return None
    if counter in SUBSKILLS and all(line.skill != counter for line in objective.resolve):
        return f"{objective.label} has no {title(counter)} line."
    if counter == "failures" and objective.template != "wipe":
        return "Only a wipe counts failures."
    if counter == "countdown" and not objective.countdown:
        return f"{objective.label} has no countdown. Give it one: gm edit {id}.countdown {value}"
    return refuse_fire(scene, state, gm, id)


def fire(scene: Scene, state: State, play: Play, gm: str, id: str) -> State:
    if id in scene.wipes:
        return system.begin_wipe(scene, state, play, id)
    return defences.fire(scene, state, play, id)


def refuse_fire(scene: Scene, state: State, gm: str, id: str) -> str | None:
    progress = progress_of(scene, state, id)
    if not progress.present:
        return f"It is not in the encounter yet. First: gm reveal {id}"
    return None if is_open(progress) else f"{scene.objective[id].label} is resolved or gone."


def task(
    scene: Scene, state: State, play: Play, gm: str, id: str, name: str, skill: str, adjust: str
) -> State:
    objective = scene.objective[id]
    tasks = [each.model_dump(exclude_unset=True) for each in objective.tasks if each.id != name]
    play.edit((id, "tasks"), [*tasks, {"id": name, "skill": skill, "adjust": int(adjust or 0)}])
    progress = progress_of(scene, state, id)
    if progress.seen and progress.resolved:
        play.tell("new-task", name=objective.label, task=name, skill=title(skill))
    return state


def ready(scene: Scene, state: State, play: Play, gm: str, who: str) -> State:
    play.tell("ready", who=scene.character[who].label)
    return with_turn(scene, state, who, new_turns(scene.roles)[scene.seat[who]])


_WHO, _OBJECTIVE = Arg("character", CHARACTER), Arg("objective", "objective")
_SECRET = Arg("objective", "secret")
RULINGS = (
    Verb(
        "check",
        "Any skill against any DC. Given an action, it counts as that.",
        (
            _WHO,
            Arg("skill", WORD),
            Arg("DC", NUMBER, low=0, high=200),
            Arg("modifier", NUMBER, keyword="mod", low=-50, high=100),
            Arg("action", choices=("resolve", "assess"), keyword="to"),
            Arg("objective", "objective", optional=True),
        ),
        check,
        refuse_check,
    ),
    Verb(
        "reveal",
        "Bring an objective into view, with its entries or its secrets too. Or show the dcs.",
        (_SECRET, Arg("part", choices=("entries", "secrets"), optional=True)),
        reveal,
        refuse_reveal,
    ),
    Verb(
        "hide",
        "Take an objective, its entries or the dcs off the players' screens.",
        (_SECRET, Arg("part", choices=("entries",), optional=True)),
        hide,
    ),
    Verb(
        "set",
        "Set a counter. For infected, traced, resolved and removed, 1 is yes and 0 is no.",
        (
            Arg("owner", "target"),
            Arg("counter", choices=(*OF_HACKERS, *OF_OBJECTIVES)),
            Arg("value", NUMBER, low=0, high=100),
        ),
        set_counter,
        refuse_set,
    ),
    Verb("fire", "Set off an objective's effect now.", (_OBJECTIVE,), fire, refuse_fire),
    Verb(
        "task",
        "Name something new that 'modify' can do to an objective once it is resolved.",
        (
            _OBJECTIVE,
            Arg("task", WORD),
            Arg("subskill", choices=SUBSKILLS),
            Arg("adjustment", NUMBER, optional=True, low=-5, high=5),
        ),
        task,
    ),
    Verb("ready", "Give a hacker their whole turn back.", (_WHO,), ready),
)
