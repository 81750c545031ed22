from random import Random

import pytest

import hotsim
from hotsim.core.fiction import Fiction
from hotsim.formats.scenes import load_party
from hotsim.rulesets.sf2e.prep import Prep
from tests.sf2e.scenes import UPLINK, office

PARTIES = {
    "alone": [{"skills": {"computers": 7}}],
    "no hacker": [{"skills": {"athletics": 9}}, {"skills": {"diplomacy": 8}}],
    "mystics": [{"level": 20, "skills": {"religion": 38, "perception": 33}}] * 3,
    "lopsided": [
        {"level": 12, "skills": {"computers": 26}},
        {"level": 1, "skills": {"stealth": 4}},
    ],
    "off site": [{"remote": True, "skills": {"computers": 12}}, {"skills": {"perception": 11}}],
    "untrained": [{"skills": {"computers": 0}, "ranks": {"computers": "untrained"}}],
    "six": [
        {"level": 1, "hero_points": 1, "skills": {skill: 7, "perception": 5}}
        for skill in ("computers", "arcana", "sea-lore", "deception", "medicine", "thievery")
    ],
}
SCOUT = {"diplomacy": 10, "perception": 10}


def party_of(name):
    return {"party": [{"id": f"pc{n}"} | each for n, each in enumerate(PARTIES[name])]}


def draft(name, seed, length="medium"):
    party, random = party_of(name), Random(seed)
    made = Prep().generate(load_party(party, "sf2e").party, Fiction(None, random), length, random)
    return {"ruleset": "sf2e"} | made.scene | party


@pytest.mark.parametrize("name", PARTIES)
def test_any_party_gets_a_scene_by_the_guidelines_with_a_job_for_everyone(name):
    for seed in range(12):
        data = draft(name, seed, ("short", "medium", "long")[seed % 3])
        assert hotsim.check(data) == []
        busy = {
            each.actor
            for each in hotsim.load(data).all_commands
            if each.verb in ("hack", "exploit", "support")
        }
        assert len(busy) == len(data["party"])


@pytest.mark.parametrize("name", PARTIES)
def test_a_draft_starts_near_60_percent(name):
    drafts = [draft(name, seed, length) for seed, length in enumerate(("short", "medium", "long"))]
    chances = [hotsim.odds(each, runs=200).success for each in drafts]
    assert sum(chances) / 3 == pytest.approx(0.6, abs=0.15)
    assert chances == pytest.approx([0.6] * 3, abs=0.3)


@pytest.mark.parametrize(
    ("name", "target"), [("alone", 0.9), ("lopsided", 0.3), ("no hacker", 0.6)]
)
def test_a_generated_scene_reaches_its_target_within_the_guidelines(name, target):
    built = hotsim.generate("sf2e", party_of(name), target, seed=3)
    assert hotsim.odds(built.scene, exact=True).success == pytest.approx(target, abs=0.03)
    assert hotsim.check(built.scene) == []


def test_a_party_with_no_skills_is_told_what_to_add():
    with pytest.raises(hotsim.HotsimError, match="computers: 7"):
        hotsim.generate("sf2e", {"party": [{"id": "ivo"}]})


@pytest.mark.parametrize(("dc", "target"), [(22, 0.02), (60, 0.6)])
def test_tuning_moves_a_dc_as_far_as_it_must_and_the_guidelines_stay_advice(dc, target):
    desk = {"hack": {"computers": dc}, "vulnerabilities": [], "countermeasures": []}
    tuned = hotsim.tune(office(desk=desk, rounds=6, locked=["successes"]), target)
    assert tuned.success == pytest.approx(target, abs=0.05)
    assert any("elite" in each.message for each in hotsim.check(tuned.scene)) == (target < 0.5)


def test_knobs_are_named_for_a_gm_and_run_from_easy_to_hard():
    knobs = {each.name: each for each in Prep().knobs(hotsim.load(office()).scene)}
    assert knobs["Desk: Hack DC with Computers"].steps == range(41)
    assert list(knobs["Shredder: failures to trigger"].steps)[-2:] == [2, 1]


@pytest.mark.parametrize(
    ("changes", "gone"),
    [
        ({"uplink": {"hack": {"arcana": 22}}}, ("Uplink", "Rota", "Cutoff")),
        ({"uplink": {"hack": 22, "type": "magic"}}, ("Uplink", "Rota", "Cutoff")),
        ({"ivo": {"remote": True}}, ("Desk", "Clerk", "Keycard", "Shredder")),
        ({"cutoff": {"noticed": True}}, ("Cutoff: notice",)),
        ({"cutoff": {"notice": {"arcana": 16}}}, ("Cutoff: notice", "Cutoff: disable")),
        ({"cutoff": {"notice": {}, "persistent": True}}, ("Cutoff: notice",)),
        ({"rota": {"lowers": 0}}, ("Rota",)),
    ],
)
def test_a_number_that_cannot_move_the_odds_is_no_knob(changes, gone):
    def knobs(**changes):
        scene = hotsim.load(office(UPLINK, mara={"skills": SCOUT}, **changes)).scene
        return {each.name for each in Prep().knobs(scene)}

    assert knobs(**changes) == {name for name in knobs() if not name.startswith(gone)} != knobs()


def test_every_template_fits_the_new_scene():
    prep = Prep()
    parts = {key: list(items.values()) for key, items in prep.templates.items()}
    first, *others = parts["access_points"]
    first = first | {key: parts[key] for key in ("vulnerabilities", "countermeasures")}
    data = prep.new_scene | {"ruleset": "sf2e", "access_points": [first, *others]}
    scene = hotsim.load(data | {key: parts[key] for key in ("party", "rewards")}).scene
    assert (len(scene.points), len(scene.countermeasure), len(scene.party)) == (3, 4, 4)
