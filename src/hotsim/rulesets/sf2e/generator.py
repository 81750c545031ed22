"""A computer built for one party, by the book's guidelines."""

from collections.abc import Sequence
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
# The face that the lead hacker needs against the high DC of the level that is chosen.
PAR = 9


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
        self.level = level_for(self.lead.skills[skill] + PAR)
        if levels := [each.level for each in party if each.level]:
            self.level = min(self.level, sum(levels) // len(levels) + 4)
        self.dcs = hazard_dcs(self.level)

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
            "rounds": random.choice(LENGTHS[self.length][1]),
            **({"hacking": "quick"} if quick else {}),
            "access_points": points,
            "success": fiction.success,
            "critical": fiction.critical,
        }
        return scene | ({"rewards": [self.reward()]} if random.random() < 0.6 else {})

    def point(self, hacker: Character, skill: str, helpers: list[Character], *, main: bool) -> Data:
        random, dcs = self.random, self.dcs
        flaws = self.flaws(helpers, skill)
        lowered = sum(each["lowers"] for each in flaws)
        # More hands, and Hero Points, would otherwise make it a sure thing.
        rivals = sum(each.skills.get(skill, -99) >= hacker.skills[skill] - 2 for each in self.party)
        edge = lowered // 2 + (len(self.party) + rivals) // 3 + bool(hacker.hero_points)
        dc = dcs.high + random.randint(0, 1) + edge + (not main)
        dc = min(max(dc, dcs.floor + lowered), dcs.elite)
        rank = "trained" if hacker.rank(skill) != "untrained" else None
        hack: Data = {skill: {"dc": dc, "rank": rank} if rank else dc}
        if skill not in USUAL_SKILLS["hybrid"]:
            hack["computers"] = dc
        elif random.random() < 0.3:
            kindred = TECH_SKILLS if skill in TECH_SKILLS else MAGIC_SKILLS
            hack.setdefault(random.choice(kindred), min(dc + 2, dcs.elite))
        far = any(each.remote for each in self.party) or random.random() < 0.3
        successes = LENGTHS[self.length][0]
        limit = max(2, successes - (len(self.party) > 3 or random.random() < 0.4))
        successes += rivals > 2
        countermeasures = [
            self.countermeasure(random.choice(("lockout", "wipe")), limit, skill, main)
        ]
        if main and random.random() < 0.75:
            early = max(1, limit - random.randint(1, 2))
            effect = random.choice(("alarm", "damage"))
            countermeasures.insert(0, self.countermeasure(effect, early, skill, main))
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
