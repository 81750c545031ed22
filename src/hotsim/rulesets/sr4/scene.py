"""The scene file: a network, who is in it, and what the hackers are after."""

from functools import cached_property
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from hotsim.core import scene
from hotsim.core.fields import (
    Also,
    Folded,
    MisfitError,
    Name,
    OneOrMore,
    Text,
    require_known,
)
from hotsim.core.text import fold, plain, quoted, suggest
from hotsim.rulesets.sr4.network import hops_from, routes_from
from hotsim.rulesets.sr4.nodes import Node
from hotsim.rulesets.sr4.sheets import Character, Defender, Hacker, Person
from hotsim.rulesets.sr4.tables import (
    COMBAT,
    FOUND,
    LEVELS,
    ROOT,
    TESTS,
    WARFARE,
)

HOME, RATINGS = "home", "ratings"
GOAL_WORDS = {"plant": "edit"}


class Goal(NamedTuple):
    """`deed` is a key of `TESTS`."""

    deed: str
    node: str

    @property
    def level(self) -> int:
        """The access that it takes."""
        return LEVELS.get(self.deed, TESTS[self.deed].needs)

    @property
    def actions(self) -> int:
        """The fewest that it takes, from next door."""
        return (self.level > FOUND) + (self.level == ROOT) + (self.deed not in LEVELS)


def _goal(text: str) -> str:
    words = plain(text).casefold().split()
    if len(words) > 2 and words[0] == "hack" and words[-1] in LEVELS:
        words = [words[-1], *words[1:-1]]
    if len(words) < 2:
        raise ValueError(f"{quoted(text)} is not a goal. Write an action and a node: edit vault.")
    if (deed := GOAL_WORDS.get(words[0], words[0])) not in TESTS:
        raise ValueError(f"A goal cannot start with {quoted(deed)}. {suggest(deed, TESTS)}")
    return f"{deed} {fold(' '.join(words[1:]))}"


def _either_spelling(value: object) -> object:
    return "defence" if value == "defense" else value


class Scene(scene.Scene[Character]):
    kind: Annotated[
        Literal["run", "defence", "legwork"], BeforeValidator(_either_spelling), Folded
    ] = Field("run", description="In a defence, the nodes are the team's gear, and lasting wins.")
    nodes: tuple[Annotated[Node, Also("string")], ...] = Field(min_length=1, max_length=200)
    defenders: tuple[Defender, ...] = Field((), max_length=12)
    intruders: tuple[Hacker, ...] = Field(
        (), max_length=6, description="In a defence, the hackers on the other side."
    )
    goal: Annotated[
        tuple[Annotated[Name, AfterValidator(_goal)], ...],
        Field(min_length=1, max_length=20),
        OneOrMore,
        Also("string"),
    ] = Field(description="All that the hackers must do, each like 'edit vault' or 'root hub'.")
    stealth: Annotated[Literal["net", "gross"], Folded] = Field(
        "net", description="Whether a watcher must beat the hacker's net hits, or all her hits."
    )
    signposts: bool = Field(True, description="Hackers can tell which node leads to their goal.")
    parting_shot: bool = Field(
        False, description="Aware ICE attacks a hacker who acts and then moves out in one pass."
    )
    teamwork: bool = Field(False, description="Each character may assist a hacker once.")
    show_system: bool = Field(False, description="Players see the rating of every node they know.")
    success: Text = Field("", description="Read out when the scene is won.")

    @model_validator(mode="after")
    def _sound(self) -> Self:
        self._check_sides()
        self._check_references()
        self._check_goals()
        return self

    def _check_sides(self) -> None:
        if self.defence and not self.intruders:
            raise MisfitError(("kind",), "A defence needs someone to fend off. Add 'intruders'.")
        if self.intruders and not self.defence:
            raise MisfitError(("intruders",), "These belong to a defence. Add kind: defence.")
        if self.defenders and self.kind != "run":
            why = "The party defends here" if self.defence else "Nobody watches legwork"
            raise MisfitError(("defenders",), f"{why}. Remove these, or use kind: run.")
        for place, node in enumerate(self.nodes):
            if self.legwork and node.ice:
                raise MisfitError(("nodes", place, "ice"), "Legwork meets no ICE. Use kind: run.")

    def _check_references(self) -> None:
        for path, thing in scene.things(self):
            if thing.id in (HOME, RATINGS):
                raise MisfitError((*path, "id"), f"Commands use '{thing.id}'. Pick another id.")
            for key in ("start", "at"):
                if node := getattr(thing, key, None):
                    require_known((*path, key), node, self.node, "node")
        for place, each in enumerate(self.nodes):
            for number, link in enumerate(each.links):
                path = "nodes", place, "links", number
                require_known(path, link, self.node, "node")
                if link == each.id:
                    raise MisfitError(path, "A node cannot link to itself. Remove this link.")
            if each.owner and self.defence:
                raise MisfitError(
                    ("nodes", place, "owner"),
                    f"The team's gear is listed on its owner's sheet, like gear: [{each.id}].",
                )
            if each.owner:
                owners = (defender.id for defender in self.defenders)
                require_known(("nodes", place, "owner"), each.owner, owners, "defender")

    def _check_goals(self) -> None:
        ways_in = [self.entries[id] for id in self.hacks]
        # An intruder cannot count on help, but a party can split the work.
        groups = ways_in if self.defence else [frozenset().union(*ways_in)]
        reached = [hops_from(entries, self.neighbours) for entries in groups]
        for place, (deed, id) in enumerate(Goal(*text.split()) for text in self.goal):
            path = "goal", place
            require_known(path, id, self.node, "node")
            if fault := self.legwork and self.node[id].beyond_legwork(deed):
                raise MisfitError(path, fault)
            if fault := self.node[id].unfit_for(deed):
                raise MisfitError(path, f"{fault} Change the goal, or the node's type.")
            if any(id not in hops for hops in reached):
                raise MisfitError(
                    path,
                    f"No chain of links leads from an entry to '{id}', so this goal cannot be "
                    "reached. Link it up, or mark a node with entry: true.",
                )

    @cached_property
    def defence(self) -> bool:
        return self.kind == "defence"

    @cached_property
    def legwork(self) -> bool:
        return self.kind == "legwork"

    @cached_property
    def node(self) -> dict[str, Node]:
        return {node.id: node for node in self.nodes}

    @cached_property
    def person(self) -> dict[str, Person]:
        return {each.id: each for each in (*self.party, *self.defenders, *self.intruders)}

    @cached_property
    def place(self) -> dict[str, int]:
        """Where each person is in `State.people`."""
        return {id: place for place, id in enumerate(self.person)}

    @cached_property
    def hacks(self) -> dict[str, Hacker]:
        """The side that is breaking in, benched or not."""
        return {each.id: each for each in (self.intruders if self.defence else self.party)}

    @cached_property
    def hackers(self) -> tuple[Hacker, ...]:
        return tuple(each for each in self.hacks.values() if not each.benched)

    @cached_property
    def guards(self) -> tuple[Person, ...]:
        """The side that is keeping them out."""
        return self.active if self.defence else tuple(d for d in self.defenders if not d.benched)

    @cached_property
    def goals(self) -> tuple[Goal, ...]:
        return tuple(Goal(*text.split()) for text in dict.fromkeys(self.goal))

    @cached_property
    def neighbours(self) -> dict[str, tuple[str, ...]]:
        linked: dict[str, dict[str, None]] = {id: {} for id in self.node}
        for node in () if self.legwork else self.nodes:
            for other in node.links:
                linked[node.id][other] = linked[other][node.id] = None
        return {id: tuple(others) for id, others in linked.items()}

    @cached_property
    def seen_from(self) -> dict[str, frozenset[str]]:
        """What comes to light with access to each node: itself, and its links unless hidden."""
        return {
            id: frozenset(other for other in others if not self.node[other].hidden) | {id}
            for id, others in self.neighbours.items()
        }

    @cached_property
    def entries(self) -> dict[str, frozenset[str]]:
        """For each hacker, the nodes that can be hacked from outside."""
        public = frozenset(node.id for node in self.nodes if node.entry or self.legwork)
        return {id: public | {h.start} if h.start else public for id, h in self.hacks.items()}

    @cached_property
    def in_sight(self) -> frozenset[str]:
        """The nodes that the hackers know of before they start."""
        near = frozenset().union(*(self.entries[each.id] for each in self.hackers))
        return frozenset(
            node.id
            for node in self.nodes
            if self.legwork or node.known or (node.id in near and not node.hidden)
        )

    @cached_property
    def routes(self) -> dict[str, tuple[tuple[str, ...], ...]]:
        """For each hacker, the shortest way to each goal. It is empty if she has none."""
        hidden = set() if self.legwork else {node.id for node in self.nodes if node.hidden}
        # What one finds, all know. A way of her own would give away that something is hidden.
        can_find = any(WARFARE in each.pools for each in self.hackers)
        routes = {}
        for id in self.hacks:
            ways = routes_from(self.entries[id], self.neighbours, hidden, can_find=can_find)
            routes[id] = tuple(ways.get(goal.node, ()) for goal in self.goals)
        return routes

    @cached_property
    def lookout(self) -> str:
        """In a defence, who watches all the gear."""
        if not (self.defence and self.active):
            return ""
        return max(self.active, key=lambda each: (each.watching, each.dice[COMBAT])).id

    @cached_property
    def owners(self) -> dict[str, str]:
        """By node. A sheet may list gear that is not in this scene."""
        if self.defence:
            return {id: each.id for each in self.party for id in each.gear if id in self.node}
        return {node.id: node.owner for node in self.nodes if node.owner}

    @cached_property
    def hops(self) -> dict[str, dict[str, int]]:
        """For each guard, how far off each node is that they watch."""
        hops = {}
        for guard in self.guards:
            post = guard.at if isinstance(guard, Defender) else None
            watched = hops_from([post] if post else [], self.neighbours)
            if guard.id == self.lookout:
                watched = dict.fromkeys(self.node, 1)
            hops[guard.id] = watched | {id: 0 for id, by in self.owners.items() if by == guard.id}
        return hops

    @cached_property
    def charted_actions(self) -> int:
        """How many actions the odds of having been seen are given for."""
        route = {node for ways in self.routes.values() for way in ways for node in way}
        return min(12, len(route) + len(self.goals) + 2)

    @cached_property
    def most_actions(self) -> int:
        """After this many, nobody has a die left, with Edge and teamwork or without."""
        return 8 + max(max(each.dice.values()) + each.edge + 4 for each in self.person.values())

    def fewest_actions(self, who: str, number: int) -> int:
        """For a hacker who has a route to one of `goals`, if nothing fails."""
        return len(self.routes[who][number]) - 1 + self.goals[number].actions

    def label(self, id: str) -> str:
        """The name of a node, or of a person's comlink."""
        return self.node[id].label if id in self.node else f"{self.person[id].label}'s comlink"
