"""A game's entries, with what undo and redo make of them."""

from collections import Counter
from itertools import islice

from hotsim.core.commands import END, Command
from hotsim.core.events import GM
from hotsim.core.ruleset import Rules
from hotsim.table.records import Entry
from hotsim.table.words import Line, Span, lines

# The places in the log of one action and its replies. Undo takes back the whole of it.
Group = list[int]


class Log:
    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.actions = 0
        self._done: list[Group] = []
        self._undone: list[Group] = []
        # For each undo and redo, the group that it was about.
        self._about: dict[int, Group] = {}
        self._struck: set[int] = set()
        self._moves: Counter[str] = Counter()

    def append(self, entry: Entry) -> None:
        place = len(self.entries)
        self.entries.append(entry)
        if entry.kind == "action":
            self.actions += 1
            self._done.append([place])
            self._undone.clear()
        elif entry.kind == "reply":
            self._done[-1] = [*self._done[-1], place]
            self._undone.clear()
        elif entry.kind == "undo":
            self._about[place] = self._done.pop()
            self._undone.append(self._about[place])
            self._struck.update(self._about[place])
        else:
            self._about[place] = self._undone.pop()
            self._done.append(self._about[place])
            self._struck.difference_update(self._about[place])
        self._count_move(self.entries[self._about[place][0]] if place in self._about else entry)

    def _count_move(self, entry: Entry) -> None:
        if entry.command == END and entry.kind == "action":
            self._moves[END.verb] += 1
        elif entry.kind == "reply" and entry.seat != GM:
            self._moves[entry.seat] += 1
        elif entry.kind == "action" and entry.command:
            self._moves[entry.command.actor] += 1

    def revision(self, seat: str) -> int:
        """A number that changes when a command made on an older screen should be refused.

        A player's counts only their own moves and each `end`: it must tell nothing of the GM's
        secret work, and two players may act at once.
        """
        return len(self.entries) if seat == GM else self._moves[seat] + self._moves[END.verb]

    def undo_target(self) -> int | None:
        """The entry whose moment undo would bring back."""
        return self._done[-2][-1] if len(self._done) > 1 else None

    def redo_target(self) -> int | None:
        return self._undone[-1][-1] if self._undone else None

    def history(self) -> list[Command]:
        """The party's commands that stand."""
        commands = (self.entries[group[0]].command for group in self._done[1:])
        return [command for command in commands if command and command.actor != GM]

    def lines(self, rules: Rules, seat: str, since: int = 0) -> list[Line]:
        places = range(since, len(self.entries))
        return [line for place in places for line in self._lines(rules, seat, place)]

    def latest(self, rules: Rules, seat: str, count: int) -> list[tuple[Line, ...]]:
        """The lines of the last entries that a seat can see, the newest entry first."""
        told = (self._lines(rules, seat, place) for place in reversed(range(len(self.entries))))
        return list(islice(map(tuple, filter(None, told)), count))

    def last_move(self, seat: str) -> Command | None:
        """The seat's own latest command, or for the GM any character's."""
        commands = (self.entries[group[0]].command for group in reversed(self._done))
        return next(
            (c for c in commands if c and c.actor not in ("", GM) and seat in (GM, c.actor)), None
        )

    def story(self, rules: Rules, seat: str) -> list[Line]:
        """The story without what was undone."""
        places = (place for group in self._done for place in group)
        return [line for place in places for line in self._lines(rules, seat, place)]

    def _lines(self, rules: Rules, seat: str, place: int) -> list[Line]:
        entry = self.entries[place]
        if group := self._about.get(place):
            # A seat that saw nothing of an action sees nothing of its undoing.
            told = [line for each in group for line in self._lines(rules, seat, each)]
            if not told:
                return []
            first = "the end of the round" if self.entries[group[0]].command == END else told[0]
            secret = all(span.secret for line in told for span in line.spans)
            text = f"{'Undone' if entry.kind == 'undo' else 'Redone'}: {first}"
            return [Line((Span(text, "ruling", secret),))]
        told = lines(rules, entry.events, seat)
        ruled = entry.kind == "action" and entry.command and entry.command.actor == GM
        if ruled and told and told[0].spans[0].tone != "heading":
            told[0] = told[0]._replace(ruling=True)
        return [line._replace(undone=True) for line in told] if place in self._struck else told
