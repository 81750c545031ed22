"""Characters saved by Chummer 4."""

import pytest
from defusedxml.ElementTree import fromstring

import hotsim
from hotsim.core.prep import Incoming
from hotsim.rulesets.sr4.ruleset import Shadowrun4
from tests.sr4.runs import network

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
