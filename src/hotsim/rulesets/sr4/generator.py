"""A run built for one party: a way in, some hubs, the prize, and someone on watch."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from random import Random

from hotsim.core.fiction import Fiction
from hotsim.core.prep import Data, Draft, Length
from hotsim.rulesets.sr4.estimate import Hurdle, chance_to_beat, chance_to_clear
from hotsim.rulesets.sr4.sheets import Character
from hotsim.rulesets.sr4.state import Persona, edge_left, out, wounds
from hotsim.rulesets.sr4.tables import (
    COMBAT,
    COMPUTER,
    FIND,
    HACKING,
    LEVEL_NAMES,
    LEVELS,
    TESTS,
    WARFARE,
)

# Nodes on the way to the prize, the prize included, and nodes off it.
SHAPES = {"short": ((2, 2), (1, 2)), "medium": ((2, 3), (2, 4)), "long": ((3, 4), (4, 7))}
# What the ratings are set to give. The defender then takes a little off it.
AIM = 0.64
# What the lowest ratings must give, so that any target is within reach.
EASIEST = 0.95
# What a second hacker's job is set to give, and a sweep for a way in that is out of sight.
SIDE_AIM, FINDABLE = 0.93, 0.55
# The highest System, and how far the prize's may be above that of the way in.
HIGHEST, STEEPEST = 9, 3

Chance = Callable[[Sequence[int]], float]


def _dice(character: Character, skill: str) -> int:
    return character.dice.get(skill, 0) - wounds(character, Persona())


def _merit(character: Character) -> int:
    return min(_dice(character, HACKING), 2 * _dice(character, COMPUTER))


def generate(party: Sequence[Character], fiction: Fiction, length: Length, random: Random) -> Draft:
    able = [each for each in party if not (each.benched or out(each, Persona()))] or party
    lead, *others = sorted(able, key=_merit, reverse=True)
    dice, (deep, wide) = _dice(lead, HACKING), SHAPES[length]
    depth = random.randint(*deep)
    # Each hop costs a die, so a weak hacker gets a short way in.
    while depth > 1 and _chance(lead, "read", depth + 2, others)([1] * depth) < EASIEST:
        depth -= 1
    deed = random.choice(("search", "edit")) if dice >= 7 else "search"
    # With few Computer dice left by then, getting in may have to be enough.
    if _dice(lead, COMPUTER) - depth < random.randint(3, 6):
        deed = "read"
    rounds = -(-(depth + 1 + random.randint(1, 2)) // lead.passes)

    # A second hacker gets a job of her own. Anyone else assists.
    jobs, aim = [], AIM
    if others and _merit(others[0]) >= max(8, _merit(lead) - 2) and length != "short":
        side_job = _chance(others[0], "control", rounds, ())
        (system,) = _ratings(1, side_job, SIDE_AIM, random)
        jobs.append(fiction.device | {"type": "device", "system": system, "entry": True})
        aim /= side_job([system])

    systems = _ratings(depth, _chance(lead, deed, rounds, others), aim, random)
    way = _way_in(systems, fiction)
    findable = chance_to_beat(lead.dice.get(WARFARE, 0), systems[0] * FIND.times) > FINDABLE
    if findable and length != "short" and random.random() < 0.5:
        way[0]["hidden"] = True
        rounds += 1
    way[-1]["ice"] = length != "short" or random.random() < 0.5
    nodes = _with_branches(way, random.randint(*wide), fiction, random)
    # He sits off the way in where he can, so that hops count.
    post = random.choice(nodes[depth - 1 : depth + 2])
    scene = {
        "name": fiction.name,
        "description": fiction.description,
        "rounds": rounds,
        **({"teamwork": True} if others else {}),
        "defenders": [fiction.take("guards") | {"at": post["id"]} | _spider(dice, random)],
        "nodes": nodes + jobs,
        "goal": [f"{deed} {way[-1]['id']}", *(f"control {job['id']}" for job in jobs)],
        "success": fiction.success,
    }
    return Draft(scene, {each.id: None for each in party})


def _way_in(systems: Sequence[int], fiction: Fiction) -> list[Data]:
    way: list[Data] = [fiction.take("rooms" if hop else "doors") for hop in range(len(systems) - 1)]
    way.append(fiction.prize | {"data": fiction.critical})
    for node, system in zip(way, systems, strict=True):
        node["system"] = system
    way[0]["entry"] = True
    for outer, inner in pairwise(way):
        outer["links"] = [inner["id"]]
    return way


def _with_branches(way: list[Data], count: int, fiction: Fiction, random: Random) -> list[Data]:
    nodes = list(way)
    for _ in range(count):
        hub = random.choice(nodes)
        system = min(max(1, hub["system"] + random.randint(-1, 1)), HIGHEST)
        node: Data = fiction.take("rooms") | {"system": system}
        hub["links"] = [*hub.get("links", ()), node["id"]]
        nodes.append(node | ({"ice": True} if random.random() < 0.25 else {}))
    return nodes


def _spider(dice: int, random: Random) -> Data:
    """A defender with about two dice for every three of hers."""
    par = max(1, min(6, dice // 3))
    return {
        "logic": par + random.randint(0, 1),
        "comlink": random.randint(2, 3),
        "skills": {HACKING: par, COMBAT: par - random.randint(0, 1)},
    }


def _chance(hacker: Character, deed: str, rounds: int, helpers: Sequence[Character]) -> Chance:
    """Her chance to do this at the end of a row of nodes, by their ratings."""
    dice, points = _dice(hacker, HACKING), edge_left(hacker, Persona())
    level = deed if deed in LEVELS else LEVEL_NAMES[TESTS[deed].needs]
    help = round(sum(max(0, _dice(each, COMPUTER)) for each in helpers) / 3)

    def chance(systems: Sequence[int]) -> float:
        hurdles = [Hurdle(dice, system, TESTS["read"].times) for system in systems[:-1]]
        hurdles.append(Hurdle(dice, systems[-1], TESTS[level].times, helped=True))
        hurdles += [] if deed in LEVELS else [Hurdle(_dice(hacker, COMPUTER), 0, 0)]
        return chance_to_clear(hurdles, rounds * hacker.passes, hacker.edge, points, help)

    return chance


def _ratings(count: int, chance: Chance, aim: float, random: Random) -> list[int]:
    """They rise towards the prize. A low one at the door also gives tuning its finest steps."""
    systems = [1] * count
    while True:
        raised = [[*systems[:hop], systems[hop] + 1, *systems[hop + 1 :]] for hop in range(count)]
        raised = [
            each
            for each in raised
            if each == sorted(each) and each[-1] <= min(HIGHEST, each[0] + STEEPEST)
        ]
        if not (open_still := [each for each in raised if chance(each) >= aim]):
            return min([systems, *raised], key=lambda each: abs(chance(each) - aim))
        systems = max(random.choices(open_still, k=2), key=lambda each: each[-1])
