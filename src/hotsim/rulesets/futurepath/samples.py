"""Random scenes, for tests and benchmarks."""

from copy import deepcopy
from random import Random
from typing import Any

from hotsim.core.prep import Data
from hotsim.core.ruleset import Size
from hotsim.rulesets.futurepath.viruses import EXAMPLES


def sample(random: Random, size: Size) -> Data:
    if size == "tiny":
        return _tiny(random)
    large = size == "large"
    party = [_character(random, n, 14) for n in range(random.randint(*(4, 6) if large else (1, 3)))]
    levels = sorted(
        random.sample(("basic", "minimum", "average"), 3 if large else random.randint(1, 2)),
        key=("basic", "minimum", "average").index,
    )
    stages = [{"id": f"stage{n}", "security": level} for n, level in enumerate(levels)]

    def some(word: str, **keys: Any) -> list[Data]:
        return [
            {"id": f"{word}{n}", "modifier": random.randint(-6, 1), **keys}
            for n in range(random.randint(1, 3) if large else random.randint(0, 1))
        ]

    def stage() -> str:
        return random.choice(stages)["id"]

    tasks = {
        "files": some("file", stage=stage()),
        "devices": some("device", stage=stage(), hold=random.choice((0, 0, 2))),
        "junctions": some("junction", successes=2, damage="2d6 fire", near=["pc0"]),
        "records": some("record", stage=stage()),
        "ciphers": some("cipher", complexity="simple", text="North.", false_reading="South."),
        "messages": some("message", complexity="standard"),
        "ship": some("function", function="scan", dc=20),
    }
    ids = [each["id"] for group in tasks.values() for each in group]
    goal = random.sample(ids, min(len(ids), 5 if large else 2))
    if not goal or random.random() < 0.3:
        goal.append(random.choice(("crash", "infect")))
    options: list[Data] = [{"security_level": "index"}, {"skill_die": False}, {"under_fire": True}]
    return {
        "ruleset": "futurepath",
        "name": "Sample",
        "rounds": 40 if large else random.choice((10, 14, 20, None)),
        "party": party,
        "stages": stages,
        "site": random.choice(
            ("large-office", "corporate") if large else ("personal", "small-office")
        ),
        "machinery": True,
        "admin": {"ranks": random.randint(2, 8), "modifier": random.randint(0, 3)},
        "goal": goal,
        **tasks,
    } | random.choice(options + [{}] * 5)


def _tiny(random: Random) -> Data:
    """Without skill dice and against a weak administrator, few totals have to be told apart."""
    goals = (["disable"], ["find"], ["crash"], ["infect"], ["manipulate"], ["disable", "note"])
    return {
        "ruleset": "futurepath",
        "name": "Sample",
        "rounds": 3,
        "party": [_character(random, 0, 7)],
        "security": "basic",
        "skill_die": False,
        "under_fire": random.random() < 0.5,
        "admin": {"ranks": 0, "modifier": random.randint(-6, -3)},
        "ship": [{"id": "note", "function": "jam", "dc": 12}],
        "goal": random.choice(goals),
    }


def _character(random: Random, number: int, most: int) -> Data:
    return {
        "id": f"pc{number}",
        "ranks": random.randint(most // 2, most),
        "modifier": random.randint(1, 4),
        "gearhead": random.random() < 0.3,
        "wisdom": random.randint(-1, 3),
        "viruses": random.sample(sorted(EXAMPLES), 1 if number == 0 else random.randint(0, 1)),
    }


def twin(scene: Data, random: Random) -> Data:
    other = deepcopy(scene)
    other["notes"] = "A secret."
    other["admin"]["modifier"] += 1
    other["modifiers"] = {"find": random.randint(0, 1), "crash": random.randint(0, 1)}
    for each in other.get("ciphers", ()):
        each["false_reading"] = "East."
    for key in ("files", "devices"):
        extra = {"id": f"extra-{key}", "hidden": True, "optional": True}
        other[key] = [extra, *other.get(key, ())]
    return other
