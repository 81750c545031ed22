"""Plans: commands in order of preference, one to a line."""

import re
from collections.abc import Iterable

from hotsim.core.commands import Command, Plan
from hotsim.core.errors import CommandError, InvalidCommandError, Problem, SceneError
from hotsim.core.grammar import parse, without_comment
from hotsim.core.ruleset import Rules
from hotsim.core.text import plain

LONGEST_PLAN = 500
_LIMIT = re.compile(r"\s[x×]\s*([0-9]{1,6})$", re.IGNORECASE)


def read_plan(rules: Rules, lines: Iterable[str], file: str = "plan") -> Plan:
    plan, problems = [], []
    for number, line in enumerate(lines, 1):
        if text := without_comment(plain(line)).removeprefix("- "):
            try:
                plan.append(_step(rules, text))
            except CommandError as error:
                problems.append(Problem((), str(error), file, number))
        if len(plan) + len(problems) > LONGEST_PLAN:
            problems.insert(0, Problem((), f"A plan has at most {LONGEST_PLAN} commands.", file))
            break
    if not plan and not problems:
        problems.append(Problem((), "This plan has no commands. Write one on each line.", file))
    if problems:
        raise SceneError(problems[:20])
    return tuple(plan)


def _step(rules: Rules, text: str) -> tuple[Command, int | None]:
    if "=" in text:
        raise InvalidCommandError("A plan cannot fix the dice. Leave out the part from '='.")

    def read(text: str) -> Command:
        return parse(text, rules.verb, {}, lambda kind: rules.names_of(kind, None))

    limit = _LIMIT.search(text)
    if not limit:
        return read(text), None
    return read(text[: limit.start()]), int(limit[1])
