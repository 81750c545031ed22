"""A sweep as a table, as CSV, and as a chart."""

import csv
import io
from html import escape

from rich.text import Text

from hotsim.cli.odds import BAR, bar
from hotsim.cli.output import console, table
from hotsim.core.text import percent
from hotsim.prep.sweeps import Sweep

COLOURS = ("#0b6bcb", "#c2410c", "#15803d", "#a21caf", "#0e7490", "#a16207")


def show(sweep: Sweep) -> None:
    rows: list[tuple[str | Text, ...]] = [
        (*map(str, values), percent(success), percent(clean), bar(success * BAR, "green"))
        for values, success, clean, _ in sweep.points
    ]
    console.print(table((*(axis.name for axis in sweep.axes), "Success", "Clean", ""), rows))
    widest = max(point.margin for point in sweep.points)
    console.print(f"To within {widest * 100:.1f} points." if widest else "All exact.", style="dim")


def as_csv(sweep: Sweep) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow([*(axis.name for axis in sweep.axes), "success", "clean", "margin"])
    writer.writerows((*values, *figures) for values, *figures in sweep.points)
    return text.getvalue()


def as_svg(sweep: Sweep) -> str:
    """Success against the first range, with a line for each value of the second."""
    across, *others = sweep.axes
    span = max(across.values[-1] - across.values[0], 1)

    def x(value: int) -> float:
        return round(60 + 480 * (value - across.values[0]) / span, 1)

    def y(chance: float) -> float:
        return round(330 - 300 * chance, 1)

    def label(left: float, top: float, text: object, style: str = "") -> str:
        return f'<text x="{left}" y="{top}" {style}>{escape(str(text))}</text>'

    parts = [
        label(60, 16, "Chance of success"),
        label(300, 372, across.name, 'text-anchor="middle"'),
    ]
    for fifth in range(6):
        parts += [
            f'<path d="M60 {y(fifth / 5)}H540" stroke="#ddd"/>',
            label(52, y(fifth / 5) + 4, f"{fifth * 20}%", 'text-anchor="end"'),
        ]
    for value in across.values[:: len(across.values) // 12 + 1]:
        parts.append(label(x(value), 350, value, 'text-anchor="middle"'))
    for place, rest in enumerate(dict.fromkeys(point.values[1:] for point in sweep.points)):
        line = [(x(p.values[0]), y(p.success)) for p in sweep.points if p.values[1:] == rest]
        colour, points = COLOURS[place % len(COLOURS)], " ".join(f"{a},{b}" for a, b in line)
        parts.append(
            f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2"/>'
        )
        parts += [f'<circle cx="{a}" cy="{b}" r="3" fill="{colour}"/>' for a, b in line]
        if rest:
            parts.append(
                label(552, 34 + 18 * place, f"{others[0].name} {rest[0]}", f'fill="{colour}"')
            )
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 720 384" font-family="sans-serif" '
        'font-size="13">\n<rect width="720" height="384" fill="#fff"/>\n'
        + "\n".join(parts)
        + "\n</svg>\n"
    )
