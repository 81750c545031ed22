"""The console. Markup is off, so that users' text stays text."""

from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from hotsim.core.events import Tone

console = Console(markup=False, emoji=False, highlight=False)
errors = Console(markup=False, emoji=False, highlight=False, stderr=True, style="red")

STYLES: dict[Tone, str] = {
    "plain": "",
    "heading": "bold cyan",
    "action": "bold",
    "roll": "",
    "good": "green",
    "bad": "red",
    "ruling": "yellow",
}
SECRET = "magenta"


def glyph(fancy: str, plain: str) -> str:
    return fancy if console.encoding.startswith("utf") else plain


def table(
    headings: Sequence[str], rows: Iterable[Sequence[str | Text]], *, spaced: bool = False
) -> Table:
    drawn = Table(box=None, pad_edge=False, padding=(0, 1, spaced, 1), show_header=any(headings))
    for place, heading in enumerate(headings):
        drawn.add_column(heading, no_wrap=not place, overflow="fold")
    for row in rows:
        drawn.add_row(*row)
    return drawn
