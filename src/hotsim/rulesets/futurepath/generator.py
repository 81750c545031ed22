"""A whole scene for a party: a system for its best hackers, and work outside it for the rest."""

from collections.abc import Sequence
from math import ceil
from random import Random

from hotsim.core.fiction import Fiction, Kind
from hotsim.core.notation import notation
from hotsim.core.prep import Data, Length
from hotsim.rulesets.futurepath.party import Character
from hotsim.rulesets.futurepath.tables import (
    COMPLEXITY,
    GEARHEAD,
    HACKING,
    SECURITY,
    SITES,
    SKILL_DICE,
    Row,
    Security,
    Site,
)

# How many tasks the system has beside the prize, and how large a site can be.
EXTRA_TASKS = {"short": (0, 1), "medium": (1, 2), "long": (2, 3)}
SITES_FOR: dict[Length, tuple[Site, ...]] = {
    "short": ("personal", "small-office"),
    "medium": ("personal", "small-office", "large-office"),
    "long": ("small-office", "large-office", "corporate"),
}
# Below this average total, even basic security is out of the question.
WEAKEST_HACKER = 8
# Below this, a stay-in roll soon fails and any administrator would win, so there is none.
WEAKEST_OPPOSED = 14
# Below this, long spells inside are a risk, so the site is small and the administrator poor.
STEADY = 19
# More tasks are more ways to fail, so each is this much easier.
EASE = {"short": -2, "medium": 0, "long": 2}
CIPHERS = (
    ("Intercepted orders", "Caught on the guards' channel.", "The patrol comes by the {} stair."),
    ("Informant's note", "Left where she said it would be.", "Leave by the {} door."),
    ("Duty schedule", "Posted in plain sight, in cipher.", "The {} post is unmanned tonight."),
)
MESSAGES = (
    ("Pickup signal", "The ride out has to be called over a channel that others read."),
    ("Client report", "The client pays on word of success, and trusts no open line."),
    ("Ally warning", "A friend on the inside must be told to get clear."),
)
SHIP_WORK = {
    "crypto": "The party's ship must answer a challenge in the right code.",
    "hack": "The party's ship must talk its way into the traffic control queue.",
    "jam": "The party's ship can smother any call for help, given the frequency.",
    "scan": "The party's ship is watching for patrols, and needs its returns sorted.",
}


def average(character: Character) -> float:
    """Their average Computer Use total."""
    die = notation(SKILL_DICE[character.ranks - 1] if character.ranks else "0")
    edge = character.advantage - character.disadvantage
    advantage = edge * (1 + notation(character.advantage_die).highest) / 2
    flat = character.modifier + GEARHEAD * character.gearhead
    return 10.5 + (die.lowest + die.highest) / 2 + flat + advantage


class Builder:
    def __init__(
        self, party: Sequence[Character], fiction: Fiction, length: Length, random: Random
    ) -> None:
        self.fiction, self.length, self.random = fiction, length, random
        self.party = sorted(party, key=average, reverse=True)
        self.has_system = average(self.party[0]) >= WEAKEST_HACKER
        self.taken = {each.id for each in party} | {v.id for each in party for v in each.viruses}
        self.scene: Data = {"name": fiction.name, "description": fiction.description}
        self.lists: dict[str, list[Data]] = {}
        self.goal: list[str] = []
        # The rounds that each character can expect to need.
        self.time = dict.fromkeys((each.id for each in party), 0.0)

    def build(self) -> Data:
        lead, *others = self.party
        if self.has_system:
            self._system(lead, others)
        self._outside(others if self.has_system else self.party)
        # With no administrator, only the clock threatens.
        slack = 1.04 + 0.03 * len(self.party) if "admin" in self.scene else 0.95
        rounds = min(1000, ceil(max(self.time.values()) * slack))
        return self.scene | {"rounds": rounds, **self.lists, "goal": self.goal}

    def _admin(self, lead: Character) -> Data:
        guard, random = self.fiction.take("guards"), self.random
        handicap = max(0, round(STEADY - average(lead)) + EASE[self.length] // 2)
        return {
            "name": guard["name"],
            "ranks": max(0, lead.ranks - random.randint(0, 3)),
            "modifier": max(-50, lead.modifier - random.randint(0, 3) - handicap),
            "notes": guard["description"],
        }

    def _system(self, lead: Character, others: list[Character]) -> None:
        random, fiction = self.random, self.fiction
        levels = [name for name, row in SECURITY.items() if row.dc <= average(lead) - 2] or [
            "basic"
        ]
        self.level: Security = levels[-1]
        self.site = random.choice(SITES_FOR[self.length if average(lead) >= STEADY else "short"])
        self.scene["site"] = self.site
        stages = [self._fresh(fiction.take("doors")) | {"security": self.level}]
        if len(levels) > 1 and self.length != "short" and random.random() < 0.5:
            inner = self._fresh(fiction.take("rooms")) | {"security": self.level}
            stages = [stages[0] | {"security": levels[-2]}, inner]
        self.lists["stages"] = stages
        if average(lead) >= WEAKEST_OPPOSED:
            self.scene["admin"] = self._admin(lead)
        extras = random.sample(
            ("device", "alarm", "junction", "log"), random.randint(*EXTRA_TASKS[self.length])
        )
        able = extras and others and average(others[0]) >= SECURITY[self.level].dc + 4
        inside = [lead, *others[:1]] if able else [lead]
        for hacker in inside:
            for stage in stages:
                self._allow(hacker, SECURITY[stage["security"]])
        prize = self._task(lead, "files", "find", fiction.prize, result=fiction.success)
        for number, extra in enumerate(extras):
            self._extra(inside[-1 - number % len(inside)], extra, prize)
        if random.random() < 0.5:
            bonus = {"id": "side-file", "name": "Buried folder", "result": fiction.critical}
            self.lists["files"].append(self._fresh(bonus) | {"optional": True, "after": prize})
        if random.random() < 0.2:
            self.goal.append("crash")
            row = self._row("crash")
            self.scene["modifiers"] = {"crash": self._fit(lead, row, 4)}

    def _extra(self, hacker: Character, extra: str, prize: str) -> None:
        random, take = self.random, self.fiction.take
        if extra == "device" and random.random() < 0.4:
            self._task(hacker, "devices", "control", self.fiction.device, hold=2)
        elif extra == "device":
            self._task(hacker, "devices", "disable", self.fiction.device)
        elif extra == "alarm":
            kind: Kind = random.choice(("alarms", "locks", "wipers"))
            self._task(hacker, "devices", "disable", take(kind))
        elif extra == "junction":
            power = {"id": "feed", "name": "Power feed", "description": "The backups run off it."}
            damage = f"{random.randint(2, 4)}d6 electricity"
            self._task(hacker, "junctions", "overload", power, damage=damage)
            self.scene["machinery"] = True
        else:
            log = {"id": "log", "name": "Access log", "description": "It will show who was here."}
            self._task(hacker, "records", "manipulate", log, after=prize)

    def _row(self, verb: str) -> Row:
        row = SITES[self.site] if verb == "find" else HACKING[verb]
        return Row(row.dc + SECURITY[self.level].dc, row.rounds)

    def _task(self, hacker: Character, key: str, verb: str, thing: Data, **more: object) -> str:
        # There is one try at manipulating, and control takes several successes running.
        ease = {"manipulate": 4, "control": 4}.get(verb, 1)
        return self._add(key, thing | more | {"modifier": self._fit(hacker, self._row(verb), ease)})

    def _outside(self, characters: list[Character]) -> None:
        random, helpers = self.random, []
        kinds = random.sample(("ciphers", "messages", "ship"), 3)
        for character in characters:
            # A party would not trust a cipher to its weakest, for fear of a false reading.
            outclassed = average(character) < average(self.party[0]) - 3
            if outclassed and (character is not characters[0] or len(characters) == 1):
                kinds = [kind for kind in kinds if kind != "ciphers"]
            kind = "ship" if character.fighting or not kinds else kinds.pop()
            if kind == "ship":
                helpers.append(character)
                continue
            fitting = [name for name, row in COMPLEXITY.items() if row.dc <= average(character) - 2]
            complexity = fitting[: 3 if self.length == "short" else 5][-1] if fitting else "simple"
            if kind == "ciphers":
                name, description, text = random.choice(CIPHERS)
                true, false = random.sample(("north", "south", "east", "west"), 2)
                more = {"text": text.format(true), "false_reading": text.format(false)}
            else:
                (name, description), more = random.choice(MESSAGES), {}
            thing = {"id": name.split()[-1], "name": name, "description": description}
            # Players see the complexity, and would be trapped by a DC that is higher than it says.
            modifier = min(0, self._fit(character, COMPLEXITY[complexity], 3))
            self._add(kind, thing | {"complexity": complexity, "modifier": modifier} | more)
        if helpers:
            function = random.choice(sorted(SHIP_WORK))
            dc = max(0, round(average(helpers[-1])) - random.randint(0, 3))
            task = {"id": function, "description": SHIP_WORK[function], "function": function}
            self._add("ship", task | {"dc": dc, "successes": len(characters) + 1})
            self._allow(helpers[-1], Row(dc, 3))

    def _fit(self, character: Character, row: Row, ease: int) -> int:
        """The misc modifier that puts a DC about `ease` below the character's average."""
        ease += EASE[self.length] if self.has_system else -4
        modifier = max(-50, round(average(character)) - ease + self.random.randint(-1, 2) - row.dc)
        self._allow(character, Row(row.dc + modifier, row.rounds))
        return min(100, modifier)

    def _allow(self, character: Character, row: Row) -> None:
        chance = min(1.0, max(0.2, 0.5 + (average(character) - row.dc) / 20))
        self.time[character.id] += row.rounds / chance

    def _add(self, key: str, task: Data) -> str:
        task = {k: value for k, value in self._fresh(task).items() if (k, value) != ("modifier", 0)}
        self.lists.setdefault(key, []).append(task)
        self.goal.append(task["id"])
        return str(task["id"])

    def _fresh(self, thing: Data) -> Data:
        """No id may be a character's, a virus's, or a word that a goal or a command uses."""
        id = thing["id"]
        while id in self.taken or id in ("crash", "take"):
            id += "-2"
        self.taken.add(id)
        return thing | {"id": id}
