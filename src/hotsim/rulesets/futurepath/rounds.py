"""A round: the stay-in rolls, the hackers' actions, then the administrator."""

from hotsim.core.play import Play
from hotsim.core.ruleset import put
from hotsim.rulesets.futurepath.actions import finish
from hotsim.rulesets.futurepath.admin import take_turn
from hotsim.rulesets.futurepath.checks import STAY_IN, Stakes, attempt, dice_of, raise_alarm
from hotsim.rulesets.futurepath.jobs import inside
from hotsim.rulesets.futurepath.scene import Scene
from hotsim.rulesets.futurepath.state import (
    UNTIL_REPAIRED,
    Alarm,
    Doing,
    State,
    apparent_outcome,
    stay_in_dc,
    watched,
)
from hotsim.rulesets.futurepath.tables import Trips


def must_stay_in(scene: Scene, state: State, who: str) -> bool:
    return bool(state.depth[scene.seat[who]]) and who not in state.waived


def begin_round(scene: Scene, state: State, play: Play) -> State:
    for hacker in scene.hackers:
        who = hacker.id
        # To the odds, a roll that can neither raise the alarm nor be opposed is nothing.
        matters = play.telling or not state.alarm or (who == state.suspect and scene.admin)
        if matters and must_stay_in(scene, state, who):
            dice = dice_of(scene, hacker, -watched(scene, state, who))
            dc = stay_in_dc(scene, state, state.depth[scene.seat[who]])
            stakes = Stakes(dc, Trips.ON_FAILURE)
            state, result = attempt(scene, state, play, who, dice, stakes, f"to {STAY_IN}")
            if result.tripped:
                state = raise_alarm(scene, state, play, who, result.total, STAY_IN)
    return state


def end_round(scene: Scene, state: State, play: Play) -> State:
    play.end_round()
    before = state
    for hacker in scene.hackers:
        if (doing := state.doing[scene.seat[hacker.id]]) and not doing.left:
            state = finish(scene, state, play, hacker.id)
    if state.alarm is Alarm.ANSWERED and scene.admin and state.down != UNTIL_REPAIRED:
        # An action that has just decided the scene came before the administrator's turn.
        changed = state.progress != before.progress
        if not (changed and apparent_outcome(scene, state) and not apparent_outcome(scene, before)):
            state = take_turn(scene, state, play)
    if scene.holds:
        state = _lose_control(scene, state, play)
    if state.down == 1:
        play.tell("restarts")
    overwritten = state.suspect in scene.seat and must_stay_in(scene, state, state.suspect)
    return state._replace(
        doing=tuple(
            Doing(doing.job, doing.take, doing.left - 1) if doing else None for doing in state.doing
        ),
        alarm=Alarm.ANSWERED if state.alarm else Alarm.QUIET,
        latest=None if overwritten else state.latest,
        down=state.down - (state.down > 0),
        held=frozenset(),
    )


def _lose_control(scene: Scene, state: State, play: Play) -> State:
    for job in scene.holds:
        if 0 < state.progress[job.place] < job.successes and job.key not in state.held:
            play.tell("control-lost", scene.crew, name=inside(job.label))
            state = state._replace(progress=put(state.progress, job.place, 0))
    return state
