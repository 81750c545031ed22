"""The GM's rulings: other checks, showing and hiding, and the administrator's moves."""

from typing import get_args

from hotsim.core.commands import CHARACTER, NUMBER, WORD, Arg, Verb
from hotsim.core.events import GM_ONLY
from hotsim.core.notation import D20
from hotsim.core.play import Play
from hotsim.core.text import title
from hotsim.rulesets.futurepath import admin
from hotsim.rulesets.futurepath.actions import conclude
from hotsim.rulesets.futurepath.checks import Stakes, attempt, dice_for, read
from hotsim.rulesets.futurepath.counters import COUNTERS, refuse_set, set_counter, settle
from hotsim.rulesets.futurepath.effects import unleash
from hotsim.rulesets.futurepath.legality import aimed_at, not_hacking
from hotsim.rulesets.futurepath.scene import Scene
from hotsim.rulesets.futurepath.skill import Dice, dice_of
from hotsim.rulesets.futurepath.state import State, barred, count_of, with_doing, with_total
from hotsim.rulesets.futurepath.tables import ACTIONS, ShipFunction

DCS = "dcs"
COMPUTER_USE = "computer-use"


def check(
    scene: Scene,
    state: State,
    play: Play,
    gm: str,
    who: str,
    skill: str,
    dc: str,
    modifier: str,
    verb: str,
    target: str,
) -> State:
    character = scene.character[who]
    job = aimed_at(scene, state, who, verb, target) if verb else None
    assert not isinstance(job, str)
    if job:
        play.tell("tries", scene.crew, who=character.label, what=job.wording)
    else:
        play.tell("attempts", scene.crew, who=character.label)
    stakes = Stakes(int(dc), job.action.trips) if job else Stakes(int(dc))
    secret = verb == "decrypt"
    dice = dice_for(scene, state, who, job) if job else dice_of(scene.skill[who])
    if modifier:
        dice = Dice.of(D20, (("modifier", int(modifier)),))
    if skill == COMPUTER_USE:
        state, result = attempt(scene, state, play, who, dice, stakes, secret=secret)
    else:
        to = GM_ONLY if secret else scene.crew
        result = play.check(title(skill), who, dice.throw, dice.parts, read, stakes, to)
        play.tell("against", GM_ONLY, dc=dc)
        play.tell("succeeds" if result.success else "fails", to)
        result = result._replace(total=count_of(state.record.totals, who))
    if not job:
        return state
    play.spend_turn(who)
    state = with_doing(state, scene.seat[who], None)
    return conclude(scene, state, play, who, job, result)


def refuse_check(
    scene: Scene,
    state: State,
    gm: str,
    who: str,
    skill: str,
    dc: str,
    modifier: str,
    verb: str,
    target: str,
) -> str | None:
    if skill != COMPUTER_USE and not modifier:
        return f"Sheets hold only {COMPUTER_USE}. Give a modifier after the DC, like: mod +5"
    if not verb:
        return f"Say what is done to '{target}', like: to find {target}" if target else None
    if why := not_hacking(scene, who):
        return why
    if target and verb != "enter" and f"{verb} {target}" not in scene.job:
        return f"Nobody can {verb} '{target}'."
    job = aimed_at(scene, state, who, verb, target)
    return job if isinstance(job, str) else None


def assist(
    scene: Scene, state: State, play: Play, gm: str, who: str, function: str, dc: str
) -> State:
    character, name = scene.character[who], f"the ship's {title(function)}"
    play.tell("tries", scene.crew, who=character.label, what=f"assist with {name}")
    state, result = attempt(scene, state, play, who, dice_of(scene.skill[who]), Stakes(int(dc)))
    if result.success:
        play.tell("did-assist", scene.crew, text=f"The ship's {title(function)} roll is assisted.")
    play.spend_turn(who)
    return state


def reveal(scene: Scene, state: State, play: Play, gm: str, what: str) -> State:
    if what == DCS:
        play.edit(("show_dcs",), True)
    elif (task := scene.task[what]).hidden:
        play.tell("revealed", scene.crew, name=task.label, text=task.description)
        play.edit((what, "hidden"), False)
    return state


def hide(scene: Scene, state: State, play: Play, gm: str, what: str) -> State:
    play.edit(("show_dcs",) if what == DCS else (what, "hidden"), what != DCS)
    return state


def admin_acts(scene: Scene, state: State, play: Play, gm: str, move: str, who: str) -> State:
    return admin.act(scene, state, play, move, who or state.suspect)


def refuse_admin(scene: Scene, state: State, gm: str, move: str, who: str) -> str | None:
    if not scene.admin:
        return "This scene has no administrator. Add one, like: gm edit admin {ranks: 4}"
    who = who or state.suspect
    if move in admin.AT_A_HACKER and (not who or who == scene.admin_player):
        return f"Name the hacker, like: gm admin {move} {scene.party[0].id}"
    return admin.cannot(scene, state, move, who)


def relocate(scene: Scene, state: State, play: Play, gm: str, who: str) -> State:
    """The old connection is gone, and with it the hacker's total and known location."""
    play.tell("relocates", scene.crew, who=scene.character[who].label)
    record = state.record._replace(facts=state.record.facts - {(who, "location")})
    return with_total(state._replace(relocated=state.relocated | {who}, record=record), who, None)


def refuse_relocate(scene: Scene, state: State, gm: str, who: str) -> str | None:
    if not barred(scene, state, who):
        return f"{scene.character[who].label} is not barred from this system."
    return None


def open_file(scene: Scene, state: State, play: Play, gm: str, id: str) -> State:
    virus = next(each for each in state.infections if each.id == id)
    play.tell("opened", scene.crew, name=virus.name)
    return settle(scene, unleash(scene, state, play, virus), play)


def refuse_open(scene: Scene, state: State, gm: str, id: str) -> str | None:
    if not any(each.id == id and each.dormant for each in state.infections):
        return "Only a File Mine or a File Worm that is lying in wait on the system can be opened."
    return None


_WHO = Arg("character", CHARACTER)
_DC = Arg("DC", NUMBER, low=0, high=200)
_SHOWN = (Arg("thing", "secret"),)
RULINGS = (
    Verb(
        "check",
        "Any skill against any DC. Given an action, it counts as that, done at once.",
        (
            _WHO,
            Arg("skill", WORD),
            _DC,
            Arg("modifier", NUMBER, keyword="mod", low=-50, high=100),
            Arg("action", choices=tuple(ACTIONS), keyword="to"),
            Arg("target", "target", optional=True),
        ),
        check,
        refuse_check,
    ),
    Verb(
        "assist",
        "A character assists a ship function, against the DC you name.",
        (_WHO, Arg("function", choices=get_args(ShipFunction)), _DC),
        assist,
    ),
    Verb("reveal", "Show players a hidden task, or the DCs.", _SHOWN, reveal),
    Verb("hide", "Take it off the players' screens.", _SHOWN, hide),
    Verb(
        "set",
        "Set a counter. For alarm, false and removed, 1 is yes and 0 is no.",
        (
            Arg("owner", "owner"),
            Arg("counter", choices=tuple(COUNTERS)),
            Arg("value", NUMBER, low=0),
        ),
        set_counter,
        refuse_set,
    ),
    Verb(
        "admin",
        "The administrator acts now, alarm or no alarm.",
        (Arg("move", choices=admin.MOVES), Arg("hacker", CHARACTER, optional=True)),
        admin_acts,
        refuse_admin,
    ),
    Verb(
        "relocate",
        "A denied hacker moves, and may try again with disadvantage.",
        (_WHO,),
        relocate,
        refuse_relocate,
    ),
    Verb(
        "open",
        "Someone opens the file of a File Mine or File Worm, which goes off.",
        (Arg("virus", "infect"),),
        open_file,
        refuse_open,
    ),
)
