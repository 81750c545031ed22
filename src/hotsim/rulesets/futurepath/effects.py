"""What a success does to the system: a task advanced, a blast, a crash, a virus at work."""

from hotsim.core.dice import at_least
from hotsim.core.events import EVERYONE, GM, GM_ONLY
from hotsim.core.notation import D20, notation
from hotsim.core.play import Play
from hotsim.core.ruleset import put
from hotsim.core.text import counted, title
from hotsim.rulesets.futurepath.jobs import CRASH, FAILED, Job
from hotsim.rulesets.futurepath.scene import Scene
from hotsim.rulesets.futurepath.state import (
    UNTIL_REPAIRED,
    Infection,
    State,
    count_of,
    is_done,
    with_count,
)
from hotsim.rulesets.futurepath.tasks import Junction, Message, ShipTask, Work
from hotsim.rulesets.futurepath.viruses import EFFECTS, LISTED

REBOOT = notation("d4")


def score(scene: Scene, state: State, play: Play, job: Job, successes: int = 1) -> State:
    if job.undoes:
        play.tell(f"did-{job.verb}", scene.crew, name=job.label, text="")
        return state._replace(progress=put(state.progress, scene.job[job.undoes].place, 0))
    if job.verb == "control":
        play.tell("controls", scene.crew, name=job.label)
        counts = job.key not in state.held and not is_done(state, job)
        if counts or play.telling:
            state = state._replace(held=state.held | {job.key})
        if not counts:
            return state
    count = min(job.successes, state.progress[job.place] + successes)
    state = state._replace(progress=put(state.progress, job.place, count))
    if count < job.successes:
        play.tell("gains", scene.crew, name=job.label, count=count, needed=job.successes)
        return state
    if play.telling:
        state = _announce(scene, state, play, job)
    return state._replace(puzzling=state.puzzling - {job.key}) if state.puzzling else state


def _announce(scene: Scene, state: State, play: Play, job: Job) -> State:
    thing, text = job.thing, ""
    if isinstance(thing, Work):
        text = thing.result
    if isinstance(thing, ShipTask):
        text = f"The ship's {title(thing.function)} roll is assisted. {text}"
    elif isinstance(thing, Message):
        text = f"Its complexity is {thing.complexity.replace('-', ' ')}."
    play.tell(f"did-{job.verb}", scene.crew, name=job.label, text=text)
    return _blast(scene, state, play, thing) if isinstance(thing, Junction) else state


def _blast(scene: Scene, state: State, play: Play, junction: Junction) -> State:
    if not junction.damage:
        return state
    dice = notation(junction.damage)
    play.tell("blast", radius=junction.radius)
    damage = max(0, play.amount("blast damage", GM, dice))
    play.tell("blast-save", GM_ONLY, dc=junction.reflex)
    caught = [(who, scene.character[who].reflex) for who in junction.near]
    for who, save in (*caught, *((title(id), save) for id, save in junction.enemies.items())):
        ours = who in junction.near
        if ours and scene.character[who].benched:
            continue
        to = EVERYONE if ours else GM_ONLY
        saved = play.check("Reflex", who, D20, (("Reflex", save),), at_least, junction.reflex, to)
        taken = damage // 2 if saved else damage
        name = scene.character[who].label if ours else who
        play.tell("hurt", who=name, count=taken, kind=f"{dice.label} damage".strip())
        if ours:
            state = wounded(state, who, (count_of(state.record.wounds, who) or 0) + taken)
    return state


def wounded(state: State, who: str, damage: int) -> State:
    wounds = with_count(state.record.wounds, who, damage or None)
    return state._replace(record=state.record._replace(wounds=wounds))


def disconnect(scene: Scene, state: State, who: str) -> State:
    return state._replace(depth=put(state.depth, scene.seat[who], 0), waived=state.waived - {who})


def shut_down(state: State, rounds: int) -> State:
    return state._replace(depth=(0,) * len(state.depth), waived=frozenset(), down=rounds)


def crash(scene: Scene, state: State, play: Play, job: Job) -> State:
    rounds = play.amount("rounds to restart", GM, REBOOT)
    play.tell("crashed", name=job.label, time=counted(rounds, "round"))
    return shut_down(state, rounds)._replace(progress=put(state.progress, job.place, 1))


def infect(scene: Scene, state: State, play: Play, who: str, job: Job) -> State:
    virus = scene.virus[job.target]
    planted = Infection(
        virus.id, virus.label, who, virus.dc, virus.effects, 1 + virus.potency, dormant=True
    )
    play.tell("did-infect", scene.crew, name=virus.label)
    state = state._replace(
        progress=put(state.progress, job.place, 1),
        infections=tuple(sorted((*without(state, virus.id), planted))),
    )
    if virus.dormant:
        play.tell("dormant", scene.crew)
        return state
    return unleash(scene, state, play, planted)


def without(state: State, id: str) -> tuple[Infection, ...]:
    return tuple(each for each in state.infections if each.id != id)


def unleash(scene: Scene, state: State, play: Play, virus: Infection) -> State:
    effects = tuple(
        LISTED[play.pick("a random effect", len(LISTED), scene.crew)] if each == "random" else each
        for each in virus.effects
    )
    awake = virus._replace(effects=effects, dormant=False)
    state = state._replace(infections=tuple(sorted((*without(state, virus.id), awake))))
    # Wrecking the system ends the other effects' work, so it comes last.
    for name in sorted(effects, key="wreck".__eq__):
        effect = EFFECTS[name]
        play.tell("virus-effect", scene.crew, name=virus.name, text=effect.text)
        if name == "wreck":
            play.tell("wrecked")
            state = shut_down(state, UNTIL_REPAIRED)
            state = state._replace(progress=put(state.progress, scene.job[CRASH].place, 1))
        elif effect.does and (job := prey(scene, state, effect.does)):
            state = score(scene, state, play, job, virus.strength)
        elif effect.does:
            play.tell("no-prey", scene.crew)
    return state


def prey(scene: Scene, state: State, verb: str) -> Job | None:
    """What a virus works on: the first open task of its kind, and a goal before any other."""
    jobs = [
        job
        for job in scene.jobs
        if job.verb == verb
        and not (job.side or job.hidden or is_done(state, job))
        and state.progress[job.place] != FAILED
        and (not job.after or is_done(state, scene.job[job.after]))
    ]
    if verb == "overload" and not scene.machinery:
        return None
    return min(jobs, key=lambda job: job not in scene.goals.shown, default=None)
