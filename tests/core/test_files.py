"""Scene, party and plan files, as people really save and type them."""

import json

import pytest

import hotsim
from tests.scripted import VAULT, scene_of

CLEAN = hotsim.load(scene_of(VAULT)).scene


def loaded(tmp_path, content):
    file = tmp_path / "scene.yaml"
    file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return hotsim.load(file).scene


@pytest.mark.parametrize(
    "content",
    [
        VAULT.encode("utf-8-sig"),
        VAULT.encode("utf-16"),
        VAULT.replace("\n", "\r\n"),
        VAULT.replace("computers: 7", "Computers: +7").replace("dc: 21", 'DC: "21"'),
        VAULT.replace("access_points", "Access Points").replace("physical", "Physical"),
        VAULT.replace("hero_points", "hero–points").replace("sf2e", "SF2E"),
        VAULT.replace("  - id: desk", "\xa0\xa0- id: Desk").replace("alarm", "ALARM"),
        f"```yaml\n{VAULT}rewards:\n```\n",
        json.dumps(scene_of(VAULT), indent="\t"),
    ],
    ids=range(9),
)
def test_an_ordinary_file_is_the_same_as_a_clean_one(tmp_path, content):
    assert loaded(tmp_path, content).model_dump() == CLEAN.model_dump()


@pytest.mark.parametrize("name", ["no", "007", "1.10", "2027-01-02", "Zoë’s café", "[b]🙂"])
def test_text_stays_text(tmp_path, name):
    plain = name if name[0] != "[" else json.dumps(name)
    assert loaded(tmp_path, VAULT.replace("The vault", plain)).name == name


def test_any_dash_is_a_minus(tmp_path):
    scene = loaded(tmp_path, VAULT.replace("perception: 6", "perception: −1"))
    assert scene.party[0].skills["perception"] == -1


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("successes: 2", "sucesses: 2", 12, "Did you mean 'successes'?"),
        ("dc: 21", "dc: hard", 13, "desk > hack > computers > dc: 'hard' is not a whole number"),
        ("rank: trained", "rank: traned", 13, "Did you mean 'trained'?"),
        ("id: clerk", "id: ivo", 15, "used twice"),
        ("id: ivo", "id: end", 7, "a command at the table"),
        ("level: 3\nrounds", "rounds", 2, "The key 'level' is missing"),
        ("rounds: 3", "rounds: 3\nrounds: 4", 6, "given twice"),
        ("rounds: 3", "rounds: 3\nRounds: 4", 6, "given twice"),
        ("rounds: 3", "rounds: 0", 5, "The least is 1"),
        ("ruleset: sf2e", "ruleset: sf3e", 2, "Did you mean"),
        ("ruleset: sf2e", "ruleset: sf2e\nformat: 2", 3, "newer hotsim"),
        ("name: The vault", "name: Act 2: the vault", 3, "put quotes around"),
        ("    access: physical", "\taccess: physical", 11, "not tabs"),
        ("lowers: 1}", "lowers: 1", 16, "opens on line 15"),
    ],
)
def test_a_mistake_is_placed_and_comes_with_a_fix(tmp_path, old, new, line, words):
    with pytest.raises(hotsim.SceneError) as error:
        loaded(tmp_path, VAULT.replace(old, new))
    (problem,) = error.value.problems
    assert (problem.file, problem.line) == (str(tmp_path / "scene.yaml"), line)
    assert words in str(problem)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "not a scene"),
        ("- a list", "not a scene"),
        ("a: &a [*a]", "nested more than"),
        (VAULT.replace("Ivo", "Ivö").encode("cp1252"), "Save it as UTF-8"),
    ],
    ids=range(4),
)
def test_what_is_no_scene_is_refused(tmp_path, content, words):
    with pytest.raises(hotsim.HotsimError, match=words):
        loaded(tmp_path, content)


def test_aliases_and_merges_work(tmp_path):
    text = VAULT.replace("- {id: ivo,", "- &ivo {id: ivo,").replace(
        "access_points:", "  - {<<: *ivo, id: twin}\naccess_points:"
    )
    first, _, twin = loaded(tmp_path, text).party
    assert (twin.id, twin.skills) == ("twin", first.skills)


def test_a_party_file_replaces_the_party_and_owns_its_errors(tmp_path):
    party = tmp_path / "party.yaml"
    party.write_text("party:\n  - {id: zed, skills: {computers: 30}}\n")
    assert hotsim.odds(scene_of(VAULT), party=party).success > 0.99
    party.write_text("party:\n  - {id: zed, skills: {computers: lots}}\n")
    with pytest.raises(hotsim.SceneError, match=r"party.yaml:2: party > zed > skills"):
        hotsim.load(scene_of(VAULT), party)
    with pytest.raises(hotsim.SceneError, match="This party is for 'sr4'"):
        hotsim.load(scene_of(VAULT), {"ruleset": "sr4", "party": [{"id": "a"}]})


def test_a_plan_from_notepad(tmp_path):
    clean = ["mara exploit clerk diplomacy x1", "ivo hack desk computers"]
    plan = tmp_path / "plan.txt"
    plan.write_text(
        "# first\r\nMara  Exploit clerk Diplomacy ×1\r\n\r\nIVO hack desk computers", "utf-16"
    )
    assert hotsim.odds(scene_of(VAULT), plan) == hotsim.odds(scene_of(VAULT), clean)
    plan.write_text("ivo hack desk computers\nivo hack dsk computers\n")
    with pytest.raises(hotsim.SceneError, match=r"plan.txt:2: .*Did you mean 'desk'"):
        hotsim.odds(scene_of(VAULT), plan)
