"""Exact odds of a one-lead duel, as an absorbing Markov chain in icepool."""

from icepool import Die, d6, d20

from benchmarks.peers.counterhacker import penalty


def success(duel):
    ((computers, ranks),) = duel.leads
    most, lines = 12 + 2 * ranks, duel.lines
    damage = 2 @ d6.clip(2, None) + 2 * duel.tier
    won, lost = (len(lines), 0, 0, 0), (0, 0, 0, 0)

    def attack(done, cp, broken):
        saved = d20 + computers - penalty(cp, most, broken, 2) >= duel.dc + 2

        def hurt(amount):
            left = cp - amount
            if left <= 0:
                return lost
            # Which subskill is broken matters only between a half and three quarters of CP.
            matters = most < 2 * left and 4 * left <= 3 * most
            skills = ([broken] if broken else [1, 2, 3]) if matters else [0]
            return Die([(done, left, skill, clock) for skill in skills for clock in (1, 2, 3)])

        return saved.if_else(damage // 2, damage).map(hurt)

    def phase(done, cp, broken, clock):
        if not cp:
            return done, cp, broken, clock
        skill, dc, doubles = lines[done]
        margin = d20 + computers + (skill == 1) - penalty(cp, most, broken, skill) - dc

        def after(gained):
            if done + gained == len(lines):
                return won
            return (
                (done + gained, cp, broken, clock - 1)
                if clock > 1
                else attack(done + gained, cp, broken)
            )

        return margin.map(lambda by: (by >= 0) + (by >= 10 and doubles)).map(after)

    return float(Die([(0, most, 0, 3)]).map(phase, star=True, repeat="inf").probability(won))
