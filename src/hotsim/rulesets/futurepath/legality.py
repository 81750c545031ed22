"""Why an action is not open to a character. Players read these words."""

from hotsim.core.text import counted
from hotsim.rulesets.futurepath.jobs import FAILED, Job, inside
from hotsim.rulesets.futurepath.scene import Scene
from hotsim.rulesets.futurepath.state import State, at_work, barred, is_done
from hotsim.rulesets.futurepath.tables import ACTIONS


def aimed_at(scene: Scene, state: State, who: str, verb: str, target: str) -> Job | str:
    """The job that a command means, or why there is none.

    With no target named it is the first that is still to do, and a goal before any other.
    """
    if verb == "enter" and scene.layers:
        depth = state.depth[scene.seat[who]]
        if depth == len(scene.layers):
            return f"{scene.character[who].label} is already past all the security."
        jobs = [scene.jobs[depth]]
    elif (job := scene.job.get(f"{verb} {target}")) and not job.hidden:
        jobs = [job]
    elif target:
        return f"The players do not know of that yet. First: gm reveal {target}"
    else:
        jobs = [job for job in scene.jobs if job.verb == verb and not job.hidden]
    if not jobs:
        if verb == "infect" and scene.layers:
            return "A virus must be made or bought before the hack, and the party has none."
        return f"There is nothing to {verb} in this scene."
    reasons = [closed(scene, state, who, job) for job in jobs]
    ready = [job for job, reason in zip(jobs, reasons, strict=True) if not reason]
    if not ready:
        return reasons[-1] or ""
    return min(ready, key=lambda job: (job.side, is_done(state, job), job not in scene.goals.shown))


def closed(scene: Scene, state: State, who: str, job: Job) -> str | None:
    """Why a character cannot work on a job as things stand."""
    character = scene.character[who]
    if job.stage:
        if barred(scene, state, who):
            return f"{character.label} was denied access, and must wait 24 hours or relocate."
        if state.down:
            return "The system is down."
        if job.verb == "enter":
            return None
        outside = state.depth[scene.seat[who]] < job.stage
        if outside and job.verb not in at_work(state.infections).allows:
            stage = inside(scene.layers[job.stage - 1].label)
            return f"Defeating security comes first: {character.label} must enter {stage}."
    if job.after and not is_done(state, scene.job[job.after]):
        return f"First someone must {scene.job[job.after].wording}."
    if job.verb in ("decrypt", "encrypt") and character.fighting:
        return f"{character.label} is fighting, and nobody can fight and {job.verb} at once."
    if job.verb == "infect":
        name = inside(job.label)
        if all(virus.id != job.target for virus in scene.repertoire[who]):
            return f"{name} is not in {character.label}'s repertoire."
        if "burn-out" in scene.virus[job.target].effects and not scene.machinery:
            return f"{name} works only on a system that controls sensitive machinery."
    if state.progress[job.place] == FAILED:
        return f"The attempt to {job.wording} failed, and that action allows no retry."
    if job.verb == "control":
        return None
    if job.undoes:
        return None if is_done(state, scene.job[job.undoes]) else f"It is already {job.verb}d."
    # A reader can never be sure of a cipher, so may always go over it again.
    if is_done(state, job) and job.verb != "decrypt":
        return f"The party has already managed to {job.wording}."
    return None


def cannot_take(scene: Scene, state: State, verb: str, take: int) -> str | None:
    if take == 20 and verb == "enter":
        return "Nobody can take 20 to defeat computer security. Roll, or take 10."
    if take == 20 and not ACTIONS[verb].take_20:
        return f"Taking 20 is only for checks where failure costs nothing, so not to {verb}."
    if take and (state.alarm or scene.under_fire):
        threat = "the alarm is raised" if state.alarm else "the party is under fire"
        return f"Nobody can take {take} under threat, and {threat}."
    return None


def not_hacking(scene: Scene, who: str) -> str | None:
    if who == scene.admin_player:
        return "The administrator does not hack their own system. Use: gm admin"
    if scene.character[who].benched:
        return f"{scene.character[who].label} is benched. First: gm edit {who}.benched false"
    return None


def not_free(scene: Scene, state: State, who: str) -> str | None:
    label = scene.character[who].label
    if who == scene.admin_player:
        return f"{label} is the administrator, and is asked for a move once the alarm is raised."
    if doing := state.doing[scene.seat[who]]:
        when = f"{counted(doing.left, 'more round')} after this" if doing.left else "its last round"
        return (
            f"{label} is still trying to {scene.job[doing.job].wording} ({when}). "
            f"It goes on by itself at 'end'. To drop it: {who} stop"
        )
    return None


def start(verb: str, scene: Scene, state: State, who: str, *words: str) -> str | None:
    *target, take = words
    if reason := cannot_take(scene, state, verb, int(take or 0)) or not_free(scene, state, who):
        return reason
    job = aimed_at(scene, state, who, verb, "".join(target))
    return job if isinstance(job, str) else None


def stop(scene: Scene, state: State, who: str) -> str | None:
    if not state.doing[scene.seat[who]]:
        return f"{scene.character[who].label} is not in the middle of anything."
    return None


def finish(scene: Scene, state: State, who: str) -> str | None:
    if (doing := state.doing[scene.seat[who]]) and doing.left:
        return f"It is rolled in its last round, {counted(doing.left, 'round')} from now."
    return stop(scene, state, who)


def leave(scene: Scene, state: State, who: str) -> str | None:
    if not state.depth[scene.seat[who]]:
        return f"{scene.character[who].label} is not in the system."
    return not_free(scene, state, who)
