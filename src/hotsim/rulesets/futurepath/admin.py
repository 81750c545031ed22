"""Counter-hacking: the administrator denies, identifies, hunts viruses and hacks back."""

import json

from hotsim.core.events import GM, GM_ONLY
from hotsim.core.play import Play
from hotsim.rulesets.futurepath.actions import drop_the_pointless
from hotsim.rulesets.futurepath.checks import SKILL, admin_dice
from hotsim.rulesets.futurepath.effects import disconnect, without
from hotsim.rulesets.futurepath.party import Skilled
from hotsim.rulesets.futurepath.scene import Scene
from hotsim.rulesets.futurepath.state import State, barred, count_of
from hotsim.rulesets.futurepath.tables import FACTS, MOST_ADVANTAGE

MOVES = ("deny", "identify", "hack-back", "scan", "purge")
AT_A_HACKER = MOVES[:3]


def latest_total(state: State, who: str) -> int | None:
    return state.latest if who == state.suspect else count_of(state.record.totals, who)


def unknown_facts(state: State, who: str) -> tuple[str, ...]:
    return tuple(fact for fact in FACTS if (who, fact) not in state.record.facts)


def cannot(scene: Scene, state: State, move: str, who: str = "") -> str | None:
    """Why the administrator cannot make a move."""
    if move not in AT_A_HACKER:
        none_found = move == "purge" and not any(each.found for each in state.infections)
        return "A virus must be found before it is removed: scan first." if none_found else None
    label = scene.character[who].label
    if move == "hack-back":
        located = (who, "location") in state.record.facts
        return None if located else f"Hacking back needs {label}'s location: identify first."
    if latest_total(state, who) is None:
        return f"{label} has no Computer Use total to roll against yet."
    if move == "deny" and barred(scene, state, who):
        return f"{label} has already been denied access."
    if move == "identify" and not unknown_facts(state, who):
        return f"All three facts about {label} are known."
    return None


def take_turn(scene: Scene, state: State, play: Play) -> State:
    """The odds take the first of every choice: deny access to whoever raised the alarm."""
    if not play.telling:
        ready = state.latest is not None and not barred(scene, state, state.suspect)
        return deny(scene, state, play, state.suspect) if ready else state
    seen = [each.id for each in scene.hackers if each.id in state.record.tripped]
    seen.sort(key=lambda who: who != state.suspect)
    aims = {
        move: tuple(
            who
            for who in (seen if move in AT_A_HACKER else ("",))
            if not cannot(scene, state, move, who)
        )
        for move in MOVES
    }
    if not any(aims[move] for move in AT_A_HACKER):
        # With nobody left to chase, do not ask every round. The GM can still order a scan.
        return state
    options = [move for move in MOVES if aims[move]]
    options.insert(len(options) if aims["deny"] else 0, "wait")
    move = play.choose("admin-move", chooser(scene), tuple(options), name=scene.admin_name)
    if move == "wait":
        return state
    return act(scene, state, play, move, play.choose("admin-aim", chooser(scene), aims[move]))


def chooser(scene: Scene) -> str:
    player = scene.admin_player
    return player if player and not scene.character[player].benched else GM


def act(scene: Scene, state: State, play: Play, move: str, who: str) -> State:
    if move in AT_A_HACKER:
        do = {"deny": deny, "identify": identify, "hack-back": hack_back}[move]
        return do(scene, state, play, who)
    return scan(scene, state, play) if move == "scan" else purge(scene, state, play)


def reaches(total: int, natural: int, needed: tuple[int, ...]) -> tuple[bool, ...]:
    return tuple(total >= each for each in needed)


def _roll(scene: Scene, state: State, play: Play, who: str, *needed: int) -> tuple[bool, ...]:
    """Whether one roll reaches each total. The caller says what it was against."""
    dice, roller = admin_dice(scene, state, who), scene.admin_player or scene.admin_name
    return play.check(SKILL, roller, dice.throw, dice.parts, reaches, needed, scene.defence)


def _beats(scene: Scene, state: State, play: Play, who: str) -> bool:
    """An opposed check, in which a tie goes to the hacker."""
    total = latest_total(state, who)
    assert total is not None
    (beaten,) = _roll(scene, state, play, who, total + 1)
    play.tell("opposed", GM_ONLY, total=total)
    return beaten


def deny(scene: Scene, state: State, play: Play, who: str) -> State:
    label = scene.character[who].label
    play.tell("denying", admin=scene.admin_name, who=label)
    if not _beats(scene, state, play, who):
        play.tell("holds-on", who=label)
        return state
    assert scene.admin
    play.tell("denied", who=label, days=scene.admin.ban_days)
    play.tally("admin", "denied")
    state = disconnect(scene, state, who)
    state = state._replace(denied=state.denied | {who}, relocated=state.relocated - {who})
    return drop_the_pointless(scene, state, play)


def identify(scene: Scene, state: State, play: Play, who: str) -> State:
    label = scene.character[who].label
    play.tell("identifying", scene.defence, admin=scene.admin_name, who=label)
    if not _beats(scene, state, play, who):
        play.tell("learns-nothing", scene.defence)
        return state
    fact = play.choose("admin-fact", chooser(scene), unknown_facts(state, who), name=label)
    play.tell(f"learns-{fact}", scene.defence, admin=scene.admin_name, who=label)
    return state._replace(record=state.record._replace(facts=state.record.facts | {(who, fact)}))


def hack_back(scene: Scene, state: State, play: Play, who: str) -> State:
    """It is a scene of its own, with the sides changed. The GM is handed it, ready to play."""
    assert scene.defender
    hacker, keys = scene.character[who], set(Skilled.model_fields)
    attacker = scene.defender.model_dump(include=keys, exclude_defaults=True)
    if (who, "model") in state.record.facts:
        attacker["advantage"] = min(MOST_ADVANTAGE, scene.defender.advantage + 1)
    defender = hacker.model_dump(include=keys, exclude_defaults=True)
    data = {
        "ruleset": scene.ruleset,
        "name": f"{hacker.label[:180]}'s computer",
        "security": hacker.security,
        "party": [{"id": scene.admin_player or "admin", "name": scene.admin_name, **attacker}],
        "admin": {"name": hacker.label, "ranks": hacker.ranks, **defender},
        "goal": ["find"],
    } | scene.model_dump(
        include={"security_level", "skill_die", "skill_dice"}, exclude_defaults=True
    )
    play.tell("hacks-back", scene.defence, admin=scene.admin_name, who=hacker.label)
    play.tell("own-scene", GM_ONLY, scene=json.dumps(data, ensure_ascii=False))
    return state


def scan(scene: Scene, state: State, play: Play) -> State:
    """One roll, against each virus. It is rolled on a clean system too."""
    play.tell("scans", scene.defence, admin=scene.admin_name)
    hits = _roll(scene, state, play, "", *(each.dc for each in state.infections))
    found = [
        each for each, hit in zip(state.infections, hits, strict=True) if hit and not each.found
    ]
    for each in found:
        play.tell("virus-found", scene.defence, name=each.name)
    if not found:
        play.tell("learns-nothing", scene.defence)
    marked = (each._replace(found=True) if each in found else each for each in state.infections)
    return state._replace(infections=tuple(marked))


def purge(scene: Scene, state: State, play: Play) -> State:
    found = {each.id: each for each in state.infections if each.found}
    virus = found[play.choose("admin-virus", chooser(scene), tuple(found))]
    play.tell("purging", scene.defence, admin=scene.admin_name, name=virus.name)
    (removed,) = _roll(scene, state, play, "", virus.dc)
    play.tell("against", GM_ONLY, dc=virus.dc)
    if not removed:
        play.tell("virus-stays", scene.defence, name=virus.name)
        return state
    play.tell("virus-removed", name=virus.name)
    return drop_the_pointless(scene, state._replace(infections=without(state, virus.id)), play)
