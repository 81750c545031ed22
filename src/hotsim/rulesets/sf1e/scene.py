"""The scene file: an encounter's objectives, the party, and what it came for."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import AfterValidator, Field, field_validator, model_validator

from hotsim.core import scene
from hotsim.core.fields import (
    DC,
    Also,
    AsNumber,
    Folded,
    MisfitError,
    Name,
    OneOrMore,
    require_known,
)
from hotsim.core.text import fold, listed, plain, quoted
from hotsim.rulesets.sf1e.objectives import Objective
from hotsim.rulesets.sf1e.party import Character, Tier
from hotsim.rulesets.sf1e.tables import DATA_TASKS, STUDY, SUBSKILLS, dc_for_cr

RESOLVE, LEAVE = "resolve", "leave"
# Commands have these where an id could also stand.
KEYWORDS = (*SUBSKILLS, "with", "dcs")

CR = Annotated[int, Field(ge=0, le=30), AsNumber]


class Goal(NamedTuple):
    """`deed` is resolve, study, or a task for `modify`."""

    id: str
    deed: str


def _goal(text: str) -> str:
    match [fold(word) for word in plain(text).split()]:
        case ["leave"] | ["resolve" | "study", _] | ["modify", _, _] as words:
            return " ".join(words)
        case [task, id] if task in DATA_TASKS:
            return f"modify {id} {task}"
    raise ValueError(
        f"{quoted(text)} is not a goal. Write one of: resolve ID, study ID, modify ID TASK, leave."
    )


class Scene(scene.Scene[Character]):
    cr: CR | None = Field(None, description="The Challenge Rating. Give this or the tier.")
    tier: Tier | None = Field(None, description="The computer's tier. Give this or the CR.")
    dc: DC | None = Field(None, description="The base DC, if not the one that CR or tier gives.")
    order: Annotated[Literal["standard", "summary"], Folded] = Field(
        "standard", description="'summary' plays phases as the book's summary sidebar does."
    )
    length: Annotated[Literal["short", "long"], Folded] | None = Field(
        None, description="The budget of checks that 'check' holds it to. Either, if left out."
    )
    show_dcs: bool = Field(False, description="Assessing an objective also tells its DCs.")
    objectives: tuple[Objective, ...] = Field(min_length=1, max_length=60)
    goal: Annotated[
        tuple[Annotated[Name, AfterValidator(_goal)], ...], OneOrMore, Also("string")
    ] = Field(
        min_length=1,
        max_length=30,
        description="All must be met: resolve ID, study ID, modify ID TASK, or leave.",
    )

    @field_validator("cr", mode="before")
    @classmethod
    def _fractions_round_down(cls, value: Any) -> Any:
        return 0 if value in ("1/2", "1/3", "½", "⅓", 0.5) else value

    @model_validator(mode="after")
    def _sound(self) -> Self:
        if self.cr is None and self.tier is None:
            raise MisfitError((), "The base DC comes from 'cr' or 'tier'. Add one, like cr: 3.")
        if self.cr is not None and self.tier is not None:
            raise MisfitError(("tier",), "The base DC comes from 'cr' or 'tier'. Keep only one.")
        self._check_roles()
        self._check_references()
        self._check_goals()
        return self

    def _check_roles(self) -> None:
        leads = [each.id for each in self.party if each.leads]
        if not leads:
            raise MisfitError(
                ("party",), "An encounter needs at least one lead hacker. Give someone role: lead."
            )
        for seat, each in enumerate(self.party):
            if each.leads and each.lead:
                raise MisfitError(
                    ("party", seat, "lead"),
                    "A lead hacker follows nobody. Take out 'lead', or write role: support.",
                )
            if not each.leads and each.lead not in leads:
                fault = f"'{each.lead}' is not one" if each.lead else f"{each.label} has none"
                raise MisfitError(
                    ("party", seat, "lead") if each.lead else ("party", seat),
                    f"A support hacker is connected to a lead hacker, and {fault}. "
                    f"Write {listed((f'lead: {id}' for id in leads), 'or')}.",
                )

    def _check_references(self) -> None:
        ids = [each.id for each in self.objectives]
        for place, each in enumerate(self.objectives):
            for *keys, names in (
                ("links", each.links),
                ("targets", each.targets),
                ("guards", (each.guards,)),
                ("effect", "remove", each.effect.remove),
                ("effect", "spawn", (each.effect.spawn,)),
                ("success", "remove", each.success.remove),
                ("success", "spawn", (each.success.spawn,)),
            ):
                for name in filter(None, names):
                    require_known(("objectives", place, *map(str, keys)), name, ids, "objective")
        made = {id for copies in self.copies.values() for id in copies[1:]}
        for path, thing in scene.things(self):
            if thing.id in KEYWORDS:
                raise MisfitError((*path, "id"), f"Commands use '{thing.id}'. Pick another id.")
            if thing.id in made:
                raise MisfitError((*path, "id"), "A spawned copy has this id. Pick another.")

    def _check_goals(self) -> None:
        for number, text in enumerate(self.goal):
            if text == LEAVE:
                continue
            (id, deed), path = _read_goal(text), ("goal", number)
            require_known(path, id, self.objective, "objective")
            objective = self.objective[id]
            if deed in (STUDY, *DATA_TASKS) and not objective.holds_data:
                raise MisfitError(
                    path,
                    f"This goal cannot be reached: '{deed}' follows a resolved data module, and "
                    f"'{id}' is not one. Write 'resolve {id}', or make it a module.",
                )
            if text.startswith("modify"):
                require_known(path, deed, objective.task, f"task on '{id}' called")
            if id not in self.reachable:
                raise MisfitError(
                    path,
                    f"This goal cannot be reached: '{id}' appears only when something that links "
                    "to it is resolved, and nothing that the party can get to does. Link it from "
                    "an objective that is there at the start, or break the circle of links.",
                )
            if objective.hidden and not (objective.guards or objective.countdown):
                raise MisfitError(
                    path,
                    f"This goal cannot be reached: '{id}' is hidden, and assessing finds only what "
                    "guards another objective. Give it 'guards', or take out 'hidden'.",
                )

    @cached_property
    def challenge(self) -> int:
        return 2 * (self.tier or 0) if self.cr is None else self.cr

    @property
    def rating(self) -> str:
        return f"CR {self.cr}" if self.tier is None else f"Tier {self.tier}"

    @cached_property
    def base_dc(self) -> int:
        return dc_for_cr(self.challenge) if self.dc is None else self.dc

    @cached_property
    def copies(self) -> dict[str, tuple[str, ...]]:
        """For each objective as written, the ids of all that there can be of it."""
        most = {each.id: 1 for each in self.objectives}
        for each in self.objectives:
            for effect in (each.effect, each.success):
                if effect.spawn:
                    most[effect.spawn] = max(most[effect.spawn], effect.up_to)
        return {id: (id, *(f"{id}-{n}" for n in range(2, most[id] + 1))) for id in most}

    @cached_property
    def played(self) -> tuple[Objective, ...]:
        """The objectives in file order, each followed by its copies."""
        return tuple(
            each
            if number == 1
            else Objective(**each.model_dump() | {"id": id, "name": f"{each.label[:190]} {number}"})
            for each in self.objectives
            for number, id in enumerate(self.copies[each.id], 1)
        )

    @cached_property
    def objective(self) -> dict[str, Objective]:
        return {each.id: each for each in self.played}

    @cached_property
    def place(self) -> dict[str, int]:
        return {each.id: place for place, each in enumerate(self.played)}

    @cached_property
    def dc_of(self) -> dict[str, int]:
        """Each objective's base DC. An action aimed at anything else has the encounter's."""
        own = {each.id: each.dc for each in self.played if each.dc is not None}
        return dict.fromkeys(("", *self.character, *self.objective), self.base_dc) | own

    @cached_property
    def guards(self) -> dict[str, tuple[str, ...]]:
        """What sits on each objective."""
        return {
            id: tuple(each.id for each in self.objectives if each.guards == id)
            for id in self.objective
        }

    def brought_by(self, id: str) -> Iterator[str]:
        """Whatever can come into the encounter because of this objective."""
        each = self.objective[id]
        yield from (*each.links, *self.guards[id])
        for effect in (each.effect, each.success):
            yield from self.copies[effect.spawn][: effect.up_to] if effect.spawn else ()

    @cached_property
    def opening(self) -> tuple[str, ...]:
        """The objectives that are there from the start."""
        later = {
            other
            for each in self.objectives
            for other in self.brought_by(each.id)
            if other != each.id
        }
        return tuple(each.id for each in self.objectives if each.id not in later)

    @cached_property
    def reachable(self) -> set[str]:
        found = list(self.opening)
        for id in found:
            found += [other for other in dict.fromkeys(self.brought_by(id)) if other not in found]
        return set(found)

    @cached_property
    def wipes(self) -> dict[str, tuple[str, ...]]:
        """Each wipe, and its targets."""
        modules = tuple(each.id for each in self.played if each.kind == "module")
        return {e.id: e.targets or modules for e in self.played if e.template == "wipe"}

    @cached_property
    def wiped_by(self) -> dict[str, tuple[int, ...]]:
        """For each objective, the places of the wipes that are aimed at it."""
        return {
            id: tuple(self.place[wipe] for wipe, targets in self.wipes.items() if id in targets)
            for id in self.objective
        }

    @cached_property
    def roots(self) -> tuple[int, ...]:
        return tuple(self.place[e.id] for e in self.played if e.template == "root-access")

    @cached_property
    def goals(self) -> tuple[Goal, ...]:
        """All but leaving."""
        return tuple(_read_goal(text) for text in self.goal if text != LEAVE)

    @cached_property
    def wanted(self) -> frozenset[str]:
        """The objectives that the goal names."""
        return frozenset(goal.id for goal in self.goals)

    @cached_property
    def playing(self) -> dict[str, int]:
        """The seats of those who take part: a support hacker sits out with their lead."""
        return {
            each.id: self.seat[each.id]
            for each in self.active
            if not self.character[each.lead or each.id].benched
        }

    @cached_property
    def roles(self) -> tuple[str, ...]:
        return tuple(each.role for each in self.party)

    @cached_property
    def leads(self) -> dict[str, int]:
        return {who: seat for who, seat in self.playing.items() if self.party[seat].leads}


def _read_goal(text: str) -> Goal:
    verb, id, *task = text.split()
    return Goal(id, task[0] if task else verb)
