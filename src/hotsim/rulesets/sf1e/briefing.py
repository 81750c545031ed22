"""What the players know, gathered for `sensible`. No secret may pass through here."""

from functools import lru_cache
from math import ceil

from hotsim.core.asides import changes
from hotsim.rulesets.sf1e.agenda import Danger, Outlook, Sight, Way
from hotsim.rulesets.sf1e.crew import Briefing
from hotsim.rulesets.sf1e.goals import looks_met
from hotsim.rulesets.sf1e.insights import Insights
from hotsim.rulesets.sf1e.objectives import Objective
from hotsim.rulesets.sf1e.party import Character
from hotsim.rulesets.sf1e.rows import row
from hotsim.rulesets.sf1e.scene import LEAVE, RESOLVE, Scene
from hotsim.rulesets.sf1e.state import (
    NONE,
    Hacker,
    Progress,
    State,
    being_erased,
    computer_is_down,
    is_gone,
    is_open,
    is_understood,
    scored,
)
from hotsim.rulesets.sf1e.tables import PROCESS, ROOT_SHIFT, STUDY, SUBSKILLS
from hotsim.rulesets.sf1e.tactics import Known

# How often an objective has a line in each subskill, and a second success to get there.
LIKELY = {"hack": 0.85, "process": 0.7, "deceive": 0.35}
AGAIN = 0.3
# What an objective that nobody has assessed is taken to need.
USUAL_CHECKS = 2

# Equal outlooks are one object, so that comparing them costs nothing.
_shared_outlook = lru_cache(20_000)(Outlook)


@lru_cache(5000)
def _roughly(sheet: Character, hacker: Hacker) -> Hacker:
    """As much of a persona as the tactics read. Damage counts only by the quarter."""
    quarters = 4 * hacker.damage // sheet.most_cp
    return Hacker(
        damage=ceil(quarters * sheet.most_cp / 4),
        computer_damage=hacker.computer_damage if computer_is_down(sheet, hacker) else 0,
        out=hacker.out,
        weak=hacker.weak if quarters == 1 else "",
        spread=hacker.spread,
        decoys_made=min(1, hacker.decoys_made),
        infected=hacker.infected,
        resolve_spent=hacker.resolve_spent,
    )


@changes
def _primed(insights: Insights) -> frozenset[tuple[str, str]]:
    return frozenset((who, id) for who, id, _ in insights)


class Players:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.skills = {skill for character in scene.party for skill in character.skills}
        self._alone = len(scene.leads) == 1
        self._outlook = changes(self._look)
        self._sight = lru_cache(20_000)(self._see)
        self._hackers = changes(self._size_up)

    def briefing(self) -> Briefing:
        scene = self.scene
        party = tuple((seat, scene.party[seat]) for seat in scene.playing.values())
        return Briefing(party, scene.base_dc if scene.show_dcs else None, LEAVE in scene.goal)

    def known(self, state: State) -> Known:
        hackers = self._hackers(state.hackers)
        # Only a lone lead has minor actions to spare for the +1.
        primed = _primed(state.insights) if self._alone else NONE
        return Known(hackers, state.turns, state.aids, primed, self._outlook(state.objectives))

    def _size_up(self, hackers: tuple[Hacker, ...]) -> tuple[Hacker, ...]:
        return row(map(_roughly, self.scene.party, hackers))

    def _look(self, objectives: tuple[Progress, ...]) -> Outlook:
        scene = self.scene
        seen = frozenset(id for id, place in scene.place.items() if objectives[place].seen)
        sights = (
            self._sight(each.id, progress, seen, being_erased(scene, objectives, each.id))
            for each, progress in zip(scene.played, objectives, strict=True)
            if progress.seen and not is_gone(progress)
        )
        root = any(objectives[place].resolved for place in scene.roots)
        deeper = not scene.wanted <= seen
        return _shared_outlook(tuple(filter(None, sights)), deeper, ROOT_SHIFT * root)

    def _see(self, id: str, progress: Progress, seen: frozenset[str], erased: bool) -> Sight | None:
        objective = self.scene.objective[id]
        deeds = [g.deed for g in self.scene.goals if g.id == id and not looks_met(g, progress)]
        tasks = [deed for deed in deeds if deed != RESOLVE]
        if not (is_open(progress) or deeds):
            return None
        sight = Sight(
            id,
            wanted=bool(deeds),
            resolved=progress.resolved,
            assessed=is_understood(progress),
            searched=progress.searched and bool(deeds) and not progress.resolved,
            erased=erased,
            later=0 if progress.resolved else len(tasks),
        )
        if progress.resolved:
            ways = tuple(
                Way(deed, PROCESS)
                if deed == STUDY
                else Way(deed, objective.task[deed].skill, objective.task[deed].adjust)
                for deed in tasks
            )
            sight = sight._replace(ways=() if progress.clearing else ways, checks=len(ways))
        elif progress.assessed:
            sight = self._assessed(sight, objective, progress, seen)
        else:
            return self._guessed(sight, objective, progress)
        return sight._replace(support=frozenset(filter(objective.supported_by, self.skills)))

    def _guessed(self, sight: Sight, objective: Objective, progress: Progress) -> Sight:
        """From the party's own rolls, and from what it has seen the objective do."""
        won: dict[str, int] = {
            subskill: scored(objective, progress, subskill) for subskill in SUBSKILLS
        }
        ways = tuple(
            Way(subskill, subskill, likely=AGAIN if won[subskill] else LIKELY[subskill])
            for subskill in SUBSKILLS
            if subskill not in progress.useless
        )
        danger = Danger.NONE
        if progress.erasing:
            danger = Danger.ERASING
        elif progress.fired and objective.template == "counterhacker":
            # It has shown what it is, and the usual one takes two of Deceive or of Hack.
            danger = Danger.HURTS
            ways = tuple(
                way._replace(likely=AGAIN if way.word == PROCESS else 1 + won[way.word])
                for way in ways
            )
        return sight._replace(
            ways=ways,
            checks=max(1, USUAL_CHECKS - sum(won.values())),
            leads_on=not progress.fired,
            danger=danger,
        )

    def _assessed(
        self, sight: Sight, objective: Objective, progress: Progress, seen: frozenset[str]
    ) -> Sight:
        ways = tuple(
            Way(line.skill, line.skill, line.adjust, line.successes - won)
            for line, won in zip(objective.resolve, progress.successes, strict=True)
            if won < line.successes
        )
        counts, either = [way.successes for way in ways], objective.needs == "any"
        return sight._replace(
            ways=ways,
            either=either,
            checks=min(counts) if either else sum(counts),
            leads_on=bool(objective.links or objective.success.spawn),
            danger=self._danger(objective, progress, seen),
            countdown=progress.erasing or progress.countdown,
            guards=objective.guards if objective.guards in seen else None,
        )

    def _danger(self, objective: Objective, progress: Progress, seen: frozenset[str]) -> Danger:
        effect, wanted = objective.fired_effect, self.scene.wanted

        def matters(ids: tuple[str, ...]) -> bool:
            return any(id not in seen or id in wanted for id in ids) or bool(ids and wanted - seen)

        if objective.template == "wipe" and matters(self.scene.wipes[objective.id]):
            if progress.erasing:
                return Danger.ERASING
            return Danger.WIPE if progress.failures < objective.failures else Danger.NONE
        if not progress.countdown:
            return Danger.NONE
        if effect.lose or effect.eject or matters(effect.remove):
            return Danger.FATAL
        if effect.damage or objective.template == "counterhacker":
            return Danger.HURTS
        return Danger.GROWS if effect.spawn or effect.dcs > 0 else Danger.NOISE
