"""A round: the stay-in rolls, the hackers' actions, then the administrator."""

from functools import lru_cache

from hotsim.core.play import Play
from hotsim.core.ruleset import put
from hotsim.rulesets.futurepath.actions import finish
from hotsim.rulesets.futurepath.admin import take_turn
from hotsim.rulesets.futurepath.checks import STAY_IN, Stakes, attempt, raise_alarm
from hotsim.rulesets.futurepath.jobs import inside
from hotsim.rulesets.futurepath.scene import Scene
from hotsim.rulesets.futurepath.skill import dice_of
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


def begin_round(scene: Scene, state: State, play: Play) -> State:
    for who, seat in scene.hacker_seats:
        if not (depth := state.depth[seat]) or who in state.waived:
            continue
        dice = dice_of(scene.skill[who], -watched(scene, state, who))
        dc = stay_in_dc(scene, state, depth)
        # To the odds, a roll that can neither raise the alarm nor be opposed is nothing.
        matters = (scene.admin and state.suspect in (who, "")) if state.alarm else dice.lowest < dc
        if matters or play.telling:
            stakes = Stakes(dc, Trips.ON_FAILURE)
            state, result = attempt(scene, state, play, who, dice, stakes, f"to {STAY_IN}")
            if result.tripped:
                state = raise_alarm(scene, state, play, who, result.total, STAY_IN)
    return state


def end_round(scene: Scene, state: State, play: Play) -> State:
    play.end_round()
    before = state
    for who, seat in scene.hacker_seats:
        if (doing := state.doing[seat]) and not doing.left:
            state = finish(scene, state, play, who)
    if state.alarm is Alarm.ANSWERED and scene.admin and state.down != UNTIL_REPAIRED:
        # An action that has just decided the scene came before the administrator's turn.
        changed = state.progress != before.progress
        if not (changed and apparent_outcome(scene, state) and not apparent_outcome(scene, before)):
            state = take_turn(scene, state, play)
    if scene.holds:
        state = _lose_control(scene, state, play)
    if state.down == 1:
        play.tell("restarts")
    # The suspect's next stay-in roll comes before the administrator's next turn.
    suspect = state.suspect
    overwritten = suspect and state.depth[scene.seat[suspect]] and suspect not in state.waived
    return state._replace(
        doing=_a_round_on(state.doing),
        alarm=Alarm.ANSWERED if state.alarm else Alarm.QUIET,
        latest=None if overwritten else state.latest,
        down=state.down - (state.down > 0),
        held=frozenset(),
    )


@lru_cache(maxsize=4096)
def _a_round_on(doings: tuple[Doing | None, ...]) -> tuple[Doing | None, ...]:
    return tuple(doing and Doing(doing.job, doing.take, doing.left - 1) for doing in doings)


def _lose_control(scene: Scene, state: State, play: Play) -> State:
    for job in scene.holds:
        if 0 < state.progress[job.place] < job.successes and job.key not in state.held:
            play.tell("control-lost", scene.crew, name=inside(job.label))
            state = state._replace(progress=put(state.progress, job.place, 0))
    return state
