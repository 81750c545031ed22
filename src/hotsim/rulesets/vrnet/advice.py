"""What is probably a mistake in a scene that is valid. None of it stops play."""

from collections.abc import Iterator

from hotsim.core.dice import sum_of
from hotsim.core.errors import Problem
from hotsim.core.scene import things
from hotsim.core.text import title
from hotsim.rulesets.vrnet.avatars import Avatar
from hotsim.rulesets.vrnet.d20.scene import Network
from hotsim.rulesets.vrnet.pool.scene import FOOTPRINTS, Host
from hotsim.rulesets.vrnet.scene import System
from hotsim.rulesets.vrnet.sheet import Defender
from hotsim.rulesets.vrnet.tables import WEAPONS, is_own_skill, multiple

NEEDED = {"destroy": WEAPONS, "trace": ("tracer",)}


def _shared(scene: System) -> Iterator[Problem]:
    paths = {thing.id: path for path, thing in things(scene)}
    for each in scene.active:
        if each.destroyed:
            yield Problem(
                (*paths[each.id], "destroyed"),
                f"{each.label}'s avatar is destroyed and cannot be reused, so they cannot act. "
                "Take this key out once they have built a new one.",
            )
        for skill in each.skills:
            if not is_own_skill(skill):
                yield Problem(
                    (*paths[each.id], "skills", skill),
                    f"An avatar rolls {title(skill)} with its computer_use, so this is not used.",
                )
    for _, foe in scene.posted():
        if not scene.avatar[foe.id].weapon and foe.id not in scene.quarry:
            yield Problem(
                paths[foe.id], f"{foe.label} has no active Killer or Blaster, so it never attacks."
            )
        if foe.id in scene.quarry and isinstance(foe, Defender) and not foe.awake:
            yield Problem(
                paths[foe.id],
                f"The goal names {foe.label}, who logs on only after the alarm. The odds never "
                "trip it on purpose: add awake: true.",
            )
    owned = {program for who in scene.team for program in scene.avatar[who].levels}
    for verb, programs in NEEDED.items():
        if any(mark[0] == verb for mark in scene.goals) and owned.isdisjoint(programs):
            needs = " or ".join(map(title, programs))
            yield Problem(("goal",), f"To {verb} anything, somebody needs the {needs} program.")


def _highest_search(user: Avatar) -> int:
    power = user.levels.get("search", 0) * multiple(20 + sum_of(user.skill))
    return 20 + user.research + sum_of(user.tier) + power


def on_network(scene: Network) -> Iterator[Problem]:
    yield from _shared(scene)
    starts = (*scene.entries, *(scene.starts[who] for who in scene.team if who in scene.starts))
    reached = {id for start in starts for id in scene.routes[start]}
    best = max((sum_of(scene.avatar[who].skill) for who in scene.team), default=0)
    deepest = max((_highest_search(scene.avatar[who]) for who in scene.team), default=0)
    for place, node in enumerate(scene.nodes):
        if node.id not in reached:
            yield Problem(("nodes", place), f"No links lead to {node.label} from any way in.")
        if node.portal and scene.dc(node.portal.dc) > 20 + best:
            yield Problem(
                ("nodes", place, "portal"),
                f"Nobody can make DC {scene.dc(node.portal.dc)}: the party's best is {best:+}, "
                "and a natural 20 is not a success on a skill check.",
            )
        if ("search", node.id) in scene.to_win and scene.dc(node.search_dc) > deepest:
            yield Problem(
                ("nodes", place, "search_dc"),
                f"Nobody can make DC {scene.dc(node.search_dc)}: the party's highest possible "
                f"search is {deepest}.",
            )
    for each in scene.active:
        if not (scene.entries or each.start):
            path = ("party", scene.seat[each.id])
            yield Problem(
                path, f"{each.label} has no way in: there is no entry node, and no start."
            )


def on_host(scene: Host) -> Iterator[Problem]:
    yield from _shared(scene)
    if all(sum_of(scene.avatar[who].skill) < 1 for who in scene.team):
        yield Problem(("party",), f"Nobody has any dice to roll against a {scene.tier} system.")
    verbs = {mark[0] for mark in scene.goals}
    if {"crash", FOOTPRINTS} <= verbs:
        yield Problem(
            ("goal",), "A crash and erasing footprints each end a run, so this goal cannot be met."
        )
    for mark in scene.goals:
        if mark[0] in scene.targets and (asset := scene.asset[mark[1]]).hidden:
            yield Problem(
                ("goal",), f"{asset.label} is hidden, so the odds are 0 until the GM reveals it."
            )
