"""A small computer that each test changes to suit itself."""

from tests.scripted import Scripted, scene_of

OFFICE = """
    ruleset: sf2e
    level: 4
    party:
      - id: ivo
        level: 4
        skills: {computers: 10, crafting: 8}
        ranks: {computers: expert}
        saves: {reflex: 8}
      - {id: mara, level: 4, skills: {diplomacy: 10, perception: 10, computers: 5}}
      - {id: tusk, level: 4, skills: {thievery: 10, perception: 5}}
    access_points:
      - id: desk
        successes: 3
        hack: {computers: {dc: 22, rank: expert}, crafting: 24}
        vulnerabilities:
          - {id: clerk, checks: {diplomacy: 18}, lowers: 1}
          - {id: keycard, checks: {thievery: 22}, lowers: 2}
        countermeasures:
          - id: siren
            failures: 2
            notice: {perception: 16}
            disable: {thievery: 22}
            effect: alarm
          - id: shredder
            failures: 4
            notice: {perception: 20, computers: 18}
            disable: {computers: 22, thievery: 22}
            effect: wipe
    success: The files are open.
    critical: So is the safe.
"""
UPLINK = {
    "id": "uplink",
    "access": "remote",
    "successes": 1,
    "hack": {"computers": 22},
    "vulnerabilities": [{"id": "rota", "checks": {"diplomacy": 18}, "lowers": 1}],
    "countermeasures": [
        {
            "id": "cutoff",
            "failures": 1,
            "notice": {"perception": 16},
            "disable": {"thievery": 22},
            "effect": "lockout",
        }
    ],
}


def office(*more_points, **changes):
    """A change is to the thing with that id, or else to the top-level key."""
    data = scene_of(OFFICE)
    data["access_points"] += more_points

    def changed(value):
        if isinstance(value, list):
            return [changed(each) for each in value]
        if not isinstance(value, dict):
            return value
        return {key: changed(each) for key, each in value.items()} | changes.pop(
            value.get("id"), {}
        )

    data = changed(data)
    return data | changes


def table(*more_points, **changes):
    return Scripted(office(*more_points, **changes))


def keypad(**changes):
    """A simple computer."""
    return table(desk={"vulnerabilities": [], "successes": 1}, **changes)
