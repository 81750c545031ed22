"""The verbs of both drafts, and their side of the ruleset protocol."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar

from hotsim.core.commands import Arg, Command, Verb
from hotsim.core.dice import sum_of
from hotsim.core.errors import Problem
from hotsim.core.play import Play
from hotsim.core.ruleset import Measure, Outcome, Ruleset, Size
from hotsim.core.scene import things
from hotsim.core.views import View
from hotsim.rulesets.vrnet import actions, advice, phrases, samples, tables, tools, turns
from hotsim.rulesets.vrnet import state as states
from hotsim.rulesets.vrnet.d20 import actions as nodes
from hotsim.rulesets.vrnet.d20 import rulings as node_rulings
from hotsim.rulesets.vrnet.d20 import tactics as node_tactics
from hotsim.rulesets.vrnet.d20.scene import Network
from hotsim.rulesets.vrnet.d20.view import Map
from hotsim.rulesets.vrnet.pool import actions as tasks
from hotsim.rulesets.vrnet.pool import rulings as task_rulings
from hotsim.rulesets.vrnet.pool import tactics as task_tactics
from hotsim.rulesets.vrnet.pool.scene import ALONE, FOOTPRINTS, Host
from hotsim.rulesets.vrnet.pool.view import Console
from hotsim.rulesets.vrnet.scene import NUMBERS, System
from hotsim.rulesets.vrnet.state import State, count

if TYPE_CHECKING:
    from hotsim.core.prep import Prep

SystemT = TypeVar("SystemT", bound=System)

PROGRAM, NODE = Arg("program", choices=tables.PROGRAMS), Arg("node", "node")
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
    """What the two drafts share."""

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
        return (c for c in self._commands_now(state) if not self.refusal(state, c))

    def _commands_now(self, state: State) -> Sequence[Command]:
        return self._commands_of.get(state.queue[0], ()) if state.left else ()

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
        return list(state.queue[:1]) if state.left and state.queue[0] not in state.out else []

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

    @classmethod
    def twin(cls, scene: dict[str, Any], random: Random) -> dict[str, Any]:
        return samples.twin(scene, random)


class VRNet(Avatars[Network]):
    title = "VRNet, with d20 checks"
    scene_model = Network
    verbs = (
        Verb(
            "enter",
            "Go into a new node. A portal takes Computer Use checks, and failures lock it.",
            (NODE,),
            nodes.enter,
            nodes.refuse_enter,
        ),
        Verb("search", "Research a node's data.", (NODE,), nodes.search, nodes.refuse_search),
        Verb("move", "Go back to a linked node.", (NODE,), nodes.move, nodes.refuse_move),
        RUN,
        SWAP,
        Verb(
            "log-off",
            "Leave the run, from an entry node.",
            (),
            actions.log_off,
            nodes.refuse_log_off,
        ),
    )
    rulings = node_rulings.RULINGS
    phrases = phrases.D20_PHRASES
    tools = (tools.AVATAR, tools.SECURE)

    def outcome(self, state: State) -> Outcome | None:
        if decided := states.outcome(self.scene, state):
            return decided
        return nodes.LOCKED_OUT if state.timers and nodes.locked_out(self.scene, state) else None

    def after_edit(self, state: State, play: Play) -> State:
        return node_rulings.settle(self.scene, state, play)

    def names(self, kind: str, state: State | None) -> Mapping[str, str]:
        if kind not in ("node", "target"):
            return super().names(kind, state)
        places = self.scene.places.items()
        shown = {
            id: name for id, name in places if not state or nodes.on_map(self.scene, state, id)
        }
        return shown if kind == "node" else {**super().names(kind, state), **shown}

    def commands(self) -> Iterator[Command]:
        for who in self.scene.character:
            for verb in ("enter", "search", "move"):
                yield from (Command(who, verb, (id,)) for id in self.scene.node)
            yield from self.program_commands(who, self.scene.node)

    def hint(self, state: State, command: Command) -> str:
        user = self.scene.avatar[command.actor]
        if command.verb == "enter":
            rolled = nodes.barrier(self.scene, state, command.args[0])
            return f"{sum_of(user.skill):+}" if rolled else "no roll"
        if command.verb == "search":
            assisted = "search" in states.active_programs(user, state)
            return f"{user.research + sum_of(user.tier):+}" + " and Search" * assisted
        return super().hint(state, command)

    def view(self, state: State, seat: str) -> View:
        return Map(self.scene, state, seat).view()

    def advice(self) -> Iterable[Problem]:
        return advice.on_network(self.scene)

    @cached_property
    def _players(self) -> node_tactics.Players:
        return node_tactics.Players(self.scene)

    def known(self, state: State) -> node_tactics.Known:
        return self._players.known(state)

    def sensible(self) -> node_tactics.Tactics:
        return self._players.tactics()

    def compact(self, state: State) -> State:
        """A lockdown is counted down only if it could lift within a round limit."""
        for key, left in state.timers:
            if key[0] == "lockdown" and left >= (self.scene.rounds or 0):
                state = state._replace(timers=states.with_count(state.timers, turns.FOREVER, *key))
        return states.compact(state)

    def candidates(self, state: State) -> Iterator[Command]:
        """With no opposition to meet or draw out, and no hidden link, much is never worth doing."""
        scene = self.scene
        if scene.foes or any(node.hidden for node in scene.nodes):
            return self.legal(state)
        return (
            command
            for command in self.legal(state)
            if command.verb != "log-off"
            and (command.verb != "search" or ("search", *command.args) in scene.to_win)
        )

    def measures(self) -> Sequence[Measure]:
        portals = {node.id: node.label for node in self.scene.nodes if node.portal}
        return [Measure("lockdowns", "Lockdowns", portals), *super().measures()]

    @classmethod
    def prep(cls) -> "Prep[Any, Any]":
        from hotsim.rulesets.vrnet.d20.prep import NetworkPrep

        return NetworkPrep()

    @classmethod
    def sample(cls, random: Random, size: Size) -> dict[str, Any]:
        return samples.network(random, size)


def _task(verb: str, help: str, target: str = "") -> Verb:
    args = (Arg(target, verb, optional=True),) if target else ()
    return Verb(verb, help, args, partial(tasks.attempt, verb), partial(tasks.refuse, verb))


class VRNetPool(Avatars[Host]):
    title = "VRNet, with dice pools"
    scene_model = Host
    verbs = (
        _task("break-in", "Force the way in. Every try adds 1 alert."),
        _task("sleaze", "Slip in. The DC is 10 higher, but only every third try adds alert."),
        _task("admin", "Gain admin access, at 5 higher. Then every DC is 5 lower."),
        _task("search", "Find the right part of a database. A 4 succeeds.", "database"),
        _task("copy", "Copy what a search has found, a terabyte an action. A 4 succeeds.", "data"),
        _task("upload", "Put a file on the system. A 4 succeeds.", "file"),
        _task("disable", "Switch off attached hardware. A 4 succeeds.", "device"),
        _task("erase", "Erase a file or database, or your footprints and leave.", "data"),
        _task("crash", "Shut it down, at 5 higher. Everyone is dumped, and takes 1d6 stun."),
        RUN,
        SWAP,
        Verb(
            "log-off",
            "Leave the run, and your footprints.",
            (),
            actions.log_off,
            tasks.refuse_log_off,
        ),
    )
    rulings = task_rulings.RULINGS
    phrases = phrases.POOL_PHRASES
    tools = (tools.AVATAR,)

    def outcome(self, state: State) -> Outcome | None:
        return states.outcome(self.scene, state) or tasks.spoiled(self.scene, state)

    def after_edit(self, state: State, play: Play) -> State:
        return task_rulings.settle(self.scene, state, play)

    def names(self, kind: str, state: State | None) -> Mapping[str, str]:
        scene = self.scene
        if kind not in scene.targets:
            return super().names(kind, state)
        return {
            id: scene.names.get(id, FOOTPRINTS)
            for id in scene.targets[kind]
            if id == FOOTPRINTS or not (state and scene.asset[id].hidden)
        }

    def commands(self) -> Iterator[Command]:
        for who in self.scene.character:
            yield from (Command(who, verb) for verb in ALONE[:-1])
            for verb, targets in self.scene.targets.items():
                yield from (Command(who, verb, (id,)) for id in targets)
            yield Command(who, "crash")
            yield from self.program_commands(who, ("",))

    def hint(self, state: State, command: Command) -> str:
        if command.verb == "copy" and count(state.progress, "terabytes", *command.args):
            return "no roll"
        if command.verb in (*ALONE, *self.scene.targets):
            pool = tasks.FOURS if command.verb in tasks.EASY else tasks.FIVES
            return f"{pool.name(sum_of(self.scene.avatar[command.actor].skill))}, {pool.hit}+"
        return super().hint(state, command)

    def view(self, state: State, seat: str) -> View:
        return Console(self.scene, state, seat).view()

    def advice(self) -> Iterable[Problem]:
        return advice.on_host(self.scene)

    def known(self, state: State) -> task_tactics.Known:
        return task_tactics.known(self.scene, state)

    def sensible(self) -> task_tactics.Tactics:
        return task_tactics.briefed(self.scene)

    def compact(self, state: State) -> State:
        if state.alarm and count(state.progress, "sleazes"):
            state = state._replace(progress=states.with_count(state.progress, 0, "sleazes"))
        return states.compact(state)

    def candidates(self, state: State) -> Iterator[Command]:
        """A task that leads to no goal only adds alert, which helps only to draw out a defender."""
        if self.scene.quarry:
            return self.legal(state)
        slower = task_tactics.outdone(self.scene, state)
        return (
            command
            for command in self._commands_now(state)
            if command.verb != slower
            and (command.verb, *command.args) not in self._pointless
            and not self.refusal(state, command)
        )

    @cached_property
    def _pointless(self) -> set[tuple[str, ...]]:
        scene = self.scene
        sources = {("search", scene.source(mark[1])) for mark in scene.goals if mark[0] == "copy"}
        every: set[tuple[str, ...]] = {
            (verb, id) for verb, ids in scene.targets.items() for id in ids
        }
        if scene.foes or any(mark[0] == FOOTPRINTS for mark in scene.goals):
            every.remove(("erase", FOOTPRINTS))
        if not scene.foes:
            every.add(("log-off",))
        return {*every, ("crash",)} - scene.to_win - sources

    def measures(self) -> Sequence[Measure]:
        scene = self.scene
        copies = any(mark[0] == "copy" for mark in scene.goals)
        movers = {who: scene.names[who] for who in scene.team if copies}
        return [*super().measures(), Measure("terabytes", "Terabytes moved", movers)]

    @classmethod
    def prep(cls) -> "Prep[Any, Any]":
        from hotsim.rulesets.vrnet.pool.prep import HostPrep

        return HostPrep()

    @classmethod
    def sample(cls, random: Random, size: Size) -> dict[str, Any]:
        return samples.host(random, size)
