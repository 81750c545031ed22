"""Configuring a persona as the encounter begins. It changes the sheet, so only the table has it."""

from hotsim.core.play import Play
from hotsim.core.text import listed
from hotsim.rulesets.sf1e.legality import away, misconfigured
from hotsim.rulesets.sf1e.scene import Scene
from hotsim.rulesets.sf1e.state import State, with_hacker
from hotsim.rulesets.sf1e.tables import SUBSKILLS, spell_spread


def configure(
    scene: Scene, state: State, play: Play, who: str, deceive: str, hack: str, process: str
) -> State:
    spread = int(deceive), int(hack), int(process)
    play.tell("recalibrated", who=scene.character[who].label, spread=spell_spread(spread))
    play.edit((who, "persona"), dict(zip(SUBSKILLS, spread, strict=True)))
    return with_hacker(scene, state, who, spread=None)


def role(scene: Scene, state: State, play: Play, who: str, lead: str = "") -> State:
    character = scene.character[who]
    sheet = character.model_dump(mode="json", exclude_unset=True, exclude={"lead"})
    if lead:
        play.tell("supports", who=character.label, lead=scene.character[lead].label)
    else:
        play.tell("leads", who=character.label)
    play.edit((who,), sheet | ({"role": "support", "lead": lead} if lead else {"role": "lead"}))
    return state


def too_late(scene: Scene, state: State, who: str) -> str | None:
    turn = state.turns[scene.seat[who]]
    if state.configuring and turn.fresh and (turn.free_assess or scene.order != "summary"):
        return away(scene, state, who)
    return (
        "A persona is configured before its hacker's first action of the encounter. "
        "After that, 'recalibrate' changes its modifiers, and only the GM changes its role."
    )


def refuse_configure(scene: Scene, state: State, who: str, *spread: str) -> str | None:
    return too_late(scene, state, who) or misconfigured(scene, state, who, *spread)


def refuse_role(scene: Scene, state: State, who: str, lead: str = "") -> str | None:
    character = scene.character[who]
    if refusal := too_late(scene, state, who):
        return refusal
    if lead == (character.lead or ""):
        return f"{character.label} has that role already."
    if not lead:
        return None
    if lead == who or lead not in scene.leads:
        return "A support hacker is connected to someone else, who is a lead hacker."
    if followers := [each.label for each in scene.party if each.lead == who]:
        return f"{character.label} is the lead of {listed(followers)}, who must change role first."
    return away(scene, state, lead)
