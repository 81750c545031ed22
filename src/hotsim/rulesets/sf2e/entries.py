"""Reading each entry of a pasted stat block. Whatever is guessed is reported as a doubt.

Prose in quotes is for the players. Any other prose may hold a secret, so it stays the GM's.
"""

import re

from hotsim.core.errors import HotsimError
from hotsim.core.prep import Data, Imported
from hotsim.core.text import counted, listed, quoted, title
from hotsim.rulesets.sf2e.facts import (
    EFFECT,
    FAILURES,
    LOWERS,
    PERSISTENT,
    SUCCESSES,
    TRAIT,
    Span,
    countermeasure_anchors,
    first_runs,
    items,
    number_in,
    runs_by_role,
    vulnerability_anchors,
    words_after,
)
from hotsim.rulesets.sf2e.parts import USUAL
from hotsim.rulesets.sf2e.tables import SKILLS, hazard_dcs, level_for, vulnerability_worth
from hotsim.rulesets.sf2e.wording import (
    CHECKS,
    QUOTED,
    TAKEN,
    Namer,
    Passage,
    effects_in,
    given,
    guess_effects,
    masked,
    own_words,
    read_checks,
    read_damage,
    skill_id,
    trimmed,
)

MOST_ITEMS = 50
LONGEST_ENTRY = 50_000
# More words than this are a countermeasure's effect, and not its name.
LONGEST_NAME = 5


def _closed(prose: str) -> str:
    """Taking a DC from the end of a bracket leaves it open."""
    return prose + ")" * (prose.count("(") - prose.count(")"))


class Computer:
    """Has a method for each kind of entry."""

    def __init__(self, name: str, level: int | None) -> None:
        self.scene: Data = {"ruleset": "sf2e", "name": name or "Pasted computer", "level": level}
        self.points: list[Data] = []
        self.named = Namer()
        self.doubts: list[str] = []
        self.understood: list[tuple[str, str]] = []
        self.skipped: list[str] = []
        if level is not None:
            self.understood.append((f"{name} Computer {level}".strip(), f"Level {level} computer"))

    def finished(self) -> Imported:
        if self.scene["level"] is None:
            dc = min(check["dc"] for check in self.points[0]["hack"].values())
            self.scene["level"] = level_for(dc)
            self.doubts.append(
                f"There is no heading like 'Computer 4', so the level is taken to be "
                f"{self.scene['level']}, from the Hack DC."
            )
        for flaw in (each for point in self.points for each in point.get("vulnerabilities", ())):
            if flaw["lowers"] is None:
                dc = min(check["dc"] for check in flaw["checks"].values())
                flaw["lowers"] = vulnerability_worth(dc, hazard_dcs(min(self.scene["level"], 24)))
                self.doubts.append(
                    f"{flaw['name']}: it does not say how much it lowers the DC. "
                    f"{flaw['lowers']} is used, as the guidelines give for DC {dc}."
                )
        scene = self.scene | {"access_points": self.points}
        return Imported("scene", scene, self.doubts, self.understood, self.skipped)

    def about(self, text: str) -> None:
        # Traits may run into each other and into the text: TechComplexThis terminal...
        head = re.match(rf"(?:[ ,:|()\[\]]*(?i:{TRAIT})(?![a-z])){{1,12}}", text)
        traits = re.findall(TRAIT, head[0].lower()) if head else []
        sides = {"magic" if each == "magical" else each for each in traits} & {"tech", "magic"}
        kind = "hybrid" if "hybrid" in traits or len(sides) == 2 else next(iter(sides), None)
        way = next((each for each in traits if each in ("simple", "complex", "quick")), None)
        self.scene |= given(type=kind, hacking=way)
        if head:
            self.understood.append((head[0].strip(), "Traits"))
        self.scene |= self._prose(self._passage(text[head.end() if head else 0 :]), rules=False)

    def point(self, text: str) -> None:
        if len(self.points) == MOST_ITEMS:
            raise HotsimError(f"A computer can have at most {MOST_ITEMS} access points.")
        passage = self._passage(text)
        counts = passage.take(SUCCESSES) or passage.take(r"successes(?: required)?:? (\d{1,3})\b")
        extras = given(hidden=passage.flag("hidden"), show=words_after(passage, "players see"))
        for side in passage.take(r"\b(tech|magic|hybrid) side(?=[;)])"):
            extras["type"] = side[1].lower()
        access = passage.take(r"\b(physical|remote)(?: access)?\b(?! [a-z]{2})") or list(
            re.finditer(r"\b(physical|remote)\b", passage.left, re.I)
        )
        runs = first_runs(passage, r"(?:\bhack:? )?")
        name, *_ = passage.rest() or [""]
        passage.take(re.escape(name) if name else "$^", lambda m: m.start() == text.find(name))
        point = self.named(name if len(name) <= 80 else "", f"Access point {len(self.points) + 1}")
        label = point["name"]
        if not runs:
            raise HotsimError(
                f"The access point {quoted(text)} has no DC. Add one, like: DC 20 Computers"
            )
        if not counts:
            self.doubts.append(f"{label}: it gives no number of successes, so 1 is used.")
        if not access:
            self.doubts.append(f"{label}: it is not marked remote, so it is taken as physical.")
        self.skipped += [each[0] for each in counts[1:]] + [name] * (len(name) > 80)
        point |= {
            "access": access[-1][1].lower() if access else "physical",
            "successes": number_in(counts[0][1]) if counts else 1,
            "hack": self._checks(runs, label, "Hack", USUAL),
        }
        self.points.append(point | extras | self._prose(passage))
        needs = counted(point["successes"], "success")
        self._note(text, f"Access point {label}: {point['access']}, {needs}", Hack=point["hack"])

    def vulnerabilities(self, text: str) -> None:
        anchors = vulnerability_anchors(self._passage(text).left)
        for name, rest in self._listed(text, anchors, "vulnerabilities"):
            passage, flaw = Passage(rest), self.named(name, "Vulnerability")
            runs = first_runs(passage, "")
            lowers = passage.take(LOWERS) or passage.take(rf"(?<={TAKEN})[ );,:]+(\d)\b(?! \w)")
            self.skipped += [each[0] for each in lowers[1:]]
            flaw["checks"] = self._checks(runs, flaw["name"], "exploit", "computers")
            flaw["lowers"] = int(lowers[0][1]) if lowers else None
            flaw |= given(hidden=passage.flag("hidden"), show=words_after(passage, "players see"))
            self.points[-1].setdefault("vulnerabilities", []).append(flaw | self._prose(passage))
            worth = f": lowers the DC by {flaw['lowers']}" * bool(lowers)
            self._note(
                f"{name} {rest}", f"Vulnerability {flaw['name']}{worth}", exploit=flaw["checks"]
            )

    def countermeasures(self, text: str) -> None:
        hidden = self._passage(text).left
        anchors = countermeasure_anchors(hidden)
        if not anchors and re.search(r"DC ?\d", hidden):
            raise HotsimError(
                f"The countermeasure {quoted(text)} does not say when it triggers. Add that after "
                "its name, like: (2 failures)"
            )
        for name, rest in self._listed(text, anchors, "countermeasures"):
            self._countermeasure(name, rest)

    def _countermeasure(self, name: str, text: str) -> None:
        piece, persistent = (
            f"{name} {text}",
            bool(re.search(r"(?i)\bpersistent\b(?! \w* ?damage)", name)),
        )
        name = trimmed(re.sub(r"(?i)[(\[]persistent[)\]]", "", name))
        # Players read the name, so a sentence about what it does must not become one.
        wordy = len(name.split()) > LONGEST_NAME or re.search(r"\dd\d", name)
        count_from = 0
        if wordy and not re.search(EFFECT, masked(text)):
            name, text, count_from = "", f"{name} {text}", len(name)
        passage = Passage(text)
        count = next(re.compile(FAILURES, re.I).finditer(passage.left, count_from))
        passage.take(FAILURES, lambda each: each.start() == count.start())
        facts = given(
            persistent=bool(passage.take(PERSISTENT)) or persistent,
            noticed=passage.flag("already noticed"),
            show=words_after(passage, "players see"),
        )
        roles, stated = runs_by_role(passage), passage.take(EFFECT)
        quotes = passage.quotes() if stated else {}
        prose = passage.rest()
        each = self.named(name, next(iter(effects_in(text)), "Countermeasure"))
        label, each["failures"] = each["name"], number_in(count[1])
        for role, default in (("notice", "perception"), ("disable", "computers")):
            if roles[role]:
                each[role] = self._checks(roles[role], label, role, default)
            elif not stated:
                self.doubts.append(f"{label}: no DC to {role} it was found.")
        harm = read_damage(passage, label, self.doubts)
        if stated:
            kinds = re.findall(r"lockout|wipe|alarm", stated[0][0].lower())
            self.skipped += passage.rest()
            story = quotes.get("then", "")
        else:
            kinds = guess_effects(piece, label, self.doubts, hurts=bool(harm))
            self.skipped += [rest for rest in passage.rest() if re.search(r"DC ?\d", rest)]
            story = own_words("; ".join(map(_closed, prose)), label)
            if "persistent" not in facts and re.search(
                r"persistent|(each|every) round", text, re.I
            ):
                self.doubts.append(f"{label}: if it triggers every round, add persistent: true.")
        effect = [*kinds, story] if story else kinds
        each |= (
            facts | harm | given(effect=effect, description=quotes.get(""), notes=quotes.get("gm"))
        )
        self.points[-1].setdefault("countermeasures", []).append(each)
        does = listed([*kinds, *filter(None, [harm.get("damage")])]) or "your own effect"
        when = counted(each["failures"], "failure") + ", persistent" * ("persistent" in facts)
        checks = {role: each[role] for role in roles if role in each}
        self._note(piece, f"Countermeasure {label}: {does} at {when}", **checks)

    def critical(self, text: str) -> None:
        self._prize("critical", text, "Critical result")

    def success(self, text: str) -> None:
        self._prize("success", text, "Success")

    def _prize(self, key: str, text: str, what: str) -> None:
        if key in self.scene:
            self.skipped.append(text)
            return
        quote = re.match(f"{QUOTED}+", masked(text))
        failure = re.search(r"(?<=\.) (?:Critical )?Failure:? [A-Z]", text[:10_000])
        end = quote.end() if quote else failure.start() if failure else 10_000
        self.scene[key] = text[1 : end - 1] if quote else text[:end]
        self.skipped += filter(None, [text[end:].strip()])
        self.understood.append((text, what))

    def reward(self, text: str) -> None:
        passage = self._passage(text)
        facts = given(
            critical=passage.flag("critical result only"),
            buyer_on_file=passage.flag("buyer on file"),
        )
        passage.flag("any success")
        runs = passage.take(rf"Recall Knowledge (?P<checks>{CHECKS})")
        quotes, (name, *notes) = passage.quotes(), passage.rest() or [""]
        reward = self.named(name, "Reward") | facts
        self.scene.setdefault("rewards", []).append(
            reward
            | given(
                recall=self._checks(runs, reward["name"], "recall", "society"),
                description=quotes.get(""),
                hint=quotes.get("hint"),
                value=quotes.get("worth", "").removesuffix("."),
                buyer=quotes.get("buyer", "").removesuffix("."),
                notes=" ".join([name] * (len(name) > 80) + notes + [quotes.get("gm", "")]).strip(),
            )
        )
        self.understood.append((text, f"Reward {reward['name']}"))

    def options(self, text: str) -> None:
        passage, scene = self._passage(text), self.scene
        numbers = {
            "rounds": r"time limit (\d+) rounds?",
            "unhurried": r"unhurried \+(\d)",
            "party_level": r"party level (-?\d+)",
        }
        for key, pattern in numbers.items():
            for each in passage.take(pattern):
                scene[key] = int(each[1])
        for each in passage.take(r"support DC (\d+)([^;.]*)"):
            skills = [skill_id(name) for name in re.split(r",| or ", each[2]) if name.strip()]
            scene |= {"support_dc": int(each[1])} | given(support_skills=skills)
        scene |= given(
            simplified=bool(passage.take(r"\bsimplified\b")),
            notice_and_disable=passage.take("notice and disable together") and "together",
            show=words_after(passage, "players see"),
            hide=words_after(passage, "players do not see"),
        )
        self.skipped += passage.rest()
        self.understood.append((text, "Rule options"))

    def unread(self, text: str) -> None:
        self.skipped.append(text)

    def _passage(self, text: str) -> Passage:
        if len(text) > LONGEST_ENTRY:
            raise HotsimError(
                f"The entry {quoted(text)} runs past {LONGEST_ENTRY:,} characters. Paste only the "
                "stat block."
            )
        return Passage(text)

    def _listed(self, text: str, anchors: list[Span], what: str) -> list[tuple[str, str]]:
        if len(anchors) + len(self.points[-1].get(what, ())) > MOST_ITEMS:
            raise HotsimError(f"An access point can have at most {MOST_ITEMS} {what}.")
        if not anchors and trimmed(text).lower().rstrip(".") not in ("", "none"):
            self.skipped.append(text)
        return list(items(text, anchors))

    def _checks(self, runs: list[re.Match[str]], label: str, action: str, default: str) -> Data:
        checks: Data = {}
        for run in runs:
            found, bare = read_checks(run["checks"])
            checks |= found
            for dc in bare:
                if default in checks:
                    self.skipped.append(f"DC {dc}")
                    continue
                checks[default] = {"dc": dc}
                skill = "the usual skills for its type" if default == USUAL else title(default)
                self.doubts.append(
                    f"{label}: DC {dc} to {action} names no skill, so it takes {skill}."
                )
        for skill in checks:
            if skill not in (*SKILLS, USUAL) and "lore" not in skill:
                self.doubts.append(f"{label}: {title(skill)} is taken to be a skill.")
        return checks

    def _prose(self, passage: Passage, *, rules: bool = True) -> Data:
        """A quotation in the middle of the GM's prose is part of it."""
        quotes = {} if re.search(rf"[a-z,] {QUOTED}", passage.left) else passage.quotes()
        rest = passage.rest()
        self.skipped += [piece for piece in rest if rules and re.search(r"\d", piece)]
        notes = " ".join([*rest, quotes.get("gm", "")]).strip()
        return given(description=quotes.get(""), notes=notes[:10_000])

    def _note(self, text: str, what: str, **checks: Data) -> None:
        for action, each in checks.items():
            ways = (
                f"{title(skill)} DC {check['dc']}"
                + (f" ({check['rank']})" if "rank" in check else "")
                for skill, check in each.items()
            )
            what += f"; {action} with {listed(ways, 'or')}"
        self.understood.append((text.strip(), what))
