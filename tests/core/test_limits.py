"""Each limit in the manual is held, and what is inside it is taken."""

import re

import pytest
from typer.testing import CliRunner

import hotsim
from hotsim.cli.main import app
from hotsim.formats.document import parse
from hotsim.formats.writing import to_yaml
from tests.conformance.playing import every_ruleset
from tests.core.oversized import grown, past


@pytest.mark.parametrize("case", past(), ids=lambda case: case.name)
def test_input_past_a_limit_is_refused_and_the_limit_is_named(case, tmp_path):
    done = CliRunner().invoke(app, case.arguments(tmp_path), input=case.content)
    # `play` reports a line and goes on. Any other command leaves the error to `main`.
    assert isinstance(done.exception, SystemExit if "play" in case.command else hotsim.HotsimError)
    message = done.stderr or str(done.exception)
    assert re.search(case.words, message)
    assert len(message) < 5000


def test_a_script_goes_on_after_a_line_that_is_too_long():
    script = "end" + " " * 50_000 + "end\nend\n"
    done = CliRunner().invoke(app, ["play", "cargo-lift"], input=script)
    assert (done.exit_code, done.stderr.count("line"), hotsim.resume().position.round) == (2, 1, 2)


@every_ruleset
def test_a_scene_of_ten_times_the_usual_size_fits_in_a_file(name):
    scene = grown(name, 10)
    assert hotsim.load(parse(to_yaml(scene))).scene.written() == scene
