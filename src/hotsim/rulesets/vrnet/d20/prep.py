"""Building, tuning and printing a `vrnet` scene."""

from collections.abc import Iterator, Sequence
from math import ceil, comb
from random import Random
from statistics import median

from hotsim.core.dice import sum_of
from hotsim.core.fiction import Fiction
from hotsim.core.prep import Block, Data, Draft, Knob, Length
from hotsim.core.text import counted
from hotsim.rulesets.vrnet import prep
from hotsim.rulesets.vrnet.avatars import Avatar
from hotsim.rulesets.vrnet.d20.scene import Network, Node
from hotsim.rulesets.vrnet.d20.tactics import OUTCLASSED, TOO_FAR_BEHIND, reading
from hotsim.rulesets.vrnet.prep import block, dc_knob, knob
from hotsim.rulesets.vrnet.sheet import Character
from hotsim.rulesets.vrnet.tables import TIERS, WEAPONS

PORTALS: dict[Length, int] = {"short": 1, "medium": 2, "long": 3}
# A draft's chance of passing every portal, and then of running out of time at the last search.
# A step of a portal is worth several points, so it is that search that gives tuning its fine ones.
THROUGH, TOO_SLOW = 0.63, 0.06
# The actions to leave for any search, and the highest face of the d20 that one should need.
FEWEST_TRIES, HARDEST = 3, 15
# Time allowed for the way in, as a multiple of what it takes on average.
SLACK = 1.2
# A fight that takes the party less than this share of the scene seldom decides it.
A_SKIRMISH = 0.3


def _portal(skill: int, successes: int, failures: int, chance: float) -> tuple[Data, float]:
    """A portal that this skill passes about that often, and the tries that it takes."""

    def passes(face: int) -> float:
        hit = (21 - face) / 20
        misses = range(failures)
        return sum(comb(successes - 1 + n, n) * hit**successes * (1 - hit) ** n for n in misses)

    face = min(range(2, 20), key=lambda face: abs(passes(face) - chance))
    portal = {"dc": max(1, skill + face), "successes": successes, "failures": failures}
    return portal, min(successes * 20 / (21 - face), successes + failures - 1)


def _last_search(able: Sequence[Avatar], rounds: float) -> tuple[int, float]:
    """A DC as hard as the rounds left over allow, and the tries that it takes."""
    best = max(map(reading, able))
    searchers = [each for each in able if best - reading(each) < OUTCLASSED]
    busiest = max(searchers, key=lambda each: (each.pace, reading(each)))
    tries = rounds * sum(each.pace for each in searchers)
    face = min(HARDEST, round(1 + 20 * TOO_SLOW ** (1 / tries)))
    return reading(busiest) + face, 20 / (21 - face)


def _firepower(avatar: Avatar) -> int:
    """About the damage that it deals in a round: half its attacks hit, for twice the level."""
    level = max(avatar.levels.get(program, 0) for program in WEAPONS)
    return level * avatar.pace


def _alarm_matters(scene: Network) -> bool:
    """Whether the opposition, once roused, would hold the party up or fell an avatar a round."""
    team = [scene.avatar[who] for who in scene.team]
    foes = [scene.avatar[id] for id in scene.foes]
    if not (scene.rounds and team and foes):
        return bool(foes)
    lasts = sum(each.hp for each in foes) >= A_SKIRMISH * scene.rounds * sum(map(_firepower, team))
    return lasts or sum(map(_firepower, foes)) >= median(each.hp for each in team)


def _on_the_way(scene: Network) -> set[str]:
    """The nodes that are left when every dead end that holds no goal is cut off."""
    goals = {scene.home.get(id, id) for _, id in scene.goals}
    ways_in = {*scene.entries, *scene.starts.values()}
    nodes = {id for start in ways_in for id in scene.routes[start]}
    while dead_ends := {
        id for id in nodes - goals if (id in ways_in) + len(nodes.intersection(scene.links[id])) < 2
    }:
        nodes -= dead_ends
    return nodes


class NetworkPrep(prep.AvatarPrep[Network]):
    new_scene = {
        "name": "New run",
        "tier": "orange",
        "rounds": 4,
        "nodes": [
            {"id": "gateway", "entry": True, "detection": 3, "portal": {"dc": 20}},
            {"id": "archive", "detection": 2, "links": ["gateway"], "search_dc": 22},
        ],
        "goal": ["search archive"],
    }
    templates = {
        **prep.TEMPLATES,
        "nodes": {
            "Public entry": {"id": "lobby", "entry": True, "detection": 5},
            "Guarded entry": {"id": "gate", "entry": True, "detection": 3, "portal": {"dc": 20}},
            "Data store": {"id": "store", "detection": 3, "portal": {"dc": 20}, "search_dc": 20},
            "Hidden cache": {"id": "cache", "detection": 2, "hidden": True},
        },
    }

    def generate(
        self, party: Sequence[Character], fiction: Fiction, length: Length, random: Random
    ) -> Draft:
        tier = prep.tier_for(party, random)
        team = prep.runners(party, tier)
        best = max(sum_of(each.skill) for each in team)
        able = [each for each in team if best - sum_of(each.skill) < TOO_FAR_BEHIND]
        skill = round(sum(sum_of(each.skill) for each in able) / len(able))
        portals, modifier = PORTALS[length], TIERS[tier].modifier

        # The way in: a line of portals, sometimes with an open node before the last.
        gated = [True] * portals
        if portals == 1 or random.random() < 0.3:
            gated.insert(random.randrange(portals + 1), False)
        nodes: list[Data] = []
        work = 0.0
        for has_portal in gated:
            node: Data = fiction.take("rooms" if nodes else "doors")
            node |= {"links": [nodes[-1]["id"]]} if nodes else {"entry": True}
            tries = 1.0
            if has_portal:
                successes = random.randint(2, 3) + (len(able) > 2 and portals < 3)
                limits = successes, random.randint(2, 3), THROUGH ** (1 / portals)
                node["portal"], tries = _portal(skill, *limits)
            nodes.append(node | {"detection": ceil((tries + len(team)) / 2) + random.randint(0, 1)})
            work += tries

        heart = nodes[-1]
        heart["data"] = f"{fiction.prize['name']}: {fiction.success}"
        goal = [f"search {heart['id']}"]

        if random.randint(1, 100) <= TIERS[tier].white:
            guard = prep.ice_for(team, tier, fiction, random)
            if prep.armed(able) and length != "short" and random.random() < 0.4:
                heart["ice"] = [guard]
                heart["detection"] += 2
                goal, work = [*goal, f"destroy {guard['id']}"], work + 4
            else:
                random.choice(nodes)["ice"] = [guard | {"hidden": random.random() < 0.5}]

        # Rounds are coarse, so the last search takes up the time that is left over.
        pace, work = sum(each.pace for each in able), SLACK * (work + len(gated) * (len(able) - 1))
        others = [each for each in team if each not in able]
        slowest = min((each.pace for each in others), default=pace)
        rounds = ceil(max((work + FEWEST_TRIES) / pace, FEWEST_TRIES / slowest))
        dc, tries = _last_search(able, rounds - work / pace)
        heart["search_dc"] = max(1, min(200, dc + modifier))
        heart["detection"] += ceil(tries)

        # Each of those who would only waste a portal's failures starts in a node to search.
        starts: dict[str, str | None] = {}
        for other in others:
            dc = reading(other) + modifier + random.randint(6, 10)
            errand: Data = fiction.take("rooms") | {"entry": True, "detection": 3}
            starts[other.id] = errand["id"]
            clue = fiction.take("slips")
            errand |= {
                "search_dc": max(1, min(200, dc)),
                "data": f"{clue['name']}. {clue['description']}",
            }
            nodes.append(errand)
            goal.append(f"search {errand['id']}")
        for _ in range(random.randint(0, portals)):
            side: Data = fiction.take("rooms") | {"links": [random.choice(nodes)["id"]]}
            side["detection"] = random.randint(2, 4)
            if not any(node.get("hidden") for node in nodes) and random.random() < 0.5:
                side |= {"hidden": True, "data": fiction.critical}
            nodes.append(side)

        scene = {
            "name": fiction.name,
            "description": fiction.description,
            "tier": tier,
            "rounds": rounds,
            **({"shared_portals": True} if len(team) > 1 else {}),
            "nodes": nodes,
            "goal": goal,
        }
        return Draft(scene, starts)

    def knobs(self, scene: Network) -> Iterator[Knob]:
        guarded, useful = _alarm_matters(scene), _on_the_way(scene)
        hidden = {id for id in useful if scene.node[id].hidden}
        for place, node in enumerate(scene.nodes):
            at, name = ("nodes", place), scene.called(node)
            if node.id not in useful:
                continue
            if portal := node.portal:
                yield dc_knob((*at, "portal", "dc"), f"{name}: portal DC", scene.dc(portal.dc))
                for key, ends in (("successes", (1, 8)), ("failures", (8, 1))):
                    value = getattr(portal, key)
                    yield knob((*at, "portal", key), f"{name}: portal {key}", value, *ends)
            searched = ("search", node.id) in scene.to_win or hidden & set(scene.links[node.id])
            if searched:
                yield dc_knob((*at, "search_dc"), f"{name}: search DC", scene.dc(node.search_dc))
            if guarded and (portal or searched):
                yield knob((*at, "detection"), f"{name}: detection", node.detection, 12, 1)
        yield from self.shared_knobs(scene, roused=guarded)

    def stat_blocks(self, scene: Network) -> Sequence[Block]:
        shared = ("Portals", "shared by the party" if scene.shared_portals else "")
        nodes = (self._node(scene, node) for node in scene.nodes)
        return [self.heading(scene, shared), *nodes, *self.foe_blocks(scene)]

    def _node(self, scene: Network, node: Node) -> Block:
        portal = node.portal and (
            f"Computer Use DC {scene.dc(node.portal.dc)}; "
            f"{counted(node.portal.successes, 'success')} before "
            f"{counted(node.portal.failures, 'failure')}; "
            f"lockdown {counted(node.portal.minutes, 'minute')}"
        )
        return block(
            node.label,
            "hidden " * node.hidden + ("entry node" if node.entry else "node"),
            ("", node.description),
            ("Links", ", ".join(scene.places[id] for id in scene.links[node.id])),
            ("Detection", f"{node.detection}; alarm at alert {scene.alarm_at[node.id]}"),
            ("Portal", portal or "none"),
            ("Search", f"Research DC {scene.dc(node.search_dc)}"),
            ("Data", node.data),
            ("Notes", node.notes),
        )
