"""Completing a command, a word at a time, from what is legal now."""

from collections.abc import Collection, Iterator

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from hotsim.core.events import GM
from hotsim.core.grammar import choices
from hotsim.core.text import fold
from hotsim.table.game import Game
from hotsim.table.reading import names_for, rulings_of
from hotsim.table.screen import moves


class Commands(Completer):
    def __init__(self, game: Game, seat: str, others: dict[str, str]) -> None:
        """`others` are the session's own words, with their help."""
        self.game, self.seat, self.others = game, seat, others

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        *before, begun = document.text_before_cursor.split(" ")
        for word, about in self.next_words([fold(word) for word in before if word]).items():
            if word.startswith(fold(begun)):
                yield Completion(f"{word} ", -len(begun), word, about)

    def next_words(self, said: list[str]) -> dict[str, str]:
        game, place = self.game, len(said)
        if said[:1] == [GM]:
            return self._ruling(said[1:]) if self.seat == GM else {}
        found: dict[str, str] = {}
        for move in moves(game, self.seat):
            words = move.text.split()
            if words[:place] == said and len(words) > place:
                last = move.hint if len(words) == place + 1 else ""
                found.setdefault(
                    words[place], game.rules.verb[move.verb].help if place == 1 else last
                )
        if said:
            return found
        if (ask := game.moment.ask_for(self.seat)) and self.seat in (GM, ask.seat):
            found = dict.fromkeys(ask.options or ("roll",), "")
        return found | self.others

    def _ruling(self, said: list[str]) -> dict[str, str]:
        rules, rulings = self.game.rules, rulings_of(self.game.rules)
        if not said:
            return {name: verb.help for name, verb in rulings.items()}

        def names(kind: str) -> Collection[str]:
            return names_for(rules, self.game.position, kind, secrets=True)

        args = rulings[said[0]].args if said[0] in rulings else ()
        if after := next((arg for arg in args if arg.keyword == said[-1]), None):
            return dict.fromkeys(choices(after, names), after.name)
        plain = [arg for arg in args if arg.required]
        if len(said) <= len(plain):
            arg = plain[len(said) - 1]
            return dict.fromkeys(choices(arg, names), arg.name)
        return {
            word: arg.name
            for arg in args[len(plain) :]
            for word in ([arg.keyword] if arg.keyword else choices(arg, names))
            if word not in said
        }
