"""What every ruleset owes a GM's files: each field survives, and each secret stays one."""

import json
import re
from random import Random

import pytest

import hotsim
from hotsim.core.events import DISPLAY, GM
from hotsim.core.registry import ruleset
from hotsim.formats.forms import fields_of, shape_of
from hotsim.formats.paths import with_values
from hotsim.formats.writing import to_yaml
from hotsim.sheets.export import boxes
from hotsim.table.screen import moves, screen
from hotsim.table.shelf import Shelf
from hotsim.table.store import Store, home
from tests.conformance.filled import every_field, filled, filled_fields, parts_of
from tests.conformance.playing import every_ruleset, random_line, random_play, sample, settle


def sheets(scene):
    return [hotsim.export(scene, "html", audience) for audience in ("gm", "players")]


@every_ruleset
def test_the_filled_scenes_leave_no_field_at_its_default(name):
    covered = set().union(*(filled_fields(hotsim.load(each).scene) for each in filled(name)))
    assert covered == every_field(ruleset(name).scene_model)


@every_ruleset
def test_every_field_survives_export_import_and_export(name):
    for scene in filled(name):
        first = to_yaml(scene)
        for text in (first, json.dumps(scene), first.replace("\n", "\r\n").encode("utf-16")):
            (found,) = hotsim.import_text(text)
            assert (found.data, to_yaml(found.data)) == (scene, first)
        (shared,) = hotsim.import_text(hotsim.share(scene))
        assert hotsim.load(shared.data, scene).scene.written() == scene


@every_ruleset
def test_every_field_survives_a_backup_and_a_clean_install(name, tmp_path, monkeypatch):
    scenes = filled(name)
    games = [hotsim.play(scene, seed=1) for scene in scenes]
    for scene, game in zip(scenes, games, strict=True):
        list(random_play(game, 1, steps=10))
        Shelf(game.store).add("scene", scene)
    hotsim.backup(tmp_path / "all")
    monkeypatch.setenv("HOTSIM_HOME", str(tmp_path / "clean"))
    hotsim.restore(tmp_path / "all")
    for scene, game in zip(scenes, games, strict=True):
        item, moved = Shelf(Store(home())).get(game.id), hotsim.resume(game.id)
        assert to_yaml(item.data) == to_yaml(scene)
        assert moved.rules.scene.written() == game.rules.scene.written()
        assert (moved.lines(), sheets(moved)) == (game.lines(), sheets(game))


@every_ruleset
def test_prose_is_the_gms_unless_it_is_a_description(name):
    """So a new field of text is a secret until a ruleset chooses to show it."""
    for scene in filled(name):
        marks = {
            (*path, key): f"mark-{key}-mark"
            for path, part in parts_of(hotsim.load(scene).scene)
            for key, field in fields_of(type(part)).items()
            if shape_of(field).kind == "prose"
        }
        game = hotsim.play(with_values(scene, marks), seed=1, save=False)
        settle(game)
        seats = (*game.rules.scene.character, DISPLAY)
        told = [(screen(game, seat), moves(game, seat), game.lines(seat)) for seat in seats]
        gms, handout = sheets(game)
        assert set(re.findall(r"mark-(\w+)-mark", f"{told} {handout}")) == {"description"}
        assert "mark-notes-mark" in gms


@every_ruleset
def test_a_fault_in_the_seventh_of_ten_scenes_names_the_scene_the_field_and_the_line(name):
    scenes = [filled(name)[0] | {"name": f"Job {n + 1}"} for n in range(10)]
    where = next(
        (*path, key)
        for path, part in parts_of(hotsim.load(scenes[6]).scene)
        for key in fields_of(type(part))
        if key in ("dc", "system") and shape_of(fields_of(type(part))[key]).kind == "number"
    )
    spoilt = [*scenes[:6], with_values(scenes[6], {where: "hard"}), *scenes[7:]]
    text = "---\n".join(map(to_yaml, spoilt))
    with pytest.raises(hotsim.SceneError, match=f"Job 7 > .*{where[-1]}: 'hard'") as error:
        hotsim.import_text(text)
    assert f"{where[-1]}: hard" in text.splitlines()[error.value.problems[0].line - 1]
    assert [each.data for each in hotsim.import_text("---\n".join(map(to_yaml, scenes)))] == scenes


@every_ruleset
def test_sheets_follow_the_play_in_black_and_white_and_a_handout_keeps_the_secrets(name):
    compared = 0
    for seed in range(4):
        scene, random = sample(name, seed), Random(seed)
        twins = scene, ruleset(name).twin(scene, Random(seed))
        one, two = games = [hotsim.play(each, seed=seed, save=False) for each in twins]
        before = hotsim.export(one)
        for _ in range(8):
            for game in games:
                settle(game)
            if one.lines(DISPLAY) != two.lines(DISPLAY):
                break
            assert hotsim.export(one, "html", "players") == hotsim.export(two, "html", "players")
            compared += 1
            line = random_line(one, random)
            for game in games:
                game.submit(line)
        settle(one)
        one.submit("gm round 2")
        during, now = hotsim.export(one, "markdown"), screen(one, GM)
        assert ("☐" in before, "played ☒" in during, now.clock in during) == (True, True, True)
        for card in (*now.view.nodes, *now.view.party):
            assert all(f"{m.label} {boxes(m)}" in during.replace("\\", "") for m in card.meters)
        style = re.search("<style>(.*)</style>", before, re.S)[1]
        assert set(re.findall(r"(?:color|background): ([^;]+)", style)) == {"#000", "#fff"}
    assert compared >= 8
