"""The pieces of a stat block's wording: DCs with their skills, and prose about effects."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from hotsim.core.prep import Data
from hotsim.core.scene import RESERVED
from hotsim.core.text import fold, listed, quoted, slug
from hotsim.rulesets.sf2e.scene import NUMBERS, OPENLY
from hotsim.rulesets.sf2e.tables import RANKS, SKILLS

# In the working copy of a text, these stand for quoted prose and for what has been understood.
QUOTED, TAKEN = "\x01", "\x02"
_QUOTE = re.compile(r'(?<!\w)"[^"]{1,10000}?[.!?]"')

_KNOWN = "|".join(SKILLS)
_WORD = r"(?-i:[A-Z0-9][\w'-]{0,30})"
_DC = r"DC:? ?\d{1,3}\b"
_RANK = rf"\b(?:{'|'.join(RANKS)})\b"
_SKILL = (
    rf"(?<![a-z])(?:Lore ?\((?!{_RANK}|DC)[a-z' -]{{1,40}}\)"
    rf"|(?:(?!DC\b|\d+ ){_WORD} ){{1,4}}Lore\b|(?:{_KNOWN})\b)"
)
# A skill that the game lacks is known only by its place.
_STRANGE = (
    rf"(?<=\d )(?!DC\b|Fortitude|Reflex|Will|Basic){_WORD}(?: {_WORD}){{0,2}}"
    r"(?= ?(?:[,;.()]|or\b|$))"
)
_JOIN = r"[ ,/]{0,3}(?:(?:or|and) )?"
_NOT_A_SAVE = r"(?! (?:basic|Fortitude|Reflex|Will)\b)"
# What one check does, between it and the next: DC 20 Athletics to climb in or DC 22 Stealth.
_PURPOSE = (
    rf"\bto (?!notice|detect|disable|spot(?:,| it\b| or\b))[^.;()\d{QUOTED}{TAKEN}]{{1,80}}?"
    rf"(?=(?:,| or|, or) {_DC})"
)
_ATOM = rf"{_DC}{_NOT_A_SAVE}|\({_DC}\)|{_SKILL}|{_STRANGE}|\({_RANK}\)|{_RANK}|{_PURPOSE}"
_PIECES = re.compile(rf"(?P<dc>{_DC})|(?P<rank>{_RANK})|(?P<skill>{_SKILL}|{_STRANGE})", re.I)
# Skills and DCs in either order, with at least one DC.
CHECKS = (
    rf"(?:{_SKILL}{_JOIN}(?:\({_RANK}\){_JOIN})?){{0,12}}"
    rf"(?:{_DC}|(?<=\w )\({_DC}\))(?:{_JOIN}(?:{_ATOM})){{0,90}}"
)

_DICE = re.compile(
    r"\b(\d{0,3}d\d{1,3}(?: ?[-+] ?\d{0,3}d?\d{1,3}){0,3}|\d{1,3})"
    r"((?: (?!damage)[a-z]+){0,3}) damage"
    r"(?P<party> to (?:the (?:whole )?party|(?:each|every|all)\b))?",
    re.I,
)
_SAVES = "(?P<save{}>Fortitude|Reflex|Will)"
_SAVE = re.compile(
    rf"DC ?(?P<dc1>\d+) (?:basic )?{_SAVES.format(1)}(?: sav(?:e|ing throw))?"
    rf"|(?:basic )?{_SAVES.format(2)}(?: sav(?:e|ing throw))?,? \(?DC ?(?P<dc2>\d+)",
    re.I,
)
_EVERYONE = r"\b(?:each|every|all)(?: \w+)? (?:PC|character|creature)s?\b[^.]{0,60} takes? $"
_SIGNS = {
    "lockout": r"\block(?:s|ed|ing)?[ -]?(?:out|down)|\bb?lock(?:s|ed|ing)\b|\bshuts? (?:down|off)"
    r"|\b(?:can't|cannot|no longer) be (?:used|accessed|hacked)|\bgoes offline",
    "wipe": r"\bwip(?:e|es|ed|ing)\b|\b(?:eras|delet|purg)(?:e|es|ed|ing|ion)\b|\bself-destruct",
    "alarm": r"\balarm|\balert|\bsiren|\bklaxon|\bnotifie[sd]\b",
}
_DENIED = r"\b(?:doesn't|isn't|aren't|won't|not|never|without|no(?! longer)) (?:an? |the )?[\w-]+"


def masked(text: str) -> str:
    return _QUOTE.sub(lambda quote: QUOTED * len(quote[0]), text)


class Passage:
    """A text from which pieces are taken as they are understood."""

    def __init__(self, text: str) -> None:
        self.text, self.left = text, masked(text)

    def take(
        self, pattern: str | re.Pattern[str], wanted: Callable[[re.Match[str]], Any] = bool
    ) -> list[re.Match[str]]:
        found = []

        def blank(match: re.Match[str]) -> str:
            if not wanted(match):
                return match[0]
            found.append(match)
            return TAKEN * len(match[0])

        self.left = (re.compile(pattern, re.I) if isinstance(pattern, str) else pattern).sub(
            blank, self.left
        )
        return found

    def flag(self, words: str) -> bool:
        """A word that stands by itself among the facts, and is not part of a sentence."""
        return bool(self.take(rf"(?:(?<=[(\[;,] )|(?<=[(\[;,]))(?:{words})(?= ?(?:[)\];,.]|$))"))

    def quotes(self) -> dict[str, str]:
        """Quoted prose by its label. What players are told has none."""
        found = self.take(rf"(?:\b(GM|Then|Hint|Worth|Buyer): ?)?({QUOTED}+)")
        quotes: dict[str, str] = {}
        for each in found:
            label, text = (each[1] or "").lower(), self.text[each.start(2) + 1 : each.end(2) - 1]
            quotes[label] = f"{quotes.get(label, '')} {text}".strip()
        return quotes

    def rest(self) -> list[str]:
        """What has not been taken, less the punctuation that held the facts together."""
        pieces = (
            trimmed(self.text[m.start() : m.end()]) for m in re.finditer(f"[^{TAKEN}]+", self.left)
        )
        return [p for p in pieces if re.search(r"\w", p) and p.lower() not in ("and", "or")]


def trimmed(text: str) -> str:
    text = text.lstrip(" ,;:.-)]|").rstrip(" ,;:-([|")
    return text.rstrip(" ,;:-)") if text.count(")") > text.count("(") else text


def read_checks(text: str) -> tuple[Data, list[int]]:
    """The checks in a match of CHECKS, and any DCs that have no skill."""
    groups: list[tuple[int | None, list[Data]]] = []
    pieces = list(_PIECES.finditer(re.sub(_PURPOSE, "", text, flags=re.I)))
    dc_first = bool(pieces[0]["dc"])
    for piece in pieces:
        if piece["dc"]:
            dc = int(re.sub(r"\D", "", piece["dc"]))
            if groups and groups[-1][0] is None:
                groups[-1] = dc, groups[-1][1]
            else:
                groups.append((dc, []))
        elif piece["skill"]:
            if not groups or (not dc_first and groups[-1][0] is not None):
                groups.append((None, []))
            groups[-1][1].append({"skill": skill_id(piece["skill"])})
        elif skills := groups[-1][1] if groups else []:
            # A rank after several skills is for all of them, unless one has its own.
            for each in skills[-1:] if any("rank" in each for each in skills) else skills:
                each["rank"] = piece["rank"].lower()
    if len(groups) > 1 and not groups[-1][1] and len(groups[-2][1]) > 1:
        groups[-1][1].append(groups[-2][1].pop())  # DC 20 Arcana or Nature DC 22
    checks: Data = {}
    for place, (own, skills) in enumerate(groups):
        for each in skills:
            skill = each.pop("skill")
            checks[skill] = {"dc": groups[place - 1][0] if own is None else own} | each
    return checks, [dc for dc, skills in groups if dc is not None and not skills]


def skill_id(name: str) -> str:
    """`Lore (Warfare)`, `Lore: Warfare` and `Warfare Lore` are all `warfare-lore`."""
    if topic := re.fullmatch(r"lore ?[(:](.+?)\)?", name.strip(), re.I):
        name = f"{topic[1]} lore"
    return fold(re.sub(r"[^\w' -]+", " ", name))


def read_damage(passage: Passage, name: str, doubts: list[str]) -> Data:
    found: Data = {}
    dice, saves = passage.take(_DICE), passage.take(_SAVE)
    if dice:
        found["damage"] = dice[0][1].replace(" ", "") + dice[0][2].lower()
        if dice[0]["party"] or re.search(_EVERYONE, passage.text[: dice[0].start()], re.I):
            found["target"] = "party"
    if dice and saves:
        first = saves[0]
        found["save"] = {
            (first["save1"] or first["save2"]).lower(): int(first["dc1"] or first["dc2"])
        }
        if "basic" not in passage.text.lower():
            doubts.append(f"{name}: its save is played as a basic save.")
    for extra in dice[1:] + saves[bool(dice) :]:
        doubts.append(f"{name}: {quoted(extra[0])} is left to you, and is not rolled.")
    return found


def effects_in(prose: str) -> list[str]:
    prose = re.sub(_DENIED, "", prose, flags=re.I)
    return [kind for kind, sign in _SIGNS.items() if re.search(sign, prose, re.I)]


def guess_effects(prose: str, name: str, doubts: list[str], *, hurts: bool) -> list[str]:
    kinds = effects_in(prose)
    if kinds:
        doubts.append(f"{name}: its effect is read as {listed(kinds)}. Change 'effect' if not.")
    elif not hurts:
        doubts.append(
            f"{name}: no lockout, wipe, alarm or damage was found in it, so it cannot lose the "
            "scene. If it should, add one to 'effect'."
        )
    return kinds


def own_words(text: str, name: str) -> str:
    """Prose as an effect. A word or two alone could pass for a mistyped `lockout` or `alarm`."""
    return f"{name}: {text}" if 0 < len(text) < 16 else text[:10_000]


class Namer:
    """Gives each thing an id that is quick to type: the last word of its name, if that is free."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self.taken = {*taken, *RESERVED, *NUMBERS, *OPENLY}
        self._repeats: Counter[str] = Counter()

    def __call__(self, name: str, fallback: str) -> Data:
        name = (name or fallback).rstrip(".")
        name = name if len(name) <= 80 else f"{name[:77].rsplit(' ', 1)[0]}..."
        words = slug(re.sub(r"(?<=\S) ?\(.*", "", name).replace("-", "")).split("-")
        word = "".join(words[-2:] if words[-1].isdigit() else words[-1:])[:50] or slug(fallback)
        id = word
        while id in self.taken:
            self._repeats[word] += 1
            id = f"{word}{self._repeats[word] + 1}"
        self.taken.add(id)
        return {"id": id, "name": name[0].upper() + name[1:]}


def given(**keys: Any) -> Data:
    return {key: value for key, value in keys.items() if value}
