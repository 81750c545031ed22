"""A GM's whole week, in a real browser, for every ruleset."""

import re

import pytest
from playwright.sync_api import expect

import hotsim
from hotsim.core.registry import ruleset, ruleset_names
from hotsim.formats.writing import to_yaml
from hotsim.table.screen import screen
from tests.web.browsing import acted, play_out, press, rule, settle, sit, step, stored, tap
from tests.web.table import Table

# For the rulesets that read stat blocks, a line that they cannot use.
STRAY = {"sf1e": "\nResolve Sing (loudly)", "sf2e": "\nVulnerabilities ask the janitor nicely"}


@pytest.fixture
def table(home):
    """A game started from a page draws its own seed. Fix it, so that the story is repeatable."""
    program = (
        "import secrets; secrets.randbits = lambda bits: 1\n"
        "from hotsim.cli.main import main; main()"
    )
    with Table(home, program=("-c", program)) as running:
        yield running
    assert "Traceback" not in running.complaints()


def four_characters(name):
    sheet = ruleset(name).prep().new_character
    return [sheet | {"id": who.lower(), "name": who} for who in ("Ash", "Bex", "Cy", "Dov")]


def paste(gm, table, text):
    gm.goto(f"{table.gm}/import")
    gm.get_by_label("Paste it here").fill(text)
    press(gm, "Read it")


@pytest.mark.parametrize("name", ruleset_names())
def test_a_gms_week(table, open_page, home, name):
    # First try: a bundled scene, with no file to write.
    example = next(each for each in hotsim.list_examples() if each.ruleset == name)
    gm = open_page(table.gm)
    press(gm, f"Play {example.title}")
    expect(gm.locator("#status h1")).to_have_text(example.title)
    step(gm, {})

    # Prep: four characters, once, and then a scene.
    party = {"ruleset": name, "name": "The crew", "party": four_characters(name)}
    paste(gm, table, to_yaml(party))
    press(gm, "Save the characters")
    expect(gm.locator("#bar h1")).to_have_text("The crew")
    prep = ruleset(name).prep()
    if name in STRAY:
        blocks = prep.stat_blocks(hotsim.load(party | prep.new_scene).scene)
        text = "\n".join(
            f"{b.heading} {b.tag}\n" + "\n".join(map(" ".join, b.entries)) for b in blocks
        )
        paste(gm, table, text + STRAY[name])
        expect(gm.locator("#found")).to_contain_text("Understood as")
        expect(gm.locator("#found")).to_contain_text("Not understood")
        press(gm, "Save 1 scene")
    else:
        gm.goto(table.gm)
        form = gm.locator("form", has=gm.get_by_role("button", name="New scene"))
        form.get_by_label("Rules").select_option(name)
        press(form, "New scene")
    gm.get_by_label("Name", exact=True).first.fill("Friday's job")
    gm.get_by_label("Rounds", exact=True).first.fill(str(prep.new_scene.get("rounds") or 4))
    expect(gm.locator("#bar h1")).to_have_text("Friday's job")
    expect(gm.locator("#glance")).to_contain_text("success")

    # Tuning.
    gm.get_by_role("link", name="Odds and tuning").click()
    expect(gm.locator("#report")).to_contain_text("What each character does")
    before = float(gm.locator("#report .odds b").inner_text().strip("<>%"))
    target = 70 if abs(before - 70) > 5 else 50
    gm.get_by_label("Success wanted").fill(str(target))
    press(gm, "Find the changes")
    promised = float(re.search(r"success is ([\d.]+)%", gm.locator("#tuned p b").inner_text())[1])
    assert abs(promised - target) < abs(before - target)
    with gm.expect_navigation():
        press(gm, re.compile("^Approve"))
    after = float(gm.locator("#report .odds b").inner_text().strip("%"))
    assert after == pytest.approx(promised, abs=3)
    odds_page = gm.url

    # Rehearsal: a dry run, through a player's eyes, and a sheet to print.
    saved = hotsim.games()
    press(gm, "Dry run")
    expect(gm.locator(".top")).to_contain_text("Dry run: nothing is saved")
    gm.get_by_text("See as").click()
    gm.get_by_role("link", name="Ash").click()
    expect(gm.locator("#me h3")).to_have_text("Ash")
    expect(gm.locator("main .secret")).to_have_count(0)
    assert hotsim.games() == saved
    gm.goto(f"{odds_page}/sheet?to=html&audience=gm")
    expect(gm.locator("main")).to_contain_text("☐")

    # Seating: two phones, and the GM acts for the others.
    gm.goto(odds_page)
    press(gm, re.compile("^Play$"))
    gm.get_by_role("link", name="Seat the players").click()
    join = gm.locator("#join").inner_text()
    gm.get_by_role("link", name="Back to the game").click()
    phones = {who.lower(): sit(open_page, join, who) for who in ("Ash", "Bex")}
    settle(gm, phones)

    # The hack, and a mistake: one undo.
    before = stored(gm).position
    step(gm, phones)
    acted(gm, phones, lambda: tap(gm, "undo"))
    assert stored(gm).position == before

    # A phone sleeps, and comes back to the same seat with what it missed.
    phones["bex"].context.set_offline(True)
    phones["bex"].evaluate("stream.close()")
    acted(gm, {}, lambda: rule(gm, "tell", seat="bex", text="The code is <b>1234</b>"))
    expect(phones["bex"].locator("#log")).not_to_contain_text("1234")
    phones["bex"].context.set_offline(False)
    expect(phones["bex"].locator("#log")).to_contain_text("The code is <b>1234</b>")
    expect(phones["ash"].locator("#log")).not_to_contain_text("1234")

    # Improvising: a bonus, an edit in mid-round, and a door that nobody prepared.
    acted(gm, phones, lambda: rule(gm, "bonus", character="ash", amount=2))
    expect(phones["ash"].locator("#log .entry").first).to_contain_text("Ruling")
    game = gm.url
    press(gm, "Edit scene")
    gm.get_by_label("Name", exact=True).first.fill("Friday's real job")
    press(gm, "Apply to the game")
    expect(phones["ash"].locator("#status h1")).to_have_text("Friday's real job")
    gm.get_by_text("Unplanned door").click()
    press(gm, "Fair")
    gm.get_by_text("Other games").wait_for()
    expect(gm).not_to_have_url(game)
    assert [each.id for each in stored(gm).rules.scene.party] == ["ash", "bex", "cy", "dov"]
    door = stored(gm).rules.scene.name
    for title in (door, "Friday's real job"):
        phones["ash"].get_by_role("link", name=title).click()
        expect(phones["ash"].locator("#status h1")).to_have_text(title)
        expect(phones["ash"].locator("#me h3")).to_have_text("Ash")
    gm.goto(game)

    # The laptop is shut in mid-round. Next week, it is all there.
    step(gm, phones)
    shown = screen(stored(gm), "gm")
    table.kill()
    expect(phones["ash"].locator("#link")).to_contain_text("Reconnecting")
    table.start()
    for page in (gm, *phones.values()):
        expect(page.locator("#link")).to_be_empty()
    assert screen(stored(gm), "gm") == shown
    play_out(table, gm, phones)

    gm.get_by_role("link", name="Recap and close").click()
    recap = gm.locator("#recap").input_value()
    assert recap.startswith("Friday's real job")
    assert "1234" not in recap
    assert not re.search(r"\bDC \d", recap)
    press(gm, "Close the scene")
    expect(phones["ash"].locator("#status")).to_contain_text("The scene is closed")
