"""hotsim beside the best other tool for each job. Run: python -m benchmarks.compare [JOB...]

Each side runs in a new process, after its imports, and the answers must agree.
"""

import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor
from math import sqrt
from pathlib import Path
from time import perf_counter

import hotsim
from benchmarks.peers.counterhacker import Duel
from hotsim.core.registry import ruleset, ruleset_names

SCENES = Path(__file__).parent / "scenes"
EXACT = {"exact": True}
DUEL = Duel(2, ((12, 4),))  # the acceptance scene sf1e-duel
LONG_DUEL = Duel(2, ((14, 12),), hacks=4, processes=3)
FOUR_LEADS = Duel(4, ((13, 5), (12, 6), (14, 7), (11, 8)), hacks=6, processes=5)


def ours(scene, tactics, options=()):
    for module in ("api.chances", "analysis.best", "analysis.walking", "analysis.traced.marching"):
        __import__(f"hotsim.{module}")
    for name in ruleset_names():
        ruleset(name)
    started = perf_counter()
    odds = hotsim.odds(scene, tactics, **dict(options))
    time = perf_counter() - started
    for worker in multiprocessing.active_children():
        worker.terminate()  # or this process would wait for them as it ends
    return time, [odds.success, odds.clean]


def icepool(duel):
    from benchmarks.peers import with_icepool

    started = perf_counter()
    found = with_icepool.success(duel)
    return perf_counter() - started, [found]


def d20(duel, runs):
    from benchmarks.peers import with_d20

    started = perf_counter()
    found = with_d20.success(duel, runs)
    return perf_counter() - started, [found]


def storm(scene):
    from benchmarks.peers import with_storm

    text = with_storm.model(hotsim.load(scene).scene)
    started = perf_counter()
    found = with_storm.best_play(text)
    return perf_counter() - started, found


def cold(job, *arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(job, *arguments).result()


def cases():
    for name, duel, goal in (("sf1e-duel", DUEL, 20), ("a longer duel", LONG_DUEL, 100)):
        yield "exact", name, goal, (duel.scene(), duel.plan(), EXACT), (icepool, duel), 1e-9
    for name, duel, sizes in (
        ("sf1e-duel", DUEL, (10_000, 100_000)),
        ("four leads, too large to solve", FOUR_LEADS, (10_000, 100_000)),
    ):
        for runs in sizes:
            mine, tolerance = (duel.scene(), duel.plan(), {"runs": runs}), 4 * sqrt(0.5 / runs)
            yield "simulation", f"{name}, {runs:,} runs", 20, mine, (d20, duel, runs), tolerance
    for scene in sorted(SCENES.glob("sf2e-four-by-five*.yaml")):
        if "heroes" not in scene.name:
            yield "best", scene.stem, 2, (scene, "best", EXACT), (storm, scene), 1e-9


def main(jobs):
    print("| job | scene | peer | its time | hotsim | ratio | goal |\n" + "|---" * 7 + "|")
    for job, name, goal, mine, (peer, *theirs), tolerance in cases():
        if job in (jobs or [job]):
            (time, answers), (peer_time, peer_answers) = cold(ours, *mine), cold(peer, *theirs)
            if any(abs(a - b) > tolerance for a, b in zip(answers, peer_answers, strict=False)):
                sys.exit(f"{name}: hotsim says {answers}, and {peer.__name__} {peer_answers}.")
            cells = job, name, peer.__name__, f"{peer_time:.2f} s", f"{time:.3f} s"
            print(
                "|", " | ".join([*cells, f"{peer_time / time:.1f}×", f"{goal}×"]), "|", flush=True
            )


if __name__ == "__main__":
    main(sys.argv[1:])
