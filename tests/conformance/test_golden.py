"""One playthrough of each ruleset, word for word. Set HOTSIM_GOLDEN=write to record it again."""

import os
from pathlib import Path

import hotsim
from hotsim.core.events import GM
from tests.conformance.playing import every_ruleset
from tests.conformance.test_odds import sensible_line


@every_ruleset
def test_golden_playthrough(name):
    example = [each.name for each in hotsim.list_examples() if each.ruleset == name][-1]
    game = hotsim.play(example, seed=1, save=False)
    told = [*map(str, game.lines(GM))]
    while not game.outcome:
        line = sensible_line(game)
        told += [f"> {line}", *map(str, game.submit(line))]
    golden = Path(__file__).parent / "golden" / f"{name}.txt"
    if os.environ.get("HOTSIM_GOLDEN") == "write":
        golden.write_text("\n".join(told) + "\n", encoding="utf-8")
    assert told == golden.read_text(encoding="utf-8").splitlines()
