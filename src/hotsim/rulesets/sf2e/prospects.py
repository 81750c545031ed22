"""How the party sizes up one way in, and what each character could do there."""

from collections.abc import Callable
from functools import cache, partial
from operator import attrgetter
from typing import Any, NamedTuple

from hotsim.core.commands import END, Command
from hotsim.rulesets.sf2e import hunches
from hotsim.rulesets.sf2e.briefing import Defences, Footing, Threat, Try, Way
from hotsim.rulesets.sf2e.forecast import DEFUSED, SPOTTED, Forecast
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
GAIN = attrgetter("gain")


class Outlook(NamedTuple):
    """For one character's turn: the chance of getting in this way, and what could add to it."""

    hope: float  # if they pass
    promise: float  # if they do their best
    choice: Option
    options: list[Option]


def curious(defences: Defences, looks: Search) -> bool:
    """With the main danger found there may be an alarm too, but nobody hunts it for long."""
    return sum(looks) <= 1 or not (defences.defused or any(each.fatal for each in defences.armed))


class Prospect:
    """One way in, and where the party thinks it stands there."""

    def __init__(self, scout: "Scout", footing: Footing, looks: Search) -> None:
        defences, exploited = footing.defences, footing.exploited
        fatal = [each for each in defences.armed if each.fatal]
        threat = min(fatal, key=lambda each: len(each.tries), default=None)
        search = DEFUSED if defences.defused else SEARCHES.index(looks)
        search = SPOTTED + len(fatal) - 1 if fatal else search
        behind_them = exploited if len(scout.way.flaws) > MOST_FLAWS else frozenset()
        self.forecast = scout.forecast(
            behind_them, threat, footing.support, footing.supporters, footing.assured
        )
        flaws = self.forecast.way.flaws
        done = sum(1 << bit for bit, flaw in enumerate(flaws) if flaw.id in exploited)
        self.spot = self.forecast.spot(
            footing.successes, footing.failures, done, search, footing.pace
        )
        self.scout, self.footing, self.looks, self.lock = scout, footing, looks, defences.lock
        self.nuisances = [each for each in defences.armed if footing.clean and not each.fatal]
        self.curious = not self.lock and curious(defences, looks)
        self._outlooks: dict[tuple[str, int, int], Outlook] = {}

    def outlook(self, who: str, left: int, turn: int) -> Outlook:
        """With `left` rounds to go, and everyone from `turn` on still to act in this one."""
        if (known := self._outlooks.get((who, left, turn))) is None:
            known = self._outlooks[who, left, turn] = self._weigh(who, left, turn)
        return known

    def _weigh(self, who: str, left: int, turn: int) -> Outlook:
        forecast, spot = self.forecast, self.spot
        value = forecast.values(left, turn).item
        hope = value(spot)
        trifle, options = TRIFLE * hope, []
        if self.lock:
            for odds, command in self.scout.disables(self.lock, who):
                if (gain := odds * hope / 2) > trifle:
                    options.append(Option(gain, command))
        else:
            for command, worth, onward in forecast.steps(who, spot):
                for odds, place in onward:
                    worth += odds * value(place)
                if worth - hope > trifle:
                    options.append(Option(worth - hope, command))
            for threat in self.nuisances:
                safe, after_a_slip = forecast.slips[0]
                cost_of_a_slip = hope - safe.item(spot) * value(after_a_slip.item(spot))
                for odds, command in self.scout.disables(threat, who):
                    # At poor odds, the try is likelier to set it off than to stop it.
                    gain = CLEAN * hope * 2 * (odds - 0.4) - (1 - odds) * cost_of_a_slip
                    if gain > trifle:
                        options.append(Option(gain, command))
        if not options and self.curious and (look := self.scout.idle_look(who, self.looks)):
            options.append(Option(trifle, look))
        choice = max(options, key=GAIN) if options else PASS
        return Outlook(hope, hope + choice.gain, choice, options)


class Scout:
    """What the party works out once about the way at `place`.

    Forecasts take megabytes. No cache here refers back to the scout, so they go when it does.
    """

    def __init__(self, way: Way, place: int, order: tuple[str, ...], hack_dc: int) -> None:
        self.way, self.place, self.hack_dc = way, place, hack_dc
        # Those who support but never Hack make no difference to a forecast.
        shared = cache(partial(Forecast, order=order, hack_dc=hack_dc))
        self.forecast = cache(partial(_forecast, shared, way))
        self.idle_look = cache(partial(_idle_look, way))
        self.disables = cache(partial(_disables, hack_dc))

    def first_impression(self) -> float:
        """The chance of getting in this way within a few rounds, before anything is tried."""
        nobody: frozenset[Any] = frozenset()
        return float(self.forecast(nobody, None, 0, nobody, nobody).values(3, 0)[0])


def _idle_look(way: Way, who: str, looks: Search) -> Command | None:
    """The likelier kind of look comes first, and after both kinds, a long shot."""

    def promise(look: Try) -> tuple[float, int]:
        kind = hunches.kind_of_look(way, look.skill)
        if kind is None or hunches.after_look(looks, kind) == looks:
            return 0.0, look.bonus
        return hunches.suspicions(looks)[1 + kind], look.bonus

    own = [each for each in way.looks if each.command.actor == who and not each.assured]
    return max(own, key=promise).command if own else None


def _disables(hack_dc: int, threat: Threat, who: str) -> list[tuple[float, Command]]:
    tries = best_tries(threat.tries, who, hack_dc)
    return [(chance(each, hack_dc), each.command) for each in tries]


def _forecast(
    forecast_of: Callable[..., Forecast],
    way: Way,
    exploited: frozenset[str],
    threat: Threat | None,
    support: int,
    supporters: frozenset[str],
    assured: frozenset[tuple[str, str, str]],
) -> Forecast:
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
    return forecast_of(way, eased=eased, threat=threat)
