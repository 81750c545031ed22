"""How a scene is won and lost."""

from hotsim.core.ruleset import Outcome
from hotsim.rulesets.sr4.scene import Scene
from hotsim.rulesets.sr4.state import State, knocked_out, out, seen


def outcome(scene: Scene, state: State) -> Outcome | None:
    people, place, all_out = state.people, scene.place, bool(scene.hackers)
    for each in scene.hackers:
        if not out(each, people[place[each.id]]):
            all_out = False
            break
    met = bool(state.done) and state.done.issuperset(scene.goals)
    cut_off = bool(state.wireless_off) and any(
        goal.node in state.wireless_off and goal not in state.done for goal in scene.goals
    )
    if scene.defence:
        return _defended(scene, state, met=met, cut_off=cut_off, all_out=all_out)
    if met:
        return Outcome(True, not (state.spoiled or seen(scene, state)), "the job is done")
    if cut_off:
        return Outcome(False, False, "the target's wireless was switched off")
    if not all_out:
        return None
    if any(knocked_out(each, people[place[each.id]]) for each in scene.hackers):
        return Outcome(False, False, "every hacker is out")
    return Outcome(False, False, "the hackers pulled out")


def _defended(
    scene: Scene, state: State, *, met: bool, cut_off: bool, all_out: bool
) -> Outcome | None:
    if met:
        return Outcome(False, False, "the intruders got what they came for")
    clean = not (state.spoiled or state.done)
    if cut_off:
        return Outcome(True, False, "what the intruders wanted is off the air")
    if all_out:
        return Outcome(True, clean, "the intruders are gone")
    if scene.rounds and state.held_for >= scene.rounds:
        return Outcome(True, clean, "the team held out")
    return None
