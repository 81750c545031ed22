"""The counters that a GM can set, and putting a state right after a ruling or an edit."""

from hotsim.core.play import Play
from hotsim.core.ruleset import put
from hotsim.core.text import counted, listed
from hotsim.rulesets.futurepath import admin
from hotsim.rulesets.futurepath.actions import drop_the_pointless, enter
from hotsim.rulesets.futurepath.checks import hurried, raise_alarm
from hotsim.rulesets.futurepath.effects import disconnect, shut_down, without, wounded
from hotsim.rulesets.futurepath.jobs import Job
from hotsim.rulesets.futurepath.legality import not_hacking
from hotsim.rulesets.futurepath.scene import Scene
from hotsim.rulesets.futurepath.state import (
    Alarm,
    State,
    barred,
    count_of,
    note_clean,
    with_doing,
    with_total,
)

SYSTEM = "system"
# Who or what has each counter.
COUNTERS = {
    "stage": "character",
    "total": "character",
    "rounds-left": "character",
    "alarm": "character",
    "damage": "character",
    "successes": "task",
    "false": "cipher",
    "down": SYSTEM,
    "removed": "virus",
}


def jobs_by_name(scene: Scene) -> dict[str, Job]:
    """A job with no target goes by its action."""
    return {
        job.target or job.verb: job for job in scene.jobs if not job.side and job.verb != "enter"
    }


def owners(scene: Scene, state: State, kind: str) -> list[str]:
    return {
        "character": list(scene.character),
        "task": list(jobs_by_name(scene)),
        "cipher": [each.id for each in scene.ciphers],
        SYSTEM: [SYSTEM] if scene.layers else [],
        "virus": [each.id for each in state.infections],
    }[kind]


def set_counter(
    scene: Scene, state: State, play: Play, gm: str, id: str, counter: str, value: str
) -> State:
    number = int(value)
    if COUNTERS[counter] == "character":
        state = _set_for_character(scene, state, play, id, counter, number)
    elif counter == "down":
        state = shut_down(state, number) if number else state._replace(down=0)
    elif counter == "removed":
        state = state._replace(infections=without(state, id)) if number else state
    else:
        job = jobs_by_name(scene)[id]
        false = {job.key} if counter == "false" and number else set()
        count = 1 if counter == "false" else min(number, job.successes)
        state = state._replace(
            progress=put(state.progress, job.place, count),
            misread=state.misread - {job.key} | false,
        )
    return settle(scene, state, play)


def _set_for_character(
    scene: Scene, state: State, play: Play, who: str, counter: str, number: int
) -> State:
    seat = scene.seat[who]
    if counter == "damage":
        return wounded(state, who, number)
    if counter == "total":
        return with_total(state, who, number)
    if counter == "stage":
        state = disconnect(scene, state, who)
        return enter(scene, state, play, who, number, waived=False) if number else state
    if counter == "rounds-left":
        doing = state.doing[seat]
        return with_doing(state, seat, doing and doing._replace(left=number))
    if number:
        return raise_alarm(scene, state, play, who, count_of(state.record.totals, who), "ruling")
    if state.alarm:
        play.tell("alarm-off")
    record = state.record._replace(tripped=frozenset())
    return state._replace(alarm=Alarm.QUIET, suspect="", latest=None, record=record)


def refuse_set(
    scene: Scene, state: State, gm: str, id: str, counter: str, value: str
) -> str | None:
    if id not in owners(scene, state, COUNTERS[counter]):
        has = [name for name, kind in COUNTERS.items() if id in owners(scene, state, kind)]
        if has:
            return f"'{id}' has no {counter}. Set its {listed(has, 'or')}."
        if names := owners(scene, state, COUNTERS[counter]):
            return f"'{id}' has no {counter}. That belongs to {listed(names, 'or')}."
        return f"Nothing in this scene has the counter '{counter}' now."
    if counter == "stage" and int(value) > len(scene.layers):
        return f"The system has {counted(len(scene.layers), 'stage')}. Stage 0 is outside."
    if counter in ("stage", "alarm") and int(value) and (why := not_hacking(scene, id)):
        return why
    if counter == "stage" and int(value) and state.down:
        return "The system is down. First: gm set system down 0"
    if counter == "stage" and int(value) and barred(scene, state, id):
        return f"{scene.character[id].label} was denied access. First: gm relocate {id}"
    if counter == "rounds-left" and not state.doing[scene.seat[id]]:
        return f"{scene.character[id].label} is not in the middle of anything."
    return None


def settle(scene: Scene, state: State, play: Play) -> State:
    """After the GM changes something, drop whatever no longer fits the scene."""
    depths, doings = [], []
    for character, depth, doing in zip(scene.party, state.depth, state.doing, strict=True):
        hacking = character in scene.hackers
        depth = min(depth, len(scene.layers)) * hacking
        job = scene.job.get(doing.job) if doing and hacking else None
        fits = job and (job.verb != "enter" or job.stage == depth + 1)
        depths.append(depth)
        doings.append(doing if fits else None)
    inside = {each.id for each, depth in zip(scene.party, depths, strict=True) if depth}
    # If the suspect has gone, the administrator turns to anyone else who has tripped the alarm.
    tripped = [each.id for each in scene.hackers if each.id in state.record.tripped]
    suspect = state.suspect if state.suspect in tripped else next(iter(tripped), "")
    state = state._replace(
        depth=tuple(depths),
        doing=tuple(doings),
        waived=state.waived & inside,
        denied=frozenset(who for who in state.denied if who in scene.character),
        suspect=suspect,
        latest=admin.latest_total(state, suspect) if suspect else None,
        infections=state.infections if scene.layers else (),
        clean=state.clean and not scene.goals.standing(state.progress).unmet,
    )
    for each, depth in zip(scene.party, depths, strict=True):
        if each.id in state.waived and depth < len(scene.layers):
            state = enter(scene, state, play, each.id, len(scene.layers), waived=False)
    if scene.under_fire:
        state = hurried(scene, state, play)
    return note_clean(scene, drop_the_pointless(scene, state, play))
