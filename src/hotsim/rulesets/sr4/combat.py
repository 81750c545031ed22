"""Matrix combat: ICE, counter-hackers, and following someone home."""

from hotsim.core.events import EVERYONE, GM_ONLY
from hotsim.core.play import Play
from hotsim.core.states import joined
from hotsim.rulesets.sr4.detection import act, alert, audience, enter
from hotsim.rulesets.sr4.pools import KEEP, left_after, own_roll, pool, resolve, total_hits
from hotsim.rulesets.sr4.rolls import ADDED, Roll, Watcher, system_roll
from hotsim.rulesets.sr4.scene import Scene
from hotsim.rulesets.sr4.sheets import Person
from hotsim.rulesets.sr4.state import (
    State,
    changed,
    count_of,
    edge_left,
    facing_ice,
    ice_boxes,
    knocked_out,
    out,
    persona,
    spent,
    with_access,
    with_count,
    with_persona,
)
from hotsim.rulesets.sr4.tables import COMBAT, HACKING, READ, ice_price, reboot_time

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
    base = person.pools[COMBAT]
    state, damage = act(scene, state, play, who, place, base, foe.defences, 2, most=MOST_DAMAGE)
    return hurt(scene, state, play, foe, damage, "stun", who) if damage else state


def _show_himself(scene: Scene, state: State, play: Play, who: str, place: str) -> State:
    """A guard who comes to fight sees every hacker in the node, and they see him."""
    him = persona(scene, state, who)
    for hacker in scene.hackers:
        if hacker.id in him.seen_by:
            continue
        her = persona(scene, state, hacker.id)
        if (her.at or hacker.id) == place and not out(hacker, her):
            if who not in her.seen_by:
                state = alert(scene, state, play, hacker.id, frozenset({who}), place)
            him = changed(him, seen_by=joined(him.seen_by, hacker.id))
            state = with_persona(scene, state, who, him)
    return state


def _attack_ice(scene: Scene, state: State, play: Play, who: str, id: str) -> State:
    node, left, to = scene.node[id], ice_boxes(scene, state, id), audience(scene, state, who)
    person = scene.person[who]
    play.tell("attacks-ice", to, who=person.label, name=node.label)
    against = node.ice_roll("evasion", 1), node.ice_roll("resistance", 1)
    state, damage = act(scene, state, play, who, id, person.pools[COMBAT], against, 2, most=left)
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
    if damage := play.merged(_shot, node.ice_roll("its attack", 2), hacker.defences):
        return hurt(scene, state, play, hacker, damage, "physical", "")
    play.tell("unhurt", who=hacker.label)
    return state


def _shot(play: Play, roll: Roll, against: tuple[Roll, ...]) -> int:
    return play.merged(left_after, total_hits(play, roll), against)


def hurt(
    scene: Scene, state: State, play: Play, person: Person, damage: int, track: str, by: str
) -> State:
    me = persona(scene, state, person.id)
    stuns = track == "stun" and not person.item
    physical, stun = person.empty_boxes
    room = stun - me.stun if stuns else physical - me.physical
    if damage >= room and (points := edge_left(person, me)):
        seen: dict[str, str | int] = {"name": person.label, "damage": damage, "points": points}
        if play.choose("last-stand", person.player, (KEEP, SPEND), **seen) == SPEND:
            roll = person.roll("resistance", (("Edge", person.edge),), ADDED)
            damage = play.merged(left_after, damage, (roll,))
            me = changed(me, edge_spent=me.edge_spent + 1)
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
    if stuns:
        me = changed(me, stun=me.stun + damage, located=True)
    else:
        me = changed(me, physical=me.physical + damage, located=True)
    if knocked_out(person, me):
        time = reboot_time(person.comlink, mobile=True)
        play.tell("crashes" if person.item else "out", who=person.label, time=time)
        play.tally("out", person.id)
    return with_persona(scene, state, person.id, me)


def follow(scene: Scene, state: State, play: Play, who: str, target: str) -> State:
    """A guard hacks a hacker's own comlink, where he is the one who loses dice."""
    person, owner = scene.person[who], scene.person[target]
    me, comlink = persona(scene, state, who), scene.label(target)
    to = audience(scene, state, who) if play.telling else EVERYONE
    play.tell("follows", to, who=person.label, name=owner.label)
    dice = pool(scene, person, me, person.pools[HACKING], counted=True)
    me, roll, hits = own_roll(play, person, me, dice, 2)
    against = (system_roll(comlink, owner.comlink, 2),)
    eyes = () if target in me.seen_by else (Watcher(target, owner.perception, 0),)
    net, aware = play.merged(resolve, roll, hits, against, eyes, scene.stealth == "gross", 1, to)
    play.tally("actions", who)
    me = changed(me, actions=me.actions + 1, seen_by=joined(me.seen_by, *aware))
    if aware:
        told = EVERYONE if owner.in_party else GM_ONLY
        play.tell("aware", told, watcher=owner.label, who=person.label, where=comlink)
    if net:
        me = changed(with_access(me, target, READ), at=target)
        if me.seen_by or person.in_party:
            play.tell("followed", who=person.label, name=comlink)
    return spent(scene, state, who, me)
