"""Dropping from a state whatever can no longer change the odds, so that more states merge."""

from functools import lru_cache

from hotsim.core.asides import changes, reads
from hotsim.rulesets.sf1e.insights import Insights
from hotsim.rulesets.sf1e.objectives import Objective
from hotsim.rulesets.sf1e.rows import row
from hotsim.rulesets.sf1e.scene import Scene
from hotsim.rulesets.sf1e.state import Hacker, Progress, State, Turn


class Compactor:
    """Each part of the state has few values, so each is worked out once."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.negates = any(each.negate_countermeasures for each in scene.party)
        self._objectives = changes(self._plain_objectives)
        self._finished = reads(self._never_rolled_against)
        self._insights = lru_cache(20_000)(self._usable)

    def compact(self, state: State) -> State:
        hackers, objectives = state.hackers, self._objectives(state.objectives)
        insights = state.insights
        if type(insights) is frozenset and insights:  # and not kept aside
            insights = self._insights(insights, state.turns)
        if self.negates:
            hackers = _less_negated(hackers, self._finished(objectives))
        same = objectives is state.objectives and hackers is state.hackers
        if same and insights == state.insights and not state.configuring:
            return state
        return state._replace(
            hackers=hackers, objectives=objectives, insights=insights, configuring=False
        )

    def _plain_objectives(self, objectives: tuple[Progress, ...]) -> tuple[Progress, ...]:
        return row(map(self._plain, self.scene.played, objectives))

    def _plain(self, objective: Objective, progress: Progress) -> Progress:
        """A search matters only to a shell or an open goal. What is finished never fires again."""
        if progress.searched:
            if objective.template == "fake-shell":
                progress = progress._replace(seen_through=True, searched=not progress.resolved)
            elif progress.resolved or objective.id not in self.scene.wanted:
                progress = progress._replace(searched=False)
        if progress.removed:
            return progress._replace(fired=False, assessed=False, searched=False)
        if progress.fired and progress.resolved and not progress.fake:
            return progress._replace(fired=False)
        return progress

    def _never_rolled_against(self, objectives: tuple[Progress, ...]) -> frozenset[str]:
        """The countermeasures that are finished. A shell or a fake can reopen."""
        return frozenset(
            each.id
            for each, now in zip(self.scene.played, objectives, strict=True)
            if each.kind == "countermeasure"
            if now.removed or (now.resolved and not now.fake and each.template != "fake-shell")
        )

    def _usable(self, insights: Insights, turns: tuple[Turn, ...]) -> Insights:
        """A +1 in its last phase is gone once its owner's major actions are."""
        seat = self.scene.seat
        return frozenset(
            (who, id, left)
            for who, id, left in insights
            if left > 1 or turns[seat[who]].majors or turns[seat[who]].fresh
        )


@changes
def headway(objectives: tuple[Progress, ...]) -> str:
    """What has gone wrong, what has been achieved, and then the rest. Text sorts quickly."""
    return "".join(map("".join, zip(*map(_headway, objectives), strict=True)))


@lru_cache(5000)
def _headway(now: Progress) -> tuple[str, str, str]:
    return (
        str((now.fired, now.fake, now.seen_through)),
        str((now.removed, now.resolved, now.erasing, now.successes, len(now.done))),
        str((now.failures, now.assessed, now.searched, now.seen, now.countdown)),
    )


@changes
def _less_negated(hackers: tuple[Hacker, ...], finished: frozenset[str]) -> tuple[Hacker, ...]:
    return row(
        each._replace(negated=each.negated - finished) if each.negated else each for each in hackers
    )
