"""The server is killed at random moments of play. Set HOTSIM_KILLS for a longer run."""

import os
import threading
from contextlib import suppress
from itertools import count
from random import Random

import httpx

import hotsim
from tests.conformance.playing import random_line


def test_no_acknowledged_action_is_lost(table):
    random, examples = Random(1), [each.name for each in hotsim.list_examples()]
    for _ in range(int(os.environ.get("HOTSIM_KILLS", "4"))):
        url = table.game(random.choice(examples))
        table.http.get(url)
        game = hotsim.resume()
        killer = threading.Timer(random.uniform(0.02, 0.3), table.process.kill)
        killer.start()
        with suppress(httpx.TransportError):
            for acknowledged in count(1):
                game.catch_up()
                table.post(f"{url}/do", line=random_line(game, random), revision=acknowledged)
        killer.join()
        table.kill()
        table.start()
        # The one in flight may or may not have been stored.
        assert len(hotsim.resume().log.entries) in (acknowledged, acknowledged + 1)
        assert table.http.get(url).status_code == 200
    assert all(hotsim.resume(each.id).lines() for each in hotsim.games())
