"""Distances and routes across a network, given as each node's neighbours."""

from collections.abc import Collection, Iterable, Mapping
from heapq import heappop, heappush

Neighbours = Mapping[str, tuple[str, ...]]


def hops_from(starts: Iterable[str], neighbours: Neighbours) -> dict[str, int]:
    """Every node that can be reached, nearest first."""
    hops = dict.fromkeys(starts, 0)
    queue = list(hops)
    for node in queue:
        for other in neighbours[node]:
            if other not in hops:
                hops[other] = hops[node] + 1
                queue.append(other)
    return hops


def routes_from(
    entries: Iterable[str], neighbours: Neighbours, hidden: Collection[str], *, can_find: bool
) -> dict[str, tuple[str, ...]]:
    """The way to each node in the fewest actions. A hidden node takes one more, to find it."""
    routes: dict[str, tuple[str, ...]] = {}
    # Ties go by id, so a route says nothing about ratings.
    heap: list[tuple[int, tuple[str, ...]]] = [(0, ())]
    while heap:
        actions, route = heappop(heap)
        if route and routes.setdefault(route[-1], route) is not route:
            continue
        for node in neighbours[route[-1]] if route else entries:
            if node not in routes and (can_find or node not in hidden):
                heappush(heap, (actions + 1 + (node in hidden), (*route, node)))
    return routes
