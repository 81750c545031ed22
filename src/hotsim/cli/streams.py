"""Standard input and output, whatever encoding the console has."""

import codecs
import io
import json
import sys
import unicodedata
from collections.abc import Iterator

from hotsim.core.text import plain

_LOOKALIKES = str.maketrans("×÷‘’“”·•", "x/''\"\"-*")


def prepare_output() -> None:
    """A console that lacks a letter shows the nearest that it has, and play goes on."""
    codecs.register_error("nearest", _nearest)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="nearest")


def _nearest(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    letter = plain(error.object[error.start]).translate(_LOOKALIKES) or " "
    bare = unicodedata.normalize("NFKD", letter).replace("⁄", "/").encode("ascii", "ignore")
    return bare.decode() or "?", error.start + 1


def write(text: str) -> None:
    """As UTF-8, whatever the console uses, since it is meant for a file."""
    sys.stdout.flush()
    sys.stdout.buffer.write(text.encode())


def input_lines() -> Iterator[str]:
    """In UTF-8, or UTF-16 as Windows saves it. Of a line that is too long, enough to refuse it."""
    from hotsim.core.grammar import LONGEST_LINE

    if isinstance(sys.stdin, io.TextIOWrapper) and isinstance(sys.stdin.buffer, io.BufferedReader):
        sys.stdin.reconfigure(
            encoding=json.detect_encoding(sys.stdin.buffer.peek()[:4]), errors="replace"
        )
    while line := (rest := sys.stdin.readline(LONGEST_LINE + 1)):
        yield line.removesuffix("\n")
        while len(rest) > LONGEST_LINE and not rest.endswith("\n"):
            rest = sys.stdin.readline(LONGEST_LINE + 1)
