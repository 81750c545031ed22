"""A computer built for one party, by the book's guidelines."""

from collections.abc import Sequence
from math import log2
from random import Random

from hotsim.core.errors import HotsimError
from hotsim.core.fiction import Fiction
from hotsim.core.prep import Data, Length
from hotsim.rulesets.sf2e.scene import Character
from hotsim.rulesets.sf2e.tables import (
    MAGIC_SKILLS,
    TECH_SKILLS,
    USUAL_SKILLS,
    hazard_dcs,
    level_for,
)

# Successes needed, and the choice of round limits.
LENGTHS = {"short": (2, (3, 3, 4)), "medium": (3, (4, 5)), "long": (4, (6, 7))}
SECOND_WAY = {"short": 0.0, "medium": 0.3, "long": 0.6}
MOST_FLAWS = {"short": 2, "medium": 3, "long": 3}
SOCIAL = ("deception", "diplomacy", "intimidation", "performance", "society")
# A party gets in about 60% of the time if its lead hacker needs this face on the die, plus what
# each advantage is worth in faces. The worths are a fit to the odds of 500 drafts.
PAR = 6.8
WORTH = {
    "twice the successes": -3.35,
    "twice the rounds": 2.3,
    "twice the hackers": 1.5,
    "Hero Point": 1.2,
    "support": 2.4,
    "DC lowered": 0.9,
    "failure allowed": 0.85,
    "lockout that lifts": 0.65,
}


def best_skills(character: Character) -> list[str]:
    return sorted(character.skills, key=lambda skill: -character.skills[skill])


class Builder:
    def __init__(
        self, party: Sequence[Character], fiction: Fiction, length: Length, random: Random
    ) -> None:
        self.party = [each for each in party if each.skills]
        if not self.party:
            raise HotsimError("Nobody in this party has a skill. Add some, like computers: 7.")
        self.fiction, self.length, self.random = fiction, length, random
        everything = [(each, skill) for each in self.party for skill in each.skills]
        usual = [pair for pair in everything if pair[1] in USUAL_SKILLS["hybrid"]]
        # Hackers, best first. Computers is the skill for the job, so it wins a near tie.
        self.hackers = sorted(
            usual or everything,
            key=lambda pair: -pair[0].skills[pair[1]] - 2.5 * (pair[1] == "computers"),
        )
        self.lead, skill = self.hackers[0]
        self.rounds = random.choice(LENGTHS[length][1])
        self.successes = LENGTHS[length][0]
        self.limit = max(2, self.successes - (len(self.party) > 3 or random.random() < 0.4))
        # This leaves out the vulnerabilities, which take the Hack DC from high towards elite.
        self.level = level_for(round(self.par(self.lead, skill, self.successes)))
        if levels := [each.level for each in party if each.level]:
            self.level = min(self.level, sum(levels) // len(levels) + 4)
        self.dcs = hazard_dcs(self.level)

    def par(self, hacker: Character, skill: str, successes: int) -> float:
        """The Hack DC that is fair with no help."""
        bonus = hacker.skills[skill]
        hackers = [each for each in self.party if each.skills.get(skill, -99) >= bonus - 4]
        return (
            bonus
            + PAR
            + WORTH["twice the successes"] * log2(successes)
            + WORTH["twice the rounds"] * log2(self.rounds)
            + WORTH["twice the hackers"] * log2(len(hackers))
            + WORTH["Hero Point"] * min(sum(each.hero_points for each in hackers), 4)
            + WORTH["failure allowed"] * self.limit
        )

    def difficulty(
        self, hacker: Character, skill: str, help: float, lowered: int
    ) -> tuple[int, int]:
        """Successes and DC. Where the guidelines stop the DC, the successes make up for it."""
        options = []
        for more in (0, 1, -1, 2):
            successes = max(2, self.successes + more)
            fair = self.par(hacker, skill, successes) + help
            dc = min(max(round(fair), self.dcs.floor + lowered), self.dcs.elite)
            options.append((abs(dc - fair) + abs(more) / 3, successes, dc))
        return min(options)[1:]

    def in_reach(self, flaw: Data) -> bool:
        checks = flaw["checks"].items()
        return any(dc - each.skills.get(s, -99) <= 14 for s, dc in checks for each in self.party)

    def scene(self) -> Data:
        fiction, random = self.fiction, self.random
        helpers = [each for each in self.party if each is not self.lead]
        random.shuffle(helpers)
        quick = self.length == "short" and len(helpers) > 1 and random.random() < 0.25
        points = [self.point(*self.hackers[0], [] if quick else helpers, main=True)]
        first = self.hackers[0][1]
        others = [pair for pair in self.hackers if pair[0] is not self.lead and pair[1] != first]
        # In a crowd, a second access point is more than the table can keep track of.
        if others and len(self.party) < 5 and random.random() < SECOND_WAY[self.length]:
            points.append(self.point(*others[0], [], main=False))
        scene = {
            "name": fiction.name,
            "description": fiction.description,
            "level": self.level,
            "rounds": self.rounds,
            **({"hacking": "quick"} if quick else {}),
            "access_points": points,
            "success": fiction.success,
            "critical": fiction.critical,
        }
        return scene | ({"rewards": [self.reward()]} if random.random() < 0.6 else {})

    def point(self, hacker: Character, skill: str, helpers: list[Character], *, main: bool) -> Data:
        random, dcs = self.random, self.dcs
        flaws = self.flaws(helpers, skill)
        countermeasures = self.countermeasures(skill, main)
        help = (
            WORTH["DC lowered"] * sum(each["lowers"] for each in flaws if self.in_reach(each))
            + WORTH["support"] * (main and len(self.party) > 1 and not helpers)
            + WORTH["lockout that lifts"] * countermeasures[-1].get("persistent", False)
        )
        successes, dc = self.difficulty(hacker, skill, help, sum(each["lowers"] for each in flaws))
        rank = "trained" if hacker.rank(skill) != "untrained" else None
        hack: Data = {skill: {"dc": dc, "rank": rank} if rank else dc}
        if skill not in USUAL_SKILLS["hybrid"]:
            hack["computers"] = dc
        elif random.random() < 0.3:
            kindred = TECH_SKILLS if skill in TECH_SKILLS else MAGIC_SKILLS
            hack.setdefault(random.choice(kindred), min(dc + 2, dcs.elite))
        far = any(each.remote for each in self.party) or random.random() < 0.3
        return self.fiction.take("doors") | {
            "access": "remote" if far else "physical",
            "successes": successes,
            "hack": hack,
            **({"vulnerabilities": flaws} if flaws else {}),
            "countermeasures": countermeasures,
        }

    def flaws(self, helpers: list[Character], hack_skill: str) -> list[Data]:
        """Every helper has one that suits them. In a large party they share."""
        random, dcs = self.random, self.dcs
        count = min(len(helpers), random.randint(2, MOST_FLAWS[self.length]))
        spare, flaws = dcs.elite - dcs.floor, []
        for number in range(count):
            team = {each.id: self.knack(each, hack_skill) for each in helpers[number::count]}
            weakest = min(each.skills[team[each.id]] for each in helpers[number::count])
            grades = [(1, dcs.low), (2, dcs.high), (3, dcs.elite)]
            fair = [
                (lowers, dc)
                for lowers, dc in grades
                if dc <= weakest + 12 and lowers + count - number <= spare
            ]
            lowers, dc = random.choice(fair or grades[:1])
            spare -= lowers
            social = next(iter(team.values())) in SOCIAL
            checks = dict.fromkeys(team.values(), dc)
            flaws.append(
                self.fiction.take("marks" if social else "slips")
                | {"checks": checks, "lowers": lowers}
            )
        return flaws

    def knack(self, character: Character, hack_skill: str) -> str:
        """One of a character's best skills, other than those that the hack already uses."""
        skills = best_skills(character)
        own = [each for each in skills if each not in ("perception", hack_skill)] or skills
        top = character.skills[own[0]]
        return self.random.choice([each for each in own if character.skills[each] >= top - 1])

    def countermeasures(self, hack_skill: str, main: bool) -> list[Data]:
        """Often a warning, and then the one that keeps the party out."""
        random, limit = self.random, self.limit
        last = self.countermeasure(random.choice(("lockout", "wipe")), limit, hack_skill, main)
        if not main or random.random() >= 0.75:
            return [last]
        early, effect = max(1, limit - random.randint(1, 2)), random.choice(("alarm", "damage"))
        return [self.countermeasure(effect, early, hack_skill, main), last]

    def countermeasure(self, effect: str, failures: int, hack_skill: str, main: bool) -> Data:
        random, dcs = self.random, self.dcs
        # Losing a side door must not lose the scene.
        effect = "lockout" if effect == "wipe" and not main else effect
        handy = [pair[1] for pair in self.hackers[1:4] if pair[1] != hack_skill] or ["thievery"]
        each: Data = {
            "failures": failures,
            "notice": {
                "perception": random.randint(dcs.floor, dcs.low),
                hack_skill: random.randint(dcs.floor, dcs.low),
            },
            "disable": {
                hack_skill: random.randint(dcs.high, dcs.elite),
                random.choice(handy): random.randint(dcs.high, dcs.elite),
            },
        }
        if effect == "damage":
            save, kind = random.choice((("reflex", "electricity"), ("fortitude", "sonic")))
            dice = f"{max(1, (self.level + 3) // 2)}d6+{max(1, self.level)} {kind}"
            return self.fiction.take("traps") | each | {"damage": dice, "save": {save: dcs.low}}
        if effect != "wipe" and random.random() < 0.3:
            each["persistent"] = True
        thing = self.fiction.take(
            "alarms" if effect == "alarm" else "locks" if effect == "lockout" else "wipers"
        )
        return thing | each | {"effect": effect}

    def reward(self) -> Data:
        lores = [skill for each in self.party for skill in each.skills if skill.endswith("-lore")]
        return self.fiction.prize | {
            "hint": "The client is not the only one who would pay for a copy.",
            "recall": dict.fromkeys(["society", *lores[:1]], self.dcs.low),
            "value": f"{25 * max(1, self.level) ** 2 + 25:,} credits",
            "buyer": self.random.choice(("a rival of its owner", "a newsfeed", "a data broker")),
        }
