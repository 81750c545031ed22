"""Tokens, origins, limits and secrets, over plain HTTP."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from random import Random

import httpx
import pytest

import hotsim
from hotsim.core.registry import ruleset, ruleset_names
from hotsim.table.store import Store
from hotsim.web import requests
from hotsim.web.app import create_app
from hotsim.web.reach import Reach
from hotsim.web.site import Site
from tests.conformance.playing import random_line, sample
from tests.scripted import VAULT, scene_of
from tests.web.table import Table


def token_of(link):
    return link.rpartition("/")[2]


def test_the_first_line_is_the_gms_link(table):
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/gm/[0-9a-f]{32}", table.gm)
    response = table.http.get(table.gm)
    assert "default-src 'none'" in response.headers["content-security-policy"]
    assert "unsafe" not in response.headers["content-security-policy"]
    assert token_of(table.gm) not in table.http.get("/").text + table.complaints()


def test_every_route_refuses_every_token_but_its_own(table):
    game, other = table.game(scene_of(VAULT)), table.game("cargo-lift")
    tokens = {"gm": [token_of(table.gm)]}
    tokens["join"], tokens["show"] = zip(
        *(map(token_of, table.links(g)) for g in (game, other)), strict=True
    )
    tokens["seat"] = [token_of(table.seat(game, "ivo")), token_of(table.seat(other, "juno"))]
    paths = create_app(Site(Store(None), Reach(0))).openapi()["paths"]
    assert len(paths) > 30
    others = {"id": 1, "scene": "cargo-lift", "seat": "ivo", "lane": "long"}
    others["game"] = int(token_of(game))
    for path, methods in paths.items():
        role = path.split("/")[1]
        assert path.startswith(f"/{role}/{{token}}")
        wrong = ["0" * 32, *(t for kind in tokens if kind != role for t in tokens[kind])]
        for method in methods:
            for token in ("", *wrong):
                url = path.format(token=token, **others)
                response = table.http.request(method, url, data={"line": "end", "revision": 1})
                assert response.status_code == (403 if token else 404), (method, path)
                assert "vault" not in response.text.lower()
    assert "vault" not in table.http.get(f"/seat/{tokens['seat'][1]}").text.lower()
    assert len(hotsim.resume(others["game"]).log.entries) == 1


def test_a_seat_acts_only_as_itself_until_it_is_revoked(table):
    game = table.game(scene_of(VAULT))
    join, ivo = table.links(game)[0], table.seat(game, "ivo")
    assert "Someone has that seat" in table.http.post(join, data={"seat": "ivo"}).text
    assert table.http.post(join, data={"seat": "gm"}).status_code == 400
    for line in ("mara hack desk computers", "end", "gm reveal siren", "undo"):
        assert table.http.post(f"{ivo}/do", data={"line": line, "revision": 0}).status_code == 400
    with table.stream(ivo) as messages:
        next(messages)
        table.post(f"{game}/seats", revoke="ivo")
        assert list(messages) == [requests.NO_ENTRY]
    assert [table.http.get(link).status_code for link in (ivo, join)] == [403, 403]
    assert table.seat(game, "ivo") != ivo


def test_a_door_leads_each_player_to_their_own_seat_and_not_past_a_revocation(table):
    def leads(url):
        return re.findall(r'Also in play: <a href="([^"]+)"', table.http.get(url).text)

    game = table.game(scene_of(VAULT))
    ivo, mara = table.seat(game, "ivo"), table.seat(game, "mara")
    door = table.post(f"{game}/door", target="65%")["go"]
    (ivos,), (maras,) = leads(ivo), leads(mara)
    assert [[table.origin + each for each in leads(url)] for url in (ivos, maras)] == [
        [ivo],
        [mara],
    ]
    assert leads(table.links(game)[1]) == []
    table.post(f"{game}/seats", revoke="ivo")
    assert leads(table.seat(game, "ivo")) == leads(ivos) == []
    table.do(door, "gm close")
    assert leads(mara) == []


def test_a_foreign_host_or_origin_is_refused(table):
    game = table.game(scene_of(VAULT))
    for headers in ({"host": "evil.example"}, {"origin": "http://evil.example"}, {"origin": "null"},
                    {"origin": "http://127.0.0.1:1"}):  # fmt: skip
        response = table.http.post(
            f"{game}/do", data={"line": "end", "revision": 1}, headers=headers
        )
        assert response.status_code == 403
    assert hotsim.resume().position.round == 1


def test_a_public_url_admits_one_more_host_and_sets_the_code(home):
    with Table(home, "--public-url", "https://Table.example/") as table:
        join, _ = table.links(table.game(scene_of(VAULT)))
        path = join.removeprefix("https://table.example")
        assert path.startswith("/join/")
        headers = {"host": "table.example", "origin": "https://table.example"}
        assert table.http.post(path, data={"seat": "ivo"}, headers=headers).status_code == 200
        assert table.http.get(path, headers={"host": "other.example"}).status_code == 403


def test_sharing_starts_and_stops_with_no_restart(home):
    # A second loopback address stands in for the wifi.
    program = (
        "from hotsim.web import reach; reach.lan_addresses = lambda: ['127.0.0.2']\n"
        "from hotsim.cli.main import main; main()"
    )
    with Table(home, program=("-c", program)) as table:
        game = table.game(scene_of(VAULT))
        shared = table.links(game)[0].replace("127.0.0.1", "127.0.0.2")
        with pytest.raises(httpx.ConnectError):
            table.http.get(shared)
        table.post(f"{game}/seats", action="share")
        assert table.links(game)[0] == shared
        assert "Who are you?" in table.http.get(shared).text
        assert "<svg" in table.http.get(f"{game}/seats").text
        table.post(f"{game}/seats", action="unshare")
        with pytest.raises(httpx.TransportError):
            table.http.get(shared)


def test_limits_on_body_streams_and_rate(table):
    ivo = table.seat(table.game(scene_of(VAULT)), "ivo")
    for body in (b"x" * 40_000, iter([b"x" * 20_000] * 2)):
        response = table.http.post(f"{ivo}/do", content=body)
        assert (response.status_code, "limit is 30 KB" in response.text) == (413, True)
    with ExitStack() as streams:
        for _ in range(requests.STREAMS_PER_LINK):
            next(streams.enter_context(table.stream(ivo)))
        assert "Too many screens" in table.http.get(f"{ivo}/stream").text
    assert any(table.http.get(f"{ivo}/log").status_code == 200 for _ in range(3))


def test_a_flood_is_slowed_down(home):
    program = (
        "from hotsim.web import guard; guard.BURST, guard.PER_SECOND = 5, 0.01\n"
        "from hotsim.cli.main import main; main()"
    )
    with Table(home, program=("-c", program)) as table:
        assert [table.http.get(table.gm).status_code for _ in range(7)] == [200] * 5 + [429] * 2


def at_once(table, *requests):
    with ThreadPoolExecutor() as pool:
        sent = [pool.submit(table.http.post, f"{url}/do", data=data) for url, data in requests]
    return sorted(each.result().status_code for each in sent)


def test_double_taps_act_once_and_two_phones_act_together(table):
    game = table.game(scene_of(VAULT.replace("hero_points: 1, ", "")))
    ivo, mara = table.seat(game, "ivo"), table.seat(game, "mara")
    assert at_once(table, *[(game, {"line": "end", "revision": 1})] * 2) == [200, 409]
    taps = [
        (seat, {"line": f"{who} hack desk computers", "face": 9, "revision": 1})
        for seat, who in ((ivo, "ivo"), (ivo, "ivo"), (mara, "mara"))
    ]
    assert at_once(table, *taps) == [200, 200, 409]
    stored = hotsim.resume()
    assert (stored.position.round, stored.position.state.failures) == (2, (2,))
    logs = [table.http.get(f"{url}/log").text for url in (game, ivo, mara)]
    assert [log.count("Siren triggers") for log in logs] == [1, 1, 1]
    assert len({tuple(re.findall(r"(\w+) tries to Hack", log)) for log in logs}) == 1


def received(table, scene, seed, who, lines):
    """Every byte that a seat and the display are sent, with the random tokens masked."""
    game = table.game(scene, seed)
    links = table.seat(game, who), table.links(game)[1]
    got = [table.http.get(link).text for link in links]
    with table.stream(links[0]) as phone, table.stream(links[1]) as display:
        for number, line in enumerate(lines):
            table.do(game, line)
            # Something that everyone sees marks the end of what this line sent.
            if not hotsim.resume().moment.pending:
                table.do(game, f"gm tell all mark{number}.")
                for stream in (phone, display):
                    while f"mark{number}." not in got[-1]:
                        got.append(str(next(stream)))
                    got.append("")
    got += [table.http.get(link + page).text for link in links for page in ("", "/log")]
    return re.sub("[0-9a-f]{32}", "TOKEN", "\n".join(got))


@pytest.mark.parametrize("name", ruleset_names())
def test_twin_scenes_send_a_player_the_same_bytes(table, name):
    def shared_play(seed):
        """Random play, for as long as the secret does not show in the log."""
        scene, random, lines = sample(name, seed), Random(seed), []
        twins = scene, ruleset(name).twin(scene, Random(seed))
        one, two = games = [hotsim.play(each, seed=seed, save=False) for each in twins]
        who = one.rules.scene.party[0].id
        while len(lines) < 10 and one.awaited("gm") == two.awaited("gm"):
            line = random_line(one, random)
            for game in games:
                game.submit(line)
                if not game.moment.pending:
                    game.submit("gm tell all mark")
            if any(
                one.lines(s) != two.lines(s) or one.awaited(s) != two.awaited(s) for s in (who, "")
            ):
                break
            lines.append(line)
        return twins, seed, who, lines

    twins, seed, who, lines = max(map(shared_play, range(6)), key=lambda found: len(found[3]))
    assert len(lines) >= 5
    assert received(table, twins[0], seed, who, lines) == received(
        table, twins[1], seed, who, lines
    )


def test_a_secret_ruling_sends_a_player_nothing(table):
    game = table.game(scene_of(VAULT))
    ivo = table.seat(game, "ivo")
    with table.stream(ivo) as messages:
        next(messages)
        for line in ("gm edit siren.failures 1", "gm tell mara psst", "undo", "gm tell ivo yours"):
            table.do(game, line)
        assert "yours" in next(messages)["log"]


def test_a_hidden_target_gets_the_reply_for_no_target(table):
    ivo = table.seat(table.game(scene_of(VAULT)), "ivo")
    replies = [
        table.http.post(
            f"{ivo}/do", data={"line": f"ivo disable {name} computers", "revision": 0, "real": real}
        )
        for name in ("siren", "xxxxx")
        for real in ("", "yes")
    ]
    assert len({(r.status_code, r.text.replace("siren", "xxxxx")) for r in replies}) == 1
