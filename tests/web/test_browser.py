"""Phones, keyboards, editors and accessibility, in a real browser."""

import json
import re

import pytest
from playwright.sync_api import expect

import hotsim
from hotsim.core.registry import ruleset, ruleset_names
from hotsim.formats.document import parse
from hotsim.formats.paths import at, with_values
from hotsim.formats.writing import to_yaml
from hotsim.table.shelf import Shelf
from hotsim.table.store import Store
from hotsim.web.drafts import Draft
from hotsim.web.site import Site
from tests.conformance.filled import filled
from tests.scripted import VAULT, scene_of
from tests.web.browsing import (
    PHONE,
    acted,
    audit,
    edited,
    play_out,
    press,
    rule,
    settle,
    sit,
    step,
    stored,
    tap,
)


@pytest.mark.parametrize("example", ["seed-vault", "salvage-auction"])
def test_a_whole_scene_with_two_phones_a_sleep_an_undo_and_a_kill(table, open_page, example):
    game = table.game(example)
    gm, (join, display) = open_page(game), table.links(game)
    phones = {c.id: sit(open_page, join, c.label) for c in stored(gm).rules.scene.party[:2]}
    television, (first, second) = open_page(display, 1920, 1080), phones.values()
    step(gm, phones)
    acted(gm, phones, lambda: tap(gm, "undo"))
    step(gm, phones)
    second.evaluate("Object.defineProperty(document, 'hidden', {value: true, configurable: true})")
    second.dispatch_event("html", "visibilitychange")
    settle(gm, {})
    acted(gm, {}, lambda: rule(gm, "tell", seat="all", text="While you slept"))
    expect(first.locator("#log")).to_contain_text("While you slept")
    expect(second.locator("#log")).not_to_contain_text("While you slept")
    second.evaluate("delete document.hidden")
    second.dispatch_event("html", "visibilitychange")
    expect(second.locator("#log")).to_contain_text("While you slept")
    table.kill()
    table.start()
    play_out(table, gm, phones)
    for page in (gm, first, second, television):
        expect(page.locator("#status")).to_contain_text(re.compile("Won|Lost"))
    expect(gm.locator("#odds")).to_contain_text(re.compile(r"(100|0)\.0%"))


def test_three_taps_with_real_dice_and_a_question_for_the_right_seat(table, open_page):
    game = table.game(scene_of(VAULT))
    mara, ivo = (sit(open_page, table.links(game)[0], who) for who in ("Mara", "Ivo"))
    mara.get_by_label("I roll real dice").check()
    mara.locator("#actions summary", has_text="Try to break in").tap()
    mara.get_by_role("button", name="hack Desk · Computers +5").tap()
    mara.wait_for_timeout(400)
    mara.locator("dialog").get_by_role("button", name="7", exact=True).tap()
    expect(ivo.locator("#log")).to_contain_text("d20 [7] + 5 = 12 (typed) failure")
    expect(ivo.locator("#prompt")).to_have_text("Waiting for Mara.")
    mara.get_by_role("button", name="Reroll").tap()
    mara.wait_for_timeout(400)
    mara.locator("dialog").get_by_role("button", name="17").tap()
    expect(mara.locator("#log")).to_contain_text("= 22 (typed) success")
    mara.goto(table.links(game)[0])
    expect(mara.locator("#me")).to_contain_text("Hero Points 0")

    gm = open_page(game)
    gm.get_by_role("link", name="Recap and close").click()
    press(gm, "Save the party like this")
    expect(gm.locator("#bar h1")).to_have_text("The party, after The vault")
    assert edited(gm)["party"][1]["hero_points"] == 0


@pytest.mark.parametrize(
    ("example", "shown"), [("tidewater-clinic", "= 3 hits (typed)"), ("quiet-ledger", "[1")]
)
def test_a_pool_or_several_dice_on_the_keypad(table, open_page, example, shown):
    game = table.game(example)
    rules = hotsim.resume().rules
    command = next(c for c in hotsim.resume().legal_moves() if c.verb in ("hack", "enter"))
    phone = sit(open_page, table.links(game)[0], rules.scene.character[command.actor].label)
    phone.get_by_label("I roll real dice").check()
    tap(phone, rules.spell(command))
    if command.verb == "enter":
        # A long action is rolled when its time is up, and the phone is asked then.
        expect(phone.locator("#log")).to_contain_text("It takes")
        table.do(game, "gm wait 5")
    keypad = phone.locator("dialog[open], .ask")
    expect(keypad).to_be_visible()
    expect(phone.locator(".keys").locator("..").locator("input:focus")).to_have_count(0)
    audit(phone)
    for die in keypad.locator(".die input").all():
        die.fill("1")
    keypad.get_by_role("button", name=re.compile("^3 hits|^Enter")).first.click()
    expect(phone.locator("#log")).to_contain_text(shown)


def test_what_a_tap_opens_or_does_is_brought_into_sight(table, open_page):
    game = table.game("seed-vault")
    phone = sit(open_page, table.links(game)[0], "Ines")
    tap(phone, "ines assess port")
    expect(phone.locator("#log .entry", has_text="Ines assesses")).to_be_in_viewport(ratio=0.9)
    gm = open_page(game)
    gm.locator("#rulings summary", has_text="Check").click()
    expect(gm.locator("#rulings [open] .primary")).to_be_in_viewport()


def test_a_double_tap_ends_one_round(table, open_page):
    gm = open_page(table.game(scene_of(VAULT)))
    gm.get_by_role("button", name="End round").dblclick(delay=60)
    expect(gm.locator(".clock")).to_have_text("Round 2 of 3")
    gm.wait_for_timeout(500)
    assert stored(gm).position.round == 2


def test_joining_acting_and_typing_a_die_by_keyboard(table, open_page):
    page = open_page(table.links(table.game(scene_of(VAULT)))[0], **PHONE)

    def tab_to(text, key="Enter"):
        name = "(document.activeElement.labels?.[0] ?? document.activeElement).innerText.trim()"
        for _ in range(40):
            if page.evaluate(
                f"document.activeElement !== document.body && {name}.startsWith({text!r})"
            ):
                return page.keyboard.press(key)
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {text}")

    tab_to("Ivo")
    expect(page.locator("#me")).to_be_visible()
    tab_to("I roll real dice", "Space")
    tab_to("Hack")
    tab_to("hack")
    expect(page.locator("dialog")).to_be_visible()
    tab_to("14")
    expect(page.get_by_role("status").filter(has_text="success")).to_contain_text("= 21")
    expect(page.locator("#nodes")).to_contain_text("Linked to Clerk")


@pytest.mark.parametrize(("scheme", "width"), [("dark", 1366), ("light", 360)])
def test_no_page_has_a_serious_accessibility_fault(table, open_page, scheme, width):
    game = table.game(scene_of(VAULT))
    table.do(game, "mara hack desk computers = 2")
    editor = table.post(f"{table.gm}/scenes/oracle-orchard/edit")["go"]
    pages = {
        table.gm: "main",
        f"{table.gm}/import": "main",
        f"{table.gm}/scenes/cargo-lift": "#report table",
        table.origin + editor: "#glance .odds",
        game: "#odds .odds",
        f"{game}/seats": "main",
        f"{game}/closing": "main",
        table.seat(game, "mara"): "#prompt button",
        **dict.fromkeys(table.links(game), "main"),
    }
    page = open_page(table.gm, width, color_scheme=scheme)
    for url, ready in pages.items():
        page.goto(url)
        page.locator(ready).first.wait_for()
        page.evaluate("document.querySelectorAll('.verb, .item').forEach(it => it.open = true)")
        audit(page)


def test_names_and_notes_stay_text(table, open_page):
    nasty = '"><img src=x onerror=alert(1)>{{7*7}}'
    scene = scene_of(VAULT, name=nasty, description=nasty, notes=nasty)
    scene["party"][0]["name"] = scene["access_points"][0]["name"] = nasty
    game, item = table.game(scene), Shelf(Store(table.home)).add("scene", scene)
    page = open_page(table.gm)
    for url in (table.gm, game, f"{game}/closing", f"{game}/seats", table.links(game)[0],
                table.seat(game, "ivo"), f"{table.gm}/edit/{item}",
                f"{table.gm}/scenes/{item}"):  # fmt: skip
        page.goto(url)
        expect(page.locator("main")).to_contain_text(nasty)
        expect(page.locator("img")).to_have_count(0)


def test_advice_for_the_gm_and_hints_only_when_allowed(table, open_page):
    game = table.game(scene_of(VAULT))
    gm, mara = open_page(game), sit(open_page, table.links(game)[0], "Mara")
    press(gm, "Advise")
    expect(gm.locator("#advice button").first).to_have_text(re.compile(r"^(Ivo|Mara): .*%$"))
    expect(mara.locator("main")).not_to_contain_text("Hint")
    rule(gm, "hints", hints="on")
    expect(mara.get_by_role("button", name="Hint: exploit")).to_be_visible()
    expect(gm.locator("#advice")).to_be_empty()


def test_a_party_and_a_scene_from_nothing_tuned_and_played(empty_table, open_page):
    table = empty_table
    gm = open_page(table.gm)

    def new(kind):
        gm.goto(table.gm)
        form = gm.locator("form", has=gm.get_by_role("button", name=f"New {kind}"))
        form.get_by_label("Rules").select_option("sf2e")
        press(form, f"New {kind}")

    new("party")
    gm.get_by_label("Name", exact=True).last.fill("Ivo")
    expect(gm.get_by_label("Id", exact=True)).to_have_value("ivo")
    gm.get_by_label("Template for Party").select_option("")
    press(gm, "Add to party")
    expect(gm.locator(".item")).to_have_count(2)
    sheet = gm.locator(".item").last
    sheet.get_by_label("Name", exact=True).fill("Zed Null")
    expect(sheet.get_by_label("Id", exact=True)).to_have_value("zed-null")
    sheet.get_by_label("New in Skills").fill("Computers")
    gm.keyboard.press("Enter")
    sheet.get_by_role("textbox", name="Computers").fill("lots")
    expect(sheet).to_contain_text("'lots' is not a whole number")
    sheet.get_by_role("textbox", name="Computers").fill("+9")
    expect(gm.locator("#side")).to_be_empty()
    gm.get_by_role("link", name="Generate a scene for them").click()
    expect(gm.locator("[name=party] :checked")).to_have_text("New party (sf2e)")
    expect(gm.get_by_label("Rules").first).to_have_value("sf2e")

    new("scene")
    expect(gm.locator("#glance")).to_contain_text("success")
    expect(gm.locator("#form")).to_contain_text("elite")
    odds, nodes = gm.locator("#glance b").inner_text(), gm.locator(".node").count()
    press(gm, "Add to countermeasures")
    expect(gm.locator(".node")).to_have_count(nodes + 1)
    press(gm, "Undo")
    expect(gm.locator(".node")).to_have_count(nodes)
    gm.get_by_role("textbox", name="Successes").fill("5")
    expect(gm.locator("#glance b")).not_to_have_text(odds)
    gm.get_by_role("link", name="Odds and tuning").click()
    press(gm, "Find the changes")
    first = gm.locator("#tuned li div").first.inner_text().splitlines()[0]
    press(gm, "Lock")
    expect(gm.locator("#tuned")).not_to_contain_text(first)
    with gm.expect_navigation():
        press(gm, re.compile("^Approve"))
    press(gm, re.compile("^Play$"))
    expect(gm.locator("#party")).to_contain_text("Zed Null")
    play_out(table, gm, {})

    gm.goto(table.gm)
    press(gm.locator("section", has_text="Your scenes"), "Delete New scene")
    gm.get_by_text("Deleted things").click()
    press(gm, "Bring back New scene")
    expect(gm.get_by_role("button", name="Play New scene")).to_be_visible()


def test_another_template_replaces_what_the_old_one_filled_in(table, open_page):
    gm = open_page(table.origin + table.post(f"{table.gm}/new", ruleset="sf1e", kind="scene")["go"])
    gm.get_by_label("Template for Objectives").select_option("Basic node")
    press(gm, "Add to objectives")
    added = gm.locator(".item", has=gm.locator(":focus")).first
    expect(added.get_by_label("Template", exact=True)).to_have_value("basic-node")
    added.get_by_label("Template", exact=True).select_option("counterhacker")
    expect(gm.locator("#side .node", has_text="ountermeasure")).to_have_count(1)


def test_long_work_shows_how_far_it_has_got(table, open_page):
    gm = open_page(f"{table.gm}/scenes/seed-vault")
    gm.evaluate("""new MutationObserver(([{ target }]) => window.shown ||= target.dataset.done)
        .observe(document.querySelector('[data-busy=Tuning]'), { attributes: true })""")
    gm.get_by_label("Success wanted").fill("20")
    press(gm, "Find the changes")
    expect(gm.locator("#tuned")).to_contain_text("success is")
    assert re.fullmatch(r"Trying changes: \d+ so far", gm.evaluate("window.shown"))


def test_two_tabs_lose_nothing_in_silence(table, open_page):
    url = table.origin + table.post(f"{table.gm}/scenes/cargo-lift/edit")["go"]
    one, two = open_page(url), open_page(url)
    one.get_by_label("Name", exact=True).first.fill("First")
    expect(one.locator("#bar h1")).to_have_text("First")
    two.get_by_label("Description", exact=True).first.fill("Second")
    expect(two.get_by_role("alert")).to_contain_text("changed in another tab")
    expect(two.get_by_label("Description", exact=True).first).to_have_value("Second")
    assert edited(one)["name"] == "First"


def test_a_dropped_file_a_backup_and_a_tool(empty_table, open_page, tmp_path):
    table = empty_table
    gm = open_page(f"{table.gm}/import")
    (file := tmp_path / "vault.yaml").write_text(VAULT)
    gm.get_by_label("Or choose a file").set_input_files(file)
    press(gm, "Save 1 scene")
    expect(gm.locator("#bar h1")).to_have_text("The vault")
    (backup := tmp_path / "all.hotsim").write_bytes(table.http.get(f"{table.gm}/backup").content)
    gm.goto(f"{table.gm}/import")
    gm.get_by_label("Or choose a file").set_input_files(backup)
    expect(gm.locator("#found")).to_contain_text("Left out 1 already here")
    gm.goto(table.gm)
    press(gm, "Tool: DCs")
    gm.get_by_label("Level", exact=True).fill("4")
    expect(gm.locator("#side")).to_contain_text("High DC 22")


def emptied(part):
    """The rows that a GM would add, with nothing typed in them."""
    if isinstance(part, list):
        return [emptied(each) for each in part if isinstance(each, dict)]
    groups = {key: emptied(each) for key, each in part.items() if isinstance(each, dict | list)}
    return groups | {key: part[key] for key in ("format", "ruleset") if key in part}


@pytest.mark.parametrize("name", ruleset_names())
def test_every_field_survives_editor_file_and_editor(table, open_page, name):
    """What each control shows is typed into an empty copy, whose file is imported again."""
    page = open_page(table.gm)
    controls = """() => [...document.querySelectorAll(':is(input, select, textarea)[data-where]')]
        .filter(it => it.dataset.toggle ? it.checked : it.value)
        .map(it => [it.dataset.where, it.dataset.toggle ?? '',
                    it.type === 'checkbox' ? String(it.checked) : it.value])"""
    for scene in filled(name):
        shelf = Shelf(Store(table.home))
        page.goto(f"{table.gm}/edit/{shelf.add('scene', scene)}")
        shown = page.evaluate(controls)
        draft = Draft(Site(shelf.store, None), shelf.add("scene", emptied(scene)))
        for where, toggle, value in shown:
            draft.data = draft.changed("toggle" if toggle else "set", where, toggle or value)
        shelf.save(draft.id, draft.data)
        file = table.http.get(f"{table.gm}/edit/{draft.id}/file").text
        ticked = {tuple(json.loads(where)) for where, toggle, _ in shown if toggle}
        assert all(sorted(at(scene, path)) == sorted(at(draft.data, path)) for path in ticked)
        scene = with_values(scene, {path: at(draft.data, path) for path in ticked})
        again, meant = (hotsim.load(each).scene.model_dump() for each in (parse(file), scene))
        assert to_yaml(again) == to_yaml(meant)
        page.goto(f"{table.gm}/import")
        page.get_by_label("Paste it here").fill(file)
        press(page, "Read it")
        with page.expect_navigation():
            press(page, "Save 1 scene")
        assert page.evaluate(controls) == shown
    for tool in ruleset(name).tools:
        page.goto(table.origin + table.post(f"{table.gm}/tool", tool=f"{name} {tool.name}")["go"])
        expect(page.locator("#bar")).to_contain_text(tool.help)
