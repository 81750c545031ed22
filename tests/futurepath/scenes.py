"""Small scenes for the rule tests. Ranks are flat, so Kit's every check is one d20 + 10."""

from tests.scripted import Scripted

KIT = {"id": "kit", "ranks": 8, "modifier": 2}
ADA = {"id": "ada", "ranks": 8, "modifier": 2}
# The administrator's every check is one d20 + 5.
ADMIN = {"name": "Vale", "ranks": 5}


def scene(kit=None, **changes):
    usual = {"ruleset": "futurepath", "security": "basic", "skill_die": False, "goal": ["find"]}
    return usual | {"party": [KIT | (kit or {})]} | changes


def game(kit=None, **changes):
    return Scripted(scene(kit, **changes))


def inside(kit=None, **changes):
    """Round 2, with everyone past basic security by 10, so that no stay-in roll intrudes."""
    table = game(kit, **changes)
    for hacker in table.game.rules.scene.hackers:
        table.do(f"{hacker.id} enter", 20)
    table.do("end")
    return table


def alarmed(kit=None, **changes):
    """Round 3, the administrator's first, with Kit inside and a latest total of 15."""
    table = inside(kit, **{"admin": ADMIN} | changes)
    table.do("kit disable", 5)
    table.do("end")
    return table


def next_scene(table, data):
    """A scene for the party as this game leaves it."""
    carried = table.game.rules.carried(table.state)
    party = [sheet | carried.get(sheet["id"], {}) for sheet in data["party"]]
    return data | {"party": party}
