import json
from itertools import combinations_with_replacement

import pytest

import hotsim
from hotsim.formats.document import parse
from hotsim.formats.paths import with_values
from hotsim.prep.dials import Dials
from tests.conformance.playing import sample
from tests.scripted import VAULT, scene_of


def tuned(text, target):
    return hotsim.tune(parse(text), target)


@pytest.mark.parametrize("target", [0.1, 0.3, "75%", "0,9"])
def test_only_the_changed_numbers_differ_in_the_file(target):
    built = tuned(VAULT, target)
    assert hotsim.odds(parse(built.yaml)).success == pytest.approx(built.target, abs=0.03)
    pairs = list(zip(VAULT.splitlines(), built.yaml.splitlines(), strict=True))
    assert 1 <= sum(old != new for old, new in pairs) <= len(built.changes)
    assert all(old.translate(NO_DIGITS) == new.translate(NO_DIGITS) for old, new in pairs)


NO_DIGITS = str.maketrans("", "", "0123456789")


@pytest.mark.parametrize("target", [0.2, 0.35, 0.5, 0.7, 0.8, 0.9])
def test_no_shorter_list_of_steps_reaches_the_target(target):
    steps = sum(change.steps for change in tuned(VAULT, target).changes)
    dials = Dials(hotsim.load(scene_of(VAULT)), 0, None)
    turns = [(knob, way) for knob in range(len(dials.knobs)) for way in (-1, 1)]
    for fewer in range(min(steps, 3)):
        for chosen in combinations_with_replacement(turns, fewer):
            setting = dials.rest
            for knob, way in chosen:
                setting = dials.turned(setting, knob, way)
            assert abs(dials.read(setting, 1000).chance - target) > 0.02


def test_a_scene_that_is_on_target_comes_back_untouched():
    assert tuned(VAULT, hotsim.odds(scene_of(VAULT)).success).yaml == VAULT


def test_locked_fields_are_left_alone():
    built = tuned(VAULT + "locked: [rounds, desk.successes, clerk]\n", 0.9)
    assert built.reached
    assert not any({"rounds", "successes", "vulnerabilities"} & set(c.path) for c in built.changes)
    with pytest.raises(hotsim.HotsimError, match=r"locked: .*Did you mean 'desk'"):
        tuned(VAULT + "locked: dsk\n", 0.9)


def test_a_key_can_be_locked_although_nothing_under_it_would_have_changed():
    assert tuned(VAULT + "locked: [countermeasures, notice, description]\n", 0.9).reached


def test_a_knob_that_has_stopped_mattering_is_not_turned_to_its_end():
    """Many of these steps are too coarse, and others do nothing once a portal is easy."""
    party = {"party": sample("vrnet", 3)["party"]}
    for seed in range(4):
        built = hotsim.tune(hotsim.generate("vrnet", party, 0.77, seed=seed).scene, 0.43)
        assert built.reached
        assert sum(change.steps for change in built.changes) <= 7


def test_a_target_out_of_reach_gives_the_nearest_scene_and_says_so():
    built = tuned(VAULT + "locked: [rounds, successes, hack]\n", 0.99)
    assert not built.reached
    assert built.before <= built.success < 0.96
    assert "cannot be reached" in built.verdict


def test_reaching_too_far_leaves_no_step_that_does_nothing():
    built = hotsim.tune(sample("sf1e", 4, "tiny"), 0.89)
    assert not built.reached
    for change in built.changes:
        without = with_values(built.scene, {change.path: change.before})
        assert hotsim.odds(without).success < built.success - 0.0005


def test_a_hopeless_scene_can_be_tuned():
    assert tuned(VAULT.replace("dc: 21", "dc: 42"), 0.6).reached


def test_json_stays_json_and_a_shared_value_changes_in_one_place():
    assert json.loads(tuned(json.dumps(scene_of(VAULT), indent=1), 0.9).yaml)["name"] == "The vault"
    shared = VAULT.replace("successes: 2", "successes: &two 2").replace(
        "failures: 2", "failures: *two"
    )
    built = tuned(shared + "locked: [hack, clerk]\n", 0.3)
    (desk,) = hotsim.load(parse(built.yaml)).scene.points
    assert (desk.successes, desk.countermeasures[0].failures) == (3, 2)
    assert "# A comment to keep." in built.yaml


@pytest.mark.parametrize("target", [1.5, -0.1, "70", "soon", "120%", float("nan")])
def test_a_target_is_a_chance(target):
    with pytest.raises(hotsim.HotsimError, match="from 0 to 1"):
        tuned(VAULT, target)


def test_levers_are_the_largest_single_steps():
    levers, base = hotsim.levers(scene_of(VAULT)), hotsim.odds(scene_of(VAULT)).success
    assert [abs(each.shift) for each in levers] == sorted(
        (abs(e.shift) for e in levers), reverse=True
    )
    assert (len(levers), levers[0].change.path[-1]) == (3, "successes")
    changed = VAULT.replace("successes: 2", f"successes: {levers[0].change.after}")
    assert hotsim.odds(scene_of(changed)).success == pytest.approx(base + levers[0].shift)


def test_generate_keeps_every_key_of_the_party_and_repeats_for_a_seed():
    party = parse("party:\n- {ID: Zed, name: 'no', Level: '3', skills: {Computers: +9}, notes: x}")
    built = hotsim.generate("sf2e", party, "60%", seed=8, theme="Starship", length="short")
    assert parse(built.yaml).typed()["party"] == party.typed()["party"]
    assert built == hotsim.generate("sf2e", party, 0.6, seed=8, theme="starship", length="short")
    with pytest.raises(hotsim.HotsimError, match="no characters"):
        hotsim.generate("sf2e", {"party": []})


def test_a_sweep_is_the_odds_of_each_variation():
    sweep = hotsim.sweep(scene_of(VAULT), "desk.successes=1..3", "party=1..3")
    points = {point.values: point.success for point in sweep.points}
    assert len(points) == 9
    assert points[2, 2] == hotsim.odds(scene_of(VAULT)).success
    assert points[3, 1] < points[3, 3] < points[1, 3]
    skills = hotsim.sweep(scene_of(VAULT), "party.*.skills.computers=5..15:5").points
    assert skills[0].success < skills[1].success < skills[2].success
    with pytest.raises(hotsim.HotsimError, match="Write a range like"):
        hotsim.sweep(scene_of(VAULT), "rounds=5")
