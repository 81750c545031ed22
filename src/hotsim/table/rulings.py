"""The GM's rulings that every ruleset has. Each is `do(action, *args)`."""

from hotsim.core.commands import CHARACTER, END, NUMBER, TEXT, WORD, Arg, Verb
from hotsim.core.errors import InvalidCommandError
from hotsim.core.events import EVERYONE, GM, GM_ONLY
from hotsim.core.fields import key_of
from hotsim.formats.document import parse
from hotsim.formats.paths import path_of, resolved, with_item, without
from hotsim.table.action import Action
from hotsim.table.words import phrase_for

ALL = "all"
# A kind of argument: a character, the GM, or all.
SEAT = "seat"
PROSE = ("name", "description", "notes")


def bonus(action: Action, who: str, amount: str, reason: str) -> None:
    parts = (*action.moment.bonuses.get(who, ()), (reason[:40] or "ruling", int(amount)))
    action.update(bonuses=action.moment.bonuses | {who: parts})
    action.play.tell(
        "bonus", who=action.play.names[who], amount=int(amount), reason=reason and f" ({reason})"
    )


def tell(action: Action, seat: str, text: str) -> None:
    if seat in (ALL, GM):
        action.play.tell("text", EVERYONE if seat == ALL else GM_ONLY, text=text)
    else:
        action.play.tell("whisper", (seat,), who=action.play.names[seat], text=text)


def edit(action: Action, path: str, text: str) -> None:
    steps = path_of(path)
    is_prose = steps and key_of(steps[-1]) in PROSE and text[0] not in "'\""
    value = text if is_prose else parse(text).data
    action.set(steps, value)


def add(action: Action, path: str, text: str) -> None:
    now = action.rules.scene
    action.edit(with_item(now.written(), resolved(now, path_of(path)), parse(text).data))


def remove(action: Action, path: str) -> None:
    now = action.rules.scene
    action.edit(without(now.written(), resolved(now, path_of(path))))


def scene(action: Action, text: str) -> None:
    if not isinstance(whole := parse(text).data, dict):
        raise InvalidCommandError("Give a whole scene, like: {ruleset: ..., party: [...]}")
    action.edit(whole)


def bench(action: Action, who: str) -> None:
    action.set((who, "benched"), True)
    action.play.tell("benched", who=action.play.names[who])


def unbench(action: Action, who: str) -> None:
    action.set((who, "benched"), False)
    action.play.tell("unbenched", who=action.play.names[who])


def ready(action: Action, who: str) -> None:
    action.update(acted=tuple(each for each in action.moment.acted if each != who))
    action.play.tell("ready", who=action.play.names[who])


def set_round(action: Action, number: str) -> None:
    action.update(round=int(number))
    action.play.tell("round", name=action.rules.round_name.capitalize(), round=int(number))


def wait(action: Action, rounds: str) -> None:
    events, until = action.play.events, action.moment.round + int(rounds)
    told = len(events)
    while action.moment.round < until:
        action.run(END)
        phrases = (phrase_for(action.rules, event.kind) for event in events[told:])
        if any(phrase.tone in ("good", "bad") and not phrase.inline for phrase in phrases):
            return
        told = len(events)


def dice(action: Action, how: str, seat: str) -> None:
    seats = {GM, *action.play.names} if seat in ("", ALL) else {seat}
    typing = set(action.moment.typing)
    action.update(typing=tuple(sorted(typing | seats if how == "typed" else typing - seats)))


def hints(action: Action, switch: str) -> None:
    action.update(hints=switch == "on")


def close(action: Action) -> None:
    action.update(closed=True)
    action.play.tell("closed")


_WHO = Arg("character", CHARACTER)
_PATH = Arg("path", WORD)
RULINGS = {
    verb.name: verb
    for verb in (
        Verb(
            "bonus",
            "A bonus or penalty to a character's next check.",
            (_WHO, Arg("amount", NUMBER, low=-50, high=50), Arg("reason", TEXT, optional=True)),
            bonus,
        ),
        Verb(
            "tell", "Send text to one player, or all.", (Arg("seat", SEAT), Arg("text", TEXT)), tell
        ),
        Verb("edit", "Change a value: an id or key, then .key", (_PATH, Arg("value", TEXT)), edit),
        Verb("add", "Add to one of the scene's lists.", (_PATH, Arg("value", TEXT)), add),
        Verb("remove", "Take an id, or a key, out of the scene.", (_PATH,), remove),
        Verb(
            "scene", "Replace the whole scene, and keep the progress.", (Arg("yaml", TEXT),), scene
        ),
        Verb("bench", "A character sits out.", (_WHO,), bench),
        Verb("unbench", "A character comes back.", (_WHO,), unbench),
        Verb("ready", "Give a character their turn back.", (_WHO,), ready),
        Verb("round", "Set the round number.", (Arg("round", NUMBER, low=1),), set_round),
        Verb(
            "wait",
            "Let rounds pass, stopping when something happens.",
            (Arg("rounds", NUMBER, low=1, high=100),),
            wait,
        ),
        Verb(
            "dice",
            "Whether hotsim rolls, or asks for real dice, for one seat or all.",
            (Arg("how", choices=("typed", "rolled")), Arg("seat", SEAT, optional=True)),
            dice,
        ),
        Verb(
            "hints",
            "Whether players may see what a sensible party would do.",
            (Arg("hints", choices=("on", "off")),),
            hints,
        ),
        Verb("close", "End the scene.", (), close),
    )
}
