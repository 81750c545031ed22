"""The computer's side of a phase: viruses, wipes, countdowns and the counterhacker."""

from hotsim.core.asides import apart, reads
from hotsim.core.events import GM
from hotsim.core.play import Play
from hotsim.core.ruleset import put
from hotsim.rulesets.sf1e import system
from hotsim.rulesets.sf1e.insights import a_phase_later
from hotsim.rulesets.sf1e.personas import (
    become,
    choose_victim,
    counterhacked,
    festered,
    set_computer_damage,
    set_damage,
)
from hotsim.rulesets.sf1e.rows import row
from hotsim.rulesets.sf1e.scene import Scene
from hotsim.rulesets.sf1e.state import (
    NONE,
    Hacker,
    Progress,
    State,
    connected_leads,
    hacker_of,
    new_turns,
    progress_of,
    with_progress,
)
from hotsim.rulesets.sf1e.tables import TACTICS


def start(scene: Scene, state: State, play: Play) -> State:
    state = settle_personas(scene, state._replace(configuring=play.telling), play)
    for id in scene.opening:
        state = system.appear(scene, state, play, id)
    if scene.order == "summary":
        play.tell("free-assess")
        turns = row(turn._replace(free_assess=True) for turn in state.turns)
        state = count_down(scene, state._replace(turns=turns), play)
    return state


def settle_personas(scene: Scene, state: State, play: Play) -> State:
    """Damage that a sheet brings with it, or that an edit has made too much, has its effects."""
    for who in scene.character:
        hacker = hacker_of(scene, state, who)
        state = set_damage(scene, state, play, who, hacker.damage)
        state = set_computer_damage(scene, state, play, who, hacker.computer_damage)
    return state


def end_phase(scene: Scene, state: State, play: Play) -> State:
    if scene.order == "summary":
        for id in scene.objective:
            if progress_of(scene, state, id).clearing:
                state = with_progress(scene, state, id, clearing=False)
                state = system.clear(scene, state, play, id, None)
    for seat in _festering(state.hackers):
        if (who := scene.party[seat].id) in scene.playing:
            state = fester(scene, state, play, who)
    for id, targets in scene.wipes.items():
        if left := progress_of(scene, state, id).erasing:
            state = with_progress(scene, state, id, erasing=left - 1)
            if left == 1:
                state = system.remove(scene, state, play, targets)
    state = count_down(scene, state, play)
    play.end_round()
    insights = a_phase_later(state.insights)
    return state._replace(
        turns=new_turns(scene.roles), aids=NONE, insights=insights, configuring=False
    )


@reads
def _festering(hackers: tuple[Hacker, ...]) -> tuple[int, ...]:
    return tuple(seat for seat, hacker in enumerate(hackers) if hacker.infected)


@apart
def fester(scene: Scene, state: State, play: Play, who: str) -> State:
    hacker = hacker_of(scene, state, who)
    if hacker.out:
        return state
    after = play.merged(festered, scene.character[who], hacker, scene.challenge)
    return become(scene, state, play, who, after)


@apart
def count_down(scene: Scene, state: State, play: Play) -> State:
    # What appears now starts to count at the end of the next phase.
    for place in _counting(state.objectives):
        state = tick(scene, state, play, scene.played[place].id)
    return state


@reads
def _counting(objectives: tuple[Progress, ...]) -> tuple[int, ...]:
    return tuple(place for place, progress in enumerate(objectives) if progress.countdown)


@apart
def tick(scene: Scene, state: State, play: Play, id: str) -> State:
    left = progress_of(scene, state, id).countdown
    if left == 1:
        return fire(scene, state, play, id)
    return with_progress(scene, state, id, countdown=left - 1) if left else state


def fire(scene: Scene, state: State, play: Play, id: str) -> State:
    objective = scene.objective[id]
    state = system.trigger(scene, state, play, id)
    if objective.template == "counterhacker":
        state = counterhack(scene, state, play, id)
    if objective.has_effect:
        state = system.apply(scene, state, play, id, objective.fired_effect, None)
    countdown = 0
    # With every lead out the odds are settled, and need no more rolls.
    goes_on = play.telling or connected_leads(scene, state)
    if objective.repeat and goes_on and not progress_of(scene, state, id).removed:
        countdown = system.phases(play, objective, objective.repeat)
    return with_progress(scene, state, id, countdown=countdown)


@apart
def counterhack(scene: Scene, state: State, play: Play, id: str) -> State:
    objective = scene.objective[id]
    name = objective.label
    if not (who := choose_victim(scene, state, play, name)):
        return state
    sheet, tactic = scene.character[who], str(objective.tactic)
    if play.telling:
        options = (tactic, *(each for each in TACTICS if each != tactic))
        tactic = play.choose("tactic", GM, options, name=name, victim=sheet.label)
        play.tell("attacks" if tactic == "attack" else "aims", name=name, who=sheet.label)
    after = play.merged(
        counterhacked, sheet, hacker_of(scene, state, who),
        name, scene.challenge, scene.dc_of[objective.id], tactic,
    )  # fmt: skip
    state = become(scene, state, play, who, after)
    return undo_success(scene, state, play, name) if tactic == "repair" else state


def undo_success(scene: Scene, state: State, play: Play, name: str) -> State:
    for objective, progress in zip(scene.played, state.objectives, strict=True):
        for line, won in enumerate(progress.successes):
            if won:
                skill = objective.resolve[line].skill
                to = system.audience(progress)
                play.tell("undoes", to, name=name, target=objective.label, skill=skill.capitalize())
                successes = put(progress.successes, line, won - 1)
                useless = progress.useless - {skill}
                return with_progress(
                    scene, state, objective.id, successes=successes, useless=useless
                )
    return state
