"""What the scenes of both drafts have in common: a tier, a party, opposition and a goal."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from hotsim.core import scene
from hotsim.core.errors import Path
from hotsim.core.fields import Also, Folded, MisfitError, Name, OneOrMore, require_known
from hotsim.core.text import fold
from hotsim.rulesets.vrnet.avatars import Avatar, avatar_of
from hotsim.rulesets.vrnet.sheet import Character, Defender, Ice
from hotsim.rulesets.vrnet.tables import MOST_PASSES, TIERS, Tier, TierName

Foe = Ice | Defender
# Something that has happened, such as ("search", "hold"). A goal is a set of these.
Mark = tuple[str, ...]

NUMBERS = ("dcs", "detection", "stats")
WHITE_ICE, BLACK_ICE, ADMINISTRATOR = "white-ice", "black-ice", "administrator"

Goal = Annotated[Name, AfterValidator(lambda text: " ".join(map(fold, text.split())))]
IceList = Annotated[tuple[Ice, ...], Field(max_length=12)]
Defenders = Annotated[tuple[Defender, ...], Field(max_length=12)]


def stock_ice(colour: str, ranks: int) -> dict[str, object]:
    """ICE of our own design, since the rules give no figures for it."""
    programs = {"killer": max(1, ranks // 2)} | ({"tracer": ranks} if colour == "black" else {})
    return {
        "id": f"{colour}-ice",
        "name": f"{colour.capitalize()} ICE",
        "colour": colour,
        "level": max(1, ranks // 2),
        "ranks": ranks,
        "int": 14,
        "wis": 12,
        "programs": programs,
    }


def stock_administrator(skill: int) -> dict[str, object]:
    return {
        "id": ADMINISTRATOR,
        "level": max(1, skill - 3),
        "ranks": skill,
        "computer_use": skill,
        "int": 14,
        "wis": 12,
        "interface": "cold-sim",
        "delay": 1,
        "programs": {"killer": max(1, skill // 2), "tracer": skill},
    }


class System(scene.Scene[Character]):
    tier: Annotated[TierName, Folded] = Field(
        "orange", description="Sets the intruders' modifier and the usual DC."
    )
    goal: Annotated[
        tuple[Goal, ...], Field(min_length=1, max_length=50), OneOrMore, Also("string")
    ] = Field(description="All that must be done, like: search vault, destroy warden.")
    rolled: Annotated[
        tuple[Annotated[Literal["ice", "administrator"], Folded], ...], OneOrMore, Also("string")
    ] = Field((), description="Opposition to roll from the tier as the scene starts.")
    deck_stats: bool = Field(False, description="HP is Wis × 10, and initiative uses Cha.")
    suppression: Annotated[Literal["once-a-round", "unlimited"], Folded] = Field(
        "once-a-round", description="How often each avatar may run Suppression."
    )
    ice_tactics: Annotated[Literal["automatic", "ask"], Folded] = Field(
        "automatic", description="With ask, the GM chooses each action of ICE and defenders."
    )
    show: Annotated[
        tuple[Annotated[Literal["dcs", "detection", "stats"], Folded], ...],
        OneOrMore,
        Also("string"),
    ] = Field((), description="Numbers that players are shown. Stats are the opposition's.")

    # Each draft fills these in.

    @cached_property
    def links(self) -> Mapping[str, tuple[str, ...]]:
        """Every node, with its neighbours."""
        raise NotImplementedError

    @cached_property
    def places(self) -> Mapping[str, str]:
        """Every node's name."""
        raise NotImplementedError

    @cached_property
    def alarm_at(self) -> Mapping[str, int]:
        raise NotImplementedError

    @cached_property
    def entries(self) -> tuple[str, ...]:
        raise NotImplementedError

    @cached_property
    def starts(self) -> Mapping[str, str]:
        """The characters who begin inside, and where."""
        return {}

    @property
    def search_helps(self) -> bool:
        """Whether the Search program does anything."""
        return True

    @property
    def heart(self) -> str:
        """Where rolled opposition is found."""
        raise NotImplementedError

    def posted(self) -> Iterable[tuple[str, Foe]]:
        """The opposition that the file lists, each with its node."""
        raise NotImplementedError

    def goal_targets(self) -> Mapping[str, Sequence[str]]:
        """The verbs that a goal can have, and what each can name."""
        return dict.fromkeys(("destroy", "trace"), tuple(foe.id for _, foe in self.posted()))

    def marks_of(self, verb: str, target: str) -> Iterable[Mark]:
        """What one line of the goal asks for. With no target it asks for them all."""
        return [(verb, id) for id in ([target] if target else self.goal_targets()[verb])]

    @model_validator(mode="after")
    def _goal_and_ids_fit(self) -> Self:
        taken = {*NUMBERS, *(foe.id for foe in self.stock(1))}
        for path, thing in scene.things(self):
            if thing.id in taken:
                raise MisfitError((*path, "id"), f"hotsim uses '{thing.id}' here. Pick another id.")
        targets = self.goal_targets()
        for place, (verb, target) in enumerate(self.goal_lines):
            at: Path = ("goal", place)
            require_known(at, verb, targets, "kind of goal called")
            if target:
                require_known(at, target, targets[verb], f"thing to {verb} called")
            elif not self.marks_of(verb, target):
                raise MisfitError(at, f"This scene has nothing to {verb}. Change the goal.")
        return self

    @cached_property
    def goal_lines(self) -> tuple[tuple[str, str], ...]:
        lines = (line.replace("break in", "break-in").partition(" ") for line in self.goal)
        return tuple((verb, fold(target)) for verb, _, target in lines)

    @cached_property
    def goals(self) -> tuple[Mark, ...]:
        return tuple(dict.fromkeys(m for line in self.goal_lines for m in self.marks_of(*line)))

    @cached_property
    def to_win(self) -> frozenset[Mark]:
        return frozenset(self.goals)

    @cached_property
    def quarry(self) -> frozenset[str]:
        """The opposition that the goal names, which the party can always locate."""
        return frozenset(mark[1] for mark in self.goals if mark[0] in ("destroy", "trace"))

    @cached_property
    def to_trace(self) -> tuple[str, ...]:
        return tuple(mark[1] for mark in self.goals if mark[0] == "trace")

    @cached_property
    def security(self) -> Tier:
        return TIERS[self.tier]

    def stock(self, skill: int) -> list[Foe]:
        """The opposition that may be rolled, with an administrator of this skill."""
        foes: list[Foe] = []
        if "ice" in self.rolled:
            tier = self.security
            for colour, ranks in (("white", tier.least_skill), ("black", tier.most_skill)):
                foes.append(Ice.model_validate(stock_ice(colour, ranks) | {"hidden": True}))
        if ADMINISTRATOR in self.rolled:
            foes.append(Defender.model_validate(stock_administrator(skill)))
        return foes

    @cached_property
    def foes(self) -> Mapping[str, Foe]:
        foes = (*(foe for _, foe in self.posted()), *self.stock(self.security.least_skill))
        return {foe.id: foe for foe in foes}

    @cached_property
    def names(self) -> Mapping[str, str]:
        """The name of everything that has an id."""
        everything = (*(thing for _, thing in scene.things(self)), *self.foes.values())
        return {thing.id: thing.label for thing in everything}

    @cached_property
    def home(self) -> Mapping[str, str]:
        return dict.fromkeys(self.foes, self.heart) | {foe.id: node for node, foe in self.posted()}

    @cached_property
    def slot(self) -> Mapping[str, int]:
        """Each avatar's place in the state's `damage` and `where`."""
        return {id: place for place, id in enumerate((*self.character, *self.foes))}

    @cached_property
    def team(self) -> tuple[str, ...]:
        return tuple(character.id for character in self.active)

    @cached_property
    def avatar(self) -> Mapping[str, Avatar]:
        """A rolled administrator is here at the tier's least skill: see `administrators`."""
        tier = ((f"{self.tier} system", self.security.modifier),)
        return {
            sheet.id: avatar_of(sheet, deck_stats=self.deck_stats, tier=tier)
            for sheet in (*self.party, *self.foes.values())
        }

    @cached_property
    def in_pass(self) -> Sequence[frozenset[str]]:
        """Who has a pass of each number, up to the first that nobody has."""
        return [
            frozenset(id for id, each in self.avatar.items() if each.passes >= number)
            for number in range(MOST_PASSES + 2)
        ]

    @cached_property
    def by_ties(self) -> Sequence[Avatar]:
        """Everyone who rolls initiative. Intruders win ties, and after them the higher Int."""
        everyone = (self.avatar[id] for id in (*self.team, *self.foes))
        return sorted(everyone, key=lambda each: (not each.intruder, -each.sheet.scores["int"]))

    @cached_property
    def administrators(self) -> Mapping[int, Avatar]:
        """The rolled administrator, at each skill that the tier allows."""
        if ADMINISTRATOR not in self.rolled:
            return {}
        skills = range(self.security.least_skill, self.security.most_skill + 1)
        return {n: avatar_of(self.stock(n)[-1], deck_stats=self.deck_stats) for n in skills}

    @cached_property
    def routes(self) -> Mapping[str, Mapping[str, tuple[str, ...]]]:
        """From each node to each that it can reach, the nodes along a shortest way."""
        routes: dict[str, dict[str, tuple[str, ...]]] = {}
        for start in self.links:
            found = routes[start] = {start: ()}
            queue = [start]
            for node in queue:
                for neighbour in self.links[node]:
                    if neighbour not in found:
                        found[neighbour] = (*found[node], neighbour)
                        queue.append(neighbour)
        return routes
