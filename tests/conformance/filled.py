"""Scenes in which every field of every model holds something other than its default.

They are grown from a ruleset's examples and samples, by trying values until the scene accepts one,
so a new field is filled with no change here.
"""

from contextlib import suppress
from copy import deepcopy
from functools import cache
from itertools import islice, product

import hotsim
from hotsim.core.registry import ruleset
from hotsim.core.scene import things
from hotsim.formats.forms import fields_of, shape_of
from hotsim.formats.paths import at, with_values
from tests.conformance.playing import sample

# Prose that YAML, JSON or a form could each get wrong.
PROSE = 'Zoë’s "note": #1, [no] & <b>007</b>\n- a second line 🙂'
LINES = ("No: 007", "2d6+1", "d6", "no")


def filled(name):
    """The first has all that fits in one scene. The rest add fields that exclude each other."""
    return deepcopy(_filled(name))


def every_field(model):
    """Each (model, key) under a model. There is only one `format`, so it is left out."""
    found = set()
    for key, field in fields_of(model).items():
        shape = shape_of(field)
        inner = (shape.item or shape).model
        found |= {(model, key)} | (every_field(inner) if inner else set())
    return found - {(model, "format")}


def filled_fields(scene):
    """Each (model, key) that is not at its default somewhere in a loaded scene."""
    return {(type(part), key) for _, part in parts_of(scene) for key in _given(part)}


@cache
def _filled(name):
    examples = [each.name for each in hotsim.list_examples() if each.ruleset == name]
    bases = [hotsim.load(each).scene for each in (*examples, *(sample(name, n) for n in range(20)))]
    # Values that are known to be good somewhere, for the fields that no guess would fit.
    seen = {}
    for base in bases:
        written = base.written()
        for path, part in parts_of(base):
            for key in _given(part):
                seen.setdefault((type(part), key), []).append(at(written, (*path, key)))
    missing, scenes = every_field(ruleset(name).scene_model), []
    bases.sort(key=lambda scene: -len(filled_fields(scene)))
    for dropping, base in product((False, True), bases):
        scene = _fill(base, missing, seen, dropping)
        if missing & filled_fields(scene):
            missing -= filled_fields(scene)
            scenes.append(scene.written())
    return scenes


def _fill(scene, missing, seen, dropping):
    """One field can make room for another, so it goes on until a pass adds nothing."""
    before = None
    while (wanted := missing - filled_fields(scene)) != before:
        before = set(wanted)
        # The last of a list is changed first, so that the first character stays fit to play.
        for path, part in reversed(list(parts_of(scene))):
            for key, field in fields_of(type(part)).items():
                if (place := (type(part), key)) not in wanted:
                    continue
                turned = [list(field.default[::-1])] if isinstance(field.default, tuple) else []
                values = *seen.get(place, ())[:5], *_guesses(shape_of(field), key, scene), *turned
                kept = (filled_fields(scene) & missing) | {place}
                # What an earlier scene has covered may give way, as a CR does to a tier.
                spare = [other for other in _given(part) if (type(part), other) not in missing]
                drops = [[], spare, *([other] for other in spare)] if dropping else [[]]
                changes = (
                    {(*path, other): None for other in drop} | {(*path, key): value}
                    for drop in drops
                    for value in values
                )
                if changed := _first_fit(scene, changes, kept):
                    scene = changed
                    wanted.remove(place)
    return scene


def _first_fit(scene, changes, kept):
    written = scene.written()
    for change in changes:
        with suppress(hotsim.SceneError):
            if filled_fields(changed := hotsim.load(with_values(written, change)).scene) >= kept:
                return changed
    return None


def _guesses(shape, key, scene):
    match shape.kind:
        case "flag":
            return [True, False]
        case "number":
            return [2, 3, 1, 8, 9]
        case "choice":
            return shape.choices
        case "prose":
            return [PROSE]
        case "line" if key == "id":
            return [f"extra-{len(list(things(scene)))}"]
        case "line":
            return [*LINES, *(thing.id for _, thing in things(scene))]
        case "list":
            return [[item] for item in _guesses(shape.item, key, scene)]
        case "mapping":
            items = _guesses(shape.item, key, scene)[:2]
            return [{word: item} for word in shape.keys or ("stealth",) for item in items]
    fields = fields_of(shape.model)
    needed = [key for key, field in fields.items() if field.is_required()] or list(fields)[:1]
    choices = product(*(_guesses(shape_of(fields[key]), key, scene) for key in needed))
    return [dict(zip(needed, values, strict=True)) for values in islice(choices, 20)]


def parts_of(part, path=()):
    """A model and every model inside it, each with its path."""
    yield path, part
    for key, _, value in _values(part):
        if isinstance(value, tuple | dict):
            items = value.items() if isinstance(value, dict) else enumerate(value)
            inner = [((*path, key, step), item) for step, item in items]
        else:
            inner = [((*path, key), value)]
        for place, item in inner:
            if hasattr(item, "model_fields_set"):
                yield from parts_of(item, place)


def _values(part):
    fields = type(part).model_fields.items()
    return [(field.alias or name, field, getattr(part, name)) for name, field in fields]


def _given(part):
    return [key for key, field, value in _values(part) if value != field.default]
