"""A whole encounter for a party, built to the book's budget of checks."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random
from statistics import fmean

from hotsim.core.errors import HotsimError
from hotsim.core.fiction import Fiction, Kind
from hotsim.core.prep import Data, Length
from hotsim.rulesets.sf1e.agenda import chance, expected_successes
from hotsim.rulesets.sf1e.crew import USUAL_AID, assumed_dc
from hotsim.rulesets.sf1e.party import Character
from hotsim.rulesets.sf1e.scene import KEYWORDS
from hotsim.rulesets.sf1e.tables import (
    DECEIVE,
    HACK,
    PROCESS,
    SUBSKILLS,
    budgets,
    cr_for_dc,
    dc_for_cr,
    dc_to_aid,
)
from hotsim.rulesets.sf1e.tactics import FAIR

# Nodes on the way in, the checks on the way to the goal, and the most countermeasures.
SHAPES = {
    "short": ((1, 1), (5, 5), 2),
    "medium": ((1, 2), (6, 7), 2),
    "long": ((2, 3), (10, 11), 3),
}
# What the best lead should need on the die.
USUAL_ROLL = 5
# Each kind of defence, and the successes that it is likely to cost a party that meets it early.
EFFORT = {"counterhacker": 0.7, "wipe": 2, "alarm": 0.5, "lockout": 1.4, "trap": 0.8, "sentry": 0.6}


def generate(party: Sequence[Character], fiction: Fiction, length: Length, random: Random) -> Data:
    leads = [each for each in party if each.leads]
    supports = [each for each in party if each.lead in {lead.id for lead in leads}]
    if not leads:
        raise HotsimError("An encounter needs a lead hacker, and every lead is benched.")
    nodes, main, most_defences = SHAPES[length]
    short, long = budgets(len(leads), len(supports)).values()
    total = {"short": short[1], "medium": short[-1] + 1, "long": long[2]}[length]

    path = [_node(fiction, random, depth, length) for depth in range(random.randint(*nodes))]
    prize: Data = _usable(fiction.prize) | {
        "template": "secure-data",
        "resolve": _lines(random, HACK, PROCESS),
    }
    prize["success"] = {"text": fiction.success}
    path.append(prize)
    for outer, inner in pairwise(path):
        outer["links"] = [inner["id"]]
    goal = [random.choice(("resolve {}", "modify {} copy", "study {}")).format(prize["id"])]
    if length != "short" and random.random() < 0.4:
        device: Data = _usable(fiction.device) | {
            "kind": "module",
            "data": False,
            "resolve": _lines(random, HACK),
        }
        random.choice(path[:-1])["links"].append(device["id"])
        path.append(device)
        goal.append(f"resolve {device['id']}")
    tasks = not goal[0].startswith("resolve")
    _pad(random, path, random.randint(*main) + len(leads) // 2 - tasks)
    _share_out_support(random, path, [*supports, *leads])

    checks = _checks(path) + tasks
    # The last defence is one that the party can ignore, and takes what is left of the budget.
    last = random.choice(("alarm", "sentry"))
    others = [kind for kind in EFFORT if kind not in ("alarm", "sentry")]
    kinds = [*random.sample(others, max(0, min(most_defences, (total - checks) // 2) - 1)), last]
    # A trap comes with the prize. Any other defence is there from the start, or behind a node.
    doors = {
        k: random.choice(path[: -len(goal)]) for k in kinds if k != "trap" and random.random() < 0.5
    }
    # Fitted to sampled drafts. Each objective costs a look or a wrong guess as well as its checks.
    shells = sum(each.get("template") == "fake-shell" for each in path)
    detours = 0.6 * len(path) + 1.2 * (tasks + shells) - 1.2
    detours += sum(EFFORT[kind] for kind in kinds if kind not in doors)
    dc, rounds = _pitch(leads, supports, [line for e in path for line in e["resolve"]], detours)
    cr = cr_for_dc(dc)
    defences = [_defence(kind, fiction, random, prize, cr, rounds) for kind in kinds]
    _pad(random, defences[-1:], total - checks - _checks(defences[:-1]))
    for kind, defence in zip(kinds, defences, strict=True):
        if kind in doors:
            doors[kind]["links"].append(defence["id"])
    return {
        "name": fiction.name,
        "description": fiction.description,
        "cr": cr,
        **({"dc": dc} if dc != dc_for_cr(cr) else {}),
        "rounds": rounds,
        "objectives": path + defences,
        "goal": goal,
    }


def _usable(thing: Data) -> Data:
    return thing | {"id": f"{thing['id']}1"} if thing["id"] in KEYWORDS else thing


def _take(fiction: Fiction, kind: Kind) -> Data:
    return _usable(fiction.take(kind))


def _lines(random: Random, *skills: str) -> list[Data]:
    return [{"skill": s, "adjust": random.randint(-2, 1), "successes": 1} for s in skills]


def _node(fiction: Fiction, random: Random, depth: int, length: Length) -> Data:
    shell = length == "long" and depth > 0 and random.random() < 0.3
    first = random.choice((HACK, HACK, HACK, DECEIVE))
    node: Data = {
        "template": "fake-shell" if shell else "basic-node",
        "resolve": _lines(random, first, PROCESS),
    }
    return _take(fiction, "rooms" if depth else "doors") | node


def _checks(objectives: list[Data]) -> int:
    return sum(
        (min if each.get("template") == "counterhacker" else sum)(
            line["successes"] for line in each["resolve"]
        )
        for each in objectives
    )


def _pad(random: Random, objectives: list[Data], checks: int) -> None:
    """Add successes, as evenly as can be, until there are so many."""
    lines = [line for each in objectives for line in each["resolve"]]
    while lines and _checks(objectives) < checks:
        min(lines, key=lambda line: line["successes"] + random.random())["successes"] += 1


def _share_out_support(random: Random, path: list[Data], party: list[Character]) -> None:
    """Everyone's best skill helps against something on the way."""
    for each in path:
        each["support"] = []
    for character in party:
        if character.skills:
            skill = max(character.skills, key=character.skills.__getitem__)
            for each in random.sample(path, 1 if character.leads else 2):
                each["support"] = sorted({*each["support"], skill})
    for each in path:
        each["support"] = each["support"] or ["perception"]


def _pitch(
    leads: list[Character], supports: list[Character], lines: list[Data], detours: float
) -> tuple[int, int]:
    """The base DC and the phases that give a fair chance of these lines and so many more checks."""
    checks = sum(line["successes"] for line in lines)

    def pace(dc: int, line: Data) -> float:
        aid = USUAL_AID * sum(
            chance(dc_to_aid(dc) - max([each.usual_bonus, *each.skills.values()]))
            for each in supports
        )
        return sum(
            expected_successes(
                dc + line["adjust"] - each.usual_bonus - getattr(each.persona, line["skill"]),
                each.push_penalty,
                aid / len(leads),
            )
            for each in leads
        )

    def phases(dc: int) -> float:
        each = fmean([1 / pace(dc, line) for line in lines], [line["successes"] for line in lines])
        able = sum(e.resolve_points > 0 and chance(dc - e.usual_bonus) >= FAIR for e in supports)
        return each * (0.93 * checks + detours - 0.4 * able)

    best = max(each.usual_bonus + sum(each.persona.spread[1:]) // 2 for each in leads)
    # A party that takes the checks for far harder than they are would not push when it has to.
    usual = max(best + USUAL_ROLL, assumed_dc([*leads, *supports]) - 4)
    usual = max(0, usual - round(fmean(line["adjust"] for line in lines)))
    rounds = max(2, round(phases(usual)))
    return min(range(max(0, usual - 4), usual + 7), key=lambda dc: abs(phases(dc) - rounds)), rounds


def _defence(
    kind: str, fiction: Fiction, random: Random, prize: Data, cr: int, rounds: int
) -> Data:
    own: Data = {"kind": "countermeasure", "resolve": _lines(random, *random.sample(SUBSKILLS, 2))}
    late = max(2, rounds - random.randint(1, 2))
    keys: Data
    match kind:
        case "counterhacker":
            lines = [line | {"successes": 2} for line in _lines(random, DECEIVE, HACK)]
            tactic = random.choice(("attack", "attack", "repair", "trace"))
            keys = {"template": kind, "tactic": tactic, "resolve": lines}
            return _take(fiction, "guards") | keys | {"countdown": max(3, rounds // 2)}
        case "wipe":
            keys = {"template": kind, "resolve": _lines(random, DECEIVE, HACK)}
            keys |= {"targets": [prize["id"]], "failures": 3 + rounds // 3}
            return _take(fiction, "wipers") | keys
        case "trap":
            keys = {"template": "data-bomb", "resolve": _lines(random, PROCESS)}
            keys |= {"guards": prize["id"], "effect": {"damage": f"{6 + cr}", "save": PROCESS}}
            return _take(fiction, "traps") | keys
        case "lockout":
            keys = {"countdown": max(3, rounds - 1), "effect": {"lose": True}}
            return _take(fiction, "locks") | own | keys
        case "sentry":
            keys = {"countdown": late, "effect": {"damage": f"{5 + cr}", "save": DECEIVE}}
            return _take(fiction, "ice") | own | keys
    keys = {"countdown": late, "effect": {"text": "The system is on alert.", "dcs": 1}}
    return _take(fiction, "alarms") | own | keys
