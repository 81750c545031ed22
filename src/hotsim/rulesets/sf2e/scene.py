"""The scene file: a computer's stat block, and the party that faces it."""

import difflib
import re
from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, BeforeValidator, Field, field_validator, model_validator

from hotsim.core import scene
from hotsim.core.fields import (
    DC,
    Also,
    AsNumber,
    Count,
    DiceText,
    DistinctKeys,
    Folded,
    Id,
    MisfitError,
    Model,
    Modifier,
    Name,
    OneOrMore,
    Positive,
    Text,
    Thing,
    require_known,
)
from hotsim.core.text import fold
from hotsim.rulesets.sf2e.tables import (
    MAGIC_SKILLS,
    RANKS,
    SKILLS,
    TECH_SKILLS,
    USUAL_SKILLS,
    ComputerType,
    Rank,
    hazard_dcs,
    hazard_xp,
    proficiency_bonus,
)

EFFECTS = ("lockout", "wipe", "alarm", "damage")
USUAL = "usual"

Number = Literal["dcs", "successes", "failures"]
Openly = Literal["skills", "rolls", "degrees"]
NUMBERS: tuple[str, ...] = get_args(Number)
OPENLY: tuple[str, ...] = get_args(Openly)


def _not_a_typo(word: str, words: tuple[str, ...], what: str) -> str:
    """Other words are allowed, so a slip of the finger would change the odds in silence."""
    if word not in words and (close := difflib.get_close_matches(word, words, 1, 0.8)):
        raise ValueError(f"There is no {what} '{word}'. Did you mean '{close[0]}'?")
    return word


def _skill(name: str) -> str:
    return name if "lore" in name else _not_a_typo(name, SKILLS, "skill")


def _effect(text: str) -> str:
    word = fold(text).rstrip(".")
    return word if _not_a_typo(word, EFFECTS, "effect") in EFFECTS else text


def _effects(value: object) -> object:
    if not isinstance(value, str):
        return value
    words = re.split(r"\s*(?:,\s*and\b|,|\band\b|\+)\s*", value.strip())
    return words if all(fold(word) in EFFECTS for word in words) else [value]


Skill = Annotated[Id, AfterValidator(_skill)]
Save = Annotated[Literal["fortitude", "reflex", "will"], Folded]
Level = Annotated[int, Field(ge=-1, le=24), AsNumber]
Shown = Annotated[
    tuple[Annotated[Number, Folded], ...],
    OneOrMore,
    Field(description="Numbers that players are shown."),
]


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

    def can_try(self, skill: str, checks: Mapping[str, "Check"]) -> bool:
        return (
            skill in self.skills
            and skill in checks
            and RANKS.index(self.rank(skill)) >= RANKS.index(checks[skill].rank)
        )


class Check(Model):
    dc: DC
    rank: Annotated[Rank, Folded] = Field("untrained", description="The lowest rank that may try.")

    @classmethod
    def shorthand(cls, value: Any) -> Any:
        return {"dc": value}


Checks = Annotated[
    dict[Skill, Annotated[Check, Also("integer")]], Field(max_length=30), DistinctKeys
]


class Vulnerability(Thing):
    checks: Checks = Field(min_length=1, description="Skills that exploit it, with their DCs.")
    lowers: Count = Field(description="How much it takes off the access point's Hack DCs.")
    hidden: bool = Field(False, description="Unknown to players until the GM reveals it.")
    show: Shown = ()


class Countermeasure(Thing):
    failures: Positive = Field(description="Triggers at this many failures.")
    notice: Checks = Field({}, description="Skills that notice it, with their DCs.")
    disable: Checks = Field({}, description="Skills that disable it, with their DCs.")
    effect: Annotated[
        tuple[Annotated[Text, AfterValidator(_effect)], ...],
        BeforeValidator(_effects),
        Also("string"),
    ] = Field((), description="lockout, wipe, alarm, damage, or your own words. May be a list.")
    damage: DiceText | None = Field(None, description="Dice, like 2d6+4 electricity.")
    save: Annotated[dict[Save, DC], Field(max_length=1)] = Field(
        {}, description="A basic save against the damage, with its DC."
    )
    target: Annotated[Literal["hacker", "party"], Folded] = Field(
        "hacker", description="Who takes the damage."
    )
    persistent: bool = Field(False, description="Triggers again at the end of each later round.")
    noticed: bool = Field(False, description="Known to the players from the start.")
    show: Shown = ()

    @model_validator(mode="after")
    def _damage_has_dice(self) -> Self:
        if self.damage is None and ("damage" in self.effect or self.save):
            raise MisfitError(("effect",), "Damage needs its dice. Add them, like damage: 2d6+4.")
        return self

    @cached_property
    def kinds(self) -> tuple[str, ...]:
        """The effects that the rules apply."""
        effects = (*self.effect, "damage") if self.damage else self.effect
        return tuple(kind for kind in EFFECTS if kind in effects)

    @cached_property
    def fatal(self) -> bool:
        """Whether it can keep the party out, and not only spoil a clean success."""
        return "lockout" in self.kinds or "wipe" in self.kinds

    @cached_property
    def gm_text(self) -> str:
        return " ".join(effect for effect in self.effect if effect not in EFFECTS)


class AccessPoint(Thing):
    access: Annotated[Literal["physical", "remote"], Folded] = "physical"
    type: Annotated[ComputerType, Folded] | None = Field(
        None, description="On a hybrid computer, the side of it that this reaches."
    )
    successes: Positive = Field(description="Successes needed to Hack it.")
    hack: Annotated[
        Checks,
        BeforeValidator(lambda v: {USUAL: v} if isinstance(v, int | str) else v),
        Field(min_length=1),
        Also("integer"),
    ] = Field(description="Skills and DCs, or one DC for the type's usual skills.")
    vulnerabilities: tuple[Vulnerability, ...] = Field((), max_length=50)
    countermeasures: tuple[Countermeasure, ...] = Field((), max_length=50)
    hidden: bool = Field(False, description="Unknown to players until the GM reveals it.")
    show: Shown = ()

    def hack_checks(self, usual_skills: tuple[str, ...]) -> dict[str, Check]:
        own = {skill: check for skill, check in self.hack.items() if skill != USUAL}
        return dict.fromkeys(usual_skills, self.hack[USUAL]) | own if USUAL in self.hack else own


Part = AccessPoint | Vulnerability | Countermeasure


class Reward(Thing):
    value: Name = Field("", description="What it would sell for.")
    buyer: Name = Field("", description="Who would want it.")
    hint: Text = Field("", description="Told with the reward, to suggest that it is worth money.")
    recall: Checks = Field({}, description="Recall Knowledge checks that give value and buyer.")
    buyer_on_file: bool = Field(False, description="The value and buyer come with it, no check.")
    critical: bool = Field(False, description="Found only with the critical result.")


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
