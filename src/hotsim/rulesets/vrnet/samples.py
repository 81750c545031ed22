"""Random scenes, for tests and benchmarks."""

from copy import deepcopy
from random import Random

from hotsim.core.prep import Data
from hotsim.core.ruleset import Size
from hotsim.rulesets.vrnet.tables import PASSES, PROGRAMS, TIERS

# The least and most characters, and opponents.
SHAPES = {"usual": ((1, 3), (0, 2)), "large": ((5, 6), (3, 5))}
OPTIONS: list[Data] = [
    {"deck_stats": True},
    {"suppression": "unlimited"},
    {"rolled": ["ice", "administrator"]},
    {"ice_tactics": "ask"},
    *[{}] * 4,
]


def _character(random: Random, number: int) -> Data:
    level = random.randint(2, 9)
    extras = random.sample(PROGRAMS[1:], random.randint(1, 4))
    sheet = {
        "id": f"pc{number}",
        "level": level,
        "ranks": level + 3,
        "computer_use": level + random.randint(6, 9),
        "research": level + random.randint(1, 5),
        "int": random.choice((14, 16, 18)),
        "wis": random.choice((10, 12, 15)),
        "interface": random.choice(list(PASSES)),
        "programs": {program: random.randint(2, 12) for program in ("killer", *extras)},
    }
    return sheet | ({"deck": "advanced"} if random.random() < 0.15 else {})


def _foe(random: Random, id: str) -> Data:
    level = random.randint(2, 6)
    return {
        "id": id,
        "level": level,
        "ranks": level + 2,
        "int": random.choice((14, 16)),
        "wis": 12,
        "awake": random.random() < 0.3,
        "programs": {random.choice(("killer", "killer", "blaster")): level + 1, "tracer": level},
    }


def _post(random: Random, holder: Data, id: str) -> None:
    if random.random() < 0.25:
        extra: Data = {"interface": random.choice(list(PASSES)), "delay": random.randint(0, 2)}
        holder.setdefault("defenders", []).append(_foe(random, id) | extra)
    else:
        extra = {"colour": random.choice(("white", "black")), "hidden": random.random() < 0.3}
        holder.setdefault("ice", []).append(_foe(random, id) | extra)


def _base(random: Random, ruleset: str, size: Size) -> Data:
    party = [_character(random, n) for n in range(random.randint(*SHAPES[size][0]))]
    return {
        "ruleset": ruleset,
        "name": "Sample",
        "tier": random.choice(list(TIERS)[:3]),
        "rounds": random.choice((2, 3, 4, 6, None)),
        "party": party,
    } | random.choice(OPTIONS)


def _tiny(random: Random, ruleset: str, skill: int) -> Data:
    hacker = {"id": "pc0", "level": 1, "ranks": 4, "computer_use": skill, "research": 5, "int": 14}
    hacker |= {"interface": "cold-sim", "programs": {"suppression": 1}}
    return {"ruleset": ruleset, "name": "Sample", "rounds": 2, "party": [hacker]}


def network(random: Random, size: Size) -> Data:
    if size == "tiny":
        return _tiny_network(random)
    scene = _base(random, "vrnet", size)
    nodes: list[Data] = []
    for n in range(random.randint(2, 4) if size == "usual" else 8):
        portal = {
            "dc": random.randint(14, 22),
            "successes": random.randint(1, 3),
            "failures": random.randint(2, 4),
            "minutes": random.choice((1, 10)),
        }
        nodes.append(
            {
                "id": f"node{n}",
                "entry": n == 0 or random.random() < 0.15,
                "detection": random.randint(2, 5),
                "portal": portal if random.random() < 0.75 else None,
                "links": [random.choice(nodes)["id"]] if nodes else [],
                "search_dc": random.randint(14, 24),
            }
        )
    if random.random() < 0.2:
        nodes[-1] |= {"hidden": True, "entry": False}
    for n in range(random.randint(*SHAPES[size][1])):
        _post(random, random.choice(nodes), f"foe{n}")
    if random.random() < 0.3:
        scene["party"][0]["start"] = "node0"
    goal = [f"search {nodes[-1]['id']}", *_fights(random, nodes)]
    return scene | {"shared_portals": random.random() < 0.4, "nodes": nodes, "goal": goal}


def _fights(random: Random, holders: list[Data]) -> list[str]:
    ids = [each["id"] for holder in holders for each in holder.get("ice", [])]
    return [f"destroy {random.choice(ids)}"] if ids and random.random() < 0.4 else []


def _tiny_network(random: Random) -> Data:
    scene = _tiny(random, "vrnet", random.randint(6, 9))
    node: Data = {"id": "node0", "entry": True, "detection": random.randint(1, 2)}
    if random.random() < 0.35:
        scene["party"][0] |= {"start": "node0", "interface": "glasses", "programs": {"killer": 4}}
        ice = {"id": "foe0", "level": 1, "ranks": 1, "awake": True, "programs": {"killer": 5}}
        return scene | {"nodes": [node | {"ice": [ice]}], "goal": ["destroy foe0"]}
    portal = {"dc": random.randint(13, 17), "successes": random.randint(1, 2), "failures": 2}
    node |= {"portal": portal, "search_dc": random.randint(13, 17)}
    return scene | {"nodes": [node], "goal": ["search node0"]}


def host(random: Random, size: Size) -> Data:
    if size == "tiny":
        scene = _tiny(random, "vrnet-pool", 2)
        scene["party"][0] |= {"programs": {}}
        task = random.choice(("search", "disable", "erase"))
        return scene | {"dc": random.randint(1, 2), "control_node": False, "goal": [task]}
    scene = _base(random, "vrnet-pool", size)
    scene |= {
        "dc": random.randint(8, 16),
        "terabytes": random.randint(1, 3),
        "control_node": random.random() < 0.8,
        "single_roll": random.random() < 0.1,
    }
    if random.random() < 0.5:
        scene |= {
            "databases": [{"id": "base0"}, {"id": "base1", "terabytes": 2, "dc": 12}],
            "files": [{"id": "file0", "database": "base1"}, {"id": "file1", "brought": True}],
            "devices": [{"id": "device0"}, {"id": "device1"}],
        }
    for n in range(random.randint(*SHAPES[size][1])):
        _post(random, scene, f"foe{n}")
    goal = random.sample(("copy", "upload", "disable", "erase"), 1 + (size == "large"))
    goal += random.sample(("crash", "erase footprints"), random.randint(0, 1))
    return scene | {"goal": goal + _fights(random, [scene])}


def twin(scene: Data, random: Random) -> Data:
    other: Data = deepcopy(scene) | {"notes": "A secret."}
    holders = other.get("nodes", [other])
    for holder in holders:
        for foe in (*holder.get("ice", ()), *holder.get("defenders", ())):
            foe["level"] += 1
    if "nodes" in other:
        for node in holders:
            node["detection"] += random.randint(0, 1)
            node["search_dc"] = node.get("search_dc", 15) + random.randint(0, 1)
            if node.get("portal"):
                node["portal"]["dc"] += random.randint(0, 1)
        holders.insert(0, {"id": "attic", "hidden": True, "detection": 2, "links": ["node0"]})
    else:
        other["dc"] += random.randint(0, 1)
        if "devices" in other and "disable" not in other["goal"]:
            other["devices"].insert(0, {"id": "camera", "hidden": True})
    lurker = _foe(random, "lurker") | {"awake": False, "hidden": True}
    holders[-1].setdefault("ice", []).insert(0, lurker)
    return other
