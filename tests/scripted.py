"""A game in which every die is scripted, and a die left over or missing fails the test."""

import subprocess
import sys
from textwrap import dedent

import pytest

import hotsim
from hotsim.core.events import GM
from hotsim.formats.document import parse
from hotsim.table.screen import moves, screen


def scene_of(text, **changes):
    """A scene's data from YAML, with some top-level keys changed."""
    return parse(dedent(text)).data | changes


class Scripted:
    def __init__(self, scene, *replies):
        """`replies` are for whatever is rolled or asked as the scene starts."""
        data = scene_of(scene) if isinstance(scene, str) else scene
        self.game = hotsim.play(data, typed=True, save=False)
        self._since = 0
        self._feed(replies)

    def do(self, line, *replies):
        """A command, then a reply for each roll and question in the order they come.

        A reply is a face, a tuple of faces, or the word that answers a question.
        Returns what the GM is told.
        """
        self._since = len(self.game.log.entries)
        self.game.submit(line)
        self._feed(replies)
        return self.told()

    def _feed(self, replies):
        for reply in replies:
            pending = self.game.moment.pending
            assert pending, f"{reply!r} is left over"
            faces = " ".join(map(str, reply)) if isinstance(reply, tuple) else reply
            self.game.submit(reply if pending.ask.options else f"= {faces}")
        assert not self.game.moment.pending, self.game.awaited(GM)

    def refused(self, line, seat=GM):
        """The message for a line that must be refused, and must change nothing."""
        before = len(self.game.log.entries), self.game.position
        with pytest.raises(hotsim.HotsimError) as error:
            self.game.submit(line, reader=seat)
        assert (len(self.game.log.entries), self.game.position) == before
        return str(error.value)

    def told(self, seat=GM):
        """What a seat was told of the last command."""
        return "\n".join(map(str, self.game.lines(seat, self._since)))

    def sees(self, seat):
        """Everything on a seat's screen and menu, as text."""
        return repr((screen(self.game, seat), moves(self.game, seat)))

    def card(self, id, seat=GM):
        view = screen(self.game, seat).view
        return next((c for c in (*view.nodes, *view.party, *view.cards) if c.id == id), None)

    @property
    def state(self):
        return self.game.position.state

    @property
    def outcome(self):
        return self.game.outcome


def run(*arguments, stdin="", **options):
    """The real command, in a process of its own."""
    return subprocess.run(
        [sys.executable, "-m", "hotsim", *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        **options,
    )


# A small scene for tests of everything that is not a rule.
VAULT = """\
# A comment to keep.
ruleset: sf2e
name: The vault
level: 3
rounds: 3
party:
  - {id: ivo, name: Ivo, level: 3, skills: {computers: 7, perception: 6}}
  - {id: mara, name: Mara, level: 3, hero_points: 1, skills: {computers: 5, diplomacy: 9}}
access_points:
  - id: desk
    access: physical
    successes: 2  # two is enough
    hack: {computers: {dc: 21, rank: trained}}
    vulnerabilities:
      - {id: clerk, checks: {diplomacy: 17}, lowers: 1}
    countermeasures:
      - id: siren
        failures: 2
        notice: {perception: 16}
        disable: {computers: 20}
        effect: alarm
"""
