"""What seasoned players assume about the numbers that they are not shown."""

from collections.abc import Iterable
from functools import cache
from itertools import product
from math import floor

from hotsim.rulesets.sf2e.briefing import Flaw, Try, Way
from hotsim.rulesets.sf2e.tables import SUCCESS, TECH_SKILLS, Degree, degree

# A specialist needs about this face to Hack. Other checks are easier by so much.
FACE_TO_HACK = 11
EASIER = {"hack": 0, "disable": 3, "exploit": 3, "support": 4, "notice": 4}
USUAL_LOWERS = 1.5
# The chance that an access point needs 1, 2, ... successes.
SUCCESSES = (0.08, 0.4, 0.38, 0.11, 0.03)
# The chance that it has a lockout or a wipe, and that this triggers at 1, 2, ... failures.
DANGER = 0.9
FAILURES = (0.07, 0.33, 0.37, 0.18, 0.05)
# The chance that a countermeasure can be noticed with (Perception, a skill that Hacks).
TELLTALES = {(True, False): 0.42, (True, True): 0.28, (False, True): 0.2, (False, False): 0.1}
# The chance that a look with the right skill finds it.
USUAL_LOOK = 0.5

# How often a way has been looked over with Perception, and with a skill that Hacks.
Search = tuple[int, int]
SEARCHES: list[Search] = list(product(range(4), range(3)))
Chances = tuple[float, ...]  # of each degree, from critical failure up


@cache
def chances(margin: float, assured: bool = False) -> Chances:
    """For a modifier, or an Assurance result, that is `margin` above the DC."""
    whole, part = floor(margin), margin % 1
    if assured:
        return tuple(float(degree(whole, 0, 0) == each) for each in Degree)
    if part:
        return tuple(
            a + part * (b - a) for a, b in zip(chances(whole), chances(whole + 1), strict=True)
        )
    results = [degree(face + whole, face, 0) for face in range(1, 21)]
    return tuple(results.count(each) / 20 for each in Degree)


def likely_lowers(flaw: Flaw) -> float:
    return USUAL_LOWERS if flaw.lowers is None else flaw.lowers


def margin(each: Try, hack_dc: int) -> int:
    guess = hack_dc - EASIER[each.command.verb]
    return each.bonus - (guess if each.dc is None else each.dc)


def chance(each: Try, hack_dc: int) -> float:
    return sum(chances(margin(each, hack_dc), each.assured)[SUCCESS:])


def likely_hack_dc(best_hacker: int, best_modifier: int) -> int:
    """A GM builds for the party's level, so every way in has much the same DC."""
    return (best_hacker + best_modifier) // 2 + FACE_TO_HACK


def best_tries(tries: Iterable[Try], who: str, hack_dc: int) -> list[Try]:
    """A character's best roll, and their Assurance where the DC is no gamble."""
    own = [each for each in tries if each.command.actor == who]
    rolls = [each for each in own if not each.assured]
    sure = [each for each in own if each.assured and each.dc is not None]
    return [max(group, key=lambda e: margin(e, hack_dc)) for group in (rolls, sure) if group]


def likely_disable(way: Way, who: str, hack_dc: int) -> int | None:
    """The margin that a character can hope for against a countermeasure not yet found."""
    skills = {*TECH_SKILLS, *(each.skill for each in way.hacks)}
    tries = best_tries((each for each in way.looks if each.skill in skills), who, hack_dc)
    return tries[0].bonus - hack_dc + EASIER["disable"] if tries else None


def kind_of_look(way: Way, skill: str) -> int | None:
    """Its place in a `Search`."""
    if skill == "perception":
        return 0
    return 1 if skill == "computers" or any(each.skill == skill for each in way.hacks) else None


def after_look(search: Search, kind: int) -> Search:
    further = search[0] + (kind == 0), search[1] + (kind == 1)
    return further if further in SEARCHES else search


def suspicions(search: Search) -> tuple[float, float, float]:
    """After fruitless looks: the danger left, and the share of it that each kind could find."""
    unseen = {
        signs: prior * (1 - USUAL_LOOK) ** (signs[0] * search[0] + signs[1] * search[1])
        for signs, prior in TELLTALES.items()
    }
    missed = sum(unseen.values())
    by_eye, by_skill = (sum(unseen[s] for s in unseen if s[kind]) / missed for kind in (0, 1))
    return DANGER * missed / (1 - DANGER + DANGER * missed), by_eye, by_skill
