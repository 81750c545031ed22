"""An objective's stat block."""

from collections.abc import Mapping
from functools import cached_property
from operator import ge
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, PlainSerializer, model_validator

from hotsim.core.fields import (
    DC,
    Also,
    AsNumber,
    DiceText,
    Folded,
    Id,
    Ids,
    MisfitError,
    Model,
    OneOrMore,
    Text,
    Thing,
)
from hotsim.core.notation import notation
from hotsim.core.text import fold, listed, quoted, suggest
from hotsim.rulesets.sf1e.party import Skill
from hotsim.rulesets.sf1e.tables import (
    DATA_TASKS,
    STUDY,
    TEMPLATES,
    Kind,
    Subskill,
    Tactic,
    Template,
)


def _phases(dice: str) -> str:
    if not 1 <= notation(dice).lowest <= notation(dice).highest <= 100:
        raise ValueError("A countdown is from 1 to 100 phases. Write it like 3 or 1d4+1.")
    return dice


Phases = Annotated[
    DiceText,
    AfterValidator(_phases),
    PlainSerializer(lambda dice: int(dice) if dice.isdigit() else dice),
    Also("integer"),
]


class Line(Model):
    skill: Annotated[Subskill, Folded]
    adjust: Annotated[int, Field(ge=-30, le=30), AsNumber] = Field(
        0, description="Added to the base DC."
    )
    successes: Annotated[int, Field(ge=1, le=20), AsNumber] = 1

    @classmethod
    def shorthand(cls, value: Any) -> Any:
        return {"skill": value}


class Task(Thing):
    skill: Annotated[Subskill, Folded]
    adjust: Annotated[int, Field(ge=-5, le=5), AsNumber] = Field(
        0, description="Added to the base DC: -5 if simple, +5 if very complicated."
    )


class Effect(Model):
    text: Text = Field("", description="Told to the players when it happens.")
    damage: Annotated[DiceText, Also("integer")] | None = Field(
        None, description="Connection Points lost, like 2d6+3."
    )
    save: Annotated[Subskill, Folded] | None = Field(
        None, description="A check at the base DC that halves the damage."
    )
    eject: bool = Field(False, description="Disconnects the hacker, who may rejoin.")
    everyone: bool = Field(False, description="Damage and ejection hit every lead, not one.")
    remove: Ids = Field((), description="Objectives that it takes out of the encounter.")
    spawn: Id | None = Field(None, description="An objective that it brings in.")
    up_to: Annotated[int, Field(ge=1, le=10), AsNumber] = Field(
        1, description="How many of the spawned objective there can be in all."
    )
    dcs: Annotated[int, Field(ge=-20, le=20), AsNumber] = Field(
        0, description="Added to every DC to resolve, from then on."
    )
    lose: bool = Field(False, description="The scene is lost.")

    @classmethod
    def shorthand(cls, value: Any) -> Any:
        return {"text": value} if isinstance(value, str) else value

    @model_validator(mode="after")
    def _keys_fit(self) -> Self:
        if self.save and not self.damage:
            raise MisfitError(("save",), "A save halves damage. Add some, like damage: 2d6.")
        if self.up_to > 1 and not self.spawn:
            raise MisfitError(("up_to",), "Say what there are so many of, like spawn: sentry.")
        return self

    @cached_property
    def hits(self) -> bool:
        """Whether it is aimed at a persona."""
        return bool(self.damage) or self.eject

    @cached_property
    def acts(self) -> bool:
        """Whether it does more than tell."""
        return self.hits or self.lose or bool(self.remove or self.spawn or self.dcs)


Effects = Annotated[Effect, Also("string")]
# The keys that only one template has.
ONLY_FOR = {"tactic": "counterhacker", "targets": "wipe", "failures": "wipe"}


class Objective(Thing):
    template: Annotated[Template, Folded] | None = Field(
        None, description="A sample objective, which fills in the keys left out."
    )
    kind: Annotated[Kind, Folded] = Field("module", description="Needed without a template.")
    dc: DC | None = Field(None, description="Its own base DC, if not the encounter's.")
    resolve: Annotated[tuple[Annotated[Line, Also("string")], ...], OneOrMore, Also("string")] = (
        Field((), max_length=10, description="The checks that overcome it.")
    )
    needs: Annotated[Literal["all", "any"], Folded] = Field(
        "all", description="Whether it takes all of its Resolve lines, or any one."
    )
    support: Annotated[tuple[Skill, ...], Field(max_length=30), OneOrMore, Also("string")] = Field(
        (), description="Other skills that can aid against it."
    )
    countdown: Phases | None = Field(None, description="Phases until its effect: 3, or 1d4+1.")
    repeat: Phases | None = Field(None, description="Its new countdown after each time it fires.")
    effect: Effects = Field(Effect(), description="What happens when it fires.")
    success: Effects = Field(Effect(), description="What happens when it is resolved.")
    special: Text = Field("", description="Anything else that assessing it tells.")
    links: Ids = Field((), description="Objectives that appear once it is resolved.")
    hidden: bool = Field(False, description="Unseen until it fires or is found.")
    guards: Id | None = Field(
        None, description="It fires if this objective is resolved first. Assessing that finds it."
    )
    data: bool = Field(True, description="For a module: it can be studied, copied and so on.")
    tasks: tuple[Task, ...] = Field(
        (), max_length=20, description="What else 'modify' can do once it is resolved."
    )
    tactic: Annotated[Tactic, Folded] = Field(
        "attack", description="For a counterhacker: the second effect that the odds assume."
    )
    targets: Ids = Field((), description="For a wipe: what it erases. Every module if left out.")
    failures: Annotated[int, Field(ge=1, le=20), AsNumber] = Field(
        2, description="For a wipe: the failed checks that start it."
    )

    @classmethod
    def prepare(cls, data: dict[str, Any]) -> dict[str, Any]:
        if not data.get("resolve"):
            data.pop("resolve", None)
        if "template" not in data:
            for key, example in (("kind", "module"), ("resolve", "[{skill: hack, successes: 2}]")):
                if key not in data:
                    raise MisfitError((), f"Give it a template, or '{key}', like {key}: {example}")
            return data
        if (name := fold(str(data["template"]))) not in TEMPLATES:
            fix = suggest(name, TEMPLATES)
            raise MisfitError(("template",), f"There is no template {quoted(name)}. {fix}")
        return data | {key: value for key, value in TEMPLATES[name].items() if key not in data}

    @classmethod
    def edited(cls, before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
        """The keys after an edit. A new template replaces what the old one filled in.

        Whatever the GM has changed from the old template's figures is theirs, and is kept.
        """
        old, new = (fold(str(each.get("template", ""))) for each in (before, after))
        if old == new or old not in TEMPLATES or new not in TEMPLATES:
            return after
        own = {
            key: value
            for key, value in after.items()
            if (key not in TEMPLATES[old] or value != TEMPLATES[old][key])
            and ONLY_FOR.get(key, new) == new
        }
        return own | {key: value for key, value in TEMPLATES[new].items() if key not in own}

    @model_validator(mode="after")
    def _keys_fit(self) -> Self:
        for key, template in ONLY_FOR.items():
            if (
                self.template != template
                and getattr(self, key) != Objective.model_fields[key].default
            ):
                raise MisfitError((key,), f"Only a {template} has this. Add template: {template}.")
        if self.repeat and not self.countdown:
            raise MisfitError(("repeat",), "Only a countdown repeats. Add one, like countdown: 3.")
        if self.template == "data-bomb" and not self.guards:
            raise MisfitError((), "A data bomb sits on an objective. Name it, like guards: ledger.")
        if self.guards == self.id or self.id in self.links:
            key = "guards" if self.guards == self.id else "links"
            raise MisfitError((key,), "It names itself here. Name another objective.")
        for place, task in enumerate(self.tasks):
            if task.id in (STUDY, *DATA_TASKS):
                usual = listed((*DATA_TASKS, STUDY))
                raise MisfitError(("tasks", place, "id"), f"{usual} are taken. Pick another id.")
        return self

    @cached_property
    def holds_data(self) -> bool:
        return self.kind == "module" and self.data

    @cached_property
    def task(self) -> Mapping[str, Task]:
        """Everything that `modify` can do to it."""
        usual = DATA_TASKS if self.holds_data else {}
        return {id: Task(id=id, skill=skill) for id, skill in usual.items()} | {
            task.id: task for task in self.tasks
        }

    @cached_property
    def figures(self) -> tuple[tuple[str, int, int], ...]:
        """The Resolve lines, in a form that is quick to hash."""
        return tuple((line.skill, line.adjust, line.successes) for line in self.resolve)

    @cached_property
    def needed(self) -> tuple[int, ...]:
        return tuple(line.successes for line in self.resolve)

    def is_met(self, successes: tuple[int, ...]) -> bool:
        return (all if self.needs == "all" else any)(map(ge, successes, self.needed))

    @cached_property
    def checks(self) -> int:
        """The fewest successes that resolve it."""
        return sum(self.needed) if self.needs == "all" else min(self.needed)

    @cached_property
    def fired_effect(self) -> Effect:
        """A data bomb that is given no other harm destroys what it guards."""
        if self.template == "data-bomb" and self.effect == Effect(text=self.effect.text):
            return Effect(text=self.effect.text, remove=(self.guards or "",))
        return self.effect

    @cached_property
    def has_effect(self) -> bool:
        return self.fired_effect != Effect()

    @cached_property
    def harms(self) -> bool:
        """Whether its firing does more than spoil a clean run."""
        return self.template == "counterhacker" or self.fired_effect.acts

    def supported_by(self, skill: str) -> bool:
        """A bare `profession`, here or on a sheet, matches any profession."""
        return skill in self.support or any(
            "profession" in (skill, listed) and skill[:10] == listed[:10] for listed in self.support
        )
