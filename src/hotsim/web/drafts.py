"""A scene, party or tool form in the editor. It is saved as typed, mistakes and all."""

import json
import re
from copy import deepcopy
from typing import Any

from pydantic import BaseModel

import hotsim
from hotsim.core.errors import HotsimError, Path, Problem, SceneError
from hotsim.core.fields import Model
from hotsim.core.prep import Data
from hotsim.core.registry import ruleset
from hotsim.core.ruleset import Rules
from hotsim.core.scene import Party
from hotsim.core.text import fold, quoted, whole_number
from hotsim.formats.document import Document, parse
from hotsim.formats.files import example_text
from hotsim.formats.forms import Shape, fields_of, shape_of
from hotsim.formats.paths import at, with_item, with_values, without
from hotsim.formats.scenes import load_party, stand_in
from hotsim.table.shelf import Kind
from hotsim.web.ids import id_for_name, ids_in, with_fresh_ids
from hotsim.web.site import Purpose, Site


def new_draft(site: Site, kind: Kind, data: Data, purpose: Purpose) -> int:
    """A draft that is not kept. Its id is negative."""
    id = -site.scratch.add(kind, data)
    site.purposes[id] = purpose
    return id


class Draft:
    def __init__(self, site: Site, id: int) -> None:
        if id < 0 and id not in site.purposes:
            raise HotsimError("That form was not kept when hotsim stopped. Open it again.")
        self.site, self.id = site, id
        self.shelf = site.scratch if id < 0 else site.shelf
        self.item, self.purpose = self.shelf.get(abs(id)), site.purposes.get(id, Purpose())
        self.data, self.rules = self.item.data, ruleset(self.item.data["ruleset"])
        self.tool = next((t for t in self.rules.tools if t.name == self.purpose.tool), None)

    @property
    def model(self) -> type[BaseModel]:
        if self.tool:
            return self.tool.form
        party: Any = Party
        return (
            self.rules.scene_model
            if self.item.kind == "scene"
            else party[self.rules.scene_model.sheet()]
        )

    @property
    def cast(self) -> Data | None:
        """The saved party that plays this scene, if one does."""
        return self.site.shelf.get(self.item.party).data if self.item.party else None

    @property
    def has_party(self) -> bool:
        return bool(self.item.party or self.data.get("party"))

    def load(self, *, stand_in_will_do: bool = False) -> Rules:
        if self.has_party:
            return hotsim.load(self.data, self.cast)
        if stand_in_will_do:
            return hotsim.load(self.data, stand_in(Document(self.data)))
        raise HotsimError("This scene has no party yet. Open it in the editor, and choose one.")

    def checked(self) -> tuple[Any, tuple[Problem, ...]]:
        """The rules of a scene, a party, or a tool's cards; or else what is wrong."""
        try:
            if self.tool:
                fields = {k: v for k, v in self.data.items() if k not in ("format", "ruleset")}
                return hotsim.tool(self.data["ruleset"], self.tool.name, **fields), ()
            if self.item.kind == "party":
                return load_party(self.data, self.data["ruleset"]), ()
            return self.load(stand_in_will_do=True), ()
        except SceneError as error:
            return None, error.problems

    def changed(self, action: str, where: str, value: str) -> Data:
        """The data after one edit from the form. `where` is a path as JSON."""
        try:
            path: Path = tuple(json.loads(where))
            shape = self._shape(path)
        except (ValueError, TypeError, KeyError):
            raise HotsimError("That field is not on this form. Load the page again.") from None
        data, old = self.data, at(self.data, path)
        if action == "remove":
            return without(data, path) if old is not None else data
        if action == "copy":
            return with_item(data, path[:-1], with_fresh_ids(deepcopy(old), ids_in(data)))
        if action == "add":
            return self._added(path, shape, value)
        if action == "toggle":
            others = [each for each in old or () if each != value]
            return with_values(data, {path: others if value in (old or ()) else [*others, value]})
        typed = _typed(shape, value)
        if typed in ("", []) and self._shape(path[:-1]).kind == "model":
            return without(data, path) if old is not None else data
        data, owner = with_values(data, {path: typed}), path[:-1]
        if owner and (model := self._shape(owner).model) and issubclass(model, Model):
            keys = model.edited(at(self.data, owner) or {}, at(data, owner))
            data = with_values(data, {owner: keys})
        if path[-1] == "name" and not self.purpose.game:
            given = {"new", *ids_in(self._starters())}
            if id := id_for_name(self.data, owner, value, given):
                data = with_values(data, {(*owner, "id"): id})
        return data

    def templates(self, key: str) -> dict[str, Data]:
        prep = self.rules.prep()
        starter = {"Starter character": prep.new_character} if key == "party" else {}
        return {**starter, **prep.templates.get(key, {})}

    def usual_keys(self) -> set[str]:
        """Those that the ruleset's own templates use. The rest wait under "More"."""
        keys = set(re.findall(r'"(\w+)":', json.dumps(self._starters())))
        return keys | set(fields_of(self.model)) if self.tool else keys

    def _starters(self) -> list[Any]:
        prep = self.rules.prep()
        return [prep.new_character, prep.new_scene, dict(prep.templates)]

    def _added(self, path: Path, shape: Shape, value: str) -> Data:
        if shape.kind == "model":
            return with_values(self.data, {path: {}})
        if shape.kind == "mapping":
            if not (key := fold(value)) or key in (at(self.data, path) or {}):
                raise HotsimError(f"{quoted(key)} is there already." if key else "Name it first.")
            empty: Any = {} if shape.item and shape.item.kind == "model" else ""
            return with_values(self.data, {(*path, key): empty})
        named = shape.item and shape.item.model and "id" in shape.item.model.model_fields
        blank = {"id": "new"} if named else {}
        item = deepcopy(self.templates(str(path[-1])).get(value, blank))
        return with_item(self.data, path, with_fresh_ids(item, ids_in(self.data)))

    def _shape(self, path: Path) -> Shape:
        shape, data = Shape("model", model=self.model), self.data
        for depth, step in enumerate(path):
            if shape.model:
                shape = shape_of(fields_of(shape.model)[str(step)])
            elif shape.item and (
                shape.kind == "mapping" or at(data, path[: depth + 1]) is not None
            ):
                shape = shape.item
            else:
                raise KeyError(step)
        if path[:1] in (("ruleset",), ("format",)):
            raise KeyError(path[0])
        return shape


def draft_of(site: Site, scene: str) -> Draft | None:
    """In an address, a scene is a draft's id or else an example's name."""
    id = whole_number(scene)
    return None if id is None else Draft(site, id)


def scene_of(site: Site, scene: str) -> Rules:
    draft = draft_of(site, scene)
    return draft.load() if draft else hotsim.load(parse(example_text(scene), scene))


def _typed(shape: Shape, value: str) -> Any:
    value = value.replace("\r\n", "\n")
    if shape.kind == "list" and shape.item:
        items = value.split("\n" if shape.item.kind == "prose" else ",")
        return [_typed(shape.item, item.strip()) for item in items if item.strip()]
    if shape.kind == "flag" and value:
        return value == "true"
    if shape.kind == "choice":
        return next((choice for choice in shape.choices if str(choice) == value), value)
    number = whole_number(value) if shape.kind == "number" else None
    return value if number is None else number
