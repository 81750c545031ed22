"""What analysis drops, rounds or remembers changes no answer."""

import pickle
import subprocess
import sys
from itertools import count

import pytest

import hotsim
from hotsim.rulesets.sf1e import briefing
from hotsim.rulesets.sf1e.rows import row
from hotsim.rulesets.sf1e.ruleset import Starfinder1e
from tests.conformance.playing import new_game, random_play, sample
from tests.sf1e.table import ADA, ALARM, BO, CY, FILES, SHELL, SYSOP, Table, scene

LONG = FILES | {"resolve": [{"skill": "hack", "successes": 3}]}
HARDEST = {"skill": "hack", "adjust": 10}
NEGATES = ADA | {"negate_countermeasures": True}
STING = ALARM | {"countdown": 1, "repeat": 1, "effect": {"damage": "d4+2"}}
SCENES = {
    "a +1 that runs out": scene(LONG, party=[ADA, CY], rounds=4),
    "a support's +1": scene(
        ALARM, party=[ADA, BO | {"computers": 10, "resolve_points": 1}], rounds=3
    ),
    "a countermeasure negated": scene(
        ALARM | {"effect": {"dcs": 3}}, LONG, party=[NEGATES], rounds=6
    ),
    "a shell that is a countermeasure": scene(
        SHELL | {"kind": "countermeasure", "resolve": ["hack"]}, party=[NEGATES], rounds=5
    ),
    "damage in every band": scene(STING | {"resolve": LONG["resolve"]}, LONG, rounds=5),
}


class Uncompacted(Starfinder1e):
    def compact(self, state):
        return state


def figures(odds):
    tallies = {(each.title, who): n for each in odds.figures for who, n in each.values.items()}
    return tallies | odds.losses | {"success": odds.success, "clean": odds.clean}


@pytest.mark.parametrize("name", SCENES)
def test_compacting_and_rounding_damage_leave_every_figure_as_it_is(name, monkeypatch):
    rules = hotsim.load(SCENES[name])
    merged = hotsim.odds(rules, exact=True)
    monkeypatch.setattr(briefing, "_roughly", lambda sheet, hacker: hacker)
    whole = hotsim.odds(Uncompacted(rules.scene), exact=True)
    assert 0 < merged.success < 1
    assert figures(merged) == pytest.approx(figures(whole), abs=1e-12)


class NothingAside(Starfinder1e):
    aside = ""


@pytest.mark.parametrize("seed", range(4))
def test_a_run_goes_the_same_way_with_its_insights_kept_aside(seed):
    scenes = (hotsim.load(sample("sf1e", number)) for number in count(10 * seed))
    rules = next(each for each in scenes if each.aside)
    plain = NothingAside(rules.scene)
    for dice in range(40):
        assert hotsim.odds(rules, runs=1, seed=dice) == hotsim.odds(plain, runs=1, seed=dice)


@pytest.mark.parametrize("traced", [True, False])
def test_in_a_sample_each_run_has_its_own_insights(traced):
    """Only a 20 with the +1 resolves it, and the +1 runs out before the last tries."""
    leads = [ADA, CY | {"computers": ADA["computers"]}]
    rules = hotsim.load(scene(FILES | {"resolve": [HARDEST]}, party=leads, rounds=5))
    rules.traceable = traced
    plan = ["ada assess files x1", "cy assess files x2", "ada resolve files hack"]
    exact, sampled = hotsim.odds(rules, plan), hotsim.odds(rules, plan, runs=5000)
    assert hotsim.odds(rules, plan[1:]).success == 0 < exact.success
    assert figures(sampled) == pytest.approx(figures(exact), abs=0.01)


@pytest.mark.parametrize("runs", [500, 2000])
def test_a_game_in_progress_keeps_its_insights_in_a_sample(runs):
    table = Table(FILES | {"resolve": [HARDEST]}, party=[ADA, CY], rounds=5)
    table.do("ada assess files", 15)
    odds = hotsim.odds(table.game, ["ada resolve files hack"], runs=runs)
    assert odds.success == pytest.approx(1 - 0.95**3, abs=10 / runs)


def test_a_bonus_that_can_no_longer_be_used_is_dropped():
    table = Table(ALARM | {"countdown": 9, "dc": 25}, LONG, party=[NEGATES, CY])
    compact = table.game.rules.compact
    table.do("ada assess files", 11)
    table.do("ada resolve alarm deceive", 1)
    table.do("end")
    table.do("end")
    assert compact(table.state).insights == {("ada", "files", 1)}
    assert compact(table.state).hackers[0].negated == {"alarm"}
    table.do("ada resolve alarm deceive", 15)
    assert table.state.insights
    assert not compact(table.state).insights
    assert table.of("ada").negated
    assert not compact(table.state).hackers[0].negated


def verdicts(rules, state):
    return rules.waiting(state, frozenset()), *(
        rules.refusal(state, each) or rules.plan_skips(state, each) for each in rules.all_commands
    )


@pytest.mark.parametrize("seed", range(3))
def test_a_plan_finds_the_same_moves_legal_in_an_outline(seed):
    game = new_game("sf1e", seed)
    for _ in random_play(game, seed):
        rules, state = game.rules, game.position.state
        assert verdicts(rules, rules.outline(state)) == verdicts(rules, state)


def test_an_outline_tells_apart_whatever_a_refusal_reads():
    table = Table(SYSOP, party=[ADA | {"computer": 1, "resolve_points": 1}, CY])
    seen = set()
    for line in (
        *("gm set ada cp 20", "gm set ada cp 19", "gm set ada infected 1"),
        *("gm set ada computer-hp 0", "gm set ada computer-hp 1", "gm set ada cp 0"),
        *("cy leave", "gm set ada resolve-points 0"),
    ):
        table.do(line)
        rules = table.game.rules
        _, *refusals = found = verdicts(rules, rules.outline(table.state))
        assert found == verdicts(rules, table.state)
        seen.add(tuple(refusals))
    assert len(seen) == 8


def test_a_row_is_found_under_its_plain_tuple_in_another_process():
    program = "import pickle, sys; assert pickle.load(sys.stdin.buffer) in {('left', 'ejected')}"
    subprocess.run(
        [sys.executable, "-c", program], input=pickle.dumps(row(["left", "ejected"])), check=True
    )
