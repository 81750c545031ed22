"""The rules in a pasted Countdown, Success or Special entry: hotsim's sentences, or the book's."""

import re
from collections.abc import Mapping

from hotsim.core.errors import HotsimError
from hotsim.core.pasted import flatten
from hotsim.core.prep import Data
from hotsim.core.text import listed, quoted
from hotsim.rulesets.sf1e import entries
from hotsim.rulesets.sf1e.clippings import Clipping

_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
NUMBER = r"\d{1,3}|" + "|".join(_WORDS)
_DICE = r"\d{0,3}d\d{1,3}(?:\s?[+-]\s?\d{1,3}(?![\dd]))?"
_SUBSKILL = "(deceive|hack|process)"
# The figures in the book's own wording of each sample. Any other is the author's change.
_USUAL = {
    "counterhacker": {"0", "1", "2", "2d6", "1d3", "1d6"},
    "fake-shell": {"5"},
    "root-access": {"20"},
    "wipe": {"5"},
    "data": {"0"},
}


def number(word: str) -> int:
    return int(word) if word.isdigit() else _WORDS.index(word.lower()) + 1


class Prose:
    """Each rule that is found is taken out of `text`. What is left is kept as words."""

    def __init__(
        self,
        block: Clipping,
        data: Data,
        names: Mapping[str, str],
        cr: int,
        doubts: list[str],
        understood: list[tuple[str, str]],
    ) -> None:
        self.block, self.data, self.names, self.cr = block, data, names, cr
        self.doubts, self.understood = doubts, understood
        self.name, self.text = str(data.get("name", data["id"])), ""
        self.links_unsaid = False

    def read(self) -> None:
        if self.data["kind"] == "module":
            self.data["data"] = False
        for label, reader in (
            ("countdown", self.countdown),
            ("success", self.success),
            ("special", self.special),
        ):
            self.text = self.block.entries.get(label, "")
            if label in self.block.entries:
                reader()
        if "fake shell" in self.block.name.lower() and self.data["kind"] == "node":
            self.data.setdefault("template", "fake-shell")
        if "success" not in self.block.entries and "id" not in self.block.entries:
            self.links_unsaid = True
            if self.data["kind"] == "module":
                self.data["data"] = True

    def take(self, pattern: str, meaning: str) -> re.Match[str] | None:
        if match := re.search(pattern, self.text, re.I):
            self.text = f"{self.text[: match.start()].rstrip()} {self.text[match.end() :].lstrip()}"
            self.text = self.text.strip()
            self.understood.append((match[0].strip(), meaning))
        return match

    def take_words(self, sentence: str, meaning: str) -> bool:
        return bool(self.take(re.escape(flatten(sentence)), meaning))

    def take_all(self, template: str, also: str = "") -> None:
        """The whole entry is the book's wording of a sample, or near it."""
        figures = set(re.findall(r"\d*d\d+|\d+", self.text)) - _USUAL[template] - {also}
        if figures:
            self.doubts.append(
                f"{self.name} is played as the book's {template.replace('-', ' ')}, which has no "
                f"place for {listed(sorted(figures))}. Its wording is in the notes."
            )
            self.data["notes"] = f"{self.data.get('notes', '')} {self.text}".strip()
        self.understood.append((self.text, f"the book's {template.replace('-', ' ')}"))
        self.text = ""

    def has(self, *patterns: str) -> bool:
        return all(re.search(pattern, self.text, re.I) for pattern in patterns)

    def ids(self, text: str) -> list[str]:
        """The other objectives that some text names, in its order."""
        names = "|".join(map(re.escape, sorted(self.names, key=len, reverse=True)))
        found = re.findall(rf"(?<![\w-])(?:{names})(?![\w-])", text.lower())
        return [*dict.fromkeys(self.names[each] for each in found)]

    def take_ids(self, before: str, after: str, meaning: str) -> list[str]:
        pattern = rf"(?:^|(?<=[.!?\"'])\s?){before} ([^.:]{{1,3000}}?){after}"
        for match in re.finditer(pattern, self.text):
            if ids := self.ids(match[1]):
                self.take(re.escape(match[0]), f"{meaning} {listed(ids)}")
                return ids
        return []

    def left_over(self) -> str:
        if re.search(r"\d", self.text) and "id" not in self.block.entries:
            self.doubts.append(
                f"{self.name}: {quoted(self.text)} is kept as words. Its numbers change no odds."
            )
        return self.text

    def effect(self) -> Data:
        effect: Data = {}
        whom = "(every|one) lead hacker"
        halved = rf"(?:, halved by a {_SUBSKILL} check)?"
        if hit := self.take(rf"Deals ([^.]{{1,60}}?) to {whom}{halved}\.", "damage"):
            effect["damage"] = hit[1]
            effect |= {"save": hit[3].lower()} if hit[3] else {}
            effect |= {"everyone": True} if hit[2] == "every" else {}
        if eject := self.take(rf"Ejects {whom}\.", "ejection"):
            effect |= {"eject": True} | ({"everyone": True} if eject[1] == "every" else {})
        if shift := self.take(r"DCs to resolve (rise|drop) by (\d{1,2})\.", "a change of DCs"):
            effect["dcs"] = int(shift[2]) * (1 if shift[1] == "rise" else -1)
        if ids := self.take_ids("Removes", r"\.", "removes"):
            effect["remove"] = ids
        most = re.search(r"Spawns [^.]{1,200}, up to (\d{1,2}) in all\.", self.text)
        if ids := self.take_ids("Spawns", r"(?:, up to \d{1,2} in all)?\.", "spawns"):
            effect |= {"spawn": ids[0]} | ({"up_to": int(most[1])} if most else {})
        if self.take_words(entries.LOST, "the scene is lost"):
            effect["lose"] = True
        return effect

    def countdown(self) -> None:
        start = re.fullmatch(
            rf"\s?({_DICE}|{NUMBER})(?: (?:phases?|rounds?))?\s?", self.block.countdown
        )
        start = start or self.take(rf"^({_DICE}|\d{{1,3}})(?: phases?)?[:;.,]?", "its countdown")
        if not start:
            raise HotsimError(
                f"{self.name}: its Countdown has no number that can be read. Write it like: "
                "Countdown (3)"
            )
        self.data["countdown"] = start[1] if re.search(r"\d", start[1]) else number(start[1])
        self.understood.append((f"Countdown ({start[1]})", f"fires after {start[1]} phases"))
        self.take_words(entries.NOTHING, "no effect but the alarm")
        if self.take(r"A counterhacker deals 2d6 [^.]{1,150}\.", "a counterhacker"):
            self.data["template"] = "counterhacker"
            if tactic := self.take(r"Prefers to (attack|infect|repair|trace)\.", "its tactic"):
                self.data["tactic"] = tactic[1]
        if again := self.take(rf"Starts again at ({_DICE}|\d{{1,3}})\.", "its new countdown"):
            self.data["repeat"] = again[1]
        effect = self.effect()
        if "id" not in self.block.entries:
            effect = self.book_countdown() | effect
        self.keep("effect", effect)

    def book_countdown(self) -> Data:
        again = re.search(
            rf"(?:roll|reset\w*(?: \w+){{0,3}} to) ({_DICE}|\d{{1,2}}\b)(?=[^.]{{0,60}}countdown)"
            rf"|countdown[^.]{{0,30}}(?:resets?|again|restarts?)[^.\d]{{0,12}}({_DICE}|\d{{1,2}})",
            self.text,
            re.I,
        )
        if again:
            self.data["repeat"] = again[1] or again[2]
            self.understood.append((again[0], "its new countdown"))
        with_cr = r"(\s?(?:\+|plus)\s?(?:the )?(?:encounter's )?CR)?"
        harm = re.search(
            rf"(?:CP|damage) equal to ({_DICE}){with_cr}"
            rf"|({_DICE}){with_cr} (?:\w+ )?(?:CP|damage|Connection)",
            self.text,
            re.I,
        )
        dice, cr = (harm[1] or harm[3], harm[2] or harm[4]) if harm else ("", "")
        named = "counterhacker" in f"{self.name} {self.text}".lower()
        if (named or self.has("attack", "infect", "trace")) and (
            not harm or (dice == "2d6" and cr)
        ):
            self.data["template"] = "counterhacker"
            if not (harm and again):
                self.doubts.append(
                    f"{self.name} is taken for the book's counterhacker: 2d6 + CR, and a new "
                    f"countdown of {self.data.get('repeat', '1d3')}."
                )
            self.take_all("counterhacker", self.data.get("repeat", ""))
            return {}
        if not harm:
            return {}
        effect: Data = {"damage": dice + f"+{self.cr}" * bool(cr)}
        save = re.search(rf"{_SUBSKILL} check", self.text, re.I)
        effect |= {"save": save[1].lower()} if save and self.has(r"\bhal(?:f|ve)") else {}
        effect |= (
            {"everyone": True} if self.has(r"(?:each|every|all) (?:lead|hacker|persona)") else {}
        )
        whom = "every lead hacker" if "everyone" in effect else "one lead hacker"
        halved = f", halved by a {effect['save']} check at the base DC" if "save" in effect else ""
        self.doubts.append(f"{self.name} is taken to deal {effect['damage']} to {whom}{halved}.")
        return effect

    def keep(self, key: str, effect: Data) -> None:
        if text := self.left_over():
            effect = {"text": text} | effect
        if effect:
            self.data[key] = effect

    def success(self) -> None:
        data = self.data
        if self.take_words(entries.ROOT, "root access"):
            data["template"] = "root-access"
        if self.take_words(entries.DATA, "a data module"):
            data["data"] = True
        if ids := self.take_ids("Opens", r"\.", "links to"):
            data["links"] = ids
        check = rf"{_SUBSKILL} \(DC ?([+-]) ?(\d)\)"
        task = rf"Allows ([^.]{{1,200}}?) \(modify: ([^\s()]+)\) with {check}\."
        while found := self.take(task, "a task for modify"):
            name, id, skill, sign, adjust = found.groups()
            new = {"id": id, "name": name, "skill": skill.lower(), "adjust": int(sign + adjust)}
            data.setdefault("tasks", []).append(new)
        effect = self.effect()
        if "id" not in self.block.entries:
            self.book_success()
        self.keep("success", effect)

    def book_success(self) -> None:
        data = self.data
        if data["kind"] == "module" and self.has(r"reduce", r"\bDCs?\b", r"\b20\b"):
            data["template"] = "root-access"
            self.take_all("root-access")
        elif data["kind"] == "module" and self.has("modify", "copy|study"):
            data["data"] = True
            self.take_all("data")
        elif data["kind"] == "module":
            data["data"] |= bool(
                re.search(r"data|files?\b|record|log\b", self.name + self.text, re.I)
            )
        opens = data["kind"] == "node" or self.has(r"\badd\b|\blink")
        if opens and "links" not in data:
            if ids := [id for id in self.ids(self.text) if id != data["id"] and id[:4] != "node"]:
                data["links"] = ids
                self.take(r"^[^.]*\badd\b[^.]*\.?$", f"links to {listed(ids)}")
                self.doubts.append(f"{self.name} is taken to link to {listed(ids)}.")
            else:
                self.links_unsaid = True
                self.take(r"[^.]{0,100}\blinked\b[^.]{0,100}\.?", "it has links")

    def special(self) -> None:
        data = self.data
        if self.take_words(entries.SHELL, "a fake shell"):
            data["template"] = "fake-shell"
        if self.take_words(entries.HIDDEN, "hidden"):
            data["hidden"] = True
        wipe = (
            r"After (\d{1,2}) failed checks? to resolve anything, it wipes ([^:]{1,3000}):[^.]*\."
        )
        if found := self.take(wipe, "a wipe"):
            data |= {"template": "wipe", "failures": int(found[1])}
            data |= {"targets": self.ids(found[2])} if found[2] != "every module" else {}
        if guard := re.search(r"Fires if ([^.]{1,200}) is resolved first\.", self.text):
            before, self.text = self.text[: guard.start()], self.text[guard.end() :].strip()
            if not (guarded := self.ids(guard[1])):
                raise HotsimError(f"{self.name} guards {quoted(guard[1])}. Paste that one too.")
            data["guards"] = guarded[0]
            self.understood.append((guard[0], "what it guards"))
            self.keep("effect", self.effect())
            self.text = before.strip()
        if "id" not in self.block.entries:
            self.book_special()
        if text := self.left_over():
            data["special"] = text

    def book_special(self) -> None:
        data = self.data
        if data["kind"] == "node" and self.has(r"\bfake|worthless"):
            data["template"] = "fake-shell"
            self.take_all("fake-shell")
        elif data["kind"] == "countermeasure" and self.has("eras|wipe|delet", r"\bfail"):
            count = re.search(rf"\b({NUMBER})\s?fail", self.text, re.I)
            if not count:
                self.doubts.append(f"{self.name} gives no count of failures, so it starts at 2.")
            data |= {"template": "wipe", "failures": number(count[1]) if count else 2}
            if targets := [id for id in self.ids(self.text) if id != data["id"]]:
                data["targets"] = targets
            else:
                self.doubts.append(f"{self.name} names no targets, so it erases every module.")
            self.take_all("wipe", str(data["failures"]))
