"""Each command and call, on small and large input. Run: python -m benchmarks.timings [PART...]

Commands are timed in a new process, start-up included. It reads peak memory the Linux way.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import hotsim
from benchmarks.compare import cold, ours
from hotsim.core.registry import ruleset, ruleset_names
from hotsim.table.shelf import Shelf
from tests.conformance.playing import random_line

HERE = Path(__file__).parent
ACCEPTANCE = HERE.parent / "tests" / "acceptance"


def heading(*names):
    print("\n| " + " | ".join(names) + " |\n" + "|---" * len(names) + "|")


def row(*cells):
    print(
        "| " + " | ".join(f"{c:.2f} s" if type(c) is float else str(c) for c in cells) + " |",
        flush=True,
    )


def ms(seconds):
    return f"{seconds * 1000:.{0 if seconds > 0.01 else 1}f} ms"


def timed(job, *arguments, **options):
    started = perf_counter()
    try:
        result = job(*arguments, **options)
    except hotsim.TooLargeError:
        result = None
    return perf_counter() - started, result


def command(*arguments):
    """Seconds, megabytes and output."""
    started, words = perf_counter(), [sys.executable, "-m", "hotsim", *map(str, arguments)]
    quiet = {"stdin": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(words, stdout=subprocess.PIPE, text=True, **quiet)
    output = process.stdout.read()
    usage = os.wait4(process.pid, 0)[2]
    return perf_counter() - started, usage.ru_maxrss // 1024, output


def party(name, size, seed=0):
    """Characters from the ruleset's random scenes, until there are enough."""
    for attempt in range(2000):
        kind = ("usual", "large")[attempt % 2]
        sheets = ruleset(name).sample(Random(f"bench {seed} {attempt}"), kind)["party"]
        if len(sheets) == size:
            break
    else:
        sheets = [
            sheets[n % len(sheets)]
            | {"id": f"{sheets[n % len(sheets)]['id']}{'x' * (n // len(sheets))}"}
            for n in range(size)
        ]
    return {"ruleset": name, "party": sheets}


def start_up():
    heading("command", "time")
    for words in ("--help", "roll 2d6+3", "examples", "check cargo-lift", "play cargo-lift",
                  "games", "export cargo-lift", "schema"):  # fmt: skip
        row(f"`hotsim {words}`", ms(median(command(*words.split())[0] for _ in range(5))))


def odds():
    heading("`hotsim odds`", "time", "from Python", "memory", "method")
    scenes = sorted((HERE / "scenes").glob("*.yaml"))
    cases = [(each.name,) for each in hotsim.list_examples()] + [(each,) for each in scenes]
    cases += [(each, "--tactics", "best") for each in scenes if "four-by-five" in each.name]
    for scene, *more in [*cases, (HERE / "scenes" / "sr4-ten-nodes.yaml", "--exact")]:
        time, size, output = sorted(command("odds", scene, *more, "--json") for _ in range(3))[1]
        call = "" if more else median(cold(ours, scene, "sensible")[0] for _ in range(3))
        method = json.loads(output)["method"] if output else "too large"
        row(" ".join([Path(scene).stem, *more]), time, call, f"{size} MB", method)


def acceptance():
    heading("acceptance scene", "slowest case, start-up aside")
    times = {}
    for case in json.loads((ACCEPTANCE / "cases.json").read_text()):
        rules = hotsim.load(ACCEPTANCE / case["scene"])
        hotsim.odds("cargo-lift", "best")
        time = timed(hotsim.odds, rules, case["tactics"])[0]
        times[case["scene"][:-5]] = max(time, times.get(case["scene"][:-5], 0))
    for scene, time in times.items():
        row(scene, time)


def width():
    """Generated scenes, which nobody has tuned to: the median of five, and the slowest."""
    jobs = ("odds", "`hotsim odds`", "generate", "tune", "levers", "advise", "check", "export",
            "saved action")  # fmt: skip
    heading("ruleset", "scene", *jobs)
    for name in ruleset_names():
        for size, length in ((2, "short"), (4, "medium"), (6, "long")):
            times = [_each_job(name, party(name, size, seed), length, seed) for seed in range(5)]
            cells = (
                middle_and_slowest(each) if n < 6 else ms(max(each))
                for n, each in enumerate(zip(*times, strict=True))
            )
            row(name, f"{length}, party of {size}", *cells)


def _each_job(name, sheets, length, seed):
    time, built = timed(hotsim.generate, name, sheets, 0.65, seed=seed, length=length)
    scene, random = built.scene, Random(seed)
    game = hotsim.play(scene, seed=seed)
    file = Path(os.environ["HOTSIM_HOME"]) / "scene.json"
    file.write_text(json.dumps(scene), encoding="utf-8")
    return (
        cold(ours, scene, "sensible")[0],
        command("odds", file)[0],
        time,
        timed(hotsim.tune, scene, 0.45)[0],
        timed(hotsim.levers, scene)[0],
        timed(hotsim.advise, game)[0],
        timed(hotsim.check, scene)[0],
        timed(hotsim.export, scene)[0],
        sorted(timed(game.submit, random_line(game, random))[0] for _ in range(40))[37],
    )


def large():
    """Long generated scenes for six, and for sf1e parties of leads alone, which are the slowest."""
    heading("`sensible` odds", "scenes", "from Python", "within 1 s", "`hotsim odds`")
    file = Path(os.environ["HOTSIM_HOME"]) / "scene.json"
    cases = {
        f"{name}, six": [party(name, 6, 50 + n) for n in range(12)] for name in ruleset_names()
    }
    for size in (4, 5, 6):
        parties = cases[f"sf1e, {size} leads"] = [party("sf1e", size, 50 + n) for n in range(12)]
        for sheet in (sheet for each in parties for sheet in each["party"]):
            sheet.pop("lead", None)
    for case, parties in cases.items():
        times = []
        for seed, sheets in enumerate(parties):
            target = (0.5, 0.65, 0.8)[seed % 3]
            scene = hotsim.generate(
                sheets["ruleset"], sheets, target, seed=seed, length="long"
            ).scene
            file.write_text(json.dumps(scene), encoding="utf-8")
            times.append((cold(ours, scene, "sensible")[0], command("odds", file)[0]))
        calls, whole = zip(*times, strict=True)
        within = sum(each <= 1 for each in calls)
        row(case, len(times), middle_and_slowest(calls), within, middle_and_slowest(whole))


def commands():
    """The other commands, on a short generated scene for two and a long one for six."""
    file = Path(os.environ["HOTSIM_HOME"]) / "scene.json"
    lines = (("check", file), ("play", file), ("resume",), ("games",), ("export", file),
             ("share", file), ("import", file),
             ("sweep", file, "--vary", "party=2..6"))  # fmt: skip
    heading("ruleset", *(f"`{words[0]}`" for words in lines), "`tool`", "a hint")
    for name in ruleset_names():
        times = []
        for size, length in ((2, "short"), (6, "long")):
            scene = hotsim.generate(name, party(name, size), 0.65, seed=0, length=length).scene
            file.write_text(json.dumps(scene), encoding="utf-8")
            results = [command(*words) for words in (*lines, ("tool", name))]
            assert all(output for *_, output in results), "A command that fails is quick."
            hint = timed(hotsim.hint, hotsim.play(scene, seed=0))[0]
            times.append([*(f"{time:.2f}" for time, *_ in results), f"{hint * 1000:.1f}"])
        *seconds, hints = map(" / ".join, zip(*times, strict=True))
        row(name, *(f"{each} s" for each in seconds), f"{hints} ms")


def building():
    """The commands, for ten parties of four, with targets from 30% to 90%."""
    heading("ruleset", "`hotsim generate`", "`hotsim tune`", "most memory")
    folder = Path(os.environ["HOTSIM_HOME"])
    sheets, scene = folder / "party.json", folder / "scene.yaml"
    for name in ruleset_names():
        made, tuned = [], []
        for seed in range(100, 110):
            sheets.write_text(json.dumps(party(name, 4, seed)), encoding="utf-8")
            first, second = (f"{30 + (seed + n) % 10 * 60 // 9}%" for n in (0, 5))
            options = "--ruleset", name, "--party", sheets, "--seed", seed, "--target", first
            made.append(command("generate", *options))
            scene.write_text(made[-1][2], encoding="utf-8")
            tuned.append(command("tune", scene, "--target", second))
        times = (middle_and_slowest([each[0] for each in job]) for job in (made, tuned))
        row(name, *times, f"{max(each[1] for each in made + tuned)} MB")


def middle_and_slowest(times):
    return f"{median(times):.2f} / {max(times):.2f} s"


def margins():
    """How often a sample is within its margin of the exact answer, or of a very large sample."""
    from hotsim.analysis.odds import origin_of
    from hotsim.analysis.sampled import Sample
    from hotsim.analysis.tactics import Competent

    heading("scene", "within 1 point", "plays, on average")
    small = ("smelter-sabotage", "wasp-nest", "salvage-auction", "tidewater-clinic",
             "kennel-door", "gunship-grounded")  # fmt: skip
    large = ("futurepath-corporate-shaky", "sf1e-three-leads", "sf1e-five-leads",
             "sr4-thirty-nodes", "vrnet-melee")  # fmt: skip
    for name in (*small, *large):
        rules = hotsim.load(name if name in small else HERE / "scenes" / f"{name}.yaml")
        truth = hotsim.odds(rules, exact=name in small, runs=None if name in small else 400_000)
        tactics, held, plays = Competent(rules), 0, 0
        origin = origin_of(rules, None)._replace(memory=tactics.first_memory)
        for seed in range(200):
            sample = Sample(rules, tactics, origin, seed)
            sample.begin()
            found = sample.finish()
            held += abs(found.success - truth.success) <= found.margin
            plays += found.runs
        row(name, f"{held} of 200", plays // 200)


def targets():
    """Ten parties for each ruleset, measured with other seeds than the search used."""
    heading("ruleset", "job", "within 3 points", "worst miss", "draws advice")
    for name in ruleset_names():
        found = {"generate": [], "tune": []}
        for seed in range(10):
            target, sheets = 0.3 + seed * 0.6 / 9, party(name, 1 + seed % 5, seed)
            made = hotsim.generate(name, sheets, target, seed=seed)
            tuned = hotsim.tune(made.scene, 0.3 + (seed + 5) % 10 * 0.6 / 9)
            for job, built in (("generate", made), ("tune", tuned)):
                miss = abs(hotsim.odds(built.scene, runs=20_000, seed=777).success - built.target)
                found[job].append((miss, bool(hotsim.check(built.scene))))
        for job, results in found.items():
            misses, advised = zip(*results, strict=True)
            within = sum(miss <= 0.03 for miss in misses)
            row(name, job, f"{within} of 10", f"{max(misses) * 100:.1f}", f"{sum(advised)} of 10")


def files():
    heading("input", "time")
    gear = "<gear><name>Credstick</name><category>ID</category><notes>%s</notes></gear>" % (
        "x" * 80
    )
    scores = "".join(
        f"<attribute><name>{name}</name><totalvalue>4</totalvalue></attribute>"
        for name in ("LOG", "WIL", "BOD", "REA", "EDG")
    )
    block = (
        hotsim.export("oracle-orchard", "markdown")
        .partition("## Stat block")[2]
        .partition("\n## ")[0]
    )
    hotsim.import_text(block)
    for times in (1, 10):
        parts = f"<attributes>{scores}</attributes><skills/><gears>{gear * 1000 * times}</gears>"
        chummer = f"<character><name>Z</name>{parts}</character>"
        row(f"a character of {len(chummer) // 1000} KB", ms(timed(hotsim.import_text, chummer)[0]))
    for times in (10, 100):
        row(
            f"{len(block) * times // 1000} KB of pasted stat blocks",
            ms(timed(hotsim.import_text, block * times)[0]),
        )

    examples, random = [hotsim.load(each.name) for each in hotsim.list_examples()], Random(1)
    for number in range(100):
        game = hotsim.play(examples[number % len(examples)])
        for _ in range(50):
            game.submit(random_line(game, random))
        for _ in range(5):
            Shelf(game.store).add("scene", game.rules.scene.written())
    with TemporaryDirectory() as folder:
        row(
            "backing up 500 scenes and 100 games of 50 actions",
            timed(hotsim.backup, f"{folder}/all")[0],
        )
        os.environ["HOTSIM_HOME"] = f"{folder}/new"
        time, size, output = command("restore", f"{folder}/all")
        row(f"`hotsim restore`: {output.strip()}", f"{time:.2f} s, {size} MB")


def pages():
    from benchmarks.pages import measure

    measure()


if __name__ == "__main__":
    parts = (start_up, odds, large, building, acceptance, files, pages, width, commands, margins,
             targets)  # fmt: skip
    for part in parts:
        if part.__name__ in (sys.argv[1:] or [part.__name__]):
            with TemporaryDirectory() as home:
                os.environ["HOTSIM_HOME"] = home
                part()
