"""The board: the objectives, the personas, and the goal."""

from collections.abc import Iterator
from itertools import chain, repeat

from hotsim.core.dice import sum_of
from hotsim.core.events import GM
from hotsim.core.fields import Thing
from hotsim.core.text import counted, listed, title
from hotsim.core.views import Card, Fact, Link, Meter, View, status_of
from hotsim.rulesets.sf1e.actions import in_words
from hotsim.rulesets.sf1e.advice import suggestion
from hotsim.rulesets.sf1e.checks import modifier
from hotsim.rulesets.sf1e.configuring import too_late
from hotsim.rulesets.sf1e.entries import entries, spell_lines
from hotsim.rulesets.sf1e.goals import looks_met
from hotsim.rulesets.sf1e.objectives import Objective
from hotsim.rulesets.sf1e.party import Character
from hotsim.rulesets.sf1e.personas import malfunctions
from hotsim.rulesets.sf1e.scene import LEAVE, Scene
from hotsim.rulesets.sf1e.state import (
    Progress,
    State,
    being_erased,
    connected,
    dc_to_resolve,
    hacker_of,
    is_gone,
    is_open,
    progress_of,
    resolve_points,
    scored,
)
from hotsim.rulesets.sf1e.tables import DATA_TASKS, STUDY, SUBSKILLS, spell_spread


class Board:
    def __init__(self, scene: Scene, state: State, seat: str) -> None:
        self.scene, self.state, self.seat, self.gm = scene, state, seat, seat == GM

    def view(self) -> View:
        scene = self.scene
        shown = [id for id in scene.objective if self.gm or self.progress(id).seen]
        links = tuple(
            Link(id, other)
            for id in shown
            for other in dict.fromkeys(scene.brought_by(id) if self.gm else self.opened(id))
            if other in shown and other != id
        )
        nodes = tuple(self.objective(scene.objective[id]) for id in shown)
        party = tuple(map(self.character, scene.party))
        return View(self.summary(), (), nodes, links, party, (self.goal(),))

    def progress(self, id: str) -> Progress:
        return progress_of(self.scene, self.state, id)

    def opened(self, id: str) -> tuple[str, ...]:
        """Players learn where a link leads by going through it."""
        progress = self.progress(id)
        through = progress.resolved and not progress.clearing
        known = (each for each in self.scene.guards[id] if self.progress(each).assessed)
        return (*(self.scene.objective[id].links if through else ()), *known)

    def summary(self) -> str:
        scene = self.scene
        if not self.gm:
            return f"Base DC {scene.base_dc}" if scene.show_dcs else ""
        return f"{scene.rating}, base DC {scene.base_dc}"

    def notes(self, thing: Thing) -> list[Fact]:
        return [Fact(thing.notes, secret=True)] if self.gm and thing.notes else []

    def objective(self, objective: Objective) -> Card:
        scene, state, progress = self.scene, self.state, self.progress(objective.id)
        status, tone = status_of(
            (progress.removed, "gone", "bad"),
            (is_gone(progress), "deleted", "plain"),
            (not progress.present, "not here yet", "plain"),
            (being_erased(scene, state.objectives, objective.id), "being erased", "bad"),
            (progress.resolved, "resolved", "good"),
            (bool(progress.erasing), "erasing", "bad"),
            (progress.fired, "has fired", "bad"),
            (not progress.assessed, "not assessed", "plain"),
        )
        # The GM's printed sheet needs boxes for what is still to come.
        counting = is_open(progress) or (self.gm and status == "not here yet")
        return Card(
            objective.id,
            objective.label,
            objective.kind if self.gm or progress.assessed else "objective",
            status,
            tone,
            objective.description,
            tuple(self.meters(objective, progress)) if counting else (),
            (*self.facts(objective, progress), *self.notes(objective)),
            secret=not progress.seen,
        )

    def meters(self, objective: Objective, progress: Progress) -> Iterator[Meter]:
        if not (self.gm or progress.assessed):
            for subskill in SUBSKILLS:
                if won := scored(objective, progress, subskill):
                    yield Meter(title(subskill), won, None, "good")
            return
        secret = not progress.assessed
        for line, won in zip(objective.resolve, chain(progress.successes, repeat(0)), strict=False):
            yield Meter(title(line.skill), won, line.successes, "good", secret)
        if progress.countdown:
            yield Meter("Countdown", progress.countdown, None, "bad", secret, falls=True)
        if objective.template == "wipe":
            yield Meter("Failures", progress.failures, objective.failures, "bad", secret)

    def facts(self, objective: Objective, progress: Progress) -> Iterator[Fact]:
        scene, state = self.scene, self.state
        if self.gm and progress.fake:
            yield Fact("A fake: it counts for nothing.", secret=True)
        if is_gone(progress):
            return
        if self.gm or progress.assessed:
            theirs = dict(entries(scene, objective, state)) if progress.assessed else {}
            for label, text in entries(scene, objective) if self.gm else theirs.items():
                if label == "Resolve" and self.gm:
                    text = spell_lines(objective, dc_to_resolve(scene, state, objective.id))
                if not progress.resolved or label in ("Success", "Special"):
                    yield Fact(f"{label}: {text}", text not in theirs.values())
        if progress.searched and objective.template != "fake-shell":
            yield Fact("Searched for hidden countermeasures.")
        if progress.useless:
            yield Fact(f"Tried for nothing: {listed(map(title, sorted(progress.useless)))}")
        if progress.done:
            yield Fact(f"Done: {listed(sorted(progress.done))}")

    def character(self, character: Character) -> Card:
        scene, state, who = self.scene, self.state, character.id
        hacker, turn = hacker_of(scene, state, who), state.turns[scene.seat[who]]
        penalty = malfunctions(character, hacker)
        status, tone = status_of(
            (bool(hacker.out), hacker.out, "bad"),
            (who not in scene.playing, "sitting out", "plain"),
            (hacker.infected, "infected", "bad"),
            (bool(penalty), "malfunctioning", "bad"),
        )
        meters = [
            Meter("CP", character.most_cp - hacker.damage, character.most_cp, "good", falls=True)
        ]
        if computer := character.computer:
            hp = computer.most_hp - hacker.computer_damage
            meters.append(Meter("Computer HP", hp, computer.most_hp, falls=True))
        if character.resolve_points or hacker.resolve_spent:
            meters.append(Meter("Resolve Points", resolve_points(character, hacker), falls=True))
        if hacker.decoys:
            meters.append(Meter("Decoys", hacker.decoys, falls=True))
        left = [
            counted(count, name)
            for count, name in (
                (turn.majors, "major action"),
                (turn.minors, "minor action"),
                (turn.free_assess, "free assess"),
            )
            if count
        ]
        lines = [
            ", ".join(f"{title(s)} {sum_of(modifier(hacker, character, s)):+}" for s in SUBSKILLS),
            ", ".join(f"{title(skill)} {bonus:+}" for skill, bonus in character.skills.items()),
            connected(scene, state, who)
            and f"Still has: {listed(left) or 'nothing'}"
            + (f", at {turn.penalty}" if turn.penalty else ""),
            self.seat == who
            and not too_late(scene, state, who)
            and f"Can still configure, with modifiers that add up to {character.limit}",
            penalty and f"Malfunction: {penalty}",
            hacker.traced and "Located by a trace",
            *(
                f"+{bonus} to {in_words(scene, deed)} (aid)"
                for deed, bonus in sorted(state.aids)
                if deed[0] == who
            ),
            *(
                f"+1 to resolve {scene.objective[id].label} for {counted(phases, 'phase')}"
                for assessor, id, phases in sorted(state.insights)
                if assessor == who
            ),
        ]
        facts = [Fact(line) for line in lines if line]
        better = suggestion(scene, character) if self.gm and character.leads else None
        if better and better != (hacker.spread or character.persona.spread):
            facts.append(Fact(f"Persona to suit this scene: {spell_spread(better)}", secret=True))
        role = f"supports {scene.character[character.lead].label}" if character.lead else "lead"
        return Card(
            who,
            character.label,
            role,
            status,
            tone,
            character.description,
            tuple(meters),
            (*facts, *self.notes(character)),
        )

    def goal(self) -> Card:
        scene, facts, deeper = self.scene, [], False
        for goal in scene.goals:
            objective, progress = scene.objective[goal.id], self.progress(goal.id)
            deeper |= not progress.seen
            if self.gm or progress.seen:
                usual = goal.deed in ("resolve", STUDY, *DATA_TASKS)
                deed = title(goal.deed) if usual else f"{objective.task[goal.deed].label} on"
                done = ": done" if looks_met(goal, progress) else ""
                fake = ", on a fake" if self.gm and done and progress.fake else ""
                facts.append(Fact(f"{deed} {objective.label}{done}{fake}", not progress.seen))
        if deeper and not self.gm:
            facts.append(Fact("Find what you came for, deeper in the system"))
        if LEAVE in scene.goal:
            facts.append(Fact("Then leave"))
        return Card("+goal", "Goal", "goal", facts=tuple(facts))
