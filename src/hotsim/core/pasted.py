"""Text as it comes out of a PDF, a rules site or a Markdown note."""

import re

from hotsim.core.text import plain, printable

_INVISIBLE = dict.fromkeys([0xAD, 0x200B, 0x200C, 0x200D, 0x2060, 0xFEFF])
_QUOTES = str.maketrans("‘’“”", "''\"\"")
_MARKDOWN = (
    (re.compile(r"^[ \t]*(?:>[ \t]*)*(?:#{1,6}[ \t]+|[*•][ \t]+|-[ \t]+(?=\*\*))?", re.M), ""),
    (re.compile(r"^[ \t]*(?:-{3,}|_{3,}|={3,})[ \t]*$", re.M), ""),
    (re.compile(r"(?<!\\)\[([^\[\]\n]{1,200})\]\([^()\s]{1,500}\)"), r"\1"),
    (re.compile(r"(?<!\\)(?:[*`]+|(?<!\w)_+|(?<!_)_++(?!\w))|(?<!\S)#{1,6}(?=\s)"), ""),
    (re.compile(r"\\([^\w\s]|_)"), r"\1"),
)


def flatten(text: str) -> str:
    """One line, with plain letters, dashes and quotes, and no Markdown.

    A word that was broken after a hyphen is joined, and keeps the hyphen.
    """
    text = printable("\n".join(text.replace("\xad\n", "").splitlines()))
    text = plain(text.translate(_INVISIBLE)).translate(_QUOTES)
    for pattern, replacement in _MARKDOWN:
        text = pattern.sub(replacement, text)
    return " ".join(re.sub(r"(?<=\w)-[ \t]*\n\s*(?=\w)", "-", text).split())


def loose(heading: str) -> str:
    """A pattern for a heading that may have been hyphenated, or have lost its spaces."""
    return r"\s?".join("-?".join(map(re.escape, word)) for word in heading.split())
