"""The two drafts: the verbs of each, and its side of the ruleset protocol."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial

from hotsim.core.commands import Arg, Command, Verb
from hotsim.core.dice import sum_of
from hotsim.core.errors import Problem
from hotsim.core.play import Play
from hotsim.core.ruleset import Measure, Outcome
from hotsim.core.views import View
from hotsim.rulesets.vrnet import actions, advice, phrases, samples, tools, turns
from hotsim.rulesets.vrnet import state as states
from hotsim.rulesets.vrnet.d20 import actions as nodes
from hotsim.rulesets.vrnet.d20 import rulings as node_rulings
from hotsim.rulesets.vrnet.d20 import tactics as node_tactics
from hotsim.rulesets.vrnet.d20.scene import Network
from hotsim.rulesets.vrnet.d20.view import Map
from hotsim.rulesets.vrnet.pool import actions as tasks
from hotsim.rulesets.vrnet.pool import pruning
from hotsim.rulesets.vrnet.pool import rulings as task_rulings
from hotsim.rulesets.vrnet.pool import tactics as task_tactics
from hotsim.rulesets.vrnet.pool.scene import ALONE, FOOTPRINTS, Host
from hotsim.rulesets.vrnet.pool.view import Console
from hotsim.rulesets.vrnet.shared import RUN, SWAP, Avatars
from hotsim.rulesets.vrnet.state import State, acting, cached_on, count
from hotsim.rulesets.vrnet.tactics import SURROUNDINGS, moment_of, turn_of

NODE = Arg("node", "node")
# All that either draft's outcome reads of the state.
DECIDING = ("marks", "out", "alarm", "stirred", "timers")


class VRNet(Avatars[Network]):
    title = "VRNet, with d20 checks"
    scene_model = Network
    prep_class = "hotsim.rulesets.vrnet.d20.prep:NetworkPrep"
    sample = staticmethod(samples.network)
    twin = staticmethod(samples.twin)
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

    def __init__(self, scene: Network) -> None:
        super().__init__(scene)
        self._outcome = cached_on(scene, nodes.outcome, *DECIDING)
        self._survey = node_tactics.surveyor(scene)

    def outcome(self, state: State) -> Outcome | None:
        return self._outcome(state)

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

    def known(self, state: State) -> node_tactics.Known:
        if not (who := acting(state)):
            return None
        survey = self._survey(state, who)
        return survey, moment_of(self.scene, state, survey.turn)

    def sensible(self) -> node_tactics.Tactics:
        return node_tactics.briefed(self.scene)

    def compact(self, state: State) -> State:
        """A lockdown is counted down only if it could lift within a round limit."""
        for key, left in state.timers:
            if key[0] == "lockdown" and left >= (self.scene.rounds or 0):
                state = state._replace(timers=states.with_count(state.timers, turns.FOREVER, *key))
        return states.compact(self.scene, state)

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


def _task(verb: str, help: str, target: str = "") -> Verb:
    args = (Arg(target, verb, optional=True),) if target else ()
    return Verb(verb, help, args, partial(tasks.attempt, verb), partial(tasks.refuse, verb))


class VRNetPool(Avatars[Host]):
    title = "VRNet, with dice pools"
    scene_model = Host
    prep_class = "hotsim.rulesets.vrnet.pool.prep:HostPrep"
    sample = staticmethod(samples.host)
    twin = staticmethod(samples.twin)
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

    def __init__(self, scene: Host) -> None:
        super().__init__(scene)
        self._outcome = cached_on(scene, tasks.outcome, *DECIDING)
        self._turn = cached_on(scene, turn_of, *SURROUNDINGS)

    def outcome(self, state: State) -> Outcome | None:
        return self._outcome(state)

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
        if not (who := acting(state)):
            return None
        turn, flowing = self._turn(state, who), task_tactics.flowing_in(state.progress)
        return turn, moment_of(self.scene, state, turn), state.alarm, flowing

    def sensible(self) -> task_tactics.Tactics:
        return task_tactics.briefed(self.scene)

    def compact(self, state: State) -> State:
        if state.alarm and count(state.progress, "sleazes"):
            state = state._replace(progress=states.with_count(state.progress, 0, "sleazes"))
        return states.compact(self.scene, state)

    def candidates(self, state: State) -> Iterator[Command]:
        if self.scene.quarry:
            return self.legal(state)
        slower = pruning.outdone(self.scene, state)
        return (
            command
            for command in self.commands_now(state)
            if command.verb != slower
            and (command.verb, *command.args) not in self._pointless
            and not self.refusal(state, command)
        )

    @cached_property
    def _pointless(self) -> set[tuple[str, ...]]:
        return pruning.pointless(self.scene)

    def measures(self) -> Sequence[Measure]:
        scene = self.scene
        copies = any(mark[0] == "copy" for mark in scene.goals)
        movers = {who: scene.names[who] for who in scene.team if copies}
        return [*super().measures(), Measure("terabytes", "Terabytes moved", movers)]

    def gauge(self, state: State) -> str:
        return states.headway(len(state.queue), state.marks, state.progress, state.left)
