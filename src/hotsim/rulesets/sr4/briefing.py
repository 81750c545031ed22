"""What each side knows, gathered for `sensible`. No secret may pass through here."""

from functools import lru_cache

from hotsim.core.commands import Command
from hotsim.rulesets.sr4 import legality
from hotsim.rulesets.sr4.scene import Scene
from hotsim.rulesets.sr4.sheets import Person
from hotsim.rulesets.sr4.state import (
    Counts,
    Persona,
    State,
    bans,
    edge_left,
    facing_ice,
    in_reach,
    out,
    persona,
    wounds,
)
from hotsim.rulesets.sr4.tables import COMBAT, READ, test_for
from hotsim.rulesets.sr4.tactics import (
    BLIND,
    WAITING,
    Briefing,
    Chart,
    Hacker,
    Hacking,
    Job,
    Sheet,
    Team,
    Threat,
    Watch,
)

NO_BANS: Counts = frozenset()

# The scenes that tuning tries all look alike to the party, so what it decides in one serves all.
_hacking = lru_cache(maxsize=4)(Hacking)
_chart = lru_cache(maxsize=5000)(Chart)
_hacker = lru_cache(maxsize=20_000)(Hacker)


@lru_cache(maxsize=100)
def _sheet(id: str, edge: int, **dice: int) -> Sheet:
    return Sheet(id, dice, edge)


def _lost(scene: Scene, person: Person, me: Persona, *, counted: bool) -> int:
    """The dice that wounds cost, and earlier actions where they are `counted`."""
    return wounds(person, me) + (min(me.actions, scene.most_actions) if counted else 0)


class Attackers:
    """The party on a run, or the intruders in a defence."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self._places = [(each.id, each, scene.place[each.id]) for each in scene.hackers]
        self._guards = [(each, scene.place[each.id]) for each in scene.guards]
        # Most of a team is as it was a move ago.
        self._described = lru_cache(maxsize=50_000)(self._describe)
        self._ready = lru_cache(maxsize=5000)(self._have_actions)
        self._drawn = lru_cache(maxsize=5000)(self._draw)

    def tactics(self) -> Hacking:
        scene = self.scene
        team = tuple(_sheet(each.id, each.edge, **each.dice) for each in scene.hackers)
        # In a defence, teamwork is the party's.
        teamwork = scene.teamwork and not scene.defence
        briefing = Briefing(team, bool(scene.rounds), scene.legwork, teamwork, scene.parting_shot)
        tests = (
            test_for(deed, scene.node[id].equipment if id in scene.in_sight else None)
            for deed, id in scene.goals
        )
        return _hacking(briefing, tuple(tests))

    def known(self, state: State) -> Team:
        people, ready = state.people, self._ready(state.initiative_pass, state.acted)
        busy, threats = any(ready), []
        for _, person, place in self._places:
            me = people[place]
            threat = self._threat(state, person, me) if me.seen_by else None
            busy = busy or bool(threat and not threat.at_home)
            threats.append(threat)
        if not busy:
            return WAITING
        found, done, down = state.found, state.done, state.wireless_off
        if state.rebooting:
            down = down.union(node for node, _ in state.rebooting)
        hackers = [
            self._described(id, people[place], found, done, down) for id, _, place in self._places
        ]
        return Team(tuple(hackers), ready, tuple(threats))

    def _have_actions(self, initiative_pass: int, acted: frozenset[str]) -> tuple[bool, ...]:
        return tuple(
            initiative_pass <= each.passes and each.id not in acted for each in self.scene.hackers
        )

    def _threat(self, state: State, person: Person, me: Persona) -> Threat | None:
        id, ice = person.id, facing_ice(self.scene, state, me)
        for guard, place in reversed(self._guards):
            him = state.people[place]
            if him.at == (me.at or id) and id in him.seen_by and not out(guard, him):
                lost = _lost(self.scene, person, me, counted=bool(me.at))
                return Threat(ice, guard.id, not me.at, False, lost)
        return Threat(ice, "", False, me.located, 0) if ice else None

    def _describe(
        self,
        who: str,
        me: Persona,
        found: frozenset[str],
        done: frozenset[tuple[str, str]],
        down: frozenset[str],
    ) -> Hacker | None:
        scene, person = self.scene, self.scene.person[who]
        if out(person, me):
            return None
        banned = NO_BANS
        if scene.legwork:
            most = scene.most_actions
            banned = frozenset((id, min(most, bans(scene, me, who, id))) for id in scene.node)
        return _hacker(
            _lost(scene, person, me, counted=True),
            edge_left(person, me) > 0,
            me.pushing,
            me.help,
            me.assisted,
            banned,
            self._drawn(who, me.access, found, done, down),
        )

    def _draw(
        self,
        who: str,
        access: Counts,
        found: frozenset[str],
        done: frozenset[tuple[str, str]],
        down: frozenset[str],
    ) -> Chart:
        scene, me = self.scene, Persona(access=access)
        known = scene.in_sight | found
        jobs = (
            None
            if (deed, id) in done
            else Job(
                deed,
                id if id in known else "",
                test_for(deed, scene.node[id].equipment if id in known else None),
                tuple(node for node in route if node in known) if scene.signposts else BLIND,
            )
            for (deed, id), route in zip(scene.goals, scene.routes[who], strict=True)
        )
        # Entries first, so that a blind search, which starts from the end, goes deep.
        reach = sorted(
            (id for id in known - down if in_reach(scene, me, who, id)),
            key=lambda id: (id not in scene.entries[who], id),
        )
        return _chart(tuple(jobs), access, tuple(reach), down & known)


def watch(scene: Scene, state: State) -> Watch:
    spotted = [
        (each.id, her)
        for each in scene.hackers
        if (her := persona(scene, state, each.id)).seen_by and not out(each, her)
    ]
    held = sorted({node for _, her in spotted for node, level in her.access if level == READ})
    attacks, switches = [], []
    for guard in scene.guards if spotted else ():
        me = persona(scene, state, guard.id)
        for id, her in spotted:
            if not legality.attack(scene, state, guard.id, id):
                lost = _lost(scene, guard, me, counted=not her.at)
                attacks.append((Command(guard.id, "attack", (id,)), guard.dice[COMBAT] - lost))
        switches += [
            Command(guard.id, "wireless-off", (node,))
            for node in held
            if not legality.wireless_off(scene, state, guard.id, node)
        ]
    return Watch(tuple(attacks), tuple(switches))
