"""Run hotsim from this folder, with nothing installed but Python.

python run.py [ARGUMENTS]    hotsim, with those arguments
python run.py test           the tests
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
VENV = HERE / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def call(*command, **options):
    return subprocess.call(list(map(str, command)), **options)


def install(extras):
    """Once, and again whenever pyproject.toml changes."""
    digest = hashlib.sha256((HERE / "pyproject.toml").read_bytes()).hexdigest()[:16]
    marker = VENV / f"installed-{digest}{extras}"
    if marker.exists():
        return
    print("Setting up, which takes a minute the first time...", file=sys.stderr)
    if not PYTHON.exists():
        venv.create(VENV, with_pip=True)
    pip = PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"
    if call(
        *pip, "--editable", f".{extras}", cwd=HERE, stdin=subprocess.DEVNULL, stdout=sys.stderr
    ):
        sys.exit("The install failed. pip's message above says why.")
    marker.touch()


def install_browser():
    if any(map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))):
        return
    if shutil.which("apt-get") and os.geteuid() == 0:
        call("apt-get", "update", "-qq")
        if not call("apt-get", "install", "-qq", "-y", "chromium", stdout=subprocess.DEVNULL):
            return
    if call(PYTHON, "-m", "playwright", "install", "chromium"):
        print("No browser could be installed. Put Chromium on the PATH to run the browser tests.")


def main(arguments):
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("hotsim needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        install("[dev]")
        install_browser()
        return call(
            PYTHON, "-m", "pytest", "-q", "-nauto", "--dist=worksteal", *arguments[1:], cwd=HERE
        )
    install("")
    child = subprocess.Popen([PYTHON, "-m", "hotsim", *arguments])
    while True:
        try:
            return child.wait()
        except KeyboardInterrupt:
            pass  # hotsim gets it too, and decides what it means.


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
