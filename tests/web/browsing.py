"""What a person does in the browser, in the words that they would see."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import hotsim
from hotsim.table.shelf import Shelf
from hotsim.table.store import Store, home
from tests.conformance.test_odds import sensible_line

PHONE = {"width": 360, "height": 740, "has_touch": True}


def press(place, name):
    place.get_by_role("button", name=name).first.click()


def sit(open_page, join, name):
    phone = open_page(join, **PHONE)
    phone.get_by_role("button", name=re.compile(f"^{re.escape(name)}")).click()
    expect(phone.locator("#me h3")).to_have_text(name)
    return phone


def stored(gm):
    return hotsim.resume(int(re.search(r"/games/(\d+)", gm.url)[1]))


def edited(page):
    with Store(home()) as store:
        return Shelf(store).get(int(re.search(r"/edit/(\d+)", page.url)[1])).data


def tap(page, line):
    """The verb, if it is folded away, and then the move. By keyboard, which has no double tap."""
    button = page.locator(f'main button[name=line][value="{line}"]').last
    expect(button).to_be_attached()
    if not button.is_visible():
        button.locator("xpath=ancestor::details/summary").press("Enter")
    button.press("Enter")


def acted(gm, phones, do):
    """Does something, and waits until it is stored and every screen has caught up."""
    game = stored(gm)
    entries = len(game.log.entries)
    do()
    expect(gm.locator("#revision")).to_have_text(str(entries + 1))
    caught_up(game, gm, phones)


def caught_up(game, gm, phones):
    game.catch_up()
    expect(gm.locator("#revision")).to_have_text(str(len(game.log.entries)))
    for who, phone in phones.items():
        expect(phone.locator("#revision")).to_have_text(str(game.log.revision(who)))


def step(gm, phones):
    """The sensible next move, from the phone of whoever makes it, or else from the GM's screen."""
    game = stored(gm)
    line, pending = sensible_line(game), game.moment.pending
    page = phones.get(pending.ask.seat if pending else line.split()[0], gm)
    acted(gm, phones, lambda: tap(page, line))


def play_out(table, gm, phones):
    """To the end. Each screen taps each kind of move once, and the repeats are posted."""
    game, tapped = stored(gm), set()
    while game.moment.pending or not (game.moment.apparent or game.outcome):
        line, pending = sensible_line(game), game.moment.pending
        who, verb = (pending.ask.seat, line) if pending else [*line.split(), ""][:2]
        if (kind := (who in phones, verb)) in tapped:
            table.post(f"{gm.url}/do", line=line, revision=len(game.log.entries))
        else:
            tapped.add(kind)
            caught_up(game, gm, phones)
            step(gm, phones)
        game.catch_up()
    caught_up(game, gm, phones)


def settle(gm, phones):
    while stored(gm).moment.pending:
        step(gm, phones)


def rule(gm, verb, **fields):
    form = gm.locator(f"#rulings [data-key={verb}]")
    form.locator("summary").click()
    for label, value in fields.items():
        control = form.get_by_label(re.compile(f"^{label}", re.I)).first
        is_select = control.evaluate("it => it.matches('select')")
        control.select_option(value) if is_select else control.fill(str(value))
    form.get_by_role("button", name="Make the ruling").press("Enter")


def audit(page):
    found = Axe().run(page).response["violations"]
    assert [
        (each["id"], each["nodes"][0]["html"][:200], each["nodes"][0]["failureSummary"])
        for each in found
        if each["impact"] in ("serious", "critical")
    ] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
