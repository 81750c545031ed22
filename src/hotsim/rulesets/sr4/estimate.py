"""A rough chance that one hacker gets through a row of tests in time, with nobody in her way."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from hotsim.rulesets.sr4.rolls import EXPLODING, POOL
from hotsim.rulesets.sr4.tables import MOST_HELP
from hotsim.rulesets.sr4.tactics import pushes, rerolls


class Hurdle(NamedTuple):
    """Her dice before any action, against a node's System `times` over."""

    dice: int
    system: int
    times: int
    helped: bool = False


@lru_cache(maxsize=500)
def _hits(dice: int, *, exploding: bool = False) -> tuple[float, ...]:
    return tuple(p for _, _, p in (EXPLODING if exploding else POOL).chances(dice))


@lru_cache(maxsize=5000)
def chance_to_beat(dice: int, against: int, kept: int = 0, *, exploding: bool = False) -> float:
    """`kept` is hits that she has already."""
    opposed = _hits(against)
    ours = enumerate(_hits(dice, exploding=exploding), kept)
    return sum(p * sum(opposed[:hits]) for hits, p in ours)


def _ways(dice: int, hurdle: Hurdle, edge: int) -> list[tuple[float, float, int]]:
    """Each way that a test goes: its chance, that of a success that way, and the Edge spent."""
    against = hurdle.system * hurdle.times
    if edge and pushes(dice, edge, hurdle.times):
        return [(1.0, chance_to_beat(dice + edge, against, exploding=True), 1)]
    poor = [(hits, p) for hits, p in enumerate(_hits(dice)) if edge and rerolls(hits, hurdle.times)]
    chance = sum(p for _, p in poor)
    as_they_were = sum(p * chance_to_beat(0, against, hits) for hits, p in poor)
    rerolled = sum(p * chance_to_beat(dice - hits, against, hits) for hits, p in poor)
    return [(1 - chance, chance_to_beat(dice, against) - as_they_were, 0), (chance, rerolled, 1)]


def chance_to_clear(
    hurdles: Sequence[Hurdle], actions: int, edge: int, points: int, help: int = 0
) -> float:
    """`help` is all the dice that assistants have to lend, over as many tries as that lasts."""

    @cache
    def onward(cleared: int, spent: int, points: int, help: int) -> float:
        if cleared == len(hurdles) or spent == actions:
            return cleared == len(hurdles)
        hurdle = hurdles[cleared]
        lent = min(MOST_HELP, help) if hurdle.helped else 0
        return sum(
            won * onward(cleared + 1, spent + 1, points - used, help - lent)
            + (chance - won) * onward(cleared, spent + 1, points - used, help - lent)
            for chance, won, used in _ways(hurdle.dice - spent + lent, hurdle, edge * bool(points))
            if chance
        )

    return onward(0, 0, points, help)
