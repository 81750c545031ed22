"""JSON Schema for scene files, so that an editor can complete keys and flag mistakes."""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from hotsim.core.registry import ruleset, ruleset_names
from hotsim.core.text import fold


def schema_of(name: str | None) -> dict[str, Any]:
    names = [fold(name)] if name else ruleset_names()
    models = {each: ruleset(each).scene_model for each in names}
    references, schema = models_json_schema([(model, "validation") for model in models.values()])
    return {
        "$schema": GenerateJsonSchema.schema_dialect,
        "title": "A hotsim scene",
        "type": "object",
        "required": ["ruleset"],
        "properties": {"ruleset": {"enum": names}},
        "allOf": [
            {
                "if": {"properties": {"ruleset": {"const": each}}},
                "then": references[model, "validation"],
            }
            for each, model in models.items()
        ],
        **schema,
    }
