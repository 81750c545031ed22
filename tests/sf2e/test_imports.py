"""Character builders and Damoritosh's Arena. The fixtures only have the shape of real exports."""

import json

import pytest

import hotsim
from tests.sf2e.scenes import office


def build(**changes):
    proficiencies = {"perception": 4, "fortitude": 2, "reflex": 4, "will": 2, "classDC": 2}
    proficiencies |= {"computers": 6, "piloting": 0, "thievery": 2, "athletics": 0}
    proficiencies |= dict.fromkeys(
        "acrobatics arcana crafting deception diplomacy intimidation medicine nature occultism "  # noqa: SIM905
        "performance religion society stealth survival".split(),
        0,
    )
    abilities = {"str": 8, "dex": 16, "con": 12, "int": 19, "wis": 14, "cha": 10, "breakdown": {}}
    whole = {"name": "Quill Ten", "level": 9, "abilities": abilities, "heritage": None}
    return {"success": True, "build": whole | {"proficiencies": proficiencies} | changes}


def imported(data):
    return hotsim.import_text(json.dumps(data), "sf2e")


def sheet(**changes):
    (found,) = imported(build(**changes))
    return found.data["party"][0], found.doubts


def test_a_total_is_ability_plus_level_and_proficiency_if_trained_plus_bonuses():
    mods = {"Computers": {"Item Bonus": 2, "Untyped": 1}, "Dock Lore": {"Item Bonus": 1}}
    character, doubts = sheet(mods=mods, lores=[["Dock", 2], ["Old Wars Lore", 4]])
    wanted = {"computers": 22, "thievery": 14, "piloting": 3, "athletics": -1, "perception": 15}
    wanted |= {"dock-lore": 16, "old-wars-lore": 17}
    assert {skill: character["skills"][skill] for skill in wanted} == wanted
    assert [character["ranks"][s] for s in ("computers", "piloting")] == ["master", "untrained"]
    assert (character["id"], character["level"], doubts) == ("quill-ten", 9, [])


@pytest.mark.parametrize("mods", [[], {"Reflex": {"Item Bonus": 1}}])
def test_a_worn_resilient_rune_counts_once(mods):
    armor = [{"worn": True, "res": "greater resilient"}, {"worn": False, "res": "major resilient"}]
    assert sheet(mods=mods, armor=armor)[0]["saves"] == {"fortitude": 14, "reflex": 18, "will": 15}


def test_assurance_is_read_from_feat_rows_of_any_length():
    feats = [
        ["Assurance", "Computers"],
        ["Assurance", "Lore: Dock", "Skill Feat", 2],
        ["Assurance (Thievery)", None, "Skill Feat", 4, "Skill Feat 4", "standardChoice", None],
        ["Assurance", None, "Awarded Feat", 1],
        ["Untrained Improvisation", None],
    ]
    character, doubts = sheet(feats=feats, lores=[["Dock", 2]])
    assert character["assurance"] == ["computers", "dock-lore", "thievery"]
    assert len(doubts) == 2


def test_a_missing_computers_skill_is_reported_and_not_made_untrained():
    data = build()
    del data["build"]["proficiencies"]["computers"]
    (found,) = imported(data)
    assert "computers" not in found.data["party"][0]["skills"]
    assert "the export has no Computers" in found.doubts[0]


def test_a_level_up_replaces_an_untrained_rank_and_keeps_what_the_gm_added():
    old = {"ruleset": "sf2e", "party": [sheet()[0] | {"hero_points": 2}]}
    data = build(level=10)
    data["build"]["proficiencies"]["piloting"] = 2
    (character,) = hotsim.import_text(json.dumps(data), "sf2e", into=old)[0].data["party"]
    assert (character["skills"]["piloting"], character["ranks"]["piloting"]) == (15, "trained")
    assert character["hero_points"] == 2


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"level": "ninth"}, "level: 'ninth' is not a whole number"),
        ({"abilities": {"str": 10}}, "abilities > dex: This is missing"),
        ({"proficiencies": {"arcana": 3}}, "proficiencies > arcana: A proficiency is 0, 2"),
    ],
)
def test_a_damaged_export_names_the_field(changes, message):
    with pytest.raises(hotsim.HotsimError, match=message):
        sheet(**changes)


def encounter(name="Night shift", **changes):
    trap = {
        "id": "c",
        "name": "Tripwire",
        "failureThreshold": 2,
        "noticeDC": 17,
        "noticeSkills": ["Perception", "Mining Lore"],
        "disableSkills": [{"skill": "Thievery", "dc": 20}],
        "description": "Locks the panel and deals 2d6 fire damage (basic Reflex save DC 19).",
        "isPersistent": True,
    }
    flaw = {"id": "v", "name": "Idle miner", "skills": [{"skill": "Diplomacy", "dc": 17}]}
    point = {
        "id": "a",
        "name": "Winch panel",
        "type": "remote",
        "state": "locked",
        "position": {"x": 0, "y": 0},
        "connectedTo": [],
        "successesRequired": 2,
        "hackSkills": [{"skill": "Computers", "dc": 20, "proficiency": "expert"}],
        "vulnerabilities": [flaw | {"dcReduction": 1}],
        "countermeasures": [trap],
        "notes": "The foreman did it.",
    }
    computer = {"id": "m", "name": "Pithead", "level": 3, "type": "tech"}
    computer |= {"description": "It hides a body.", "successDescription": "The cage rises."}
    return {
        "id": "e",
        "name": name,
        "savedAt": 1,
        "computer": computer | {"accessPoints": [point | changes]},
    }


def test_an_arena_scene_keeps_its_rules_and_its_secrets():
    (found,) = imported([encounter()])
    rules = hotsim.load(found.data, party=office())
    (point,) = rules.scene.points
    (trap,) = point.countermeasures
    assert (point.access, point.successes, point.hack["computers"].rank) == ("remote", 2, "expert")
    assert point.vulnerabilities[0].checks["diplomacy"].dc == 17
    assert (trap.failures, trap.persistent, trap.kinds) == (2, True, ("lockout", "damage"))
    assert (trap.damage, trap.save, trap.notice["mining-lore"].dc) == (
        "2d6 fire",
        {"reflex": 19},
        17,
    )
    assert any("read as lockout" in doubt for doubt in found.doubts)
    handout = hotsim.export(rules, "markdown", "players")
    assert "Winch panel" in handout
    assert not any(word in handout for word in ("foreman", "a body", "cage", "Tripwire", "Night"))


def test_one_scene_a_bundle_and_yaml_give_the_same():
    (wanted,) = imported([encounter()])
    as_yaml = "- name: Night shift\n  computer:\n" + "".join(
        f"    {key}: {json.dumps(value)}\n" for key, value in encounter()["computer"].items()
    )
    assert hotsim.import_text(as_yaml, "sf2e")[0].data == wanted.data
    for data in (encounter(), {"name": "Tuesday", "hacking": [encounter()]}):
        assert imported(data)[0].data == wanted.data


@pytest.mark.parametrize(
    ("changes", "doubt"),
    [
        ({"successesRequired": None}, "so 1 is used"),
        ({"hackSkills": [], "dc": 21}, "the usual ones"),
        ({"hackSkills": []}, "high DC, 20"),
        ({"type": "magical"}, "taken as physical"),
        ({"cumulative": {"target": 9, "current": 0}}, "cumulative"),
        ({"state": "breached"}, "starts afresh"),
    ],
)
def test_what_an_arena_scene_leaves_open_is_reported(changes, doubt):
    assert any(doubt in each for each in imported([encounter(**changes)])[0].doubts)


def test_a_fault_in_the_seventh_of_ten_names_the_scene_and_the_field():
    scenes = [encounter(f"Shift {number}") for number in range(1, 11)]
    assert len(imported(scenes)) == 10
    scenes[6] = encounter("Shift 7", hackSkills=[{"skill": "Computers", "dc": "hard"}])
    with pytest.raises(hotsim.HotsimError, match=r"Scene 7, 'Shift 7'.*hackSkills.*dc: 'hard'"):
        imported(scenes)
