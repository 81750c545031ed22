"""A game: an append-only log. Each command is checked, carried out and stored, in that order."""

import json
import secrets
from collections.abc import Iterator, Sequence
from textwrap import shorten
from typing import Any, Self

from hotsim.core.commands import END, START, Command
from hotsim.core.errors import DiceError, IllegalCommandError, StaleError
from hotsim.core.events import DISPLAY, GM, GM_ONLY, Event
from hotsim.core.grammar import first_word
from hotsim.core.ruleset import Outcome, Position, Rules, Standing
from hotsim.core.snapshot import restore, snapshot
from hotsim.core.text import fold, listed
from hotsim.formats.scenes import load
from hotsim.table.action import Action
from hotsim.table.live import LivePlay, WaitingError
from hotsim.table.log import Log
from hotsim.table.reading import read, reply_to, require_legal, rulings_of
from hotsim.table.records import Ask, Entry, Moment, Pending, Reply, TypedFaces
from hotsim.table.store import Store
from hotsim.table.words import Line, words

STALE = "The game moved on before that arrived, so it was not done."
# A GM who rolls real dice is asked this at the end of a player's action that needed none of them.
GO_ON = Ask(seat=GM, about=Event("go-on", GM_ONLY, {}), options=("continue",))


class Game:
    def __init__(self, store: Store, id: int) -> None:
        """Resume a stored game."""
        self.store, self.id = store, id
        self.seed = store.seed(id)
        self._scenes: dict[int, Rules] = {}
        self.log = Log()
        # Players who have chosen real dice on their own phone. That is no ruling, so is not logged.
        self.real_dice: set[str] = set()
        self.catch_up()

    @classmethod
    def new(
        cls, rules: Rules, store: Store | None = None, seed: int | None = None, typed: bool = False
    ) -> Self:
        """With no store, the game lives in memory. With `typed`, every roll is asked for."""
        store = store or Store(None)
        seats = (GM, *rules.scene.character) if typed else ()
        with store.transaction():
            id = store.add_game(rules, str(secrets.randbits(128) if seed is None else seed))
            game = cls(store, id)
            game._scenes[0] = rules
            game._stand(Moment(state=snapshot(rules, rules.blank()), typing=seats))
            game._record(*game._attempt(GM, START, (), None))
        return game

    def catch_up(self) -> None:
        """Read whatever has been stored since this game was last looked at."""
        if entries := self.store.entries(self.id, len(self.log.entries)):
            for entry in entries:
                self.log.append(entry)
            self._stand(self.store.moment(self.id, len(self.log.entries) - 1))

    def _stand(self, moment: Moment, state: Any = None) -> None:
        if moment.scene not in self._scenes:
            self._scenes[moment.scene] = load(self.store.scene(self.id, moment.scene))
        self.moment, self.rules = moment, self._scenes[moment.scene]
        self._scenes = {moment.scene: self.rules}
        state = restore(self.rules, moment.state) if state is None else state
        self.position = Position(state, moment.round, frozenset(moment.acted))

    @property
    def outcome(self) -> Outcome | None:
        return self.moment.outcome

    def standing(self) -> Standing:
        return Standing(self.position, self.log.history(), self.outcome)

    def lines(self, seat: str = GM, since: int = 0) -> list[Line]:
        return self.log.lines(self.rules, seat, since)

    def paused(self, seat: str) -> bool:
        """Whether a seat can see that play is closed, or waiting."""
        return self.moment.closed or bool(self.awaited(seat))

    def legal_moves(self, seat: str = GM) -> Iterator[Command]:
        """What the characters are offered now, as a seat sees it. `end` is always legal too."""
        if not self.paused(seat):
            for command in self.rules.menu(self.position.state):
                if self.rules.step(command)[2] not in self.position.acted:
                    yield command

    def submit(
        self, line: str, seat: str = GM, *, reader: str | None = None, revision: int | None = None
    ) -> list[Line]:
        """Carry out a line for a seat, and return what `reader` (that seat by default) is told.

        On any error, nothing has changed. `revision` is the seat's, when it made the command.
        """
        reader = seat if reader is None else reader
        self.catch_up()
        if revision is not None and revision != self.log.revision(seat):
            raise StaleError(STALE)
        since, word = len(self.log.entries), fold(line)
        if word in ("undo", "redo"):
            self._require(seat, GM)
            self._step(word)
        else:
            self._record(*self._attempt(seat, *self._meaning(line, seat, reader)))
        return self.lines(reader, since)

    def dice_for(self, line: str, seat: str) -> Ask | None:
        """The roll that faces after this line would be for, if the seat may give any."""
        command, replies, _ = self._meaning(line, seat, seat)
        try:
            # Other dice than the real ones, so that looking ahead tells nothing.
            _, moment, _ = self._attempt(seat, command, replies, (), seed="rehearsal")
        except (IllegalCommandError, DiceError):
            return None
        return moment.pending.ask if moment.pending and moment.pending.faces is None else None

    def _meaning(
        self, line: str, seat: str, reader: str
    ) -> tuple[Command, Sequence[Reply], TypedFaces]:
        if pending := self.moment.pending:
            found = reply_to(pending.ask, line) if seat in (GM, pending.ask.seat) else None
            if found is None:
                raise IllegalCommandError(self.awaited(reader) or STALE)
            reply, faces = found
            faces = pending.faces if faces is None else faces
            return pending.command, (*pending.replies, reply), faces
        self._require_open()
        if fold(line) == "roll" or line.lstrip().startswith("="):
            raise IllegalCommandError(
                "No roll is waiting. Put the dice after a command, like: = 17"
            )
        actor = first_word(line)[0]
        if actor in (GM, END.verb) or actor in self.rules.scene.character:
            self._require(seat, GM if actor == END.verb else actor)
        command, faces = read(self.rules, self.position, line, secrets=reader == GM)
        require_legal(self.rules, self.position, command)
        return command, (), faces

    def _require_open(self) -> None:
        if self.moment.pending or self.moment.closed:
            raise IllegalCommandError(
                self.awaited(GM) or "This scene is closed. The GM can 'undo' to open it again."
            )

    def replace_scene(self, rules: Rules) -> None:
        """A ruling: play on with this scene, keeping the progress of whatever has the same id."""
        self.catch_up()
        self._require_open()
        command = Command(GM, "scene", (json.dumps(rules.scene.written()),))
        self._record(*self._attempt(GM, command, (), None))

    def awaited(self, seat: str) -> str:
        """What play is waiting for, in words for this seat."""
        if not (ask := self.moment.ask_for(seat)):
            return ""
        who = "the GM" if ask.seat == GM else self.rules.scene.character[ask.seat].label
        if seat not in (GM, ask.seat):
            return f"Waiting for {who}."
        replies = listed(ask.options, "or") if ask.options else "'= FACES', or 'roll'"
        return f"Waiting for {who}. {words(self.rules, ask.about)} (Answer {replies}.)"

    def _require(self, seat: str, owner: str) -> None:
        if seat not in (GM, owner):
            raise IllegalCommandError(
                "Only the GM can do that." if owner == GM else "You can act only as yourself."
            )

    def _step(self, way: str) -> None:
        place = self.log.undo_target() if way == "undo" else self.log.redo_target()
        if place is None:
            raise IllegalCommandError(f"There is nothing to {way}.")
        entry = Entry(kind="undo" if way == "undo" else "redo", seat=GM)
        self._record(entry, self.store.moment(self.id, place))

    def _attempt(
        self, seat: str, command: Command, given: Sequence[Reply], faces: TypedFaces, seed: str = ""
    ) -> tuple[Entry, Moment, Action]:
        moment, pending = self.moment, self.moment.pending
        roller = pending.ask.seat if pending and pending.faces is None else command.actor or GM
        play = LivePlay(
            # Undo adds to the log, so it never rewinds the dice.
            f"{seed or self.seed} {self.log.actions + (not pending)}",
            {character.id: character.label for character in self.rules.scene.party},
            given,
            faces,
            roller,
            seat,
            (*moment.typing, *self.real_dice),
            moment.bonuses,
        )
        action = Action(self.rules, moment, self.position.state, play)
        # If only some actions waited for the GM's dice, the wait would show who is being watched.
        must_wait = seat != GM and GM in moment.typing
        # A held stop that the GM began leaves the players' screens as they were.
        shown = moment.ask_for(DISPLAY) if seat == GM else None
        try:
            self._run(action, command)
            play.finish()
            if must_wait:
                raise WaitingError(GO_ON)
            after = action.result()
        except WaitingError as waiting:
            stopped = Pending(
                command=command,
                ask=waiting.ask,
                replies=tuple(play.replies),
                told=len(play.events),
                faces=play.faces,
                cover=GO_ON if must_wait else shown,
            )
            after = moment.model_copy(update={"pending": stopped})
            action.rules, action.state = self.rules, self.position.state
        entry = Entry(
            kind="reply" if pending else "action",
            seat=seat,
            command=command,
            replies=tuple(play.replies[len(pending.replies) if pending else 0 :]),
            events=tuple(play.events[pending.told if pending else 0 :]),
            held=after.held,
        )
        return entry, after, action

    def _run(self, action: Action, command: Command) -> None:
        if command == START and self.rules.scene.description:
            action.play.tell("text", text=self.rules.scene.description)
        if command.actor != GM:
            action.run(command)
            return
        verb, before = rulings_of(self.rules)[command.verb], action.verdicts()
        text = "The scene is edited." if verb.name == "scene" else verb.spell(command)
        action.play.tell("ruling", GM_ONLY, text=shorten(text, 200))
        if command.verb in self.rules.ruling:
            action.run(command)
        else:
            verb.do(action, *command.args)
        action.reconsider(before, self.moment)

    def _record(self, entry: Entry, moment: Moment, action: Action | None = None) -> None:
        """Stored first: if that fails, nobody has been told and nothing has changed."""
        edited = action.rules if action and action.rules is not self.rules else None
        place = len(self.log.entries)
        if edited:
            moment = moment.model_copy(update={"scene": place})
        self.store.append(self.id, place, entry, moment, edited)
        if edited:
            self._scenes[place] = edited
        self.log.append(entry)
        self._stand(moment, action.state if action else None)
