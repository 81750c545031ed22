"""Where each node goes on the map. Only the view is used, so the layout can tell no secret."""

from math import sqrt
from typing import NamedTuple

from hotsim.core.views import Card, Link, spanning


class Size(NamedTuple):
    """Of a node's box, and of the cell that it stands in. `letters` fit on a line."""

    width: int
    height: int
    column: int
    row: int
    letters: int


FULL, COMPACT = Size(196, 62, 230, 74, 22), Size(116, 36, 134, 42, 14)
# The most columns, and nodes, that are drawn at full size.
WIDEST, MOST = 3, 14
# The shape to aim for, in width to height, when several trees can stand side by side.
ASPECT = 2.2


class Box(NamedTuple):
    card: Card
    x: float
    y: float


class Map(NamedTuple):
    width: float
    height: float
    columns: int
    size: Size
    boxes: list[Box]
    wires: list[str]


def lay_out(nodes: tuple[Card, ...], links: tuple[Link, ...]) -> Map:
    """Trees that grow to the right, stacked, and wrapped into columns if they get too tall."""
    trees = _trees(nodes, links)
    sizes = [(max(c for c, _ in t.values()) + 1, max(r for _, r in t.values()) + 1) for t in trees]
    widest = max([WIDEST, *(across for across, _ in sizes)])
    size = COMPACT if widest > WIDEST or len(nodes) > MOST else FULL
    area = sum(across * down for across, down in sizes) * size.column * size.row
    tallest = max([sqrt(area / ASPECT) / size.row + 0.5, *(down for _, down in sizes)])
    # A link between trees that stood side by side would pass behind nodes that it does not join.
    if len(links) > len(nodes) - len(trees):
        tallest = len(nodes)
    places: dict[str, tuple[float, float]] = {}
    left = top = right = bottom = 0.0
    for tree, (across, down) in zip(trees, sizes, strict=True):
        if top and top + down > tallest and right + across <= widest + (size == COMPACT):
            left, top = right, 0.0
        for id, (column, row) in tree.items():
            places[id] = (left + column) * size.column + 4, (top + row) * size.row + 4
        top += down
        right, bottom = max(right, left + across), max(bottom, top)
    return Map(
        (right - 1) * size.column + size.width + 20,
        bottom * size.row + 2,
        round(right * size.column / FULL.column),
        size,
        [Box(card, *places[card.id]) for card in nodes],
        [_wire(size, *sorted((places[link.outer], places[link.inner]))) for link in links],
    )


def _trees(nodes: tuple[Card, ...], links: tuple[Link, ...]) -> list[dict[str, tuple[int, float]]]:
    """The (column, row) of each node in each tree. A node is level with its children."""
    children, roots = spanning(nodes, links)
    trees = []
    for root in roots:
        tree: dict[str, tuple[int, float]] = {}
        leaves, stack = 0, [(root, 0, False)]
        while stack:
            id, column, returning = stack.pop()
            if not children[id]:
                tree[id], leaves = (column, leaves), leaves + 1
            elif returning:
                tree[id] = column, (tree[children[id][0]][1] + tree[children[id][-1]][1]) / 2
            else:
                stack += [(id, column, True), *((c, column + 1, False) for c in children[id][::-1])]
        trees.append(tree)
    return trees


def _wire(size: Size, start: tuple[float, float], end: tuple[float, float]) -> str:
    x, y, far_y = start[0] + size.width, start[1] + size.height / 2, end[1] + size.height / 2
    if start[0] == end[0]:
        return f"M{x} {y}C{x + 14} {y} {x + 14} {far_y} {x} {far_y}"
    return f"M{x} {y}C{x + 14} {y} {end[0] - 14} {far_y} {end[0]} {far_y}"
