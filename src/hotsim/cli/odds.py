"""The odds report, for the terminal."""

from collections.abc import Iterable

from rich.text import Text

from hotsim.analysis.advice import Advice
from hotsim.analysis.report import Figure, Odds
from hotsim.cli.output import console, glyph, table
from hotsim.core.ruleset import Rules
from hotsim.core.text import percent

BAR = 40


def show_odds(rules: Rules, odds: Odds) -> None:
    console.print(rules.scene.name, style="bold")
    console.print(odds.basis, style="dim")
    console.print()
    headline = (("Success", odds.success), ("Clean success", odds.clean))
    _chances([(Text(name, "bold"), chance) for name, chance in headline], "green")
    for remark in odds.remarks():
        console.print(remark, style="yellow")

    unit = rules.round_name
    _heading(f"When it is decided: after {odds.mean_rounds:.1f} {unit}s, on average")
    spans = odds.spans()
    scale = BAR / max(span.decided for span in spans)
    rows = [
        (
            f"{unit.capitalize()} {name}",
            bar(won * scale, "green") + bar(lost * scale, "red", glyph("░", ".")),
            f"{percent(won):>6}",
            f"{percent(lost):>6}",
        )
        for name, won, lost in spans
    ]
    key = f"{glyph('█', '#')} won  {glyph('░', '.')} lost"
    console.print(table(("", key, "   won", "  lost"), rows))

    if odds.losses:
        _heading("How it is lost")
        _chances([(Text(why[0].upper() + why[1:]), p) for why, p in odds.losses.items()], "red")
    for figure in odds.figures:
        if not figure.per_character:
            _figure(figure)
    if columns := odds.shares():
        _heading("What each character does, on average")
        shares = [
            (name, *(figure.shown(id) for figure in columns))
            for id, name in columns[0].names.items()
        ]
        console.print(table(("", *(figure.title for figure in columns)), shares))


def _figure(figure: Figure) -> None:
    _heading(figure.title)
    if figure.chance:
        _chances([(Text(name), chance) for name, chance in figure.rows()], "yellow")
    else:
        console.print(
            table(("", ""), [(name, figure.shown(id)) for id, name in figure.names.items()])
        )


def _heading(text: str) -> None:
    console.print()
    console.print(text, style="bold cyan")


def bar(length: float, style: str, mark: str = "") -> Text:
    return Text((mark or glyph("█", "#")) * round(length), style)


def _chances(rows: list[tuple[Text, float]], style: str) -> None:
    width = max(10, min(BAR, console.width - 11 - max(len(name) for name, _ in rows)))
    console.print(
        table(("",) * 3, [(name, f"{percent(p):>6}", bar(p * width, style)) for name, p in rows])
    )


def show_advice(advice: Advice) -> None:
    console.print(advice.basis if advice.options else "The scene is already decided.", style="dim")
    if advice.options:
        _chances([(Text(each.command), each.success) for each in advice.options[:15]], "green")


def show_levers(levers: Iterable[tuple[object, float, float]]) -> None:
    _heading("What moves the odds most")
    for change, success, shift in levers:
        console.print(f"{shift * 100:+5.1f} points, to {percent(success)}: {change}")
