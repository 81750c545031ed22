"""The limits in docs/files.md, under a 1 GB cap. Run: python -m benchmarks.limits [PART...]

Each command is a process of its own, timed in CPU seconds with its start-up. It needs Linux.
"""

import os
import re
import subprocess
import sys
from itertools import repeat
from pathlib import Path
from tempfile import TemporaryDirectory

import hotsim
from benchmarks.timings import heading, row, timed
from hotsim.core.registry import ruleset_names
from hotsim.core.scene import things
from hotsim.formats.writing import to_yaml
from hotsim.web.routes.files import LARGEST_BACKUP
from tests.conformance.playing import random_play
from tests.core import oversized
from tests.core.oversized import Case, crowded, grown
from tests.web.table import Table

CAP = "resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))"
# A child's peak memory starts from its parent's, so the parent is a small process.
LAUNCHER = f"""
import os, resource, subprocess, sys
{CAP}
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
command = [sys.executable, "-m", "hotsim", *sys.argv[1:]]
_, status, used = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
print(os.waitstatus_to_exitcode(status), used.ru_utime + used.ru_stime, used.ru_maxrss // 1024)
"""


def capped(case):
    """The time and memory, and what went wrong, if it did not end as the case says."""
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-S", "-c", LAUNCHER, *case.arguments(Path(folder))]
        typed = case.script or case.content
        done = subprocess.run(command, input=typed, capture_output=True, encoding="utf-8")
    status, seconds, megabytes = done.stdout.split()
    sound = status == ("2" if case.words else "0") and re.search(case.words, done.stderr)
    fault = "" if sound else f" **FAILED** with status {status}: {done.stderr[-200:]!r}"
    return f"{float(seconds):.2f} s, {megabytes} MB{fault}"


def past():
    heading("past a limit", "refused in")
    for case in oversized.past():
        row(case.name, capped(case))


def within():
    heading("just inside the limits", "answered in")
    for case in oversized.within():
        row(case.name, capped(case))


def growth():
    """The longest example, ten times that, and as much as the limits allow."""
    heading("ruleset", "things", "file", "check", "play 40 lines", "export", "import")
    for name in ruleset_names():
        for scene in (grown(name, 1), grown(name, 10), crowded(name)):
            text, game = to_yaml(scene), hotsim.play(scene, seed=1, save=False)
            script = "\n".join(random_play(game, 1))
            commands = ("check FILE", "play FILE --seed 1", "export FILE", "import FILE")
            cells = [capped(Case(name, each, text, script=script)) for each in commands]
            row(name, len(list(things(game.rules.scene))), f"{len(text) // 1000} KB", *cells)


def backups():
    heading("games of 50 actions", "file", "backup", "restore")
    game = hotsim.play("cargo-lift", seed=1)
    list(random_play(game, 1, steps=50))
    with TemporaryDirectory() as folder:
        for count in (100, 1000, 10_000):
            with game.store.transaction():
                for _ in range(count - len(game.store.games())):
                    id = game.store.add_game(game.rules, "1")
                    copy = "SELECT ?, place, entry, moment FROM entries WHERE game = ?"
                    game.store.rows(f"INSERT INTO entries {copy}", id, game.id)
            file, home = Path(folder) / str(count), os.environ["HOTSIM_HOME"]
            saving = capped(Case("", f"backup {file}"))
            os.environ["HOTSIM_HOME"] = f"{file}-home"
            restoring = capped(Case("", f"restore {file}"))
            os.environ["HOTSIM_HOME"] = home
            row(f"{count:,}", f"{file.stat().st_size // 10**6} MB", saving, restoring)


def uploads():
    """Wall time, and the server's peak memory. The file is junk, which is found out last."""
    heading("a backup sent through the browser", "answered in")
    program = f"import resource; {CAP}; from hotsim.cli.main import main; main()"
    for megabytes in (LARGEST_BACKUP // 10**6 + 1, LARGEST_BACKUP // 10**6):
        with Table(os.environ["HOTSIM_HOME"], program=("-c", program)) as table:
            seconds, reply = timed(
                table.http.post,
                f"{table.gm}/restore",
                content=repeat(bytes(10**6), megabytes),
                headers={"content-length": str(megabytes * 10**6)},
            )
            status = Path(f"/proc/{table.process.pid}/status").read_text(encoding="utf-8")
        peak = int(re.search(r"VmHWM:\s*(\d+)", status)[1]) // 1024
        fault = "" if reply.is_client_error else f" **FAILED** with status {reply.status_code}"
        row(f"{megabytes} MB", f"{seconds:.2f} s, {peak} MB{fault}")


if __name__ == "__main__":
    for part in (past, within, growth, backups, uploads):
        if part.__name__ in (sys.argv[1:] or [part.__name__]):
            with TemporaryDirectory() as home:
                os.environ["HOTSIM_HOME"] = home
                part()
