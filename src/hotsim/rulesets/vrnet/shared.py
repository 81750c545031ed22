"""The part of the ruleset protocol that is the same in both drafts."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar

from hotsim.core.commands import Arg, Command, Verb
from hotsim.core.dice import sum_of
from hotsim.core.play import Play
from hotsim.core.ruleset import Measure, Ruleset
from hotsim.core.scene import things
from hotsim.rulesets.vrnet import actions, tables, turns
from hotsim.rulesets.vrnet import state as states
from hotsim.rulesets.vrnet.scene import NUMBERS, System
from hotsim.rulesets.vrnet.state import State, acting, count

SystemT = TypeVar("SystemT", bound=System)

PROGRAM = Arg("program", choices=tables.PROGRAMS)
RUN = Verb(
    "run",
    "Run an active program. Each attack is at -5 for every earlier action in this turn.",
    (PROGRAM, Arg("target", "target", optional=True)),
    actions.run,
    actions.refuse_run,
)
SWAP = Verb(
    "swap",
    "Make a stored program active, in place of another if memory is full.",
    (PROGRAM, Arg("old", choices=tables.PROGRAMS, keyword="for")),
    actions.swap,
    actions.refuse_swap,
)


class Avatars(Ruleset[SystemT, State]):
    end_name = "turn"

    def blank(self) -> State:
        return states.blank(self.scene)

    def start(self, state: State, play: Play) -> State:
        return turns.start(self.scene, state, play)

    def begin_round(self, state: State, play: Play) -> State:
        return turns.begin_round(self.scene, state, play)

    def end(self, state: State, play: Play) -> State:
        return turns.end_turn(self.scene, state, play)

    def names(self, kind: str, state: State | None) -> Mapping[str, str]:
        scene = self.scene
        if kind == "owner":
            return {**scene.names, **scene.places}
        if kind == "secret":
            ids = (*(thing.id for _, thing in things(scene)), *scene.foes)
            hideable = {id: scene.names[id] for id in ids if id not in scene.character}
            return hideable | {word: word for word in NUMBERS}
        return {
            id: foe.label
            for id, foe in scene.foes.items()
            if state is None or states.knows_foe(scene, state, id)
        }

    def program_commands(self, who: str, places: Iterable[str]) -> Iterator[Command]:
        """`places` are what Suppression can name."""
        user = self.scene.avatar[who]
        aims = dict.fromkeys(tables.AIMED, self.scene.foes) | {"suppression": places, "search": ()}
        for program in user.levels:
            yield from (Command(who, "run", (program, aim)) for aim in aims.get(program, ("",)))
        if len(user.active) < len(user.levels):
            for program in user.levels:
                olds = ("", *(each for each in user.levels if each != program))
                yield from (Command(who, "swap", (program, old)) for old in olds)
        yield Command(who, "log-off")

    def legal(self, state: State) -> Iterator[Command]:
        return (c for c in self.commands_now(state) if not self.refusal(state, c))

    def commands_now(self, state: State) -> Sequence[Command]:
        return self._commands_of.get(acting(state), ())

    @cached_property
    def _commands_of(self) -> dict[str, list[Command]]:
        return {who: [c for c in self.all_commands if c.actor == who] for who in self.scene.team}

    def hint(self, state: State, command: Command) -> str:
        user = self.scene.avatar[command.actor]
        if command.verb != "run" or command.args[0] == "exit":
            return ""
        program = command.args[0]
        if program == "killer":
            sniffer = count(state.this_pass, "sniffer", user.id)
            return f"{sum_of(user.attack) + tables.LATER_ACTION * state.used + sniffer:+}"
        return f"{sum_of(user.skill):+}" if program == "tracer" else f"level {user.levels[program]}"

    def waiting(self, state: State, acted: frozenset[str]) -> list[str]:
        return [who] if (who := acting(state)) else []

    def keyed(self) -> Mapping[str, Sequence[str]]:
        return dict.fromkeys(("damage", "where"), tuple(self.scene.slot))

    def carried(self, state: State) -> Mapping[str, Mapping[str, Any]]:
        carried = {}
        for who, sheet in self.scene.character.items():
            body = count(state.harm, "body", who) + count(state.harm, "stun", who)
            after = {
                "destroyed": ("destroy", who) in state.marks,
                "body_damage": sheet.body_damage + body,
                "wisdom_drain": min(100, sheet.wisdom_drain + count(state.harm, "drain", who)),
            }
            if changes := {key: now for key, now in after.items() if now != getattr(sheet, key)}:
                carried[who] = changes
        return carried

    def measures(self) -> Sequence[Measure]:
        scene = self.scene
        party = {who: scene.names[who] for who in scene.team}
        foes = {id: foe.label for id, foe in scene.foes.items()}
        fighters = party if foes else {}
        hushes = any("suppression" in scene.avatar[who].levels for who in party)
        traces = any("tracer" in each.levels for each in scene.avatar.values())
        return [
            Measure("alarm", "Chance to trip the alarm", scene.places, chance=True),
            Measure("woke", "Chance to wake", foes, chance=True),
            Measure("inflicted", "Damage to the party", foes),
            Measure("successes", "Successes", party),
            Measure("suppressed", "Alert suppressed", party if hushes else {}),
            Measure("dealt", "Damage dealt", fighters),
            Measure("destroyed", "Destroyed", fighters, chance=True),
            Measure("traced", "Traced", fighters if traces else {}, chance=True),
        ]
