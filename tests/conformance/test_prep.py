"""What every ruleset owes a GM before play: templates, a generator, tuning and sheets."""

import json
from functools import reduce
from itertools import combinations_with_replacement, product
from random import Random

import pytest

import hotsim
from hotsim.core.fiction import Fiction, themes
from hotsim.core.registry import ruleset
from hotsim.core.scene import things
from hotsim.formats.document import parse
from hotsim.formats.paths import at, with_values
from hotsim.formats.scenes import load_party
from hotsim.prep.dials import Dials
from tests.conformance.playing import every_ruleset, sample


def party_of(name, seed):
    return {"party": sample(name, seed)["party"]}


def draft(name, seed, length="medium", party=None):
    party, random = party or party_of(name, seed), Random(seed)
    characters = load_party(party, name).party
    fiction = Fiction(None, random, [each.id for each in characters])
    scene, starts = ruleset(name).prep().generate(characters, fiction, length, random)
    sheets = [
        {key: value for key, value in sheet.items() if key != "start"}
        | ({"start": starts[sheet["id"]]} if starts.get(sheet["id"]) else {})
        for sheet in party["party"]
    ]
    return {"ruleset": name} | scene | {"party": sheets}


@every_ruleset
def test_the_editor_starts_from_a_scene_that_plays(name):
    prep = ruleset(name).prep()
    rules = hotsim.load({"ruleset": name, "party": [prep.new_character]} | prep.new_scene)
    assert 0.02 < hotsim.odds(rules, runs=500).success <= 1
    assert all(isinstance(text, str) for text in prep.guidance(rules.scene).values())
    assert all("id" in item for items in prep.templates.values() for item in items.values())


@every_ruleset
@pytest.mark.parametrize("length", ["short", "medium", "long"])
def test_drafts_draw_no_advice(name, length):
    for seed in range(6):
        assert hotsim.check(draft(name, seed, length)) == []


@every_ruleset
def test_twenty_seeds_differ_in_structure(name):
    def structure(value):
        if isinstance(value, dict):
            prose = ("id", "name", "description", "notes", "success", "critical", "party")
            return {key: structure(item) for key, item in value.items() if key not in prose}
        if isinstance(value, list):
            return [structure(item) for item in value]
        return value if not isinstance(value, str) or " " not in value else ""

    drafts = [draft(name, seed, party=party_of(name, 0)) for seed in range(20)]
    assert len({json.dumps(structure(each)) for each in drafts}) == 20
    assert len({each["name"] for each in drafts}) >= 8


@every_ruleset
@pytest.mark.parametrize("seed", range(3))
def test_every_knob_turns_to_both_ends(name, seed):
    for data in (draft(name, seed), sample(name, seed)):
        scene = hotsim.load(data).scene
        knobs = list(ruleset(name).prep().knobs(scene))
        assert len({knob.path for knob in knobs}) == len({k.name for k in knobs}) == len(knobs) > 0
        for knob in knobs:
            assert knob.path[0] not in ("party", "goal")
            assert knob.value in knob.steps
            assert at(scene.written(), knob.path) in (None, knob.value)
            for step in (knob.steps[0], knob.steps[-1]):
                turned = hotsim.load(with_values(scene.written(), {knob.path: step})).scene
                assert [t.id for _, t in things(turned)] == [t.id for _, t in things(scene)]


@every_ruleset
@pytest.mark.parametrize(("seed", "target"), [(1, 0.35), (2, 0.85)])
def test_generate_lands_on_its_target(name, seed, target):
    party = party_of(name, seed)
    built = hotsim.generate(name, party, target, seed=seed, length="short")
    assert built.reached
    written = parse(built.yaml)
    odds = hotsim.odds(written, seed=987)
    assert odds.success == pytest.approx(target, abs=0.03 + odds.margin)
    assert [each | {"start": None} for each in written.typed()["party"]] == [
        each | {"start": None} for each in party["party"]
    ]


@every_ruleset
def test_a_generated_scene_gives_each_of_four_something_to_do(name):
    sheet = ruleset(name).prep().new_character
    party = {"party": [sheet | {"id": id} for id in ("ash", "bex", "cy", "dov")]}
    assert hotsim.odds(hotsim.generate(name, party, seed=1).scene, runs=400).remarks() == []


def fewest_steps(rules, target):
    """By trying every list of up to two."""
    dials = Dials(rules, 0, None)
    turns = list(product(range(len(dials.knobs)), (-1, 1)))
    for steps in range(3):
        for chosen in combinations_with_replacement(turns, steps):
            setting = reduce(lambda at, turn: dials.turned(at, *turn), chosen, dials.rest)
            if abs(dials.read(setting, 20_000).chance - target) <= 0.02:
                return steps
    return None


@every_ruleset
def test_tuning_takes_no_more_steps_than_brute_force(name):
    for seed in range(4):
        rules, random = hotsim.load(sample(name, seed, "tiny")), Random(seed)
        dials = Dials(rules, 0, None)
        setting = dials.rest
        for knob in random.choices(range(len(dials.knobs)), k=2):
            setting = dials.turned(setting, knob, random.choice((-1, 1)))
        target = dials.read(setting, 20_000).chance
        built = hotsim.tune(rules, round(target, 6))
        assert built.reached
        assert sum(each.steps for each in built.changes) <= fewest_steps(rules, target)


@every_ruleset
def test_tuning_an_example_keeps_its_party_and_comments(name):
    example = next(each.name for each in hotsim.list_examples() if each.ruleset == name)
    before = hotsim.load(example).scene
    built = hotsim.tune(example, 0.2 if hotsim.odds(example, runs=500).success > 0.45 else 0.7)
    after = hotsim.load(parse(built.yaml)).scene
    assert built.changes
    assert abs(built.success - built.target) < abs(built.before - built.target)
    assert after.party == before.party
    assert after.model_dump() == hotsim.load(built.scene).scene.model_dump()
    assert built.yaml.splitlines()[0] == hotsim.api.scenes.document(example).text.splitlines()[0]


@every_ruleset
@pytest.mark.parametrize("to", ["html", "markdown", "foundry"])
def test_a_handout_is_the_same_with_and_without_the_secrets(name, to):
    for seed in range(3):
        scene = sample(name, seed)
        twin = ruleset(name).twin(scene, Random(seed))
        assert hotsim.export(scene, to, "players") == hotsim.export(twin, to, "players")
        assert hotsim.export(scene, to, "gm") != hotsim.export(twin, to, "gm")


@every_ruleset
def test_a_shared_scene_imports_whole_without_its_party(name):
    for example in (each.name for each in hotsim.list_examples() if each.ruleset == name):
        (found,) = hotsim.import_text(hotsim.share(example))
        assert "party" not in found.data
        again = hotsim.load(found.data, party=example)
        assert again.scene.model_dump() == hotsim.load(example).scene.model_dump()


@every_ruleset
def test_no_name_in_any_theme_takes_an_id_that_the_ruleset_keeps_for_itself(name):
    party = {"party": [ruleset(name).prep().new_character]}
    drafts = (draft(name, seed, "long", party) for seed in range(90))
    jobs = {job["name"] for theme in themes().values() for job in theme["jobs"]}
    assert {hotsim.load(each).scene.name for each in drafts} == jobs
