"""An avatar's statistics, worked out from a sheet, and its stat block."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from hotsim.core.dice import Parts
from hotsim.core.events import EVERYONE, GM_ONLY, Audience
from hotsim.core.text import counted, listed, title
from hotsim.rulesets.vrnet import tables
from hotsim.rulesets.vrnet.sheet import Character, Defender, Ice, Sheet, User


@dataclass(frozen=True, slots=True, eq=False)
class Avatar:
    """Compared by identity, so that it is cheap to hand to a merged step."""

    sheet: Sheet
    id: str
    name: str
    intruder: bool
    # Who its dice belong to, and who sees them.
    roller: str
    audience: Audience
    hp: int
    defense: int
    flat_footed: int
    attack: Parts
    initiative: Parts
    saves: Mapping[str, int]
    computer_use: int
    research: int
    # The tier's modifier, which only an intruder's skill checks take.
    tier: Parts
    # Computer Use with that modifier.
    skill: Parts
    passes: int
    actions: int
    # The level that each program works at.
    levels: Mapping[str, int]
    active: frozenset[str]
    # What it fights with if, like the opposition, it never swaps.
    weapon: tables.Program | None
    hot: bool
    traces: bool

    @property
    def pace(self) -> int:
        """Actions a round."""
        return self.passes * self.actions

    @property
    def armed(self) -> bool:
        return any(each in self.levels for each in tables.WEAPONS)


def avatar_of(sheet: Sheet, *, deck_stats: bool = False, tier: Parts = ()) -> Avatar:
    wits, wisdom, charm = (tables.modifier(sheet.scores[each]) for each in tables.ABILITIES)
    intruder = isinstance(sheet, Character)
    interface = sheet.interface if isinstance(sheet, User) else "glasses"
    defense = 10 + sheet.defense_bonus + wisdom + sheet.armour + sheet.deflection
    computer_use = sheet.ranks + wits if sheet.computer_use is None else sheet.computer_use
    tier = tier if intruder else ()
    research = None
    if isinstance(sheet, Character):
        research = sheet.skills.get("research") if sheet.research is None else sheet.research
    hp = 10 * sheet.scores["wis"] if deck_stats else sheet.hit_die * sheet.level + sheet.ranks
    # The opposition never swaps, and fights with Killer wherever that is listed.
    listed_first = sorted(sheet.programs, key=lambda each: not intruder and each != "killer")
    active = listed_first[: sheet.memory] if sheet.active is None else sheet.active
    return Avatar(
        sheet=sheet,
        id=sheet.id,
        name=sheet.label,
        intruder=intruder,
        roller=sheet.id if intruder else sheet.label,
        audience=EVERYONE if intruder else GM_ONLY,
        hp=max(1, hp),
        defense=defense,
        flat_footed=defense - max(0, wisdom),
        attack=(("ranks", sheet.ranks), ("Int", wits)),
        initiative=(
            ("Cha", charm) if deck_stats else ("Int", wits),
            ("bonus", sheet.initiative_bonus),
        ),
        saves={save: sheet.saves.get(save, 0) + wisdom for save in tables.SAVES},
        computer_use=computer_use,
        research=wits if research is None else research,
        tier=tier,
        skill=(("Computer Use", computer_use), *tier),
        passes=sheet.passes if isinstance(sheet, Ice) else tables.PASSES[interface],
        actions=tables.actions_a_pass(sheet.ranks),
        levels={
            program: tables.usable_level(level, sheet.ranks)
            for program, level in sheet.programs.items()
        },
        active=frozenset(active),
        weapon=next((each for each in tables.WEAPONS if each in active), None),
        hot=interface == "hot-sim",
        traces=isinstance(sheet, Defender) or (isinstance(sheet, Ice) and sheet.colour == "black"),
    )


def kind_of(sheet: Sheet) -> str:
    if isinstance(sheet, Ice):
        return f"{sheet.colour} ICE"
    return "defender" if isinstance(sheet, Defender) else "avatar"


def attacks(avatar: Avatar) -> str:
    first = sum(value for _, value in avatar.attack)
    return "/".join(f"{first + tables.LATER_ACTION * n:+}" for n in range(avatar.actions))


def saves(avatar: Avatar) -> str:
    fortitude, reflex, will = avatar.saves.values()
    return f"Fort {fortitude:+}, Ref {reflex:+}, Will {will:+}"


def stat_block(avatar: Avatar, *, deck_stats: bool = False) -> Iterator[tuple[str, str]]:
    """Entries of (label, text), in the order of a d20 Modern stat block."""
    sheet = avatar.sheet
    dice = "Wis × 10" if deck_stats else f"{sheet.level}d{sheet.hit_die}+{sheet.ranks}"
    sources = (
        ("class", sheet.defense_bonus),
        ("Wis", tables.modifier(sheet.scores["wis"])),
        ("armour", sheet.armour),
        ("deflection", sheet.deflection),
    )
    made_of = ", ".join(f"{value:+} {name}" for name, value in sources if value)
    yield "CR", str(sheet.level)
    yield "HD", f"{dice}; hp {avatar.hp}"
    yield "Init", f"{sum(value for _, value in avatar.initiative):+}"
    yield "Spd", f"{sheet.speed} ft."
    yield (
        "Defense",
        f"{avatar.defense}, touch {avatar.defense - sheet.armour}, flat-footed {avatar.flat_footed}"
        + (f" ({made_of})" if made_of else ""),
    )
    yield "BAB", f"+{sheet.ranks}"
    yield "Atk", attacks(avatar)
    yield "FS", "5 ft. by 5 ft."
    yield "Reach", "5 ft."
    yield "SQ", ", ".join(sheet.qualities) or "none"
    yield "AL", ", ".join(sheet.allegiances) or "none"
    yield "SV", saves(avatar)
    yield "Skills", _skills(avatar)
    yield "Languages", ", ".join(sheet.languages) or "as its user"
    yield "Software", _software(avatar) or "none"
    running = ", ".join(title(each) for each in avatar.levels if each in avatar.active)
    yield "Memory", f"{counted(sheet.memory, 'block')}; active: {running or 'nothing'}"
    yield (
        "Actions",
        f"{avatar.actions} a pass, {counted(avatar.passes, 'pass')}, {avatar.pace} a round",
    )
    if isinstance(sheet, User):
        yield "Interface", sheet.interface.replace("-", " ")
        if deck := sheet.deck:
            scores = ", ".join(f"{title(each)} {sheet.scores[each]}" for each in tables.ABILITIES)
            enhancer = f", {title(deck.enhancer)} enhancer" if deck.enhancer else ""
            yield "Deck", f"{deck.persona} persona{enhancer} ({scores})"
    if isinstance(sheet, Character):
        own = listed(map(title, tables.OWN_SKILLS))
        yield "Skill checks", f"All are Computer Use, except {own}."


def _skills(avatar: Avatar) -> str:
    skills = {"computer-use": avatar.computer_use}
    if isinstance(avatar.sheet, Character):
        own = {
            name: total for name, total in avatar.sheet.skills.items() if tables.is_own_skill(name)
        }
        skills |= own | {"research": avatar.research}
    return ", ".join(f"{title(name)} {total:+}" for name, total in sorted(skills.items()))


def _software(avatar: Avatar) -> str:
    """A program takes one memory block while it is active."""
    entries = [f"{title(name)} ({cost})" for name, cost in avatar.sheet.software.items()]
    for program, level in avatar.sheet.programs.items():
        works_at = avatar.levels[program]
        entries.append(f"{title(program)} {level}{f' as {works_at}' * (works_at != level)} (1)")
    return ", ".join(sorted(entries))
