"""Random scenes, for tests and benchmarks."""

from copy import deepcopy
from itertools import pairwise
from random import Random

from hotsim.core.prep import Data
from hotsim.core.ruleset import Size
from hotsim.rulesets.sf1e.tables import SUBSKILLS, TACTICS, dc_for_cr, full_spreads

OTHER_SKILLS = ("perception", "profession", "culture", "engineering")
ABILITIES = ("roll_twice", "faster_hacking", "delay_countermeasures", "negate_countermeasures")
# Leads, supports, nodes, countermeasures, and rounds.
SHAPES = {
    "usual": ((1, 2), (0, 2), (1, 1), (1, 2), (4, 5, 6, None)),
    "large": ((2, 3), (2, 3), (2, 3), (3, 4), (8, 10, None)),
}


def sample(random: Random, size: Size) -> Data:
    cr = random.randint(1, 12)
    scene: Data = {"ruleset": "sf1e", "name": "Sample", "cr": cr}
    if size == "tiny":
        return scene | _tiny(random, cr)
    leads, supports, nodes, defences, rounds = SHAPES[size]
    party = [_hacker(random, f"lead{n}", cr) for n in range(random.randint(*leads))]
    party += [
        _hacker(random, f"help{n}", cr // 2) | {"lead": random.choice(party)["id"]}
        for n in range(random.randint(*supports))
    ]
    path = [f"node{n}" for n in range(random.randint(*nodes))] + ["files"]
    objectives: list[Data] = [
        {"id": id, "template": random.choice(("basic-node", "fake-shell")), "links": [inner]}
        for id, inner in pairwise(path)
    ]
    objectives.append({"id": "files", "template": "secure-data"})
    for number in range(random.randint(*defences)):
        objectives += _defence(random, f"guard{number}")
    if size == "large":
        objectives.append({"id": "root", "template": "root-access"})
    goals = (["resolve files"], ["modify files copy"], ["study files", "leave"])
    return scene | {
        "rounds": random.choice(rounds),
        "order": random.choice(("standard", "standard", "summary")),
        "party": party,
        "objectives": objectives,
        "goal": random.choice(goals),
    }


def _tiny(random: Random, cr: int) -> Data:
    """A computer so good that there is next to nothing to recalibrate, which keeps it small."""
    hacker = {
        "id": "lead0",
        "computers": dc_for_cr(cr) - random.randint(11, 14),
        "computer": 9,
        "persona": dict.fromkeys(SUBSKILLS, 3),
        "faster_hacking": random.random() < 0.5,
    }
    files = {"id": "files", "kind": "module", "data": False, "resolve": _lines(random)}
    harm = random.choice(({"lose": True}, {"eject": True}, {"dcs": 2}, {"text": "A bell rings."}))
    files |= {"countdown": 1, "effect": harm}
    # Blending and decoys use the encounter's DC, and would multiply the positions if it were low.
    scene = {"rounds": 2, "dc": dc_for_cr(cr) + 9, "party": [hacker], "goal": ["resolve files"]}
    return scene | {"objectives": [files | {"dc": dc_for_cr(cr)}]}


def _lines(random: Random) -> list[Data]:
    first, second = random.sample(SUBSKILLS, 2)
    return [
        {"skill": first, "adjust": random.randint(-2, 2), "successes": random.randint(1, 2)},
        {"skill": second},
    ]


def _hacker(random: Random, id: str, ranks: int) -> Data:
    tier = random.choice((None, ranks // 2))
    spread = random.choice(full_spreads(max(ranks // 3, tier or 0)))
    return {
        "id": id,
        "computers": ranks * 3 // 2 + random.randint(5, 8),
        "ranks": ranks,
        "computer": tier,
        "persona": dict(zip(SUBSKILLS, spread, strict=True)),
        "skills": {skill: ranks + random.randint(3, 8) for skill in random.sample(OTHER_SKILLS, 2)},
        "resolve_points": random.randint(0, 2),
        "bonus_die": random.choice((None, None, None, "d6")),
        "security": random.choice((0, 0, 2)),
        **{ability: random.random() < 0.2 for ability in ABILITIES},
    }


def _defence(random: Random, id: str) -> list[Data]:
    own = {"id": id, "kind": "countermeasure", "resolve": _lines(random)}
    spark = own | {"id": f"{id}-spark", "countdown": 2, "effect": {"damage": "d6", "save": "hack"}}
    choices: tuple[list[Data], ...] = (
        [{"id": id, "template": "counterhacker", "tactic": random.choice(TACTICS)}],
        [{"id": id, "template": "counterhacker", "tactic": random.choice(TACTICS)}],
        [{"id": id, "template": "wipe", "targets": ["files"]}],
        [{"id": id, "template": "data-bomb", "guards": "files"}],
        [own | {"countdown": "d3+2", "effect": random.choice(({"lose": True}, {"dcs": 2}))}],
        [own | {"countdown": 2, "repeat": 2, "effect": {"spawn": spark["id"], "up_to": 2}}, spark],
    )
    return random.choice(choices)


def twin(scene: Data, random: Random) -> Data:
    """Shells and nodes change places, unassessed entries change, and a trap is added."""
    other = deepcopy(scene)
    swap = {"basic-node": "fake-shell", "fake-shell": "basic-node"}
    for each in other["objectives"]:
        if each.get("template") in swap:
            each["template"] = swap[each["template"]]
        elif each.get("template") == "counterhacker":
            each |= {"countdown": 4, "support": ["culture"], "resolve": _lines(random)}
        elif each["id"] == "files":
            each |= {"support": ["engineering"], "tasks": [{"id": "backdoor", "skill": "deceive"}]}
    trap = {"id": "trap", "template": "data-bomb", "guards": other["objectives"][0]["id"]}
    other["objectives"].insert(0, trap | {"effect": {"damage": "d4"}})
    return other
