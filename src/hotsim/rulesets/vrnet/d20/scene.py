"""The scene file of `vrnet`: a map of nodes, with portals between them."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from hotsim.core.fields import (
    DC,
    Also,
    AsNumber,
    Ids,
    MisfitError,
    Model,
    Positive,
    Text,
    Thing,
    require_known,
)
from hotsim.rulesets.vrnet.scene import Defenders, Foe, IceList, System


class Portal(Model):
    dc: DC | None = Field(None, description="For Computer Use. The tier's DC, if left out.")
    successes: Positive = Field(3, description="Needed to get in.")
    failures: Positive = Field(3, description="This many lock it down.")
    minutes: Annotated[int, Field(ge=1, le=10_000), AsNumber] = Field(
        10, description="How long a lockdown lasts. A minute is ten rounds."
    )

    @classmethod
    def shorthand(cls, value: Any) -> Any:
        return {"dc": value}


class Node(Thing):
    entry: bool = Field(False, description="Can be entered from outside.")
    detection: Positive = Field(description="The alarm trips when its alert reaches twice this.")
    portal: Annotated[Portal, Also("integer")] | None = Field(
        None, description="Without one, entering needs no roll."
    )
    links: Ids = Field((), description="Neighbouring nodes. A link works both ways.")
    search_dc: DC | None = Field(None, description="For Research. The tier's DC, if left out.")
    data: Text = Field("", description="What a successful search finds.")
    hidden: bool = Field(False, description="Off the map until a linked node is searched.")
    ice: IceList = ()
    defenders: Defenders = ()


class Network(System):
    shared_portals: bool = Field(
        False, description="The party pools its successes, and an opened portal lets everyone in."
    )
    nodes: tuple[Node, ...] = Field(min_length=1, max_length=50)

    @model_validator(mode="after")
    def _map_fits(self) -> Self:
        for place, node in enumerate(self.nodes):
            for link in node.links:
                require_known(("nodes", place, "links"), link, self.node, "node called")
                if link == node.id:
                    raise MisfitError(
                        ("nodes", place, "links"), "A node cannot link to itself. Take that out."
                    )
        for place, character in enumerate(self.party):
            if character.start:
                require_known(("party", place, "start"), character.start, self.node, "node called")
        if not (self.entries or self.starts):
            raise MisfitError(
                ("nodes",), "There is no way in. Give a node entry: true, or a character a start."
            )
        return self

    @cached_property
    def node(self) -> dict[str, Node]:
        return {node.id: node for node in self.nodes}

    @cached_property
    def links(self) -> Mapping[str, tuple[str, ...]]:
        return {
            one.id: tuple(
                other.id for other in self.nodes if other.id in one.links or one.id in other.links
            )
            for one in self.nodes
        }

    @cached_property
    def places(self) -> Mapping[str, str]:
        return {node.id: node.label for node in self.nodes}

    @cached_property
    def alarm_at(self) -> Mapping[str, int]:
        return {node.id: 2 * node.detection for node in self.nodes}

    @cached_property
    def entries(self) -> tuple[str, ...]:
        return tuple(node.id for node in self.nodes if node.entry)

    @cached_property
    def starts(self) -> Mapping[str, str]:
        return {each.id: each.start for each in self.party if each.start}

    @property
    def heart(self) -> str:
        return next((id for _, id in reversed(self.goals) if id in self.node), self.nodes[-1].id)

    def posted(self) -> Iterator[tuple[str, Foe]]:
        for node in self.nodes:
            foes: tuple[Foe, ...] = (*node.ice, *node.defenders)
            yield from ((node.id, foe) for foe in foes)

    def goal_targets(self) -> Mapping[str, Sequence[str]]:
        return {"enter": list(self.node), "search": list(self.node), **super().goal_targets()}

    def dc(self, given: int | None) -> int:
        return self.security.dc if given is None else given
