"""A game's entries, with what undo and redo make of them."""

from collections import Counter
from collections.abc import Iterator
from itertools import dropwhile, islice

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
        group = self._about.get(place) or self._done[-1]
        command, shown = self.entries[group[0]].command, self._shown(group)
        if entry.seat != GM:
            self._moves[entry.seat] += 1
        elif command:
            first_sight = shown[-1:] == [place] and not self._shown(group[:-1])
            mover = END.verb if command == END else command.actor
            self._moves[mover] += first_sight or bool(shown and place in self._about)

    def _shown(self, group: Group) -> Group:
        """The entries of a group that players may see so far."""
        return list(dropwhile(lambda place: self.entries[place].held, group[::-1]))[::-1]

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
        goes_on = since < len(self.entries) and self.entries[since].kind == "reply"
        while goes_on and seat != GM and since and self.entries[since - 1].held:
            since -= 1
        groups = reversed(list(self._backwards(since)))
        return [line for group in groups for line in self._lines(rules, seat, group)]

    def latest(self, rules: Rules, seat: str, count: int) -> list[tuple[Line, ...]]:
        """The lines of the last actions that a seat can see, the newest action first."""
        told = (self._lines(rules, seat, group) for group in self._backwards(0))
        return list(islice(map(tuple, filter(None, told)), count))

    def _backwards(self, since: int) -> Iterator[Group]:
        """Each action with its replies, and each undo or redo by itself."""
        group: Group = []
        for place in reversed(range(since, len(self.entries))):
            if place in self._about:
                yield [place]
            elif self.entries[place].kind == "reply":
                group = [place, *group]
            else:
                yield [place, *group]
                group = []
        if group:
            yield group

    def last_move(self, seat: str) -> Command | None:
        """The seat's own latest command, or for the GM any character's."""
        commands = (self.entries[group[0]].command for group in reversed(self._done))
        return next(
            (c for c in commands if c and c.actor not in ("", GM) and seat in (GM, c.actor)), None
        )

    def story(self, rules: Rules, seat: str) -> list[Line]:
        """The story without what was undone."""
        return [line for group in self._done for line in self._lines(rules, seat, group)]

    def _lines(self, rules: Rules, seat: str, group: Group) -> list[Line]:
        if seat != GM and not (group := self._shown(group)):
            return []
        entry = self.entries[group[0]]
        if about := self._about.get(group[0]):
            # A seat that saw nothing of an action sees nothing of its undoing.
            if not (told := self._lines(rules, seat, about)):
                return []
            ended = self.entries[about[0]].command == END
            first = f"the end of the {rules.end_name or rules.round_name}" if ended else told[0]
            secret = all(span.secret for line in told for span in line.spans)
            text = f"{'Undone' if entry.kind == 'undo' else 'Redone'}: {first}"
            return [Line((Span(text, "ruling", secret),))]
        told = lines(
            rules, (event for place in group for event in self.entries[place].events), seat
        )
        ruled = entry.kind == "action" and entry.command and entry.command.actor == GM
        if ruled and told and told[0].spans[0].tone != "heading":
            told[0] = told[0]._replace(ruling=True)
        return [line._replace(undone=True) for line in told] if group[0] in self._struck else told
