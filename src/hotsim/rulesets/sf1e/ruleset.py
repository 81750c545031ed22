"""sf1e's side of the ruleset protocol."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from typing import Any

from hotsim.core.asides import changes, reads
from hotsim.core.commands import Command
from hotsim.core.dice import sum_of
from hotsim.core.errors import Problem
from hotsim.core.play import Play
from hotsim.core.ruleset import Measure, Outcome, Ruleset
from hotsim.core.text import title
from hotsim.core.views import View
from hotsim.rulesets.sf1e import (
    actions,
    checks,
    defences,
    goals,
    legality,
    rulings,
    samples,
    settling,
)
from hotsim.rulesets.sf1e import state as states
from hotsim.rulesets.sf1e.advice import advice
from hotsim.rulesets.sf1e.briefing import Players
from hotsim.rulesets.sf1e.compacting import Compactor, headway
from hotsim.rulesets.sf1e.moves import commands
from hotsim.rulesets.sf1e.phrases import PHRASES
from hotsim.rulesets.sf1e.pruning import useful
from hotsim.rulesets.sf1e.scene import Scene
from hotsim.rulesets.sf1e.state import State, progress_of
from hotsim.rulesets.sf1e.tables import DATA_TASKS, SKILLS, SUBSKILLS
from hotsim.rulesets.sf1e.tactics import Known, Tactics, tactics_for
from hotsim.rulesets.sf1e.tools import TOOLS
from hotsim.rulesets.sf1e.verbs import VERBS
from hotsim.rulesets.sf1e.view import Board


class Starfinder1e(Ruleset[Scene, State]):
    title = "Starfinder Dynamic Hacking"
    scene_model = Scene
    prep_class = "hotsim.rulesets.sf1e.prep:Starfinder1ePrep"
    sample = staticmethod(samples.sample)
    twin = staticmethod(samples.twin)
    verbs = VERBS
    rulings = rulings.RULINGS
    phrases = PHRASES
    tools = TOOLS
    round_name = "phase"
    traceable = True

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._standing = reads(partial(goals.standing, scene, truly=True))
        self._compact = Compactor(scene).compact
        self._outlines = changes(partial(legality.outlines, scene))

    def blank(self) -> State:
        return states.blank(self.scene)

    def start(self, state: State, play: Play) -> State:
        return defences.start(self.scene, state, play)

    def end(self, state: State, play: Play) -> State:
        return defences.end_phase(self.scene, state, play)

    def outcome(self, state: State) -> Outcome | None:
        return goals.outcome(self.scene, state, self._standing(state.objectives))

    def apparent_outcome(self, state: State) -> Outcome | None:
        standing = goals.standing(self.scene, state.objectives, truly=False)
        return goals.outcome(self.scene, state, standing)

    def after_edit(self, state: State, play: Play) -> State:
        return settling.settle(self.scene, state, play)

    def names(self, kind: str, state: State | None) -> Mapping[str, str]:
        scene = self.scene
        if kind == "skill":
            own = [skill for character in scene.party for skill in character.skills]
            return {skill: title(skill) for skill in (*own, *SKILLS)}
        seen = [e for e in scene.played if state is None or progress_of(scene, state, e.id).seen]
        if kind in ("task", "detail"):
            words = (*(SUBSKILLS if kind == "detail" else ()), *DATA_TASKS)
            return {word: title(word) for word in words} | {
                task.id: task.label
                for each in seen
                if state is None or states.is_understood(progress_of(scene, state, each.id))
                for task in each.tasks
            }
        names = {
            each.id: each.label for each in (*seen, *(scene.party if kind == "target" else ()))
        }
        return names | ({rulings.DCS: "The DCs"} if kind == "secret" else {})

    def commands(self) -> Iterator[Command]:
        return commands(self.scene)

    def outline(self, state: State) -> State:
        hackers = self._outlines(state.hackers)
        return State(hackers, state.turns, state.objectives, configuring=state.configuring)

    def hint(self, state: State, command: Command) -> str:
        scene, (who, verb, args) = self.scene, command
        if verb == "push":
            character = scene.character[who]
            penalty = int(args[0] or 1) * character.push_penalty
            return f"{penalty} on checks" if character.leads else "1 Resolve Point"
        if verb not in ("aid", *actions.AIDED):
            return ""
        if verb == "aid":
            deed, skill = (who, verb, "", ""), args[-1]
            skill = skill or actions.subskill_for(scene, actions.deed_of(*args[:-1]))
        else:
            target, detail, *_ = ("", "") if verb == "recalibrate" else (*args, "", "")
            skill, detail = (detail, "") if verb == "study" else ("", detail)
            deed = actions.deed_of(who, verb, target, detail)
            skill = skill or actions.subskill_for(scene, deed)
        parts = checks.modifier(states.hacker_of(scene, state, who), scene.character[who], skill)
        parts += checks.turn_parts(state, scene.seat[who], deed)
        if verb == "resolve":
            # Whether negating applies would tell that it is a countermeasure.
            assessed = progress_of(scene, state, args[0]).assessed
            extra = checks.resolve_parts(scene, state, who, args[0])
            parts += tuple(part for part in extra if assessed or part != checks.NEGATING)
        return f"{sum_of(parts):+}"

    def view(self, state: State, seat: str) -> View:
        return Board(self.scene, state, seat).view()

    def waiting(self, state: State, acted: frozenset[str]) -> list[str]:
        return [
            who
            for who, seat in self.scene.playing.items()
            if state.turns[seat].fresh and states.connected(self.scene, state, who)
        ]

    def keyed(self) -> Mapping[str, Sequence[str]]:
        party = list(self.scene.character)
        return {"hackers": party, "turns": party, "objectives": list(self.scene.objective)}

    def advice(self) -> Iterable[Problem]:
        return advice(self.scene)

    def carried(self, state: State) -> Mapping[str, Mapping[str, Any]]:
        sheets: dict[str, dict[str, Any]] = {}
        for character, hacker in zip(self.scene.party, state.hackers, strict=True):
            sheet, computer = sheets.setdefault(character.id, {}), character.computer
            if hacker.resolve_spent:
                sheet["resolve_points"] = states.resolve_points(character, hacker)
            if hacker.damage != character.damage:
                sheet["damage"] = hacker.damage
            if computer and hacker.computer_damage != computer.damage:
                written = computer.model_dump(exclude_unset=True)
                sheet["computer"] = written | {"damage": hacker.computer_damage}
        return {who: sheet for who, sheet in sheets.items() if sheet}

    @cached_property
    def _players(self) -> Players:
        return Players(self.scene)

    def known(self, state: State) -> Known:
        return self._players.known(state)

    def sensible(self) -> Tactics:
        return tactics_for(self._players.briefing())

    def compact(self, state: State) -> State:
        return self._compact(state)

    @property
    def aside(self) -> str:
        """Who has the +1 against what. A lone lead's tactics look at it."""
        return "insights" if len(self.scene.leads) > 1 else ""

    def gauge(self, state: State) -> Any:
        return headway(state.objectives)

    def candidates(self, state: State) -> Iterator[Command]:
        useful = self._useful(state.hackers, state.objectives, state.alerted)
        return (each for each in useful if not self.refusal(state, each))

    @cached_property
    def _useful(self) -> Callable[..., list[Command]]:
        return lru_cache(20_000)(partial(useful, self.scene, self.all_commands))

    def plan_skips(self, state: State, command: Command) -> bool:
        return legality.is_wasted(self.scene, state, command.verb, command.args)

    def measures(self) -> Sequence[Measure]:
        scene = self.scene
        party = {character.id: character.label for character in scene.active}
        defences = {
            each.id: each.label
            for each in scene.played
            if each.countdown or each.guards or each.id in scene.wipes
        }
        measures = [
            Measure("fires", "Chance to fire", defences, chance=True),
            Measure("successes", "Successes", party),
            Measure("failures", "Failures", party),
            Measure("aid", "Aid given", party),
            Measure("assessed", "Assessed", party),
            Measure("defence", "Defended", party),
            Measure("lost", "CP lost", party),
        ]
        if any(each.tactic == "trace" for each in scene.played):
            measures.append(Measure("traced", "Traced", party, chance=True))
        return measures
