"""sr4's side of the ruleset protocol."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from hotsim.core.commands import Command
from hotsim.core.errors import Problem
from hotsim.core.play import Play
from hotsim.core.ruleset import Measure, Outcome, Ruleset
from hotsim.core.tactics import Clock
from hotsim.core.text import counted
from hotsim.core.views import View
from hotsim.rulesets.sr4 import actions, endings, passes, rulings, samples
from hotsim.rulesets.sr4 import state as states
from hotsim.rulesets.sr4.advice import advice
from hotsim.rulesets.sr4.briefing import Attackers, watch
from hotsim.rulesets.sr4.detection import on_home_turf
from hotsim.rulesets.sr4.phrases import PHRASES
from hotsim.rulesets.sr4.pools import pool
from hotsim.rulesets.sr4.pruning import ever_useful, idle_move, in_time
from hotsim.rulesets.sr4.rolls import Roll
from hotsim.rulesets.sr4.scene import HOME, RATINGS, Scene
from hotsim.rulesets.sr4.state import NOBODY, Persona, State, persona
from hotsim.rulesets.sr4.tables import (
    COMBAT,
    HACKING,
    LEVELS,
    TESTS,
    WARFARE,
    test_for,
)
from hotsim.rulesets.sr4.tactics import Guarding, Hacking, Team, Thrifty, Watch
from hotsim.rulesets.sr4.tools import TOOLS
from hotsim.rulesets.sr4.verbs import OPERATIONS, VERBS
from hotsim.rulesets.sr4.view import Board, goal_text

SKILL_OF = {"hack": HACKING, "follow": HACKING, "attack": COMBAT, "find": WARFARE}


def _dice(roll: Roll) -> str:
    return counted(max(0, roll.dice), "die", "dice")


class Shadowrun4(Ruleset[Scene, State]):
    title = "Shadowrun 4, simplified hacking"
    scene_model = Scene
    prep_class = "hotsim.rulesets.sr4.prep:Shadowrun4Prep"
    sample = staticmethod(samples.sample)
    twin = staticmethod(samples.twin)
    verbs = VERBS
    rulings = rulings.RULINGS
    phrases = PHRASES
    tools = TOOLS
    end_name = "pass"

    def blank(self) -> State:
        return State((Persona(),) * len(self.scene.person))

    def begin_round(self, state: State, play: Play) -> State:
        return passes.open_pass(self.scene, state, play, self._intent)

    def end(self, state: State, play: Play) -> State:
        return passes.close_pass(self.scene, state, play, self._intent)

    def _intent(self, state: State, held: frozenset[str]) -> Command:
        """Intruders play as a sensible party would."""
        known = self._attackers.known(state._replace(acted=state.acted | held) if held else state)
        return self._hacking.move(known, Clock(NOBODY, None), None)

    def outcome(self, state: State) -> Outcome | None:
        return endings.outcome(self.scene, state)

    def after_edit(self, state: State, play: Play) -> State:
        return rulings.settle(self.scene, state, play)

    def names(self, kind: str, state: State | None) -> Mapping[str, str]:
        scene = self.scene
        nodes, others = scene.nodes, (*scene.defenders, *scene.intruders)
        things = {
            "node": nodes,
            "place": nodes,
            "opponent": others,
            "person": (*scene.party, *others),
            "foe": (*nodes, *others),
            "secret": (*nodes, *others),
        }.get(kind, (*nodes, *scene.party, *others))
        words = {"place": [HOME], "anything": [HOME], "secret": [RATINGS]}.get(kind, [])
        return {
            thing.id: scene.node[thing.id].ice_label
            if kind == "foe" and thing.id in scene.node
            else thing.label
            for thing in sorted(things, key=lambda thing: thing.id)
            if state is None or states.party_knows(scene, state, thing.id)
        } | {word: word.capitalize() for word in words}

    def commands(self) -> Iterator[Command]:
        for who in self.scene.character:
            for verb, *args in self._moves(who):
                yield Command(who, verb, tuple(args))

    def _moves(self, who: str) -> Iterator[tuple[str, ...]]:
        scene = self.scene
        nodes = sorted(scene.node)
        foes = sorted(each.id for each in (*scene.defenders, *scene.intruders))
        if scene.defence:
            yield from ((verb, id) for verb in ("attack", "follow") for id in foes)
            yield from ((verb, id) for verb in ("wireless-off", "reboot") for id in nodes)
            yield "move", HOME
        elif scene.legwork:
            yield from (("find", id) for id in nodes)
            yield from (("hack", id, level) for id in nodes for level in ("read", "write"))
            yield from ((verb, id) for verb in ("search", "edit") for id in nodes)
        else:
            yield from (("hack", id, level) for id in nodes for level in LEVELS)
            for deed in (*OPERATIONS, "reboot"):
                yield from ((deed, id) for id in nodes if not scene.node[id].unfit_for(deed))
            yield from (("attack", id) for id in nodes if scene.node[id].ice)
            yield from (("attack", id) for id in foes)
            yield "find", ""
            yield from (("move", id) for id in (*nodes, HOME))
            yield "wireless-off", HOME
        if scene.teamwork:
            yield from (("assist", other) for other in scene.character if other != who)
        if scene.character[who].edge:
            yield ("edge",)

    def hint(self, state: State, command: Command) -> str:
        scene, (who, verb, args) = self.scene, command
        person, me, place = scene.person[who], persona(scene, state, who), "".join(args[:1])
        if verb == "edge":
            return f"{person.edge:+} dice"
        if verb == "assist":
            return _dice(actions.assisting(scene, person, me))
        if verb in TESTS and who in scene.hacks:
            skill = test_for(verb, scene.node[place].equipment).skill
        elif not (skill := SKILL_OF.get(verb, "")):
            return "free" if verb == "move" else ""
        if verb == "attack" and place in scene.person:
            place = persona(scene, state, place).at or place
        counts = not (scene.legwork or verb == "find" or on_home_turf(scene, who, place))
        base = person.pools[skill]
        return _dice(
            pool(scene, person, me, base, place, counted=counts, perceiving=verb == "find")
        )

    def view(self, state: State, seat: str) -> View:
        return Board(self.scene, state, seat).view()

    def waiting(self, state: State, acted: frozenset[str]) -> list[str]:
        scene, people = self.scene, state.people
        return [
            each.id
            for each in scene.active
            if states.can_act(state, each, people[scene.place[each.id]])
        ]

    def keyed(self) -> Mapping[str, Sequence[str]]:
        return {"people": list(self.scene.person)}

    def advice(self) -> Iterable[Problem]:
        return advice(self.scene)

    def carried(self, state: State) -> Mapping[str, Mapping[str, Any]]:
        carried = {}
        for each, me in zip(self.scene.party, state.people, strict=False):
            limits = {"physical": each.physical_boxes, "stun": each.stun_boxes, "edge_spent": 8}
            changes: dict[str, Any] = {
                key: max(0, min(most, getattr(each, key) + getattr(me, key)))
                for key, most in limits.items()
                if getattr(me, key)
            }
            if me.bans:
                added = {id: min(100, each.bans.get(id, 0) + n) for id, n in sorted(me.bans)}
                changes["bans"] = {id: n for id, n in (each.bans | added).items() if n > 0}
            if changes:
                carried[each.id] = changes
        return carried

    @cached_property
    def _attackers(self) -> Attackers:
        return Attackers(self.scene)

    @cached_property
    def _hacking(self) -> Hacking:
        return self._attackers.tactics()

    def known(self, state: State) -> Team | Watch:
        return watch(self.scene, state) if self.scene.defence else self._attackers.known(state)

    def sensible(self) -> Thrifty:
        return Guarding() if self.scene.defence else self._hacking

    def compact(self, state: State) -> State:
        return states.compact(self.scene, state)

    def candidates(self, state: State) -> Iterator[Command]:
        for command in self._worth_weighing:
            if self.refusal(state, command) or self.plan_skips(state, command):
                continue
            moves = command.verb == "move" and not self.scene.defence
            if not (moves and idle_move(self.scene, state, command.actor, *command.args)):
                yield command

    def candidates_within(self, state: State, rounds: int) -> Iterator[Command]:
        if self.scene.kind != "run":
            return self.candidates(state)
        return in_time(self.scene, state, self.candidates(state), rounds)

    @cached_property
    def _worth_weighing(self) -> list[Command]:
        return list(ever_useful(self.scene, self.all_commands))

    def plan_skips(self, state: State, command: Command) -> bool:
        """A sweep is always legal, so a plan would never get past it."""
        sweeps = command.verb == "find" and not self.scene.legwork
        return sweeps and not actions.signals(self.scene, state, command.actor)

    def measures(self) -> Sequence[Measure]:
        scene = self.scene
        party = {each.id: each.label for each in scene.active}
        ice = {node.id: node.ice_label for node in scene.nodes if node.ice}
        watchers = {each.id: each.label for each in scene.guards if scene.hops[each.id]} | ice
        numbers = range(1, scene.charted_actions + 1) if watchers else ()
        goals = {" ".join(goal): goal_text(goal, scene.label(goal.node)) for goal in scene.goals}
        whose = "the intruders have been" if scene.defence else "of having been"
        return [
            Measure(
                "seen",
                f"Chance {whose} seen",
                {str(number): f"After action {number}" for number in numbers},
                chance=True,
            ),
            Measure(
                "aware",
                "Spots them" if scene.defence else "Chance to become aware",
                watchers,
                chance=True,
            ),
            Measure(
                "goals",
                "Chance that each goal is met",
                goals if len(goals) > 1 else {},
                chance=True,
            ),
            Measure("actions", "Actions", party),
            Measure("help", "Dice lent", party),
            Measure("physical", "Physical damage", party),
            Measure("stun", "Stun damage", party),
            Measure("dealt", "Damage dealt", party),
            Measure("located", "Located", party, chance=True),
            Measure("out", "Put out", party, chance=True),
            Measure("switched-off", "Gear switched off", party),
            Measure("bans", "Bans", party),
            Measure("edge", "Edge spent", party),
        ]
