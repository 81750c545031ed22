"""One command carried out: the rule itself, then the clock and the outcome around it."""

from typing import Any

from hotsim.core.commands import BEGIN_ROUND, START, Command
from hotsim.core.errors import InvalidCommandError, Path
from hotsim.core.events import GM, GM_ONLY
from hotsim.core.prep import Data
from hotsim.core.ruleset import OUT_OF_TIME, Outcome, Rules
from hotsim.core.snapshot import restore, snapshot
from hotsim.core.text import fold
from hotsim.formats.document import get
from hotsim.formats.paths import resolved, with_values
from hotsim.formats.scenes import load
from hotsim.table.live import LivePlay
from hotsim.table.records import Moment


class Action:
    """A working copy of the game. Nothing here is kept unless the whole command goes through."""

    def __init__(self, rules: Rules, moment: Moment, state: Any, play: LivePlay) -> None:
        self.rules, self.moment, self.state, self.play = rules, moment, state, play

    def update(self, **changes: Any) -> None:
        self.moment = self.moment.model_copy(update=changes)

    def run(self, command: Command) -> None:
        play = self.play
        play.turn_kept = play.round_ended = False
        do, arguments, spender = self.rules.step(command)
        self.state = do(self.rules.scene, self.state, play, *arguments)
        if spender:
            play.spend_turn(spender)
        self.update(acted=tuple(sorted({*self.moment.acted, *play.spent})))
        play.spent.clear()
        while play.edits:
            self.set(*play.edits.pop(0))
        ended = play.round_ended
        if ended:
            self.update(round=self.moment.round + 1, acted=())
        self.judge()
        if ended or command == START:
            play.tell("round", name=self.rules.round_name.capitalize(), round=self.moment.round)
            self.run(BEGIN_ROUND)

    def set(self, path: Path, value: object) -> None:
        scene = self.rules.scene
        self.edit(with_values(scene.written(), {resolved(scene, path): value}))

    def edit(self, data: Data) -> None:
        if fold(str(get(data, "ruleset"))) != self.rules.scene.ruleset:
            raise InvalidCommandError("A game cannot change its ruleset. Start a new one.")
        everyone_types = {GM, *self.rules.scene.character} <= set(self.moment.typing)
        saved, self.rules = snapshot(self.rules, self.state), load(data)
        if everyone_types:
            self.update(typing=tuple(sorted({GM, *self.rules.scene.character})))
        self.state = self.rules.after_edit(restore(self.rules, saved), self.play)

    def verdicts(self) -> tuple[Outcome | None, Outcome | None]:
        """The true outcome and the apparent one, as they would be judged afresh."""
        limit = self.rules.scene.rounds
        late = OUT_OF_TIME if limit and self.moment.round > limit else None
        true, apparent = self.rules.outcome(self.state), self.rules.apparent_outcome(self.state)
        return true or late, apparent or late

    def judge(self) -> None:
        """The first outcome stands, and play goes on."""
        outcome, apparent = self.verdicts()
        if apparent and not self.moment.apparent:
            self.update(apparent=apparent)
            self.play.tell("won" if apparent.won else "lost", reason=apparent.reason)
        if outcome and not self.moment.outcome:
            self.update(outcome=outcome)
            if outcome != apparent:
                kind = "really-won" if outcome.won else "really-lost"
                self.play.tell(kind, GM_ONLY, reason=outcome.reason)
            elif outcome.clean:
                self.play.tell("clean", GM_ONLY)

    def reconsider(self, before: tuple[Outcome | None, Outcome | None], kept: Moment) -> None:
        """A ruling that changes the verdict overturns an outcome from before it."""
        for field, was, now in zip(("outcome", "apparent"), before, self.verdicts(), strict=True):
            if getattr(kept, field) and (was and was.won) != (now and now.won):
                self.update(**{field: None})
        self.judge()

    def result(self) -> Moment:
        bonuses = {
            who: parts for who, parts in self.moment.bonuses.items() if who not in self.play.checked
        }
        self.update(state=snapshot(self.rules, self.state), bonuses=bonuses, pending=None)
        return self.moment
