"""The scene on paper, with every pool worked out."""

from collections.abc import Iterator

from hotsim.core.prep import Block
from hotsim.core.text import counted, listed, title
from hotsim.rulesets.sr4.nodes import Node
from hotsim.rulesets.sr4.scene import Scene
from hotsim.rulesets.sr4.sheets import Defender, Person
from hotsim.rulesets.sr4.tables import COMBAT, FIND, LEVELS, TESTS, ice_price, reboot_time
from hotsim.rulesets.sr4.view import goal_text, pools_text

Entries = Iterator[tuple[str, str]]

OPTIONS = {
    "parting_shot": "ICE takes a parting shot",
    "teamwork": "each character may assist once",
}
RESPONSES = {"attack": "attacks", "wireless-off": "switches the wireless off", "hold": "waits"}


def blocks(scene: Scene) -> list[Block]:
    return [
        _block(scene.name, scene.kind.capitalize(), _job(scene)),
        *(_block(n.label, f"System {n.rating}", _node(scene, n)) for n in scene.nodes),
        *(_block(p.label, "Defender", _person(scene, p)) for p in scene.defenders),
        *(_block(p.label, "Intruder", _person(scene, p)) for p in scene.intruders),
    ]


def _block(heading: str, tag: str, entries: Entries) -> Block:
    return Block(heading, tag, tuple((label, text) for label, text in entries if text))


def _job(scene: Scene) -> Entries:
    goals = (goal_text(goal, scene.label(goal.node)) for goal in scene.goals)
    yield "The intruders' goal" if scene.defence else "Goal", "; ".join(goals)
    yield "Time", counted(scene.rounds, "round") if scene.rounds else ""
    yield "Watching the gear", scene.person[scene.lookout].label if scene.lookout else ""
    options = [text for key, text in OPTIONS.items() if getattr(scene, key)]
    options += ["watchers must beat all her hits"] * (scene.stealth == "gross")
    options += ["no signposts"] * (not scene.signposts)
    yield "Options", "; ".join(options)
    yield "Success", scene.success


def _node(scene: Scene, node: Node) -> Entries:
    rating = node.rating
    traits = [
        title(node.equipment or "").lower(),
        "entry" * (node.entry and not scene.legwork),
        "out of sight" * node.hidden,
        "mobile" * node.carried,
    ]
    yield "Traits", ", ".join(filter(None, traits))
    yield "Looks", node.description
    levels = ("read", "write") if scene.legwork else LEVELS
    dice = [f"find {rating * FIND.times}"] * (node.hidden or scene.legwork)
    dice += [f"{level} {rating * TESTS[level].times}" for level in levels]
    yield "Opposing dice", ", ".join(dice)
    yield "Links", listed(map(scene.label, scene.neighbours[node.id]))
    if node.ice:
        yield (
            "ICE",
            f"{rating * 2} dice to notice and attack, {rating} and {rating} to defend, "
            f"{counted(rating, 'box', 'boxes')}, {ice_price(rating)} to replace",
        )
    watchers = (
        f"{scene.person[id].label} ({counted(hops[node.id], 'hop')})"
        for id, hops in scene.hops.items()
        if node.id in hops
    )
    yield "Watched by", listed(watchers)
    yield "Reboot", "" if scene.legwork else reboot_time(rating, mobile=node.carried)
    yield "Data", node.data
    yield "Notes", node.notes


def _person(scene: Scene, person: Person) -> Entries:
    yield "Looks", person.description
    yield (
        "Attributes",
        f"Logic {person.logic}, Willpower {person.willpower}, Body {person.body}, "
        f"Reaction {person.reaction}, Edge {person.edge}, {counted(person.passes, 'pass')}",
    )
    yield "Dice", pools_text(person)
    resists = person.comlink if person.item else person.willpower
    yield (
        "Matrix combat",
        f"{person.dice[COMBAT]} dice to notice and attack, {person.comlink} to evade, "
        f"{resists} to resist",
    )
    tracks = f"{person.physical_boxes} physical, {person.stun_boxes} stun"
    yield "Boxes", f"{person.physical_boxes} crash" if person.item else tracks
    if isinstance(person, Defender):
        yield "Watches from", scene.label(person.at) if person.at else ""
        yield "When aware", RESPONSES[person.when_aware]
    elif start := scene.hacks[person.id].start:
        yield "Starts at", scene.label(start)
    yield "Notes", person.notes
