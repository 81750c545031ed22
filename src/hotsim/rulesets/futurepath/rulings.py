"""The GM's rulings: other checks, showing and hiding, counters, and the administrator's moves."""

from typing import get_args

from hotsim.core.commands import CHARACTER, NUMBER, WORD, Arg, Verb
from hotsim.core.events import GM_ONLY
from hotsim.core.notation import D20
from hotsim.core.play import Play
from hotsim.core.ruleset import put
from hotsim.core.text import counted, listed, title
from hotsim.rulesets.futurepath import admin
from hotsim.rulesets.futurepath.actions import conclude, drop_the_pointless, enter
from hotsim.rulesets.futurepath.checks import (
    Stakes,
    attempt,
    dice_for,
    hurried,
    raise_alarm,
    read,
)
from hotsim.rulesets.futurepath.effects import (
    disconnect,
    shut_down,
    unleash,
    without,
    wounded,
)
from hotsim.rulesets.futurepath.jobs import Job
from hotsim.rulesets.futurepath.legality import aimed_at
from hotsim.rulesets.futurepath.scene import Scene
from hotsim.rulesets.futurepath.skill import Dice, dice_of
from hotsim.rulesets.futurepath.state import (
    Alarm,
    State,
    barred,
    count_of,
    note_clean,
    with_count,
)
from hotsim.rulesets.futurepath.tables import ACTIONS, ShipFunction

DCS, SYSTEM = "dcs", "system"
COMPUTER_USE = "computer-use"
# Who or what has each counter.
COUNTERS = {
    "stage": "character",
    "total": "character",
    "rounds-left": "character",
    "alarm": "character",
    "damage": "character",
    "successes": "task",
    "false": "cipher",
    "down": SYSTEM,
    "removed": "virus",
}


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
    state = state._replace(doing=put(state.doing, scene.seat[who], None))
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


def not_hacking(scene: Scene, who: str) -> str | None:
    if who == scene.admin_player:
        return "The administrator does not hack their own system. Use: gm admin"
    if scene.character[who].benched:
        return f"{scene.character[who].label} is benched. First: gm edit {who}.benched false"
    return None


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


def jobs_by_name(scene: Scene) -> dict[str, Job]:
    """A job with no target goes by its action."""
    return {
        job.target or job.verb: job for job in scene.jobs if not job.side and job.verb != "enter"
    }


def owners(scene: Scene, state: State, kind: str) -> list[str]:
    return {
        "character": list(scene.character),
        "task": list(jobs_by_name(scene)),
        "cipher": [each.id for each in scene.ciphers],
        SYSTEM: [SYSTEM] if scene.layers else [],
        "virus": [each.id for each in state.infections],
    }[kind]


def set_counter(
    scene: Scene, state: State, play: Play, gm: str, id: str, counter: str, value: str
) -> State:
    number = int(value)
    if COUNTERS[counter] == "character":
        state = _set_for_character(scene, state, play, id, counter, number)
    elif counter == "down":
        state = shut_down(state, number) if number else state._replace(down=0)
    elif counter == "removed":
        state = state._replace(infections=without(state, id)) if number else state
    else:
        job = jobs_by_name(scene)[id]
        false = {job.key} if counter == "false" and number else set()
        count = 1 if counter == "false" else min(number, job.successes)
        state = state._replace(
            progress=put(state.progress, job.place, count),
            misread=state.misread - {job.key} | false,
        )
    return settle(scene, state, play)


def _set_for_character(
    scene: Scene, state: State, play: Play, who: str, counter: str, number: int
) -> State:
    seat = scene.seat[who]
    if counter == "damage":
        return wounded(state, who, number)
    if counter == "total":
        return _with_total(state, who, number)
    if counter == "stage":
        state = disconnect(scene, state, who)
        return enter(scene, state, play, who, number, waived=False) if number else state
    if counter == "rounds-left":
        doing = state.doing[seat]
        return state._replace(doing=put(state.doing, seat, doing and doing._replace(left=number)))
    if number:
        return raise_alarm(scene, state, play, who, count_of(state.record.totals, who), "ruling")
    if state.alarm:
        play.tell("alarm-off")
    record = state.record._replace(tripped=frozenset())
    return state._replace(alarm=Alarm.QUIET, suspect="", latest=None, record=record)


def _with_total(state: State, who: str, total: int | None) -> State:
    record = state.record._replace(totals=with_count(state.record.totals, who, total))
    return state._replace(record=record, latest=total if who == state.suspect else state.latest)


def refuse_set(
    scene: Scene, state: State, gm: str, id: str, counter: str, value: str
) -> str | None:
    if id not in owners(scene, state, COUNTERS[counter]):
        has = [name for name, kind in COUNTERS.items() if id in owners(scene, state, kind)]
        if has:
            return f"'{id}' has no {counter}. Set its {listed(has, 'or')}."
        if names := owners(scene, state, COUNTERS[counter]):
            return f"'{id}' has no {counter}. That belongs to {listed(names, 'or')}."
        return f"Nothing in this scene has the counter '{counter}' now."
    if counter == "stage" and int(value) > len(scene.layers):
        return f"The system has {counted(len(scene.layers), 'stage')}. Stage 0 is outside."
    if counter in ("stage", "alarm") and int(value) and (why := not_hacking(scene, id)):
        return why
    if counter == "stage" and int(value) and state.down:
        return "The system is down. First: gm set system down 0"
    if counter == "stage" and int(value) and barred(scene, state, id):
        return f"{scene.character[id].label} was denied access. First: gm relocate {id}"
    if counter == "rounds-left" and not state.doing[scene.seat[id]]:
        return f"{scene.character[id].label} is not in the middle of anything."
    return None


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
    return _with_total(state._replace(relocated=state.relocated | {who}, record=record), who, None)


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


def settle(scene: Scene, state: State, play: Play) -> State:
    """After the GM changes something, drop whatever no longer fits the scene."""
    depths, doings = [], []
    for character, depth, doing in zip(scene.party, state.depth, state.doing, strict=True):
        hacking = character in scene.hackers
        depth = min(depth, len(scene.layers)) * hacking
        job = scene.job.get(doing.job) if doing and hacking else None
        fits = job and (job.verb != "enter" or job.stage == depth + 1)
        depths.append(depth)
        doings.append(doing if fits else None)
    inside = {each.id for each, depth in zip(scene.party, depths, strict=True) if depth}
    # If the suspect has gone, the administrator turns to anyone else who has tripped the alarm.
    tripped = [each.id for each in scene.hackers if each.id in state.record.tripped]
    suspect = state.suspect if state.suspect in tripped else next(iter(tripped), "")
    state = state._replace(
        depth=tuple(depths),
        doing=tuple(doings),
        waived=state.waived & inside,
        denied=frozenset(who for who in state.denied if who in scene.character),
        suspect=suspect,
        latest=admin.latest_total(state, suspect) if suspect else None,
        infections=state.infections if scene.layers else (),
        clean=state.clean and not scene.goals.standing(state.progress).unmet,
    )
    for each, depth in zip(scene.party, depths, strict=True):
        if each.id in state.waived and depth < len(scene.layers):
            state = enter(scene, state, play, each.id, len(scene.layers), waived=False)
    if scene.under_fire:
        state = hurried(scene, state, play)
    return note_clean(scene, drop_the_pointless(scene, state, play))


_WHO = Arg("character", CHARACTER)
_DC = Arg("DC", NUMBER, low=0, high=200)
_SHOWN = (Arg("thing", "secret"),)
RULINGS = (
    Verb(
        "check",
        "Any skill against any DC. With 'to', it counts as that action, done at once.",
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
