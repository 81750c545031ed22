"""An objective's entries in words: for the GM, or as much as assessing tells the players."""

import re
from collections.abc import Iterable, Iterator

from hotsim.core.text import counted, listed, title
from hotsim.rulesets.sf1e.objectives import Effect, Line, Objective
from hotsim.rulesets.sf1e.scene import Scene
from hotsim.rulesets.sf1e.state import State, dc_to_resolve, progress_of

ROOT = "DCs to resolve drop by 20, and assessing always succeeds."
DATA = "Its contents can be studied, copied, changed, forged or deleted."
SHELL = "A fake shell: its links are fakes unless it is exposed or Process beats the DC by 5."
LOST, HIDDEN, NOTHING = "The scene is lost.", "Starts hidden.", "It goes off."


def signed(number: int) -> str:
    return f"{'–' if number < 0 else '+'} {abs(number)}"


def spell_line(line: Line, base: int | None = None) -> str:
    dc = signed(line.adjust) if base is None else base + line.adjust
    return f"{title(line.skill)} (DC {dc}, {counted(line.successes, 'success')})"


def spell_lines(objective: Objective, base: int | None = None) -> str:
    joint = ", " if objective.needs == "all" else " or "
    return joint.join(spell_line(line, base) for line in objective.resolve)


def sentence(text: str) -> str:
    return text if not text or text.rstrip("\"'’”)")[-1:] in ".!?" else f"{text}."


class Wording:
    """`state` is given for the players, who are told no name that they have not seen."""

    def __init__(self, scene: Scene, state: State | None) -> None:
        self.scene, self.state = scene, state

    def names(self, ids: Iterable[str]) -> str:
        return listed(dict.fromkeys(map(self.name, ids)))

    def name(self, id: str) -> str:
        label = self.scene.objective[id].label
        if self.state:
            return label if progress_of(self.scene, self.state, id).seen else "something unseen"
        # A stat block has to say which one it means, and where the sentence ends.
        namesakes = sum(each.label.lower() == label.lower() for each in self.scene.played)
        return label if namesakes == 1 and re.fullmatch(r"[\w '’-]+", label) else id

    def effect(self, effect: Effect) -> Iterator[str]:
        whom = "every lead hacker" if effect.everyone else "one lead hacker"
        if effect.text:
            yield sentence(effect.text)
        if effect.damage:
            halved = f", halved by a {title(effect.save)} check" if effect.save else ""
            yield f"Deals {effect.damage} to {whom}{halved}."
        if effect.eject:
            yield f"Ejects {whom}."
        if effect.dcs:
            yield f"DCs to resolve {'rise' if effect.dcs > 0 else 'drop'} by {abs(effect.dcs)}."
        if effect.remove:
            yield f"Removes {self.names(effect.remove)}."
        if effect.spawn:
            most = f", up to {effect.up_to} in all" if effect.up_to > 1 else ""
            yield f"Spawns {self.names([effect.spawn])}{most}."
        if effect.lose:
            yield LOST

    def firing(self, objective: Objective) -> Iterator[str]:
        if objective.template == "counterhacker":
            yield (
                f"A counterhacker deals 2d6 + {'CR' if self.state else self.scene.challenge} to "
                "one lead hacker, halved by a Process check, and may attack, infect, repair or "
                "trace."
            )
            if not self.state:
                yield f"Prefers to {objective.tactic}."
        yield from self.effect(objective.fired_effect)
        if objective.repeat:
            yield f"Starts again at {objective.repeat}."

    def success(self, objective: Objective) -> Iterator[str]:
        yield from self.effect(objective.success)
        if objective.template == "root-access":
            yield ROOT
        if objective.holds_data:
            yield DATA
        if objective.links:
            yield (
                "Opens a way further in." if self.state else f"Opens {self.names(objective.links)}."
            )
        for task in objective.tasks:
            check = f"{title(task.skill)} (DC {signed(task.adjust)})"
            yield f"Allows {task.label} (modify: {task.id}) with {check}."

    def special(self, objective: Objective) -> Iterator[str]:
        scene, state = self.scene, self.state
        if objective.special:
            yield sentence(objective.special)
        if objective.template == "fake-shell":
            if state is None:
                yield SHELL
            elif progress_of(scene, state, objective.id).searched:
                yield "A fake shell, now exposed."
        if objective.hidden and state is None:
            yield HIDDEN
        if objective.template == "wipe":
            yield (
                f"After {counted(objective.failures, 'failed check')} to resolve anything, it "
                f"wipes {self.names(objective.targets) or 'every module'}: –5 to resolve at "
                "once, and gone when the next phase ends."
            )
        if objective.guards:
            yield f"Fires if {self.names([objective.guards])} is resolved first."
            yield from () if objective.countdown else self.firing(objective)


def entries(
    scene: Scene, objective: Objective, state: State | None = None
) -> Iterator[tuple[str, str]]:
    """Labels and texts. With a `state` they are the players', as things stand."""
    words, base, countdown = Wording(scene, state), None, objective.countdown
    if state:
        base = dc_to_resolve(scene, state, objective.id) if scene.show_dcs else None
        countdown = str(progress_of(scene, state, objective.id).countdown)
    yield "Resolve", spell_lines(objective, base)
    if objective.support:
        yield "Support", ", ".join(map(title, objective.support))
    if objective.countdown:
        yield f"Countdown ({countdown})", " ".join(words.firing(objective)) or NOTHING
    for label, parts in (("Success", words.success), ("Special", words.special)):
        if text := " ".join(parts(objective)):
            yield label, text
