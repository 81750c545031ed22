"""The board: access points with their vulnerabilities and countermeasures, and the party."""

from collections.abc import Iterator, Mapping

from hotsim.core.events import GM
from hotsim.core.fields import Thing
from hotsim.core.text import listed, title
from hotsim.core.views import Card, Fact, Link, Meter, View, status_of
from hotsim.rulesets.sf2e.countermeasures import wounds_of
from hotsim.rulesets.sf2e.parts import AccessPoint, Check, Countermeasure, Part, Vulnerability
from hotsim.rulesets.sf2e.rewards import appraisal, appraised
from hotsim.rulesets.sf2e.scene import Character, Scene
from hotsim.rulesets.sf2e.state import (
    State,
    hack_shift,
    hacked,
    hero_points,
    is_in,
    knows_countermeasure,
    knows_vulnerability,
    locks,
    rewards_found,
    running,
)


class Board:
    def __init__(self, scene: Scene, state: State, seat: str) -> None:
        self.scene, self.state, self.gm = scene, state, seat == GM

    def view(self) -> View:
        scene, state = self.scene, self.state
        nodes, links = [], []
        for point in scene.points:
            if self.gm or not point.hidden:
                parts = [
                    self.vulnerability(each)
                    for each in point.vulnerabilities
                    if self.gm or knows_vulnerability(scene, each)
                ] + [
                    self.countermeasure(each)
                    for each in point.countermeasures
                    if self.gm or knows_countermeasure(scene, state, each)
                ]
                nodes += [self.point(point), *parts]
                links += [Link(point.id, part.id) for part in parts]
        party = tuple(map(self.character, scene.party))
        return View(self.summary(), (), tuple(nodes), tuple(links), party, tuple(self.prizes()))

    def summary(self) -> str:
        scene = self.scene
        if not self.gm:
            return "Quick hacking" if scene.quick else ""
        way = "simplified" if scene.simplified else scene.kind
        support = f", support DC {scene.dc_to_support}" if scene.quick else ""
        return f"Level {scene.level} {scene.trait} computer, {way} hacking{support}"

    def checks(
        self, action: str, part: Part, checks: Mapping[str, Check], shift: int = 0
    ) -> Iterator[Fact]:
        with_dcs = self.gm or self.scene.shows("dcs", part)
        if checks and (with_dcs or "skills" not in self.scene.hide):
            ways = [
                title(skill)
                + (f" DC {check.dc + shift}" if with_dcs else "")
                + (f" ({check.rank})" if check.rank != "untrained" else "")
                for skill, check in checks.items()
            ]
            yield Fact(f"{action}: {listed(ways, 'or')}")

    def notes(self, thing: Thing) -> Iterator[Fact]:
        if self.gm and thing.notes:
            yield Fact(thing.notes, secret=True)

    def point(self, point: AccessPoint) -> Card:
        scene, state, place = self.scene, self.state, self.scene.place[point.id]
        status, tone = status_of(
            (point in hacked(scene, state), "hacked", "good"),
            (bool(locks(scene, state, place)), "locked out", "bad"),
        )
        needed = point.successes if self.gm or self.scene.shows("successes", point) else None
        meters = (
            Meter("Successes", state.successes[place], needed, "good"),
            Meter("Failures", state.failures[place], None, "bad"),
        )
        facts = [*self.checks("Hack", point, point.hack, hack_shift(state, point))]
        if needed and not (self.gm or scene.open_degrees):
            facts.append(Fact(f"Successes needed: {needed}"))
        return Card(
            point.id,
            point.label,
            f"{point.access} access point",
            status,
            tone,
            point.description,
            meters if self.gm or scene.open_degrees else (),
            (*facts, *self.notes(point)),
            secret=point.hidden,
        )

    def vulnerability(self, each: Vulnerability) -> Card:
        status, tone = status_of((each.id in self.state.exploited, "exploited", "good"))
        facts = [] if status else [*self.checks("Exploit", each, each.checks)]
        if self.gm or self.scene.shows("dcs", each):
            facts.append(
                Fact(f"Lowers the Hack DC by {each.lowers}", not self.scene.shows("dcs", each))
            )
        return Card(
            each.id,
            each.label,
            "vulnerability",
            status,
            tone,
            each.description,
            facts=(*facts, *self.notes(each)),
            secret=not knows_vulnerability(self.scene, each),
        )

    def countermeasure(self, each: Countermeasure) -> Card:
        state, known = self.state, knows_countermeasure(self.scene, self.state, each)
        status, tone = status_of(
            (each.id in state.disabled, "disabled", "good"),
            (running(state, each), "still running", "bad"),
            (each.id in state.triggered, "triggered", "bad"),
            (known, "noticed", "plain"),
        )
        live = status not in ("disabled", "triggered")
        effects = [*each.kinds, *(["persistent"] if each.persistent else [])]
        facts = [Fact(", ".join(effects).capitalize())] if effects else []
        if self.gm:
            save = "".join(f", basic {title(name)} DC {dc}" for name, dc in each.save.items())
            texts = (each.damage and f"Damage {each.damage}{save}", each.gm_text)
            facts += [Fact(text, secret=True) for text in texts if text]
            facts += [] if known else self.checks("Notice", each, each.notice)
        facts += self.checks("Disable", each, each.disable) if live else ()
        meters: tuple[Meter, ...] = ()
        if status in ("", "noticed"):
            shown = self.scene.shows("failures", each)
            if self.gm or (shown and self.scene.open_degrees):
                failures = state.failures[self.scene.place[each.id]]
                meters = (Meter("Failures", failures, each.failures, "bad", not shown),)
            elif shown:
                facts.append(Fact(f"Failures to trigger: {each.failures}"))
        facts += self.notes(each)
        return Card(
            each.id,
            each.label,
            "countermeasure",
            status,
            tone,
            each.description,
            meters,
            tuple(facts),
            secret=not known,
        )

    def character(self, character: Character) -> Card:
        points, wounds = hero_points(self.scene, self.state, character.id), []
        if damage := wounds_of(self.state, character.id):
            wounds = [Meter("Damage", damage, tone="bad")]
        hero = [Meter("Hero Points", points, falls=True)] if points or character.hero_points else []
        skills = ", ".join(
            f"{title(skill)} {modifier:+}" for skill, modifier in character.skills.items()
        )
        status, tone = status_of(
            (character.id in self.state.supporters, "supporting", "plain"),
            (character.remote, "off site", "plain"),
        )
        return Card(
            character.id,
            character.label,
            status=status,
            tone=tone,
            text=character.description,
            meters=(*hero, *wounds),
            facts=(*([Fact(skills)] if skills else []), *self.notes(character)),
        )

    def prizes(self) -> Iterator[Card]:
        scene, state = self.scene, self.state
        if scene.simplified:
            return
        won = is_in(scene, state)
        xp = (Fact(f"{scene.xp} XP", secret=True),) if self.gm and scene.xp else ()
        if (scene.success or xp) and (won or self.gm):
            yield Card("+success", "Success", "prize", text=scene.success, facts=xp, secret=not won)
        if scene.critical and (state.aftermath.critical or self.gm):
            earned = state.aftermath.critical
            yield Card(
                "+critical", "Critical result", "prize", text=scene.critical, secret=not earned
            )
        found = rewards_found(scene, state)
        for reward in scene.rewards if self.gm else found:
            known = reward in found and appraised(state, reward)
            facts = [Fact(reward.hint)] if reward.hint and not known else []
            if known or (self.gm and (reward.value or reward.buyer)):
                facts.append(Fact(appraisal(reward), secret=not known))
            yield Card(
                reward.id,
                reward.label,
                "critical reward" if self.gm and reward.critical else "reward",
                text=reward.description,
                facts=(*facts, *self.notes(reward)),
                secret=reward not in found,
            )
