"""The ways in which tools like this one fail at the table, tried over HTTP and in a browser."""

import html
import re
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

import hotsim
from hotsim.core.events import GM
from hotsim.core.registry import ruleset
from hotsim.formats.document import parse
from hotsim.formats.paths import at, with_item, with_values
from hotsim.formats.writing import to_yaml
from hotsim.table.screen import screen
from hotsim.table.shelf import Shelf
from hotsim.table.store import Store
from tests.conformance.playing import every_ruleset
from tests.web.browsing import PHONE, audit, sit

ICE = {"id": "ghost", "level": 2, "ranks": 4, "hidden": True, "programs": {"killer": 2}}
# For each ruleset: a scene, the path to its hidden number, and a move that is rolled against it.
SCENES = {
    "futurepath": (
        {"ship": [{"id": "helm", "function": "scan", "dc": 30}], "goal": "helm"},
        ("ship", 0, "dc"),
        "hacker assist helm",
    ),
    "sf1e": (
        {"cr": 1, "goal": "resolve files", "objectives": [
            {"id": "gate", "template": "basic-node", "dc": 30, "links": ["files"]},
            {"id": "files", "template": "secure-data"}]},
        ("objectives", 0, "dc"),
        "hacker resolve gate hack",
    ),
    "sf2e": (
        {"level": 1, "access_points": [
            {"id": "desk", "successes": 2, "hack": {"computers": {"dc": 30}}}]},
        ("access_points", 0, "hack", "computers", "dc"),
        "hacker hack desk computers",
    ),
    "sr4": (
        {"nodes": [{"id": "hub", "system": 8, "entry": True}], "goal": "edit hub"},
        ("nodes", 0, "system"),
        "hacker hack hub read",
    ),
    "vrnet": (
        {"goal": "search hub", "nodes": [
            {"id": "hub", "entry": True, "detection": 9, "portal": {"dc": 30}}]},
        ("nodes", 0, "portal", "dc"),
        "hacker enter hub",
    ),
    "vrnet-pool": ({"dc": 30, "goal": "copy"}, ("dc",), "hacker break-in"),
}  # fmt: skip
# Something that nobody has discovered, called `ghost`, and the list that it goes in.
GHOSTS = {
    "futurepath": (("ship",), {"id": "ghost", "function": "scan", "dc": 9, "hidden": True}),
    "sf1e": (("objectives",), {"id": "ghost", "template": "data-bomb", "guards": "gate"}),
    "sf2e": (("access_points", 0, "countermeasures"), {"id": "ghost", "failures": 9}),
    "sr4": (("nodes",), {"id": "ghost", "system": 3, "ice": True, "links": ["hub"]}),
    "vrnet": (("nodes",), {"id": "ghost", "detection": 1, "hidden": True, "links": ["hub"]}),
    "vrnet-pool": (("ice",), ICE),
}


def plain_scene(name):
    return {"ruleset": name, "party": [ruleset(name).prep().new_character]} | SCENES[name][0]


def haunted(name):
    return with_item(plain_scene(name), *GHOSTS[name])


def fail(table, phone, line):
    """Makes a move from the phone with a 2 on every die, and takes one reroll if it is offered."""

    def badly(line):
        dice = hotsim.resume().dice_for(line, "hacker")
        return table.do(phone, f"{line} = {' '.join('2' * len(dice.sides))}" if dice else line)

    replies = [badly(line)]
    while ask := hotsim.resume().moment.ask_for("hacker"):
        replies.append(badly(ask.options[-1 if len(replies) == 1 else 0]))
    return replies


def phone_bytes(table, scene, line):
    """All that a phone is sent, tokens aside, as it fails and the GM undoes and redoes that."""
    game = table.game(scene)
    phone = table.seat(game, "hacker")
    got = [table.http.get(phone).text]
    with table.stream(phone) as messages:
        got += [next(messages), *fail(table, phone, line)]
        for step in ("undo", "redo", "end", "gm tell all Over."):
            table.do(game, step)
            got.append(table.http.get(phone).text)
        while "Over." not in str(message := next(messages)):
            got.append(message)
    got += [message, table.http.get(f"{phone}/log").text]
    assert "(typed)" in got[-1]
    assert "Redone" in got[-1]
    return re.sub("[0-9a-f]{32}", "TOKEN", "\n".join(map(str, got)))


@every_ruleset
def test_a_failure_rerolled_undone_and_redone_sends_the_phone_nothing_of_the_dc(table, name):
    scene, (_, path, line) = plain_scene(name), SCENES[name]
    harder = with_values(scene, {path: at(scene, path) + 1})
    assert hotsim.export(scene) != hotsim.export(harder)
    assert phone_bytes(table, scene, line) == phone_bytes(table, harder, line)
    rolls = sum(reply.how == "typed" for e in hotsim.resume().log.entries for reply in e.replies)
    assert rolls == (2 if name in ("sf2e", "sr4") else 1)


@every_ruleset
def test_something_undiscovered_changes_no_byte(table, name):
    line = SCENES[name][2]
    assert phone_bytes(table, plain_scene(name), line) == phone_bytes(table, haunted(name), line)


def test_a_fake_shell_and_a_real_node_send_the_same_bytes(table):
    node, line = plain_scene("sf1e"), SCENES["sf1e"][2]
    shell = with_values(node, {("objectives", 0, "template"): "fake-shell"})
    assert phone_bytes(table, node, line) == phone_bytes(table, shell, line)


def test_a_gm_with_real_dice_lets_a_players_action_go_on_with_one_tap(table):
    game = table.game(plain_scene("vrnet"), typed=True)
    while stop := hotsim.resume().moment.pending:
        table.do(game, (stop.ask.options or ("roll",))[0])
    phone = table.seat(game, "hacker")
    table.do(phone, "hacker enter hub", face=7)
    page = table.http.get(phone).text
    assert ("Waiting for the GM." in page, "[7]" in page) == (True, False)
    assert 'value="continue"' in table.http.get(game).text
    table.do(game, "continue")
    assert "[7]" in table.http.get(phone).text


def test_two_phones_that_fail_at_once_start_a_wipe_once(table):
    scene = with_item(plain_scene("sf1e"), ("objectives",), {"id": "wipe", "template": "wipe"})
    scene["objectives"][0] = {"id": "gate", "template": "secure-data", "dc": 30}
    scene["party"] = [scene["party"][0] | {"id": who} for who in ("ann", "bo")]
    game = table.game(scene)
    phones = {who: table.seat(game, who) for who in ("ann", "bo")}

    def tap(who):
        table.post(f"{phones[who]}/do", line=f"{who} resolve gate hack", face=2, revision=0)

    with ThreadPoolExecutor() as pool:
        list(pool.map(tap, phones))
    logs = [table.http.get(f"{url}/log").text for url in (game, *phones.values())]
    assert [log.count("Wipe goes into action") for log in logs] == [1, 1, 1]
    (order,) = {tuple(re.findall(r"(\w+) tries to resolve", log)) for log in logs}
    assert sorted(order) == ["Ann", "Bo"]


def imported(table, text):
    """Reads a paste and saves what was found, as the import page does."""
    found = table.http.post(f"{table.gm}/import", content=text.encode())
    if found.status_code != 200:
        return found.text
    data = re.search('name="data" value="([^"]*)"', found.json()["regions"]["found"])[1]
    return table.post(f"{table.gm}/import/save", data=html.unescape(data))["go"]


@every_ruleset
def test_a_scene_hides_the_same_from_generator_file_editor_and_paste(table, name):
    party = {"party": [ruleset(name).prep().new_character]}
    built = hotsim.generate(name, party, seed=3, length="short")
    editor = table.origin + imported(table, built.yaml)
    table.post(editor, action="set", where='["notes"]', value="Typed in the editor", stamp=0)
    edited = parse(table.http.get(f"{editor}/file").text)
    assert edited.data["notes"] == "Typed in the editor"
    made = [built.scene, parse(built.yaml), edited]
    if name in ("sf1e", "sf2e"):
        blocks = hotsim.export(built.scene, "markdown").partition("## Stat block")[2]
        made.append(hotsim.import_text(blocks.partition("\n## ")[0])[0].data)
    handouts = {hotsim.export(each, "html", "players", party=built.scene) for each in made}
    assert len(handouts) == 1


@every_ruleset
def test_ten_scenes_with_a_fault_in_the_seventh_save_nothing_until_it_is_fixed(table, name):
    scenes = [plain_scene(name) | {"name": f"Job {n + 1}"} for n in range(10)]
    path = SCENES[name][1]
    spoilt = [*scenes[:6], with_values(scenes[6], {path: "hard"}), *scenes[7:]]
    with Store(table.home) as store:
        before = len(Shelf(store).items())
        refusal = html.unescape(imported(table, "---\n".join(map(to_yaml, spoilt))))
        assert re.search(f"Job 7 > .*{path[-1]}: 'hard'", refusal)
        assert len(Shelf(store).items()) == before
        imported(table, "---\n".join(map(to_yaml, scenes)))
        assert len(Shelf(store).items()) == before + 10


def test_every_game_outlives_a_dry_run_and_a_kill_with_its_undo_history(table):
    games = {}
    for name, (_, _, line) in SCENES.items():
        url = table.game(haunted(name))
        start = screen(hotsim.resume(), GM).view
        table.do(url, "gm reveal ghost")
        fail(table, table.seat(url, "hacker"), line)
        games[url] = hotsim.resume(), start
    saved = hotsim.games()
    rehearsal = table.origin + table.post(f"{table.gm}/scenes/cargo-lift/play", dry="yes")["go"]
    table.do(rehearsal, "end")
    table.kill()
    table.start()
    assert hotsim.games() == saved
    for url, (game, start) in games.items():
        resumed = hotsim.resume(game.id)
        assert (screen(resumed, GM), resumed.lines()) == (screen(game, GM), game.lines())
        for _ in range(2):
            table.do(url, "undo")
        assert screen(hotsim.resume(game.id), GM).view == start != screen(game, GM).view


@every_ruleset
def test_a_phone_that_was_locked_shows_what_was_revealed_meanwhile(table, open_page, name):
    game = table.game(haunted(name))
    phone = sit(open_page, table.links(game)[0], "Hacker")
    fail(table, phone.url, SCENES[name][2])
    expect(phone.locator("#log")).to_contain_text("(typed)")
    expect(phone.locator("#revision")).to_have_text(str(hotsim.resume().log.revision("hacker")))
    phone.evaluate("Object.defineProperty(document, 'hidden', {value: true, configurable: true})")
    phone.evaluate("window.samePage = true")
    phone.dispatch_event("html", "visibilitychange")
    table.do(game, "gm reveal ghost")
    expect(phone.locator("#nodes")).not_to_contain_text("Ghost")
    phone.evaluate("delete document.hidden")
    phone.dispatch_event("html", "visibilitychange")
    expect(phone.locator("#nodes")).to_contain_text("Ghost")
    expect(phone.locator("#me h3")).to_have_text("Hacker")
    stored = hotsim.resume()
    offered = phone.locator("#actions button[name=line]").evaluate_all(
        "all => all.map(b => b.value)"
    )
    assert set(offered) == set(map(stored.rules.spell, stored.legal_moves()))
    assert stored.log.history()
    assert phone.evaluate("window.samePage")


@every_ruleset
def test_a_player_joins_acts_and_types_the_dice_by_keyboard_and_hears_the_result(
    table, open_page, name
):
    page = open_page(table.links(table.game(plain_scene(name)))[0], **PHONE)

    def tab_to(selector):
        page.locator(selector).first.wait_for()
        for _ in range(60):
            if page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return page.keyboard
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {selector}")

    move = f'button[value="{SCENES[name][2]}"]'
    tab_to("button[value=hacker]").press("Enter")
    tab_to("#real").press("Space")
    if not page.locator(move).is_visible():
        tab_to(f"details:has({move}) > summary").press("Enter")
    tab_to(move).press("Enter")
    expect(page.locator("dialog")).to_be_visible()
    audit(page)
    if dice := page.locator("dialog .die input").count():
        for number in range(dice):
            tab_to(f"dialog [name=face{number + 1}]").type("2")
        page.keyboard.press("Enter")
    else:
        tab_to('dialog .keys button[value="2"]').press("Enter")
    expect(page.get_by_role("status").filter(has_text="(typed)")).to_be_attached()
    drawn = page.locator("#map .node title").all_text_contents()
    assert drawn
    assert set(drawn) <= set(page.locator("#nodes li h3").all_text_contents())
