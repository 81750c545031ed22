"""The regions of a game's page for one seat, drawn from its screen and its menu alone."""

from itertools import groupby

from markupsafe import Markup

import hotsim
from hotsim.core.commands import Arg
from hotsim.core.events import DISPLAY, GM
from hotsim.core.grammar import choices
from hotsim.table.reading import names_for, rulings_of
from hotsim.table.screen import Move, screen
from hotsim.web.rendering import part
from hotsim.web.rooms import Regions, Room

# Entries of the log on a page. The whole of it has a page of its own.
RECENT = {GM: 30, DISPLAY: 8}
# Rulings that have a better control than a form: the editor, and the closing page.
ELSEWHERE = ("edit", "add", "remove", "scene", "close")

# For each verb: its name, its help, and its moves.
Menu = tuple[tuple[str, str, tuple[Move, ...]], ...]


def regions(room: Room, seat: str) -> Regions:
    game = room.game
    now, paused = screen(game, seat), game.paused(seat)
    view, entries = now.view, game.log.latest(game.rules, seat, RECENT.get(seat, 12))
    names = {card.id: card.name for card in view.party}
    waiting = tuple(names[id] for id in now.waiting)
    drawn = {
        "revision": str(now.revision),
        "status": part(
            "status",
            now.title,
            now.clock,
            view.summary,
            view.clocks,
            now.result,
            now.closed,
            waiting,
        ),
        "prompt": part(
            "prompt", now.prompt, names.get(now.prompt.seat, "GM") if now.prompt else now.awaited
        ),
        "map": part("map", view.nodes, view.links),
        "nodes": part("nodes", view.nodes, view.links, view.cards),
        "log": Markup().join(part("entry", lines) for lines in entries),
        "latest": Markup.escape(" ".join(map(str, entries[0])) if entries else ""),
    }
    if seat == GM:
        room.reckon()
        return drawn | {
            "party": Markup().join(
                part("member", card, card.id in now.waiting, () if paused else _menu(room, card.id))
                for card in view.party
            ),
            "steps": part(
                "steps",
                game.log.undo_target() is not None,
                game.log.redo_target() is not None,
                game.rules.end_name or game.rules.round_name,
                not paused,
                _again(room, GM),
            ),
            "odds": part(
                "live_odds",
                room.odds and (room.odds.success, room.odds.clean, room.odds.margin),
                room.odds_are_current,
            ),
            "rulings": part("rulings", _rulings(room)),
            "notes": Markup.escape(now.notes),
        }
    drawn["party"] = Markup().join(
        part("member", card, card.id in now.waiting, ()) for card in view.party if card.id != seat
    )
    if seat == DISPLAY:
        return drawn
    me, menu = next(card for card in view.party if card.id == seat), _menu(room, seat)
    return drawn | {
        "me": part("member", me, seat in now.waiting, ()),
        "actions": part("actions", menu, _again(room, seat), _hint(room, seat), paused),
    }


def _menu(room: Room, seat: str) -> Menu:
    order = list(room.game.rules.verb)
    moves = sorted(room.moves(seat), key=lambda move: order.index(move.verb))
    return tuple(
        (verb, room.game.rules.verb[verb].help, tuple(group))
        for verb, group in groupby(moves, lambda move: move.verb)
    )


def _again(room: Room, seat: str) -> Move | None:
    command, rules = room.game.log.last_move(seat), room.game.rules
    text = command and command.verb in rules.verb and rules.spell(command)
    return next((move for move in room.moves(seat) if move.text == text), None)


def _hint(room: Room, seat: str) -> Move | None:
    if not (room.game.moment.hints and room.moves(seat)):
        return None
    text = hotsim.hint(room.game)
    return next((move for move in room.moves(seat) if move.text == text), None)


def _rulings(room: Room) -> tuple[object, ...]:
    rules, position = room.game.rules, room.game.position

    def options(arg: Arg) -> tuple[tuple[str, str], ...]:
        words = choices(arg, lambda kind: names_for(rules, position, kind, secrets=True))
        return tuple(words.items() if isinstance(words, dict) else zip(words, words, strict=True))

    return tuple(
        (verb.name, verb.help, tuple((arg, options(arg)) for arg in verb.args))
        for verb in rulings_of(rules).values()
        if verb.name not in ELSEWHERE
    )
