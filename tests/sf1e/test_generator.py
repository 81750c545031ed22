"""Generated encounters suit the party that they are made for."""

import pytest

import hotsim
from hotsim.formats.paths import with_values
from tests.conformance.test_prep import draft
from tests.sf1e.table import ADA, BO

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
