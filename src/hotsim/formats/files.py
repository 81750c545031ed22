"""Reading a user's file, or a bundled example, as text."""

import json
import os
from importlib.resources import files
from pathlib import Path

from hotsim.core.errors import HotsimError
from hotsim.core.text import fold, printable, quoted, suggest

LARGEST_FILE = 256_000
SQLITE_HEADER = b"SQLite format 3"

Source = str | os.PathLike[str]


def example_names() -> list[str]:
    names = (file.name for file in files("hotsim.examples").iterdir())
    return sorted(name.removesuffix(".yaml") for name in names if name.endswith(".yaml"))


def example_text(name: str) -> str:
    if (name := fold(name)) not in example_names():
        raise HotsimError(f"There is no example {quoted(name)}. {suggest(name, example_names())}")
    return (files("hotsim.examples") / f"{name}.yaml").read_text(encoding="utf-8")


def read_text(source: Source) -> str:
    return decode(read_bytes(source, LARGEST_FILE), printable(os.fspath(source)))


def read_bytes(source: Source, largest: int) -> bytes:
    """One byte more than `largest` at most, which is enough to refuse it."""
    name = printable(os.fspath(source))
    try:
        with Path(source).expanduser().open("rb") as file:
            return file.read(largest + 1)
    except FileNotFoundError:
        raise HotsimError(f"{name}: there is no such file.") from None
    except (OSError, ValueError, RuntimeError) as error:
        raise HotsimError(f"{name}: cannot be read: {cause(error)}.") from None


def cause(error: Exception) -> str:
    """The system's own words, without its error number."""
    return str(getattr(error, "strerror", None) or error)


def read_scene_text(source: Source) -> str:
    """A file wins over an example of the same name."""
    if os.path.isfile(os.path.expanduser(source)):  # noqa: PTH111, PTH113
        return read_text(source)
    name = fold(os.fspath(source))
    if name in example_names():
        return example_text(name)
    try:
        return read_text(source)
    except HotsimError as error:
        if Path(source).suffix or len(Path(source).parts) > 1:
            raise
        raise HotsimError(
            f"{error} Nor is it an example. {suggest(name, example_names())}"
        ) from None


def decode(data: bytes, name: str, largest: int = LARGEST_FILE) -> str:
    if len(data) > largest:
        size = f"{largest // 10**6} MB" if largest >= 10**6 else f"{largest // 1000} KB"
        raise HotsimError(f"{name}: is larger than the limit of {size}.")
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise HotsimError(f"{name}:{line}: is not Unicode text. Save it as UTF-8.") from None
