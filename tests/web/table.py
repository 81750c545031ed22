"""Driving a running table over HTTP."""

import json
import os
import re
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from urllib.parse import urlsplit

import httpx

import hotsim
from tests.interruptible import interruptible


class Table:
    def __init__(self, home, *options, program=("-m", "hotsim")):
        self.home, self.options, self.program, self.port = home, options, program, 0
        self.errors = tempfile.TemporaryFile("w+", encoding="utf-8")  # noqa: SIM115

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.http.close()
        self.process.send_signal(signal.SIGINT if os.name == "posix" else signal.SIGTERM)
        self.process.communicate(timeout=20)

    def start(self):
        serve = ["serve", "--no-browser", "--port", str(self.port), *self.options]
        self.process = interruptible(
            [sys.executable, *self.program, *serve],
            env=os.environ | {"HOTSIM_HOME": str(self.home)},
            stdout=subprocess.PIPE,
            stderr=self.errors,
            text=True,
        )
        self.gm = self.process.stdout.readline().strip()
        assert self.gm, self.complaints()
        self.port = urlsplit(self.gm).port
        self.origin = f"http://127.0.0.1:{self.port}"
        self.http = httpx.Client(base_url=self.origin, timeout=60, trust_env=False)

    def kill(self):
        self.process.kill()
        self.process.communicate()
        self.http.close()

    def complaints(self):
        """Less that of a worker whose server was killed while starting it."""
        self.errors.seek(0)
        orphan = r"Traceback.*\n.*<string>.*\n.*spawn_main\n(?: .*\n)*.*"
        return re.sub(orphan, "", self.errors.read())

    def post(self, url, **fields):
        response = self.http.post(url, data=fields)
        assert response.status_code == 200, response.text
        return response.json()

    def game(self, scene, seed=1, **options):
        """Starts a game with known dice, and gives the address of the GM's screen."""
        game = hotsim.play(scene, seed=seed, **options)
        with game.store:
            return f"{self.gm}/games/{game.id}"

    def links(self, game):
        """The link to join, and the shared display's."""
        page = self.http.get(f"{game}/seats").text
        return [re.search(f'id="{id}"[^>]* href="([^"]+)"', page)[1] for id in ("join", "display")]

    def seat(self, game, who):
        go = self.post(self.links(game)[0], seat=who)["go"]
        self.http.cookies.clear()
        return self.origin + go

    def region(self, url, id):
        return re.search(f'id="{id}" hidden>([^<]*)', self.http.get(url).text)[1]

    def do(self, url, line, **fields):
        return self.post(f"{url}/do", line=line, revision=self.region(url, "revision"), **fields)

    @contextmanager
    def stream(self, url):
        """Each message, as the regions that it redraws."""
        with self.http.stream("GET", f"{url}/stream") as response:
            assert response.status_code == 200
            lines = response.iter_lines()
            yield (json.loads(line[5:]) for line in lines if line.startswith("data:"))
