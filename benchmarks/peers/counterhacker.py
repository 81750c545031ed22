"""One kind of sf1e scene, for hotsim and for its peers.

Lead hackers resolve a node and then a module, always in the same order, while a counterhacker
attacks. There is no round limit.
"""

from typing import NamedTuple


class Duel(NamedTuple):
    tier: int
    leads: tuple[tuple[int, int], ...]  # Computers and ranks. Each puts +1 in Hack.
    hacks: int = 1  # successes that the module needs
    processes: int = 1

    @property
    def dc(self):
        return 15 + 3 * self.tier

    @property
    def lines(self):
        """Each success in turn: its subskill (1 Hack, 2 Process), its DC, and if it can double."""
        return [(1, self.dc - 2, False), (2, self.dc, False)] + [
            (skill, self.dc, left > 1)
            for skill, count in ((1, self.hacks), (2, self.processes))
            for left in range(count, 0, -1)
        ]

    def scene(self):
        resolve = [
            {"skill": "hack", "successes": self.hacks},
            {"skill": "process", "successes": self.processes},
        ]
        return {
            "ruleset": "sf1e",
            "tier": self.tier,
            "party": [
                {"id": f"pc{n}", "computers": computers, "ranks": ranks, "persona": {"hack": 1}}
                for n, (computers, ranks) in enumerate(self.leads)
            ],
            "objectives": [
                {"id": "sysop", "template": "counterhacker", "tactic": "attack"},
                {"id": "gate", "template": "basic-node", "links": ["ledger"]},
                {"id": "ledger", "template": "secure-data", "resolve": resolve},
            ],
            "goal": ["resolve ledger"],
        }

    def plan(self):
        return [
            f"pc{n} resolve {objective} {skill}"
            for n in range(len(self.leads))
            for objective in ("gate", "ledger")
            for skill in ("hack", "process")
        ]


def penalty(cp, most, broken, skill):
    if 4 * cp <= most:
        return 3
    return 2 if 2 * cp <= most or (4 * cp <= 3 * most and broken == skill) else 0
