"""Dice at the table: replayed from the log, typed by a player, or rolled."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from random import Random
from typing import Any

from hotsim.core.dice import Parts, Result, Throw, spell_parts, sum_of
from hotsim.core.errors import DiceError, IllegalCommandError, Path
from hotsim.core.events import EVERYONE, GM, GM_ONLY, Audience, Event
from hotsim.core.play import Play
from hotsim.table.records import ROLL_IT, Ask, Reply, TypedFaces


class WaitingError(Exception):
    def __init__(self, ask: Ask) -> None:
        self.ask = ask


class LivePlay(Play):
    """`replies` are used first, in order. `faces` go to the first new roll that is `roller`'s.

    Empty `faces` ask for that roll.
    """

    telling = True

    def __init__(
        self,
        seed: str,
        names: Mapping[str, str],
        replies: Sequence[Reply],
        faces: TypedFaces,
        roller: str,
        typist: str,
        typing: Sequence[str],
        bonuses: Mapping[str, Parts],
    ) -> None:
        self.seed, self.names, self.given = seed, names, replies
        self.faces, self.roller, self.typist = faces, roller, typist
        self.typing, self.bonuses = typing, bonuses
        self.replies: list[Reply] = []
        self.events: list[Event] = []
        self.checked: dict[str, str] = {}
        self.spent: set[str] = set()
        self.edits: list[tuple[Path, object]] = []
        self._rolls: Counter[tuple[str, str]] = Counter()

    def check(
        self,
        name: str,
        who: str,
        throw: Throw,
        parts: Parts,
        read: Callable[[int, int, Any], Any],
        against: Hashable,
        to: Audience = EVERYONE,
    ) -> Any:
        # A bonus is for one check, which keeps it when it is rolled again.
        bonus = self.bonuses.get(who, ()) if self.checked.setdefault(who, name) == name else ()
        result = self._roll(name, who, throw, (*parts, *bonus), to)
        if type(against) is int and not throw.counts_hits():
            self.tell("against", GM_ONLY, dc=against)
        return read(result.total, result.natural, against)

    def amount(
        self, name: str, who: str, throw: Throw, parts: Parts = (), to: Audience = EVERYONE
    ) -> int:
        return self._roll(name, who, throw, parts, to).total

    def _roll(self, name: str, who: str, throw: Throw, parts: Parts, to: Audience) -> Result:
        bonus, label = sum_of(parts), self.names.get(who, "The GM" if who == GM else who)
        seat = who if who in self.names and (to is None or who in to) else GM
        # A part with the roll's own name would only repeat it.
        shown = tuple(("" if part == name else part, value) for part, value in parts)
        # Each roll has a stream of its own, so that a secret roll does not shift the open ones.
        self._rolls[who, name] += 1
        random = Random(f"{self.seed} {who} {name} {self._rolls[who, name]}")
        rolled = Reply(words=tuple(map(str, throw.roll(random, bonus))), how="rolled")

        if (reply := self._replay(answer=False)) is None and rolled.words:
            theirs = self.faces is not None and self.roller in (who, GM)
            if theirs and self.typist not in (seat, GM):
                raise IllegalCommandError("That roll is secret, so leave out the dice.")
            if theirs and self.faces:
                reply, self.faces = Reply(words=self.faces, how="typed"), None
            elif theirs or seat in self.typing:
                self.faces = None if theirs else self.faces
                hits = throw.counts_hits()
                dice = throw.name(bonus) + ("" if hits else spell_parts(shown))
                about = Event("roll-wanted", (seat,), {"who": label, "name": name, "dice": dice})
                ask = Ask(seat=seat, about=about, sides=throw.sides(bonus), counts_hits=hits)
                raise WaitingError(ask)
        if reply is None or reply == ROLL_IT:
            reply = rolled

        result = throw.result(reply.words, bonus)
        self.replies.append(reply)
        working = throw.working(result, parts if throw.counts_hits() else shown)
        kind = "typed-roll" if reply.how == "typed" else "roll"
        self.tell(kind, to, who=label, name=name, working=working, total=result.total)
        if result.note:
            self.tell("roll-note", GM_ONLY, note=result.note)
        return result

    def choose(self, kind: str, who: str, options: tuple[str, ...], **seen: str | int) -> str:
        if len(options) == 1:
            return options[0]
        reply = self._replay(answer=True)
        if reply is None:
            raise WaitingError(Ask(seat=who, about=Event(kind, (who,), seen), options=options))
        if reply.words[0] not in options:
            raise _out_of_step()
        self.replies.append(reply)
        return reply.words[0]

    def _replay(self, *, answer: bool) -> Reply | None:
        if len(self.replies) >= len(self.given):
            return None
        reply = self.given[len(self.replies)]
        if answer != (reply.how == "answered"):
            raise _out_of_step()
        return reply

    def tell(self, kind: str, to: Audience = EVERYONE, /, **data: str | int) -> None:
        self.events.append(Event(kind, to, data))

    def spend_turn(self, who: str) -> None:
        if not self.turn_kept:
            self.spent.add(who)

    def edit(self, path: Path, value: object) -> None:
        self.edits.append((path, value))

    def finish(self) -> None:
        if self.faces is not None:
            raise DiceError("There is no roll to give faces for. Leave out the part from '='.")


def _out_of_step() -> IllegalCommandError:
    return IllegalCommandError("The rules have changed since this action began. Undo it and retry.")
