"""The commands that `best` has to weigh. Whatever is left out can never help."""

from collections.abc import Iterable

from hotsim.core.commands import Command
from hotsim.rulesets.sf1e.legality import is_wasted
from hotsim.rulesets.sf1e.objectives import Objective
from hotsim.rulesets.sf1e.scene import LEAVE, RESOLVE, Scene
from hotsim.rulesets.sf1e.state import Hacker, Progress, State, is_open, resolve_points
from hotsim.rulesets.sf1e.system import fools
from hotsim.rulesets.sf1e.tables import (
    DECEIVE,
    DELETE,
    HACK,
    PROCESS,
    STUDY,
    SUBSKILLS,
    full_spreads,
)


def useful(
    scene: Scene,
    commands: Iterable[Command],
    hackers: tuple[Hacker, ...],
    objectives: tuple[Progress, ...],
    alerted: bool,
) -> list[Command]:
    """Legal or not, since that turns on what is left of the phase."""
    stakes = Stakes(scene, State(hackers, (), objectives, alerted=alerted))
    return [each for each in commands if stakes.helps(*each)]


class Stakes:
    """What can still change the outcome."""

    def __init__(self, scene: Scene, state: State) -> None:
        self.scene, self.state = scene, state
        self.progress = dict(zip(scene.objective, state.objectives, strict=True))
        unfinished = [
            each
            for each, now in zip(scene.played, state.objectives, strict=True)
            if not now.removed
            and (not now.resolved or now.clearing or now.fake or fools(each, now))
        ]
        self.hunted = any(
            each.template == "counterhacker" or each.effect.hits or each.success.hits
            for each in unfinished
        )
        self.timers = {each.id for each in unfinished if self.threatens(each)}
        # Failing on purpose can start a wipe, which may be what the party wants.
        spared = scene.wanted - {id for id, d in scene.goals if d == DELETE}
        any_will_do = any(not spared.issuperset(ids) for ids in scene.wipes.values())
        matter = [each for each in unfinished if any_will_do or self.matters(each)]
        self.matter = {each.id for each in matter}
        used = {PROCESS} | {line.skill for each in matter for line in each.resolve}
        used |= {
            scene.objective[id].task[deed].skill
            for id, deed in scene.goals
            if deed not in (RESOLVE, STUDY)
        }
        if self.hunted or any_will_do:
            used |= {*SUBSKILLS}
        used |= {DECEIVE} if self.timers else set()
        used |= {HACK} if any(each.infected for each in state.hackers) else set()
        self.used = [place for place, subskill in enumerate(SUBSKILLS) if subskill in used]

    def threatens(self, objective: Objective) -> bool:
        now = self.progress[objective.id]
        if not objective.countdown or (is_open(now) and not (now.countdown or now.fake)):
            return False
        return objective.harms or not self.state.alerted

    def matters(self, objective: Objective) -> bool:
        scene, id = self.scene, objective.id
        return (
            id in scene.wanted
            or id in self.timers
            or objective.template in ("wipe", "root-access")
            or bool(objective.links or objective.guards or scene.guards[id])
            or objective.success.acts
            or self.progress[id].fake
        )

    def helps(self, who: str, verb: str, args: tuple[str, ...]) -> bool:
        scene, state = self.scene, self.state
        if verb == "aid":
            lead, action, target, detail, skill = args
            if skill and not scene.objective[target].supported_by(skill):
                return False
            return action == "recalibrate" or self.helps(lead, action, (target, detail))
        match verb:
            case "resolve":
                return args[0] in self.matter and not is_wasted(scene, state, verb, args)
            case "assess":
                return args[0] in self.matter and self.gains_by_looking(who, args[0])
            case "blend":
                running = [id for id in self.timers if self.progress[id].countdown]
                return args[0] in running if args[0] else bool(running)
            case "modify":
                return args[:2] in scene.goals
            case "study":
                return (args[0], STUDY) in scene.goals
            case "decoy":
                return self.hunted
            case "recalibrate":
                return self.improves(who, tuple(map(int, args)))
            case "leave":
                in_danger = self.hunted or state.hackers[scene.seat[who]].infected
                return LEAVE in scene.goal or (
                    in_danger and who in scene.leads and len(scene.leads) > 1
                )
        return verb not in ("configure", "lead", "support")

    def gains_by_looking(self, who: str, id: str) -> bool:
        """Best play knows the entries, so it looks only for the +1, or to uncover something."""
        scene, now = self.scene, self.progress[id]
        if now.fake or fools(scene.objective[id], now):
            return True
        character, hacker = scene.character[who], self.state.hackers[scene.seat[who]]
        can_resolve = character.leads or resolve_points(character, hacker) > 0
        return can_resolve or any(not self.progress[each].seen for each in scene.guards[id])

    def improves(self, who: str, spread: tuple[int, ...]) -> bool:
        """Whether it raises a subskill that is still used, and wastes no point on another."""
        character = self.scene.character[who]
        now = self.state.hackers[self.scene.seat[who]].spread or character.persona.spread
        if all(spread[each] <= now[each] for each in self.used):
            return False
        return len(self.used) == len(SUBSKILLS) or not any(
            all(other[each] >= spread[each] for each in self.used)
            and any(other[each] > spread[each] for each in self.used)
            for other in full_spreads(character.limit)
        )
