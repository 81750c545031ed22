"""Bringing a state into line with a scene or a counter that the GM has just changed."""

from hotsim.core.play import Play
from hotsim.rulesets.sf1e import defences, system
from hotsim.rulesets.sf1e.objectives import Objective
from hotsim.rulesets.sf1e.personas import disconnect
from hotsim.rulesets.sf1e.scene import Scene
from hotsim.rulesets.sf1e.state import (
    LEAD_TURN,
    SUPPORT_TURN,
    Progress,
    State,
    hacker_of,
    is_open,
    new_turns,
    progress_of,
    with_hacker,
    with_progress,
    with_turn,
)


def settle(scene: Scene, state: State, play: Play) -> State:
    """After the GM edits the scene: new objectives appear, and changed ones keep their progress."""
    state = defences.settle_personas(scene, tidy(scene, state), play)
    for character, turn, usual in zip(
        scene.party, state.turns, new_turns(scene.roles), strict=True
    ):
        # Someone who has not acted yet has the turn of their new role.
        if turn._replace(free_assess=False) in (LEAD_TURN, SUPPORT_TURN):
            state = with_turn(
                scene, state, character.id, usual._replace(free_assess=turn.free_assess)
            )
        spread = hacker_of(scene, state, character.id).spread
        if spread and character.persona_fault(spread):
            state = with_hacker(scene, state, character.id, spread=None)
        if character.lead and (out := hacker_of(scene, state, character.lead).out):
            state = disconnect(scene, state, play, character.id, out)
    for objective in scene.played:
        state = refit(scene, state, play, objective)
    due = list(scene.opening)
    for objective, progress in zip(scene.played, state.objectives, strict=True):
        due += scene.guards[objective.id] if is_open(progress) else ()
        due += objective.links if progress.resolved and not progress.clearing else ()
    for id in due:
        if not progress_of(scene, state, id).present:
            state = system.appear(scene, state, play, id, _behind_fakes(scene, state, id))
    return state


def _behind_fakes(scene: Scene, state: State, id: str) -> bool:
    ways = [
        progress.fake or (id in each.links and system.fools(each, progress))
        for each, progress in zip(scene.played, state.objectives, strict=True)
        if (progress.resolved and id in each.links) or id in scene.guards[each.id]
    ]
    return bool(ways) and all(ways)


def refit(scene: Scene, state: State, play: Play, objective: Objective) -> State:
    id, progress = objective.id, progress_of(scene, state, objective.id)
    if not is_open(progress):
        return state
    successes = (*progress.successes, *(0,) * len(objective.resolve))[: len(objective.resolve)]
    state = with_progress(
        scene, state, id,
        successes=successes,
        countdown=_countdown(scene, state, play, objective, progress),
        erasing=progress.erasing if id in scene.wipes else 0,
    )  # fmt: skip
    met = objective.is_met(successes)
    return system.resolved(scene, state, play, id, None) if met else state


def _countdown(
    scene: Scene, state: State, play: Play, objective: Objective, progress: Progress
) -> int:
    if progress.countdown or (progress.fired and not objective.repeat):
        return progress.countdown if objective.countdown else 0
    return system.starting_countdown(scene, state, play, objective)


def tidy(scene: Scene, state: State) -> State:
    """Drop the bonuses that name something the players no longer have before them."""
    known = {"", *scene.character}
    known |= {id for id in scene.objective if progress_of(scene, state, id).seen}
    aids = [
        (deed, bonus)
        for deed, bonus in state.aids
        if {deed[0], deed[2]} <= known
        and (deed[1] != "modify" or deed[3] in scene.objective[deed[2]].task)
    ]
    insights = [each for each in state.insights if {*each[:2]} <= known]
    return state._replace(aids=frozenset(aids), insights=frozenset(insights))
