"""What tuning may turn. It pays for each knob that it tries, so none is offered that does nothing.

Ratings and rounds are the coarse ones, at 2 to 15 points a step. The other side's sheets are the
fine ones.
"""

from collections.abc import Iterator, Sequence

from hotsim.core.errors import Path
from hotsim.core.prep import Knob
from hotsim.core.text import title
from hotsim.rulesets.sr4.nodes import Node
from hotsim.rulesets.sr4.scene import Scene
from hotsim.rulesets.sr4.sheets import Defender, Hacker, Person
from hotsim.rulesets.sr4.tables import (
    COMBAT,
    COMLINKS,
    FOUND,
    HACKING,
    PASSES,
    PRESETS,
    WARFARE,
    test_for,
)

NETWORKS = tuple(name for name in PRESETS if name.endswith("-network"))
# The most that tuning gives, unless the GM has given more.
HIGHEST = {"system": 9, "logic": 9, "willpower": 6, "comlink": 6, "passes": PASSES}
HIGHEST_SKILL = 9


def knobs(scene: Scene) -> Iterator[Knob]:
    on_route = {id for each in scene.hackers for way in scene.routes[each.id] for id in way}
    watchers = [
        each
        for each in scene.defenders
        if not each.benched and each.when_aware != "hold" and on_route & scene.hops[each.id].keys()
    ]
    for knob in (*_network(scene, on_route, watched=bool(watchers)), *_rounds(scene)):
        # What hinders a hacker helps a party that is defending.
        yield knob._replace(steps=knob.steps[::-1]) if scene.defence else knob
    for place, defender in enumerate(scene.defenders):
        if defender in watchers:
            yield from _defender(defender, ("defenders", place), scene.called(defender))
    for place, intruder in enumerate(scene.intruders):
        if not intruder.benched:
            yield from _intruder(scene, intruder, ("intruders", place), scene.called(intruder))


def _network(scene: Scene, on_route: set[str], *, watched: bool) -> Iterator[Knob]:
    for place, node in enumerate(scene.nodes):
        if node.id in on_route:
            path, name = ("nodes", place), scene.called(node)
            # With no defender's sheet to turn, the table's ratings leave targets out of reach.
            yield from _rating(node, path, name, by_the_table=watched)
            if _ice_matters(scene, node, watched=watched):
                yield Knob((*path, "ice"), f"{name}: ICE", node.ice, (False, True))


def _rating(node: Node, path: Path, name: str, *, by_the_table: bool) -> Iterator[Knob]:
    lowest, highest = PRESETS[node.type][:2] if node.type else (0, 0)
    family = tuple(COMLINKS) if node.type in COMLINKS else NETWORKS
    steps: Sequence[int]
    if node.type in family and lowest == highest and not (node.system or node.price):
        yield Knob((*path, "type"), f"{name}: type", node.type, family)
        below = () if by_the_table else range(1, PRESETS[family[0]].lowest)
        steps = (*below, node.rating)
    else:
        if lowest == highest or not by_the_table:
            lowest, highest = 1, HIGHEST["system"]
        steps = range(min(lowest, node.rating), max(highest, node.rating) + 1)
    if len(steps) > 1:
        yield Knob((*path, "system"), f"{name}: System", node.rating, steps)


def _ice_matters(scene: Scene, node: Node, *, watched: bool) -> bool:
    if scene.legwork or node.carried:
        return False
    # It attacks only a hacker who is inside, and by then a lone goal of these kinds is met.
    lone_goals = [((deed, node.id),) for deed in ("read", "write", "confuse")]
    if scene.goals in lone_goals and not scene.defence:
        return False
    # She steps out of its way once hurt, which takes her out of a defender's way too. So with one
    # about, ICE is worth about half a point, and as often to her as to him.
    return scene.parting_shot or not watched


def _rounds(scene: Scene) -> Iterator[Knob]:
    if scene.rounds:
        fewest = min(_fewest_rounds(scene), scene.rounds) if scene.kind == "run" else 1
        # Each action costs a die, so more time soon stops helping.
        most = min(scene.rounds + 2, 1000)
        yield Knob(("rounds",), "Rounds", scene.rounds, range(most, fewest - 1, -1))


def _fewest_rounds(scene: Scene) -> int:
    """With fewer, some goal cannot be met at all."""

    def rounds_for(number: int) -> int:
        able = (each for each in scene.hackers if scene.routes[each.id][number])
        return min((-(-scene.fewest_actions(e.id, number) // e.passes) for e in able), default=1)

    return max(map(rounds_for, range(len(scene.goals))))


def _defender(defender: Defender, path: Path, name: str) -> Iterator[Knob]:
    """His Hacking, for following her home, is worth about a tenth of a point a step."""
    yield _skill(defender, COMBAT, path, name)
    yield _number(defender, "logic", path, name)
    if defender.when_aware == "attack":
        yield _number(defender, "passes", path, name)
    else:
        # Never the other way: that is 40 points in one step, and a different scene.
        responses = ("attack", defender.when_aware)
        yield Knob((*path, "when_aware"), f"{name}: when aware", defender.when_aware, responses)


def _intruder(scene: Scene, intruder: Hacker, path: Path, name: str) -> Iterator[Knob]:
    rolled = set()
    for goal, route in zip(scene.goals, scene.routes[intruder.id], strict=True):
        rolled.add(test_for(goal.deed, scene.node[goal.node].equipment).skill)
        if goal.level > FOUND or len(route) > 1:
            rolled.add(HACKING)
        if any(scene.node[id].hidden for id in route):
            rolled.add(WARFARE)
    yield from (_skill(intruder, each, path, name) for each in intruder.pools if each in rolled)
    for key in ("logic", "passes", "comlink", *("willpower",) * (not intruder.item)):
        yield _number(intruder, key, path, name)


def _number(person: Person, key: str, path: Path, name: str) -> Knob:
    value = getattr(person, key)
    steps = range(1, max(HIGHEST[key], value) + 1)
    return Knob((*path, key), f"{name}: {key if key == 'passes' else title(key)}", value, steps)


def _skill(person: Person, skill: str, path: Path, name: str) -> Knob:
    rating = person.skills.get(skill, 0)
    steps = range(skill == WARFARE, max(HIGHEST_SKILL, rating) + 1)
    return Knob((*path, "skills", skill), f"{name}: {title(skill)}", rating, steps)
