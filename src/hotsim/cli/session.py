"""Playing in the terminal: at a prompt, or from lines on standard input."""

import sys

from rich.text import Text

import hotsim
from hotsim.cli.board import show_board, show_lines, show_moves, status
from hotsim.cli.output import console, errors, table
from hotsim.cli.progress import progress_line
from hotsim.cli.streams import input_lines
from hotsim.core.commands import END
from hotsim.core.errors import CommandError, HotsimError, IllegalCommandError, StorageError
from hotsim.core.events import GM
from hotsim.core.grammar import first_word, require_short, without_comment
from hotsim.core.ruleset import Rules
from hotsim.core.text import fold, quoted, suggest
from hotsim.table.game import Game
from hotsim.table.reading import reply_to, rulings_of
from hotsim.table.screen import moves, screen

WORDS = {
    "undo": "Take back the last action.",
    "redo": "Do it again, with the same dice.",
    "board": "Show the board in full.",
    "log": "Show everything that has happened.",
    "odds": "The odds from here. 'odds best' knows every secret.",
    "advise": "Rank the legal moves by their chance of success.",
    "help": "What is legal now. Also 'help NAME', and 'help gm' for rulings.",
    "quit": "Leave. The game is already saved.",
}
RECENT = 5


def seat_named(rules: Rules, name: str | None) -> str:
    seat, characters = fold(name or GM), rules.scene.character
    if seat != GM and seat not in characters:
        raise HotsimError(
            f"--as: nobody here is called {quoted(name)}. {suggest(seat, characters)}"
        )
    return seat


def run(game: Game, reader: str) -> int:
    """The exit status."""
    session = Session(game, reader)
    with game.store:
        for lines in reversed(game.log.latest(game.rules, reader, RECENT)):
            show_lines(lines)
        show_board(screen(game, reader), prose=True)
        session.show_awaited()
        # A prompt needs both ends: on Windows it cannot be drawn into a file or a pipe.
        at_prompt = sys.stdin.isatty() and sys.stdout.isatty()
        refused = session.converse() if at_prompt else session.follow_script()
    if reader == GM and game.store.path:
        console.print(f"Saved. Go on with: hotsim resume {game.id}", style="dim")
    return 2 if refused else 0


class Session:
    """Whoever types has the GM's authority. All that is printed is for `reader`."""

    def __init__(self, game: Game, reader: str) -> None:
        self.game, self.reader = game, reader

    def follow_script(self) -> bool:
        refused, entries = False, len(self.game.log.entries)
        for number, text in enumerate(input_lines(), 1):
            if fold(line := without_comment(text)) in ("quit", "exit"):
                break
            try:
                require_short(text)
                self.decline_before(line)
                self.do(line)
            except StorageError:
                raise
            except HotsimError as error:
                refused = True
                errors.print(f"line {number}: {self.explain(line, error)}", soft_wrap=True)
        if self.reader != GM or len(self.game.log.entries) > entries:
            show_board(screen(self.game, self.reader), prose=False)
        return refused

    def converse(self) -> bool:
        from prompt_toolkit import PromptSession

        from hotsim.cli.completion import Commands

        game = self.game
        words = {"end": "Close the round.", GM: "Make a ruling."} | WORDS
        prompt: PromptSession[str] = PromptSession(
            completer=Commands(game, self.reader, words),
            bottom_toolbar=self.toolbar,
            reserve_space_for_menu=6,
        )
        if example := next(iter(moves(game, self.reader)), None):
            console.print(f"Try '{example.text}'. Add '= FACES' for real dice, or type 'help'.")
        while True:
            self.pass_unseen()
            try:
                line = without_comment(prompt.prompt("> "))
                if fold(line) in ("quit", "exit"):
                    return False
                before = screen(game, self.reader)
                self.do(line)
                after = screen(game, self.reader)
                if (after.clock, after.outcome) != (before.clock, before.outcome):
                    show_board(after, prose=False)
            except HotsimError as error:
                errors.print(self.explain(line, error))
            except KeyboardInterrupt:
                console.print("Stopped. Type 'quit' to leave.", style="dim")
            except EOFError:
                return False

    def toolbar(self) -> str:
        now = screen(self.game, self.reader)
        meters = [
            f"{card.id} " + " ".join(f"{each.label.lower()} {each.reading}" for each in card.meters)
            for card in (*now.view.nodes, *now.view.party)
            if any(meter.value for meter in card.meters) and not card.secret
        ]
        return " | ".join([f" {now.clock}", now.awaited or status(now), *meters])

    def do(self, line: str) -> None:
        word, rest = first_word(line)
        game, reader = self.game, self.reader
        if word == "help":
            self.help(fold(rest))
        elif word == "board":
            show_board(screen(game, reader), prose=True)
        elif word == "log":
            show_lines(game.lines(reader))
        elif word == "odds":
            self.odds(rest)
        elif word == "advise":
            self.advise()
        elif word == GM and first_word(rest)[0] == "load":
            since = len(game.log.entries)
            game.replace_scene(hotsim.load(first_word(rest)[1].strip("'\"")))
            show_lines(game.lines(reader, since))
        elif word:
            show_lines(game.submit(line, reader=reader))
            self.show_awaited()

    def decline_before(self, line: str) -> None:
        """A script cannot see a question coming, so a new command gives it the usual answer."""
        game = self.game
        while (ask := game.moment.ask_for(GM)) and ask.options and not reply_to(ask, line):
            actor, rest = first_word(line)
            is_verb = actor in game.rules.scene.character and first_word(rest)[0] in game.rules.verb
            if not (is_verb or actor in (GM, END.verb)):
                return
            self.do(ask.options[0])

    def pass_unseen(self) -> None:
        """A player's prompt cannot show what only the GM is asked, so that gets the usual reply."""
        while self.reader != GM and self.game.moment.held and (ask := self.game.moment.ask_for(GM)):
            self.do(ask.options[0] if ask.options else "roll")

    def explain(self, line: str, error: HotsimError) -> str:
        if self.reader != GM and first_word(line)[0] == GM:
            return "The GM's ruling was refused."
        return str(error)

    def show_awaited(self) -> None:
        if awaited := self.game.awaited(self.reader):
            console.print(awaited, style="bold yellow", soft_wrap=not console.is_terminal)

    def odds(self, tactics: str) -> None:
        from hotsim.cli.odds import show_odds

        if self.reader != GM:
            raise IllegalCommandError("The odds would give away secrets, so only the GM sees them.")
        with progress_line() as progress:
            found = hotsim.odds(self.game, tactics or "sensible", progress=progress)
        show_odds(self.game.rules, found)

    def advise(self) -> None:
        from hotsim.cli.odds import show_advice

        if awaited := self.game.awaited(self.reader):
            raise IllegalCommandError(awaited)
        if self.reader == GM:
            with progress_line() as progress:
                advice = hotsim.advise(self.game, progress)
            show_advice(advice)
        elif self.game.moment.hints:
            console.print(f"A sensible party would now play: {hotsim.hint(self.game)}")
        else:
            raise IllegalCommandError("Hints are off. The GM can allow them with: gm hints on")

    def help(self, topic: str) -> None:
        rules = self.game.rules
        if topic == GM:
            usages = [(verb.usage, verb.help) for verb in rulings_of(rules).values()]
            for usage, about in (*usages, ("load FILE", "Take up changes made to a scene file.")):
                console.print(Text.assemble((f"gm {usage}", "cyan"), f"\n    {about}"))
            return
        if topic in rules.verb:
            console.print(f"CHARACTER {rules.verb[topic].usage}", style="cyan")
        elif topic and topic not in rules.scene.character:
            topics = [*rules.scene.character, *rules.verb, GM]
            raise CommandError(f"There is no help on {quoted(topic)}. {suggest(topic, topics)}")
        self.show_awaited()
        show_moves(self.game, self.reader, topic)
        if not topic:
            rows = [("= FACES", "After a command: the dice you rolled, like = 17."), *WORDS.items()]
            console.print(table(("", ""), [(Text(word, "cyan"), about) for word, about in rows]))
