"""What `check` says about a valid scene. None of it stops one."""

from collections.abc import Iterator

from hotsim.core.errors import Problem
from hotsim.core.text import counted, suggest, title
from hotsim.rulesets.sr4.network import hops_from
from hotsim.rulesets.sr4.scene import Scene
from hotsim.rulesets.sr4.state import Persona, knocked_out
from hotsim.rulesets.sr4.tables import PRESETS, WARFARE, test_for


def advice(scene: Scene) -> Iterator[Problem]:
    yield from _nodes(scene)
    yield from _goals(scene)
    for place, defender in enumerate(scene.defenders):
        if not (defender.benched or scene.hops[defender.id]):
            yield Problem(
                ("defenders", place),
                f"{defender.label} watches nothing. Add 'at', or make them a node's 'owner'.",
            )
    for place, character in enumerate(scene.party):
        if not character.benched and knocked_out(character, Persona()):
            yield Problem(("party", place), f"{character.label} starts out with a full track.")
        for id in character.gear if scene.defence else ():
            if id not in scene.node:
                fix = suggest(id, scene.node)
                yield Problem(("party", place, "gear"), f"This scene has no node '{id}'. {fix}")
        if scene.defence and character.watching and character.id != scene.lookout:
            name = scene.person[scene.lookout].label if scene.lookout else "nobody"
            yield Problem(
                ("party", place, "watching"), f"The watch over all the gear is kept by {name}."
            )


def _nodes(scene: Scene) -> Iterator[Problem]:
    reached = hops_from(frozenset().union(*scene.entries.values()), scene.neighbours)
    for place, node in enumerate(scene.nodes):
        if node.id not in reached:
            yield Problem(("nodes", place), "No chain of links leads here from an entry.")
        if scene.legwork and (node.links or node.hidden):
            yield Problem(("nodes", place), "Legwork takes no notice of 'links' or 'hidden'.")
        if node.type and node.system:
            lowest, highest = PRESETS[node.type][:2]
            if lowest and not lowest <= node.system <= highest:
                usual = f"{lowest} to {highest}" if highest > lowest else lowest
                yield Problem(
                    ("nodes", place, "system"),
                    f"A {title(node.type).lower()} usually has System {usual}, not {node.system}.",
                )


def _goals(scene: Scene) -> Iterator[Problem]:
    who = "No intruder" if scene.defence else "Nobody in the party"
    for number, (deed, id) in enumerate(scene.goals):
        path = "goal", scene.goal.index(f"{deed} {id}")
        test = test_for(deed, scene.node[id].equipment)
        able = [
            each
            for each in scene.hackers
            if scene.routes[each.id][number]
            and test.skill in each.pools
            and (WARFARE in each.pools or not scene.legwork)
        ]
        if not able:
            yield Problem(
                path, f"{who} can do this: it takes Electronic Warfare, or a way in that they lack."
            )
            continue
        if scene.legwork:
            continue
        needs = [(each, scene.fewest_actions(each.id, number)) for each in able]
        actions = counted(min(count for _, count in needs), "action")
        if scene.rounds and all(count > scene.rounds * each.passes for each, count in needs):
            yield Problem(path, f"This takes {actions}, more than the round limit allows.")
        elif all(each.dice[test.skill] + each.edge < count for each, count in needs):
            yield Problem(
                path,
                f"This takes {actions}, and {who.lower()} has a {title(test.skill)} die left by "
                "then. Add an entry further in.",
            )
