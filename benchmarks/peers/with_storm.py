"""Best play in an sf2e scene with one access point, as a PRISM model for Storm.

As a modeller would, it gives each character only their best skill for each job, and leaves out
looks that could find nothing.
"""

from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import stormpy


def degrees(modifier, dc):
    """Twentieths for each degree, from critical failure to critical success."""
    steps = (
        (face + modifier > dc - 10) + (face + modifier >= dc) + (face + modifier >= dc + 10)
        + (face == 20) - (face == 1)
        for face in range(1, 21)
    )  # fmt: skip
    return Counter(min(max(step, 0), 3) for step in steps)


def model(scene):
    (point,), party = scene.points, scene.party
    flaws, traps = point.vulnerabilities, point.countermeasures
    most = max(trap.failures for trap in traps)
    # A trap is 0 unseen, 1 noticed or 2 disabled. One that is not disabled fires by the count.
    fired = [f"(f>={trap.failures} & t{k}<2)" for k, trap in enumerate(traps)]
    fatal = [fired[k] for k, trap in enumerate(traps) if {"wipe", "lockout"} & set(trap.kinds)]
    live = f"s<{point.successes} & r<={scene.rounds} & !({' | '.join(fatal) or 'false'})"
    lowered = " + ".join(f"(v{k}?{flaw.lowers}:0)" for k, flaw in enumerate(flaws)) or "0"

    def failing(count):
        loud = " | ".join(f"(f+{count}>={t.failures} & t{k}<2)" for k, t in enumerate(traps))
        return f"(f'=min(f+{count},{most})) & (loud'=loud | {loud})"

    def best(character, checks):
        usable = [skill for skill in checks if character.can_try(skill, checks)]
        skill = max(usable, key=lambda s: character.skills[s] - checks[s].dc, default=None)
        return skill and (character.skills[skill], checks[skill].dc)

    commands = []

    def command(n, guard, weights, updates):
        merged = Counter()
        for key, weight in weights.items():
            merged[" & ".join(filter(None, (f"(a{n}'=true)", updates(key))))] += weight
        ways = " + ".join(f"{weight}/20:{update}" for update, weight in merged.items())
        commands.append(f"[] live & !a{n} & {guard} -> {ways};")

    for n, character in enumerate(party):
        if check := best(character, point.hack):
            gains = [f"(s'=min(s+{gain},{point.successes}))" for gain in (1, 2)]
            results = [f"{each} & (d'=2)" for each in (failing(2), failing(1), *gains)]
            for less in range(sum(flaw.lowers for flaw in flaws) + 1):
                command(
                    n, f"lowered={less}", degrees(check[0], check[1] - less), results.__getitem__
                )
        for k, flaw in enumerate(flaws):
            if check := best(character, flaw.checks):
                results = ["(d'=max(d,1))"] * 2 + [f"(d'=max(d,1)) & (v{k}'=true)"] * 2
                command(n, f"!v{k}", degrees(*check), results.__getitem__)
        for k, trap in enumerate(traps):
            if check := best(character, trap.disable):
                results = [f"{e} & (d'=2)" for e in (failing(2), failing(1), *[f"(t{k}'=2)"] * 2)]
                again = f"(t{k}=1 | {fired[k]})" if trap.persistent else f"t{k}=1 & !{fired[k]}"
                command(n, again, degrees(*check), results.__getitem__)
        for skill, modifier in character.skills.items():
            needs = {
                k: 21
                - sum(
                    count
                    for degree, count in degrees(modifier, t.notice[skill].dc).items()
                    if degree > 1
                )
                for k, t in enumerate(traps)
                if skill in t.notice
            }
            if needs:
                faces = Counter(
                    tuple(k for k in needs if face >= needs[k]) for face in range(1, 21)
                )
                unseen = " | ".join(f"(t{k}=0 & !{fired[k]})" for k in needs)
                command(
                    n,
                    f"({unseen})",
                    faces,
                    lambda seen: " & ".join(f"(t{k}'=max(t{k},1))" for k in seen),
                )
    fresh = " & ".join(["(r'=r+1) & (d'=0)", *(f"(a{n}'=false)" for n in range(len(party)))])
    return "\n".join(
        [
            f"mdp formula live = {live}; formula lowered = {lowered}; module hack",
            f"r:[1..{scene.rounds + 1}]; s:[0..{point.successes}]; f:[0..{most}];",
            "d:[0..2]; loud:bool;",
            *(f"a{n}:bool;" for n in range(len(party))),
            *(f"v{k}:bool;" for k in range(len(flaws))),
            *(f"t{k}:[0..2];" for k in range(len(traps))),
            *commands,
            f"[] live & d=1 -> {fresh} & {failing(1)};",
            f"[] live & d!=1 -> {fresh}; [] !live -> true; endmodule",
            f'label "won" = s={point.successes}; label "clean" = s={point.successes} & !loud;',
        ]
    )


def best_play(text):
    """`success` and `clean`."""
    with TemporaryDirectory() as folder:
        (file := Path(folder) / "scene.prism").write_text(text)
        program = stormpy.parse_prism_program(str(file))
    aims = stormpy.parse_properties('Pmax=? [F "won"]; Pmax=? [F "clean"]', program)
    built = stormpy.build_model(program, aims)
    results = (stormpy.model_checking(built, aim, only_initial_states=True) for aim in aims)
    return [result[built.initial_states[0]].value for result in results]
