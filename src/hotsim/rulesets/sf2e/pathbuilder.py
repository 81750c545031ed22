"""Characters from Pathbuilder, and from Hephaistos, whose second-edition export has its shape."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from hotsim.core.fields import AsNumber
from hotsim.core.prep import Data, Imported
from hotsim.core.scene import RESERVED
from hotsim.core.text import listed, slug, title
from hotsim.rulesets.sf2e.foreign import Foreign, checked
from hotsim.rulesets.sf2e.tables import RANKS, proficiency_bonus
from hotsim.rulesets.sf2e.wording import skill_id

SKILLS = {
    "str": ("athletics",),
    "dex": ("acrobatics", "piloting", "stealth", "thievery"),
    "int": ("arcana", "computers", "crafting", "occultism", "society"),
    "wis": ("medicine", "nature", "perception", "religion", "survival"),
    "cha": ("deception", "diplomacy", "intimidation", "performance"),
}
SAVES = {"fortitude": "con", "reflex": "dex", "will": "wis"}
RESILIENCE = {"resilient": 1, "greater-resilient": 2, "major-resilient": 3}
# Feats that change a total in a way that the export does not store.
UNCOUNTED = ("Untrained Improvisation", "Clever Improviser", "Eclectic Skill")


def _rank_bonus(bonus: int) -> int:
    if bonus not in (0, 2, 4, 6, 8):
        raise ValueError(f"A proficiency is 0, 2, 4, 6 or 8, not {bonus}. Export it again.")
    return bonus


Number = Annotated[int, AsNumber]
Proficiency = Annotated[Number, AfterValidator(_rank_bonus)]


class Abilities(Foreign):
    strength: Number = Field(alias="str")
    dex: Number
    con: Number
    intelligence: Number = Field(alias="int")
    wis: Number
    cha: Number


class Armor(Foreign):
    worn: bool = False
    res: str = ""


class Build(Foreign):
    name: str = ""
    level: Annotated[int, Field(ge=1, le=24), AsNumber]
    abilities: Abilities
    proficiencies: dict[str, Proficiency | None]
    # An export with no bonuses may hold an empty list here.
    mods: dict[str, dict[str, Number]] | tuple[()] = {}
    lores: list[tuple[str, Proficiency]] = []
    feats: list[list[Any]] = []
    armor: list[Armor] = []


def read_builds(data: Any) -> list[Imported]:
    """One export, or a list of them, as one party."""
    items = data if isinstance(data, list) else [data]
    builds = [each.get("build", each) if isinstance(each, dict) else each for each in items]
    if not any(
        isinstance(each, dict) and {"abilities", "proficiencies"} <= {*each} for each in builds
    ):
        return []
    doubts: list[str] = []
    party: dict[str, Data] = {}
    for number, each in enumerate(builds, 1):
        build = checked(Build, each, f"Character {number}" if len(builds) > 1 else "build")
        id = slug(build.name)[:50] or "character"
        id = f"{id}-{number}" if id in party or id in RESERVED else id
        party[id] = {"id": id} | _character(build, doubts)
    return [Imported("party", {"ruleset": "sf2e", "party": list(party.values())}, doubts)]


def _lore(topic: str) -> str:
    skill = skill_id(topic)[:54]
    return skill if skill.endswith("-lore") else f"{skill}-lore"


def _character(build: Build, doubts: list[str]) -> Data:
    name = build.name.strip() or "Unnamed character"
    scores = build.abilities.model_dump(by_alias=True)
    stored = {skill_id(key): n for key, n in build.proficiencies.items() if n is not None}
    lores = {_lore(topic): bonus for topic, bonus in build.lores if slug(topic)}
    ranks = {key: RANKS[bonus // 2] for key, bonus in (stored | lores).items()}
    mods = {skill_id(key): bonuses for key, bonuses in dict(build.mods).items()}
    rune = max((RESILIENCE.get(slug(_spaced(a.res)), 0) for a in build.armor if a.worn), default=0)

    def total(key: str, ability: str, item: int = 0) -> int:
        bonuses = mods.get(key, {})
        # Item bonuses do not stack, and some exports list the armor's rune among them.
        extra = sum(bonuses.values()) + max(0, item - max(0, bonuses.get("Item Bonus", 0)))
        return int(scores[ability] - 10) // 2 + proficiency_bonus(build.level, ranks[key]) + extra

    abilities = {skill: ability for ability, skills in SKILLS.items() for skill in skills}
    abilities |= dict.fromkeys(lores, "int")
    skills = {
        skill: total(skill, abilities[skill]) for skill in sorted(abilities) if skill in ranks
    }
    if missing := [title(each) for each in sorted({*abilities, *SAVES}) if each not in ranks]:
        doubts.append(
            f"{name}: the export has no {listed(missing, 'or')}, so the sheet is left without. "
            "Add the modifier from the character's own sheet to use such a skill."
        )
    feats = [(str(row[0]), str(row[1] or "") if row[1:] else "") for row in build.feats if row]
    for feat in (feat for feat, _ in feats if feat in UNCOUNTED):
        doubts.append(f"{name}: {feat} is not counted. Raise the untrained skills to match.")
    return {
        "name": name[:200],
        "level": build.level,
        "skills": skills,
        "ranks": {skill: ranks[skill] for skill in skills},
        "saves": {save: total(save, by, rune) for save, by in SAVES.items() if save in ranks},
        "assurance": _assurance(name, feats, skills, doubts),
    }


def _spaced(text: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)


def _assurance(
    name: str, feats: list[tuple[str, str]], skills: Data, doubts: list[str]
) -> list[str]:
    found = []
    for feat, choice in feats:
        if match := re.fullmatch(r"Assurance(?: ?[(:] ?(.+?)\)?)?", feat.strip(), re.I):
            chosen = match[1] or choice
            if skill := next((s for s in (skill_id(chosen), _lore(chosen)) if s in skills), None):
                found.append(skill)
            else:
                doubts.append(f"{name}: Assurance names no skill on the sheet. Add it by hand.")
    return list(dict.fromkeys(found))
