"""The board of `vrnet`: the map, with each node's alert and portal."""

from hotsim.core.text import counted
from hotsim.core.views import Card, Fact, Link, Meter, View, status_of
from hotsim.rulesets.vrnet.d20.actions import barrier, on_map, successes_key
from hotsim.rulesets.vrnet.d20.scene import Network, Node
from hotsim.rulesets.vrnet.state import State, count
from hotsim.rulesets.vrnet.view import Board


class Map(Board):
    def __init__(self, scene: Network, state: State, seat: str) -> None:
        super().__init__(scene, state, seat)
        self.scene = scene

    def on_map(self, node: str) -> bool:
        return self.gm or on_map(self.scene, self.state, node)

    def view(self) -> View:
        shown = [node for node in self.scene.nodes if self.on_map(node.id)]
        summary = self.summary() + " The alarm has tripped." * self.state.alarm
        nodes = tuple(map(self.node, shown))
        return View(
            summary, self.turn_clocks(), nodes, self.links(shown), self.party(), self.cards()
        )

    def links(self, shown: list[Node]) -> tuple[Link, ...]:
        """Each link once, pointing away from the ways in."""
        scene, ids = self.scene, [node.id for node in shown]
        order = [id for id in ids if id in scene.entries] or [
            id for id in ids if id in scene.starts.values()
        ]
        for id in order:
            order += [other for other in scene.links[id] if other in ids and other not in order]
        order += [id for id in ids if id not in order]
        return tuple(
            Link(outer, inner)
            for place, outer in enumerate(order)
            for inner in order[place + 1 :]
            if inner in scene.links[outer]
        )

    def node(self, node: Node) -> Card:
        scene, state, id = self.scene, self.state, node.id
        entered, found = ("enter", id) in state.marks, ("search", id) in state.marks
        lockdown = count(state.timers, "lockdown", id)
        status, tone = status_of(
            (bool(lockdown), "locked down", "bad"),
            (found, "searched", "good"),
            (entered, "entered", "good"),
        )
        meters, facts = [], []
        if not state.alarm:
            limit = scene.alarm_at[id] if self.shows("detection") else None
            meters.append(Meter("Alert", count(state.alerts, id), limit, "bad"))
        outside = [who for who in scene.team if ("entered", who, id) not in state.marks]
        if lockdown:
            facts.append(Fact(f"Opens again in {counted(lockdown, 'round')}"))
        elif (portal := barrier(scene, state, id)) and outside:
            begun = {
                "Successes"
                if scene.shared_portals or len(scene.team) == 1
                else f"{scene.avatar[who].name}'s successes": so_far
                for who in outside
                if (so_far := count(state.progress, *successes_key(scene, who, id)))
            }
            for label, so_far in (begun or {"Successes": 0}).items():
                meters.append(Meter(label, so_far, portal.successes, "good"))
            meters.append(
                Meter("Failures", count(state.progress, "failures", id), portal.failures, "bad")
            )
            facts += self.number("dcs", f"Portal DC {scene.dc(portal.dc)}")
        if not found:
            facts += self.number("dcs", f"Search DC {scene.dc(node.search_dc)}")
        if node.data and (found or self.gm):
            facts.append(Fact(node.data, secret=not found))
        return Card(
            id,
            node.label,
            "entry node" if node.entry else "node",
            status,
            tone,
            node.description if entered or self.gm else "",
            tuple(meters),
            (*facts, *self.notes(node)),
            secret=not on_map(scene, state, id),
        )
