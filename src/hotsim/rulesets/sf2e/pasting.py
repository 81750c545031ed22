"""Finding computers, and their entries, in pasted text."""

import re
from collections.abc import Iterator
from itertools import pairwise

from hotsim.core.errors import HotsimError
from hotsim.core.pasted import flatten
from hotsim.core.prep import Imported
from hotsim.rulesets.sf2e.entries import Computer
from hotsim.rulesets.sf2e.tables import RANKS, SKILLS
from hotsim.rulesets.sf2e.wording import QUOTED, masked, trimmed

MOST_ENTRIES = 5000
LONGEST_NAME = 80

# Words that a PDF may have split at the end of a line.
_WORDS = re.findall(
    r"\w+",
    f"{SKILLS} {RANKS} computer access vulnerabilities vulnerability countermeasures "
    "countermeasure critical success successes failure failures physical remote persistent notice "
    "noticed disable damage fortitude reflex basic effect lockout alarm hidden hybrid magic simple "
    "complex additional reward unhurried simplified together support already players party",
)
# Only a long word is mended across a space: two short ones could be meant.
_SPLIT = "|".join(
    ("[- ]?" if len(word) > 8 else "-?").join(word) for word in sorted(_WORDS, key=len)[::-1]
)
_SPLIT_WORD = re.compile(rf"\b(?i:{_SPLIT})(?![a-z])(?<! [A-Z])")
_TAG = re.compile(r"(?:Computer|COMPUTER) ?\W{0,3}?(?:(?i:level) ?)?(-1|\d{1,2})(?!\d|d\d)")
# What a web site puts between the steps of its trail: Home > Rules > Hazards.
_CRUMB = re.compile(r"(?<=[^\s>]) +[>»›→] ")
_HEADINGS = {
    "point": r"Access ?Point(?:s(?![a-z]))?(?: ?#?\d\b(?! ?succ))?",
    "vulnerabilities": r"Vulnerabilit(?:ies|y(?=:))",
    "countermeasures": r"Countermeasure(?:s|(?=:))",
    "critical": r"Critical ?Success(?!es|ful)",
    "success": r"Success(?!es\b|ful)",
    "reward": r"Additional ?Rewards?",
    "options": r"Table ?Rules",
    "unread": r"Keeping count",  # the rest of hotsim's own GM sheet
}
_HEADING = re.compile("|".join(f"(?P<{k}>{v})" for k, v in _HEADINGS.items()), re.I)
# These are often written in the singular, but so are words in names.
_SINGULAR = re.compile(
    rf"((?:[.)\d{QUOTED}]|(?:\d|,|\bor) (?i:{'|'.join(SKILLS)})) "
    r"(?:Vulnerability|Countermeasure))\b:?"
)
_DC = re.compile(r"DC:? ?\d", re.I)
# Inside round brackets the book uses square ones. Its action symbols are copied as words.
_SQUARE_RANK = re.compile(rf"\[({'|'.join(RANKS)})\]", re.I)
_ACTIONS = re.compile(r" ?\[(?:one|two|three)[- ]actions?\]", re.I)


def read_pasted(text: str) -> list[Imported]:
    if not re.search(r"access[\W_]*point|ac-\s*cess", text, re.I):
        return []
    titles, text = set(_titles(text)), _mended(text)
    text = _SQUARE_RANK.sub(r"(\1)", _ACTIONS.sub("", text))
    text = _SINGULAR.sub(r"\1:", text)
    hidden = masked(text)
    if not re.search(r"success|physical|remote", hidden, re.I):
        return []
    found = [_computer(titles, *each) for each in _blocks(text, hidden)]
    return [each for each in found if each]


def _mended(text: str) -> str:
    return _SPLIT_WORD.sub(lambda word: re.sub("[- ]", "", word[0]), flatten(text))


def _titles(text: str) -> Iterator[str]:
    """What stands before a tag on its line, or else on the line above. A site's menus do not."""
    above = ""
    for line in _unwrapped(text):
        if re.search(r"(?i)computer(?!s)", line) and (tag := _TAG.search(flatten(line))):
            yield trimmed(_mended(tag.string[: tag.start()])) or trimmed(_mended(above))
        above = line if re.search(r"\w", line) else above


def _unwrapped(text: str) -> Iterator[str]:
    """A line runs on into the next only if that one's first word would not have fitted."""
    lines = [line.rstrip() for line in text.splitlines()]
    width, start = max(map(len, lines)), 0
    for end, (line, following) in enumerate(pairwise([*lines, ""]), 1):
        word = following.lstrip().partition(" ")[0]
        full = line.endswith(("-", "\xad")) or len(line) + 1 + len(word) > width
        if not (word and full) or _CRUMB.search(line):
            yield "\n".join(lines[start:end])
            start = end


def _blocks(text: str, hidden: str) -> Iterator[tuple[str, int | None, str]]:
    """Each computer's title, level and the rest. With no access point after it, a tag is prose."""
    point = re.compile(_HEADINGS["point"], re.I)
    tags = [*_TAG.finditer(hidden)]
    ends = [tag.start() for tag in tags[1:]] + [len(text)]
    real: list[re.Match[str]] = []
    since = None
    for tag, end in zip(tags, ends, strict=False):
        since = since or tag
        if point.search(hidden, tag.end(), end):
            # Of several, the first block's is the first, and a later block's is the nearest.
            real.append(tag if real else since)
    if not real:
        yield "", None, text
        return
    starts = [0]
    for before, tag in pairwise(real):
        ending = re.finditer(rf"[.!?] (?=\w)|{QUOTED} ", hidden[before.end() : tag.start()])
        starts.append(max((before.end() + each.end() for each in ending), default=tag.start()))
    for tag, start, end in zip(real, starts, [*starts[1:], len(text)], strict=True):
        yield text[start : tag.start()], int(tag[1]), text[tag.end() : end]


def _entries(text: str) -> list[tuple[str, str]]:
    """(kind, text) for each entry, after what comes before the first."""
    hidden = masked(text)
    headings = list(_HEADING.finditer(hidden))
    if len(headings) > MOST_ENTRIES:
        raise HotsimError(f"A stat block can have at most {MOST_ENTRIES:,} entries.")
    # A heading has a capital, unless the whole paste has none.
    if any(each["point"] and each[0][0] == "A" for each in headings):
        headings = [each for each in headings if each[0][0].isupper()]
    # A save's four degrees may be spelt out, ahead of the computer's own two.
    last_success = max((each.start() for each in headings if each["success"]), default=0)
    saves_end = hidden.rfind("Critical Failure", 0, last_success)
    cuts: list[tuple[str, int, int]] = [("about", 0, 0)]
    for heading, following in zip(headings, [*headings[1:], None], strict=False):
        kind, (last, _, since) = str(heading.lastgroup), cuts[-1]
        body = hidden[heading.end() : following.start() if following else len(text)]
        if kind == "point":
            in_a_name = last == "point" and not re.search(r"\d", hidden[since : heading.start()])
            named_on = following and following["point"] and len(body) < 60 and "." not in body
            has_facts = re.search(r"\d ?success|physical|remote", body, re.I) and last != "about"
            real = not in_a_name and bool(_DC.search(body) or named_on or has_facts)
        elif kind in ("vulnerabilities", "countermeasures"):
            real = last in ("point", "vulnerabilities", "countermeasures")
        else:
            so_far = hidden[since : heading.start()]
            # In "1 Success" it is a count, and in the text of that entry it is prose.
            a_count = last == "point" and "success" not in so_far.lower()
            a_count = (
                a_count and re.search(r"(?<![\dC] )\b(?:1|one) ?$", so_far[-9:], re.I) is not None
            )
            a_save = last == "countermeasures" and heading.start() < saves_end
            real = not (last == "about" or a_count or a_save or (kind == last != "reward"))
        if real and last != "unread":
            cuts.append((kind, heading.start(), heading.end()))
    ends = [start for _, start, _ in cuts[1:]] + [len(text)]
    return [
        (kind, text[start:end].lstrip(" :.|").strip())
        for (kind, _, start), end in zip(cuts, ends, strict=True)
    ]


def _computer(titles: set[str], heading: str, level: int | None, text: str) -> Imported | None:
    entries = _entries(text)
    if len(entries) == 1:
        if level is None:
            return None
        raise HotsimError(
            "This computer has no access point with a DC. Paste the whole stat block, which has a "
            "line like: Access Point Keypad (physical; 2 successes) DC 18 Computers"
        )
    before, name = _named(trimmed(heading), titles)
    computer = Computer(name.title() if name.isupper() else name[:200], level)
    computer.skipped += [before] if before else []
    for kind, body in entries:
        getattr(computer, kind)(body)
    return computer.finished()


def _named(heading: str, titles: set[str]) -> tuple[str, str]:
    """Of all that precedes a computer's tag: what is not its name, and what is."""
    starts = range(max(0, len(heading) - LONGEST_NAME), len(heading))
    cut = next((start for start in starts if heading[start:] in titles), 0)
    cut = max([cut, *(each.end() for each in _CRUMB.finditer(heading, cut))])
    if len(heading) - cut > LONGEST_NAME or "Stat block" in heading[cut:]:
        cut = max([cut, *(each.end() for each in re.finditer(r"[.!?] |Stat block ", heading))])
    return heading[:cut].strip(), trimmed(heading[cut:])
