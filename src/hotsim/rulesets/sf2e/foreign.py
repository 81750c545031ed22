"""Checking another tool's export against a model of it."""

from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
from pydantic.alias_generators import to_camel

from hotsim.core.errors import HotsimError
from hotsim.core.text import printable, quoted


class Foreign(BaseModel):
    """Keys that hotsim has no use for are passed over, and a null counts as left out."""

    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _no_nulls(cls, data: Any) -> Any:
        return {k: v for k, v in data.items() if v is not None} if isinstance(data, dict) else data


ForeignT = TypeVar("ForeignT", bound=Foreign)


def checked(model: type[ForeignT], data: object, what: str) -> ForeignT:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        fault = error.errors()[0]
    field = " > ".join(f"item {s + 1}" if isinstance(s, int) else s[:60] for s in fault["loc"])
    if cause := fault.get("ctx", {}).get("error"):
        message = str(cause)
    elif fault["type"] == "missing":
        message = "This is missing. Add it, or export the file again."
    else:
        message = f"{quoted(fault['input'])} will not do. {fault['msg']}."
    raise HotsimError(printable(f"{what}: {field}: {message}"))
