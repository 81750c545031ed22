"""What the two drafts share before play: templates, opposition to suit a party, and its knobs."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any, TypeVar

from hotsim.core.errors import Path
from hotsim.core.fiction import Fiction
from hotsim.core.prep import Block, Data, Knob, Prep
from hotsim.core.scene import things
from hotsim.core.text import counted, title
from hotsim.rulesets.vrnet.avatars import Avatar, avatar_of, kind_of, stat_block
from hotsim.rulesets.vrnet.scene import Foe, System, stock_administrator, stock_ice
from hotsim.rulesets.vrnet.sheet import Character, Defender, Ice
from hotsim.rulesets.vrnet.tables import TIERS, Program, TierName, usable_level
from hotsim.rulesets.vrnet.view import goal_text

SystemT = TypeVar("SystemT", bound=System)

# The most rounds that a very short scene has.
SHORT = 2
HACKER: Data = {
    "id": "hacker",
    "level": 4,
    "ranks": 7,
    "computer_use": 12,
    "research": 8,
    "int": 16,
    "wis": 13,
    "defense_bonus": 1,
    "interface": "cold-sim",
    "programs": {"killer": 5, "suppression": 2, "search": 3},
}
TEMPLATES: Mapping[str, Mapping[str, Data]] = {
    "party": {
        "Hacker": HACKER,
        "Cybernaut": HACKER
        | {
            "id": "cybernaut",
            "level": 8,
            "ranks": 11,
            "computer_use": 18,
            "hit_die": 8,
            "interface": "hot-sim",
            "deck": {"persona": "advanced"},
            "programs": {"killer": 9, "shield": 5, "sniffer": 3, "exit": 1},
        },
        "Passenger": {"id": "passenger", "level": 4, "ranks": 2, "programs": {"killer": 2}},
    },
    "ice": {
        f"{colour.capitalize()} ICE, {name} system": stock_ice(colour, ranks)
        | {"id": f"{name}-{colour}"}
        for name, tier in TIERS.items()
        for colour, ranks in (("white", tier.least_skill), ("black", tier.most_skill))
    },
    "defenders": {
        f"Administrator, {name} system": stock_administrator(tier.most_skill)
        | {"id": f"{name}-admin", "name": "Administrator"}
        for name, tier in TIERS.items()
    },
}


def knob(path: Path, name: str, value: int, easiest: int, hardest: int) -> Knob:
    """Whole numbers between two ends, which stretch to take in the value."""
    steps = range(min(easiest, hardest, value), max(easiest, hardest, value) + 1)
    return Knob(path, name, value, steps if easiest <= hardest else steps[::-1])


def dc_knob(path: Path, name: str, value: int) -> Knob:
    return knob(path, name, value, max(1, value - 25), min(200, value + 25))


def _levels(foe: Foe, program: Program) -> list[int]:
    """One for each level that the program can work at, since above the ranks many are alike."""
    written = foe.programs[program]
    most = foe.ranks if program in foe.coded else min(100, 2 * max(written, foe.ranks) + 20)
    working = {usable_level(level, foe.ranks): level for level in (*range(most, 0, -1), written)}
    return sorted(working.values())


def tier_for(party: Sequence[Character], random: Random) -> TierName:
    """One whose administrator is about as skilled as the party's best, and leaves them dice."""
    skill = max(avatar_of(each).computer_use for each in party) - random.randint(2, 6)
    return next((name for name, tier in TIERS.items() if skill <= tier.most_skill), "red")


def runners(party: Sequence[Character], tier: TierName) -> list[Avatar]:
    able = [each for each in party if not (each.benched or each.destroyed)] or party
    return [avatar_of(each, tier=(("tier", TIERS[tier].modifier),)) for each in able]


def armed(team: Sequence[Avatar]) -> list[Avatar]:
    return [each for each in team if each.armed]


def ice_for(team: Sequence[Avatar], tier: TierName, fiction: Fiction, random: Random) -> Data:
    """ICE that falls to a few of this party's hits, and needs about as many to fell an avatar."""
    black = random.randint(1, 100) <= TIERS[tier].black
    hit = max((2 * each.levels.get("killer", 2) for each in team), default=4)
    hp = sorted(each.hp for each in team)[len(team) // 2]
    ranks = max(1, min(10, hp // 5 + random.randint(-1, 1)))
    programs = {"killer": max(1, min(ranks, hp // 7))} | ({"tracer": ranks} if black else {})
    return fiction.take("ice") | {
        "colour": "black" if black else "white",
        "level": max(1, min(40, (hit * random.randint(2, 3) - ranks) // 6)),
        "ranks": ranks,
        "int": 14,
        "wis": random.choice((10, 12, 14)),
        "programs": programs,
    }


class AvatarPrep(Prep[SystemT, Character]):
    new_character = HACKER

    def shared_knobs(self, scene: SystemT, *, roused: bool) -> Iterator[Knob]:
        """Opposition that starts asleep is tuned only if it can be `roused` to some effect."""
        # In a shorter scene one round is half the time, which is no way to tune it.
        if scene.rounds and scene.rounds > SHORT:
            yield knob(("rounds",), "Rounds", scene.rounds, min(1000, scene.rounds + 10), 1)
        for path, foe in things(scene):
            if isinstance(foe, Ice | Defender):
                name = scene.called(foe)
                # How hard it is to destroy hardly matters unless it has to be.
                if ("destroy", foe.id) in scene.to_win:
                    level, bonus = foe.level, foe.defense_bonus
                    yield knob((*path, "level"), f"{name}: level", level, 1, min(40, level + 10))
                    yield knob((*path, "defense_bonus"), f"{name}: Defense bonus", bonus, 0, 20)
                if (program := scene.avatar[foe.id].weapon) and (foe.awake or roused):
                    level, at = foe.programs[program], (*path, "programs", program)
                    steps = _levels(foe, program)
                    yield Knob(at, f"{name}: {title(program)} level", level, steps)

    def heading(self, scene: SystemT, *entries: tuple[str, str]) -> Block:
        tier = scene.security
        options = {
            "deck stats": scene.deck_stats,
            "unlimited Suppression": scene.suppression == "unlimited",
        }
        lines = (
            ("Checks", f"{tier.modifier:+} to intruders' skill checks"),
            ("Goal", "; ".join(goal_text(scene, mark) for mark in scene.goals)),
            ("Time", counted(scene.rounds, "round") if scene.rounds else ""),
            *entries,
            ("Rolled", self._odds_of_opposition(scene) if scene.rolled else ""),
            ("Options", ", ".join(name for name, on in options.items() if on)),
        )
        return block(scene.name, f"{scene.tier.capitalize()} system", *lines)

    def foe_blocks(self, scene: SystemT) -> Iterator[Block]:
        listed = {foe.id for _, foe in scene.posted()}
        for id, foe in scene.foes.items():
            delay = foe.delay
            wakes = f"{counted(delay, 'round')} after the alarm" if delay else "at the alarm"
            yield block(
                foe.label,
                kind_of(foe) + ("" if id in listed else ", as rolled"),
                ("", foe.description),
                ("Found in", scene.places[scene.home[id]] + ", and stays there" * foe.stays),
                ("Wakes", "awake from the start" if foe.awake else wakes),
                *stat_block(scene.avatar[id], deck_stats=scene.deck_stats),
                ("Notes", foe.notes),
            )

    def _odds_of_opposition(self, scene: SystemT) -> str:
        tier = scene.security
        parts = {
            "ice": f"white ICE {tier.white}%, black ICE {tier.black}%",
            "administrator": f"administrator's skill {tier.least_skill} to {tier.most_skill}",
        }
        return "; ".join(parts[each] for each in scene.rolled or parts)

    def guidance(self, scene: SystemT) -> Mapping[str, str]:
        tier = scene.security
        usual = f"The usual DC of a {scene.tier} system is {tier.dc}."
        return {
            "tier": f"Run by {tier.owner}: {tier.modifier:+} to checks, DC {tier.dc}; "
            f"{self._odds_of_opposition(scene)}.",
            "dc": usual,
            "search_dc": usual,
            "entry_dc": usual,
            "detection": "The alarm trips at twice this. Every action on the node adds 1.",
            "ranks": "A second action a pass at 6 ranks, a third at 11 and a fourth at 16.",
            "goal": f"Each goal starts with one of: {', '.join(scene.goal_targets())}.",
        }


def block(heading: str, tag: str, *entries: tuple[str, Any]) -> Block:
    return Block(heading, tag, tuple((label, str(text)) for label, text in entries if text))
