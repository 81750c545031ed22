"""Why an action is not legal now. Players read these words, so they hold no secret."""

from collections.abc import Mapping

from hotsim.core.text import listed, title
from hotsim.rulesets.sf2e.parts import Check
from hotsim.rulesets.sf2e.rewards import appraised
from hotsim.rulesets.sf2e.scene import Character, Scene
from hotsim.rulesets.sf2e.state import (
    State,
    hacked,
    knows_countermeasure,
    knows_vulnerability,
    locks,
    rewards_found,
)

UNKNOWN = "The party does not know of that."


class WrongSkill(str):
    """A refusal that tells which skills apply, which a scene may keep off the menus."""


def hack(scene: Scene, state: State, who: str, id: str, skill: str, assured: str) -> str | None:
    if scene.simplified and hacked(scene, state):
        return f"The party is in. For each further command, write: {who} command {id} {skill}"
    return hack_check(scene, state, who, id, skill, assured)


def command(scene: Scene, state: State, who: str, id: str, skill: str, assured: str) -> str | None:
    if not scene.simplified:
        return "Commands need a check only in a simplified hack."
    if not hacked(scene, state):
        return "The party is not in yet. Hack it first."
    return hack_check(scene, state, who, id, skill, assured)


def hack_check(
    scene: Scene, state: State, who: str, id: str, skill: str, assured: str
) -> str | None:
    if who in state.supporters:
        return f"{scene.character[who].label} is supporting this hack, so someone else makes it."
    return at_point(scene, state, who, id) or unable(
        scene, who, skill, assured, scene.point[id].hack
    )


def exploit(scene: Scene, state: State, who: str, id: str, skill: str, assured: str) -> str | None:
    vulnerability = scene.vulnerability[id]
    if not knows_vulnerability(scene, vulnerability):
        return UNKNOWN
    if id in state.exploited:
        return f"{vulnerability.label} has already been exploited."
    return (
        busy(scene, state, who, id)
        or locked_out(scene, state, id)
        or unable(scene, who, skill, assured, vulnerability.checks)
    )


def notice(scene: Scene, state: State, who: str, id: str, skill: str, assured: str) -> str | None:
    # Any skill will do, even with nothing to find, so that the offer tells nothing.
    return at_point(scene, state, who, id) or off_sheet(scene.character[who], skill, assured)


def disable(scene: Scene, state: State, who: str, id: str, skill: str, assured: str) -> str | None:
    countermeasure = scene.countermeasure[id]
    if not knows_countermeasure(scene, state, countermeasure):
        return UNKNOWN
    if id in state.disabled:
        return f"{countermeasure.label} is already disabled."
    if id in state.triggered and not countermeasure.persistent:
        return f"{countermeasure.label} has already triggered, and will not again."
    return (
        busy(scene, state, who, id)
        or out_of_reach(scene, who, id)
        or (None if countermeasure.persistent else locked_out(scene, state, id))
        or unable(scene, who, skill, assured, countermeasure.disable)
    )


def support(scene: Scene, state: State, who: str, skill: str, assured: str) -> str | None:
    name = scene.character[who].label
    if not scene.quick:
        return "Support is part of quick hacking. In this scene, exploit a vulnerability."
    if who in state.supporters:
        return f"{name} has already rolled to support. Each supporter rolls once."
    if not any(
        other.id != who and other.id not in state.supporters and can_hack(scene, other)
        for other in scene.active
    ):
        return f"Nobody else is left who could Hack, so {name} has nobody to support."
    if refusal := busy(scene, state, who, "") or off_sheet(scene.character[who], skill, assured):
        return refusal
    if scene.support_skills and skill not in scene.support_skills:
        return wrong_skill(scene, skill, list(scene.support_skills))
    return None


def recall(scene: Scene, state: State, who: str, id: str, skill: str, assured: str) -> str | None:
    reward = scene.reward[id]
    if reward not in rewards_found(scene, state):
        return UNKNOWN
    if appraised(state, reward):
        return f"The party already knows what {reward.label} is worth."
    if (who, id) in state.aftermath.recalled:
        return f"{scene.character[who].label} has already tried to place {reward.label}."
    return unable(scene, who, skill, assured, reward.recall)


def can_hack(scene: Scene, character: Character) -> bool:
    return any(
        character.can_try(skill, point.hack)
        for point in scene.points
        if not (point.hidden or out_of_reach(scene, character.id, point.id))
        for skill in point.hack
    )


def at_point(scene: Scene, state: State, who: str, id: str) -> str | None:
    if scene.point[id].hidden:
        return UNKNOWN
    return (
        busy(scene, state, who, id) or locked_out(scene, state, id) or out_of_reach(scene, who, id)
    )


def busy(scene: Scene, state: State, who: str, id: str) -> str | None:
    if state.follow_ups and (who, id) not in state.follow_ups and who in dict(state.follow_ups):
        name = scene.character[who].label
        return f"All that is left of {name}'s turn is to disable what they have just noticed."
    return None


def locked_out(scene: Scene, state: State, id: str) -> str | None:
    if state.triggered and locks(scene, state, scene.place[id]):
        return f"{scene.points[scene.place[id]].label} is locked out."
    return None


def out_of_reach(scene: Scene, who: str, id: str) -> str | None:
    character, point = scene.character[who], scene.points[scene.place[id]]
    if character.remote and point.access == "physical":
        return f"{point.label} is a physical access point, and {character.label} is not on site."
    return None


def off_sheet(character: Character, skill: str, assured: str) -> str | None:
    if skill not in character.skills:
        skills = listed(character.skills) or "none"
        return f"{title(skill)} is not on {character.label}'s sheet, which has {skills}."
    if assured and skill not in character.assurance:
        return f"{character.label} does not have Assurance in {title(skill)}."
    return None


def wrong_skill(scene: Scene, skill: str, skills: list[str]) -> str:
    fix = f" Try {listed(skills, 'or')}." if skills and "skills" not in scene.hide else ""
    return WrongSkill(f"{title(skill)} does not apply here, unless the GM allows it.{fix}")


def unable(
    scene: Scene, who: str, skill: str, assured: str, checks: Mapping[str, Check]
) -> str | None:
    character = scene.character[who]
    if refusal := off_sheet(character, skill, assured):
        return refusal
    if skill not in checks:
        return wrong_skill(scene, skill, list(checks))
    if not character.can_try(skill, checks):
        return WrongSkill(
            f"That takes {checks[skill].rank} rank in {title(skill)}, "
            f"and {character.label} is {character.rank(skill)}."
        )
    return None
