"""Random scenes, for tests and benchmarks."""

from copy import deepcopy
from random import Random

from hotsim.core.prep import Data
from hotsim.core.ruleset import Size

# Characters, nodes, opponents and rounds.
SHAPES = {
    "usual": ((1, 3), (3, 8), (0, 1), (2, 3, 4, None)),
    "large": ((3, 4), (30, 50), (2, 2), (5, 6, None)),
}
DEEDS = {None: ("search", "edit", "root", "block", "fake"), "drone": ("control", "confuse")}


def sample(random: Random, size: Size) -> Data:
    if size == "tiny":
        return _tiny(random)
    party, nodes, opponents, rounds = SHAPES[size]
    kind = "run" if size == "large" else random.choice(("run", "run", "run", "defence", "legwork"))
    scene: Data = {
        "ruleset": "sr4",
        "name": "Sample",
        "kind": kind,
        "rounds": random.choice(rounds),
        "party": [_person(random, f"pc{n}", 5) for n in range(random.randint(*party))],
        "teamwork": random.random() < 0.3,
    }
    count = random.randint(*nodes)
    if kind == "legwork":
        targets: list[Data] = [{"id": f"node{n}", "system": random.randint(2, 4)} for n in range(2)]
        return scene | {"nodes": targets, "goal": ["search node0", "edit node1"]}

    network: list[Data] = [_node(random, n) for n in range(count)]
    targets = random.sample(network[:12], random.randint(1, 2))
    scene |= {
        "nodes": network,
        "goal": [
            f"{random.choice(DEEDS.get(node.get('type'), ('control',)))} {node['id']}"
            for node in targets
        ],
        "stealth": random.choice(("net", "net", "gross")),
        "signposts": random.random() < 0.8,
        "parting_shot": random.random() < 0.3,
    }
    if kind == "defence":
        scene["party"][0]["gear"] = ["node0"]
        return scene | {"intruders": [_person(random, "rival", 6)]}
    defenders = [
        _person(random, f"spider{n}", 4)
        | {
            "at": random.choice(network)["id"],
            "when_aware": random.choice(("attack", "attack", "wireless-off")),
        }
        for n in range(random.randint(*opponents))
    ]
    return scene | {"defenders": defenders}


def _tiny(random: Random) -> Data:
    """One round and few dice, since brute force rolls every one of them."""
    hacker = {"id": "pc0", "logic": 2, "willpower": 1, "skills": {"hacking": 2, "computer": 1}}
    node = {"id": "node0", "system": 1, "entry": True}
    scene: Data = {"ruleset": "sr4", "name": "Sample", "rounds": 1, "goal": ["search node0"]}
    spider = {"id": "spider0", "logic": 2, "willpower": 1, "passes": 1}
    shapes: list[Data] = [
        {"party": [hacker | {"physical": 8}], "nodes": [node | {"ice": True}]},
        {"party": [hacker | {"edge": 1}], "nodes": [node]},
        {"party": [hacker], "nodes": [node], "defenders": [spider | {"at": "node0"}]},
        {
            "kind": "legwork",
            "party": [hacker | {"skills": {"hacking": 2, "electronic-warfare": 2}}],
            "nodes": [node],
        },
        {
            "kind": "defence",
            "party": [spider | {"id": "pc0", "logic": 4, "gear": ["node0"]}],
            "intruders": [hacker | {"id": "rival"}],
            "nodes": [node],
        },
    ]
    return scene | random.choice(shapes)


def _person(random: Random, id: str, par: int) -> Data:
    skills = ("hacking", "computer", "matrix-combat", "electronic-warfare")
    return {
        "id": id,
        "logic": par + random.randint(-1, 1),
        "willpower": random.randint(2, 5),
        "comlink": random.randint(1, 4),
        "edge": random.choice((0, 0, 1, 2)),
        "passes": random.choice((2, 2, 3)),
        "skills": {skill: par + random.randint(-2, 1) for skill in skills},
    }


def _node(random: Random, number: int) -> Data:
    node: Data = {"id": f"node{number}", "system": random.randint(1, 4)}
    if type := random.choice((None, None, None, None, "camera", "drone")):
        node["type"] = type
    node["ice"] = type != "drone" and random.random() < 0.3
    node["hidden"] = number > 0 and random.random() < 0.15
    node["entry"] = number == 0 or random.random() < 0.1
    if number:
        earlier = {random.randrange(number) // 2 for _ in range(random.randint(1, 2))}
        node["links"] = [f"node{each}" for each in sorted(earlier)]
    return node


def twin(scene: Data, random: Random) -> Data:
    other = deepcopy(scene)
    other["notes"] = "A secret."
    if other.get("kind") == "defence":
        # The intruder moves first, so only what that move does not use can differ.
        other["intruders"][0] |= {"willpower": 6, "comlink": 4, "body": 6}
        return other
    for node in other["nodes"]:
        node["system"] += random.randint(0, 1)
        node["data"] = "Another secret."
    if other.get("kind") != "legwork":
        first = other["nodes"][0]
        first["ice"] = first.get("type") != "drone" and not first.get("ice")
        other["nodes"].insert(0, {"id": "extra", "system": 2, "hidden": True, "entry": True})
        other["nodes"].append({"id": "deep", "system": 3, "links": ["extra"]})
        lurker = _person(random, "lurker", 3) | {"at": first["id"]}
        other["defenders"] = [lurker, *other.get("defenders", [])]
    return other
