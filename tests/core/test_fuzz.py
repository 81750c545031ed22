"""Whatever is typed or pasted, only hotsim's own errors come out.

Set HOTSIM_FUZZ to a number of examples for a long run.
"""

import json
import os
from contextlib import suppress
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import hotsim
from hotsim.core.registry import ruleset_names
from hotsim.formats.document import parse
from hotsim.formats.files import example_text
from hotsim.table.reading import rulings_of
from hotsim.table.screen import moves, screen

EXAMPLES = int(os.environ.get("HOTSIM_FUZZ", "40"))
fuzz = settings(max_examples=EXAMPLES, suppress_health_check=list(HealthCheck))
ODD = ["", "0", "-1", "+3", "999", "1e9", "9" * 30, "x", "=", "= 20", "[", "{a: b}", "[]", "~",
       "²", "½", "–", "é", "\x00", "\ud800", ".", "a.b", "1", "2", "*", "true", "#"]  # fmt: skip
FIRST = {each.ruleset: each.name for each in reversed(hotsim.list_examples())}


def mangled(text, random):
    """Pieces dropped, doubled and swapped, as by a bad copy."""
    pieces = text.split(random.choice(" \n"))
    glue = " " if " ".join(pieces) == text else "\n"
    for _ in range(random.randint(1, 3)):
        place = random.randrange(len(pieces))
        pieces[place : place + 1] = random.choice(
            ([], [pieces[place]] * 2, [random.choice(ODD)], [random.choice(pieces)])
        ) or [""]
    return glue.join(pieces)[: random.choice((None, None, None, random.randrange(len(text))))]


@fuzz
@given(st.text("0123456789dDkhl%+-–− x*.é²", max_size=14) | st.text(max_size=14))
def test_dice(text):
    with suppress(hotsim.HotsimError):
        rolled = hotsim.roll(text, 1)
        assert rolled.min <= rolled.total <= rolled.max


@pytest.mark.parametrize("name", ruleset_names())
@fuzz
@given(st.integers())
def test_commands(name, seed):
    random, game = Random(seed), hotsim.play(FIRST[name], seed=seed, save=False)
    scene = game.rules.scene
    words = [*ODD, *scene.written(), *(w for move in moves(game, "gm") for w in move.text.split())]
    for _ in range(12):
        verb = random.choice(list(rulings_of(game.rules).values()))
        args = [
            f"{arg.keyword} "
            + random.choice(
                list(
                    arg.choices
                    or (arg.named and arg.kind != "seat" and game.rules.names_of(arg.kind, None))
                    or words
                )
            )
            for arg in verb.args
            if arg.required or random.random() < 0.4
        ]
        legal = [move.text for move in moves(game, "gm")] or ["undo"]
        line = random.choice(
            (
                " ".join(["gm", verb.name, *args]),
                mangled(random.choice(legal), random),
                random.choice(legal),
                "end",
            )
        )
        entries = len(game.log.entries)
        try:
            game.submit(line)
        except hotsim.HotsimError:
            assert len(game.log.entries) == entries
        assert screen(game, "gm").title == game.rules.scene.name
        while game.moment.pending:
            game.submit((game.moment.pending.ask.options or ("roll",))[0])


@pytest.mark.parametrize("name", ruleset_names())
@fuzz
@given(st.integers())
def test_scene_files(name, seed):
    with suppress(hotsim.HotsimError):
        text = mangled(example_text(FIRST[name]), Random(seed))
        assert hotsim.play(parse(text), save=False).lines()
        hotsim.check(parse(text))


SOURCES = [hotsim.export(FIRST[name], "markdown") for name in ("sf1e", "sf2e")] + [
    "Name,Level,Computers,Computers rank\nIvo,3,+9,expert\nMara,3,5,",
    json.dumps(hotsim.load(FIRST["sf2e"]).scene.written()),
]


@pytest.mark.parametrize("source", SOURCES, ids=range(len(SOURCES)))
@fuzz
@given(st.integers())
def test_imports(source, seed):
    with suppress(hotsim.HotsimError):
        assert all(
            each.data["ruleset"] for each in hotsim.import_text(mangled(source, Random(seed)))
        )
