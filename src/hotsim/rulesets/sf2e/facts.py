"""Finding the facts in an entry of a stat block, and where each item of a list begins."""

import re
from collections.abc import Iterator

from hotsim.rulesets.sf2e.wording import CHECKS, QUOTED, Passage, masked, read_checks, trimmed

Span = tuple[int, int]

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNT = rf"\b(\d{{1,3}}|{'|'.join(_NUMBERS)})"
SUCCESSES = rf"(?:requires |needs )?{_COUNT} ?success(?:es)?(?: required| needed)?(?: to hack)?"
FAILURES = rf"(?:(?:triggers )?(?:after|at) )?{_COUNT} ?failures?\b"
LOWERS = (
    r"(?:(?:lowers?|reduces?)(?: [a-z']+){0,5}? by |(?:lowers?|reduces?) |(?:DC ?)?(?<![\w-])- ?)"
    r"(\d{1,2})\b(?: (?:to (?:the )?)?(?:Hack(?:ing)? )?DC\b(?!:? ?\d))?"
)
_ROLE = r"(?:notice|detect|spot|disable)"
_ROLES = rf"{_ROLE}(?:(?: and | or |/){_ROLE})?"
_TO_ROLE = rf"\)?(?: checks?)?(?: to (?:{_ROLES})(?: it)?\b(?!:)| \((?:to )?{_ROLES}\))"
_ROLE_CHECKS = (
    rf"(?P<before>\b(?:to )?{_ROLES}(?: with)?[: (]{{0,3}})?(?P<checks>{CHECKS})"
    rf"(?(before)|(?P<after>{_TO_ROLE})?)"
)
EFFECT = r"\beffect: (?:(?:lockout|wipe|alarm|other)\b(?:, )?){0,3}(?=[\d;)]|d\d)"
_WORDS = r"((?:(?:dcs|successes|failures|skills|rolls|degrees)(?:, | and )?){1,3})"
TRAIT = r"(?:traits?|tech|magical|magic|hybrid|simple|complex|quick|unique|rare|uncommon|common)"
PERSISTENT = r"\bpersistent(?: trait)?(?= ?(?:[)\];,.:]|$))"
_FOLLOWS_ON = re.compile(r"[ ;,]*(?:or )?")
# What can stand last in an item, so that whatever follows is the next one's name.
_CLOSER = re.compile(
    rf"[.;](?= )|{QUOTED}|(?:{CHECKS}(?:{_TO_ROLE})?|{LOWERS}|{PERSISTENT})[)\]]*", re.I
)


def number_in(word: str) -> int:
    return int(word) if word.isdigit() else _NUMBERS.index(word.lower()) + 1


def items(text: str, anchors: list[Span]) -> Iterator[tuple[str, str]]:
    """The name and the rest of each item in a list, given a fact that each has once."""
    hidden, since = masked(text), 0
    cuts: list[Span] = []
    for start, end in anchors:
        # A fact in brackets takes its whole bracket along.
        depth = 0
        for place in range(start - 1, since - 1, -1):
            depth += (hidden[place] == ")") - (hidden[place] == "(")
            if depth < 0:
                start = place
                break
        cut = 0
        if cuts:
            nameless = not trimmed(text[: cuts[0][1]])
            gap = hidden[since:start] if nameless else hidden[since:start].rstrip(" ;:,.")
            closers = (each.end() for each in _CLOSER.finditer(gap))
            cut = start if nameless else since + max(closers, default=0)
        cuts.append((cut, start))
        since = end
    for (cut, start), (end, _) in zip(cuts, [*cuts[1:], (len(text), 0)], strict=False):
        yield re.sub(r"^(?:and|or) ", "", trimmed(text[cut:start])), text[start:end]


def vulnerability_anchors(hidden: str) -> list[Span]:
    """Each has its checks once."""
    anchors: list[Span] = []
    for run in re.finditer(CHECKS, hidden, re.I):
        if anchors and _FOLLOWS_ON.fullmatch(hidden[anchors[-1][1] : run.start()]):
            anchors[-1] = anchors[-1][0], run.end()
        else:
            anchors.append(run.span())
    return anchors


def countermeasure_anchors(hidden: str) -> list[Span]:
    """Each has its failures once, and those in brackets are the likelier to be facts."""
    counts = list(re.finditer(FAILURES, hidden, re.I))
    bracketed = [
        each
        for each in counts
        if re.match(r" ?[);,]", hidden[each.end() : each.end() + 2])
        and hidden.count("(", 0, each.start()) > hidden.count(")", 0, each.start())
    ]
    return [each.span() for each in bracketed or counts]


def first_runs(passage: Passage, lead: str) -> list[re.Match[str]]:
    """The first checks, and any that follow on. A later sentence's DC is something else."""
    ends: list[int] = []

    def follows_on(run: re.Match[str]) -> bool:
        if ends and not _FOLLOWS_ON.fullmatch(run.string[ends[-1] : run.start()]):
            return False
        ends.append(run.end())
        return True

    return passage.take(rf"{lead}(?P<checks>{CHECKS})(?: checks?)?(?: to hack)?", follows_on)


def runs_by_role(passage: Passage) -> dict[str, list[re.Match[str]]]:
    roles: dict[str, list[re.Match[str]]] = {"notice": [], "disable": []}
    last_words, last_end = "", 0

    def has_role(run: re.Match[str]) -> bool:
        nonlocal last_words, last_end
        joined = _FOLLOWS_ON.fullmatch(run.string[last_end : run.start()])
        more = last_words if joined and read_checks(run["checks"])[0] else ""
        words = (run["before"] or run["after"] or more).lower()
        last_words, last_end = words if not run["after"] else "", run.end()
        for role, signs in (("notice", "notice|detect|spot"), ("disable", "disable")):
            roles[role] += [run] if re.search(signs, words) else []
        return bool(words)

    passage.take(_ROLE_CHECKS, has_role)
    return roles


def words_after(passage: Passage, lead: str) -> list[str]:
    found = passage.take(f"{lead} {_WORDS}")
    return [word for each in found for word in re.findall(r"\b(?!and)\w+", each[1].lower())]
