"""Whether the scene is won or lost, in truth and as the players believe."""

from hotsim.core.asides import value_of
from hotsim.core.ruleset import Outcome
from hotsim.rulesets.sf1e.scene import LEAVE, RESOLVE, Goal, Scene
from hotsim.rulesets.sf1e.state import LEFT, Progress, State, connected_leads, is_gone
from hotsim.rulesets.sf1e.tables import DELETE

OPEN, MET, FAKED, OUT_OF_REACH = "open", "met", "faked", "out of reach"
WON = "every goal is met"
FOOLED = Outcome(False, False, "a fake shell fooled the party")
DESTROYED = Outcome(False, False, "what the party came for is gone")
DISCONNECTED = Outcome(False, False, "no lead hacker is connected")


def looks_met(goal: Goal, progress: Progress) -> bool:
    if goal.deed == DELETE:
        return is_gone(progress) and progress.seen
    return progress.resolved if goal.deed == RESOLVE else goal.deed in progress.done


def standing(scene: Scene, objectives: tuple[Progress, ...], *, truly: bool) -> str:
    """How the goals stand, leaving aside. Players know nothing of fakes, or of unseen losses."""
    found = set()
    for goal in scene.goals:
        progress = objectives[scene.place[goal.id]]
        if looks_met(goal, progress):
            found.add(FAKED if truly and progress.fake and not progress.removed else MET)
        elif (is_gone(progress) and progress.seen) or (
            truly and goal.deed != DELETE and not can_appear(scene, objectives, goal.id)
        ):
            return OUT_OF_REACH
        else:
            found.add(OPEN)
    return next((each for each in (OPEN, FAKED) if each in found), MET)


def can_appear(scene: Scene, objectives: tuple[Progress, ...], id: str) -> bool:
    """Whether it is here, or something that could still bring it is."""
    found = [each.id for each, p in zip(scene.played, objectives, strict=True) if p.present]
    if id not in found:
        for each in found:
            progress = objectives[scene.place[each]]
            if progress.clearing or not (progress.removed or progress.resolved):
                found += [other for other in scene.brought_by(each) if other not in found]
    return id in found and not objectives[scene.place[id]].removed


def outcome(scene: Scene, state: State, goals: str) -> Outcome | None:
    """`goals` is their `standing`."""
    if goals == OUT_OF_REACH:
        return DESTROYED
    if state.lost_to:
        return Outcome(False, False, f"{value_of(state.lost_to)} ended the hack")
    if goals == OPEN:
        return None if connected_leads(scene, state) else DISCONNECTED
    if LEAVE in scene.goal:
        outs = [state.hackers[seat].out for seat in scene.leads.values()]
        if not all(outs):
            return None
        if LEFT not in outs:
            return DISCONNECTED
    return FOOLED if goals == FAKED else Outcome(True, not state.alerted, WON)
