"""How the party sizes up one way in, and what each character could do there."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from hotsim.core.commands import Command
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
# A gain in the chance of success that is too small to act on.
TRIFLE = 1e-4
# What a try at keeping the hack clean is worth, in the same terms.
CLEAN = 0.04


class Option(NamedTuple):
    gain: float  # to the chance of getting in this way
    risk: float  # of setting off a lockout or a wipe
    command: Command


class Outlook(NamedTuple):
    """For one character's turn. `hope` is the chance of getting in this way if they pass."""

    hope: float
    options: list[Option]
    # What is worth doing for a clean success, or for want of anything better.
    chore: Option | None


class Prospect:
    """One way in, and where the party thinks it stands there."""

    def __init__(
        self, forecast: Forecast, spot: int, looks: Search, defences: Defences, clean: bool
    ) -> None:
        self.forecast, self.spot = forecast, spot
        self.looks, self.defences, self.clean = looks, defences, clean
        self._outlooks: dict[tuple[str, int, int], Outlook] = {}

    def outlook(self, who: str, left: int, turn: int) -> Outlook:
        """With `left` rounds to go, and everyone from `turn` on still to act in this one."""
        if (known := self._outlooks.get((who, left, turn))) is None:
            known = self._outlooks[who, left, turn] = self._weigh(who, left, turn)
        return known

    def _weigh(self, who: str, left: int, turn: int) -> Outlook:
        forecast, spot = self.forecast, self.spot
        values, dc = forecast.values(left, turn), forecast.hack_dc
        hope = float(values[spot])
        if lock := self.defences.lock:
            lifts = best_tries(lock.tries, who, dc)
            return Outlook(
                hope, [Option(chance(e, dc) * hope / 2, 0, e.command) for e in lifts], None
            )
        options = [
            Option(float(gain), float(move.losses[spot]), move.command)
            for move in forecast.moves[who]
            if move.command and (gain := move.worth(values, spot) - hope) > TRIFLE
        ]
        safe, after_a_slip = forecast.slips[0]
        slip = hope - float(safe[spot] * values[after_a_slip[spot]])
        return Outlook(hope, options, max(self._chores(who, hope, slip), default=None))

    def _chores(self, who: str, hope: float, cost_of_a_slip: float) -> Iterator[Option]:
        way, dc = self.forecast.way, self.forecast.hack_dc
        for threat in self.defences.armed if self.clean else ():
            for each in () if threat.fatal else best_tries(threat.tries, who, dc):
                odds = chance(each, dc)
                # At poor odds, the try is likelier to set it off than to stop it.
                gain = CLEAN * hope * 2 * (odds - 0.4) - (1 - odds) * cost_of_a_slip
                yield Option(gain, 0, each.command)
        # With the main danger found there may be an alarm too, but nobody hunts it for long.
        found = self.defences.defused or self.forecast.threat
        own = [each for each in way.looks if each.command.actor == who and not each.assured]
        if own and not (found and sum(self.looks) > 1):
            yield Option(TRIFLE * (1 + hope), 0, max(own, key=self._promise).command)

    def _promise(self, look: Try) -> tuple[float, int]:
        """The likelier kind of look comes first, and after both kinds, a long shot."""
        kind = hunches.kind_of_look(self.forecast.way, look.skill)
        if kind is None or hunches.after_look(self.looks, kind) == self.looks:
            return 0.0, look.bonus
        return hunches.suspicions(self.looks)[1 + kind], look.bonus


class Scout:
    """Turns what the party knows into a prospect, for the way at `place`."""

    def __init__(self, way: Way, place: int, order: tuple[str, ...], best_modifier: int) -> None:
        self.way, self.place, self.order = way, place, order
        self.hack_dc = hunches.likely_hack_dc(way, best_modifier)
        self.flaws = frozenset(each.id for each in way.flaws)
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
            (known.support, known.supporters, known.assured),
        )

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
        return Prospect(forecast, spot, looks, defences, clean)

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
