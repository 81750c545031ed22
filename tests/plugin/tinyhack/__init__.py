"""The smallest whole ruleset: pick a lock whose DC is secret, before the rounds run out."""

from typing import NamedTuple

from hotsim.core import scene as scenes
from hotsim.core.commands import CHARACTER, END, NUMBER, Arg, Command, Verb
from hotsim.core.dice import at_least
from hotsim.core.events import GM, Phrase
from hotsim.core.fields import DC, Modifier, Positive
from hotsim.core.notation import D20
from hotsim.core.prep import Prep
from hotsim.core.ruleset import Outcome, Ruleset
from hotsim.core.tactics import Sensible
from hotsim.core.views import Card, Fact, Meter, View


class Character(scenes.Character):
    skill: Modifier


class Scene(scenes.Scene[Character]):
    dc: DC
    pins: Positive
    shown: bool = False


class State(NamedTuple):
    pins: int = 0


def pick(scene, state, play, who, dc=None):
    character = scene.character[who]
    play.tell("picks", who=character.label)
    if play.check("Skill", who, D20, (("Skill", character.skill),), at_least, dc or scene.dc):
        play.tell("clicks")
        return State(state.pins + 1)
    return state


def check(scene, state, play, gm, who, dc):
    return pick(scene, state, play, who, int(dc))


def showing(shown):
    def show(scene, state, play, gm):
        play.edit(("shown",), shown)
        return state

    return show


class InTurn(Sensible):
    first_memory = None

    def __init__(self, commands):
        self.commands = commands

    def move(self, known, clock, memory):
        return next((each for each in self.commands if each.actor not in clock.acted), END)


class TinyPrep(Prep):
    new_character = {"id": "new", "skill": 3}
    new_scene = {"dc": 14, "pins": 2}


class TinyHack(Ruleset):
    title = "Tiny Hack"
    scene_model = Scene
    prep_class = "tinyhack:TinyPrep"
    verbs = (Verb("pick", "Try to set a pin.", (), pick, takes_turn=True),)
    rulings = (
        Verb("check", "Pick against any DC.", (Arg("who", CHARACTER), Arg("DC", NUMBER)), check),
        Verb("reveal", "Show the DC.", (), showing(True)),
        Verb("hide", "Hide the DC.", (), showing(False)),
        Verb("set", "Set the pins.", (Arg("pins", NUMBER, low=0),), lambda *a: State(int(a[-1]))),
    )
    phrases = {
        "picks": Phrase("{who} feels for a pin.", "action"),
        "clicks": Phrase("Click.", "good"),
    }

    def blank(self):
        return State()

    def end(self, state, play):
        play.end_round()
        return state

    def outcome(self, state):
        return Outcome(True, True, "it is open") if state.pins >= self.scene.pins else None

    def names(self, kind, state):
        return {}

    def commands(self):
        return [Command(character.id, "pick") for character in self.scene.party]

    def view(self, state, seat):
        scene = self.scene
        facts = (Fact(f"DC {scene.dc}", not scene.shown),) if seat == GM or scene.shown else ()
        lock = Card(
            "lock", "The lock", meters=(Meter("Pins", state.pins, scene.pins),), facts=facts
        )
        return View(nodes=(lock,), party=tuple(Card(each.id, each.label) for each in scene.party))

    def keyed(self):
        return {}

    def known(self, state):
        return state

    def sensible(self):
        return InTurn(self.all_commands)

    @staticmethod
    def sample(random, size):
        party = [
            {"id": f"pc{n}", "skill": random.randint(0, 6)} for n in range(random.randint(1, 3))
        ]
        rounds = 2 if size == "tiny" else 6
        return {"ruleset": "tinyhack", "rounds": rounds, "party": party, "dc": 14, "pins": rounds}

    @staticmethod
    def twin(scene, random):
        return scene | {"dc": scene["dc"] + 1}
