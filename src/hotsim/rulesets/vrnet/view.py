"""The board that both drafts share: the turn, the goal, the opposition and the party."""

from collections.abc import Iterator

from hotsim.core.events import GM
from hotsim.core.fields import Thing
from hotsim.core.text import counted, title
from hotsim.core.views import Card, Fact, Meter, status_of
from hotsim.rulesets.vrnet.avatars import Avatar, attacks, kind_of, saves
from hotsim.rulesets.vrnet.programs import defense_of
from hotsim.rulesets.vrnet.scene import Mark, System
from hotsim.rulesets.vrnet.sheet import Character, Defender
from hotsim.rulesets.vrnet.state import (
    State,
    active_programs,
    avatar,
    count,
    knows_foe,
    node_of,
)


def goal_text(scene: System, mark: Mark) -> str:
    verb, *ids = mark
    names = {**scene.names, **scene.places}
    if verb == "footprints":
        return f"Erase {names[ids[0]]}'s footprints"
    words = {"admin": "Gain admin access", "crash": "Crash the system", "sleaze": "Sleaze in"}
    return words.get(verb) or f"{verb.capitalize()} {names[ids[0]]}"


class Board:
    def __init__(self, scene: System, state: State, seat: str) -> None:
        self.system, self.state, self.gm = scene, state, seat == GM

    def shows(self, numbers: str) -> bool:
        return self.gm or numbers in self.system.show

    def number(self, numbers: str, text: str) -> Iterator[Fact]:
        if self.shows(numbers):
            yield Fact(text, secret=numbers not in self.system.show)

    def notes(self, thing: Thing) -> Iterator[Fact]:
        if self.gm and thing.notes:
            yield Fact(thing.notes, secret=True)

    def known(self, id: str) -> bool:
        return id in self.system.character or knows_foe(self.system, self.state, id)

    def summary(self) -> str:
        scene, state = self.system, self.state
        text = f"{scene.tier.capitalize()} system, {scene.security.modifier:+} to skill checks."
        foes = [id for id in state.order if id in state.awake and (self.gm or self.known(id))]
        if foes:
            order = (scene.avatar[id].name for id in state.order if id in (*foes, *scene.team))
            text += f" Initiative: {', '.join(order)}."
        return text

    def turn_clocks(self) -> tuple[Meter, ...]:
        scene, state = self.system, self.state
        if not state.queue or state.queue[0] not in scene.team:
            return ()
        who = scene.avatar[state.queue[0]]
        passes = max(state.pass_number, *(scene.avatar[id].passes for id in scene.team))
        return (
            Meter("Pass", state.pass_number, passes, falls=True),
            Meter(f"{who.name}'s actions left", state.left, state.used + state.left, falls=True),
        )

    def cards(self) -> tuple[Card, ...]:
        scene, state = self.system, self.state
        met = scene.to_win & state.marks
        goal = Card(
            "+goal",
            "Goal",
            meters=(Meter("Met", len(met), len(scene.goals), "good"),),
            facts=tuple(Fact(self.goal(mark) + " (done)" * (mark in met)) for mark in scene.goals),
        )
        there = (id for id in scene.foes if id not in state.out or ("destroy", id) in state.marks)
        return (goal, *(self.foe(id) for id in there if self.gm or self.known(id)))

    def goal(self, mark: Mark) -> str:
        return goal_text(self.system, mark)

    def foe(self, id: str) -> Card:
        scene, state = self.system, self.state
        foe, damage = avatar(scene, state, id), state.damage[scene.slot[id]]
        called = count(state.timers, "called", id) if self.gm else 0
        status, tone = status_of(
            (id in state.out, "destroyed", "good"),
            (id in state.awake, "awake", "bad"),
            (bool(called), f"wakes in {counted(called, 'round')}", "bad"),
            (isinstance(foe.sheet, Defender), "offline", "plain"),
            (True, "asleep", "plain"),
        )
        meters = [Meter("HP", foe.hp - damage, foe.hp, falls=True)]
        if not self.shows("stats"):
            # The damage that destroyed it would be its HP.
            meters = [] if id in state.out else [Meter("Damage", damage, tone="good")]
        facts = [*self.whereabouts(id), *self.conditions(foe)]
        if id not in state.out:
            for text in (*self.figures(foe), saves(foe), counted(foe.passes, "pass")):
                facts += self.number("stats", text)
        return Card(
            id,
            foe.name,
            kind_of(foe.sheet),
            status,
            tone,
            foe.sheet.description,
            tuple(meters),
            (*facts, *self.notes(foe.sheet)),
            secret=not self.known(id),
        )

    def party(self) -> tuple[Card, ...]:
        return tuple(map(self.character, self.system.party))

    def character(self, character: Character) -> Card:
        scene, state, id = self.system, self.state, character.id
        user = scene.avatar[id]
        status, tone = status_of(
            (("destroy", id) in state.marks, "destroyed", "bad"),
            (id in state.out, "disconnected", "plain"),
            (state.queue[:1] == (id,), "to act", "good"),
            (not node_of(scene, state, id), "outside", "plain"),
        )
        harm = (
            ("Body damage", character.body_damage + count(state.harm, "body", id)),
            ("Stun damage", count(state.harm, "stun", id)),
            ("Wisdom drain", character.wisdom_drain + count(state.harm, "drain", id)),
        )
        meters = (
            Meter("HP", user.hp - state.damage[scene.slot[id]], user.hp, falls=True),
            *(Meter(label, amount, tone="bad") for label, amount in harm if amount),
        )
        figures = (f"Computer Use {user.computer_use:+}", *self.figures(user))
        return Card(
            id,
            user.name,
            character.interface.replace("-", " "),
            status,
            tone,
            character.description,
            meters,
            (
                *self.whereabouts(id),
                *self.conditions(user),
                *map(Fact, () if id in state.out else figures),
                *self.notes(character),
            ),
        )

    def whereabouts(self, id: str) -> Iterator[Fact]:
        node = node_of(self.system, self.state, id)
        if node and len(self.system.places) > 1 and self.on_map(node):
            yield Fact(f"In {self.system.places[node]}")
        if metres := count(self.state.distance, id):
            yield Fact(f"{metres} m out")

    def on_map(self, node: str) -> bool:
        return True

    def figures(self, who: Avatar) -> Iterator[str]:
        yield f"Defense {defense_of(self.state, who)}"
        yield f"Attack {attacks(who)}"
        active = active_programs(who, self.state)
        for label, running in (("Active", True), ("Stored", False)):
            programs = [
                f"{title(p)} {n}" for p, n in who.levels.items() if (p in active) == running
            ]
            if programs:
                yield f"{label}: {', '.join(programs)}"

    def conditions(self, who: Avatar) -> Iterator[Fact]:
        state, id = self.state, who.id
        if id in state.flat_footed and (who.intruder or id in state.awake):
            yield Fact("Flat-footed")
        for program in ("shield", "sniffer"):
            if (amount := count(state.this_pass, program, id)) and (who.intruder or self.gm):
                yield Fact(f"{title(program)} {amount} this pass", secret=not who.intruder)
        if lost := count(state.this_round, "lost", id):
            yield Fact(f"Will lose {counted(lost, 'action')}")
        if ("trace", id) in state.marks:
            yield Fact("Traced")
