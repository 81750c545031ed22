"""Plans against figures from a separate model of the rules, and `best` against itself unpruned."""

import pytest

import hotsim
from hotsim.rulesets.sf1e.ruleset import Starfinder1e
from tests.sf1e.table import ADA, ALARM, BO, CY, FILES, GATE, SHELL, SYSOP, WIPE, scene

WORK = ["resolve gate hack", "resolve gate process", "resolve files process", "resolve files hack"]
ADA_WORKS, CY_WORKS = ([f"{who} {line}" for line in WORK] for who in ("ada", "cy"))
ROOT = {"id": "root", "template": "root-access"}
CASES = {
    "two leads under attack": (
        scene(SYSOP, party=[ADA, CY | {"ranks": 0}], rounds=2),
        [
            "cy rejoin",
            "ada repair cy x1",
            "ada decoy x1",
            "cy push 1",
            *CY_WORKS[2:],
            *ADA_WORKS[2:],
        ],
        (0.33432119864, 0.0625),
    ),
    "a virus": (
        scene(SYSOP | {"tactic": "infect"}, GATE, party=[ADA | {"computers": 15}], rounds=4),
        ["ada push 1", "ada purge x1", "ada repair ada x1", *ADA_WORKS],
        (0.227931667507, 0.0),
    ),
    "repairs past a decoy": (
        scene(SYSOP | {"tactic": "repair"}, rounds=4),
        ["ada decoy x1", *ADA_WORKS[2:]],
        (0.247873373289, 0.0),
    ),
    "a shell, and a support who steps up": (
        scene(SHELL, party=[ADA | {"computers": 14}, BO | {"resolve_points": 1}], rounds=5),
        [
            "bo aid ada resolve gate process with perception",
            "ada assess gate",
            "bo push",
            "bo resolve files hack",
            "ada assess files x1",
            *ADA_WORKS,
        ],
        (0.724282714354, 0.724282714354),
    ),
    "root access under a wipe": (
        scene(ROOT, WIPE, party=[ADA | {"computers": 29}], rounds=4),
        ["ada push 1 x1", "ada resolve root hack x2", "ada resolve root deceive", *ADA_WORKS[2:]],
        (0.662625, 0.662625),
    ),
    "blending and recalibrating": (
        scene(ALARM, party=[ADA, CY], rounds=4),
        ["cy aid ada recalibrate", "ada recalibrate -3 2 2 x1", "cy blend alarm", *ADA_WORKS[2:]],
        (0.61285, 0.413141666667),
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_a_plan_has_the_odds_that_a_separate_model_gives(name):
    data, plan, figures = CASES[name]
    odds = hotsim.odds(data, plan, exact=True)
    assert (odds.success, odds.clean) == pytest.approx(figures, abs=1e-9)


class Unpruned(Starfinder1e):
    def candidates(self, state):
        return self.legal(state)


# A tier 8 computer leaves three personas to choose from.
RIGGED = ADA | {"computer": 8, "computers": 5, "persona": {"deceive": 3, "hack": 2, "process": 3}}
ONE = FILES | {"resolve": [{"skill": "hack", "successes": 2}], "data": False}


@pytest.mark.parametrize(
    "objectives",
    [
        [ONE],
        [ONE | {"resolve": ["hack"]}, ALARM | {"countdown": 1}],
        [ONE | {"resolve": ["hack"]}, WIPE | {"failures": 1, "resolve": ["deceive"]}],
        [ONE | {"resolve": ["hack"]}, SHELL | {"resolve": ["process"]}],
    ],
)
def test_pruning_costs_best_nothing(objectives):
    rules = hotsim.load(scene(*objectives, party=[RIGGED], rounds=2))
    pruned, whole = hotsim.odds(rules, "best"), hotsim.odds(Unpruned(rules.scene), "best")
    assert 0 < pruned.success < 1
    assert (pruned.success, pruned.clean) == pytest.approx((whole.success, whole.clean), abs=1e-12)
