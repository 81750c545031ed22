"""How a good table plays. Helpers go first, and each turn goes where it seems to help most."""

from collections.abc import Iterable
from functools import cache, lru_cache, partial
from operator import attrgetter

from hotsim.core.commands import END, Command
from hotsim.core.play import Question
from hotsim.core.ruleset import put
from hotsim.core.tactics import Clock, Sensible
from hotsim.rulesets.sf2e import hunches
from hotsim.rulesets.sf2e.briefing import Briefing, Known, Try
from hotsim.rulesets.sf2e.checks import HIGH_ROLL, KEEP, REROLL
from hotsim.rulesets.sf2e.hunches import SEARCHES, Search, best_tries
from hotsim.rulesets.sf2e.prospects import PASS, TRIFLE, Option, Outlook, Prospect, Scout, curious
from hotsim.rulesets.sf2e.tables import SUCCESS

# How many rounds ahead the party thinks.
HORIZON = 8
# How many ways in it keeps in mind at once. The next comes into view when one is shut.
ATTENTION = 2
# With no more rounds left than this, it may work on both.
HASTE = 3
# What work on the second way then counts for. It takes hands from the first, and risks a wipe.
ASIDE = 0.3

Looks = tuple[Search, ...]  # for each way
PROMISE = attrgetter("promise")


class Tactics(Sensible[Known, Looks]):
    def __init__(self, briefing: Briefing) -> None:
        ways, self.supports = briefing.ways, briefing.supports
        self.first_memory = (SEARCHES[0],) * len(ways)
        hacking = _best_rolls(each for way in ways for each in way.hacks)
        seeing = _best_rolls(e for way in ways for e in way.looks if e.skill == "perception")

        def seniority(who: str) -> tuple[bool, int, int]:
            return who in hacking, hacking.get(who, 0), -seeing.get(who, -99)

        self.hackers, self.order = set(hacking), tuple(sorted(briefing.party, key=seniority))
        hack_dc = hunches.likely_hack_dc(max(hacking.values(), default=0), briefing.best_modifier)
        scouts = [Scout(way, n, self.order, hack_dc) for n, way in enumerate(ways) if way.hacks]
        if len(scouts) > ATTENTION:
            scouts.sort(key=Scout.first_impression, reverse=True)
        self.scouts = {scout.way.id: scout for scout in scouts}
        self._prospect = lru_cache(maxsize=20_000)(Prospect)
        self._waiting = cache(partial(_still_to_act, self.order))

    def remember(self, memory: Looks, command: Command) -> Looks:
        if command.verb != "notice" or not (scout := self.scouts.get(command.args[0])):
            return memory
        if (kind := hunches.kind_of_look(scout.way, command.args[1])) is None:
            return memory
        return put(memory, scout.place, hunches.after_look(memory[scout.place], kind))

    def forget(self, known: Known, memory: Looks) -> Looks:
        """Where nobody will look again, it is all one how they have looked so far."""
        return tuple(
            looks if footing and curious(footing.defences, looks) else SEARCHES[-1]
            for footing, looks in zip(known.ways, memory, strict=True)
        )

    def answer(self, question: Question, known: Known, clock: Clock) -> str:
        """Reroll a failure, but the best hacker saves the point for a check that counts."""
        seen = dict(question.seen)
        if seen["seen"] in (SUCCESS.words, HIGH_ROLL) or seen["task"] == "save":
            return KEEP
        hacks_later = question.who == self.order[-1] and clock.rounds_left != 1
        return KEEP if seen["task"] == "exploit" and hacks_later else REROLL

    def move(self, known: Known, clock: Clock, memory: Looks) -> Command:
        if not (waiting := self._waiting(clock.acted)):
            return END
        prospects: list[Prospect] = []
        for scout in self.scouts.values():
            if len(prospects) < ATTENTION and (footing := known.ways[scout.place]):
                prospects.append(self._prospect(scout, footing, memory[scout.place]))
        left, hack = min(clock.rounds_left or HORIZON, HORIZON), END
        for who, turn in waiting if prospects else ():
            outlooks = [each.outlook(who, left, turn) for each in prospects]
            main = max(outlooks, key=PROMISE)
            choice = _in_haste(main, outlooks) if left <= HASTE else main.choice
            if known.follow_ups and who in dict(known.follow_ups):
                choice = _follow_up(who, known, outlooks)
            elif self.supports:
                prospect = prospects[outlooks.index(main)]
                choice = max(choice, self._support(who, prospect, left, turn))
            if choice.command.verb == "hack":
                hack = choice.command
            elif choice is not PASS:
                return choice.command
        # Of those who mean to Hack, the best goes first, and may spare the others the risk.
        return hack

    def _support(self, who: str, prospect: Prospect, left: int, turn: int) -> Option:
        """A supporter gives up hacking for good, so weigh the party without them."""
        scout, footing = prospect.scout, prospect.footing
        supporters = footing.supporters | {who}
        if who in footing.supporters or self.hackers <= supporters:
            return PASS
        helped = footing._replace(support=footing.support - 1, supporters=supporters)
        now = prospect.outlook(who, left, turn).hope
        then = self._prospect(scout, helped, prospect.looks).outlook(who, left, turn).hope
        for each in best_tries(self.supports, who, scout.hack_dc) if then > now else ():
            fumble, _, success, critical = hunches.chances(hunches.margin(each, scout.hack_dc))
            if (gain := (then - now) * (success + 2 * critical - fumble)) > TRIFLE * now:
                return Option(gain, each.command)
        return PASS


# Tuning changes only secrets, so all the scenes that it tries share one party's reckoning.
tactics_for = lru_cache(maxsize=2)(Tactics)


def _still_to_act(order: tuple[str, ...], acted: frozenset[str]) -> list[tuple[str, int]]:
    """Each with the place in the order from which others would still follow them."""
    gone = max((n for n, who in enumerate(order) if who in acted), default=-1)
    return [(who, max(n, gone) + 1) for n, who in enumerate(order) if who not in acted]


def _in_haste(main: Outlook, outlooks: list[Outlook]) -> Option:
    """The party pulls together, so it takes a large gain to draw anyone from the likeliest way."""
    for other in outlooks:
        gain = other.choice.gain
        if (
            other is not main
            and gain > TRIFLE * other.hope
            # A gain on one way counts only if the other fails.
            and ASIDE * gain * (1 - main.hope) > main.choice.gain * (1 - other.hope)
        ):
            return other.choice
    return main.choice


def _follow_up(who: str, known: Known, outlooks: list[Outlook]) -> Option:
    """All that is left of the turn is to disable what was just noticed."""
    options = (option for outlook in outlooks for option in outlook.options)
    return max((o for o in options if (who, o.command.args[0]) in known.follow_ups), default=PASS)


def _best_rolls(tries: Iterable[Try]) -> dict[str, int]:
    rolls = sorted((each for each in tries if not each.assured), key=lambda each: each.bonus)
    return {each.command.actor: each.bonus for each in rolls}
