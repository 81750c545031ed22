"""Sampling a scene whose chain is small: every run takes a step at once, in numpy."""

import numpy as np

from hotsim.analysis.chain import Chain
from hotsim.analysis.crowds import LONGEST
from hotsim.analysis.exact import Solver
from hotsim.analysis.seeds import generator
from hotsim.analysis.totals import STALLED, Totals
from hotsim.core.ruleset import OUT_OF_TIME

BATCH = 500_000
WITHIN, ACROSS, FINAL = range(3)


def walk(chain: Chain, runs: int, seed: int) -> Totals:
    solver = Solver(chain)
    parts, size = (solver.within, solver.across, solver.final), solver.size
    source = np.concatenate([part.source for part in parts])
    order = np.argsort(source, kind="stable")
    target = np.concatenate([part.target for part in parts])[order]
    kind = np.repeat((WITHIN, ACROSS, FINAL), [len(part.source) for part in parts])[order]
    # A spot's edges share the stretch from its `floor` to one above it.
    ceilings = np.cumsum(np.concatenate([part.chance for part in parts])[order])
    firsts = np.searchsorted(source[order], np.arange(size + 1))
    floor, last = np.append(0.0, ceilings)[firsts[:-1]], firsts[1:] - 1
    is_stuck = np.zeros(size, dtype=bool)
    is_stuck[solver.stuck()] = True

    random = generator(seed)
    counts, visits, rounds = Totals(), np.zeros(size), chain.limit or LONGEST
    for start in range(0, runs, BATCH):
        at = np.zeros(min(BATCH, runs - start), dtype=np.int64)
        for round in range(rounds):
            if not len(at):
                break
            counts.rounds += len(at)
            onward, ended = [], np.zeros(len(chain.endings), dtype=np.int64)
            while len(at):
                counts.endings[round, STALLED] += int(is_stuck[at].sum())
                at = at[~is_stuck[at]]
                visits += np.bincount(at, minlength=size)
                drawn = np.searchsorted(ceilings, floor[at] + random.random(len(at)), "right")
                edges = np.minimum(drawn, last[at])
                kinds, targets = kind[edges], target[edges]
                ended += np.bincount(targets[kinds == FINAL], minlength=len(ended))
                onward.append(targets[kinds == ACROSS])
                at = targets[kinds == WITHIN]
            for outcome, count in zip(chain.endings, ended.tolist(), strict=True):
                counts.endings[round, outcome] += count
            at = np.concatenate(onward)
        counts.endings[rounds - 1, OUT_OF_TIME if chain.limit else STALLED] += len(at)
    solver.tally(counts, visits)
    totals = Totals(runs=runs)
    totals.add(counts, 1 / runs)
    return totals
