"""Scenes from Damoritosh's Arena. What that tool keeps from players goes in the GM's fields."""

from typing import Annotated, Any, Literal

from pydantic import Field

from hotsim.core.fields import DC, Count, Folded, Positive
from hotsim.core.prep import Data, Imported
from hotsim.core.text import quoted
from hotsim.rulesets.sf2e.foreign import Foreign, checked
from hotsim.rulesets.sf2e.parts import USUAL
from hotsim.rulesets.sf2e.scene import Level
from hotsim.rulesets.sf2e.tables import ComputerType, Rank, hazard_dcs
from hotsim.rulesets.sf2e.wording import (
    Namer,
    Passage,
    given,
    guess_effects,
    own_words,
    read_damage,
    skill_id,
)

Prose = Annotated[str, Field(max_length=9000)]


class SkillCheck(Foreign):
    skill: str
    dc: DC
    proficiency: Annotated[Rank, Folded] = "untrained"


class Vulnerability(Foreign):
    name: str
    skills: list[SkillCheck] = Field(min_length=1)
    dc_reduction: Count


class Countermeasure(Foreign):
    name: str
    failure_threshold: Positive
    notice_dc: DC | None = Field(None, alias="noticeDC")
    notice_skills: list[str] = []
    disable_skills: list[SkillCheck] = []
    description: Prose = ""
    is_persistent: bool = False


class AccessPoint(Foreign):
    name: str
    type: Annotated[Literal["physical", "remote", "magical"], Folded] = "physical"
    state: str = "locked"
    connected_to: list[str] = []
    hidden: bool = False
    dc: DC | None = None
    successes_required: Positive | None = None
    cumulative: dict[str, Any] = {}
    hack_skills: list[SkillCheck] = []
    vulnerabilities: list[Vulnerability] = Field([], max_length=50)
    countermeasures: list[Countermeasure] = Field([], max_length=50)
    notes: Prose = ""


class Computer(Foreign):
    name: str
    level: Level
    type: Annotated[ComputerType, Folded] | None = None
    description: Prose = ""
    success_description: Prose = ""
    critical_success_description: Prose = ""
    failure_description: Prose = ""
    access_points: list[AccessPoint] = Field(min_length=1, max_length=50)


def read_arena(data: Any) -> list[Imported]:
    """A list of encounters, one encounter, a computer alone, or a session bundle that has some."""
    values = data.values() if isinstance(data, dict) else ()
    for items in (data if isinstance(data, list) else [data], *values):
        if isinstance(items, list) and any(map(_is_encounter, items)):
            return [_scene(number, each) for number, each in enumerate(items, 1)]
    return []


def _is_encounter(data: Any) -> bool:
    return isinstance(data, dict) and (
        "accessPoints" in data or isinstance(data.get("computer"), dict)
    )


def _scene(number: int, data: Any) -> Imported:
    encounter = data if isinstance(data, dict) else {}
    heading = str(encounter.get("name") or "")
    what = f"Scene {number}" + f", {quoted(heading)}" * bool(heading)
    computer = checked(Computer, encounter.get("computer", data), what)
    doubts: list[str] = []
    named = Namer()
    points = [_point(each, computer.level, named, doubts) for each in computer.access_points]
    if any(each.vulnerabilities for each in computer.access_points):
        doubts.append(
            "Players see the names of vulnerabilities here, though not in the Arena. Give "
            "hidden: true to any that would spoil something."
        )
    if any(each.connected_to for each in computer.access_points):
        doubts.append("Links between access points are left out: Hacking any one wins the scene.")
    notes = (
        f"{heading}." * (heading not in ("", computer.name)),
        computer.description,
        computer.failure_description and f"On a failure: {computer.failure_description}",
    )
    scene = {"ruleset": "sf2e", "name": computer.name, "level": computer.level} | given(
        type=computer.type,
        notes=" ".join(filter(None, notes)),
        access_points=points,
        success=computer.success_description,
        critical=computer.critical_success_description,
    )
    return Imported("scene", scene, doubts)


def _checks(checks: list[SkillCheck]) -> Data:
    return {
        skill_id(each.skill): {"dc": each.dc}
        | given(rank=each.proficiency != "untrained" and each.proficiency)
        for each in checks
    }


def _point(point: AccessPoint, level: int, named: Namer, doubts: list[str]) -> Data:
    thing, hack = named(point.name, "Access point"), _checks(point.hack_skills)
    if not hack:
        hack = {USUAL: {"dc": hazard_dcs(level).high if point.dc is None else point.dc}}
    guesses = {
        "it lists no skills, so it takes the usual ones for its type": not point.hack_skills,
        f"it has no DC, so the level's high DC, {hazard_dcs(level).high}, is used": not (
            point.hack_skills or point.dc is not None
        ),
        "it gives no number of successes, so 1 is used": not point.successes_required,
        "a magical access point is taken as physical": point.type == "magical",
        "its cumulative challenge is left out, and successes are counted": bool(point.cumulative),
        f"it was saved as {quoted(point.state)}, and starts afresh": point.state != "locked",
    }
    doubts += [f"{thing['name']}: {doubt}." for doubt, holds in guesses.items() if holds]
    return thing | given(
        access="remote" if point.type == "remote" else "physical",
        type=point.type == "magical" and "magic",
        successes=point.successes_required or 1,
        hack=hack,
        hidden=point.hidden,
        notes=point.notes,
        vulnerabilities=[
            named(each.name, "Vulnerability")
            | {"checks": _checks(each.skills), "lowers": each.dc_reduction}
            for each in point.vulnerabilities
        ],
        countermeasures=[_countermeasure(each, named, doubts) for each in point.countermeasures],
    )


def _countermeasure(each: Countermeasure, named: Namer, doubts: list[str]) -> Data:
    thing, notice = named(each.name, "Countermeasure"), {}
    name = thing["name"]
    if each.notice_dc is None:
        doubts.append(f"{name}: it has no DC to notice, so nobody can find it before it triggers.")
    else:
        notice = {skill_id(s): {"dc": each.notice_dc} for s in each.notice_skills or ["Perception"]}
        if not each.notice_skills:
            doubts.append(f"{name}: it lists no skills to notice it, so it takes Perception.")
    harm = read_damage(Passage(each.description), name, doubts)
    kinds = guess_effects(f"{each.name} {each.description}", name, doubts, hurts=bool(harm))
    text = own_words(each.description.strip(), name)
    return (
        thing
        | given(
            failures=each.failure_threshold,
            notice=notice,
            disable=_checks(each.disable_skills),
            effect=[*kinds, *filter(None, [text])],
            persistent=each.is_persistent,
        )
        | harm
    )
