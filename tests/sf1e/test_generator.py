"""Generated encounters suit the party that they are made for."""

import pytest

import hotsim
from hotsim.formats.paths import with_values
from tests.conformance.test_prep import draft
from tests.sf1e.table import ADA, ALARM, BO, scene

PARTIES = {
    "untrained": [{"id": "ada"}],
    "legend": [{"id": "ada", "computers": 38, "ranks": 20}],
    "six leads": [ADA | {"id": id, "computers": 3 * n} for n, id in enumerate("abcdef")],
    "five supports": [
        ADA,
        *(
            BO | {"id": id, "skills": {skill: 9}}
            for id, skill in zip(
                "bcdef", ("bluff", "culture", "medicine", "piloting", "stealth"), strict=True
            )
        ),
    ],
}


@pytest.mark.parametrize("length", ["short", "medium", "long"])
@pytest.mark.parametrize("party", PARTIES)
def test_any_party_gets_a_sound_scene_with_a_use_for_everyones_best_skill(party, length):
    for seed in range(3):
        data = draft("sf1e", seed, length, {"party": PARTIES[party]})
        assert hotsim.check(data) == []
        supported = {skill for each in data["objectives"] for skill in each.get("support", ())}
        assert {skill for each in data["party"] for skill in each.get("skills", ())} <= supported


@pytest.mark.parametrize("end", [0, -1])
def test_turning_every_count_of_successes_stays_within_the_budget(end):
    rules = hotsim.load(draft("sf1e", 1, "short", {"party": [ADA, BO]}))
    knobs = [each for each in rules.prep().knobs(rules.scene) if each.path[-1] == "successes"]
    assert knobs
    turned = with_values(rules.scene.written(), {each.path: each.steps[end] for each in knobs})
    assert hotsim.check(turned) == []


@pytest.mark.parametrize("party", PARTIES)
def test_drafts_start_near_even_odds(party):
    drafts = (draft("sf1e", seed, "short", {"party": PARTIES[party]}) for seed in range(6))
    chances = [hotsim.odds(each, runs=50).success for each in drafts]
    assert 0.4 < sum(chances) / 6 < 0.8


def knobs_of(*objectives, **keys):
    rules = hotsim.load(scene(*objectives, **keys))
    return {each.name: list(each.steps) for each in rules.prep().knobs(rules.scene)}


@pytest.mark.parametrize(
    "idle",
    [
        ALARM,
        ALARM | {"countdown": 7, "effect": {"lose": True}},
        {"id": "root", "template": "root-access"},
        {"id": "diary", "template": "secure-data"},
    ],
)
def test_what_cannot_change_success_has_no_knob(idle):
    assert knobs_of(idle, rounds=5).keys() <= {
        "Base DC",
        *(
            f"Files: {skill} {n}"
            for skill in ("Hack", "Process")
            for n in ("DC adjustment", "successes")
        ),
    }


@pytest.mark.parametrize(
    ("order", "steps"), [("standard", [5, 4, 3, 2]), ("summary", [6, 5, 4, 3, 2])]
)
def test_a_countdown_is_turned_no_further_than_the_last_phase(order, steps):
    knobs = knobs_of(ALARM | {"countdown": 4, "effect": {"lose": True}}, rounds=5, order=order)
    assert knobs["Alarm: countdown"] == steps
    assert "Alarm: Deceive DC adjustment" in knobs
