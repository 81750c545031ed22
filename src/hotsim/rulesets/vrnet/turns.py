"""Rounds, passes and turns. The opposition's turns are played as they come up."""

from hotsim.core.events import GM_ONLY
from hotsim.core.notation import D20
from hotsim.core.play import Play
from hotsim.core.text import counted
from hotsim.rulesets.vrnet import opposition
from hotsim.rulesets.vrnet.programs import arrive
from hotsim.rulesets.vrnet.scene import System
from hotsim.rulesets.vrnet.state import (
    NOBODY,
    NOTHING,
    State,
    avatar,
    connected,
    count,
    knows_foe,
    outcome,
    with_count,
)

# A timer that is never counted down.
FOREVER = -1


def start(scene: System, state: State, play: Play) -> State:
    state = opposition.roll_opposition(scene, state, play)
    for id, foe in scene.foes.items():
        if foe.awake:
            state = state._replace(awake=state.awake | {id}, stirred=True)
            play.tally("woke", id)
    for who in connected(scene, state):
        if who in scene.starts:
            state = arrive(scene, state, play, who, scene.starts[who])
    return roll_initiative(scene, state, play)


def begin_round(scene: System, state: State, play: Play) -> State:
    """A round in which no intruder can act waits for `end`, or it would never stop."""
    return _next_turn(scene, roll_initiative(scene, state, play), play, ())


def spend(scene: System, before: State, state: State, play: Play, node: str) -> State:
    """Finish an intruder's action, which began at `before`. `node` takes 1 alert, if given."""
    state = opposition.add_alert(scene, state, play, node)
    decided = outcome(scene, state) and not outcome(scene, before)
    if not decided and (state.left == 1 or state.queue[0] in state.out):
        return end_turn(scene, state, play, rolled=True)
    state = state._replace(used=state.used + 1, left=state.left - 1)
    return state if decided else roll_initiative(scene, state, play)


def end_turn(scene: System, state: State, play: Play, *, rolled: bool = False) -> State:
    state = roll_initiative(scene, state, play)
    state = _next_turn(scene, state, play, state.queue[1:], rolled=rolled)
    return state if state.queue else _end_round(scene, state, play)


def roll_initiative(scene: System, state: State, play: Play) -> State:
    """Rolled once, for everyone, when the first of the opposition wakes."""
    if state.order or not state.awake:
        return state
    everyone = [each for each in scene.by_ties if each.id not in state.out]
    rolls = tuple([(each.roller, each.initiative, each.audience) for each in everyone])
    order = tuple([everyone[place].id for place in play.ranking("initiative", D20, rolls)])
    state = state._replace(order=order, flat_footed=state.awake.union(connected(scene, state)))
    if play.telling:
        play.tell("initiative", GM_ONLY, order=", ".join(scene.avatar[id].name for id in order))
    return state._replace(queue=state.queue and opposition.in_order(state, state.queue))


def _next_turn(
    scene: System, state: State, play: Play, queue: tuple[str, ...], *, rolled: bool = False
) -> State:
    """Play on until an intruder has an action, or nobody has a turn left in this round.

    Analysis also stops between turns once dice have been `rolled`, and goes on with `end`. Equal
    positions merge there, where the turns' outcomes would otherwise multiply.
    """
    while True:
        if not queue:
            number = state.pass_number + 1
            queue = _turns_in_pass(scene, state, number)
            if not queue:
                return state._replace(queue=(), used=0, left=0)
            state = state._replace(pass_number=number, this_pass=NOTHING)
        opposed = queue[0] in scene.foes
        if opposed and rolled and not play.telling:
            return state._replace(queue=(NOBODY, *queue), used=0, left=0)
        state = _begin_turn(scene, state, play, queue)
        if opposed:
            before, state = state, _opposition_turn(scene, state, play)
            rolled = rolled or state is not before
        elif state.left:
            return state
        queue = state.queue[1:]


def _turns_in_pass(scene: System, state: State, number: int) -> tuple[str, ...]:
    due = scene.in_pass[number] & (state.awake.union(scene.team) - state.out)
    return tuple([id for id in state.order or scene.team if id in due])


def _begin_turn(scene: System, state: State, play: Play, queue: tuple[str, ...]) -> State:
    """The turn of the first in `queue`. Actions lost to Decrypt come off it."""
    who = avatar(scene, state, queue[0])
    left, this_round, flat_footed = who.actions, state.this_round, state.flat_footed
    if this_round and (owed := count(this_round, "lost", who.id)):
        lost = min(owed, left)
        left, this_round = left - lost, with_count(this_round, owed - lost, "lost", who.id)
        if play.telling and (who.intruder or knows_foe(scene, state, who.id)):
            play.tell("loses-actions", who=who.name, actions=counted(lost, "action"))
    if play.telling and who.intruder and left:
        play.tell("turn", who=who.name, number=state.pass_number, actions=counted(left, "action"))
    if who.id in flat_footed:
        flat_footed -= {who.id}
    return state._replace(
        queue=queue, used=0, left=left, this_round=this_round, flat_footed=flat_footed
    )


def _opposition_turn(scene: System, state: State, play: Play) -> State:
    foe = avatar(scene, state, state.queue[0])
    while state.left and (after := opposition.act(scene, state, play, foe)):
        if after.left == 1:
            return after
        state = after._replace(used=after.used + 1, left=after.left - 1)
    return state


def _end_round(scene: System, state: State, play: Play) -> State:
    play.end_round()
    state = state._replace(pass_number=0, this_pass=NOTHING, this_round=NOTHING)
    for key, rounds in sorted(state.timers):
        if rounds != FOREVER:
            state = state._replace(timers=with_count(state.timers, rounds - 1, *key))
        if rounds == 1 and key[0] == "called":
            state = opposition.wake(scene, state, play, key[1])
        elif rounds == 1:
            play.tell("lockdown-lifts", node=scene.places[key[1]])
    return state
