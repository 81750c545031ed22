"""Pasted text, cut into stat blocks and their entries, however it was wrapped."""

import re
from typing import NamedTuple

from hotsim.core.errors import HotsimError
from hotsim.core.pasted import flatten
from hotsim.rulesets.sf1e.tables import SKILLS

MOST_BLOCKS = 61
LONGEST_BLOCK = 30_000

_KINDS = "countermeasure|module|node|encounter"
_HEADING = re.compile(rf"\(\s?({_KINDS})\s?\)", re.I)
# A PDF can set the kind opposite the name, in capitals and with no brackets.
_BARE_HEADING = re.compile(
    rf"(?<=[A-Za-z0-9] )({_KINDS.upper()})(?![A-Z]{{2}}|,| [A-Z]{{2,}}(?<!DC)\b)"
)
A_CHECK = r"(?:deceive|hack|process)\s?\("
_LABEL = re.compile(
    r"(description|notes|check\s?dc|resolve|support|success|special|phases|options|goal|id"
    r"|countdown)(?:(?<=countdown)\s?:?\s?\(([^()]{1,40})\))?(\s?:)?\s?",
    re.I,
)
_SOURCE = re.compile(r"Source:? ?[^.:()]{1,60}? pg\. ?\d{1,3}")
SKILL = re.compile(
    r"profession(?:\s?\([^()]{1,40}\))?|"
    + "|".join(skill.replace("-", r"[\s-]?") for skill in SKILLS),
    re.I,
)
_SENTENCE_END = re.compile(r"(?<!\bDr)(?<!\bMr)(?<!\bMs)(?<!\bSt)(?<!\bMk)[.!?][\"']?(?!\d)|\)")
# Words that a narrow column may have broken, and that something here looks for.
_WORDS = re.compile(
    rf"{_KINDS}|deceive|process|success(?:es)?|resolved?|support|special|countdown|description"
    r"|counterhacker|failures?|erasing|determine|obstacles?|objectives?|damage|reduce|linked|"
    + "|".join(word for skill in SKILLS for word in skill.split("-")),
    re.I,
)


class Clipping(NamedTuple):
    """`entries` has each label in lower case, and under "" whatever came before the first."""

    name: str
    kind: str
    entries: dict[str, str]
    countdown: str = ""


def cleaned(text: str) -> str:
    def mended(match: re.Match[str]) -> str:
        whole = match[1] + match[2]
        return whole if _WORDS.fullmatch(whole) else match[0]

    return re.sub(r"\b([A-Za-z]{1,14})-([A-Za-z]{1,14})\b", mended, flatten(text))


def clippings(text: str) -> tuple[list[Clipping], list[str]]:
    """The stat blocks in cleaned text, and the text that belongs to none."""
    skipped = _SOURCE.findall(text)
    text = _SOURCE.sub(" ", text)
    pieces = (_HEADING if _HEADING.search(text) else _BARE_HEADING).split(text)
    if len(pieces) > 2 * MOST_BLOCKS + 1 or max(map(len, pieces)) > LONGEST_BLOCK:
        raise HotsimError("This is too long for one encounter. Paste up to 60 objectives, alone.")
    if len(pieces) == 1:
        return [Clipping("", "", *_entries(text))], skipped
    before, name = _split_name(pieces[0], "")
    found = [Clipping("", "encounter", *_entries(before))] if before else []
    for place in range(1, len(pieces), 2):
        entries, countdown = _entries(pieces[place + 1])
        following = ""
        if place + 2 < len(pieces):
            last = next(reversed(entries))
            entries[last], following = _split_name(entries[last], last)
        found.append(Clipping(name, pieces[place].lower(), entries, countdown))
        name = following
    return found, skipped


def _entries(text: str) -> tuple[dict[str, str], str]:
    entries: dict[str, str] = {}
    label, start, countdown = "", 0, ""
    colons = bool(re.search(rf"resolve\s?:\s?{A_CHECK}", text, re.I))
    for match in _LABEL.finditer(text):
        found = re.sub(r"\s", "", match[1].lower())
        if not _is_label(text, match, found, label, start, colons):
            continue
        if found == "resolve" and "resolve" in (*entries, label):
            raise HotsimError(
                "There are two Resolve entries under one heading. Start each objective with its "
                "name and kind, like: Front desk (Node)"
            )
        if found not in (*entries, label):
            entries[label] = text[start : match.start()].strip()
            label, start, countdown = found, match.end(), match[2] or countdown
    entries[label] = text[start:].strip()
    return entries, countdown


def _is_label(
    text: str, match: re.Match[str], found: str, current: str, start: int, colons: bool
) -> bool:
    """Prose has these words too, so without a colon a label must stand where one would."""
    word, before, after = match[1], text[start : match.start()].rstrip(), text[match.end() :][:30]
    joined = text[match.start() - 1 : match.start()].isalpha()
    if found == "resolve":
        return bool(re.match(A_CHECK, after, re.I) or (match[3] and word[0].isupper()))
    if not word[0].isupper():
        return bool(match[3]) and not joined and found in ("support", "countdown", "special")
    if match[3] or match[2]:
        return not (joined and word.isupper() and before[-1:].isupper())
    if found == "checkdc":
        return after[:1].isdigit()
    if found == "goal":
        return bool(re.match(r"resolve |study |modify |leave", after))
    if found == "id":
        if not re.match(r"Id [\w'()-]+\.", text[match.start() : match.end() + 62]):
            return False
    elif after[:1].islower() or colons:
        return False
    if not before and current in ("description", "notes"):
        return False
    return current == "support" or not before[-1:].isalpha()


def _split_name(text: str, label: str) -> tuple[str, str]:
    """An entry, and the name of the next objective, which follows it with nothing between."""
    if label in ("id", "goal") and "." in text:
        end = text.index(".") + 1
    else:
        ends = [match.end() for match in _SENTENCE_END.finditer(text)]
        if label == "support":
            listing = re.match(rf"(?:(?:{SKILL.pattern}|, ?|or |and | )+)", text, re.I)
            ends += [listing.end()] if listing else []
            ends += [match.end() for match in re.finditer(r"related to the [a-z]+", text)]
        elif label in ("", "checkdc", "phases"):
            number = r"\b(?:CR|[Tt]ier|TIER|DC):? ?[\d/]+" if not label else r"^\d+"
            ends += [match.end() for match in re.finditer(number, text)]
        end = max(ends, default=0)
    return text[:end].strip(), text[end:].strip(" -|:;,")
