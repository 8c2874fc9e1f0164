"""Checking JSON against a pydantic type, with the first fault worded in the user's language.

Pydantic takes a tenth of a second to load, so `--help` and a plain `simulate` must not import this module.
"""

import json
from functools import cache
from typing import Annotated, Any, TypeVar

from pydantic import Field, TypeAdapter, ValidationError

from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase, _
from analyzer.common.user_text import quoted

Value = TypeVar("Value")
Version = Annotated[float, Field(strict=True, ge=1, multiple_of=1, allow_inf_nan=False)]

FAULTS = {  # by pydantic's type of error
    "bool_type": Phrase("{value} is not true or false"),
    "float_type": Phrase("{value} is not a number"),
    "string_type": Phrase("{value} is not text"),
    "string_too_long": Phrase("{value} is over the limit of {max_length:,} characters"),
    "list_type": Phrase("{value} is not a list"),
    "model_type": Phrase("{value} is not a JSON object in braces"),
    "too_short": Phrase("the list needs {min_length} items, but has {actual_length}"),
    "too_long": Phrase("the list takes at most {max_length} items, but has {actual_length}"),
}
NOT_ALLOWED = Phrase("{value} is not allowed here")

_adapter = cache(TypeAdapter)


def validated(kind: type[Value], value: object) -> Value:
    """Return the value as this type, or raise `BadInput`. A field that is null counts as left out."""
    if isinstance(value, dict):
        value = {name: field for name, field in value.items() if field is not None}
    try:
        return _adapter(kind).validate_python(value)  # type: ignore[arg-type]
    except ValidationError as error:
        raise BadInput(_worded(error.errors()[0])) from None


def _worded(fault: Any) -> str:
    names, context = [f"`{name}`" for name in fault["loc"] if isinstance(name, str)], fault.get("ctx", {})
    if fault["type"] == "missing":
        cause = _("the field {name} is missing", name=names.pop())
    elif fault["type"] == "value_error":  # from one of our own parsers
        cause = str(context["error"])
    else:
        value = quoted(json.dumps(fault["input"], ensure_ascii=False, default=str))
        cause = FAULTS.get(fault["type"], NOT_ALLOWED)(value=value, **context)
    return ": ".join([*names, cause])
