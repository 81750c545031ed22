"""What getting in earns: the success entry, the critical result, XP and things to sell."""

from hotsim.core.events import GM_ONLY
from hotsim.core.play import Play
from hotsim.rulesets.sf2e.checks import secret_check
from hotsim.rulesets.sf2e.parts import Reward
from hotsim.rulesets.sf2e.scene import Scene
from hotsim.rulesets.sf2e.state import State, hacked, is_in, noted, rewards_found


def collect(scene: Scene, before: State, state: State, play: Play) -> State:
    """Tell what a change in successes has earned."""
    points, earlier = hacked(scene, state), hacked(scene, before)
    for point in points:
        if point not in earlier:
            play.tell("hacked", point=point.label)
    if not is_in(scene, state):
        return state
    if not earlier:
        if scene.simplified:
            play.tell("obeys")
        elif scene.success:
            play.tell("text", text=scene.success)
        if scene.xp:
            play.tell("xp", GM_ONLY, xp=scene.xp)
    doubled = any(state.successes[scene.place[each.id]] >= 2 * each.successes for each in points)
    open_still = not (state.aftermath.critical or state.aftermath.too_late_for_critical)
    if (doubled or len(points) > 1) and open_still and not scene.simplified:
        state = noted(state, critical=True)
        play.tell("critical")
        if scene.critical:
            play.tell("text", text=scene.critical)
    for reward in rewards_found(scene, state):
        if reward not in rewards_found(scene, before):
            play.tell(
                "reward", name=reward.label, text=f"{reward.description} {reward.hint}".strip()
            )
            if reward.buyer_on_file:
                play.tell("text", text=appraisal(reward))
    return state


def appraisal(reward: Reward) -> str:
    worth = f"Worth {reward.value}." if reward.value else "Worth selling."
    return f"{worth} Buyer: {reward.buyer}." if reward.buyer else worth


def appraised(state: State, reward: Reward) -> bool:
    return reward.buyer_on_file or reward.id in state.aftermath.appraised


def recall(
    scene: Scene, state: State, play: Play, who: str, id: str, skill: str, assurance: str
) -> State:
    reward = scene.reward[id]
    play.tell("recalls", who=scene.character[who].label, name=reward.label)
    state = noted(state, recalled=state.aftermath.recalled | {(who, id)})
    dc = reward.recall[skill].dc
    if not all(secret_check(scene, play, who, skill, (dc,), assurance)):
        play.tell("recalls-nothing")
        play.tell("buyer-later", GM_ONLY)
        return state
    play.tell("text", text=appraisal(reward))
    return noted(state, appraised=state.aftermath.appraised | {id})
