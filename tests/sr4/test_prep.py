"""Chummer 4 characters, generated runs, knobs and stat blocks."""

from random import Random

import pytest
from defusedxml.ElementTree import fromstring

import hotsim
from hotsim.core.prep import Incoming
from hotsim.formats.paths import with_values
from hotsim.rulesets.sr4.ruleset import Shadowrun4
from tests.conformance.test_prep import draft
from tests.sr4.runs import NYX, SPIDER, network
from tests.sr4.test_defence import SCENE as DEFENCE

PREP = Shadowrun4.prep()


def tag(name, /, *children, **texts):
    inner = "".join(f"<{key}>{value}</{key}>" for key, value in texts.items())
    return f"<{name}>{inner}{''.join(children)}</{name}>"


def commlink(*systems, **texts):
    parts = (tag("gear", category="Commlink Upgrade", system=each) for each in systems)
    return tag("gear", tag("children", *parts), **{"category": "Commlink"} | texts)


def chummer(*more, logic=7, **texts):
    totals = {"BOD": 2, "REA": 3, "LOG": logic, "WIL": 5, "EDG": 1}
    ratings = {"Hacking": 5, "Cybercombat": 2, "Computer": 0, "Pistols": 4, "Pilot Aircraft": 3}
    attributes = (tag("attribute", name=k, value=1, totalvalue=v) for k, v in totals.items())
    skills = [tag("skill", name=k, rating=v, totalvalue=v + 7) for k, v in ratings.items()]
    skills.append(tag("skill", name="Hacking", rating=1, knowledge="True"))
    return tag(
        "character",
        tag("attributes", *attributes),
        tag("skills", *skills),
        *more,
        **{"name": "Ada Quill"} | texts,
    )


def imported(text):
    (found,) = PREP.read(Incoming(text, xml=fromstring(text)))
    return found.data["party"][0], " ".join(found.doubts)


def test_attributes_are_totals_and_skills_are_ratings():
    sheet, doubts = imported(chummer(tag("gears", commlink(2)), stuncmfilled=3))
    assert sheet == {
        "id": "ada-quill",
        "name": "Ada Quill",
        "logic": 7,
        "willpower": 5,
        "body": 2,
        "reaction": 3,
        "edge": 1,
        "comlink": 2,
        "skills": {"hacking": 5, "matrix-combat": 2, "vehicle": 3},
        "stun": 3,
    }
    assert not doubts


@pytest.mark.parametrize(
    ("gear", "system"),
    [
        (tag("gears", commlink(2, 5), commlink(3)), 5),
        (tag("gears", commlink(system=4)), 4),
        (tag("gears", commlink(3, category="Custom", iscommlink="True")), 3),
        (tag("armors", tag("armor", tag("gears", commlink(3)))), 3),
        (tag("cyberwares", tag("cyberware", tag("gears", commlink(6)), name="Commlink")), 6),
        (tag("gears", commlink(1), tag("gear", category="Commlink Operating System", system=4)), 1),
        (tag("vehicles", tag("vehicle", tag("gears", commlink(5)))), None),
        (tag("cyberwares", tag("cyberware", name="Commlink")), None),
    ],
)
def test_system_is_the_best_on_a_commlink_of_their_own(gear, system):
    sheet, doubts = imported(chummer(gear))
    assert sheet.get("comlink") == system
    assert ("has no comlink" in doubts) == (system is None)


def test_a_street_name_comes_first_and_is_never_a_command():
    assert imported(chummer(alias="Undo"))[0]["id"] == "undo-1"


def test_a_skill_group_gives_its_rating_to_its_skills_unless_it_is_broken():
    cracking = tag("skillgroup", name="Cracking", rating=3, broken="False")
    electronics = tag("skillgroup", name="Electronics", rating=4, broken="True")
    sheet, _ = imported(chummer(tag("skillgroups", cracking, electronics)))
    expected = {"hacking": 5, "matrix-combat": 3, "electronic-warfare": 3, "vehicle": 3}
    assert sheet["skills"] == expected


def test_overflow_imports_as_a_full_track():
    assert imported(chummer(physicalcmfilled=18))[0]["physical"] == 9


def test_a_file_as_chummer_saves_it_imports(tmp_path):
    file = tmp_path / "ada.chum"
    file.write_text('<?xml version="1.0" encoding="utf-16"?>' + chummer(), encoding="utf-16")
    (found,) = hotsim.import_file(file, "sr4")
    assert hotsim.load(network(), party=found.data).scene.party[0].dice["hacking"] == 12


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (chummer(logic="lots"), "not a whole number"),
        (chummer(logic=""), "no total for Ada Quill's LOG"),
        (chummer(gameedition="SR5"), "Chummer 5"),
    ],
)
def test_a_file_that_cannot_be_used_says_why(text, message):
    with pytest.raises(hotsim.HotsimError, match=message):
        imported(text)


def test_other_xml_is_left_alone():
    assert not PREP.read(Incoming("<svg/>", xml=fromstring("<svg/>")))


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


@pytest.mark.parametrize("scene", [network(defenders=[SPIDER], rounds=2), DEFENCE])
def test_knobs_run_from_easy_to_hard_for_the_party(scene):
    loaded = hotsim.load(scene).scene
    for knob in PREP.knobs(loaded):
        easy, hard = (
            hotsim.odds(with_values(loaded.written(), {knob.path: step}), runs=600).success
            for step in (knob.steps[0], knob.steps[-1])
        )
        assert easy > hard - 0.06, knob.name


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
