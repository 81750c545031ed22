"""What can happen to a persona: damage, malfunction, a virus, and losing the connection.

The functions that take `play` first depend on one persona alone, so analysis can merge their rolls.
"""

from collections.abc import Sequence
from itertools import product

from hotsim.core.events import EVERYONE, GM, GM_ONLY
from hotsim.core.notation import Distribution, Notation, Term, notation
from hotsim.core.play import Play
from hotsim.core.text import title
from hotsim.rulesets.sf1e.checks import FAILED, modifier, resist, roll, told
from hotsim.rulesets.sf1e.party import Character
from hotsim.rulesets.sf1e.rows import with_item
from hotsim.rulesets.sf1e.scene import Scene
from hotsim.rulesets.sf1e.state import (
    EJECTED,
    Hacker,
    State,
    computer_is_down,
    connected_leads,
    hacker_of,
    malfunction,
    with_hacker,
)
from hotsim.rulesets.sf1e.tables import DECEIVE, PROCESS, SUBSKILLS

AT_RANDOM = "random"


class OnesAsTwos(Term):
    def value(self, faces: Sequence[int]) -> int:
        return sum(max(2, face) for face in faces)

    def distribution(self) -> Distribution:
        totals = [*map(self.value, product(range(1, self.sides + 1), repeat=self.dice))]
        return {total: totals.count(total) / len(totals) for total in totals}


D3, D6, STRIKE = notation("d3"), notation("d6"), notation("2d6")
ATTACK = Notation((OnesAsTwos(1, 2, 6, 2, True),), 0, "")


def at_damage(play: Play, sheet: Character, hacker: Hacker, damage: int) -> Hacker:
    """Malfunction follows the Connection Points, whichever way they go."""
    if damage >= sheet.most_cp:
        if not hacker.out:
            play.tell("disintegrates", who=sheet.label)
        return hacker._replace(damage=sheet.most_cp, infected=False, out=hacker.out or EJECTED)
    weak = ""
    if 4 * damage >= sheet.most_cp:
        weak = hacker.weak or SUBSKILLS[play.pick("malfunction", 3, EVERYONE)]
    after = hacker._replace(damage=max(0, damage), weak=weak)
    if play.telling and (now := malfunctions(sheet, after)) != malfunctions(sheet, hacker):
        play.tell("malfunctions" if now else "mended", who=sheet.label, penalty=now)
    return after


def at_computer_damage(play: Play, sheet: Character, hacker: Hacker, damage: int) -> Hacker:
    most = sheet.computer.most_hp if sheet.computer else 0
    hacker = hacker._replace(computer_damage=max(0, min(damage, most)))
    if hacker.out or not computer_is_down(sheet, hacker):
        return hacker
    play.tell("computer-down", who=sheet.label)
    return hacker._replace(out=EJECTED)


def malfunctions(sheet: Character, hacker: Hacker) -> str:
    penalties = [malfunction(sheet, hacker, subskill) for subskill in SUBSKILLS]
    if all(penalties):
        return f"{penalties[0]} to every subskill"
    return f"-2 to {title(hacker.weak)}" if any(penalties) else ""


def hurt(play: Play, sheet: Character, hacker: Hacker, amount: int) -> Hacker:
    cp = sheet.most_cp - hacker.damage
    lost = max(0, min(amount, cp))
    play.tell("hurt", who=sheet.label, lost=lost, cp=cp - lost)
    return at_damage(play, sheet, hacker, hacker.damage + lost)


def festered(play: Play, sheet: Character, hacker: Hacker, cr: int) -> Hacker:
    """A virus eats at the persona, and twice as fast at the hacker's own computer."""
    play.tell("festers", who=sheet.label)
    after = hurt(play, sheet, hacker, play.amount("the virus", GM, D6, (("", cr // 2),), GM_ONLY))
    if not sheet.computer:
        return after
    lost = 2 * (after.damage - hacker.damage)
    play.tell("computer-hurt", who=sheet.label, lost=lost)
    return at_computer_damage(play, sheet, after, hacker.computer_damage + lost)


def decoy_hit(play: Play, sheet: Character, hacker: Hacker) -> Hacker | None:
    """The hacker less one decoy, if a decoy takes the blow. On the die, 1 is the persona."""
    if not play.pick("persona or decoy", hacker.decoys + 1, EVERYONE):
        return None
    play.tell("decoy-hit", who=sheet.label)
    return hacker._replace(decoys=hacker.decoys - 1)


def counterhacked(
    play: Play, sheet: Character, hacker: Hacker, name: str, cr: int, dc: int, tactic: str
) -> Hacker:
    if spared := decoy_hit(play, sheet, hacker):
        return spared
    dice, harder = (ATTACK, 2) if tactic == "attack" else (STRIKE, 0)
    # Rolled behind the screen, since the CR in it would tell the base DC.
    amount = play.amount("damage", name, dice, (("", cr),), GM_ONLY)
    halved = resist(play, sheet, hacker, PROCESS, dc + harder)
    hacker = hurt(play, sheet, hacker, amount // 2 if halved else amount)
    if tactic == "infect" and not (hacker.infected or hacker.out):
        play.tell("infected", who=sheet.label)
        return hacker._replace(infected=True)
    if tactic == "trace":
        play.tell("tracing", who=sheet.label)
        if told(play, roll(play, sheet, DECEIVE, modifier(hacker, sheet, DECEIVE), dc)) == FAILED:
            play.tell("traced", who=sheet.label)
            return hacker._replace(traced=True)
    return hacker


def harmed(
    play: Play,
    sheet: Character,
    hacker: Hacker,
    damage: str | None,
    save: str | None,
    dc: int,
    eject: bool,
) -> Hacker:
    """By an effect that the GM has written."""
    if spared := decoy_hit(play, sheet, hacker):
        return spared
    if damage:
        amount = play.amount("damage", GM, notation(damage))
        halved = save and resist(play, sheet, hacker, save, dc)
        hacker = hurt(play, sheet, hacker, amount // 2 if halved else amount)
    return hacker._replace(out=hacker.out or EJECTED) if eject else hacker


def become(scene: Scene, state: State, play: Play, who: str, after: Hacker) -> State:
    """Put a changed persona in its place. A lead who goes takes their supporters with them."""
    seat = scene.seat[who]
    before = state.hackers[seat]
    if after.damage > before.damage:
        play.tally("lost", who, after.damage - before.damage)
    if after.traced and not before.traced:
        play.tally("traced", who)
    state = state._replace(hackers=with_item(state.hackers, seat, after))
    if after.out and not before.out:
        play.tell(after.out, who=scene.character[who].label)
        for each in scene.party:
            if each.lead == who and not hacker_of(scene, state, each.id).out:
                play.tell(after.out, who=each.label)
                state = with_hacker(scene, state, each.id, out=after.out)
    return state


def set_damage(scene: Scene, state: State, play: Play, who: str, damage: int) -> State:
    after = at_damage(play, scene.character[who], hacker_of(scene, state, who), damage)
    return become(scene, state, play, who, after)


def set_computer_damage(scene: Scene, state: State, play: Play, who: str, damage: int) -> State:
    after = at_computer_damage(play, scene.character[who], hacker_of(scene, state, who), damage)
    return become(scene, state, play, who, after)


def disconnect(scene: Scene, state: State, play: Play, who: str, how: str) -> State:
    hacker = hacker_of(scene, state, who)
    return become(scene, state, play, who, hacker._replace(out=hacker.out or how))


def choose_victim(scene: Scene, state: State, play: Play, name: str) -> str | None:
    leads = connected_leads(scene, state)
    if len(leads) < 2:
        return leads[0] if leads else None
    chosen = play.choose("victim", GM, (AT_RANDOM, *leads), name=name)
    return leads[play.pick("target", len(leads))] if chosen == AT_RANDOM else chosen
