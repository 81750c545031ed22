"""Why an action is not legal now. Players read these words, so they hold no secret."""

from collections.abc import Callable
from functools import lru_cache

from hotsim.core.text import listed, title
from hotsim.rulesets.sf1e.checks import MINOR
from hotsim.rulesets.sf1e.rows import row
from hotsim.rulesets.sf1e.scene import Scene
from hotsim.rulesets.sf1e.state import (
    NONE,
    Hacker,
    State,
    computer_is_down,
    connected,
    connected_leads,
    hacker_of,
    is_gone,
    open_lines,
    progress_of,
    resolve_points,
)
from hotsim.rulesets.sf1e.tables import MOST_PUSH, STUDY, SUBSKILLS

UNKNOWN = "The party does not know of that."


def outlines(scene: Scene, hackers: tuple[Hacker, ...]) -> tuple[Hacker, ...]:
    """The personas, less what no refusal reads. CP matter only as full, lowered or gone."""
    return row(map(_outline, [each.most_cp for each in scene.party], hackers))


@lru_cache(5000)
def _outline(most_cp: int, hacker: Hacker) -> Hacker:
    damage = most_cp if hacker.damage >= most_cp else min(1, hacker.damage)
    return hacker._replace(
        damage=damage, weak="", decoys=0, decoys_made=0, traced=False, negated=NONE
    )


def away(scene: Scene, state: State, who: str) -> str | None:
    if connected(scene, state, who):
        return None
    name = scene.character[who].label
    if who not in scene.playing:
        return f"{name} is sitting this out, or their lead hacker is."
    return f"{name} is not connected. To come back: {who} rejoin"


def no_action(scene: Scene, state: State, who: str, action: str) -> str | None:
    if refusal := away(scene, state, who):
        return refusal
    turn, character = state.turns[scene.seat[who]], scene.character[who]
    if action in MINOR:
        if turn.minors or (action == "assess" and turn.free_assess):
            return None
        return f"{character.label} has no minor action left this phase."
    if turn.majors:
        return None
    if turn.fresh:
        return (
            f"That is a major action, and a support hacker has only a minor one. "
            f"To swap it for a Resolve Point: {who} push"
        )
    return f"{character.label} has no major action left this phase."


def closed(scene: Scene, state: State, id: str) -> str | None:
    """Why the party cannot treat an objective as present and unresolved."""
    progress = progress_of(scene, state, id)
    if not (progress.seen and progress.present):
        return UNKNOWN
    if is_gone(progress):
        return f"{scene.objective[id].label} is gone."
    return f"{scene.objective[id].label} is already resolved." if progress.resolved else None


def push(scene: Scene, state: State, who: str, number: str) -> str | None:
    character = scene.character[who]
    if refusal := away(scene, state, who):
        return refusal
    if character.leads and not 1 <= int(number or 1) <= MOST_PUSH:
        return f"A lead hacker can take from 1 to {MOST_PUSH} more major actions."
    if not state.turns[scene.seat[who]].fresh:
        return f"A push is declared once, before {character.label}'s first action of the phase."
    if character.leads:
        return None
    if number not in ("", "1"):
        return f"A support hacker can only swap their minor action for one major: {who} push"
    if not resolve_points(character, hacker_of(scene, state, who)):
        return f"A support hacker's push costs a Resolve Point, and {character.label} has none."
    return None


def resolve(scene: Scene, state: State, who: str, id: str, subskill: str) -> str | None:
    if refusal := closed(scene, state, id) or no_action(scene, state, who, "resolve"):
        return refusal
    objective, progress = scene.objective[id], progress_of(scene, state, id)
    if progress.assessed and not open_lines(objective, progress, subskill):
        others = listed((each for each in SUBSKILLS if open_lines(objective, progress, each)), "or")
        return f"{objective.label} has no open {title(subskill)} line. Try {others}."
    return None


def assess(scene: Scene, state: State, who: str, id: str) -> str | None:
    # A resolved node can be looked at again, or a shell that fooled them could never be exposed.
    progress = progress_of(scene, state, id)
    again = progress.seen and progress.resolved and scene.objective[id].kind == "node"
    refusal = None if again and not progress.removed else closed(scene, state, id)
    return refusal or no_action(scene, state, who, "assess")


def blend(scene: Scene, state: State, who: str, id: str) -> str | None:
    return (closed(scene, state, id) if id else None) or no_action(scene, state, who, "blend")


def decoy(scene: Scene, state: State, who: str) -> str | None:
    return no_action(scene, state, who, "decoy")


def unopened(scene: Scene, state: State, id: str, deed: str) -> str | None:
    progress, name = progress_of(scene, state, id), scene.objective[id].label
    if not (progress.seen and progress.resolved) or is_gone(progress):
        return closed(scene, state, id) or f"{name} has to be resolved first."
    if progress.clearing:
        return f"{name} opens when this phase ends."
    return "That is already done." if deed in progress.done else None


def modify(scene: Scene, state: State, who: str, id: str, task: str) -> str | None:
    objective = scene.objective[id]
    if refusal := unopened(scene, state, id, task):
        return refusal
    if task not in objective.task:
        fix = f"Try {listed(objective.task, 'or')}." if objective.task else "The GM can name one."
        return f"{objective.label} has no such task. {fix}"
    return no_action(scene, state, who, "modify")


def study(scene: Scene, state: State, who: str, id: str, skill: str = "") -> str | None:
    if refusal := unopened(scene, state, id, STUDY):
        return refusal
    if not scene.objective[id].holds_data:
        return f"{scene.objective[id].label} holds no data to study."
    return no_action(scene, state, who, STUDY) or unsuited(scene, state, who, id, skill)


def unsuited(scene: Scene, state: State, who: str, id: str, skill: str) -> str | None:
    """Why another skill cannot stand in for the subskill."""
    if not skill:
        return None
    character, objective = scene.character[who], scene.objective.get(id)
    if skill not in character.skills:
        skills = listed(character.skills) or "no other skills"
        return f"{title(skill)} is not on {character.label}'s sheet, which has {skills}."
    if not objective:
        return "Only an objective's Support entry allows another skill. Leave out 'with'."
    if progress_of(scene, state, id).assessed and not objective.supported_by(skill):
        skills = listed(map(title, objective.support), "or") or "no skill"
        return f"{objective.label} lists {skills} under Support."
    return None


def recalibrate(scene: Scene, state: State, who: str, *spread: str) -> str | None:
    return no_action(scene, state, who, "recalibrate") or misconfigured(scene, state, who, *spread)


def misconfigured(
    scene: Scene, state: State, who: str, deceive: str, hack: str, process: str
) -> str | None:
    character, spread = scene.character[who], (int(deceive), int(hack), int(process))
    if spread == (hacker_of(scene, state, who).spread or character.persona.spread):
        return f"{character.label}'s persona already has those modifiers."
    return character.persona_fault(spread)


def repair(scene: Scene, state: State, who: str, patient: str) -> str | None:
    if not hacker_of(scene, state, patient).damage:
        return f"{scene.character[patient].label}'s persona has lost no Connection Points."
    return no_action(scene, state, who, "repair")


def purge(scene: Scene, state: State, who: str) -> str | None:
    if not hacker_of(scene, state, who).infected:
        return f"{scene.character[who].label}'s persona has no virus."
    return no_action(scene, state, who, "purge")


# What can be aided: why the lead could not do it, and the words that follow its name.
_AIDED: dict[str, tuple[Callable[..., str | None], tuple[str, ...]]] = {
    "resolve": (resolve, ("OBJECTIVE", "SUBSKILL")),
    "modify": (modify, ("OBJECTIVE", "TASK")),
    "assess": (assess, ("OBJECTIVE",)),
    STUDY: (study, ("OBJECTIVE",)),
    "blend": (blend, ("[OBJECTIVE]",)),
    "repair": (repair, ("HACKER",)),
    "decoy": (decoy, ()),
    "purge": (purge, ()),
    "recalibrate": (lambda scene, state, who: no_action(scene, state, who, "recalibrate"), ()),
}


def aid(
    scene: Scene,
    state: State,
    who: str,
    lead: str,
    action: str,
    target: str,
    detail: str,
    skill: str,
) -> str | None:
    if refusal := no_action(scene, state, who, "aid"):
        return refusal
    if lead == who:
        return "Nobody can aid their own action."
    if not scene.character[lead].leads:
        return f"Only a lead hacker can be aided, and {scene.character[lead].label} is a support."
    refuse, words = _AIDED[action]
    fits = {
        "OBJECTIVE": target in scene.objective,
        "[OBJECTIVE]": not target or target in scene.objective,
        "HACKER": target in scene.character,
        "SUBSKILL": detail in SUBSKILLS,
        "TASK": bool(detail),
    }
    if not all(fits[word] for word in words) or any((target, detail)[len(words) :]):
        return f"Write: {who} aid {lead} {' '.join((action, *words))}"
    return refuse(scene, state, lead, *(target, detail)[: len(words)]) or unsuited(
        scene, state, who, "" if action == "blend" else target, skill
    )


def leave(scene: Scene, state: State, who: str) -> str | None:
    return away(scene, state, who)


def rejoin(scene: Scene, state: State, who: str) -> str | None:
    character, hacker = scene.character[who], hacker_of(scene, state, who)
    if not hacker.out:
        return away(scene, state, who) or f"{character.label} is already connected."
    if hacker.damage >= character.most_cp:
        return f"{character.label}'s persona is at 0 CP. An ally has to repair it first."
    if computer_is_down(character, hacker):
        return f"{character.label}'s computer is at 0 HP, and has to be mended first."
    if character.lead and not connected(scene, state, character.lead):
        lead = scene.character[character.lead].label
        return f"A support hacker connects through their lead, so {lead} has to rejoin first."
    return None


def recover(scene: Scene, state: State, who: str) -> str | None:
    character, hacker = scene.character[who], hacker_of(scene, state, who)
    if not hacker.damage:
        return f"{character.label}'s persona has lost no Connection Points."
    if connected_leads(scene, state):
        return "Recovering takes 10 minutes, so it waits until every lead hacker is out."
    if not resolve_points(character, hacker):
        return f"Recovering costs a Resolve Point, and {character.label} has none."
    return None


def is_wasted(scene: Scene, state: State, verb: str, args: tuple[str, ...]) -> bool:
    """Whether a plan passes over a legal command: a wrong guess, or a look at what is resolved."""
    if verb == "aid":
        _, verb, target, detail, skill = args
        if skill and not scene.objective[target].supported_by(skill):
            return True
        args = target, detail
    if verb not in ("resolve", "assess"):
        return False
    objective, progress = scene.objective[args[0]], progress_of(scene, state, args[0])
    if verb == "resolve":
        return not open_lines(objective, progress, args[1])
    return progress.resolved
