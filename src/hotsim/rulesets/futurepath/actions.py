"""The hackers' actions: starting one, rolling it in its last round, and what comes of it."""

from hotsim.core.dice import at_least
from hotsim.core.events import GM_ONLY
from hotsim.core.notation import D20
from hotsim.core.play import Play
from hotsim.core.ruleset import put
from hotsim.core.text import counted
from hotsim.rulesets.futurepath.checks import Result, Stakes, attempt, dice_for, raise_alarm
from hotsim.rulesets.futurepath.effects import crash, disconnect, infect, score
from hotsim.rulesets.futurepath.jobs import FAILED, Job, inside
from hotsim.rulesets.futurepath.legality import aimed_at, closed
from hotsim.rulesets.futurepath.scene import Scene
from hotsim.rulesets.futurepath.state import Doing, State, dc_of, note_clean, with_doing
from hotsim.rulesets.futurepath.tables import WISDOM_DC
from hotsim.rulesets.futurepath.tasks import Cipher


def start(verb: str, scene: Scene, state: State, play: Play, who: str, *words: str) -> State:
    target = "".join(words[:-1])
    job = scene.job.get(f"{verb} {target}") or aimed_at(scene, state, who, verb, target)
    assert isinstance(job, Job)
    take = int(words[-1] or 0)
    if (time := job.time(take)) == 1:
        return resolve(scene, state, play, who, job, take)
    if play.telling:
        play.tell(
            "begins",
            scene.crew,
            who=scene.character[who].label,
            what=job.attempt(take),
            time=counted(time, "round"),
        )
    return with_doing(state, scene.seat[who], Doing(job.key, take, time - 1))


def finish(scene: Scene, state: State, play: Play, who: str) -> State:
    seat = scene.seat[who]
    doing = state.doing[seat]
    assert doing
    state = with_doing(state, seat, None)
    return resolve(scene, state, play, who, scene.job[doing.job], doing.take)


def stop(scene: Scene, state: State, play: Play, who: str) -> State:
    play.tell("stops", scene.crew, who=scene.character[who].label)
    return with_doing(state, scene.seat[who], None)


def leave(scene: Scene, state: State, play: Play, who: str) -> State:
    play.tell("leaves", scene.crew, who=scene.character[who].label)
    return disconnect(scene, state, who)


def resolve(scene: Scene, state: State, play: Play, who: str, job: Job, take: int) -> State:
    if play.telling:
        play.tell("tries", scene.crew, who=scene.character[who].label, what=job.attempt(take))
    dice, secret = dice_for(scene, state, who, job, take), job.verb == "decrypt"
    book = job.book if take and not secret and job.verb != "enter" else None
    stakes = Stakes(dc_of(state, job), job.action.trips, not take, book)
    state, result = attempt(scene, state, play, who, dice, stakes, secret=secret)
    if secret and take:
        # The reader never sees the total, but knows when the book's DC could not have been missed.
        result = result._replace(puzzling=dice.lowest >= job.book)
    return conclude(scene, state, play, who, job, result)


def conclude(scene: Scene, state: State, play: Play, who: str, job: Job, result: Result) -> State:
    if result.success:
        play.tally("successes", who)
    if job.verb == "decrypt":
        state = _decrypt(scene, state, play, who, job, result)
    elif not result.success:
        state = _fail(scene, state, play, who, job, result)
    elif job.verb == "enter":
        state = enter(scene, state, play, who, job.stage, waived=result.by_10)
    elif job.verb == "infect":
        state = infect(scene, state, play, who, job)
    elif job.verb == "crash":
        state = crash(scene, state, play, job)
    else:
        state = score(scene, state, play, job)
    if result.tripped:
        state = raise_alarm(scene, state, play, who, result.total, job.verb)
    if result.success:
        still_open = 0 < state.progress[job.place] < job.successes
    else:
        still_open = job.action.retry and job.verb != "decrypt"
    if still_open:
        return state
    return note_clean(scene, drop_the_pointless(scene, state, play))


def _fail(scene: Scene, state: State, play: Play, who: str, job: Job, result: Result) -> State:
    if play.telling:
        kind = "may-retry" if job.action.retry else "no-retry"
        play.tell(kind, scene.crew, who=scene.character[who].label, what=job.wording)
    if not job.action.retry:
        return state._replace(progress=put(state.progress, job.place, FAILED))
    return _puzzled(state, job, result)


def _puzzled(state: State, job: Job, result: Result) -> State:
    return state._replace(puzzling=state.puzzling | {job.key}) if result.puzzling else state


def enter(scene: Scene, state: State, play: Play, who: str, depth: int, *, waived: bool) -> State:
    label = scene.character[who].label
    play.tell("enters", scene.crew, who=label, name=inside(scene.layers[depth - 1].label))
    if waived:
        play.tell("waived", scene.crew, who=label)
        state, depth = state._replace(waived=state.waived | {who}), len(scene.layers)
    progress = state.progress
    for stage in scene.jobs[:depth]:
        if stage in scene.goals.jobs:
            progress = put(progress, stage.place, 1)
    return state._replace(depth=put(state.depth, scene.seat[who], depth), progress=progress)


def _decrypt(scene: Scene, state: State, play: Play, who: str, job: Job, result: Result) -> State:
    character, cipher, success = scene.character[who], job.thing, result.success
    assert isinstance(cipher, Cipher)
    # Rolled even after a success, or the sound of a second die would give a failure away.
    parts = (("Wisdom", character.wisdom),)
    wise = play.check("Wisdom", who, D20, parts, at_least, WISDOM_DC, GM_ONLY)
    name = inside(job.label)
    if wise and not success:
        play.tell("unread", scene.crew, who=character.label, name=name)
        return _puzzled(state, job, result)
    misread = state.misread - {job.key} if success else state.misread | {job.key}
    play.tell("reads", scene.crew, who=character.label, name=name, text=reading(cipher, success))
    play.tell("true-reading" if success else "false-reading", GM_ONLY)
    if not success:
        play.tally("misread", who)
    progress = put(state.progress, job.place, 1)
    return state._replace(progress=progress, misread=misread, puzzling=state.puzzling - {job.key})


def reading(cipher: Cipher, true: bool) -> str:
    """With only one of the two written, giving it would show which it is."""
    if not (cipher.text and cipher.false_reading):
        return "The GM will tell you what it says."
    return cipher.text if true else cipher.false_reading


def drop_the_pointless(scene: Scene, state: State, play: Play) -> State:
    """A long action ends when it is no longer possible, or another hacker has got there first."""
    for seat, doing in enumerate(state.doing):
        if doing:
            character, job = scene.party[seat], scene.job[doing.job]
            if job.hidden or closed(scene, state, character.id, job):
                play.tell("breaks-off", scene.crew, who=character.label)
                state = with_doing(state, seat, None)
    return state
