"""The board: the network as a map, the goals, and the people on both sides."""

from collections.abc import Iterator

from hotsim.core.events import GM
from hotsim.core.fields import Thing
from hotsim.core.text import counted, listed, title
from hotsim.core.views import Card, Fact, Link, Meter, View, status_of
from hotsim.rulesets.sr4.actions import signposts
from hotsim.rulesets.sr4.endings import outcome
from hotsim.rulesets.sr4.network import hops_from
from hotsim.rulesets.sr4.nodes import Node
from hotsim.rulesets.sr4.scene import Goal, Scene
from hotsim.rulesets.sr4.sheets import Defender, Person
from hotsim.rulesets.sr4.state import (
    State,
    bans,
    count_of,
    edge_left,
    facing_ice,
    ice_boxes,
    knocked_out,
    level_of,
    party_knows,
    persona,
    wounds,
)
from hotsim.rulesets.sr4.tables import BAN, FOUND, LEVEL_NAMES, LEVELS, PASSES, READ, WARFARE

DEEDS = {
    "search": "searched",
    "edit": "edited",
    "control": "controlled",
    "confuse": "confused",
    "block": "message blocked",
    "fake": "answer faked",
    "account": "account left",
}
WANTED = {
    "block": "Block a message from",
    "fake": "Fake an answer on",
    "account": "Leave an account on",
    "lockout": "Lock the defenders out of",
} | {level: f"Get {level} access to" for level in LEVELS}


def goal_text(goal: Goal, name: str) -> str:
    return f"{WANTED.get(goal.deed, goal.deed.capitalize())} {name}"


def pools_text(person: Person) -> str:
    return ", ".join(
        f"{title(s)} {person.dice[s]}" for s, rating in person.skills.items() if rating
    )


class Board:
    def __init__(self, scene: Scene, state: State, seat: str) -> None:
        self.scene, self.state, self.gm = scene, state, seat == GM

    def knows(self, id: str) -> bool:
        return party_knows(self.scene, self.state, id)

    def view(self) -> View:
        scene = self.scene
        links = self.links()
        order = hops_from(self.ways_in(), _neighbours(scene, links))
        # By distance and then by id, since the order of the file could hint at what is missing.
        shown = sorted(
            (id for id in scene.node if self.gm or self.knows(id)),
            key=lambda id: (order.get(id, len(order)), id),
        )
        rank = {id: place for place, id in enumerate(shown)}
        inward = (Link(*sorted(link, key=rank.__getitem__)) for link in links)
        others = [p for p in (*scene.defenders, *scene.intruders) if self.gm or self.knows(p.id)]
        return View(
            {"run": "", "defence": "Defending the team's gear", "legwork": "Legwork"}[scene.kind],
            ()
            if scene.legwork
            else (Meter("Pass", self.state.initiative_pass, PASSES, falls=True),),
            tuple(self.node(scene.node[id]) for id in shown),
            tuple(sorted(inward, key=lambda link: (rank[link.outer], rank[link.inner]))),
            tuple(map(self.person, scene.party)),
            (*self.goals(), *self.prize(), *map(self.person, others)),
        )

    def ways_in(self) -> list[str]:
        scene = self.scene
        # In a defence, where an intruder has crept up to is a secret.
        starts = () if scene.defence else [each.start for each in scene.hackers]
        return [
            node.id
            for node in scene.nodes
            if (node.entry or node.id in starts) and (self.gm or self.knows(node.id))
        ]

    def links(self) -> set[frozenset[str]]:
        """Players see the links of a node that they hold, and those on a map they were given."""
        scene = self.scene
        held = {id for me in self.state.people for id, level in me.access if level == READ}

        def shown(one: str, other: str) -> bool:
            if self.gm or scene.defence:
                return True
            mapped = all(id in scene.in_sight for id in (one, other)) and (
                scene.node[one].known or scene.node[other].known
            )
            return self.knows(one) and self.knows(other) and (mapped or bool({one, other} & held))

        return {
            frozenset((id, other))
            for id, others in scene.neighbours.items()
            for other in others
            if shown(id, other)
        }

    def notes(self, thing: Thing) -> Iterator[Fact]:
        if self.gm and thing.notes:
            yield Fact(thing.notes, secret=True)

    def node(self, node: Node) -> Card:
        scene, state, id = self.scene, self.state, node.id
        holders = [
            (each, level)
            for each in scene.hacks
            if (level := level_of(persona(scene, state, each), id)) >= FOUND
            and (self.gm or self.knows(each))
        ]
        best = max((level for _, level in holders), default=FOUND - 1)
        status, tone = status_of(
            (id in state.wireless_off, "wireless off", "bad"),
            (bool(count_of(state.rebooting, id)), "rebooting", "bad"),
            (best >= FOUND, LEVEL_NAMES[best], "bad" if scene.defence else "good"),
        )
        kind = [] if node.equipment == id else [title(node.equipment or "node").lower()]
        kind += ["entry"] if id in self.ways_in() and not scene.legwork else []
        facts = [*self.node_facts(node)]
        if len(scene.party) > 1 or scene.defence:
            facts += [
                Fact(f"{scene.person[who].label}: {LEVEL_NAMES[level]}", not self.knows(who))
                for who, level in holders
            ]
        return Card(
            id,
            node.label,
            ", ".join(kind),
            status,
            tone,
            node.description,
            tuple(self.node_meters(node)),
            (*facts, *self.notes(node)),
            secret=not self.knows(id),
        )

    def rated(self, node: Node) -> bool:
        return self.scene.defence or self.scene.show_system or node.show_system

    def met_ice(self, node: Node) -> bool:
        return self.scene.defence or any(id == node.id for _, id in self.state.aftermath.ice_met)

    def node_meters(self, node: Node) -> Iterator[Meter]:
        state, met = self.state, self.met_ice(node)
        if (self.gm or met) and ice_boxes(self.scene, state, node.id):
            limit = node.rating if self.gm or self.rated(node) else None
            yield Meter("ICE damage", count_of(state.ice_damage, node.id), limit, "bad", not met)
        if crash := count_of(state.aftermath.crash, node.id):
            yield Meter("Crash", crash, node.rating if self.gm or self.rated(node) else None, "bad")

    def node_facts(self, node: Node) -> Iterator[Fact]:
        scene, state, id = self.scene, self.state, node.id
        if self.gm or self.rated(node):
            yield Fact(f"System {node.rating}", not self.rated(node))
            if rounds := count_of(state.rebooting, id):
                yield Fact(f"Back in {counted(rounds, 'round')}", not self.rated(node))
        if scene.kind == "run":
            yield from map(Fact, signposts(scene, id))
        if self.gm and node.hidden and id not in state.found and not scene.legwork:
            yield Fact("Out of sight", secret=True)
        if node.ice and not ice_boxes(scene, state, id) and (self.gm or self.met_ice(node)):
            yield Fact("ICE destroyed", not self.met_ice(node))
        if (owner := scene.owners.get(id)) and (self.gm or self.knows(owner)):
            yield Fact(f"Owner: {scene.person[owner].label}", not self.knows(owner))
        if id in state.locked:
            yield Fact("Defenders locked out")
        if deeds := [text for deed, text in DEEDS.items() if (deed, id) in state.aftermath.deeds]:
            yield Fact(listed(deeds).capitalize())
        searched = ("search", id) in state.aftermath.deeds
        if node.data and (self.gm or searched):
            yield Fact(node.data, not searched)

    def goals(self) -> Iterator[Card]:
        scene, state = self.scene, self.state
        if scene.defence and not self.gm:
            return
        # Signposts name a goal by its number.
        numbered = len(scene.goals) > 1 and scene.signposts and scene.kind == "run"
        facts = []
        for number, goal in enumerate(scene.goals, 1):
            known = self.gm or self.knows(goal.node)
            text = goal_text(goal, scene.label(goal.node) if known else "a node not yet found")
            facts.append(Fact(f"{number}. " * numbered + text + ": done" * (goal in state.done)))
        meters = (Meter("Done", len(state.done), len(scene.goals), "good"),)
        name = "The intruders' goal" if scene.defence else "Goal"
        yield Card("+goal", name, meters=meters, facts=tuple(facts), secret=scene.defence)

    def prize(self) -> Iterator[Card]:
        won = bool((ending := outcome(self.scene, self.state)) and ending.won)
        if self.scene.success and (won or self.gm):
            yield Card("+success", "Success", "prize", text=self.scene.success, secret=not won)

    def person(self, person: Person) -> Card:
        scene, state, id = self.scene, self.state, person.id
        me, ours = persona(scene, state, id), id in scene.character
        # Of an opponent, players see what has happened in front of them, and no sheet.
        full = ours or self.gm
        status, tone = status_of(
            (knocked_out(person, me), "crashed" if person.item else "out", "bad"),
            (me.offline, "offline", "bad"),
            (ours and facing_ice(scene, state, me), "facing ICE", "bad"),
            (me.located, "located", "bad"),
        )
        tracks = [("Crash" if person.item else "Physical", person.physical, me.physical)]
        tracks += [] if person.item else [("Stun", person.stun, me.stun)]
        limits = (person.physical_boxes, person.stun_boxes)
        meters = [
            Meter(name, before + taken, limit, "bad") if full else Meter(name, taken, tone="bad")
            for (name, before, taken), limit in zip(tracks, limits, strict=False)
            if taken or (full and before) or ((ours or self.gm) and not scene.legwork)
        ]
        if full and person.edge:
            meters.append(
                Meter("Edge", edge_left(person, me), person.edge, secret=not ours, falls=True)
            )
        facts = [*self.whereabouts(person), *(self.sheet(person, not ours) if full else ())]
        return Card(
            id,
            person.label,
            "" if ours else "intruder" if scene.defence else "defender",
            status,
            tone,
            person.description,
            tuple(meters),
            (*facts, *self.notes(person)),
            secret=not self.knows(id),
        )

    def whereabouts(self, person: Person) -> Iterator[Fact]:
        scene, id = self.scene, person.id
        me = persona(scene, self.state, id)
        tracked = (id in scene.character or bool(me.seen_by)) and (not me.at or self.knows(me.at))
        if (me.at or id in scene.hacks) and not scene.legwork and (tracked or self.gm):
            yield Fact(f"In {scene.label(me.at)}" if me.at else "At home", not tracked)
        if id == scene.lookout:
            yield Fact("Watching all the gear")
        if self.gm and isinstance(person, Defender) and person.at:
            yield Fact(f"Watches from {scene.label(person.at)}", secret=True)
        if self.gm and id in scene.hacks and not scene.defence:
            names = [n.ice_label for n in scene.nodes if n.id in me.seen_by]
            names += [each.label for each in scene.defenders if each.id in me.seen_by]
            if names:
                yield Fact(f"Seen by {listed(names)}", secret=True)

    def sheet(self, person: Person, secret: bool) -> Iterator[Fact]:
        scene, me = self.scene, persona(self.scene, self.state, person.id)
        modifiers = [(-me.actions, "for earlier actions"), (-wounds(person, me), "for wounds")]
        modifiers += [(me.help, "from teamwork"), (person.edge * me.pushing, "from Edge")]
        for node in scene.nodes if scene.legwork else ():
            modifiers.append((-BAN * bans(scene, me, person.id, node.id), f"at {node.label}"))
        yield from (Fact(f"{dice:+} {why}", secret) for dice, why in modifiers if dice)
        if pools := pools_text(person):
            yield Fact(f"Dice: {pools}", secret)
        if scene.legwork and WARFARE not in person.pools:
            yield Fact("Cannot find a target without Electronic Warfare", secret)
        elif not scene.legwork:
            yield Fact(f"Comlink {person.comlink}, {counted(person.passes, 'pass')}", secret)


def _neighbours(scene: Scene, links: set[frozenset[str]]) -> dict[str, tuple[str, ...]]:
    return {
        id: tuple(other for other in others if frozenset((id, other)) in links)
        for id, others in scene.neighbours.items()
    }
