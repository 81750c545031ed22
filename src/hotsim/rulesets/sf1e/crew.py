"""What a party makes of itself: who is connected, how good each is, and its pace."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from hotsim.rulesets.sf1e.agenda import expected_successes
from hotsim.rulesets.sf1e.party import Character
from hotsim.rulesets.sf1e.state import LEFT, Hacker, computer_is_down, malfunction, persona_points
from hotsim.rulesets.sf1e.tables import HACK, SUBSKILLS, dc_for_cr

# What one helper adds to a check, on average.
USUAL_AID = 2.5


class Briefing(NamedTuple):
    party: tuple[tuple[int, Character], ...]  # those who take part, with their seats
    dc: int | None  # if the scene shows it
    must_leave: bool


@dataclass(frozen=True, eq=False, slots=True)
class Member:
    """A connected hacker, with the average of what they add to a d20 in each subskill."""

    id: str
    seat: int
    sheet: Character
    hacker: Hacker
    bonus: dict[str, int]

    def best_skill(self, subskill: str, support: frozenset[str]) -> tuple[int, str]:
        """The modifier, and the Support skill if that beats the subskill."""
        best = self.bonus[subskill], ""
        for skill, bonus in self.sheet.skills.items():
            if bonus > best[0] and skill in support:
                best = bonus, skill
        return best


@dataclass(frozen=True, eq=False, slots=True)
class Crew:
    leads: tuple[Member, ...]  # best first
    supports: tuple[Member, ...]
    everyone: tuple[Member, ...]  # supports first, since they have nothing else to do but aid
    aid: float  # what each lead can expect in a phase
    pace: float  # the successes to expect in a phase
    fallen: tuple[str, ...]
    returning: tuple[str, ...]


def assumed_dc(party: Sequence[Character]) -> int:
    """That of an encounter of their own level, within reason for their best hacker."""
    best = max((sheet.computers for sheet in party), default=0)
    usual = dc_for_cr(max((sheet.ranks for sheet in party), default=0))
    return min(best + 12, max(best + 7, usual))


@lru_cache(5000)
def member(seat: int, sheet: Character, hacker: Hacker) -> Member:
    bonus: dict[str, int] = {
        each: sheet.usual_bonus
        + persona_points(sheet, hacker, each)
        + malfunction(sheet, hacker, each)
        for each in SUBSKILLS
    }
    return Member(sheet.id, seat, sheet, hacker, bonus)


def gather(briefing: Briefing, dc: int, hackers: tuple[Hacker, ...]) -> Crew:
    members, fallen, returning = [], [], []
    out = {sheet.id for seat, sheet in briefing.party if hackers[seat].out}
    for seat, sheet in briefing.party:
        hacker = hackers[seat]
        if not hacker.out:
            members.append(member(seat, sheet, hacker))
        elif computer_is_down(sheet, hacker) or sheet.lead in out:
            continue
        elif hacker.damage >= sheet.most_cp:
            fallen += [sheet.id] if sheet.leads else []
        elif not (hacker.out == LEFT and briefing.must_leave):
            returning.append(sheet.id)
    members.sort(key=lambda each: -each.sheet.usual_bonus)
    leads = tuple(each for each in members if each.sheet.leads)
    supports = tuple(each for each in members if not each.sheet.leads)
    aid = round(USUAL_AID * len(supports) / max(1, len(leads)), 1)
    pace = sum(
        expected_successes(dc - each.bonus[HACK], each.sheet.push_penalty, aid) for each in leads
    )
    everyone = (*supports, *leads)
    return Crew(leads, supports, everyone, aid, round(pace, 1), (*fallen,), (*returning,))
