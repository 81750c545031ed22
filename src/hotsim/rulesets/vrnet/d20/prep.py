"""Building, tuning and printing a `vrnet` scene."""

from collections.abc import Iterator, Sequence
from math import ceil, comb
from random import Random

from hotsim.core.dice import sum_of
from hotsim.core.fiction import Fiction
from hotsim.core.prep import Block, Data, Draft, Knob, Length
from hotsim.core.text import counted
from hotsim.rulesets.vrnet import prep
from hotsim.rulesets.vrnet.d20.scene import Network, Node
from hotsim.rulesets.vrnet.d20.tactics import TOO_FAR_BEHIND, reading
from hotsim.rulesets.vrnet.prep import block, dc_knob, knob
from hotsim.rulesets.vrnet.sheet import Character
from hotsim.rulesets.vrnet.tables import TIERS

PORTALS: dict[Length, int] = {"short": 1, "medium": 2, "long": 3}
# The chance of passing every portal that a draft starts from. Time and ICE take a little more.
THROUGH = 0.68


def _portal(skill: int, successes: int, failures: int, chance: float) -> tuple[Data, float]:
    """A portal that this skill passes about that often, and the tries that it takes."""

    def passes(face: int) -> float:
        hit = (21 - face) / 20
        misses = range(failures)
        return sum(comb(successes - 1 + n, n) * hit**successes * (1 - hit) ** n for n in misses)

    face = min(range(2, 20), key=lambda face: abs(passes(face) - chance))
    portal = {"dc": max(1, skill + face), "successes": successes, "failures": failures}
    return portal, min(successes * 20 / (21 - face), successes + failures - 1)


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
        reader = reading(max(able, key=lambda each: (each.passes * each.actions, reading(each))))
        heart["search_dc"] = max(1, min(200, reader + modifier + random.randint(7, 11)))
        heart["data"] = f"{fiction.prize['name']}: {fiction.success}"
        heart["detection"] += 1
        goal, work = [f"search {heart['id']}"], work + 2.5

        if random.randint(1, 100) <= TIERS[tier].white:
            guard = prep.ice_for(team, tier, fiction, random)
            if prep.armed(able) and length != "short" and random.random() < 0.4:
                heart["ice"] = [guard]
                heart["detection"] += 2
                goal, work = [*goal, f"destroy {guard['id']}"], work + 4
            else:
                random.choice(nodes)["ice"] = [guard | {"hidden": random.random() < 0.5}]

        # Each of those who would only waste a portal's failures starts in a node to search.
        starts: dict[str, str | None] = {}
        for other in (each for each in team if each not in able):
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

        pace = sum(each.passes * each.actions for each in able)
        scene = {
            "name": fiction.name,
            "description": fiction.description,
            "tier": tier,
            "rounds": ceil(1.25 * (work + len(gated) * (len(able) - 1)) / pace),
            **({"shared_portals": True} if len(team) > 1 else {}),
            "nodes": nodes,
            "goal": goal,
        }
        return Draft(scene, starts)

    def knobs(self, scene: Network) -> Iterator[Knob]:
        labels = list(scene.places.values())
        guarded = any(prep.dangerous(scene, foe) for foe in scene.foes.values())
        for place, node in enumerate(scene.nodes):
            at, name = ("nodes", place), node.label if labels.count(node.label) == 1 else node.id
            if portal := node.portal:
                yield dc_knob((*at, "portal", "dc"), f"{name}: portal DC", scene.dc(portal.dc))
                for key, ends in (("successes", (1, 8)), ("failures", (8, 1))):
                    value = getattr(portal, key)
                    yield knob((*at, "portal", key), f"{name}: portal {key}", value, *ends)
            if ("search", node.id) in scene.to_win:
                yield dc_knob((*at, "search_dc"), f"{name}: search DC", scene.dc(node.search_dc))
            if guarded and (portal or ("search", node.id) in scene.to_win):
                yield knob((*at, "detection"), f"{name}: detection", node.detection, 12, 1)
        yield from self.shared_knobs(scene)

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
