"""Telling the kind of input, spreadsheets, and refusals. Each ruleset tests its own readers."""

import json
import re

import pytest

import hotsim
from hotsim.core.registry import ruleset, ruleset_names
from hotsim.formats.document import parse
from hotsim.formats.writing import to_yaml
from tests.scripted import VAULT, scene_of

SHEET = """\
Name,Level,Computers,Computers rank,Reflex,Hero Points
Zoë Vance,3,9,expert,7,1
Mara,3,-1,,,
"""
PARTY = [
    {"id": "zoë-vance", "name": "Zoë Vance", "level": 3, "skills": {"computers": 9},
     "ranks": {"computers": "expert"}, "saves": {"reflex": 7}, "hero_points": 1},
    {"id": "mara", "name": "Mara", "level": 3, "skills": {"computers": -1}},
]  # fmt: skip


@pytest.mark.parametrize(
    "content",
    [
        SHEET,
        SHEET.replace(",", ";") + "Total;6;8;;7;1",
        SHEET.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        ("Our crew,,,\n\n" + SHEET.replace("\nMara", "\n,,,,,\nMara") + "\n\n").encode("utf-8-sig"),
        "sep=;\n" + SHEET.replace(",", " ; ").replace("-1", "–1").replace("; 9", "; +9"),
        SHEET.replace("Name,Level,Computers", "NAME,level,COMPUTERS").replace("expert", "Expert"),
        "".join(f"| {row.replace(',', ' | ')} |\n" for row in SHEET.splitlines()),
    ],
    ids=range(7),
)
def test_a_spreadsheet_however_it_is_saved(content):
    (found,) = hotsim.import_text(content)
    assert (found.kind, found.data["ruleset"], found.data["party"]) == ("party", "sf2e", PARTY)


@pytest.mark.parametrize("name", ruleset_names())
def test_a_spreadsheet_for_any_ruleset(name):
    sheet = ruleset(name).prep().new_character
    cells = {}
    for key, value in sheet.items():
        if isinstance(value, dict):
            cells |= {f"{key} {inner}": item for inner, item in value.items()}
        else:
            cells[key] = ", ".join(value) if isinstance(value, list) else value
    text = "\t".join(map(str.title, cells)) + "\n" + "\t".join(map(str, cells.values()))
    (found,) = hotsim.import_text(text, name)
    model = ruleset(name).scene_model.sheet()
    assert model.model_validate(found.data["party"][0]) == model.model_validate(sheet)


def test_importing_again_updates_a_character_and_keeps_what_the_gm_added():
    old = {"ruleset": "sf2e", "party": [
        {"id": "z", "name": "Zoë Vance", "notes": "owes money",
         "skills": {"computers": 7, "stealth": 2}},
        {"id": "kit"},
    ]}  # fmt: skip
    zoe, kit, mara = hotsim.import_text(SHEET, into=old)[0].data["party"]
    assert (zoe["id"], zoe["notes"], zoe["level"]) == ("z", "owes money", 3)
    assert zoe["skills"] == {"computers": 9, "stealth": 2}
    assert (kit["id"], mara["id"]) == ("kit", "mara")


def test_ten_scenes_with_a_fault_in_the_seventh():
    scenes = [VAULT.replace("The vault", f"Vault {n + 1}") for n in range(10)]
    assert len(hotsim.import_text("---\n".join(scenes))) == 10
    scenes[6] = scenes[6].replace("dc: 21", "dc: hard")
    with pytest.raises(hotsim.SceneError, match=r"Vault 7.*desk > hack > computers > dc: 'hard'"):
        hotsim.import_text("---\n".join(scenes))


def test_a_scene_survives_export_and_import_with_its_hidden_flags():
    text = VAULT.replace("lowers: 1", "lowers: 1, hidden: true, notes: 'no'") + "hide: [degrees]\n"
    first = to_yaml(hotsim.load(scene_of(text)).scene.written())
    (found,) = hotsim.import_text(first)
    assert to_yaml(found.data) == first
    assert "hidden: true" in first
    assert hotsim.export(found.data, "html", "players") == hotsim.export(
        scene_of(text), "html", "players"
    )


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("Dear diary", "nothing that hotsim can read"),
        ("  ", "empty"),
        ('{"a": [1, 2]}', "nothing that hotsim can read"),
        (
            json.dumps({"name": "Zed", "system": {}, "prototypeToken": {"name": "Z"}}),
            "Foundry actor",
        ),
        ('{"success": true, "build": {"name": "Z', "cut off"),
        ('[{"a":' * 100_000, "cut off"),
        ("<character><name>Z", "cut off"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><character>&b;</character>', "entities"),
        ("x" * 10_000_001, "larger than the limit"),
        ("word " * 100_000, "at most 256 KB"),
        (b"%PDF-1.7", "Copy the stat block"),
        (b"PK\x03\x04", "as CSV"),
        (SHEET.replace("3,9", "three,9"), "zoë-vance > level: 'three' is not a whole number"),
        (SHEET.replace("Zoë Vance", "Vance, Zoë"), "more cells than there are headings"),
        ("Name,Notes\nZed,tall", "Say which rules"),
    ],
    ids=range(15),
)
def test_what_cannot_be_read_says_what_it_is(content, words):
    with pytest.raises(hotsim.HotsimError, match=words):
        hotsim.import_text(content)


def test_what_import_prints_passes_check():
    (party,), (scene,) = hotsim.import_text(SHEET), hotsim.import_text(hotsim.share("cargo-lift"))
    assert hotsim.check(party.data) == []
    assert ["no party yet" in note.message for note in hotsim.check(scene.data)] == [True]
    with pytest.raises(hotsim.SceneError, match="level"):
        hotsim.check(scene.data | {"level": "high"})


def test_a_scene_hides_the_same_however_it_was_made():
    """The editor saves what `written` gives, so it stands for the editor here."""
    built = hotsim.generate("sf2e", "salvage-auction", seed=3, length="short")
    blocks = hotsim.export(built.scene, "markdown").partition("## Stat block")[2]
    (pasted,) = hotsim.import_text(blocks.partition("\n## ")[0])
    made = built.scene, parse(built.yaml), hotsim.load(built.scene).scene.written(), pasted.data
    handouts = {hotsim.export(each, "html", "players", party="salvage-auction") for each in made}
    (handout,) = handouts
    secrets = [each.label for each in hotsim.load(built.scene).scene.countermeasure.values()]
    assert secrets
    assert not any(secret in handout for secret in secrets)
    assert not re.search(r"DC \d", handout)
