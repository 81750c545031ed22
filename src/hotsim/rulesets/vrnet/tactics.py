"""How a competent party fights, in either draft. No secret may pass through here."""

from collections.abc import Mapping
from typing import NamedTuple

from hotsim.core.commands import Command
from hotsim.core.tactics import KnownT, Sensible
from hotsim.rulesets.vrnet.avatars import Avatar
from hotsim.rulesets.vrnet.scene import Mark, System
from hotsim.rulesets.vrnet.state import (
    State,
    active_programs,
    count,
    foes_seen,
    intruders_in,
    node_of,
)

# The order in which programs give up their memory.
SPARE_FIRST = ("exit", "tracer", "suppression", "search", "decrypt", "sniffer", "shield", "blaster")
WORTH_SUPPRESSING = 2
# All that `turn_of` reads of the state.
SURROUNDINGS = ("where", "awake", "out", "marks")


class Turn(NamedTuple):
    """What the acting player can see, of the things that seldom change."""

    who: str
    node: str
    marks: frozenset[Mark]
    active: frozenset[str]
    gone: frozenset[str]
    # The opposition in this node, and those of them that are awake.
    foes: tuple[str, ...]
    awake: tuple[str, ...]
    # Whether Blaster would catch no ally.
    alone: bool


class Moment(NamedTuple):
    """What they can see, of the things that change with every action."""

    # Whether there is enough alert here for Suppression, and it is legal.
    noisy: bool = False
    # The rest matter only in a fight. The most damaged opponent is first.
    foes: tuple[str, ...] = ()
    used: int = 0
    left: int = 0
    exposed: bool = False


CALM, NOISY = Moment(), Moment(noisy=True)


def turn_of(scene: System, state: State, who: str) -> Turn:
    user, node = scene.avatar[who], node_of(scene, state, who)
    foes = tuple(foes_seen(scene, state, node))
    return Turn(
        who,
        node,
        state.marks,
        active_programs(user, state),
        state.out.intersection(scene.team),
        foes,
        tuple([id for id in foes if id in state.awake]),
        not foes or "blaster" not in user.levels or len(intruders_in(scene, state, node)) == 1,
    )


def moment_of(scene: System, state: State, turn: Turn) -> Moment:
    noisy = (
        not state.alarm
        and "suppression" in turn.active
        and count(state.alerts, turn.node) >= WORTH_SUPPRESSING
        and not count(state.this_round, "suppression", turn.who)
    )
    if not (foes := turn.foes):
        return NOISY if noisy else CALM
    if len(foes) > 1:
        foes = tuple(sorted(foes, key=lambda id: -state.damage[scene.slot[id]]))
    # Every opponent has a first pass, so only there do players know that one is still to act.
    exposed = state.pass_number == 1 and not set(turn.awake).isdisjoint(state.queue)
    return Moment(noisy, foes, state.used, state.left, exposed)


class Fighter(Sensible[KnownT, None]):
    """It is built from the party's own sheets and the goal."""

    first_memory = None
    watches_clock = False

    def __init__(self, party: Mapping[str, Avatar], goals: tuple[Mark, ...]) -> None:
        self.party, self.goals = party, goals

    def connected(self, turn: Turn) -> list[Avatar]:
        return [each for id, each in self.party.items() if id not in turn.gone]

    def can(self, who: str, verb: str) -> bool:
        """Whether an avatar has a program that would destroy, or trace."""
        return "tracer" in self.party[who].levels if verb == "trace" else self.party[who].armed

    def ready(self, turn: Turn, program: str, target: str = "") -> Command:
        """Run a program, once it has been swapped in."""
        if program in turn.active:
            return Command(turn.who, "run", (program, target))
        full = len(turn.active) >= self.party[turn.who].sheet.memory
        old = next(each for each in (*SPARE_FIRST, "killer") if each in turn.active) if full else ""
        return Command(turn.who, "swap", (program, old))

    def fight(self, turn: Turn, now: Moment, *, nearly_done: bool) -> Command | None:
        """Go for what the goal names. Fight the rest if they are awake, unless the end is near."""
        wanted = [
            mark
            for mark in self.goals
            if mark[0] in ("trace", "destroy") and mark not in turn.marks and mark[1] in turn.foes
        ]
        to_trace = [id for verb, id in wanted if verb == "trace"]
        if to_trace and self.can(turn.who, "trace"):
            return self.ready(turn, "tracer", to_trace[0])
        named = [id for id in now.foes if ("destroy", id) in wanted]
        threats = [id for id in now.foes if id in turn.awake and not nearly_done]
        targets = [id for id in (*named, *threats) if id not in to_trace]
        return self._attack(turn, now, targets[0], spare=bool(to_trace)) if targets else None

    def _attack(self, turn: Turn, now: Moment, target: str, *, spare: bool) -> Command | None:
        levels, active = self.party[turn.who].levels, turn.active
        # The last action of a turn is its poorest attack, so that one goes on defence.
        if now.exposed and now.left == 1 and (now.used or not self.can(turn.who, "destroy")):
            if "shield" in active:
                return self.ready(turn, "shield")
            if "decrypt" in active and now.used != 1:
                return self.ready(turn, "decrypt", min(turn.awake, key=now.foes.index))
        if "blaster" in levels and turn.alone and not spare:
            # Blaster never misses, and gets three quarters through; Killer hits about as often.
            blast = levels["blaster"] * len(turn.foes)
            better = blast > levels.get("killer", 0) * (0.7 if now.used > 1 else 1)
            if "killer" not in levels or (better and "blaster" in active):
                return self.ready(turn, "blaster")
        if "killer" not in levels:
            return None
        if {"sniffer", "killer"} <= active and not now.used and now.left > 3:
            return self.ready(turn, "sniffer")
        return self.ready(turn, "killer", target)
