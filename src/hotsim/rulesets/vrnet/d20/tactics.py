"""How a competent party crosses a network, knowing its map but none of its DCs."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from hotsim.core.commands import END, Command
from hotsim.core.dice import sum_of
from hotsim.core.states import interned
from hotsim.core.tactics import Clock
from hotsim.rulesets.vrnet import tables
from hotsim.rulesets.vrnet.avatars import Avatar
from hotsim.rulesets.vrnet.d20.actions import barrier, entered, lockdowns, on_map
from hotsim.rulesets.vrnet.d20.scene import Network
from hotsim.rulesets.vrnet.scene import Mark
from hotsim.rulesets.vrnet.state import State, blank, cached_on, intruders_in, node_of
from hotsim.rulesets.vrnet.tactics import SURROUNDINGS, Fighter, Moment, Turn, turn_of

# An avatar this far behind the best would spend a portal's failures for too little.
TOO_FAR_BEHIND = 4
# A searcher this far behind another in the same node would only add alert.
OUTCLASSED = 10


def reading(avatar: Avatar) -> int:
    """About what an avatar adds to the d20 when it searches."""
    typical = tables.multiple(10 + sum_of(avatar.skill))
    return avatar.research + typical * avatar.levels.get("search", 0)


class Place(NamedTuple):
    """A node on the players' map. `successes` is 0 where no portal stands in the way."""

    id: str
    entry: bool
    links: tuple[str, ...]
    successes: int


Map = frozenset[Place]


class Survey(NamedTuple):
    """The acting player's turn, and what the party knows of the network."""

    turn: Turn
    map: Map
    locked: frozenset[str]
    # Where the opposition that the goal names is, and where an ally is under attack.
    quarry: tuple[tuple[str, str], ...]
    trouble: str


# None when no intruder has an action.
Known = tuple[Survey, Moment] | None


def map_of(scene: Network, state: State) -> Map:
    shown = {id: node for id, node in scene.node.items() if on_map(scene, state, id)}
    return interned(
        frozenset(
            Place(
                id,
                node.entry,
                tuple([link for link in scene.links[id] if link in shown]),
                portal.successes if (portal := barrier(scene, state, id)) else 0,
            )
            for id, node in shown.items()
        )
    )


def survey_of(scene: Network, state: State, who: str, map: Map) -> Survey:
    """No secret may pass through here."""
    turn = turn_of(scene, state, who)
    if turn.awake:
        trouble = turn.node
    else:
        nodes = [node_of(scene, state, id) for id in state.awake]
        trouble = min([node for node in nodes if intruders_in(scene, state, node)], default="")
    quarry = tuple([(id, node_of(scene, state, id)) for id in scene.quarry])
    return Survey(turn, map, lockdowns(state), quarry, trouble)


def surveyor(scene: Network) -> Callable[[State, str], Survey]:
    """`survey_of`, cached. The map changes less often than the rest."""
    chart = cached_on(scene, map_of, "marks")

    def survey(scene: Network, state: State, who: str) -> Survey:
        return survey_of(scene, state, who, chart(state))

    return cached_on(scene, survey, *SURROUNDINGS, "timers")


def briefed(scene: Network) -> "Tactics":
    party = {who: scene.avatar[who] for who in scene.team}
    work = sum(2 * place.successes or 1 for place in map_of(scene, blank(scene)))
    actions = max((each.pace for each in party.values()), default=0)
    unhurried = not scene.rounds or scene.rounds * actions >= 2 * (work + 3 * len(scene.goals))
    return Tactics(party, scene.goals, shared=scene.shared_portals, unhurried=unhurried)


class Way(NamedTuple):
    """The cheapest way to a node: its rough cost in actions, and the next node to enter."""

    cost: int
    next: Place | None
    portals: bool = False


@lru_cache(maxsize=4096)
def ways(map: Map, locked: frozenset[str], inside: frozenset[str]) -> dict[str, Way]:
    places = {place.id: place for place in sorted(map)}
    found = {id: Way(0, None) for id in places if id in inside}
    heap: list[tuple[int, str, Place, bool]] = []
    doors = {link for id in found for link in places[id].links}
    for place in places.values():
        if place.entry or place.id in doors:
            heappush(heap, (2 * place.successes or 1, place.id, place, place.successes > 0))
    while heap:
        cost, id, first, portals = heappop(heap)
        if id not in found and id not in locked:
            found[id] = Way(cost, first, portals)
            for link in places[id].links:
                needs = places[link].successes
                heappush(heap, (cost + (2 * needs or 1), link, first, portals or needs > 0))
    return found


class Tactics(Fighter[Known]):
    def __init__(
        self, party: Mapping[str, Avatar], goals: tuple[Mark, ...], *, shared: bool, unhurried: bool
    ) -> None:
        super().__init__(party, goals)
        self.shared, self.unhurried = shared, unhurried
        self._errand = lru_cache(maxsize=20_000)(self._first_errand)

    def move(self, known: Known, clock: Clock, memory: None) -> Command:
        if known is None:
            return END
        survey, now = known
        turn, (errand, nearly_done) = survey.turn, self._errand(survey)
        command = self.fight(turn, now, nearly_done=nearly_done) or errand
        stays_here = command.verb == "run" or command.args == (turn.node,)
        if now.noisy and self.unhurried and stays_here and not turn.awake:
            return self.ready(turn, "suppression", turn.node)
        return command

    def _first_errand(self, known: Survey) -> tuple[Command, bool]:
        """What to do if there is no fight, and whether it is a search that would win."""
        todo = [mark for mark in self.goals if mark not in known.turn.marks]
        errand = next(self._errands(known, todo), END)
        return errand, len(todo) == 1 and errand == Command(known.turn.who, "search", todo[0][1:])

    def _errands(self, known: Survey, todo: list[Mark]) -> Iterator[Command]:
        """What this avatar could usefully do, the most pressing first."""
        turn, where = known.turn, dict(known.quarry)
        mine = self._ways(known, turn.who)
        nodes = {mark: where.get(mark[1], mark[1]) for mark in todo}
        if not self._able(turn):
            todo = sorted(todo, key=lambda m: mine[nodes[m]].cost if nodes[m] in mine else 0)
        for verb, id in todo:
            node = nodes[verb, id]
            if id not in where:
                yield from self._reach(known, node, search=verb == "search")
            elif self.can(turn.who, verb):
                yield from self._join(known, node, needed=True)
        reached = {node for each in self.connected(turn) for node in self._ways(known, each.id)}
        if not reached.issuperset(nodes.values()):
            # No known way leads there, so look for a hidden link.
            for place in sorted(known.map):
                if ("search", place.id) not in turn.marks:
                    yield from self._reach(known, place.id, search=True)
        if known.trouble and self.can(turn.who, "destroy"):
            yield from self._join(known, known.trouble, needed=False)

    def _ways(self, known: Survey, who: str) -> dict[str, Way]:
        return ways(known.map, known.locked, entered(known.turn.marks, who))

    def _reach(self, known: Survey, node: str, *, search: bool) -> Iterator[Command]:
        """One avatar goes. With shared portals, so do those who can help, and the best searcher."""
        turn, me = known.turn, self.party[known.turn.who]
        if (way := self._ways(known, me.id).get(node)) is None:
            return
        if way.next is None:
            inside = (e for e in self.connected(turn) if ("entered", e.id, node) in turn.marks)
            if search and max(map(reading, inside)) - reading(me) < OUTCLASSED:
                if "search" in me.levels and "search" not in turn.active:
                    yield self.ready(turn, "search")
                yield Command(me.id, "search", (node,))
            return
        going = {
            each: theirs
            for each in self.connected(turn)
            if (theirs := self._ways(known, each.id).get(node))
        }
        lead = min(going, key=lambda each: going[each].cost * 0.9**each.computer_use)
        unreached = going[lead].next
        helps = self.shared and self._able(turn)
        reads = search and not way.next.successes and reading(me) >= max(map(reading, going))
        # With other work for the rest, an open node is a job for one who is no use at portals.
        spare = not (self._able(turn) or way.portals) and len(set(self.goals) - turn.marks) > 1
        if me is lead or (unreached and (helps or spare)) or (self.shared and reads):
            yield Command(me.id, "enter", (way.next.id,))

    def _able(self, turn: Turn) -> bool:
        best = max(each.computer_use for each in self.connected(turn))
        return best - self.party[turn.who].computer_use < TOO_FAR_BEHIND

    def _join(self, known: Survey, node: str, *, needed: bool) -> Iterator[Command]:
        """Go to a fight. A portal is tried only for a fight that the goal needs."""
        turn = known.turn
        if (way := self._ways(known, turn.who).get(node)) is None or node == turn.node:
            return
        if way.next:
            if not way.next.successes or (needed and self._worth_a_try(turn)):
                yield Command(turn.who, "enter", (way.next.id,))
            return
        links = {place.id: place.links for place in known.map}
        queue = [node]
        for id in queue:
            if not turn.node or turn.node in links[id]:
                yield Command(turn.who, "move", (id,))
                return
            queue += [
                link
                for link in links[id]
                if link not in queue and ("entered", turn.who, link) in turn.marks
            ]

    def _worth_a_try(self, turn: Turn) -> bool:
        fighters = [each for each in self.connected(turn) if self.can(each.id, "destroy")]
        best = max((each.computer_use for each in fighters), default=-99)
        return best - self.party[turn.who].computer_use < TOO_FAR_BEHIND
