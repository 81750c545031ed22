"""What the players know, gathered for `sensible`. No secret may pass through here."""

from collections.abc import Iterable

from hotsim.core.commands import Command
from hotsim.rulesets.sf2e.scene import Scene
from hotsim.rulesets.sf2e.state import State, armed, knows_countermeasure, locks, running
from hotsim.rulesets.sf2e.tactics import Briefing, Known, Threat, Try, Way
from hotsim.rulesets.sf2e.view import can_count


class Players:
    def __init__(self, scene: Scene, menu: Iterable[Command]) -> None:
        """`menu` has each command that its character could take once its target is known."""
        self.scene = scene
        self.tries: dict[tuple[str, str], tuple[Try, ...]] = {}
        rolled = (
            Try(command, scene.character[command.actor].skills[command.args[-2]])
            for command in menu
            if not command.args[-1]  # Assurance is a gamble on a DC that nobody knows.
        )
        for each in sorted(rolled, key=lambda each: -each.modifier):
            key = each.command.verb, "".join(each.command.args[:-2])
            self.tries[key] = (*self.tries.get(key, ()), each)
        self.open = [(place, point) for place, point in enumerate(scene.points) if not point.hidden]
        self.counts = can_count(scene)

    def briefing(self) -> Briefing:
        ways = tuple(
            Way(
                point.id,
                self.tries.get(("hack", point.id), ()),
                tuple(
                    sorted(
                        (
                            each
                            for vulnerability in point.vulnerabilities
                            if not vulnerability.hidden
                            for each in self.tries.get(("exploit", vulnerability.id), ())
                        ),
                        key=lambda each: -each.modifier,
                    )
                ),
                self.tries.get(("notice", point.id), ()),
            )
            for _, point in self.open
        )
        best = max((m for each in self.scene.active for m in each.skills.values()), default=0)
        return Briefing(ways, self.tries.get(("support", ""), ()), best)

    def known(self, state: State) -> Known:
        scene = self.scene
        return Known(
            tuple(state.successes[place] * self.counts for place, _ in self.open),
            frozenset(point.id for place, point in self.open if locks(scene, state, place)),
            state.exploited,
            tuple(
                Threat(
                    point.id,
                    "lockout" in each.kinds or "wipe" in each.kinds,
                    each.id in state.triggered,
                    each.persistent,
                    self.tries.get(("disable", each.id), ()),
                )
                for _, point in self.open
                for each in point.countermeasures
                if knows_countermeasure(scene, state, each)
                and (armed(state, each) or running(state, each))
            ),
            state.follow_ups,
            state.supporters,
            state.hackers,
        )
