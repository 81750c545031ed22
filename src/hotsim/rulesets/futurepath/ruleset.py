"""FuturePath's side of the ruleset protocol."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from hotsim.core.commands import Command
from hotsim.core.errors import Problem
from hotsim.core.play import Play
from hotsim.core.ruleset import Measure, Outcome, Ruleset
from hotsim.core.text import counted
from hotsim.core.views import View
from hotsim.rulesets.futurepath import briefing, counters, legality, rounds, rulings, samples
from hotsim.rulesets.futurepath import state as states
from hotsim.rulesets.futurepath.advice import advice
from hotsim.rulesets.futurepath.candidates import can_help
from hotsim.rulesets.futurepath.carried import carried
from hotsim.rulesets.futurepath.checks import STAY_IN, dice_for
from hotsim.rulesets.futurepath.jobs import Job
from hotsim.rulesets.futurepath.phrases import PHRASES
from hotsim.rulesets.futurepath.scene import Scene
from hotsim.rulesets.futurepath.state import State
from hotsim.rulesets.futurepath.tables import ACTIONS, Trips
from hotsim.rulesets.futurepath.tactics import Tactics, command_for, tactics_for
from hotsim.rulesets.futurepath.tools import TOOLS
from hotsim.rulesets.futurepath.verbs import VERBS
from hotsim.rulesets.futurepath.view import Board


class FuturePath(Ruleset[Scene, State]):
    title = "FuturePath"
    scene_model = Scene
    prep_class = "hotsim.rulesets.futurepath.prep:FuturePathPrep"
    sample = staticmethod(samples.sample)
    twin = staticmethod(samples.twin)
    verbs = VERBS
    rulings = rulings.RULINGS
    phrases = PHRASES
    tools = TOOLS

    def blank(self) -> State:
        return states.blank(self.scene)

    def begin_round(self, state: State, play: Play) -> State:
        return rounds.begin_round(self.scene, state, play)

    def end(self, state: State, play: Play) -> State:
        return rounds.end_round(self.scene, state, play)

    def outcome(self, state: State) -> Outcome | None:
        believed = states.apparent_outcome(self.scene, state)
        return believed and states.in_truth(self.scene, state, believed)

    def apparent_outcome(self, state: State) -> Outcome | None:
        return states.apparent_outcome(self.scene, state)

    def after_edit(self, state: State, play: Play) -> State:
        return counters.settle(self.scene, state, play)

    def names(self, kind: str, state: State | None) -> Mapping[str, str]:
        scene = self.scene
        if kind == "secret":
            return {id: task.label for id, task in scene.task.items()} | {rulings.DCS: "The DCs"}
        if kind == "owner":
            return (
                {each.id: each.label for each in scene.party}
                | {id: job.label for id, job in counters.jobs_by_name(scene).items()}
                | {each.id: each.name for each in states.left_behind(scene)}
                | {counters.SYSTEM: "The system"}
            )
        return {
            job.target: job.label
            for job in scene.jobs
            if job.target and kind in (job.verb, "target") and not (state and job.hidden)
        }

    def commands(self) -> Iterator[Command]:
        scene = self.scene
        # One `enter` serves every stage.
        jobs = [job for job in scene.jobs if job.verb != "enter" or not job.place]
        jobs.sort(key=lambda job: [*ACTIONS].index(job.verb))
        for hacker in scene.hackers:
            viruses = {virus.id for virus in scene.repertoire[hacker.id]}
            for job in jobs:
                if job.verb != "infect" or job.target in viruses:
                    for take in (0, 10, 20) if job.action.take_20 else (0, 10):
                        yield command_for(hacker.id, job, take)
            yield from (Command(hacker.id, verb) for verb in ("finish", "stop", "leave"))

    def hint(self, state: State, command: Command) -> str:
        scene, who = self.scene, command.actor
        doing = state.doing[scene.seat[who]]
        if command.verb == "finish" and doing:
            job, take, time = scene.job[doing.job], doing.take, ""
        elif found := self._job(state, command):
            job, take = found, int(command.args[-1] or 0)
            time = f", {counted(job.time(take), 'round')}" if job.time(take) > 1 else ""
        else:
            return ""
        return f"{dice_for(scene, state, who, job, take)}{time}"

    def _job(self, state: State, command: Command) -> Job | None:
        if command.verb not in ACTIONS:
            return None
        target = "".join(command.args[:-1])
        job = legality.aimed_at(self.scene, state, command.actor, command.verb, target)
        return None if isinstance(job, str) else job

    def view(self, state: State, seat: str) -> View:
        return Board(self.scene, state, seat).view()

    def waiting(self, state: State, acted: frozenset[str]) -> list[str]:
        doing = state.doing
        return [who for who, seat in self.scene.hacker_seats if not (doing[seat] or who in acted)]

    def keyed(self) -> Mapping[str, Sequence[str]]:
        party = list(self.scene.character)
        return {"depth": party, "doing": party, "progress": list(self.scene.job)}

    def advice(self) -> Iterable[Problem]:
        return advice(self.scene)

    def carried(self, state: State) -> Mapping[str, Mapping[str, Any]]:
        return carried(self.scene, state)

    @cached_property
    def _open_jobs(self) -> int:
        return sum(not job.hidden for job in self.scene.jobs)

    def known(self, state: State) -> briefing.Known:
        return briefing.known(state, self._open_jobs)

    def sensible(self) -> Tactics:
        return tactics_for(briefing.briefing(self.scene))

    def compact(self, state: State) -> State:
        return states.compact(self.scene, state)

    def candidates(self, state: State) -> Iterator[Command]:
        scene = self.scene
        for command, job in self._aims:
            if job and state.doing[scene.seat[command.actor]]:
                continue
            if (not job or can_help(scene, state, command.actor, job)) and not self.refusal(
                state, command
            ):
                yield command

    @cached_property
    def _aims(self) -> list[tuple[Command, Job | None]]:
        """Each command with its job, if that is the same in every state."""
        return [
            (each, self.scene.job.get(f"{each.verb} {''.join(each.args[:-1])}"))
            for each in self.all_commands
        ]

    def plan_skips(self, state: State, command: Command) -> bool:
        """These can be repeated for ever, so a plan moves on once they are truly done."""
        repeats = command.verb in ("decrypt", "control", "disable", "enable")
        if not (job := self._job(state, command) if repeats else None):
            return False
        if job.side:
            # A line that names no device does not switch back one that another line has switched.
            return bool(job.undoes and job.target and not command.args[0])
        return states.is_done(state, job) and job.key not in state.misread

    def measures(self) -> Sequence[Measure]:
        scene = self.scene
        party = {character.id: character.label for character in scene.active}
        loud = (job for job in scene.jobs if job.action.trips is not Trips.NEVER)
        causes = {
            job.verb: f"Trying to {job.verb}"
            for job in loud
            if job in scene.goals.jobs or job.verb in ("enter", "infect")
        } | ({STAY_IN: "Staying in"} if scene.layers else {})
        denied = {"denied": scene.admin_name} if scene.admin else {}
        return [
            Measure("alarm", "Chance to raise the alarm", causes, chance=True),
            Measure("admin", "Chance to deny access", denied, chance=True),
            Measure("successes", "Successes", party),
            Measure("alarms", "Alarms", party),
            Measure("misread", "False readings", party),
        ]
