"""Generated runs, knobs and stat blocks."""

from random import Random

import pytest

import hotsim
from hotsim.formats.paths import with_values
from hotsim.rulesets.sr4.estimate import Hurdle, chance_to_clear
from hotsim.rulesets.sr4.ruleset import Shadowrun4
from tests.conformance.test_prep import draft
from tests.sr4.runs import NYX, SPIDER, network
from tests.sr4.test_defence import SCENE as DEFENCE

PREP = Shadowrun4.prep()


@pytest.mark.parametrize("size", range(1, 7))
def test_a_generated_run_draws_no_advice_and_gives_everyone_something_to_do(size):
    random = Random(size)
    party = [NYX] + [
        {
            "id": f"pc{n}",
            "logic": random.randint(3, 5),
            "skills": {"computer": random.randint(0, 2)},
        }
        for n in range(size - 1)
    ]
    scene = draft("sr4", size, party={"party": party})
    assert hotsim.check(scene) == []
    odds = hotsim.odds(scene, runs=300)
    work = {figure.key: figure.values for figure in odds.figures}
    assert 0.35 < odds.success < 0.9
    assert all(work["actions"][each["id"]] + work["help"][each["id"]] > 0 for each in party)


def turned(scene):
    """For each knob by name, the exact chance of success at its easy and its hard end."""
    loaded = hotsim.load(scene).scene
    return {
        knob.name: [
            hotsim.odds(with_values(loaded.written(), {knob.path: step}), exact=True).success
            for step in (knob.steps[0], knob.steps[-1])
        ]
        for knob in PREP.knobs(loaded)
    }


SHORT = {"goal": ["search hub"], "rounds": 2}


@pytest.mark.parametrize(
    "scene",
    [
        network(**SHORT),
        network(defenders=[SPIDER], **SHORT),
        network(defenders=[SPIDER | {"when_aware": "wireless-off"}], goal=["search hub"]),
        network(kind="legwork", **SHORT),
    ],
)
def test_every_knob_moves_the_odds_and_runs_from_easy_to_hard(scene):
    for name, (easy, hard) in turned(scene).items():
        assert easy > hard, name


def test_in_a_defence_what_helps_the_intruder_is_hard():
    ends = turned(DEFENCE)
    assert all(easy >= hard - 1e-9 for easy, hard in ends.values())
    assert ends["Phone: type"][0] > ends["Phone: type"][1] + 0.1
    assert ends["Nyx: Hacking"][0] > ends["Nyx: Hacking"][1] + 0.1


def knobs(scene):
    return {knob.name: list(knob.steps) for knob in PREP.knobs(hotsim.load(scene).scene)}


def test_nothing_off_the_way_is_a_knob_and_nor_is_a_defender_who_cannot_matter():
    nodes = [*network()["nodes"], {"id": "island", "system": 2, "entry": True}]
    idle = [SPIDER | {"at": "island"}, SPIDER | {"id": "clerk", "when_aware": "hold"}]
    offered = knobs(network(nodes=nodes, defenders=idle, goal=["read hub"]))
    assert list(offered) == ["Camera: System", "Camera: ICE", "Hub: System"]


def test_rounds_stop_at_the_fewest_in_which_the_goal_can_be_met():
    assert knobs(network(rounds=3))["Rounds"] == [5, 4, 3, 2]


def test_equipment_leaves_the_table_only_where_there_is_no_defender_to_tune():
    typed = {"camera": {"type": "camera"}, "hub": {"type": "small-network", "system": None}}
    watched, alone = knobs(network(defenders=[SPIDER], **typed)), knobs(network(**typed))
    assert watched["Camera: System"] == [2, 3, 4, 5]
    assert "Hub: System" not in watched
    assert (alone["Camera: System"][0], alone["Hub: System"]) == (1, [1, 2, 3])


def test_an_intruder_is_tuned_by_the_skill_that_her_goal_takes():
    offered = knobs("safehouse-watch")
    assert "The Florist: Vehicle" in offered
    assert "The Florist: Computer" not in offered


@pytest.mark.parametrize(
    "party",
    [
        [NYX],
        [NYX | {"edge": 4, "passes": 3}, NYX | {"id": "twin"}],
        [{"id": "lucky", "logic": 3, "edge": 7, "skills": {"hacking": 3, "computer": 3}}],
        [NYX | {"passes": 1, "stun": 6}, {"id": "axle", "logic": 3}],
    ],
)
@pytest.mark.parametrize("length", ["short", "medium"])
def test_a_draft_starts_near_sixty_per_cent_for_any_party(party, length):
    assert 0.45 < hotsim.odds(draft("sr4", 1, length, {"party": party}), runs=300).success < 0.8


def test_a_draft_is_not_foregone_even_for_a_party_with_no_hacker():
    party = [{"id": f"pc{n}", "logic": 2, "edge": 3} for n in range(2)]
    assert 0.4 < hotsim.odds(draft("sr4", 1, party={"party": party}), exact=True).success < 0.92


@pytest.mark.parametrize("edge", [0, 2, 5])
def test_the_generators_estimate_is_the_exact_odds_of_an_unwatched_run(edge):
    hurdles = [Hurdle(12, 2, 2), Hurdle(12, 3, 2), Hurdle(12, 4, 3), Hurdle(10, 0, 0)]
    exact = hotsim.odds(network({"edge": edge}, rounds=3), exact=True).success
    assert chance_to_clear(hurdles, 6, edge, edge) == pytest.approx(exact)


def test_every_template_is_valid():
    for key, items in PREP.templates.items():
        base = DEFENCE if key == "intruders" else network(camera={"id": "lens"})
        for item in items.values():
            assert hotsim.load(base | {key: [*base.get(key, ()), item]})


def test_a_stat_block_has_the_pools_worked_out():
    scene = hotsim.load(network(hub={"ice": True}, defenders=[SPIDER])).scene
    hub = dict(PREP.stat_blocks(scene)[2].entries)
    assert hub["Opposing dice"] == "read 6, write 9, root 12"
    assert hub["ICE"].startswith("6 dice to notice and attack, 3 and 3 to defend, 3 boxes, 3,000")
    assert (hub["Watched by"], hub["Reboot"]) == ("Spider (1 hop)", "6 minutes")
