"""The scene file: a computer's stat block, and the party that faces it."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Literal, Self, get_args

from pydantic import Field, field_validator, model_validator

from hotsim.core import scene
from hotsim.core.fields import (
    DC,
    Also,
    AsNumber,
    DistinctKeys,
    Folded,
    MisfitError,
    Modifier,
    OneOrMore,
    Text,
    require_known,
)
from hotsim.core.text import fold
from hotsim.rulesets.sf2e.parts import (
    AccessPoint,
    Check,
    Countermeasure,
    Number,
    Part,
    Reward,
    Save,
    Shown,
    Skill,
    Vulnerability,
)
from hotsim.rulesets.sf2e.tables import (
    MAGIC_SKILLS,
    RANKS,
    TECH_SKILLS,
    USUAL_SKILLS,
    ComputerType,
    Rank,
    hazard_dcs,
    hazard_xp,
    proficiency_bonus,
)

Level = Annotated[int, Field(ge=-1, le=24), AsNumber]
Openly = Literal["skills", "rolls", "degrees"]
NUMBERS: tuple[str, ...] = get_args(Number)
OPENLY: tuple[str, ...] = get_args(Openly)


class Character(scene.Character):
    level: Annotated[int, Field(ge=1, le=24), AsNumber] | None = Field(
        None, description="Needed for Assurance and XP."
    )
    skills: Annotated[dict[Skill, Modifier], Field(max_length=100), DistinctKeys] = Field(
        {}, description="Total modifiers, Perception included."
    )
    ranks: Annotated[dict[Skill, Annotated[Rank, Folded]], DistinctKeys] = Field(
        {}, description="A listed skill is trained unless this says otherwise."
    )
    saves: Annotated[dict[Save, Modifier], DistinctKeys] = Field({}, description="Total modifiers.")
    assurance: Annotated[tuple[Skill, ...], OneOrMore] = Field(
        (), description="Skills with the Assurance feat."
    )
    hero_points: Annotated[int, Field(ge=0, le=9), AsNumber] = 0
    remote: bool = Field(False, description="Not on site, so cannot use a physical access point.")

    @model_validator(mode="after")
    def _skills_listed(self) -> Self:
        for key, skills in (("ranks", self.ranks), ("assurance", self.assurance)):
            for skill in skills:
                require_known((key,), skill, self.skills, "modifier under 'skills' for")
        if self.assurance and self.level is None:
            raise MisfitError(("assurance",), "Assurance depends on level. Add one, like level: 4.")
        return self

    def rank(self, skill: str) -> Rank:
        return self.ranks.get(skill, "trained")

    def assured(self, skill: str) -> int:
        """The result that Assurance gives."""
        return 10 + proficiency_bonus(self.level or 0, self.rank(skill))

    def can_try(self, skill: str, checks: Mapping[str, Check]) -> bool:
        return (
            skill in self.skills
            and skill in checks
            and RANKS.index(self.rank(skill)) >= RANKS.index(checks[skill].rank)
        )


class Scene(scene.Scene[Character]):
    level: Level = Field(description="The computer's level.")
    type: Annotated[ComputerType, Folded] | None = Field(
        None, description="Worked out from the Hack skills if left out."
    )
    hacking: Annotated[Literal["simple", "complex", "quick"], Folded] | None = Field(
        None, description="If left out: simple for one access point and no vulnerabilities."
    )
    unhurried: Annotated[int, Field(ge=0, le=2), AsNumber, Also("boolean")] = Field(
        0, description="Extra failures that a simple computer allows. `true` is 2."
    )
    simplified: bool = Field(
        False, description="Use only the first access point, for single commands and no XP."
    )
    support_dc: DC | None = Field(None, description="Quick hacking: the level's low DC by default.")
    support_skills: Annotated[tuple[Skill, ...], OneOrMore] = Field(
        (), description="Quick hacking: the skills that can support. Any, if left out."
    )
    notice_and_disable: Annotated[Literal["separate", "together"], Folded] = Field(
        "separate", description="Whether one turn covers both."
    )
    party_level: Level | None = Field(None, description="For XP. The party's average by default.")
    access_points: tuple[AccessPoint, ...] = Field(min_length=1, max_length=50)
    success: Text = Field("", description="What the party gains by getting in.")
    critical: Text = Field("", description="What the critical result adds.")
    rewards: tuple[Reward, ...] = Field((), max_length=50)
    show: Shown = ()
    hide: Annotated[tuple[Annotated[Openly, Folded], ...], OneOrMore] = Field(
        (), description="What players would usually see, but do not here."
    )

    @field_validator("unhurried", mode="before")
    @classmethod
    def _yes_is_two(cls, value: object) -> object:
        words = {"true": 2, "yes": 2, "on": 2, "false": 0, "no": 0, "off": 0}
        return words.get(fold(str(value)), value)

    @model_validator(mode="after")
    def _options_fit(self) -> Self:
        if self.unhurried and not (self.simple or self.simplified):
            raise MisfitError(
                ("unhurried",),
                "Only a simple computer (one access point, no vulnerabilities) can be unhurried. "
                "Raise the countermeasures' failures instead, or add hacking: simple.",
            )
        for key in ("support_dc", "support_skills"):
            if getattr(self, key) and not self.quick:
                raise MisfitError((key,), "Support is part of quick hacking. Add hacking: quick.")
        for path, thing in scene.things(self):
            if thing.id in (*NUMBERS, *OPENLY):
                raise MisfitError((*path, "id"), f"'gm reveal' uses '{thing.id}'. Pick another id.")
        return self

    @cached_property
    def quick(self) -> bool:
        return self.hacking == "quick"

    @cached_property
    def simple(self) -> bool:
        if self.hacking in ("simple", "complex"):
            return self.hacking == "simple"
        return len(self.access_points) == 1 and not self.access_points[0].vulnerabilities

    @property
    def kind(self) -> str:
        return self.hacking or ("simple" if self.simple else "complex")

    @cached_property
    def two_actions(self) -> bool:
        """Whether hacking and disabling are activities inside an encounter.

        Players are told, so nothing hidden from them has a say.
        """
        seen = [point for point in self.points if not point.hidden]
        looks_simple = len(seen) == 1 and all(each.hidden for each in seen[0].vulnerabilities)
        simple = self.hacking == "simple" or (self.hacking is None and looks_simple)
        return (simple or self.simplified) and not (self.unhurried or self.quick)

    @cached_property
    def open_degrees(self) -> bool:
        """Whether players see every degree, and so know the successes and failures so far."""
        return not {"rolls", "degrees"} & set(self.hide)

    def shows(self, number: str, part: Part) -> bool:
        return number in self.show or number in part.show

    @cached_property
    def trait(self) -> ComputerType:
        skills = {skill for point in self.access_points for skill in point.hack}
        sides = {point.type for point in self.access_points}
        magic = bool(skills & set(MAGIC_SKILLS) or sides & {"magic", "hybrid"})
        tech = bool(skills & set(TECH_SKILLS) or sides & {"tech", "hybrid"})
        return self.type or ("hybrid" if magic and tech else "magic" if magic else "tech")

    @cached_property
    def points(self) -> tuple[AccessPoint, ...]:
        """The access points as they are played, with the scene's options worked in."""
        played = self.access_points[:1] if self.simplified else self.access_points
        return tuple(map(self._as_played, played))

    def _as_played(self, point: AccessPoint) -> AccessPoint:
        return point.model_copy(
            update={
                "hack": point.hack_checks(USUAL_SKILLS[point.type or self.trait]),
                "vulnerabilities": () if self.simplified or self.quick else point.vulnerabilities,
                "countermeasures": tuple(
                    each.model_copy(update={"failures": each.failures + self.unhurried})
                    for each in point.countermeasures
                ),
            }
        )

    @cached_property
    def point(self) -> dict[str, AccessPoint]:
        return {point.id: point for point in self.points}

    @cached_property
    def vulnerability(self) -> dict[str, Vulnerability]:
        return {each.id: each for point in self.points for each in point.vulnerabilities}

    @cached_property
    def countermeasure(self) -> dict[str, Countermeasure]:
        return {each.id: each for point in self.points for each in point.countermeasures}

    @cached_property
    def part(self) -> dict[str, Part]:
        return {**self.point, **self.vulnerability, **self.countermeasure}

    @cached_property
    def checks(self) -> dict[str, dict[str, Check]]:
        """By id, the checks that Hack, exploit or disable a thing."""
        return (
            {id: each.hack for id, each in self.point.items()}
            | {id: each.checks for id, each in self.vulnerability.items()}
            | {id: each.disable for id, each in self.countermeasure.items()}
        )

    @cached_property
    def reward(self) -> dict[str, Reward]:
        return {} if self.simplified else {reward.id: reward for reward in self.rewards}

    @cached_property
    def place(self) -> dict[str, int]:
        """For an access point, or anything on one, the point's place in `points`."""
        return {
            thing.id: place
            for place, point in enumerate(self.points)
            for thing in (point, *point.vulnerabilities, *point.countermeasures)
        }

    @cached_property
    def needed(self) -> tuple[int, ...]:
        return tuple(point.successes for point in self.points)

    @cached_property
    def wipes(self) -> frozenset[str]:
        return frozenset(id for id, each in self.countermeasure.items() if "wipe" in each.kinds)

    @cached_property
    def lockouts(self) -> tuple[tuple[Countermeasure, ...], ...]:
        return tuple(
            tuple(each for each in point.countermeasures if "lockout" in each.kinds)
            for point in self.points
        )

    @cached_property
    def dc_to_support(self) -> int:
        return hazard_dcs(self.level).low if self.support_dc is None else self.support_dc

    @cached_property
    def level_of_party(self) -> int | None:
        levels = [character.level for character in self.active if character.level]
        if self.party_level is None and levels:
            return int(sum(levels) / len(levels) + 0.5)
        return self.party_level

    @cached_property
    def xp(self) -> int | None:
        """None if no level is given for the party."""
        if self.simplified:
            return 0
        if self.level_of_party is None:
            return None
        return hazard_xp(self.level, self.level_of_party, simple=self.simple)
