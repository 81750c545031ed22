"""The board of `vrnet-pool`: the system, with what is attached to it."""

from collections.abc import Iterator

from hotsim.core.text import title
from hotsim.core.views import Card, Fact, Link, Meter, View, status_of
from hotsim.rulesets.vrnet.pool.actions import dc_of, task_of
from hotsim.rulesets.vrnet.pool.scene import (
    ENTRIES,
    FOOTPRINTS,
    HIGH_ALERT,
    INSIDE,
    SYSTEM,
    Asset,
    Database,
    File,
    Host,
)
from hotsim.rulesets.vrnet.scene import Mark
from hotsim.rulesets.vrnet.state import State, connected, count
from hotsim.rulesets.vrnet.view import Board

DONE = {
    "erase": "erased",
    "copy": "copied",
    "search": "searched",
    "upload": "uploaded",
    "disable": "disabled",
}


class Console(Board):
    def __init__(self, scene: Host, state: State, seat: str) -> None:
        super().__init__(scene, state, seat)
        self.scene = scene

    def view(self) -> View:
        state = self.state
        assets = [each for each in self.scene.asset.values() if self.gm or not each.hidden]
        alert = HIGH_ALERT if state.alarm else count(state.alerts, SYSTEM)
        return View(
            self.summary() + " High alert: every DC is 10 higher." * state.alarm,
            (*self.turn_clocks(), Meter("Alert", alert, HIGH_ALERT, "bad")),
            (self.host(), *map(self.asset, assets)),
            tuple(Link(SYSTEM, each.id) for each in assets),
            self.party(),
            self.cards(),
        )

    def goal(self, mark: Mark) -> str:
        if not self.gm and mark[0] in self.scene.targets and self.scene.asset[mark[1]].hidden:
            return f"{title(mark[0])} something not yet found"
        return super().goal(mark)

    def task(self, label: str, task: Mark, verb: str, target: str = "") -> Iterator[Meter]:
        """A meter for a task that is under way, or that the goal asks for."""
        so_far = count(self.state.progress, *task)
        if task not in self.state.marks and (
            so_far or task in self.scene.to_win or verb in ENTRIES
        ):
            dc = dc_of(self.scene, self.state, verb, target) if self.shows("dcs") else None
            yield Meter(label, so_far, dc, "good")

    def host(self) -> Card:
        scene, marks = self.scene, self.state.marks
        status, tone = status_of(
            (("crash",) in marks, "crashed", "good"),
            (("admin",) in marks, "admin access", "good"),
            (INSIDE in marks, "open", "good"),
        )
        verbs = ("admin", "crash") if INSIDE in marks else ENTRIES
        meters = [meter for verb in verbs for meter in self.task(verb.capitalize(), (verb,), verb)]
        for who in connected(scene, self.state) if INSIDE in marks else ():
            label = f"{scene.avatar[who].name}'s footprints"
            meters += self.task(label, task_of(who, "erase", FOOTPRINTS), "erase", FOOTPRINTS)
        facts = [*self.number("dcs", f"DC {dc_of(scene, self.state, '', '')}")]
        facts += [] if scene.control_node else [Fact("No control node")]
        return Card(SYSTEM, "System", "", status, tone, "", tuple(meters), tuple(facts))

    def asset(self, asset: Asset) -> Card:
        scene, state, id = self.scene, self.state, asset.id
        status, tone = status_of(
            *(((verb, id) in state.marks, DONE[verb], "good") for verb in DONE)
        )
        moved = count(state.progress, "terabytes", id)
        meters: list[Meter] = []
        for verb, targets in scene.targets.items():
            if id in targets and not (verb == "copy" and moved):
                meters += self.task(title(verb), (verb, id), verb, id)
        if moved:
            meters.append(Meter("Terabytes", moved, scene.size(id), "good"))
        facts = [Fact(f"{scene.size(id)} TB")] if isinstance(asset, Database) else []
        if asset.dc is not None:
            facts += self.number("dcs", f"DC {dc_of(scene, state, '', id)}")
        copied = ("copy", id) in state.marks
        if isinstance(asset, Database | File) and asset.data and (copied or self.gm):
            facts.append(Fact(asset.data, secret=not copied))
        return Card(
            id,
            asset.heading,
            asset.kind if asset.kind != id else "",
            status,
            tone,
            asset.description,
            tuple(meters),
            (*facts, *self.notes(asset)),
            secret=asset.hidden,
        )
