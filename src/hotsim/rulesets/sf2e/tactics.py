"""How a good table plays. The best hacker goes last, and each turn goes where it helps most."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from hotsim.core.commands import END, Command
from hotsim.core.play import Question
from hotsim.core.ruleset import put
from hotsim.core.tactics import Clock, Sensible
from hotsim.rulesets.sf2e import hunches
from hotsim.rulesets.sf2e.briefing import Briefing, Defences, Known, Threat, Try, Way
from hotsim.rulesets.sf2e.checks import HIGH_ROLL, KEEP, REROLL
from hotsim.rulesets.sf2e.forecast import (
    DAWDLING,
    DEFUSED,
    IDLE,
    PRESSING,
    SPOTTED,
    Forecast,
    forecast,
)
from hotsim.rulesets.sf2e.hunches import SEARCHES, Search, best_tries, chance
from hotsim.rulesets.sf2e.tables import SUCCESS

# How far ahead the party thinks, in rounds and in vulnerabilities.
HORIZON, MOST_FLAWS = 16, 3
# A gain in the chance of success that is too small to act on.
TRIFLE = 1e-4
# What a try at keeping the hack clean is worth, in the same terms.
CLEAN = 0.04
# The share of fatal triggers that end the whole scene, and not only one way in.
WIPES = 0.45
# Work on a second-best way in counts for less, since the party is unlikely to follow it up.
SIDELINE = 0.5

Looks = tuple[Search, ...]  # for each way


class Prospect(NamedTuple):
    """One way in, and where the party thinks it stands there."""

    forecast: Forecast
    spot: int
    search: Search
    defences: Defences


class Tactics(Sensible[Known, Looks]):
    def __init__(self, briefing: Briefing) -> None:
        self.briefing, self.ways = briefing, briefing.ways
        self.first_memory = (SEARCHES[0],) * len(self.ways)
        self.place = {way.id: place for place, way in enumerate(self.ways)}
        self.dcs = [hunches.likely_hack_dc(way, briefing.best_modifier) for way in self.ways]
        self.hacking = _best_rolls(*(way.hacks for way in self.ways))
        looking = _best_rolls(
            *(tuple(e for e in way.looks if e.skill == "perception") for way in self.ways)
        )
        self.order = tuple(
            sorted(
                briefing.party,
                key=lambda who: (
                    who in self.hacking,
                    self.hacking.get(who),
                    -looking.get(who, -99),
                ),
            )
        )
        self._forecast = cache(self._make_forecast)

    def remember(self, memory: Looks, command: Command) -> Looks:
        if command.verb != "notice" or command.args[0] not in self.place:
            return memory
        place = self.place[command.args[0]]
        kind = hunches.kind_of_look(self.ways[place], command.args[1])
        return (
            memory if kind is None else put(memory, place, hunches.after_look(memory[place], kind))
        )

    def answer(self, question: Question, known: Known, clock: Clock) -> str:
        """Reroll a failure, but a hacker saves the point for a check that counts against them."""
        seen = dict(question.seen)
        if seen["seen"] in (SUCCESS.words, HIGH_ROLL) or seen["task"] == "save":
            return KEEP
        hacks_later = question.who == self.order[-1] and clock.rounds_left != 1
        return KEEP if seen["task"] == "exploit" and hacks_later else REROLL

    def move(self, known: Known, clock: Clock, memory: Looks) -> Command:
        waiting = [who for who in self.order if who not in clock.acted]
        if not waiting:
            return END
        left = min(clock.rounds_left or HORIZON, HORIZON)
        prospects = [
            self._prospect(known, place, looks)
            for place, looks in enumerate(memory)
            if self.ways[place].hacks and not known.defences[place].shut
        ]
        gone = max(map(self.order.index, clock.acted & {*self.order}), default=-1)
        tied_up = dict(known.follow_ups)
        hack = END
        for who in waiting:
            turn = max(self.order.index(who), gone) + 1
            options = [
                (gain, command)
                for gain, command in self._options(who, known, prospects, left, turn)
                if who not in tied_up or (who, command.args[0]) in known.follow_ups
            ]
            gain, command = max(options, key=lambda option: option[0], default=(0, END))
            if gain > TRIFLE:
                if command.verb != "hack":
                    return command
                hack = command
        # Of those who mean to Hack, the best goes first, and may spare the others the risk.
        return hack

    def _options(
        self, who: str, known: Known, prospects: list[Prospect], left: int, turn: int
    ) -> Iterator[tuple[float, Command]]:
        """What a character could do, with what it adds to the chance of success."""
        hopes = [each.forecast.values(left, turn)[each.spot] for each in prospects]
        if self.briefing.supports and who not in known.supporters:
            yield from self._support(who, known, prospects, left, turn)
        for place, (reckoning, spot, search, defences) in enumerate(prospects):
            values, dc = reckoning.values(left, turn), reckoning.hack_dc
            hope, elsewhere = hopes[place], max(put(tuple(hopes), place, 0.0))
            share = (1 - elsewhere) * (1 if hope >= elsewhere else SIDELINE)
            if defences.lock:
                for each in best_tries(defences.lock.tries, who, dc):
                    yield chance(each, dc) * hope * share / 2, each.command
                continue
            for move in reckoning.moves[who]:
                if move.command and (worth := move.worth(values, spot)):
                    risk = WIPES * move.losses[spot] * elsewhere
                    yield (worth - hope) * share - risk, move.command
            if known.clean and hope >= elsewhere:
                safe, after_a_slip = reckoning.slips[0]
                cost = hope - safe[spot] * values[after_a_slip[spot]]
                for threat in defences.armed:
                    for each in () if threat.fatal else best_tries(threat.tries, who, dc):
                        odds = chance(each, dc)
                        yield CLEAN * hope * (2 * odds - 0.8) - (1 - odds) * cost, each.command
            # With the main danger found, there may be an alarm too, but nobody hunts it for long.
            found = defences.defused or reckoning.threat
            if not (found and sum(search) > 1) and (
                look := self._idle_look(who, reckoning.way, search)
            ):
                yield TRIFLE * (1 + hope), look

    def _idle_look(self, who: str, way: Way, search: Search) -> Command | None:
        """It costs nothing, so take the likelier kind of look, and after those a long shot."""
        _, *findable = hunches.suspicions(search)

        def promise(each: Try) -> tuple[float, int]:
            kind = hunches.kind_of_look(way, each.skill)
            if kind is None or hunches.after_look(search, kind) == search:
                return 0.0, each.bonus
            return findable[kind], each.bonus

        own = [each for each in way.looks if each.command.actor == who and not each.assured]
        return max(own, key=promise).command if own else None

    def _support(
        self, who: str, known: Known, prospects: list[Prospect], left: int, turn: int
    ) -> Iterator[tuple[float, Command]]:
        """A supporter gives up hacking for good, so weigh the party without them."""
        if not self.hacking.keys() - known.supporters - {who}:
            return
        helped = known._replace(support=known.support - 1, supporters=known.supporters | {who})
        for now in prospects:
            then = self._prospect(helped, self.place[now.forecast.way.id], now.search)
            hope, dc = now.forecast.values(left, turn)[now.spot], now.forecast.hack_dc
            gain = then.forecast.values(left, turn)[then.spot] - hope
            for each in best_tries(self.briefing.supports, who, dc):
                fumble, _, success, critical = hunches.chances(hunches.margin(each, dc))
                yield gain * (success + 2 * critical - fumble) * (gain > 0), each.command

    def _prospect(self, known: Known, place: int, looks: Search) -> Prospect:
        way, defences = self.ways[place], known.defences[place]
        fatal = [each for each in defences.armed if each.fatal]
        threat = min(fatal, key=lambda each: len(each.tries), default=None)
        search = SPOTTED if threat else DEFUSED if defences.defused else SEARCHES.index(looks)
        reckoning = self._forecast(
            place,
            known.exploited if len(way.flaws) > MOST_FLAWS else frozenset(),
            known.support,
            known.supporters,
            known.assured,
            threat,
        )
        flaws = reckoning.way.flaws
        done = sum(1 << bit for bit, flaw in enumerate(flaws) if flaw.id in known.exploited)
        pace = {"": IDLE, way.id: DAWDLING}.get(known.dawdling, PRESSING)
        spot = reckoning.spot(known.successes[place], known.failures[place], done, search, pace)
        return Prospect(reckoning, spot, looks, defences)

    def _make_forecast(
        self,
        place: int,
        exploited: frozenset[str],
        support: int,
        supporters: frozenset[str],
        assured: frozenset[tuple[str, str, str]],
        threat: Threat | None,
    ) -> Forecast:
        way: Way = self.ways[place]
        done = [each for each in way.flaws if each.id in exploited]
        flaws = [each for each in way.flaws if each.tries and each not in done]
        hacks = tuple(
            # Assurance that is known to work is as good as a DC that is shown.
            each._replace(dc=each.bonus - support)
            if each.assured and each.dc is None and (who, way.id, each.skill) in assured
            else each
            for each in way.hacks
            if (who := each.command.actor) not in supporters
        )
        eased = sum(map(hunches.likely_lowers, done)) - support
        way = way._replace(hacks=hacks, flaws=tuple(flaws[:MOST_FLAWS]))
        return forecast(way, self.order, self.dcs[place], eased, threat)


def _best_rolls(*groups: tuple[Try, ...]) -> dict[str, int]:
    rolls = sorted((e for group in groups for e in group if not e.assured), key=lambda e: e.bonus)
    return {each.command.actor: each.bonus for each in rolls}
