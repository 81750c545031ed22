"""What `sensible` does, and that it is no worse than a plan written with the secrets."""

import pytest

import hotsim
from tests.conformance.test_odds import sensible_line
from tests.sf1e.table import ADA, ALARM, BO, CY, FILES, GATE, SYSOP, WIPE, Table, scene
from tests.test_acceptance import CASES, FOLDER

LONG = FILES | {"resolve": [{"skill": "hack", "successes": 3}]}


@pytest.mark.parametrize("name", sorted({c["scene"] for c in CASES if "sf1e" in c["scene"]}))
def test_sensible_is_within_3_points_of_every_acceptance_plan(name):
    odds = hotsim.odds(FOLDER / name, runs=3000)
    best_plan = max(case["success"] for case in CASES if case["scene"] == name)
    assert odds.success - odds.margin >= best_plan - 0.03


def informed(*objectives, **keys):
    """With every objective assessed, and the minor actions of the leads spent."""
    table = Table(*objectives, **keys)
    for each in table.game.rules.scene.opening:
        table.do(f"gm reveal {each} entries")
    for each in table.game.rules.scene.leads:
        table.do(f"gm set {each} minors 0")
    return table


def test_it_assesses_first_and_aids_with_the_best_skill():
    table = Table(GATE, party=[ADA, BO])
    assert sensible_line(table.game) == "ada assess gate"
    table.do("ada assess gate", 11)
    assert sensible_line(table.game) == "bo aid ada resolve gate hack with perception"
    table.do("bo aid ada resolve gate hack with perception", 1)
    assert sensible_line(table.game) == "ada resolve gate hack"


def test_it_pushes_when_time_is_short_but_not_under_a_wipe_with_time_in_hand():
    strong = [ADA | {"computers": 14}]
    assert sensible_line(Table(rounds=1).game) == "ada push 1"
    assert sensible_line(informed(party=strong).game) == "ada push 1"
    assert sensible_line(informed(WIPE, party=strong).game) == "ada resolve files hack"


def test_the_last_lead_blends_to_put_off_a_lockout():
    lockout = ALARM | {"countdown": 1, "effect": {"lose": True}, "resolve": LONG["resolve"]}
    table = informed(lockout, LONG, party=[ADA, CY])
    table.do("ada resolve files hack", 1)
    assert sensible_line(table.game) == "cy blend alarm"


def test_it_makes_a_decoy_and_repairs_against_a_threat_that_will_last():
    tough = SYSOP | {"countdown": 2, "resolve": [{"skill": "hack", "successes": 6}]}
    table = informed(tough, LONG)
    assert sensible_line(table.game) == "ada decoy"
    table.do("gm set ada cp 8", 1)
    assert sensible_line(table.game) == "ada repair ada"
    table.do("gm set ada infected 1")
    assert sensible_line(table.game) == "ada purge"


def test_it_defuses_a_bomb_that_it_has_found():
    table = informed({"id": "bomb", "template": "data-bomb", "guards": "files"})
    table.do("gm reveal bomb entries")
    assert sensible_line(table.game) == "ada resolve bomb process"


def test_it_recalibrates_for_work_that_is_out_of_reach():
    liar = ADA | {"persona": {"deceive": 3, "hack": -3}}
    table = informed(FILES | {"resolve": [{"skill": "hack", "adjust": 5}]}, party=[liar])
    assert sensible_line(table.game).split()[1::2] == ["recalibrate", "3"]


def test_a_support_spends_a_resolve_point_in_the_last_phase():
    helper = BO | {"computers": 9, "resolve_points": 1}
    table = informed(party=[ADA, helper], rounds=1)
    table.do("ada resolve files hack", 11)
    assert sensible_line(table.game) == "bo push"


def test_it_finishes_every_kind_of_goal():
    goal = ["delete files", "copy files", "study files", "leave"]
    assert hotsim.odds(scene(goal=goal), runs=50).success == 1


def test_best_on_a_single_check():
    # Against DC 21 at +10 in one phase, the most that can be done is to assess first.
    one = scene(FILES | {"resolve": ["hack"]}, rounds=1)
    assert hotsim.odds(one, "best").success == pytest.approx(0.5 * 0.55 + 0.5 * 0.5)


def test_a_weak_lead_aids_first_and_does_not_feed_a_wipe():
    table = informed(WIPE, party=[ADA, CY | {"computers": 5}])
    table.do("gm ready cy")
    assert sensible_line(table.game) == "cy aid ada resolve files hack"
    table.do("cy aid ada resolve files hack", 1)
    table.do("ada resolve files hack", 11)
    assert sensible_line(table.game) == "end"
