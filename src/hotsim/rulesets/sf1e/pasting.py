"""Pasted objectives as a scene. Whatever is guessed is said, and nothing is dropped unsaid."""

import re
from collections.abc import Iterator

from hotsim.core.errors import HotsimError
from hotsim.core.prep import Data, Imported
from hotsim.core.text import listed, quoted, slug
from hotsim.rulesets.sf1e.clippings import A_CHECK, SKILL, Clipping, cleaned, clippings
from hotsim.rulesets.sf1e.prose import NUMBER, Prose, number
from hotsim.rulesets.sf1e.scene import KEYWORDS
from hotsim.rulesets.sf1e.tables import cr_for_dc, dc_for_cr

_LINE = re.compile(r"(deceive|hack|process)\s?\(([^()]{0,80})\)", re.I)
_TERMS = re.compile(
    rf"\s?DC\s?(?:([+-])?\s?(\d{{1,3}}))?\s?(?:[,;]\s?({NUMBER})\s?success(?:es)?)?\s?", re.I
)
_RATING = re.compile(r"\b(CR|tier):?\s?(1/[23]|\d{1,2})(?!\d)", re.I)
_DC = re.compile(r"^[\s|:,(·-]*(?:base )?DC:?\s?(\d{1,3})\)?", re.I)
_PLAIN_NODE = re.compile(r"(?:node,? )?(?:basic|fake shell)(?: node)?", re.I)
_GIVEAWAY = re.compile(r"\b(?:fake|false|falsif|mislead|shell|decoy)", re.I)


def options() -> Iterator[tuple[tuple[str, object], str]]:
    """Each rule option and its value, with the sentence that a stat block has for it."""
    yield ("order", "summary"), "Played in summary order."
    yield ("show_dcs", True), "DCs are shown."


def read(text: str) -> list[Imported]:
    text = cleaned(text)
    heading = r"\((?:node|module|countermeasure)\).{0,2000}?resolve\s?:"
    if not re.search(rf"resolve\s?:?\s?{A_CHECK}|{heading}", text, re.I):
        return []
    return [Paste(*clippings(text)).scene()]


def _rated(rating: re.Match[str]) -> Data:
    return {rating[1].lower(): 0 if "/" in rating[2] else int(rating[2])}


def _challenge(data: Data) -> int:
    return int(data.get("cr", 2 * data.get("tier", 0)))


class Paste:
    def __init__(self, blocks: list[Clipping], skipped: list[str]) -> None:
        self.headings = [each for each in blocks if each.kind == "encounter"]
        self.blocks = [each for each in blocks if each.kind != "encounter"]
        self.skipped, self.doubts = skipped, list[str]()
        self.understood: list[tuple[str, str]] = []

    def scene(self) -> Imported:
        if not self.blocks or sum(bool(each.name) for each in self.headings) > 1:
            raise HotsimError("Paste one encounter at a time, with at least one objective.")
        data: Data = {"ruleset": "sf1e", "name": "Pasted encounter"}
        for heading in self.headings:
            data |= self.encounter(heading)
        data |= self.rating(data)
        cr = _challenge(data)
        base = data.get("dc", dc_for_cr(cr))

        objectives: list[Data] = []
        for block in self.blocks:
            objectives.append(self.heading(block, {each["id"] for each in objectives}))
        names = {each["id"]: each["id"] for each in objectives} | {
            block.name.lower(): each["id"]
            for block, each in zip(self.blocks, objectives, strict=True)
            if block.name
        }
        unlinked = []
        for block, each in zip(self.blocks, objectives, strict=True):
            self.figures(block, each, base)
            prose = Prose(block, each, names, cr, self.doubts, self.understood)
            prose.read()
            self.disguise(each)
            unlinked += [each] if each["kind"] == "node" and prose.links_unsaid else []
        for each in unlinked:
            self.guess_links(each, objectives)
        if "goal" not in data:
            prizes = [e for e in objectives if e["kind"] == "module"] or objectives
            prize = next((e for e in reversed(prizes) if e.get("data")), prizes[-1])
            data["goal"] = [f"resolve {prize['id']}"]
            self.doubts.append(f"No goal is given, so it is taken to be: resolve {prize['id']}.")
        data = {k: v for k, v in data.items() if k != "goal"} | {
            "objectives": objectives,
            "goal": data["goal"],
        }
        return Imported("scene", data, self.doubts, self.understood, [*dict.fromkeys(self.skipped)])

    def encounter(self, block: Clipping) -> Data:
        data: Data = {"name": block.name} if block.name else {}
        for label, text in block.entries.items():
            if not label:
                if rating := _RATING.search(text):
                    data |= _rated(rating)
                    self.understood.append((rating[0], "the encounter's rating"))
                    text = text.replace(rating[0], "", 1)
                if dc := re.search(r"\b(?:base )?DC:?\s?(\d{1,3})\b", text, re.I):
                    data["dc"] = int(dc[1])
                    self.understood.append((dc[0], "the base DC"))
                    text = text.replace(dc[0], "", 1)
                self.skip(text)
            elif label in ("description", "notes"):
                data[label] = text
            elif label in ("checkdc", "phases"):
                data["dc" if label == "checkdc" else "rounds"] = self.count(label, text)
            elif label == "goal" and re.match(r"resolve |study |modify |leave", text):
                data["goal"] = [each.strip() for each in text.rstrip(".").split(";")]
                self.understood.append((text, "the goal"))
            elif label == "options":
                data |= dict(option for option, words in options() if words in text)
            else:
                self.skip(text)
        return data

    def skip(self, text: str) -> None:
        if re.search(r"\w", text):
            self.skipped.append(text.strip(" .,-|()"))

    def count(self, label: str, text: str) -> int:
        name = "Check DC" if label == "checkdc" else "Phases"
        if not (digits := re.match(r"\d{1,4}(?![\dd])", text)):
            raise HotsimError(f"{name} should be a number, not {quoted(text)}. Put that right.")
        self.understood.append((f"{name} {digits[0]}", name))
        self.skip(text[digits.end() :])
        return int(digits[0])

    def own_dc(self, block: Clipping) -> int | None:
        given = re.match(r"(\d{1,4})", block.entries.get("checkdc", ""))
        found = given or _DC.match(block.entries[""])
        return int(found[1]) if found else None

    def rating(self, data: Data) -> Data:
        """The CR or tier, and a base DC only if it is not the one that they give."""
        if "cr" not in data and "tier" not in data:
            for block in self.blocks:
                if rating := _RATING.match(block.entries[""].lstrip(" -|(,")):
                    data |= _rated(rating)
                    break
        if "cr" not in data and "tier" not in data:
            dc = data.get("dc") or next(filter(None, map(self.own_dc, self.blocks)), None)
            cr = cr_for_dc(dc) if dc else 1
            why = f"to fit DC {dc}" if dc else f"which makes the base DC {dc_for_cr(cr)}"
            self.doubts.append(f"No CR or tier is given. CR {cr} is a guess, {why}. Check 'cr'.")
            data |= {"cr": cr} | ({"dc": dc} if dc else {})
        if data.get("dc") == dc_for_cr(_challenge(data)):
            del data["dc"]
        return data

    def heading(self, block: Clipping, taken: set[str]) -> Data:
        name = block.name.title() if block.name.isupper() else block.name
        if len(name) > 80:
            self.skip(name[:-80])
            name = name[-80:].partition(" ")[2]
        if block.kind == "node" and (_PLAIN_NODE.fullmatch(name) or "fake shell" in name.lower()):
            self.doubts.append(
                f"'{name}' is renamed, and its description kept for the GM, so that players cannot "
                "tell a basic node from a fake shell."
            )
            name = "Node"
        given, _, rest = block.entries.get("id", "").partition(".")
        self.skip(rest)
        id = stem = given.replace(" ", "") or slug(name)[:50] or "objective"
        count = 1
        while id in taken or id in (*KEYWORDS, "gm"):
            count += 1
            id = f"{stem}{count}"
        kind = block.kind or ("countermeasure" if "countdown" in block.entries else "module")
        if not (block.kind and name):
            self.doubts.append(
                f"One objective has no heading like 'Front desk (Node)'. It is a {kind}: '{id}'."
            )
        else:
            self.understood.append((f"{block.name} ({kind.title()})", f"a {kind}, with id {id}"))
        named = {"name": name + f" {count}" * (count > 1)} if name else {}
        return {"id": id, **named, "kind": kind}

    def figures(self, block: Clipping, data: Data, base: int) -> None:
        entries, name = block.entries, str(data.get("name", data["id"]))
        if "checkdc" in entries:
            self.count("checkdc", entries["checkdc"])
        if (own := self.own_dc(block)) not in (None, base):
            data["dc"] = own
        opening = _DC.sub("", entries[""])
        if rating := _RATING.match(opening.lstrip(" -|(,")):
            opening = opening.partition(rating[0])[2]
        description = f"{opening.strip(' )|-')} {entries.get('description', '')}".strip()
        for key, text in (("description", description), ("notes", entries.get("notes"))):
            data |= {key: text} if text else {}
        if data["kind"] == "node" and re.fullmatch(r"Node(?: \d+)?", name) and "id" not in entries:
            self.keep_for_gm(data)
        data |= self.resolve(name, entries.get("resolve", ""), data.get("dc", base))
        data["support"] = self.support(entries.get("support", ""))
        for label in ("phases", "options", "goal"):
            self.skip(entries.get(label, ""))

    def resolve(self, name: str, text: str, base: int) -> Data:
        lines = []
        for line in _LINE.finditer(text):
            terms = _TERMS.fullmatch(line[2])
            if not terms or (terms[2] and not terms[1] and int(terms[2]) < 10):
                raise HotsimError(
                    f"{name}: cannot read {quoted(line[0])}. Write: Hack (DC + 2, 1 success)"
                )
            sign, amount, count = terms.groups()
            adjust = int(sign + amount) if sign else int(amount or base) - base
            if not count:
                self.doubts.append(f"{name}: '{line[0]}' gives no successes, so it takes 1.")
            successes = number(count or "1")
            lines.append({"skill": line[1].lower(), "adjust": adjust, "successes": successes})
            self.understood.append((line[0], f"{successes} × {line[1].title()} DC {base + adjust}"))
        rest = _LINE.sub(" ", text)
        if not lines or re.search(r"\(\s?DC", rest, re.I):
            raise HotsimError(
                f"{name}: its Resolve entry is missing, cut off, or has a check that is not "
                "Deceive, Hack or Process. Write it like: Resolve: Hack (DC + 2, 1 success)"
            )
        joints = [bool(re.search(r"\bor\b", j, re.I)) for j in _LINE.split(text)[3:-1:3]]
        either = any(joints)
        if either and not all(joints):
            self.doubts.append(
                f"{name}: its Resolve entry mixes 'or' with other joins. Any one line resolves it; "
                "write needs: all if that is wrong."
            )
        self.skip(re.sub(r"\b(?:or|and)\b", "", rest, flags=re.I))
        return {"resolve": lines, "needs": "any" if either else "all"}

    def support(self, text: str) -> list[str]:
        skills = []
        for piece in re.split(r"[,;.]|\b(?:or|and)\b(?![^()]*\))", text):
            known = SKILL.search(piece)
            if known and not re.fullmatch(r" ?Profession( [A-Z][\w']*)+ ?", piece):
                skills += [slug(each[0]) for each in SKILL.finditer(piece)]
                self.skip(re.sub(r"\bchecks?\b|related to the data", "", SKILL.sub("", piece)))
            elif re.fullmatch(r"(?: ?[A-Z0-9][\w']*){1,4} ?", piece) and "Computers" not in piece:
                skills.append(slug(piece))
            else:
                self.skip(piece)
        if skills:
            self.understood.append((text, f"aid with {listed(skills, 'or')}"))
        return [*dict.fromkeys(skills)]

    def keep_for_gm(self, data: Data) -> None:
        if description := data.pop("description", ""):
            data["notes"] = f"{description} {data.get('notes', '')}".strip()

    def disguise(self, data: Data) -> None:
        if data.get("template") == "fake-shell" and _GIVEAWAY.search(data.get("description", "")):
            self.keep_for_gm(data)
            name = data.get("name", data["id"])
            self.doubts.append(f"{name}: its description gives it away, so only the GM sees it.")

    def guess_links(self, node: Data, objectives: list[Data]) -> None:
        """The next node, or else the modules that follow."""
        later = objectives[objectives.index(node) + 1 :]
        linked = {id for each in objectives for id in each.get("links", ())}
        free = [e for e in later if e["kind"] != "countermeasure" and e["id"] not in linked]
        nodes = [place for place, each in enumerate(free) if each["kind"] == "node"]
        behind = free[: nodes[0] + 1] if nodes else free
        node["links"] = [each["id"] for each in behind]
        guess = f"the guess is {listed(node['links'])}" if behind else "it leads nowhere yet"
        name = node.get("name", node["id"])
        self.doubts.append(f"{name} does not name what lies behind it: {guess}. Check its 'links'.")
