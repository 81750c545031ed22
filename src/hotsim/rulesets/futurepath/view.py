"""The board: the system's stages and tasks, the party's progress, and the administrator."""

from collections.abc import Iterator

from hotsim.core.events import GM
from hotsim.core.fields import Thing
from hotsim.core.text import counted, listed, title
from hotsim.core.views import Card, Fact, Link, Meter, View, status_of
from hotsim.rulesets.futurepath.actions import reading
from hotsim.rulesets.futurepath.admin import latest_total
from hotsim.rulesets.futurepath.checks import admin_dice
from hotsim.rulesets.futurepath.jobs import FAILED, Job, inside
from hotsim.rulesets.futurepath.party import Character
from hotsim.rulesets.futurepath.scene import Scene
from hotsim.rulesets.futurepath.skill import dice_of
from hotsim.rulesets.futurepath.state import (
    UNTIL_REPAIRED,
    Alarm,
    State,
    at_work,
    barred,
    count_of,
    dc_of,
    is_done,
    stay_in_dc,
    watched,
)
from hotsim.rulesets.futurepath.tables import FACTS, SITE_NAMES
from hotsim.rulesets.futurepath.tasks import Cipher, Device, Junction, Message, ShipTask, Task, Work
from hotsim.rulesets.futurepath.viruses import EFFECTS

# For each action: what its target is, and what that is once the action is done.
WORDS = {
    "find": ("file", "found"),
    "disable": ("device", "disabled"),
    "enable": ("device", "enabled"),
    "control": ("device", "held"),
    "overload": ("junction", "destroyed"),
    "manipulate": ("data", "altered"),
    "decrypt": ("cipher", "read"),
    "encrypt": ("message", "encrypted"),
    "assist": ("ship function", "assisted"),
}


def node_id(job: Job) -> str:
    return job.target or f"+{job.verb}"


def goal_wording(goal: tuple[Job, ...]) -> str:
    return goal[0].wording if len(goal) == 1 else "plant a virus"


def blast(junction: Junction) -> str:
    return f"Blast {junction.damage} within {junction.radius} feet, Reflex DC {junction.reflex}"


class Board:
    def __init__(self, scene: Scene, state: State, seat: str) -> None:
        self.scene, self.state, self.gm = scene, state, seat == GM
        self.hacker = self.gm or scene.crew is None or seat in scene.crew
        self.defender = self.gm or bool(seat and seat == scene.admin_player)

    def view(self) -> View:
        scene, state = self.scene, self.state
        stages = scene.jobs[: len(scene.layers)]
        tasks = [job for job in scene.jobs if self.hacker and self.on_the_map(job)]
        links = [
            Link(node_id(stages[job.stage - 1 - (job in stages)]), node_id(job))
            for job in (*stages[1:], *tasks)
            if job.stage
        ]
        clocks = (Meter("Rounds until restart", state.down, None, "good", falls=True),) * (
            state.down > 0
        )
        return View(
            self.summary(),
            clocks,
            (*map(self.stage, stages), *map(self.task, tasks)),
            tuple(links),
            tuple(map(self.character, scene.party)),
            (*self.goals(), *self.alarm(), *self.admin(), *self.viruses()),
        )

    def on_the_map(self, job: Job) -> bool:
        """What the scene does not name appears once it matters."""
        if job.side or job.verb not in WORDS or (job.hidden and not self.gm):
            return False
        return bool(job.target or self.state.progress[job.place] or job in self.scene.goals.jobs)

    def summary(self) -> str:
        scene = self.scene
        parts = [SITE_NAMES[scene.site]] if scene.layers else []
        parts += ["controls sensitive machinery"] * scene.machinery
        parts += ["under fire: no taking 10 or 20"] * scene.under_fire
        return ", ".join(parts).capitalize()

    def numbers(self, text: str) -> list[Fact]:
        shown = self.scene.show_dcs and self.hacker
        return [Fact(text, not self.scene.show_dcs)] if shown or self.gm else []

    def notes(self, thing: Thing | None) -> list[Fact]:
        return [Fact(thing.notes, secret=True)] if self.gm and thing and thing.notes else []

    def stage(self, job: Job) -> Card:
        scene, state, stage = self.scene, self.state, self.scene.layers[job.stage - 1]
        status, tone = status_of(
            (state.down == UNTIL_REPAIRED, "wrecked", "good"),
            (bool(state.down), "down", "plain"),
            (self.hacker and max(state.depth) >= job.stage, "entered", "good"),
        )
        stay = stay_in_dc(scene, state, job.stage)
        facts = [Fact(f"{counted(job.rounds, 'round')} to enter")]
        facts += self.numbers(f"Enter DC {dc_of(state, job)}, stay in DC {stay}")
        for verb in ("infect", "crash"):
            first = next((each for each in scene.jobs if each.verb == verb), None)
            if first and first.stage == job.stage:
                facts += self.numbers(f"{title(verb)} DC {first.dc}")
        facts += [Fact("A backdoor is open")] * (self.hacker and at_work(state.infections).backdoor)
        return Card(
            node_id(job),
            job.label,
            f"{stage.security} security",
            status,
            tone,
            stage.description,
            facts=(*facts, *self.notes(stage)),
        )

    def task(self, job: Job) -> Card:
        scene, state, thing = self.scene, self.state, job.thing
        assert isinstance(thing, Task)
        (kind, finished), done = WORDS[job.verb], is_done(state, job)
        count = state.progress[job.place]
        status, tone = status_of(
            (f"control {job.target}" in state.held, "controlled", "good"),
            (done, finished, "good"),
            (count == FAILED, "failed for good", "bad"),
        )
        if isinstance(thing, Message):
            kind = f"{thing.complexity.replace('-', ' ')} {kind}"
        elif isinstance(thing, ShipTask):
            kind = f"{kind}: {title(thing.function)}"
        facts = []
        if not done:
            facts.append(Fact(f"{title(job.verb)}: {counted(job.rounds, 'round')}"))
            facts += self.numbers(f"DC {job.dc}")
        if job.after and not is_done(state, scene.job[job.after]):
            facts.append(Fact(f"First {scene.job[job.after].wording}"))
        label = "Rounds held" if job.verb == "control" else "Successes"
        meters = (Meter(label, max(0, count), job.successes, "good"),) * (job.successes > 1)
        facts += (*self.details(job, done), *self.notes(thing))
        return Card(
            node_id(job), job.label, kind, status, tone, thing.description, meters, tuple(facts),
            secret=job.hidden,
        )  # fmt: skip

    def details(self, job: Job, done: bool) -> Iterator[Fact]:
        thing = job.thing
        if isinstance(thing, Work) and thing.result and (done or self.gm):
            yield Fact(thing.result, not done)
        if isinstance(thing, Device) and thing.hold:
            switch = self.scene.job[f"{'disable' if thing.enabled else 'enable'} {job.target}"]
            yield Fact("Running" if thing.enabled != is_done(self.state, switch) else "Off")
        if isinstance(thing, Junction) and thing.damage and self.gm:
            yield Fact(blast(thing), secret=True)
        if isinstance(thing, Cipher):
            false = job.key in self.state.misread
            if done:
                yield Fact(reading(thing, not false))
            if self.gm and done:
                yield Fact(f"That reading is {'FALSE' if false else 'true'}", secret=True)
            if self.gm and thing.text:
                yield Fact(f"It really says: {thing.text}", secret=True)

    def character(self, character: Character) -> Card:
        scene, state, who = self.scene, self.state, character.id
        if who == scene.admin_player:
            return Card(who, character.label, status="administrator", text=character.description)
        if not self.hacker:
            return Card(who, character.label, text=character.description)
        depth, doing = state.depth[scene.seat[who]], state.doing[scene.seat[who]]
        where = f"in {inside(scene.layers[depth - 1].label)}" if depth else ""
        status, tone = status_of(
            (barred(scene, state, who), "denied", "bad"),
            (bool(depth), where if scene.stages else "inside", "good"),
            (character.fighting, "fighting", "plain"),
        )
        meters = []
        if doing:
            job = scene.job[doing.job]
            time = max(job.time(doing.take), doing.left + 1)
            label = f"{job.action.doing} {inside(job.label)}"
            label += f", taking {doing.take}" if doing.take else ""
            meters.append(Meter(label, time - doing.left, time, falls=True))
        if damage := count_of(state.record.wounds, who):
            meters.append(Meter("Damage", damage, tone="bad"))
        facts = [Fact(f"Computer Use {dice_of(scene.skill[who])}")]
        facts += [Fact("Needs no stay-in rolls")] * (who in state.waived)
        facts += [Fact("Disadvantage on this system")] * watched(scene, state, who)
        if viruses := scene.repertoire[who]:
            facts.append(Fact(f"Viruses: {listed(each.label for each in viruses)}"))
        # It may be from a secret roll.
        if self.gm and (total := latest_total(state, who)) is not None:
            facts.append(Fact(f"Latest total {total}", secret=True))
        facts += self.notes(character)
        return Card(
            who, character.label, "", status, tone, character.description, (*meters,), (*facts,)
        )

    def goals(self) -> Iterator[Card]:
        goals = [
            (goal, hidden)
            for goal in self.scene.goals.all
            if not (hidden := any(job.hidden for job in goal)) or self.gm
        ]
        if goals and self.hacker:
            met = [any(is_done(self.state, job) for job in goal) for goal, _ in goals]
            facts = (
                Fact(f"{'Done' if done else 'To do'}: {goal_wording(goal)}", hidden)
                for (goal, hidden), done in zip(goals, met, strict=True)
            )
            meter = Meter("Met", sum(met), len(met), "good")
            yield Card("+goals", "Goals", meters=(meter,), facts=tuple(facts))

    def alarm(self) -> Iterator[Card]:
        if self.state.alarm:
            suspect = self.scene.character.get(self.state.suspect)
            facts = (Fact(f"Raised by {suspect.label}"),) if suspect else ()
            yield Card("+alarm", "Alarm", "", "raised", "bad", facts=facts)

    def admin(self) -> Iterator[Card]:
        scene, state = self.scene, self.state
        if not (scene.admin and self.defender):
            return
        status, tone = status_of(
            (state.alarm is Alarm.ANSWERED, "acts this round", "bad"),
            (state.alarm is Alarm.JUST_RAISED, "acts next round", "bad"),
        )
        facts = [Fact(f"Computer Use {admin_dice(scene, state)}")] if self.gm else []
        for each in scene.party:
            known = [
                words for fact, words in FACTS.items() if (each.id, fact) in state.record.facts
            ]
            facts += [Fact(f"Knows {each.label}'s {listed(known)}")] * bool(known)
        facts += [Fact(scene.admin.notes, secret=True)] * bool(self.gm and scene.admin.notes)
        secret = not (scene.admin_player or state.alarm)
        yield Card(
            "+admin",
            scene.admin_name,
            "administrator",
            status,
            tone,
            facts=(*facts,),
            secret=secret,
        )

    def viruses(self) -> Iterator[Card]:
        for virus in self.state.infections:
            if self.hacker or (self.defender and virus.found):
                facts = [Fact(EFFECTS[effect].text) for effect in virus.effects]
                facts += [Fact(f"Strength {virus.strength}")] * (virus.strength > 1)
                facts.append(Fact(f"DC {virus.dc} to find and to remove"))
                if self.gm and virus.found:
                    facts.append(Fact("The administrator has found it", secret=True))
                status = "waiting" if virus.dormant else "running"
                yield Card(virus.id, virus.name, "virus", status, "good", facts=tuple(facts))
