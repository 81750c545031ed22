"""A screen and its log, drawn in the terminal."""

from collections.abc import Iterable
from itertools import groupby

from rich.console import Group
from rich.padding import Padding
from rich.rule import Rule
from rich.text import Text
from rich.tree import Tree

from hotsim.cli.output import SECRET, STYLES, console, glyph, table
from hotsim.core.events import GM
from hotsim.core.text import listed
from hotsim.core.views import Card, Meter, View, spanning
from hotsim.table.game import Game
from hotsim.table.screen import Screen, moves
from hotsim.table.words import Line

LONGEST_PIPS = 10
MOST_LISTED = 6


def show_lines(lines: Iterable[Line]) -> None:
    for line in lines:
        spans = [Text("Ruling:", STYLES["ruling"])] if line.ruling else []
        for secret, run in groupby(line.spans, lambda span: span.secret):
            text = Text(" ").join(
                Text(span.text, SECRET if secret else STYLES[span.tone]) for span in run
            )
            spans.append(Text.assemble(("[GM: ", SECRET), text, ("]", SECRET)) if secret else text)
        opens = line.ruling or line.spans[0].tone in ("action", "heading", "ruling")
        text = Text(" ").join([*spans, *([Text("(undone)")] if line.undone else [])])
        if line.undone:
            text.stylize("dim strike")
        if console.is_terminal:
            console.print(Padding(text, (0, 0, 0, 0 if opens else 2), expand=False))
        else:
            console.print(Text("" if opens else "  ") + text, soft_wrap=True)


def show_board(screen: Screen, *, prose: bool) -> None:
    """With `prose`, descriptions are shown too."""
    view = screen.view
    title = Text.assemble((screen.title, "bold"), f" | {screen.clock}")
    console.print(Rule(title, characters=glyph("─", "-"), align="left", style="cyan"))
    if view.summary:
        console.print(view.summary, style="dim")
    if prose and screen.notes:
        console.print(f"GM: {screen.notes}", style=SECRET)
    if view.clocks:
        console.print(Text("   ").join(map(_meter, view.clocks)))
    for tree in _trees(view, prose):
        console.print(tree)
    for cards in (view.cards, view.party):
        if shown := [card for card in cards if prose or card.meters or not card.secret]:
            console.print()
            for card in shown:
                console.print(card_of(card, prose=prose))
    console.print(
        Rule(Text(status(screen), "bold"), characters=glyph("─", "-"), align="left", style="cyan")
    )


def status(screen: Screen) -> str:
    if screen.outcome or screen.closed:
        return ". ".join(filter(None, (screen.result, "Closed" if screen.closed else "")))
    return f"To act: {listed(screen.waiting)}" if screen.waiting else "Everyone has acted: end"


def _trees(view: View, prose: bool) -> list[Tree]:
    """The map as trees. A node with several ways in is drawn once, and named at the others."""
    children, roots = spanning(view.nodes, view.links)
    drawn = {card.id: Tree(card_of(card, prose=prose), guide_style="dim") for card in view.nodes}
    for outer, inner in view.links:
        if inner in children[outer]:
            drawn[outer].children.append(drawn[inner])
        else:
            drawn[outer].add(Text(f"also to {inner}", "dim"))
    return [drawn[root] for root in roots]


def card_of(card: Card, *, prose: bool = True) -> Group:
    head = [Text(card.name, f"bold {SECRET}" if card.secret else "bold")]
    typed = card.id if card.id[:1].isalnum() and card.id != card.name.lower() else ""
    if about := ", ".join(filter(None, (typed, card.kind))):
        head.append(Text(f"({about})", "dim"))
    if card.secret:
        head.append(Text("[hidden]", SECRET))
    if card.status:
        head.append(Text(card.status.upper(), f"bold {STYLES[card.tone]}"))
    body = [Text(card.text, "italic")] if prose and card.text else []
    if card.facts:
        facts = (Text(fact.text, SECRET if fact.secret else "") for fact in card.facts)
        body.append(Text(glyph(" · ", " | ")).join(facts))
    first = Text("  ").join([Text(" ").join(head), *map(_meter, card.meters)])
    return Group(first, *(Padding(line, (0, 0, 0, 2), expand=False) for line in body))


def _meter(meter: Meter) -> Text:
    count = meter.reading
    if meter.limit and meter.limit <= LONGEST_PIPS and (full := glyph("●", "")):
        filled = min(max(meter.value, 0), meter.limit)
        count = f"{full * filled}{'○' * (meter.limit - filled)} {count}"
    return Text.assemble(f"{meter.label} ", (count, STYLES[meter.tone] if meter.value else ""))


def show_moves(game: Game, seat: str, only: str = "") -> None:
    """What is legal now, for everyone or `only` one character or verb."""
    order = [*game.rules.scene.character, *game.rules.verb]
    legal = [move for move in moves(game, seat) if only in ("", move.actor, move.verb)]
    legal.sort(key=lambda move: (order.index(move.actor), order.index(move.verb)))

    rows = []
    for (actor, verb), group in groupby(legal, lambda move: (move.actor, move.verb)):
        start = f"{actor} {verb}"
        ends = [
            f"{move.text.removeprefix(start)} {f'({move.hint})' if move.hint else ''}".strip()
            for move in group
        ]
        if only != verb and len(ends) > MOST_LISTED:
            ends[MOST_LISTED - 1 :] = [f"and {len(ends) - MOST_LISTED + 1} more (help {verb})"]
        rows.append((Text(start, "bold"), ", ".join(ends)))
    if rows:
        console.print(table(("", ""), rows))
        console.print()
    verbs = dict.fromkeys(move.verb for move in legal)
    helps = [(Text(verb, "cyan"), game.rules.verb[verb].help) for verb in verbs]
    if seat == GM and not only:
        closes = game.rules.end_name or game.rules.round_name
        helps.append((Text("end", "cyan"), f"Close the {closes}."))
    console.print(table(("", ""), helps) if helps else "There is nothing to do there now.")
