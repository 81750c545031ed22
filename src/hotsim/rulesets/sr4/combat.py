"""Matrix combat: ICE, counter-hackers, and following someone home."""

from functools import lru_cache

from hotsim.core.events import EVERYONE, GM, GM_ONLY
from hotsim.core.play import Play
from hotsim.rulesets.sr4.detection import act, alert, audience, enter
from hotsim.rulesets.sr4.pools import (
    ADDED,
    KEEP,
    Contest,
    Roll,
    left_after,
    own_roll,
    perception,
    pool,
    resolve,
    roll_of,
    system_roll,
    total_hits,
)
from hotsim.rulesets.sr4.scene import Scene
from hotsim.rulesets.sr4.sheets import Person
from hotsim.rulesets.sr4.state import (
    Persona,
    State,
    count_of,
    edge_left,
    facing_ice,
    ice_boxes,
    knocked_out,
    out,
    persona,
    spent,
    with_count,
    with_persona,
)
from hotsim.rulesets.sr4.tables import COMBAT, FOUND, HACKING, READ, ice_price, reboot_time

SPEND = "spend"
# More than any track holds, with all that Edge could take off it.
MOST_DAMAGE = 40


def attack(scene: Scene, state: State, play: Play, who: str, target: str) -> State:
    if target in scene.node:
        return _attack_ice(scene, state, play, who, target)
    person, foe = scene.person[who], scene.person[target]
    place = persona(scene, state, target).at or target
    if who not in scene.hacks:
        state = _show_himself(scene, enter(scene, state, play, who, place), play, who, place)
    if play.telling:
        play.tell("attacks", who=person.label, name=foe.label, where=scene.label(place))
    against = _defences(scene, foe)
    state, damage = act(scene, state, play, who, place, COMBAT, against, 2, most=MOST_DAMAGE)
    return hurt(scene, state, play, foe, damage, "stun", who) if damage else state


def _show_himself(scene: Scene, state: State, play: Play, who: str, place: str) -> State:
    """A guard who comes to fight sees every hacker in the node, and they see him."""
    for hacker in scene.hackers:
        her, him = persona(scene, state, hacker.id), persona(scene, state, who)
        if hacker.id in him.seen_by or (her.at or hacker.id) != place or out(hacker, her):
            continue
        if who not in her.seen_by:
            state = alert(scene, state, play, hacker.id, frozenset({who}), place)
        state = with_persona(scene, state, who, him._replace(seen_by=him.seen_by | {hacker.id}))
    return state


def _attack_ice(scene: Scene, state: State, play: Play, who: str, id: str) -> State:
    node, left, to = scene.node[id], ice_boxes(scene, state, id), audience(scene, state, who)
    play.tell("attacks-ice", to, who=scene.person[who].label, name=node.label)
    against = tuple(system_roll(node, 1, name, ice=True) for name in ("evasion", "resistance"))
    state, damage = act(scene, state, play, who, id, COMBAT, against, 2, most=left)
    if not damage:
        return state
    play.tally("dealt", who, damage)
    if damage < left:
        play.tell("ice-hurt", to, count=damage)
    else:
        play.tell("ice-destroyed", to, name=node.label)
        play.tell("ice-price", to if scene.defence else GM_ONLY, price=ice_price(node.rating))
    taken = count_of(state.ice_damage, id) + damage
    return state._replace(ice_damage=with_count(state.ice_damage, id, taken))


def ice_attacks(scene: Scene, state: State, play: Play, hacker: Person) -> State:
    """The ICE in her node takes its shot, if it is aware of her."""
    me = persona(scene, state, hacker.id)
    if not facing_ice(scene, state, me) or out(hacker, me):
        return state
    node = scene.node[me.at]
    play.tell("ice-attacks", name=node.label, who=hacker.label)
    shot = system_roll(node, 2, "its attack", ice=True)
    if damage := play.merged(_shot, shot, _defences(scene, hacker)):
        return hurt(scene, state, play, hacker, damage, "physical", "")
    play.tell("unhurt", who=hacker.label)
    return state


def _shot(play: Play, roll: Roll, against: tuple[Roll, ...]) -> int:
    return play.merged(left_after, total_hits(play, roll, 0), against)


def _defences(scene: Scene, person: Person) -> tuple[Roll, ...]:
    who = person.id if person.id in scene.character else person.label
    will = None if person.item else person.willpower
    return _evade_and_resist(who, person.id in scene.character, person.comlink, will)


@lru_cache(maxsize=1000)
def _evade_and_resist(who: str, ours: bool, system: int, will: int | None) -> tuple[Roll, ...]:
    """An item has no Willpower, so it resists with its System, as ICE does."""
    to, evade = EVERYONE if ours else GM_ONLY, (("System", system),)
    resist = evade if will is None else (("Willpower", will),)
    return Roll("evasion", who, evade, to), Roll("resistance", who, resist, to)


def hurt(
    scene: Scene, state: State, play: Play, person: Person, damage: int, track: str, by: str
) -> State:
    me = persona(scene, state, person.id)
    stuns = track == "stun" and not person.item
    if stuns:
        room = person.stun_boxes - person.stun - me.stun
    else:
        room = person.physical_boxes - person.physical - me.physical
    if damage >= room and (points := edge_left(person, me)):
        asked = person.id if person.id in scene.character else GM
        seen: dict[str, str | int] = {"name": person.label, "damage": damage, "points": points}
        if play.choose("last-stand", asked, (KEEP, SPEND), **seen) == SPEND:
            roll = roll_of(scene, person, "resistance", (("Edge", person.edge),))
            damage = play.merged(left_after, damage, (roll._replace(throw=ADDED),))
            me = me._replace(edge_spent=me.edge_spent + 1)
            play.tally("edge", person.id)
    if not (damage := min(damage, room)):
        play.tell("unhurt", who=person.label)
        return with_persona(scene, state, person.id, me)

    play.tell("hurt", who=person.label, count=damage, kind="crash" if person.item else track)
    play.tally("stun" if stuns else "physical", person.id, damage)
    if by:
        play.tally("dealt", by, damage)
    if not me.located:
        play.tell("located", who=person.label)
        play.tally("located", person.id)
    me = me._replace(
        stun=me.stun + damage * stuns, physical=me.physical + damage * (not stuns), located=True
    )
    if knocked_out(person, me):
        time = reboot_time(person.comlink, mobile=True)
        play.tell("crashes" if person.item else "out", who=person.label, time=time)
        play.tally("out", person.id)
    return with_persona(scene, state, person.id, me)


def follow(scene: Scene, state: State, play: Play, who: str, target: str) -> State:
    """A guard hacks a hacker's own comlink, where he is the one who loses dice."""
    person, owner = scene.person[who], scene.person[target]
    me, to = persona(scene, state, who), audience(scene, state, who)
    play.tell("follows", to, who=person.label, name=owner.label)
    parts = pool(scene, person, me, person.pools[HACKING], counted=True)
    me, roll, hits = own_roll(scene, play, person, me, HACKING, parts, 2)
    system = Roll("System", scene.label(target), (("System × 2", owner.comlink * 2),))
    eyes = () if target in me.seen_by else (perception(scene, owner, 0),)
    contest = Contest((system,), eyes, scene.stealth == "gross", 1, to)
    net, aware = play.merged(resolve, roll, hits, contest)
    play.tally("actions", who)
    if aware:
        told = EVERYONE if target in scene.character else GM_ONLY
        where = scene.label(target)
        play.tell("aware", told, watcher=owner.label, who=person.label, where=where)
    access = me.access | {(target, FOUND), (target, READ)} if net else me.access
    me = Persona(target if net else me.at, me.actions + 1, access, me.seen_by | aware, *me[4:])
    if net and play.telling and (me.seen_by or who in scene.character):
        play.tell("followed", who=person.label, name=scene.label(target))
    return spent(scene, state, who, me)
