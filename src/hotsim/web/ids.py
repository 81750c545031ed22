"""The ids of things in a draft, which the editor keeps unique and makes from their names."""

import json
import re
from collections.abc import Container
from typing import Any

from hotsim.core.errors import Path
from hotsim.core.prep import Data
from hotsim.core.text import slug
from hotsim.formats.paths import at


def id_for_name(data: Data, path: Path, name: str, given: Container[str]) -> str:
    """The id that the thing at `path` takes with a new name, or "" if it keeps its own.

    It keeps one that anything refers to, or that the GM chose. Templates give those in `given`.
    """
    thing = at(data, path)
    if not isinstance(thing, dict) or not (id := str(thing.get("id", ""))):
        return ""
    old_name = str(thing.get("name", ""))
    chosen = id != slug(old_name) and (bool(old_name) or _stem(id) not in given)
    mentions = re.findall(r"[\w-]+", json.dumps(data)).count(id) - old_name.split().count(id)
    return "" if chosen or mentions > 1 or slug(name) in ids_in(data) else slug(name)


def _stem(id: str) -> str:
    return id.rstrip("0123456789")


def ids_in(data: Any) -> set[str]:
    if isinstance(data, dict):
        return ids_in(list(data.values())) | ({str(data["id"])} if "id" in data else set())
    return {id for item in data for id in ids_in(item)} if isinstance(data, list) else set()


def with_fresh_ids(data: Any, taken: set[str]) -> Any:
    if isinstance(data, dict) and "id" in data:
        stem = str(data["id"])
        names = (stem, *(f"{_stem(stem)}{n}" for n in range(2, len(taken) + 3)))
        data["id"] = next(name for name in names if name not in taken)
        taken.add(data["id"])
    for item in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
        with_fresh_ids(item, taken)
    return data
