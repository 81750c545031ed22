"""Simulating a duel in a plain loop, with the d20 package's dice."""

from d20 import roll

from benchmarks.peers.counterhacker import penalty


def success(duel, runs):
    return sum(won(duel, duel.lines) for _ in range(runs)) / runs


def won(duel, lines):
    most = [12 + 2 * ranks for _, ranks in duel.leads]
    cp, broken, done, clock = list(most), [0] * len(most), 0, 3
    while connected := [n for n, left in enumerate(cp) if left > 0]:
        for n in connected:
            skill, dc, doubles = lines[done]
            bonus = duel.leads[n][0] + (skill == 1) - penalty(cp[n], most[n], broken[n], skill)
            by = roll("1d20").total + bonus - dc
            done += (by >= 0) + (by >= 10 and doubles)
            if done == len(lines):
                return True
        clock -= 1
        if not clock:
            n = connected[roll(f"1d{len(connected)}").total - 1] if connected[1:] else connected[0]
            damage = roll("2d6mi2").total + 2 * duel.tier
            bonus = duel.leads[n][0] - penalty(cp[n], most[n], broken[n], 2)
            cp[n] -= damage // 2 if roll("1d20").total + bonus >= duel.dc + 2 else damage
            if 4 * cp[n] <= 3 * most[n] and not broken[n]:
                broken[n] = roll("1d3").total
            clock = roll("1d3").total
    return False
