"""A small encounter to script. The base DC is 21, and Ada needs 11 on the die with 20 CP."""

from tests.scripted import Scripted

ADA = {"id": "ada", "computers": 10, "ranks": 4}
BO = {"id": "bo", "lead": "ada", "computers": 5, "skills": {"perception": 9, "culture": 9}}
CY = {"id": "cy", "computers": 10, "ranks": 4}

FILES = {"id": "files", "template": "secure-data"}
GATE = {"id": "gate", "template": "basic-node", "links": ["files"]}
SHELL = GATE | {"template": "fake-shell"}
SYSOP = {"id": "sysop", "template": "counterhacker", "countdown": 1}
WIPE = {"id": "burner", "template": "wipe", "targets": ["files"]}
ALARM = {"id": "alarm", "kind": "countermeasure", "resolve": ["deceive"], "countdown": 2}


def scene(*objectives, party=(ADA,), **keys):
    """`files` is the goal, and is added unless it is given."""
    given = any(each["id"] == "files" for each in objectives)
    return {
        "ruleset": "sf1e",
        "cr": 4,
        "party": list(party),
        "objectives": [*objectives, *([] if given else [FILES])],
        "goal": ["resolve files"],
    } | keys


class Table(Scripted):
    def __init__(self, *objectives, opening=(), **keys):
        super().__init__(scene(*objectives, **keys), *opening)

    def told(self, seat="gm"):
        return super().told(seat).replace(" (typed)", "")

    def turn(self, line, *replies):
        """With the actor's whole turn given back first."""
        self.do(f"gm ready {line.split()[0]}")
        return self.do(line, *replies)

    def open(self, id, process=20):
        """Resolve a basic node or a secure data module."""
        self.turn(f"ada resolve {id} process", process)
        return self.turn(f"ada resolve {id} hack", 20)

    def of(self, id):
        rules = self.game.rules
        if id in rules.scene.seat:
            return self.state.hackers[rules.scene.seat[id]]
        return self.state.objectives[rules.scene.place[id]]

    def menu(self):
        return {self.game.rules.spell(each) for each in self.game.legal_moves()}
