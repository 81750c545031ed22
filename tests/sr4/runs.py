"""Small scenes, and a short way to script a pool."""

from tests.scripted import Scripted

SKILLS = {"hacking": 6, "computer": 4, "matrix-combat": 4, "electronic-warfare": 3}
NYX = {"id": "nyx", "logic": 6, "willpower": 4, "body": 3, "comlink": 3, "skills": SKILLS}
SPIDER = {
    "id": "spider",
    "at": "store",
    "logic": 4,
    "willpower": 3,
    "comlink": 2,
    "skills": {"hacking": 3, "matrix-combat": 5},
}


def network(nyx=None, camera=None, hub=None, store=None, **changes):
    """Camera, hub and store in a line, with some keys of each changed."""
    return {
        "ruleset": "sr4",
        "party": [NYX | (nyx or {})],
        "nodes": [
            {"id": "camera", "system": 2, "entry": True, "links": ["hub"]} | (camera or {}),
            {"id": "hub", "system": 3, "links": ["store"]} | (hub or {}),
            {"id": "store", "system": 4} | (store or {}),
        ],
        "goal": ["edit store"],
    } | changes


class Run(Scripted):
    def __init__(self, *replies, scene=None, **changes):
        super().__init__(scene or network(**changes), *_counts(replies))

    def do(self, line, *replies):
        """A number stands for that many hits."""
        return super().do(line, *_counts(replies))

    def hold(self, *nodes, level=1, who="nyx"):
        for node in nodes:
            self.do(f"gm set {who} access {level} on {node}")
        return self

    def of(self, who="nyx"):
        return self.state.people[self.game.rules.scene.place[who]]

    def next_round(self):
        for _ in range(4 - self.state.initiative_pass):
            self.do("end")


def _counts(replies):
    return [f"{each} hits" if isinstance(each, int) else each for each in replies]
