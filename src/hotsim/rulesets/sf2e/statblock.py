"""A scene as the book would print it. `pasting` reads it back.

Prose is put in quotes, so that no word or number in it can be taken for a rule.
"""

from collections.abc import Iterator, Mapping
from itertools import groupby

from hotsim.core.prep import Block
from hotsim.core.text import counted, listed, title
from hotsim.rulesets.sf2e.parts import (
    AccessPoint,
    Check,
    Countermeasure,
    Part,
    Reward,
    Vulnerability,
)
from hotsim.rulesets.sf2e.scene import Scene
from hotsim.rulesets.sf2e.tables import SKILLS, USUAL_SKILLS


def stat_block(scene: Scene) -> Block:
    return Block(scene.name, f"Computer {scene.level}", tuple(_entries(scene)))


def _entries(scene: Scene) -> Iterator[tuple[str, str]]:
    yield "Traits", f"{scene.trait}, {scene.kind}"
    if about := _prose(scene.description, GM=scene.notes):
        yield "", about
    for point in scene.access_points:
        yield "Access Point", _point(scene, point)
        for place, flaw in enumerate(point.vulnerabilities):
            yield "" if place else "Vulnerabilities", _vulnerability(flaw)
        for place, each in enumerate(point.countermeasures):
            yield "" if place else "Countermeasures", _countermeasure(each)
    for label, text in (("Critical Success", scene.critical), ("Success", scene.success)):
        if text:
            yield label, _prose(text)
    for reward in scene.rewards:
        yield "Additional Reward", _reward(reward)
    if options := "; ".join(_options(scene)):
        yield "Table Rules", f"{options}."


def _prose(told: str, **others: str) -> str:
    pieces = {"": told} | {f"{label}: ": text for label, text in others.items()}
    return " ".join(label + _quote(text) for label, text in pieces.items() if text)


def _quote(text: str) -> str:
    text = " ".join(text.translate(str.maketrans('"“”', "'''")).split())
    return f"“{text}{'' if text[-1] in '.!?' else '.'}”"


def _item(name: str, facts: list[str], prose: str) -> str:
    return f"{name} ({'; '.join(filter(None, facts))}){f' {prose}' if prose else '.'}"


def checks_text(checks: Mapping[str, Check]) -> str:
    """`DC 22 Thievery or Crafting, DC 25 Computers (expert)`"""

    def shared(item: tuple[str, Check]) -> tuple[Check, str]:
        skill, check = item
        return check, "" if skill in SKILLS and check.rank == "untrained" else skill

    return ", ".join(
        f"DC {check.dc} {listed((title(skill) for skill, _ in group), 'or')}"
        + ("" if check.rank == "untrained" else f" ({check.rank})")
        for (check, _), group in groupby(checks.items(), shared)
    )


def _shown(part: Part | Scene) -> str:
    return f"players see {listed(part.show)}".replace("dcs", "DCs") if part.show else ""


def _point(scene: Scene, point: AccessPoint) -> str:
    facts = [
        point.access,
        counted(point.successes, "success"),
        f"{point.type} side" if point.type else "",
        "hidden" * point.hidden,
        _shown(point),
    ]
    hack = checks_text(point.hack_checks(USUAL_SKILLS[point.type or scene.trait]))
    prose = _prose(point.description, GM=point.notes)
    return f"{point.label} ({'; '.join(filter(None, facts))}) {hack}. {prose}".strip()


def _vulnerability(each: Vulnerability) -> str:
    facts = [checks_text(each.checks), f"–{each.lowers}", "hidden" * each.hidden, _shown(each)]
    return _item(each.label, facts, _prose(each.description, GM=each.notes))


def _countermeasure(each: Countermeasure) -> str:
    effects = [kind for kind in each.kinds if kind != "damage"]
    if each.damage:
        effects.append(f"{each.damage} damage{' to the party' * (each.target == 'party')}")
    facts = [
        counted(each.failures, "failure"),
        "persistent" * each.persistent,
        "already noticed" * each.noticed,
        f"notice {checks_text(each.notice)}" if each.notice else "",
        f"disable {checks_text(each.disable)}" if each.disable else "",
        f"effect: {', '.join(effects) or 'other'}",
        *(f"DC {dc} basic {title(save)} save" for save, dc in each.save.items()),
        _shown(each),
    ]
    return _item(each.label, facts, _prose(each.description, Then=each.gm_text, GM=each.notes))


def _reward(each: Reward) -> str:
    facts = [
        "critical result only" if each.critical else "any success",
        "buyer on file" * each.buyer_on_file,
        f"Recall Knowledge {checks_text(each.recall)}" if each.recall else "",
    ]
    prose = _prose(
        each.description, Hint=each.hint, Worth=each.value, Buyer=each.buyer, GM=each.notes
    )
    return _item(each.label, facts, prose)


def _options(scene: Scene) -> Iterator[str]:
    if scene.rounds:
        yield f"time limit {counted(scene.rounds, 'round')}"
    if scene.unhurried:
        yield f"unhurried +{scene.unhurried}"
    if scene.simplified:
        yield "simplified"
    if scene.quick:
        skills = listed(map(title, scene.support_skills), "or")
        yield f"support DC {scene.dc_to_support} {skills}".strip()
    if scene.notice_and_disable == "together":
        yield "notice and disable together"
    if scene.party_level is not None:
        yield f"party level {scene.party_level}"
    if scene.show:
        yield _shown(scene)
    if scene.hide:
        yield f"players do not see {listed(scene.hide)}"
