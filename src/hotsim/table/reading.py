"""From a typed line to a legal command or a reply, with errors that tell the reader nothing new."""

from collections.abc import Collection

from hotsim.core.commands import END, TEXT, Command, Verb
from hotsim.core.errors import AmbiguousCommandError, IllegalCommandError
from hotsim.core.events import GM
from hotsim.core.grammar import UnfinishedCommandError, first_word, parse, split_faces
from hotsim.core.ruleset import Position, Rules
from hotsim.core.text import fold, listed
from hotsim.table.records import ROLL_IT, Ask, Reply, TypedFaces
from hotsim.table.rulings import ALL, RULINGS, SEAT


def rulings_of(rules: Rules) -> dict[str, Verb]:
    return rules.ruling | {name: verb for name, verb in RULINGS.items() if name not in rules.ruling}


def names_for(rules: Rules, position: Position, kind: str, *, secrets: bool) -> Collection[str]:
    if kind == SEAT:
        return [*rules.scene.character, GM, ALL]
    return rules.names_of(kind, None if secrets else position.state)


def read(
    rules: Rules, position: Position, line: str, *, secrets: bool
) -> tuple[Command, TypedFaces]:
    """A command may stop short where only one choice is left."""
    rulings, (actor, rest) = rulings_of(rules), first_word(line)
    ruling = rulings.get(first_word(rest)[0]) if actor == GM else None
    free_text = ruling and any(arg.kind == TEXT for arg in ruling.args)
    text, faces = (line, None) if free_text else split_faces(line)
    secrets = secrets or actor == GM
    try:
        command = parse(
            text,
            rules.verb,
            rulings,
            lambda kind: names_for(rules, position, kind, secrets=secrets),
        )
    except UnfinishedCommandError as error:
        command = _finished(rules, position, error)
    return command, faces


def _finished(rules: Rules, position: Position, error: UnfinishedCommandError) -> Command:
    actor, verb, begun = error.begun
    fits = [
        command
        for command in rules.menu(position.state)
        if (command.actor, command.verb, command.args[: len(begun)]) == (actor, verb, begun)
    ]
    if not fits:
        raise error
    extras = [not arg.required for arg in rules.verb[verb].args]
    bare = [c for c in fits if not any(w and x for w, x in zip(c.args, extras, strict=True))]
    first, *others = bare or fits
    if others:
        choices = [f"'{rules.spell(command)}'" for command in (first, *others[:5])]
        more = ", among others" if others[5:] else ""
        raise AmbiguousCommandError(f"That could be {listed(choices, 'or')}{more}. Say which.")
    return first


def reply_to(ask: Ask, line: str) -> tuple[Reply, TypedFaces] | None:
    """The reply that a line makes, if it is one, and any faces for the roll after it."""
    text, faces = split_faces(line)
    said = [fold(word) for word in text.split()]
    said = said[1:] if said[:1] == [ask.seat] and (said[1:] or faces) else said
    if ask.options:
        if len(said) == 1 and said[0] in ask.options:
            return Reply(words=(said[0],), how="answered"), faces
    elif said == ["roll"] and faces is None:
        return ROLL_IT, None
    elif said in ([], ["roll"]) and faces:
        return Reply(words=faces, how="typed"), None
    elif text[:1].isdigit():
        return Reply(words=split_faces(f"={text}")[1] or (), how="typed"), None
    return None


def require_legal(rules: Rules, position: Position, command: Command) -> None:
    if command == END:
        return
    if command.actor == GM:
        refusal = rules.refusal(position.state, command) if command.verb in rules.ruling else None
    elif (character := rules.scene.character[command.actor]).benched:
        refusal = f"{character.label} is sitting this out."
    elif rules.takes_turn(command) and command.actor in position.acted:
        refusal = (
            f"{character.label} has already acted this {rules.round_name}. "
            f"The GM starts the next with 'end'."
        )
    else:
        refusal = rules.refusal(position.state, command)
    if refusal:
        raise IllegalCommandError(refusal)
