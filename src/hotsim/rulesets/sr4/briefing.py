"""What each side knows, gathered for `sensible`. No secret may pass through here."""

from functools import lru_cache

from hotsim.core.commands import Command
from hotsim.rulesets.sr4 import legality
from hotsim.rulesets.sr4.scene import Scene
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
    Briefing,
    Chart,
    Hacker,
    Hacking,
    Job,
    Sheet,
    Team,
    Watch,
)


class Hackers:
    """The party on a run, or the intruders in a defence."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        # Most of a team is as it was a move ago.
        self._hacker = lru_cache(maxsize=50_000)(self._describe)
        self._chart = lru_cache(maxsize=5000)(self._draw)

    def tactics(self) -> Hacking:
        scene = self.scene
        team = tuple(Sheet(each.id, each.dice, each.edge) for each in scene.hackers)
        # In a defence, teamwork is the party's.
        teamwork = scene.teamwork and not scene.defence
        briefing = Briefing(team, bool(scene.rounds), scene.legwork, teamwork, scene.parting_shot)
        tests = (
            test_for(deed, scene.node[id].equipment if id in scene.in_sight else None)
            for deed, id in scene.goals
        )
        return Hacking(briefing, tuple(tests))

    def known(self, state: State) -> Team:
        scene, people, team = self.scene, state.people, []
        down = state.wireless_off
        if state.rebooting:
            down = down.union(node for node, _ in state.rebooting)
        for each in scene.hackers:
            id = each.id
            me, foe, ice = people[scene.place[id]], "", False
            if me.seen_by:
                ice = facing_ice(scene, state, me)
                for guard in scene.guards:
                    him = people[scene.place[guard.id]]
                    if id in him.seen_by and him.at == (me.at or id) and not out(guard, him):
                        foe = guard.id
            ready = state.initiative_pass <= each.passes and id not in state.acted
            team.append(self._hacker(id, me, ready, ice, foe, state.found, state.done, down))
        return tuple(team)

    def _describe(
        self,
        who: str,
        me: Persona,
        ready: bool,
        ice: bool,
        foe: str,
        found: frozenset[str],
        done: frozenset[tuple[str, str]],
        down: frozenset[str],
    ) -> Hacker | None:
        scene, person, most = self.scene, self.scene.person[who], self.scene.most_actions
        if out(person, me):
            return None
        targets = scene.node if scene.legwork else ()
        return Hacker(
            ready,
            min(me.actions, most),
            wounds(person, me),
            edge_left(person, me),
            me.pushing,
            me.help,
            me.assisted,
            frozenset((node, min(most, bans(scene, me, who, node))) for node in targets),
            not me.at,
            me.located,
            ice,
            foe,
            self._chart(who, me.access, found, done, down),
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
        return Chart(tuple(jobs), access, tuple(reach), down & known)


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
                lost = wounds(guard, me) + (0 if her.at else min(me.actions, scene.most_actions))
                attacks.append((Command(guard.id, "attack", (id,)), guard.dice[COMBAT] - lost))
        switches += [
            Command(guard.id, "wireless-off", (node,))
            for node in held
            if not legality.wireless_off(scene, state, guard.id, node)
        ]
    return Watch(tuple(attacks), tuple(switches))
