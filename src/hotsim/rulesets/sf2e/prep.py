"""What sf2e offers before play: templates, a generator, numbers to tune, and readers."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random

from hotsim.core import prep
from hotsim.core.errors import Path
from hotsim.core.fiction import Fiction
from hotsim.core.fields import Thing
from hotsim.core.prep import Block, Data, Draft, Imported, Incoming, Knob, Length
from hotsim.core.text import title
from hotsim.rulesets.sf2e.arena import read_arena
from hotsim.rulesets.sf2e.generator import Builder
from hotsim.rulesets.sf2e.legality import out_of_reach
from hotsim.rulesets.sf2e.parts import USUAL, Check
from hotsim.rulesets.sf2e.pasting import read_pasted
from hotsim.rulesets.sf2e.pathbuilder import read_builds
from hotsim.rulesets.sf2e.scene import Character, Scene
from hotsim.rulesets.sf2e.statblock import stat_block
from hotsim.rulesets.sf2e.tables import hazard_dcs

# Tuning asks for no more successes, and allows no more failures, than this.
MOST_COUNTED = 8


def _countermeasure(id: str, failures: int, **effect: object) -> Data:
    checks = {"notice": {"perception": 14, "computers": 14}, "disable": {"computers": 17}}
    return {"id": id, "failures": failures} | checks | effect


def _character(id: str, **skills: int) -> Data:
    return {"id": id, "level": 1, "hero_points": 1, "skills": skills}


def _usable(checks: Mapping[str, Check], party: Sequence[Character]) -> set[str]:
    return {skill for skill in checks for each in party if each.can_try(skill, checks)}


class Prep(prep.Prep[Scene, Character]):
    new_character = _character("hacker", computers=7, crafting=7, perception=4)
    new_scene = {
        "name": "New computer",
        "level": 1,
        "rounds": 4,
        "access_points": [
            {
                "id": "terminal",
                "access": "physical",
                "successes": 2,
                "hack": {"computers": 17},
                "countermeasures": [_countermeasure("lockout", 2, effect="lockout")],
            }
        ],
    }
    # All at the DCs of level 1.
    templates = {
        "party": {
            "Hacker": new_character,
            "Talker": _character("talker", deception=7, diplomacy=7, perception=4),
            "Infiltrator": _character("infiltrator", thievery=7, stealth=7, perception=6),
            "Mystic": _character("mystic", religion=7, nature=7, perception=7),
        },
        "access_points": {
            "Console": {"id": "console", "successes": 2, "hack": {"computers": 17, "crafting": 19}},
            "Remote login": {
                "id": "login",
                "access": "remote",
                "successes": 3,
                "hack": {"computers": {"dc": 17, "rank": "trained"}},
            },
            "Bound spirit": {
                "id": "spirit",
                "type": "magic",
                "successes": 2,
                "hack": {"occultism": 17, "religion": 17},
            },
        },
        "vulnerabilities": {
            "Talkative employee": {
                "id": "employee",
                "checks": {"deception": 14, "diplomacy": 14},
                "lowers": 1,
            },
            "Unguarded keycard": {"id": "keycard", "checks": {"thievery": 17}, "lowers": 2},
            "Buried cable": {"id": "cable", "checks": {"athletics": 20}, "lowers": 3},
        },
        "countermeasures": {
            "Alarm": _countermeasure("alarm", 2, effect="alarm", persistent=True),
            "Lockout": _countermeasure("lock", 3, effect="lockout"),
            "Data wipe": _countermeasure("wipe", 4, effect="wipe"),
            "Shock": _countermeasure("shock", 1, damage="2d6+1 electricity", save={"reflex": 17}),
        },
        "rewards": {
            "Trade secrets": {
                "id": "secrets",
                "hint": "It is marked for the eyes of the board only.",
                "recall": {"society": 14},
                "value": "50 credits",
                "buyer": "a competitor",
            }
        },
    }

    def generate(
        self, party: Sequence[Character], fiction: Fiction, length: Length, random: Random
    ) -> Draft:
        return Draft(Builder(party, fiction, length, random).scene())

    def knobs(self, scene: Scene) -> Iterator[Knob]:
        modifiers = [bonus for each in scene.active for bonus in each.skills.values()] or [0]

        def dc_knob(path: Path, name: str, dc: int) -> Knob:
            """From where the worst roll in the party succeeds, to where its best one fails."""
            easiest, hardest = max(0, min(modifiers) - 9), min(200, max(modifiers) + 30)
            return Knob(path, name, dc, range(min(dc, easiest), max(dc, hardest) + 1))

        def name(thing: Thing, what: str) -> str:
            return f"{scene.called(thing)}: {what}"

        def each_dc(
            path: Path, thing: Thing, action: str, checks: Mapping[str, Check], skills: set[str]
        ) -> Iterator[Knob]:
            for skill, check in checks.items():
                if skill in skills:
                    what = f"{action} DC" + f" with {title(skill)}" * (skill != USUAL)
                    yield dc_knob((*path, skill, "dc"), name(thing, what), check.dc)

        for place, played in enumerate(scene.points):
            point, path = scene.access_points[place], ("access_points", place)
            near = [each for each in scene.active if not out_of_reach(scene, each.id, point.id)]
            hacks = {each if each in point.hack else USUAL for each in _usable(played.hack, near)}
            if point.hidden or not hacks:
                continue
            yield from each_dc((*path, "hack"), point, "Hack", point.hack, hacks)
            steps = range(1, max(MOST_COUNTED, point.successes) + 1)
            yield Knob(
                (*path, "successes"), name(point, "successes needed"), point.successes, steps
            )
            for number, flaw in enumerate(played.vulnerabilities):
                if flaw.lowers and not flaw.hidden:
                    at = (*path, "vulnerabilities", number, "checks")
                    exploits = _usable(flaw.checks, scene.active)
                    yield from each_dc(at, flaw, "exploit", flaw.checks, exploits)
            for number, each in enumerate(point.countermeasures):
                if not each.fatal:
                    continue  # It bears on a clean success only.
                here = (*path, "countermeasures", number)
                steps = range(max(MOST_COUNTED, each.failures), 0, -1)
                yield Knob(
                    (*here, "failures"), name(each, "failures to trigger"), each.failures, steps
                )
                looks = set() if each.noticed else _usable(each.notice, near)
                yield from each_dc((*here, "notice"), each, "notice", each.notice, looks)
                if looks or each.noticed or (each.persistent and "wipe" not in each.kinds):
                    disables = _usable(each.disable, near)
                    yield from each_dc((*here, "disable"), each, "disable", each.disable, disables)
        if scene.quick and len(scene.active) > 1:
            yield dc_knob(("support_dc",), "Support DC", scene.dc_to_support)

    def stat_blocks(self, scene: Scene) -> Sequence[Block]:
        return [stat_block(scene)]

    def guidance(self, scene: Scene) -> Mapping[str, str]:
        dcs, level = hazard_dcs(scene.level), f"Level {scene.level}"
        worth = f"DC {dcs.low} lowers by 1, DC {dcs.high} by 2 and DC {dcs.elite} by 3."
        low = f"{level}: the low DC is {dcs.floor} to {dcs.low}."
        return {
            "hack": f"{level}: high {dcs.high}, elite {dcs.elite}. With every vulnerability "
            f"exploited it should still be {dcs.floor} or more.",
            "checks": f"{level}: {worth}",
            "lowers": f"{level}: {worth}",
            "notice": f"{low} Keep it below the DC to disable.",
            "disable": f"{level}: high {dcs.high} or elite {dcs.elite}.",
            "support_dc": low,
            "recall": low,
        }

    def read(self, incoming: Incoming) -> Sequence[Imported]:
        if incoming.xml is not None:
            return ()
        found = read_builds(incoming.data) or read_arena(incoming.data)
        # A note with headings like `Countermeasures:` can pass for YAML, but JSON is never a paste.
        is_json = incoming.data is not None and incoming.text.lstrip()[0] in "{["
        return found or (() if is_json else read_pasted(incoming.text))
