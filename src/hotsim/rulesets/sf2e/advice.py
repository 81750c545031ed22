"""The book's guidelines for building a computer, as advice. None of it stops a scene."""

from collections.abc import Iterator

from hotsim.core.errors import Path, Problem
from hotsim.core.text import listed, title
from hotsim.rulesets.sf2e.legality import can_hack
from hotsim.rulesets.sf2e.parts import EFFECTS, AccessPoint, Countermeasure
from hotsim.rulesets.sf2e.scene import Scene
from hotsim.rulesets.sf2e.tables import USUAL_SKILLS, HazardDCs, hazard_dcs, vulnerability_worth

GRADES = {1: "low", 2: "high", 3: "elite"}


def advice(scene: Scene) -> Iterator[Problem]:
    dcs = hazard_dcs(scene.level)
    for place, point in enumerate(scene.points):
        path = ("access_points", place)
        yield from _access_point(scene, point, path, dcs)
        for number, each in enumerate(point.countermeasures):
            yield from _countermeasure(scene, each, (*path, "countermeasures", number), dcs)
    yield from _shape(scene)
    yield from _party(scene)


def _access_point(
    scene: Scene, point: AccessPoint, path: Path, dcs: HazardDCs
) -> Iterator[Problem]:
    easiest = min(check.dc for check in point.hack.values())
    lowest = easiest - sum(each.lowers for each in point.vulnerabilities)
    if easiest > dcs.elite:
        yield Problem(
            (*path, "hack"),
            f"DC {easiest} is above the elite DC for level {scene.level}, which is {dcs.elite}.",
        )
    if lowest < dcs.floor:
        how = "With every vulnerability exploited, the" if point.vulnerabilities else "The"
        yield Problem(
            (*path, "hack"),
            f"{how} Hack DC is {lowest}. The low range for level {scene.level} stops at "
            f"{dcs.floor}: raise the DC by {dcs.floor - lowest}.",
        )
    trait = point.type or scene.trait
    if not set(point.hack) & set(USUAL_SKILLS[trait]):
        usual = listed(map(title, USUAL_SKILLS[trait]), "or")
        yield Problem((*path, "hack"), f"A {trait} computer is usually Hacked with {usual}.")
    for number, each in enumerate(point.vulnerabilities):
        grades = {vulnerability_worth(check.dc, dcs) for check in each.checks.values()}
        if each.lowers not in grades:
            lowers = min(grades)
            yield Problem(
                (*path, "vulnerabilities", number, "lowers"),
                f"Its DC is {GRADES[lowers]} for level {scene.level}, so it should lower the Hack "
                f"DC by {lowers}, not {each.lowers}.",
            )


def _countermeasure(
    scene: Scene, each: Countermeasure, path: Path, dcs: HazardDCs
) -> Iterator[Problem]:
    notice, disable = ([c.dc for c in checks.values()] for checks in (each.notice, each.disable))
    if not disable:
        yield Problem(path, "Nothing can disable it. Add checks under 'disable'.")
    elif not dcs.high <= min(disable) <= dcs.elite:
        yield Problem(
            (*path, "disable"),
            f"A DC to disable is high or elite: {dcs.high} to {dcs.elite} at level {scene.level}, "
            f"not {min(disable)}.",
        )
    if not (notice or each.noticed):
        yield Problem(path, "Nothing can notice it before it triggers. Add checks under 'notice'.")
    elif notice and disable and min(notice) >= min(disable):
        yield Problem((*path, "notice"), "The DC to notice is usually below the DC to disable.")
    if not (each.kinds or each.gm_text):
        yield Problem(path, f"It has no effect. Give one: {listed(EFFECTS, 'or')}, or your words.")
    for kind in ("lockout", "wipe"):
        if kind in each.gm_text.lower() and kind not in each.kinds:
            yield Problem(
                (*path, "effect"),
                f"Your own words change no odds. To apply the rule too: effect: [{kind}, ...]",
            )


def _shape(scene: Scene) -> Iterator[Problem]:
    vulnerabilities = sum(len(point.vulnerabilities) for point in scene.access_points)
    if scene.hacking == "simple" and (len(scene.access_points) > 1 or vulnerabilities > 1):
        yield Problem(
            ("hacking",),
            "With a second access point or vulnerability, this plays as slowly as a complex one.",
        )
    if scene.quick and vulnerabilities:
        yield Problem(("hacking",), "Quick hacking uses support rolls, not the vulnerabilities.")
    for place, point in enumerate(scene.points):
        if not point.countermeasures:
            yield Problem(
                ("access_points", place),
                "It has no countermeasure, so failing there costs nothing.",
            )


def _party(scene: Scene) -> Iterator[Problem]:
    if not any(can_hack(scene, character) for character in scene.active):
        yield Problem(("party",), "Nobody can Hack an access point, so this cannot be won.")
    tasks = [each.checks for each in scene.vulnerability.values()] + [
        checks for each in scene.countermeasure.values() for checks in (each.notice, each.disable)
    ]
    for character in scene.active if not (scene.quick or scene.simple) else ():
        useful = any(character.can_try(skill, checks) for checks in tasks for skill in checks)
        if not (useful or can_hack(scene, character)):
            yield Problem(
                ("party", scene.seat[character.id]),
                f"{character.label} has nothing to do. Add a vulnerability for their skills.",
            )
    if scene.level_of_party is not None and scene.level > scene.level_of_party + 4:
        yield Problem(("level",), "This is over 4 levels above the party, where the XP table ends.")
