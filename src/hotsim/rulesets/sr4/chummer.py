"""A character saved by Chummer 4, the character builder for Shadowrun 4."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from hotsim.core.errors import HotsimError
from hotsim.core.prep import Data, Imported
from hotsim.core.scene import RESERVED
from hotsim.core.text import listed, quoted, slug, whole_number
from hotsim.rulesets.sr4.scene import HOME, RATINGS
from hotsim.rulesets.sr4.tables import COMBAT, COMPUTER, HACKING, PASSES, WARFARE, boxes

ATTRIBUTES = {"LOG": "logic", "WIL": "willpower", "BOD": "body", "REA": "reaction", "EDG": "edge"}
SKILLS = {
    "Hacking": HACKING,
    "Computer": COMPUTER,
    "Cybercombat": COMBAT,
    "Electronic Warfare": WARFARE,
    "Gunnery": "gunnery",
}
GROUPS = {
    "Cracking": ("Hacking", "Cybercombat", "Electronic Warfare"),
    "Electronics": ("Computer",),
}
TRACKS = {"physical": "body", "stun": "willpower"}


def read(root: Element) -> list[Imported]:
    if root.tag != "character" or root.find("attributes") is None:
        return []
    if _text(root, "gameedition").upper() == "SR5" or root.find("newskills") is not None:
        raise HotsimError(
            "This character is from Chummer 5, for Shadowrun's fifth edition. hotsim reads "
            "Chummer 4 files. Enter Logic, Willpower, Body and the matrix skills by hand."
        )
    name = _text(root, "alias") or _text(root, "name")
    doubts = [] if name else ["This character has no name, so they are called Runner."]
    name = name or "Runner"
    id = slug(name) or "runner"
    sheet: Data = {"id": f"{id}-1" if id in {*RESERVED, HOME, RATINGS} else id, "name": name}
    sheet |= _attributes(root, name)
    if system := _comlink(root):
        sheet["comlink"] = system
    elif _text(root, "technomancer") == "True" and (resonance := _attribute(root, "RES")):
        doubts.append(
            f"{name} is a technomancer with no comlink, and these rules have no technomancers. "
            f"System 1 is used until you set 'comlink'. Their Resonance is {resonance}."
        )
    else:
        doubts.append(
            f"{name} has no comlink with a System rating. System 1 is used until you set 'comlink'."
        )
    sheet["skills"], pilots = _skills(root)
    if len(set(pilots.values())) > 1:
        best = max(pilots, key=pilots.__getitem__)
        doubts.append(f"{name} has {listed(pilots)}. The best, {best}, is used as Vehicle.")
    for key, attribute in TRACKS.items():
        # Chummer counts overflow, and these rules stop at a full track.
        if filled := _number(root, f"{key}cmfilled", name):
            sheet[key] = min(filled, boxes(sheet[attribute]))
    if any(_text(each, "improvementttype") == "MatrixInitiativePass" for each in root.iter()):
        doubts.append(
            f"{name} has gear that adds matrix initiative passes. Everyone has 2 by default: "
            f"set 'passes' to {PASSES} if it should count."
        )
    return [Imported("party", {"ruleset": "sr4", "party": [sheet]}, doubts)]


def _text(element: Element, tag: str) -> str:
    return (element.findtext(tag) or "").strip()


def _number(element: Element, tag: str, what: str) -> int | None:
    if not (text := _text(element, tag)):
        return None
    if (number := whole_number(text)) is None:
        raise HotsimError(
            f"{what} has {quoted(text)} for its {tag}, which is not a whole number. "
            "Save the character again from Chummer."
        )
    return number


def _attribute(root: Element, code: str) -> int | None:
    for each in root.iterfind("attributes/attribute"):
        if _text(each, "name") == code:
            return _number(each, "totalvalue", code)
    return None


def _attributes(root: Element, name: str) -> Data:
    found = {code: _attribute(root, code) for code in ATTRIBUTES}
    if missing := [code for code, value in found.items() if value is None]:
        raise HotsimError(
            f"This file has no total for {name}'s {listed(missing)}. Open it in Chummer 4 and "
            "save it again."
        )
    return {ATTRIBUTES[code]: value for code, value in found.items()}


def _skills(root: Element) -> tuple[dict[str, int], dict[str, int]]:
    """The ratings that these rules use, and each Pilot skill. Totals include the attribute."""
    ratings = {
        name: _number(each, "rating", name) or 0
        for each in root.iterfind("skills/skill")
        if _text(each, "knowledge") != "True"
        and ((name := _text(each, "name")) in SKILLS or name.startswith("Pilot "))
    }
    for group in root.iterfind("skillgroups/skillgroup"):
        for name in (
            () if _text(group, "broken") == "True" else GROUPS.get(_text(group, "name"), ())
        ):
            ratings[name] = max(ratings.get(name, 0), _number(group, "rating", name) or 0)
    skills = {skill: ratings[name] for name, skill in SKILLS.items() if ratings.get(name)}
    pilots = {name: rating for name, rating in ratings.items() if rating and name not in SKILLS}
    return skills | ({"vehicle": max(pilots.values())} if pilots else {}), pilots


def _comlink(root: Element) -> int:
    """The best System on any commlink that they wear, carry or have implanted."""
    return max(
        (
            _number(part, "system", _text(part, "name")) or 0
            for commlink in _commlinks(root)
            for part in commlink.iter()
        ),
        default=0,
    )


def _commlinks(root: Element) -> Iterator[Element]:
    """The outermost ones. A vehicle's own commlink is not the character's."""
    places = [child for child in root if child.tag != "vehicles"]
    while places:
        item = places.pop()
        if "Commlink" in (_text(item, "category"), _text(item, "name")) or (
            _text(item, "iscommlink") == "True"
        ):
            yield item
        else:
            places += item
