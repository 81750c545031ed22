"""Characters exported from Hephaistos for Starfinder's first edition."""

import re
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from hotsim.core.errors import HotsimError
from hotsim.core.prep import Data, Imported
from hotsim.core.scene import RESERVED
from hotsim.core.text import listed, plain, slug

# An envoy's expertise die, by the level at which it is gained.
EXPERTISE = {20: "d8+4", 17: "d8+3", 13: "d8+2", 9: "d6+2", 5: "d6+1", 1: "d6"}
FASTER = re.compile(r"\b(?:fast hack|speed hacker)\b", re.I)


class Skill(BaseModel):
    skill: str
    name: str | None = None
    total: int
    ranks: int
    override: int | None = None
    trained_only: bool = Field(False, alias="trainedOnly")

    @property
    def modifier(self) -> int:
        return self.total if self.override is None else self.override


class Points(BaseModel):
    max: int
    override: int | None = None
    damage: int | None = None


class Vitals(BaseModel):
    resolve: Points


class Item(BaseModel):
    name: str | None = None
    type: str | None = None
    stashed: bool | None = None


class Class(BaseModel):
    name: str
    levels: int
    features: list[dict[str, Any]] = []


class Export(BaseModel):
    name: str | None = None
    skills: list[Skill]
    vitals: Vitals
    inventory: list[Item] = []
    classes: list[Class] = []


def read(data: Any) -> Imported | None:
    if not (isinstance(data, dict) and "vitals" in data and "abilityScores" in data):
        return None
    try:
        export = Export.model_validate(data)
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"]))
        raise HotsimError(
            f"This looks like a Hephaistos character, but '{place}' is missing or damaged. "
            "Export it again, or enter the character in the party editor."
        ) from None
    name, doubts = " ".join((export.name or "").split()) or "Unnamed", list[str]()
    id = slug(name) or "hacker"
    sheet: Data = {"id": f"{id}-pc" if id in RESERVED else id, "name": name}
    sheet |= _skills(export, name, doubts)
    resolve = export.vitals.resolve
    sheet["resolve_points"] = resolve.max if resolve.override is None else resolve.override
    if resolve.damage:
        doubts.append(f"{name} has spent {resolve.damage} Resolve, and is imported with all of it.")
    sheet |= _computer(export, name, doubts) | _abilities(export, name, doubts)
    return Imported("party", {"ruleset": "sf1e", "party": [sheet]}, doubts)


def _skills(export: Export, name: str, doubts: list[str]) -> Data:
    by_id = {slug(each.skill): each for each in export.skills}
    if not (computers := by_id.get("computers")):
        raise HotsimError(f"{name} has no Computers skill in this export. Export it again.")
    if not computers.ranks:
        doubts.append(f"{name} has no ranks in Computers, and would do best as a support hacker.")
    sheet: Data = {"computers": computers.modifier, "ranks": computers.ranks}
    for skill in ("engineering", "medicine"):
        sheet[f"{skill}_ranks"] = by_id[skill].ranks if skill in by_id else 0
    skills: dict[str, int] = {}
    for each in export.skills:
        if each is not computers and (each.ranks or not each.trained_only):
            id = slug(each.skill)
            if id == "profession":
                id = slug(f"{id} {slug(each.name or '').removeprefix(id)}")
            skills[id] = max(each.modifier, skills.get(id, each.modifier))
    return sheet | {"skills": skills}


def _computer(export: Export, name: str, doubts: list[str]) -> Data:
    tiers = []
    for item in export.inventory:
        words = plain(f"{item.type or ''} {item.name or ''}").lower()
        if "computer" not in words:
            continue
        if not (tier := re.search(r"\btier\W{0,3}(\d{1,2})\b", words)):
            doubts.append(f"{name}'s '{item.name}' names no tier, so it is not used as a computer.")
        elif item.stashed:
            doubts.append(f"{name}'s '{item.name}' is stashed, so it is not used.")
        else:
            tiers.append(int(tier[1]))
    return {"computer": {"tier": max(tiers)}} if tiers else {}


def _names(features: Any) -> Iterator[str]:
    """The names of features, and of the options chosen within them."""
    for each in features if isinstance(features, list) else ():
        if isinstance(each, dict):
            yield str(each.get("name", ""))
            yield from _names(each.get("options"))
            yield from _names(each.get("selectedOptions"))
        elif isinstance(each, str):
            yield each


def _abilities(export: Export, name: str, doubts: list[str]) -> Data:
    sheet: Data = {}
    for each in export.classes:
        expertise = [f for f in each.features if "skill expertise" in str(f.get("name")).lower()]
        if any("computers" in option.lower() for option in _names(expertise)):
            die = next((die for level, die in EXPERTISE.items() if each.levels >= level), "d6")
            sheet["bonus_die"] = die
            doubts.append(
                f"{name} has expertise in Computers, so adds {die}. It does not stack with another "
                "insight bonus: if the total has one, take that off 'computers'."
            )
    features = [*dict.fromkeys(word for each in export.classes for word in _names(each.features))]
    if faster := [*filter(FASTER.search, features)]:
        sheet["faster_hacking"] = True
        doubts.append(f"{name}'s {faster[0]} is taken as faster hacking.")
    others = [
        each
        for each in features
        if re.search(r"hack|countermeasure|(?:expert|advanced|superior) rig", each, re.I)
        and each not in faster
        and not each.lower().startswith("magic hack")
    ]
    if others:
        doubts.append(
            f"{name} has {listed(others)}, which changed nothing here. If it should, set "
            "'computer', 'faster_hacking', 'delay_countermeasures', 'negate_countermeasures' or "
            "'security'."
        )
    return sheet
