import json

import pytest
from markdown_it import MarkdownIt

import hotsim
from tests.scripted import VAULT, scene_of

NASTY = "<b>x</b> *y* [z](u) `c` # & @UUID[a] [[/r 1d6]] {{ 7*7 }}"


def test_a_gm_sheet_has_tick_boxes_and_the_state_of_play():
    game = hotsim.play(scene_of(VAULT), save=False)
    assert "Successes ☐☐" in hotsim.export(game, "markdown")
    game.submit("ivo hack desk computers = 14")
    game.submit("end")
    sheet = hotsim.export(game, "markdown")
    for words in ("Successes ☒☐", "Rounds played ☒☐☐", "DC 21", "Siren", "Round 2 of 3"):
        assert words in sheet
    handout = hotsim.export(game, "markdown", "players")
    assert "**Successes** 1\n" in handout
    assert not any(secret in handout for secret in ("21", "Siren"))


@pytest.mark.parametrize("audience", ["gm", "players"])
def test_users_text_stays_text_in_every_format(audience):
    scene = scene_of(VAULT, name=NASTY, description="- 1. " + NASTY)
    scene["access_points"][0]["name"] = scene["party"][0]["name"] = NASTY
    journal = json.loads(hotsim.export(scene, "foundry", audience))["pages"][0]["text"]
    rendered = MarkdownIt().render(hotsim.export(scene, "markdown", audience))
    for html in (hotsim.export(scene, "html", audience), journal["content"], rendered):
        assert "&lt;b&gt;x&lt;/b&gt; *y* [z](u) `c` # &amp;" in html
        assert not any(live in html for live in ("<b>x", "<em>y", "<a ", "<code", "49"))
    assert "<p>- 1. " in rendered
    assert not any(live in journal["content"] for live in ("@UUID", "[["))
    assert journal["format"] == 1


def test_the_reference_lists_every_action():
    sheet = hotsim.export(scene_of(VAULT), "html", "reference")
    assert all(
        f"<strong>{verb.title()}</strong>" in sheet for verb in ("hack", "exploit", "notice")
    )
    assert "vault" not in sheet
