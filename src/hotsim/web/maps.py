"""Where each node goes on the map. Only the view is used, so the layout can tell no secret."""

from math import sqrt
from typing import NamedTuple

from hotsim.core.views import Card, Link, spanning

WIDTH, HEIGHT = 196, 62
COLUMN, ROW = WIDTH + 34, HEIGHT + 12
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
    boxes: list[Box]
    wires: list[str]


def lay_out(nodes: tuple[Card, ...], links: tuple[Link, ...]) -> Map:
    """Trees that grow to the right, stacked, and wrapped into columns if they get too tall."""
    trees = _trees(nodes, links)
    sizes = [(max(c for c, _ in t.values()) + 1, max(r for _, r in t.values()) + 1) for t in trees]
    area = sum(across * down for across, down in sizes) * COLUMN * ROW
    tallest = max([sqrt(area / ASPECT) / ROW + 0.5, *(down for _, down in sizes)])
    places: dict[str, tuple[float, float]] = {}
    left = top = right = bottom = 0.0
    for tree, (across, down) in zip(trees, sizes, strict=True):
        if top and top + down > tallest:
            left, top = right, 0.0
        for id, (column, row) in tree.items():
            places[id] = (left + column) * COLUMN + 4, (top + row) * ROW + 4
        top += down
        right, bottom = max(right, left + across), max(bottom, top)
    return Map(
        right * COLUMN - 14,
        bottom * ROW - 4,
        int(right),
        [Box(card, *places[card.id]) for card in nodes],
        [_wire(*sorted((places[link.outer], places[link.inner]))) for link in links],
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


def _wire(start: tuple[float, float], end: tuple[float, float]) -> str:
    x, y, far_y = start[0] + WIDTH, start[1] + HEIGHT / 2, end[1] + HEIGHT / 2
    if start[0] == end[0]:
        return f"M{x} {y}C{x + 18} {y} {x + 18} {far_y} {x} {far_y}"
    return f"M{x} {y}C{x + 22} {y} {end[0] - 22} {far_y} {end[0]} {far_y}"
