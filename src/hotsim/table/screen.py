"""All that one seat may see of a game. Terminal, page and recap draw this, and never the state."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from hotsim.core.commands import NUMBER, Command
from hotsim.core.events import GM
from hotsim.core.ruleset import Outcome
from hotsim.core.text import title
from hotsim.core.views import Card, Fact, View
from hotsim.table.game import Game
from hotsim.table.records import Ask
from hotsim.table.words import words


class Move(NamedTuple):
    """A command on a menu. `details` has the names of its arguments."""

    text: str
    actor: str
    verb: str
    details: tuple[str, ...]
    hint: str


class Prompt(NamedTuple):
    """A question or a roll that this seat can answer. A roll has no options."""

    seat: str
    text: str
    options: tuple[str, ...]
    sides: tuple[int, ...]
    counts_hits: bool


class Screen(NamedTuple):
    seat: str
    title: str
    description: str
    notes: str
    clock: str
    view: View
    waiting: tuple[str, ...]
    outcome: Outcome | None
    closed: bool
    awaited: str
    prompt: Prompt | None
    revision: int

    @property
    def result(self) -> str:
        if not (outcome := self.outcome):
            return ""
        word = "Won cleanly" if outcome.clean else "Won" if outcome.won else "Lost"
        return f"{word}: {outcome.reason}"


def screen(game: Game, seat: str) -> Screen:
    rules, moment, (state, round, acted) = game.rules, game.moment, game.position
    scene, view = rules.scene, rules.view(state, seat)
    ask = moment.ask_for(seat)
    # Whether it was clean can hang on something that the players never saw.
    believed = moment.apparent and moment.apparent._replace(clean=False)
    clock = f"{rules.round_name.capitalize()} {round}"
    if scene.rounds:
        clock += f" of {scene.rounds}" if round <= scene.rounds else ", past the limit"
    return Screen(
        seat,
        scene.name,
        scene.description,
        scene.notes if seat == GM else "",
        clock,
        view._replace(party=tuple(_with_rulings(game, card) for card in view.party)),
        () if moment.closed else tuple(rules.waiting(state, acted)),
        moment.outcome if seat == GM else believed,
        moment.closed,
        game.awaited(seat),
        prompt_of(game, ask) if ask and seat in (GM, ask.seat) else None,
        game.log.revision(seat),
    )


def prompt_of(game: Game, ask: Ask) -> Prompt:
    return Prompt(ask.seat, words(game.rules, ask.about), ask.options, ask.sides, ask.counts_hits)


def _with_rulings(game: Game, card: Card) -> Card:
    bonuses = game.moment.bonuses.get(card.id, ())
    facts = (
        *card.facts,
        *(Fact(f"{amount:+} on the next check ({why})") for why, amount in bonuses),
    )
    benched = game.rules.scene.character[card.id].benched
    return card._replace(facts=facts, status="sitting out" if benched else card.status)


def moves(game: Game, seat: str) -> list[Move]:
    """What a player can do now, or for the GM, what everyone can."""
    rules, state = game.rules, game.position.state
    names: dict[str, dict[str, str]] = {}

    def details(command: Command) -> tuple[str, ...]:
        found = []
        for arg, word in zip(rules.verb[command.verb].args, command.args, strict=True):
            if arg.named and arg.kind not in names:
                names[arg.kind] = dict(rules.names_of(arg.kind, state))
            if word:
                name = names.get(arg.kind, {}).get(word) or (title(word) if arg.choices else word)
                lead = arg.name.capitalize() if arg.kind == NUMBER else ""
                found.append(f"{arg.keyword or lead} {name}".strip())
        return tuple(found)

    return [
        Move(rules.spell(each), each.actor, each.verb, details(each), rules.hint(state, each))
        for each in game.legal_moves(seat)
        if seat in (GM, each.actor)
    ]


def in_rows(moves: Sequence[Move]) -> list[tuple[tuple[str, ...], list[Move]]]:
    """One verb's moves, with neighbours that differ only at the end under what they share."""
    whole = {move.details for move in moves}
    extended = whole & {move.details[:-1] for move in moves}

    def stem(move: Move) -> tuple[str, ...]:
        return move.details if move.details in extended else move.details[:-1]

    return [(shared, list(row)) for shared, row in groupby(moves, stem)]
