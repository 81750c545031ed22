"""Reading a typed line as a command, from the arguments that its verb declares."""

import re
from collections.abc import Callable, Collection, Mapping

from hotsim.core.commands import CHARACTER, END, NUMBER, TEXT, WORD, Arg, Command, Verb
from hotsim.core.errors import InvalidCommandError
from hotsim.core.events import GM
from hotsim.core.text import fold, plain, printable, quoted, suggest, whole_number

LONGEST_LINE = 20_000

# The names of each kind that whoever is typing may know.
Names = Callable[[str], Collection[str]]


class UnfinishedCommandError(InvalidCommandError):
    """A good start that stops short. `begun` holds the arguments so far."""

    def __init__(self, message: str, begun: Command) -> None:
        super().__init__(message)
        self.begun = begun


def first_word(line: str) -> tuple[str, str]:
    """The first word, folded, and the rest of the line as it was typed."""
    word, *rest = line.split(maxsplit=1) or [""]
    return fold(word), "".join(rest)


def split_faces(line: str) -> tuple[str, tuple[str, ...] | None]:
    """Take `= 5 5 1` off the end of a line."""
    command, equals, faces = line.partition("=")
    return command.strip(), tuple(re.findall(r"[^\s,]+", plain(faces))) if equals else None


def require_short(line: str) -> None:
    if len(line) > LONGEST_LINE:
        raise InvalidCommandError(f"A command can be at most {LONGEST_LINE:,} characters long.")


def parse(
    line: str, verbs: Mapping[str, Verb], rulings: Mapping[str, Verb], names: Names
) -> Command:
    require_short(line)
    actor, rest = first_word(printable(line))
    if actor == END.verb:
        if rest:
            raise InvalidCommandError(f"'end' stands alone. Leave out {quoted(rest)}.")
        return END
    actors = [*names(CHARACTER), *([GM] if rulings else [])]
    if actor not in actors:
        if actor in verbs or actor in rulings:
            example = f"{actors[0] if actor in verbs else GM} {actor}"
            raise InvalidCommandError(f"Start with who acts, like: {example} ...")
        fix = suggest(actor, [*actors, END.verb])
        raise InvalidCommandError(f"Nobody here is called {quoted(actor)}. {fix}")
    known = rulings if actor == GM else verbs
    name, rest = first_word(rest)
    if name not in known:
        fault = f"There is no action called {quoted(name)}." if name else f"What does {actor} do?"
        raise InvalidCommandError(f"{fault} {suggest(name, known)}")
    return _arguments(actor, known[name], rest, names)


def _arguments(actor: str, verb: Verb, rest: str, names: Names) -> Command:
    usage = f"Write: {actor} {verb.usage}"
    values: list[str] = []
    passed_over: list[str] = []
    for arg in verb.args:
        word, after = first_word(rest)
        if arg.keyword and word == arg.keyword:
            rest = after
            word, after = first_word(rest)
        elif arg.keyword or not (arg.required or (word and _value(arg, word, names))):
            passed_over += [arg.keyword] if arg.keyword else choices(arg, names)
            values.append("")
            continue
        if not word:
            begun = Command(actor, verb.name, tuple(values))
            raise UnfinishedCommandError(f"The {arg.name} is missing. {usage}", begun)
        value, rest = (rest.strip(), "") if arg.kind == TEXT else (_value(arg, word, names), after)
        if not value:
            raise InvalidCommandError(_misfit(arg, word, names))
        values.append(value)
        passed_over = []
    if rest:
        fix = suggest(first_word(rest)[0], passed_over) if passed_over else usage
        raise InvalidCommandError(f"{quoted(rest)} does not fit here. {fix}")
    return Command(actor, verb.name, tuple(values))


def choices(arg: Arg, names: Names) -> Collection[str]:
    """The words that can fill an argument; none for one that is typed freely."""
    return names(arg.kind) if arg.named else arg.choices


def _value(arg: Arg, word: str, names: Names) -> str:
    if arg.kind == NUMBER:
        number = whole_number(word)
        return str(number) if number is not None and arg.low <= number <= arg.high else ""
    return word if arg.kind in (WORD, TEXT) or word in choices(arg, names) else ""


def _misfit(arg: Arg, word: str, names: Names) -> str:
    if arg.kind == NUMBER:
        return f"The {arg.name} is a number from {arg.low} to {arg.high}, not {quoted(word)}."
    return f"No {arg.name} called {quoted(word)} is known. {suggest(word, choices(arg, names))}"


def without_comment(line: str) -> str:
    """A `#` starts a comment at the start of a line, or with a space on both sides."""
    return re.split(r"^\s*#|\s#(?:\s|$)", line, maxsplit=1)[0].strip()
