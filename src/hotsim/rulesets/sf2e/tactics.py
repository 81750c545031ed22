"""How a good table plays. Helpers go first, and each turn goes where it seems to help most."""

from collections.abc import Iterable, Iterator

from hotsim.core.commands import END, Command
from hotsim.core.play import Question
from hotsim.core.ruleset import put
from hotsim.core.tactics import Clock, Sensible
from hotsim.rulesets.sf2e import hunches
from hotsim.rulesets.sf2e.briefing import Briefing, Known, Try
from hotsim.rulesets.sf2e.checks import HIGH_ROLL, KEEP, REROLL
from hotsim.rulesets.sf2e.hunches import SEARCHES, Search, best_tries
from hotsim.rulesets.sf2e.prospects import TRIFLE, Prospect, Scout
from hotsim.rulesets.sf2e.tables import SUCCESS

# How many rounds ahead the party thinks.
HORIZON = 16
# The share of fatal triggers that end the whole scene, and not only one way in.
WIPES = 0.25

Looks = tuple[Search, ...]  # for each way


class Tactics(Sensible[Known, Looks]):
    def __init__(self, briefing: Briefing) -> None:
        ways, self.supports = briefing.ways, briefing.supports
        self.first_memory = (SEARCHES[0],) * len(ways)
        hacking = _best_rolls(each for way in ways for each in way.hacks)
        seeing = _best_rolls(e for way in ways for e in way.looks if e.skill == "perception")

        def seniority(who: str) -> tuple[bool, int, int]:
            return who in hacking, hacking.get(who, 0), -seeing.get(who, -99)

        self.hackers, self.order = set(hacking), tuple(sorted(briefing.party, key=seniority))
        self.scouts = {
            way.id: Scout(way, place, self.order, briefing.best_modifier)
            for place, way in enumerate(ways)
            if way.hacks
        }

    def remember(self, memory: Looks, command: Command) -> Looks:
        if command.verb != "notice" or not (scout := self.scouts.get(command.args[0])):
            return memory
        if (kind := hunches.kind_of_look(scout.way, command.args[1])) is None:
            return memory
        return put(memory, scout.place, hunches.after_look(memory[scout.place], kind))

    def answer(self, question: Question, known: Known, clock: Clock) -> str:
        """Reroll a failure, but the best hacker saves the point for a check that counts."""
        seen = dict(question.seen)
        if seen["seen"] in (SUCCESS.words, HIGH_ROLL) or seen["task"] == "save":
            return KEEP
        hacks_later = question.who == self.order[-1] and clock.rounds_left != 1
        return KEEP if seen["task"] == "exploit" and hacks_later else REROLL

    def move(self, known: Known, clock: Clock, memory: Looks) -> Command:
        waiting = [(place, who) for place, who in enumerate(self.order) if who not in clock.acted]
        if not waiting or not (prospects := self._prospects(known, memory)):
            return END
        left = min(clock.rounds_left or HORIZON, HORIZON)
        gone = max((n for n, who in enumerate(self.order) if who in clock.acted), default=-1)
        tied_up, hack = dict(known.follow_ups), END
        for place, who in waiting:
            turn, most, choice = max(place, gone) + 1, TRIFLE, END
            options = [*self._options(who, prospects, left, turn)]
            if self.supports and who not in known.supporters:
                options += self._support(who, known, memory, left, turn)
            for gain, command in options:
                if gain > most and (
                    who not in tied_up or (who, command.args[0]) in known.follow_ups
                ):
                    most, choice = gain, command
            if choice.verb == "hack":
                hack = choice
            elif choice is not END:
                return choice
        # Of those who mean to Hack, the best goes first, and may spare the others the risk.
        return hack

    def _prospects(self, known: Known, memory: Looks) -> list[Prospect]:
        return [
            scout.prospect(known, memory[scout.place])
            for scout in self.scouts.values()
            if not known.defences[scout.place].shut
        ]

    def _options(
        self, who: str, prospects: list[Prospect], left: int, turn: int
    ) -> Iterator[tuple[float, Command]]:
        """What a character could do, with what it adds to the chance of success."""
        outlooks = [each.outlook(who, left, turn) for each in prospects]
        second, first = sorted([0.0, *(each.hope for each in outlooks)])[-2:]
        for hope, options, chore in outlooks:
            # A gain counts only if the best other way fails, and a wipe would cost that way too.
            elsewhere = second if hope == first else first
            for gain, risk, command in options:
                yield gain * (1 - elsewhere) - WIPES * risk * elsewhere, command
            if chore and hope == first:
                yield chore.gain, chore.command

    def _support(
        self, who: str, known: Known, memory: Looks, left: int, turn: int
    ) -> Iterator[tuple[float, Command]]:
        """A supporter gives up hacking for good, so weigh the party without them."""
        if not self.hackers - known.supporters - {who}:
            return
        helped = known._replace(support=known.support - 1, supporters=known.supporters | {who})
        for now, then in zip(*(self._prospects(k, memory) for k in (known, helped)), strict=True):
            gain = then.outlook(who, left, turn).hope - now.outlook(who, left, turn).hope
            dc = now.forecast.hack_dc
            for each in best_tries(self.supports, who, dc) if gain > 0 else ():
                fumble, _, success, critical = hunches.chances(hunches.margin(each, dc))
                yield gain * (success + 2 * critical - fumble), each.command


def _best_rolls(tries: Iterable[Try]) -> dict[str, int]:
    rolls = sorted((each for each in tries if not each.assured), key=lambda each: each.bonus)
    return {each.command.actor: each.bonus for each in rolls}
