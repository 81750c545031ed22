"""What a hacker can do in a phase."""

from functools import lru_cache

from hotsim.core.asides import apart, item_of
from hotsim.core.events import GM_ONLY
from hotsim.core.notation import notation
from hotsim.core.play import Play
from hotsim.core.ruleset import put
from hotsim.core.text import counted, title
from hotsim.rulesets.sf1e import system
from hotsim.rulesets.sf1e.checks import FAILED, NEGATING, attempt, resolve_parts, told
from hotsim.rulesets.sf1e.entries import entries
from hotsim.rulesets.sf1e.insights import with_insight
from hotsim.rulesets.sf1e.objectives import Objective
from hotsim.rulesets.sf1e.personas import D3, D6, disconnect, set_damage
from hotsim.rulesets.sf1e.scene import Scene
from hotsim.rulesets.sf1e.state import (
    LEFT,
    NONE,
    Deed,
    Open,
    State,
    Turn,
    aid_for,
    dc_to_resolve,
    hacker_of,
    has_root,
    is_open,
    open_lines,
    progress_of,
    resolve_points,
    with_aid,
    with_hacker,
    with_progress,
    with_turn,
)
from hotsim.rulesets.sf1e.tables import (
    DECEIVE,
    DECOY_STEP,
    HACK,
    LONGEST_COUNTDOWN,
    MOST_AID,
    PROCESS,
    RECALIBRATE_SHIFT,
    REPAIR_SHIFT,
    STUDY,
    dc_to_aid,
    spell_spread,
)

SUBSKILL_OF = {
    "assess": PROCESS,
    "blend": DECEIVE,
    "decoy": DECEIVE,
    "purge": HACK,
    "recalibrate": PROCESS,
    "repair": PROCESS,
    STUDY: PROCESS,
}
AIDED = ("resolve", *SUBSKILL_OF, "modify")


def subskill_for(scene: Scene, deed: Deed) -> str:
    _, action, target, detail = deed
    if action == "modify":
        return scene.objective[target].task[detail].skill
    return SUBSKILL_OF.get(action, detail)


def deed_of(who: str, action: str, target: str, detail: str) -> Deed:
    """A blend is the same check whichever objective it favours."""
    return who, action, "" if action == "blend" else target, detail


def announce(scene: Scene, play: Play, kind: str, who: str, id: str = "") -> None:
    if play.telling:
        name = (scene.objective.get(id) or scene.character[id]).label if id else ""
        play.tell(kind, who=scene.character[who].label, name=name)


def push(scene: Scene, state: State, play: Play, who: str, number: str) -> State:
    character, turn = scene.character[who], state.turns[scene.seat[who]]
    if not character.leads:
        announce(scene, play, "steps-up", who)
        spent = hacker_of(scene, state, who).resolve_spent + 1
        state = with_hacker(scene, state, who, resolve_spent=spent)
        return with_turn(scene, state, who, Turn(1, 0, 0, False, turn.free_assess))
    extra = int(number or 1)
    penalty = extra * character.push_penalty
    play.tell("pushes", who=character.label, majors=1 + extra, penalty=penalty)
    return with_turn(scene, state, who, Turn(1 + extra, 1, penalty, False, turn.free_assess))


def resolve(scene: Scene, state: State, play: Play, who: str, id: str, subskill: str) -> State:
    objective = scene.objective[id]
    announce(scene, play, "works-on", who, id)
    unmasks = objective.template == "fake-shell" and subskill == PROCESS
    progress = item_of(state.objectives, scene.place[id])
    easiest, margins, results = results_of(open_lines(objective, progress, subskill), unmasks)
    extra = resolve_parts(scene, state, who, id)
    if NEGATING in extra:
        state = with_hacker(scene, state, who, negated=hacker_of(scene, state, who).negated | {id})
    dc = dc_to_resolve(scene, state, id) + easiest
    deed = who, "resolve", id, subskill
    state, result = attempt(scene, state, play, deed, subskill, dc, margins, extra)
    if not margins:
        return wasted(scene, state, play, id, subskill)
    if told(play, result) == FAILED:
        return failed(scene, state, play, who)
    filled, by_five = results[result]
    if unmasks:
        state = with_progress(scene, state, id, seen_through=by_five)
    return score(scene, state, play, who, id, filled)


@lru_cache(2000)
def results_of(
    lines: tuple[Open, ...], unmasks: bool
) -> tuple[int, tuple[int, ...], dict[int, tuple[tuple[int, ...], bool]]]:
    """The easiest line's adjustment, the margins over it that matter, and what each does.

    A result fills the hardest line that it meets, and another if it beats that one by 10.
    """
    easiest = lines[-1].adjust if lines else 0
    overs = (0, *(5,) * unmasks, *(10,) * (len(lines) > 1))
    results = {}
    for total in sorted({line.adjust + each for line in lines for each in overs}):
        met = [line for line in lines if total >= line.adjust]
        over = total - met[0].adjust
        filled = [*met, *reversed(lines[: -len(met)])][: 2 if over >= 10 else 1]
        results[total - easiest] = tuple(line.place for line in filled), over >= 5
    return easiest, tuple(results), results


@apart
def failed(scene: Scene, state: State, play: Play, who: str) -> State:
    play.tally("failures", who)
    return system.count_failure(scene, state, play)


@apart
def score(
    scene: Scene, state: State, play: Play, who: str, id: str, lines: tuple[int, ...]
) -> State:
    successes = progress_of(scene, state, id).successes
    for line in lines:
        successes = put(successes, line, successes[line] + 1)
    play.tally("successes", who, len(lines))
    if lines[1:]:
        play.tell("twice")
    if scene.objective[id].is_met(successes):
        return system.resolved(scene, state, play, id, who)
    return with_progress(scene, state, id, successes=successes)


def wasted(scene: Scene, state: State, play: Play, id: str, skill: str) -> State:
    """A wrong guess about an objective that nobody has assessed."""
    play.tell("useless", skill=title(skill), name=scene.objective[id].label)
    return with_progress(scene, state, id, useless=progress_of(scene, state, id).useless | {skill})


def aid(
    scene: Scene,
    state: State,
    play: Play,
    who: str,
    lead: str,
    action: str,
    target: str,
    detail: str,
    skill: str,
) -> State:
    deed = deed_of(lead, action, target, detail)
    if play.telling:
        label = scene.character[who].label
        play.tell("aids", who=label, lead=scene.character[lead].label, deed=in_words(scene, deed))
    helps = not skill or scene.objective[target].supported_by(skill)
    state, result = attempt(
        scene, state, play, (who, "aid", "", ""), skill or subskill_for(scene, deed),
        dc_to_aid(scene.dc_of[deed[2]]), (0, 5, 10) if helps else (),
    )  # fmt: skip
    if not helps:
        return wasted(scene, state, play, target, skill)
    if told(play, result) == FAILED:
        return state
    before = aid_for(state.aids, deed)
    bonus = min(MOST_AID, before + 2 + result // 5)
    play.tell("aided", lead=scene.character[lead].label, bonus=bonus)
    play.tally("aid", who, bonus - before)
    return state._replace(aids=with_aid(state.aids, deed, bonus))


def in_words(scene: Scene, deed: Deed) -> str:
    _, action, target, detail = deed
    if not target:
        return action
    if action == "modify":
        detail = scene.objective[target].task[detail].label
    name = (scene.objective.get(target) or scene.character[target]).label
    return f"{action} {name}" + (f" ({detail[0].upper()}{detail[1:]})" if detail else "")


def assess(scene: Scene, state: State, play: Play, who: str, id: str) -> State:
    announce(scene, play, "assesses", who, id)
    deed = who, "assess", id, ""
    state, result = attempt(scene, state, play, deed, PROCESS, scene.dc_of[id], (0, 5))
    if has_root(scene, state):
        result = max(0, result)
    return state if told(play, result) == FAILED else learn(scene, state, play, who, id, result)


@apart
def learn(scene: Scene, state: State, play: Play, who: str, id: str, margin: int) -> State:
    objective, progress = scene.objective[id], progress_of(scene, state, id)
    if not progress.assessed:
        play.tally("assessed", who)
        state = with_progress(scene, state, id, assessed=True, useless=NONE)
        tell_entries(scene, state, play, id)
    character = scene.character[who]
    # The +1 is only of use to someone who could take a major action.
    if is_open(progress) and (
        character.leads or resolve_points(character, hacker_of(scene, state, who))
    ):
        play.tell("insight", who=character.label, name=objective.label)
        state = state._replace(insights=with_insight(state.insights, who, id))
    return system.search(scene, state, play, id) if margin >= 5 else state


def tell_entries(scene: Scene, state: State, play: Play, id: str) -> None:
    if play.telling:
        for label, text in entries(scene, scene.objective[id], state):
            play.tell("entry", label=label, text=text)


def blend(scene: Scene, state: State, play: Play, who: str, id: str) -> State:
    announce(scene, play, "blends", who)
    deed, margins = (who, "blend", "", ""), (0, 5) if id else (0,)
    state, result = attempt(scene, state, play, deed, DECEIVE, scene.base_dc, margins)
    if told(play, result) == FAILED:
        return state
    play.tell("blended")
    play.tally("defence", who)
    favour = 1
    if result >= 5:
        favour = play.amount("the delay", who, D3)
        play.tell("favoured", name=scene.objective[id].label, phases=counted(favour, "phase"))
    for objective, progress in zip(scene.played, state.objectives, strict=True):
        if progress.countdown:
            raised = progress.countdown + (favour if objective.id == id else 1)
            if raised > LONGEST_COUNTDOWN and not play.telling:
                raised = min(raised, max(progress.countdown, longest(scene, objective)))
            state = with_progress(scene, state, objective.id, countdown=raised)
    return state


def longest(scene: Scene, objective: Objective) -> int:
    """How high the odds let a countdown go. The table has no such limit."""
    highest = notation(objective.countdown or "0").highest
    return max(LONGEST_COUNTDOWN, highest + system.delay(objective, scene.active))


def decoy(scene: Scene, state: State, play: Play, who: str) -> State:
    announce(scene, play, "decoys", who)
    hacker = hacker_of(scene, state, who)
    dc = scene.base_dc + DECOY_STEP * hacker.decoys_made
    state, result = attempt(scene, state, play, (who, "decoy", "", ""), DECEIVE, dc)
    if told(play, result) == FAILED:
        return state
    play.tell("decoyed", who=scene.character[who].label, count=counted(hacker.decoys + 1, "decoy"))
    play.tally("defence", who)
    return with_hacker(
        scene, state, who, decoys=hacker.decoys + 1, decoys_made=hacker.decoys_made + 1
    )


def modify(scene: Scene, state: State, play: Play, who: str, id: str, name: str) -> State:
    task, deed = scene.objective[id].task[name], (who, "modify", id, name)
    if play.telling:
        play.tell("tries", who=scene.character[who].label, deed=in_words(scene, deed))
    state, result = attempt(scene, state, play, deed, task.skill, scene.dc_of[id] + task.adjust)
    if told(play, result) == FAILED:
        return state
    if task.description:
        play.tell("text", text=task.description)
    return finish(scene, state, play, who, id, name)


def study(scene: Scene, state: State, play: Play, who: str, id: str, skill: str) -> State:
    announce(scene, play, "studies", who, id)
    deed = who, STUDY, id, ""
    state, result = attempt(scene, state, play, deed, skill or PROCESS, scene.dc_of[id])
    return state if told(play, result) == FAILED else finish(scene, state, play, who, id, STUDY)


def finish(scene: Scene, state: State, play: Play, who: str, id: str, deed: str) -> State:
    progress = progress_of(scene, state, id)
    if progress.fake:
        play.tell("worthless", GM_ONLY)
    play.tally("successes", who)
    return with_progress(scene, state, id, done=progress.done | {deed})


def recalibrate(
    scene: Scene, state: State, play: Play, who: str, deceive: str, hack: str, process: str
) -> State:
    announce(scene, play, "recalibrates", who)
    deed, dc = (who, "recalibrate", "", ""), scene.base_dc + RECALIBRATE_SHIFT
    state, result = attempt(scene, state, play, deed, PROCESS, dc)
    if told(play, result) == FAILED:
        return state
    character, spread = scene.character[who], (int(deceive), int(hack), int(process))
    play.tell("recalibrated", who=character.label, spread=spell_spread(spread))
    return with_hacker(
        scene, state, who, spread=None if spread == character.persona.spread else spread
    )


def repair(scene: Scene, state: State, play: Play, who: str, patient: str) -> State:
    announce(scene, play, "repairs", who, patient)
    deed, dc = (who, "repair", patient, ""), scene.base_dc + REPAIR_SHIFT
    state, result = attempt(scene, state, play, deed, PROCESS, dc, (0, 5))
    if told(play, result) == FAILED:
        return state
    ranks, damage = scene.character[who].repair_ranks, hacker_of(scene, state, patient).damage
    parts = (("ranks", ranks),) if result >= 5 else (("half ranks", ranks // 2),)
    gained = min(damage, play.amount("the repair", who, D6, parts))
    character = scene.character[patient]
    play.tell(
        "repaired", who=character.label, gained=gained, cp=character.most_cp - damage + gained
    )
    play.tally("defence", who)
    return set_damage(scene, state, play, patient, damage - gained)


def purge(scene: Scene, state: State, play: Play, who: str) -> State:
    announce(scene, play, "purges", who)
    state, result = attempt(scene, state, play, (who, "purge", "", ""), HACK, scene.base_dc)
    if told(play, result) == FAILED:
        return state
    announce(scene, play, "purged", who)
    play.tally("defence", who)
    return with_hacker(scene, state, who, infected=False)


def leave(scene: Scene, state: State, play: Play, who: str) -> State:
    return disconnect(scene, state, play, who, LEFT)


def rejoin(scene: Scene, state: State, play: Play, who: str) -> State:
    announce(scene, play, "rejoins", who)
    return with_hacker(scene, state, who, out="")


def recover(scene: Scene, state: State, play: Play, who: str) -> State:
    announce(scene, play, "recovers", who)
    spent = hacker_of(scene, state, who).resolve_spent + 1
    return with_hacker(scene, state, who, damage=0, weak="", resolve_spent=spent)
