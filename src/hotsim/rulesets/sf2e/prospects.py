"""How the party sizes up one way in, and what each character could do there."""

from functools import cache, lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

from hotsim.core.commands import END, Command
from hotsim.rulesets.sf2e import hunches
from hotsim.rulesets.sf2e.briefing import Defences, Known, Threat, Try, Way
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

# How many vulnerabilities of one access point the party thinks about at a time.
MOST_FLAWS = 3
# A share of the chance of success that is too small to act on. It must be well below what
# `forecast.PATIENCE` charges for a round, or a party with no deadline would put things off forever.
TRIFLE = 1e-5
# What a try at keeping the hack clean is worth, in the same terms.
CLEAN = 0.04


class Option(NamedTuple):
    gain: float  # to the chance of getting in this way
    command: Command


PASS = Option(0.0, END)


class Outlook(NamedTuple):
    """For one character's turn: the chance of getting in this way, and what could add to it."""

    hope: float  # if they pass
    promise: float  # if they do their best
    choice: Option
    options: list[Option]


class Prospect:
    """One way in, and where the party thinks it stands there."""

    def __init__(
        self,
        scout: "Scout",
        forecast: Forecast,
        spot: int,
        looks: Search,
        defences: Defences,
        clean: bool,
    ) -> None:
        self.scout, self.forecast, self.spot = scout, forecast, spot
        self.looks, self.lock = looks, defences.lock
        self.nuisances = [each for each in defences.armed if clean and not each.fatal]
        # With the main danger found there may be an alarm too, but nobody hunts it for long.
        found = defences.defused or forecast.threat
        self.curious = not (self.lock or (found and sum(looks) > 1))
        self._outlooks: dict[tuple[str, int, int], Outlook] = {}

    def outlook(self, who: str, left: int, turn: int) -> Outlook:
        """With `left` rounds to go, and everyone from `turn` on still to act in this one."""
        if (known := self._outlooks.get((who, left, turn))) is None:
            known = self._outlooks[who, left, turn] = self._weigh(who, left, turn)
        return known

    def _weigh(self, who: str, left: int, turn: int) -> Outlook:
        forecast, spot = self.forecast, self.spot
        value, dc = forecast.values(left, turn).item, forecast.hack_dc
        hope = value(spot)
        options = []
        if self.lock:
            for each in best_tries(self.lock.tries, who, dc):
                options.append(Option(chance(each, dc) * hope / 2, each.command))
        else:
            for command, worth, onward in forecast.steps(who, spot):
                for odds, place in onward:
                    worth += odds * value(place)
                options.append(Option(worth - hope, command))
            for threat in self.nuisances:
                safe, after_a_slip = forecast.slips[0]
                cost_of_a_slip = hope - safe.item(spot) * value(after_a_slip.item(spot))
                for each in best_tries(threat.tries, who, dc):
                    odds = chance(each, dc)
                    # At poor odds, the try is likelier to set it off than to stop it.
                    gain = CLEAN * hope * 2 * (odds - 0.4) - (1 - odds) * cost_of_a_slip
                    options.append(Option(gain, each.command))
        options = [each for each in options if each.gain > TRIFLE * hope]
        if not options and self.curious and (look := self.scout.idle_look(who, self.looks)):
            options.append(Option(TRIFLE * hope, look))
        choice = max(options, key=itemgetter(0), default=PASS)
        return Outlook(hope, hope + choice.gain, choice, options)


class Scout:
    """Turns what the party knows into a prospect, for the way at `place`."""

    def __init__(self, way: Way, place: int, order: tuple[str, ...], hack_dc: int) -> None:
        self.way, self.place, self.order, self.hack_dc = way, place, order, hack_dc
        self.flaws = frozenset(each.id for each in way.flaws)
        self.hackers = frozenset(each.command.actor for each in way.hacks)
        self.idle_look = cache(self._idle_look)
        self._prospect = lru_cache(maxsize=20_000)(self._size_up)
        self._forecast = cache(self._make_forecast)

    def prospect(self, known: Known, looks: Search) -> Prospect:
        pace = DAWDLING if known.dawdling == self.way.id else PRESSING if known.dawdling else IDLE
        return self._prospect(
            (known.successes[self.place], known.failures[self.place], pace),
            known.exploited & self.flaws,
            looks,
            known.defences[self.place],
            known.clean,
            (known.support, known.supporters & self.hackers, known.assured),
        )

    def first_impression(self) -> float:
        """The chance of getting in this way within a few rounds, before anything is tried."""
        nobody: frozenset[Any] = frozenset()
        return float(self._forecast(nobody, None, 0, nobody, nobody).values(3, 0)[0])

    def _idle_look(self, who: str, looks: Search) -> Command | None:
        """The likelier kind of look comes first, and after both kinds, a long shot."""

        def promise(look: Try) -> tuple[float, int]:
            kind = hunches.kind_of_look(self.way, look.skill)
            if kind is None or hunches.after_look(looks, kind) == looks:
                return 0.0, look.bonus
            return hunches.suspicions(looks)[1 + kind], look.bonus

        own = [each for each in self.way.looks if each.command.actor == who and not each.assured]
        return max(own, key=promise).command if own else None

    def _size_up(
        self,
        counts: tuple[int, int, int],
        exploited: frozenset[str],
        looks: Search,
        defences: Defences,
        clean: bool,
        help: tuple[int, frozenset[str], frozenset[tuple[str, str, str]]],
    ) -> Prospect:
        successes, failures, pace = counts
        fatal = [each for each in defences.armed if each.fatal]
        threat = min(fatal, key=lambda each: len(each.tries), default=None)
        search = DEFUSED if defences.defused else SEARCHES.index(looks)
        search = SPOTTED + len(fatal) - 1 if fatal else search
        behind_them = exploited if len(self.flaws) > MOST_FLAWS else frozenset()
        forecast = self._forecast(behind_them, threat, *help)
        done = sum(1 << bit for bit, flaw in enumerate(forecast.way.flaws) if flaw.id in exploited)
        spot = forecast.spot(successes, failures, done, search, pace)
        return Prospect(self, forecast, spot, looks, defences, clean)

    def _make_forecast(
        self,
        exploited: frozenset[str],
        threat: Threat | None,
        support: int,
        supporters: frozenset[str],
        assured: frozenset[tuple[str, str, str]],
    ) -> Forecast:
        way = self.way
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
        return forecast(way, self.order, self.hack_dc, eased, threat)
