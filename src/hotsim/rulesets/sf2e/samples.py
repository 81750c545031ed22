"""Random scenes, for tests and benchmarks."""

from copy import deepcopy
from random import Random

from hotsim.core.prep import Data
from hotsim.core.ruleset import Size
from hotsim.rulesets.sf2e.tables import MAGIC_SKILLS, TECH_SKILLS, hazard_dcs

SOCIAL = ("deception", "diplomacy", "intimidation", "society", "stealth", "athletics")
# Characters, access points, vulnerabilities and countermeasures on each, and rounds.
SHAPES = {
    "tiny": ((1, 2), (1, 1), (0, 1), (1, 1), (2,)),
    "usual": ((2, 4), (1, 2), (0, 2), (1, 2), (2, 3, 3, 4, 5, None)),
    "large": ((5, 6), (3, 4), (2, 3), (2, 3), (8, 10, None)),
}


def sample(random: Random, size: Size) -> Data:
    party, points, vulnerabilities, countermeasures, rounds = SHAPES[size]
    level = random.randint(1, 12)
    ways = ("computers", random.choice(TECH_SKILLS[1:]), random.choice(MAGIC_SKILLS))
    scene: Data = {
        "ruleset": "sf2e",
        "name": "Sample",
        "level": level,
        "rounds": random.choice(rounds),
        "party": [_character(random, n, level, ways) for n in range(random.randint(*party))],
        "access_points": [
            {
                "id": f"point{n}",
                "access": random.choice(("physical", "remote")),
                "successes": random.randint(1, 2) + (size != "tiny") + (size == "large"),
                "hack": _checks(random, [ways[n % 3], random.choice(ways)], level, "high", 3),
                "vulnerabilities": [
                    {
                        "id": f"flaw{n}{k}",
                        "checks": _checks(random, random.sample(SOCIAL, 2), level, "low", 4),
                        "lowers": random.randint(1, 3),
                    }
                    for k in range(random.randint(*vulnerabilities))
                ],
                "countermeasures": [
                    _countermeasure(random, f"trap{n}{k}", level, ways)
                    for k in range(random.randint(*countermeasures))
                ],
            }
            for n in range(random.randint(*points))
        ],
    }
    options: list[Data] = [
        {"hacking": "quick"},
        {"notice_and_disable": "together"},
        {"hide": ["degrees"]},
    ]
    return scene | random.choice(options + [{}] * 7)


def _character(random: Random, number: int, level: int, ways: tuple[str, ...]) -> Data:
    par = hazard_dcs(level).high - 10
    skills = ["perception", *random.sample(SOCIAL, 2), random.choice(ways)]
    sheet = {skill: par + random.randint(-4, 1) for skill in skills}
    if number == 0:
        sheet["computers"] = par + random.randint(0, 2)
    return {
        "id": f"pc{number}",
        "level": level,
        "skills": sheet,
        "saves": {"reflex": par},
        "hero_points": int(random.random() < 0.2),
        "assurance": skills[1:2] if random.random() < 0.15 else [],
    }


def _checks(random: Random, skills: list[str], level: int, column: str, spread: int) -> Data:
    base = getattr(hazard_dcs(level), column)
    return {skill: base + random.randint(0, spread) for skill in skills}


def _countermeasure(random: Random, id: str, level: int, ways: tuple[str, ...]) -> Data:
    effect = random.choice(("lockout", "lockout", "wipe", "wipe", "alarm", "damage"))
    return {
        "id": id,
        "failures": random.randint(2, 4) - (effect == "alarm"),
        "notice": _checks(
            random, [random.choice(("perception", *ways)), "perception"], level, "low", 2
        ),
        "disable": _checks(random, random.sample(ways, 2), level, "high", 2),
        "effect": effect,
        "persistent": effect != "wipe" and random.random() < 0.3,
    } | ({"damage": "2d6 electricity", "save": {"reflex": 20}} if effect == "damage" else {})


def twin(scene: Data, random: Random) -> Data:
    other = deepcopy(scene)
    other["level"] += 1
    other["notes"] = "A secret."
    for number, point in enumerate(other["access_points"]):
        point["successes"] += random.randint(0, 1)
        point["hack"] = {skill: dc + random.randint(0, 1) for skill, dc in point["hack"].items()}
        for each in point["vulnerabilities"]:
            each["lowers"] += random.randint(0, 1)
        extra = _countermeasure(random, f"extra{number}", other["level"], TECH_SKILLS)
        point["countermeasures"].insert(0, extra)
    return other
