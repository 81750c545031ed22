"""The verbs of sf2e, and its side of the ruleset protocol."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from operator import sub
from typing import Any

from hotsim.core.commands import Arg, Command, Verb
from hotsim.core.errors import Problem
from hotsim.core.fields import Thing
from hotsim.core.play import Play
from hotsim.core.ruleset import Measure, Outcome, Ruleset
from hotsim.core.tactics import Sensible
from hotsim.core.text import title
from hotsim.core.views import View
from hotsim.rulesets.sf2e import actions, legality, rewards, rulings, samples
from hotsim.rulesets.sf2e import state as states
from hotsim.rulesets.sf2e.advice import advice
from hotsim.rulesets.sf2e.briefing import Known, Players
from hotsim.rulesets.sf2e.checks import ASSURANCE
from hotsim.rulesets.sf2e.countermeasures import end_round
from hotsim.rulesets.sf2e.parts import Check
from hotsim.rulesets.sf2e.phrases import PHRASES
from hotsim.rulesets.sf2e.pruning import Compactor, Shortlist
from hotsim.rulesets.sf2e.scene import NUMBERS, OPENLY, Character, Scene
from hotsim.rulesets.sf2e.state import State
from hotsim.rulesets.sf2e.tables import SKILLS
from hotsim.rulesets.sf2e.tools import TOOLS
from hotsim.rulesets.sf2e.view import Board

# Analysis meets each state many times, in other turns and rounds.
remembered = lru_cache(maxsize=20_000)

POINT = Arg("access point", "point")
WITH = (Arg("skill", "skill"), Arg(ASSURANCE, choices=(ASSURANCE,), optional=True))

VERBS = (
    Verb(
        "hack",
        "Try to break in. Failures bring countermeasures closer.",
        (POINT, *WITH),
        actions.hack,
        legality.hack,
        takes_turn=True,
    ),
    Verb(
        "exploit",
        "Make an access point easier. Costs a failure if nobody hacks or disables this round.",
        (Arg("vulnerability", "vulnerability"), *WITH),
        actions.exploit,
        legality.exploit,
        takes_turn=True,
    ),
    Verb(
        "notice",
        "Look for countermeasures. The roll is secret, and failing costs only the turn.",
        (POINT, *WITH),
        actions.notice,
        legality.notice,
        takes_turn=True,
    ),
    Verb(
        "disable",
        "Shut off a countermeasure. Failing counts against its access point.",
        (Arg("countermeasure", "countermeasure"), *WITH),
        actions.disable,
        legality.disable,
        takes_turn=True,
    ),
    Verb(
        "support",
        "Roll once to lower the Hack DC for someone else.",
        WITH,
        actions.support,
        legality.support,
        takes_turn=True,
    ),
    Verb(
        "command",
        "Give the computer one more simple command.",
        (POINT, *WITH),
        actions.command,
        legality.command,
        takes_turn=True,
    ),
    Verb(
        "recall",
        "Recall Knowledge: who would pay for this? It does not take the turn.",
        (Arg("reward", "reward"), *WITH),
        rewards.recall,
        legality.recall,
    ),
)


class Starfinder2e(Ruleset[Scene, State]):
    title = "Starfinder Second Edition"
    scene_model = Scene
    prep_class = "hotsim.rulesets.sf2e.prep:Prep"
    sample = staticmethod(samples.sample)
    twin = staticmethod(samples.twin)
    verbs = VERBS
    rulings = rulings.RULINGS
    phrases = PHRASES
    tools = TOOLS

    def blank(self) -> State:
        return states.blank(self.scene)

    def end(self, state: State, play: Play) -> State:
        return end_round(self.scene, state, play)

    @cached_property
    def _outcome(self) -> Callable[[State], Outcome | None]:
        return remembered(partial(states.outcome, self.scene))

    def outcome(self, state: State) -> Outcome | None:
        return self._outcome(state)

    def apparent_outcome(self, state: State) -> Outcome | None:
        return states.apparent_outcome(self.scene, state)

    def after_edit(self, state: State, play: Play) -> State:
        return rulings.settle(self.scene, state, play)

    def names(self, kind: str, state: State | None) -> Mapping[str, str]:
        scene = self.scene
        if kind == "skill":
            own = [skill for character in scene.party for skill in character.skills]
            return {skill: title(skill) for skill in (*own, *SKILLS)}
        things: Iterable[Thing]
        if kind == "reward":
            things = states.rewards_found(scene, state) if state else scene.reward.values()
        elif kind in ("part", "secret", "owner"):
            things = [*scene.part.values(), *(scene.party if kind == "owner" else ())]
        else:
            things = [
                thing
                for thing in getattr(scene, kind).values()
                if state is None or rulings.is_known(scene, state, thing.id)
            ]
        words = (*NUMBERS, *OPENLY) if kind == "secret" else ()
        return {thing.id: thing.label for thing in things} | {word: word for word in words}

    def commands(self) -> Iterator[Command]:
        for character in self.scene.party:
            for verb, aim, checks in self._tasks(character):
                for skill in sorted(character.skills, key=lambda skill: -character.skills[skill]):
                    if checks is None or character.can_try(skill, checks):
                        yield Command(character.id, verb, (*aim, skill, ""))
                        if skill in character.assurance:
                            yield Command(character.id, verb, (*aim, skill, ASSURANCE))

    def _tasks(
        self, character: Character
    ) -> Iterator[tuple[str, tuple[str, ...], Mapping[str, Check] | None]]:
        scene = self.scene
        near = [p for p in scene.points if not legality.out_of_reach(scene, character.id, p.id)]
        yield from (("hack", (point.id,), point.hack) for point in near)
        yield from (("exploit", (id,), each.checks) for id, each in scene.vulnerability.items())
        yield from (("notice", (point.id,), None) for point in near)
        for point in near:
            yield from (("disable", (each.id,), each.disable) for each in point.countermeasures)
        if scene.quick:
            yield "support", (), dict.fromkeys(scene.support_skills, Check(dc=0)) or None
        if scene.simplified:
            yield from (("command", (point.id,), point.hack) for point in near)
        yield from (("recall", (id,), each.recall) for id, each in scene.reward.items())

    def menu(self, state: State) -> Iterator[Command]:
        if "skills" not in self.scene.hide:
            yield from super().menu(state)
            return
        # Which skills apply is a secret, so offer them all, and let a refusal cost nothing.
        for character in self.scene.active:
            for verb, aim, _ in self._tasks(character):
                for skill in character.skills:
                    for assured in ("", ASSURANCE):
                        command = Command(character.id, verb, (*aim, skill, assured))
                        refusal = self.refusal(state, command)
                        if refusal is None or isinstance(refusal, legality.WrongSkill):
                            yield command

    def hint(self, state: State, command: Command) -> str:
        *_, skill, assured = command.args
        if assured:
            return f"result {self.scene.character[command.actor].assured(skill)}"
        return f"{self.scene.character[command.actor].skills[skill]:+}"

    def view(self, state: State, seat: str) -> View:
        return Board(self.scene, state, seat).view()

    def keyed(self) -> Mapping[str, Sequence[str]]:
        points = list(self.scene.point)
        return {"successes": points, "failures": points, "hero_points": list(self.scene.character)}

    def advice(self) -> Iterable[Problem]:
        return advice(self.scene)

    def carried(self, state: State) -> Mapping[str, Mapping[str, Any]]:
        return {
            who: {"hero_points": min(9, states.hero_points(self.scene, state, who))}
            for who, spent in zip(self.scene.character, state.hero_points, strict=True)
            if spent
        }

    @cached_property
    def _players(self) -> Players:
        return Players(self.scene, self.all_commands)

    @cached_property
    def _known(self) -> Callable[[State], Known]:
        return remembered(self._players.known)

    def known(self, state: State) -> Known:
        return self._known(state)

    def sensible(self) -> Sensible[Known, Any]:
        from hotsim.rulesets.sf2e.tactics import tactics_for  # It needs numpy; play does not.

        return tactics_for(self._players.briefing())

    def purses(self, state: State) -> tuple[int, ...]:
        sheets = zip(self._hero_points, state.hero_points, strict=True)
        return tuple([max(0, points - spent) for points, spent in sheets])

    def with_purses(self, state: State, purses: tuple[int, ...]) -> State:
        return state._replace(hero_points=tuple(map(sub, self._hero_points, purses)))

    @cached_property
    def _hero_points(self) -> list[int]:
        return [character.hero_points for character in self.scene.party]

    @cached_property
    def _compact(self) -> Callable[[State], State]:
        return remembered(Compactor(self.scene).compact)

    def compact(self, state: State) -> State:
        return self._compact(state)

    @cached_property
    def _shortlist(self) -> Shortlist:
        return Shortlist(self)

    def candidates(self, state: State) -> list[Command]:
        return self._shortlist.legal(state)

    def measures(self) -> Sequence[Measure]:
        party = {character.id: character.label for character in self.scene.active}
        countermeasures = self.names("countermeasure", None)
        return [
            Measure("triggers", "Chance to trigger", countermeasures, chance=True),
            Measure("successes", "Successes", party),
            Measure("failures", "Failures", party),
            Measure("lowered", "DC lowered", party),
            Measure("noticed", "Noticed", party),
            Measure("disabled", "Disabled", party),
            Measure("hero-points", "Hero Points", party),
        ]
