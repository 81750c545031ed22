"""A run built for one party: a way in, some hubs, the prize, and someone on watch."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from random import Random

from hotsim.core.fiction import Fiction
from hotsim.core.prep import Data, Draft, Length
from hotsim.rulesets.sr4.sheets import Character
from hotsim.rulesets.sr4.state import Persona, edge_left, out, wounds
from hotsim.rulesets.sr4.tables import COMBAT, COMPUTER, FIND, HACKING, MOST_HELP, TESTS, WARFARE
from hotsim.rulesets.sr4.tools import chance_to_beat

# Nodes on the way to the prize, the prize included, and nodes off it.
SHAPES = {"short": ((1, 2), (1, 2)), "medium": ((2, 3), (2, 4)), "long": ((3, 4), (4, 7))}
# What the ratings are first set to give. ICE and the defender then take a little off it.
AIM = 0.64
HIGHEST = 7


def _dice(character: Character, skill: str) -> int:
    return character.dice.get(skill, 0) - wounds(character, Persona())


def _merit(character: Character) -> int:
    return min(_dice(character, HACKING), 2 * _dice(character, COMPUTER))


def generate(party: Sequence[Character], fiction: Fiction, length: Length, random: Random) -> Draft:
    able = [each for each in party if not (each.benched or out(each, Persona()))] or party
    lead, *others = sorted(able, key=_merit, reverse=True)
    dice, (deep, wide) = _dice(lead, HACKING), SHAPES[length]
    # Each hop costs a die, so a weak hacker gets a short way in.
    depth = max(1, min(random.randint(*deep), dice // 3))
    deed = random.choice(("search", "edit")) if dice >= 7 else "search"
    # With few Computer dice left by then, getting in may have to be enough.
    if _dice(lead, COMPUTER) - depth < random.randint(3, 6):
        deed = "read"

    way: list[Data] = [fiction.take("rooms" if hop else "doors") for hop in range(depth - 1)]
    way.append(fiction.prize | {"data": fiction.critical})
    way[0]["entry"] = True
    for outer, inner in pairwise(way):
        outer["links"] = [inner["id"]]
    rounds = -(-(depth + 1 + random.randint(1, 2)) // lead.passes)
    # Edge and assistants are each worth about this many dice over a whole run.
    help = min(MOST_HELP, sum(max(0, _dice(each, COMPUTER)) for each in others) // 3)
    boosted = dice + min(3, edge_left(lead, Persona())) + (help + 1) // 2
    tries = rounds * lead.passes - (deed != "read")
    _rate(way, boosted, TESTS["write" if deed == "edit" else "read"].times, tries, random)
    findable = chance_to_beat(lead.dice.get(WARFARE, 0), way[0]["system"] * FIND.times) > 0.55
    if findable and length != "short" and random.random() < 0.5:
        way[0]["hidden"] = True
        rounds += 1
    way[-1]["ice"] = length != "short" or random.random() < 0.5

    nodes, goal = list(way), [f"{deed} {way[-1]['id']}"]
    for _ in range(random.randint(*wide)):
        hub = random.choice(nodes)
        node: Data = fiction.take("rooms") | {
            "system": max(1, hub["system"] + random.randint(-1, 1))
        }
        hub["links"] = [*hub.get("links", ()), node["id"]]
        nodes.append(node | ({"ice": True} if random.random() < 0.25 else {}))
    # A second hacker gets a job of her own. Anyone else assists.
    if others and _merit(others[0]) >= max(8, _merit(lead) - 2) and length != "short":
        system = max(1, _dice(others[0], HACKING) // 5)
        nodes.append(fiction.device | {"type": "device", "system": system, "entry": True})
        goal.append(f"control {fiction.device['id']}")

    # He sits off the way in where he can, so that hops count.
    post = random.choice(nodes[depth - 1 : depth + 2] if len(goal) == 1 else nodes[depth:-1])
    par = max(1, min(6, dice // 3))
    defender = fiction.take("guards") | {
        "at": post["id"],
        "logic": par + random.randint(0, 1),
        "comlink": random.randint(2, 3),
        "skills": {HACKING: par, COMBAT: max(0, par - random.randint(0, 1))},
    }
    scene = {
        "name": fiction.name,
        "description": fiction.description,
        "rounds": rounds,
        **({"teamwork": True} if others else {}),
        "defenders": [defender],
        "nodes": nodes,
        "goal": goal,
        "success": fiction.success,
    }
    return Draft(scene, {each.id: None for each in party})


def _rate(way: list[Data], dice: int, times: int, tries: int, random: Random) -> None:
    """Raise ratings, mostly the inner ones, for as long as she would probably still get through."""
    beats = cache(chance_to_beat)

    def chance() -> float:
        against = [node["system"] * 2 for node in way[:-1]] + [way[-1]["system"] * times]
        reached = [1.0] + [0.0] * len(way)
        for spent in range(tries):
            for hop in reversed(range(len(way))):
                moved = reached[hop] * beats(dice - spent, against[hop])
                reached[hop] -= moved
                reached[hop + 1] += moved
        return reached[-1]

    for node in way:
        node["system"] = 1
    for _ in range(HIGHEST * len(way)):
        node = way[max(random.randrange(len(way)), random.randrange(len(way)))]
        node = min(way, key=lambda each: each["system"]) if random.random() < 0.5 else node
        node["system"] += 1
        if node["system"] > HIGHEST or chance() < AIM:
            node["system"] -= 1
