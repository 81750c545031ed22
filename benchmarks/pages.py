"""The table over loopback: taps, pages and memory. Part of benchmarks.timings."""

import os
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import product
from pathlib import Path
from random import Random
from statistics import median
from threading import Event
from time import perf_counter

import httpx

import hotsim
from benchmarks.timings import HERE, heading, ms, party, row, timed
from hotsim.core.registry import ruleset_names
from hotsim.table.shelf import Shelf
from hotsim.table.store import Store
from tests.conformance.playing import random_line
from tests.web.table import Table

SIZES = ((2, "short"), (4, "medium"), (6, "long"))


def eight_seats(name):
    return hotsim.generate(name, party(name, 8), seed=1, length="short").scene


def seated(table, scene, streams):
    """The GM's screen, the display and every seat, each with its stream open."""
    url = table.game(scene)
    game = hotsim.resume()
    links = {who: table.seat(url, who) for who in game.rules.scene.character}
    links |= {"gm": url, "": table.links(url)[1]}
    opened = {seat: streams.enter_context(table.stream(link)) for seat, link in links.items()}
    for stream in opened.values():
        next(stream)
    return game, links, opened


def taps(table, game, links, opened, count):
    """Seconds from sending a move until the last screen that is told of it has been."""
    random, times = Random(1), []
    for _ in range(count):
        line = "undo" if game.outcome and not game.moment.pending else random_line(game, random)
        seat = line.split()[0] if " " in line else "gm"
        fields = {"line": line, "revision": game.log.revision(seat)}
        before = {each: game.log.latest(game.rules, each, 30) for each in opened}
        started = perf_counter()
        table.post(f"{links[seat]}/do", **fields)
        paused = perf_counter()
        game.catch_up()
        told = [
            each for each in opened if game.log.latest(game.rules, each, 30)[:8] != before[each][:8]
        ]
        started += perf_counter() - paused
        for each in told:
            while "log" not in next(opened[each]):
                pass
        times.append(perf_counter() - started)
    return sorted(times)[int(count * 0.95)]


def change_to_odds(table, editor):
    glance = f"{editor.replace('/edit/', '/scenes/')}/glance"
    table.post(glance)  # as the page does when it opens
    started = perf_counter()
    table.post(editor, action="set", where='["rounds"]', value=5, stamp=0)
    table.post(glance)
    return perf_counter() - started


def each_page(table, editor, scene, times):
    stored, game = editor.replace("/edit/", "/scenes/"), table.game(scene)
    urls = {"home": table.gm, "editor": editor, "GM's screen": game,
            "a player's screen": table.seat(game, hotsim.load(scene).scene.party[0].id),
            "GM sheet": f"{stored}/sheet?to=html&audience=gm"}  # fmt: skip
    for page, url in urls.items():
        seconds, reply = timed(table.http.get, url)
        assert reply.status_code == 200, "A page that fails is quick."
        times.setdefault(page, []).append(seconds)
    times.setdefault("the full odds", []).append(timed(table.post, f"{stored}/odds")[0])
    times.setdefault("a change in the editor, to its odds", []).append(
        change_to_odds(table, editor)
    )


def megabytes(pid):
    tasks = Path(f"/proc/{pid}/task").iterdir()
    children = [child for task in tasks for child in (task / "children").read_text().split()]
    own = re.search(r"Pss:\s+(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text())[1]
    return int(own) // 1024 + sum(map(megabytes, children))


@contextmanager
def tuning(table):
    """The GM tunes a large scene over and over. The first time starts the worker."""
    tune, stop = partial(table.post, f"{table.gm}/scenes/seed-vault/tune", target=35), Event()

    def again():
        while not stop.is_set():
            tune()

    tune()
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(again)
        yield
        stop.set()
        running.result()


def unlimited(table):
    limits = httpx.Limits(max_connections=None)
    return httpx.Client(base_url=table.origin, timeout=60, limits=limits, trust_env=False)


def measure():
    scenes = {name: eight_seats(name) for name in ruleset_names()}
    with Table(os.environ["HOTSIM_HOME"]) as table:
        table.http = unlimited(table)
        heading("eight seats", "tap to every screen, 95th percentile", "a player's first page")
        assets = sum(
            len(table.http.get(f"/static/{f}").content)
            for f in ("style.css", "table.js", "icon.svg")
        )
        for name, scene in (
            *scenes.items(),
            ("sr4, 30 nodes", HERE / "scenes" / "sr4-thirty-nodes.yaml"),
        ):
            with ExitStack() as streams:
                game, links, opened = seated(table, scene, streams)
                page = len(table.http.get(next(iter(links.values()))).content)
                row(
                    name, ms(taps(table, game, links, opened, 150)), f"{(page + assets) // 1000} KB"
                )
                if name == "sf2e":
                    with tuning(table):
                        busy = taps(table, game, links, opened, 400)
                    row("sf2e, while another scene is tuned", ms(busy), "")
                    taps(table, game, links, opened, 2000 - len(game.log.entries))
                    row("sf2e, after 2,000 entries", ms(taps(table, game, links, opened, 150)), "")

        heading("page", "examples", *(f"{length}, party of {size}" for size, length in SIZES))
        times = {}
        shelf = Shelf(Store(Path(table.home)))
        for example in hotsim.list_examples():
            editor = table.origin + table.post(f"{table.gm}/scenes/{example.name}/edit")["go"]
            each_page(table, editor, example.name, times.setdefault("examples", {}))
        for name, (size, length) in product(ruleset_names(), SIZES):
            scene = hotsim.generate(name, party(name, size), seed=1, length=length).scene
            editor = f"{table.gm}/edit/{shelf.add('scene', scene)}"
            each_page(table, editor, scene, times.setdefault(length, {}))
        for page in times["examples"]:
            row(page, *(f"{ms(median(t[page]))} / {ms(max(t[page]))}" for t in times.values()))

        # Afresh, so that the editor's worker is not counted.
        table.kill()
        table.start()
        table.http = unlimited(table)
        with ExitStack() as streams:
            for number in range(20):
                taps(
                    table, *seated(table, list(scenes.values())[number % len(scenes)], streams), 20
                )
            row(
                "20 games of 8 seats, with workers",
                f"{megabytes(table.process.pid)} MB",
                "",
                "",
                "",
            )
