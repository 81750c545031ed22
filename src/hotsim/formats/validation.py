"""Checking a document against a model, and saying what is wrong in a GM's words."""

import re
from collections.abc import Callable
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from hotsim.core.errors import Path, Problem, SceneError
from hotsim.core.fields import MisfitError
from hotsim.core.text import fold, quoted, suggest

ModelT = TypeVar("ModelT", bound=BaseModel)
MOST_PROBLEMS = 20

_WORDS = {
    "greater_than_equal": "{input} is too low. The least is {ge}.",
    "less_than_equal": "{input} is too high. The most is {le}.",
    "too_short": "This needs at least {min_length}.",
    "too_long": "This has too many. The most is {max_length}.",
    "string_too_long": "This is too long. The most is {max_length} characters.",
    "bool_parsing": "{input} is neither true nor false. Write one of those.",
    "bool_type": "Write true or false here.",
    "int_type": "Write a whole number here.",
    "int_from_float": "{input} is not a whole number.",
    "string_type": "Write a word or some text here. Put it in quotes if it has a colon or bracket.",
    "tuple_type": "This must be a list: start each item with '- ', or put them in [ ].",
    "dict_type": "This must be keys with values, like {{name: value}}, not {input}.",
    "model_type": "This must be keys with values, like {{name: value}}, not {input}.",
}


def validate(model: type[ModelT], data: object, locate: Callable[[Path, str], Problem]) -> ModelT:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        faults = error.errors()
    # A list whose items were refused is also reported as too short, which would only confuse.
    problems = [
        locate(*_explain(fault))
        for fault in faults[: 2 * MOST_PROBLEMS]
        if fault["type"] != "too_short" or not fault["input"]
    ]
    raise SceneError(sorted(problems, key=lambda each: (each.file, each.line))[:MOST_PROBLEMS])


def _explain(fault: ErrorDetails) -> tuple[Path, str]:
    path = tuple(step for step in fault["loc"] if step != "[key]")
    context, value = fault.get("ctx", {}), fault["input"]
    if cause := context.get("error"):
        return (*path, *cause.path) if isinstance(cause, MisfitError) else path, str(cause)
    if fault["type"] == "missing":
        return path[:-1], f"The key '{path[-1]}' is missing. Add it."
    if fault["type"] == "literal_error":
        choices = re.findall(r"'([^']*)'", context["expected"]) or [context["expected"]]
        return path, f"{quoted(value)} is not allowed here. {suggest(fold(str(value)), choices)}"
    if words := _WORDS.get(fault["type"]):
        return path, words.format(input=quoted(value), **context)
    return path, f"{fault['msg']}."
