"""What `check` says of a scene: errors with a fix, then the building guidelines as advice."""

import pytest

import hotsim
from tests.sf2e.scenes import UPLINK, office


def test_values_are_taken_as_people_write_them():
    data = office(
        ivo={
            "skills": {"Computers": "+7", "Warfare Lore": "– 1"},
            "ranks": {"COMPUTERS": "Expert"},
        },
        desk={"hack": {"Computers": "21"}, "access": "Remote"},
        siren={"effect": "Alarm and Lockout"},
    )
    scene = hotsim.load(data).scene
    assert scene.party[0].skills == {"computers": 7, "warfare-lore": -1}
    assert scene.point["desk"].hack["computers"].dc == 21
    assert scene.countermeasure["siren"].kinds == ("lockout", "alarm")


@pytest.mark.parametrize(
    ("changes", "place", "fix"),
    [
        ({"desk": {"sucesses": 2}}, "desk > sucesses", "Did you mean 'successes'?"),
        ({"desk": {"hack": {"computers": "hard"}}}, "desk > hack > computers", "in digits"),
        ({"clerk": {"checks": {"diplomcy": 18}}}, "clerk > checks", "Did you mean 'diplomacy'?"),
        ({"siren": {"effect": "lokout"}}, "siren > effect", "Did you mean 'lockout'?"),
        ({"siren": {"effect": "damage"}}, "siren > effect", "damage: 2d6+4"),
        ({"ivo": {"ranks": {"arcana": "expert"}}}, "ivo > ranks", "under 'skills'"),
        ({"ivo": {"assurance": "crafting", "level": None}}, "ivo > assurance", "level: 4"),
        ({"unhurried": True}, "unhurried", "hacking: simple"),
        ({"support_dc": 15}, "support_dc", "hacking: quick"),
        ({"clerk": {"id": "dcs"}}, "dcs > id", "another id"),
    ],
)
def test_an_error_names_the_place_and_the_fix(changes, place, fix):
    with pytest.raises(hotsim.SceneError) as error:
        hotsim.load(office(**changes))
    (problem,) = error.value.problems
    assert place in problem.place
    assert fix in problem.message


def test_a_computer_may_go_down_to_the_bottom_of_the_low_range():
    assert hotsim.check(office(desk={"hack": {"computers": 20}})) == []


@pytest.mark.parametrize(
    ("changes", "advice"),
    [
        ({"desk": {"hack": {"computers": 19}}}, "stops at 17: raise the DC by 1"),
        ({"desk": {"hack": {"computers": 26}}}, "above the elite DC"),
        ({"clerk": {"lowers": 2}}, "low for level 4, so it should lower the Hack DC by 1"),
        ({"keycard": {"checks": {"thievery": 25}}}, "should lower the Hack DC by 3"),
        ({"siren": {"disable": {"thievery": 21}}}, "high or elite: 22 to 25"),
        ({"siren": {"notice": {"perception": 22}}}, "usually below"),
        ({"siren": {"notice": {}}}, "Nothing can notice it"),
        ({"siren": {"disable": {}}}, "Nothing can disable it"),
        ({"siren": {"effect": []}}, "no effect"),
        ({"siren": {"effect": "It starts to wipe the disks."}}, "effect: [wipe, ...]"),
        ({"desk": {"countermeasures": []}}, "no countermeasure"),
        ({"type": "magic"}, "usually Hacked with Arcana"),
        ({"hacking": "simple"}, "as slowly as a complex one"),
        ({"hacking": "quick"}, "not the vulnerabilities"),
        ({"tusk": {"skills": {"piloting": 9}}}, "Tusk has nothing to do"),
        ({"ivo": {"benched": True}}, "cannot be won"),
        ({"party_level": -1}, "over 4 levels above"),
    ],
)
def test_the_guidelines_are_advice_and_never_a_refusal(changes, advice):
    (note,) = hotsim.check(office(**changes))
    assert advice in note.message


def test_a_simple_computer_may_have_one_vulnerability():
    data = office(hacking="simple", unhurried=1)
    data["access_points"] = [UPLINK]
    assert hotsim.check(data) == []


def test_the_dcs_tool_gives_a_levels_figures():
    (card,) = hotsim.tool("sf2e", "dcs", level=4, party_level=2)
    assert card.facts[0].text.startswith("Low DC 17 to 18")
    assert card.facts[-1].text.endswith("16 if simple, 80 if complex")
