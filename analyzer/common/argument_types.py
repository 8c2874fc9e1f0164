"""The one check of argument types, shared by all public functions and methods."""

import inspect
from collections.abc import Callable
from functools import wraps
from numbers import Number
from typing import Any, ParamSpec, TypeVar, Unpack, get_args, get_origin, get_type_hints

from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase, _
from analyzer.common.user_text import quoted

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

A_NUMBER, A_LIST = Phrase("a number"), Phrase("a list")
# By pydantic's type of error, or by the class that it wanted an instance of.
WANTED = {
    "bool_type": Phrase("True or False"),
    "int_type": A_NUMBER,
    "float_type": A_NUMBER,
    "string_type": Phrase("text"),
    "callable_type": Phrase("a function"),
    "dict_type": Phrase("a dict"),
    "iterable_type": A_LIST,
    "Sequence": A_LIST,
    "PathLike": Phrase("a path"),
}


def check_argument_types(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Make a function raise `BadInput` for an argument that does not fit its annotation.

    A number may be given as text, such as "1e6", so the function must still read it with `checked_count` or
    the like, which also checks its range.
    """
    parameters = inspect.signature(function).parameters
    annotations: dict[str, Any] = {}
    for name, parameter in parameters.items():
        if get_origin(parameter.annotation) is Unpack:
            annotations |= get_type_hints(get_args(parameter.annotation)[0])
        elif parameter.annotation is not parameter.empty:
            annotations[name] = parameter.annotation

    @wraps(function)
    def checked(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        # Python itself reports a missing or unknown argument, when the function is called.
        for name, value in (dict(zip(parameters, arguments, strict=False)) | keywords).items():
            if name in annotations:
                _check(name, value, annotations[name])
        return function(*arguments, **keywords)

    return checked


def _check(name: str, value: Any, annotation: Any) -> None:
    from pydantic import ConfigDict, TypeAdapter, ValidationError  # The commands do without this import.

    adapter = TypeAdapter(annotation, config=ConfigDict(arbitrary_types_allowed=True, strict=True))
    try:
        adapter.validate_python(value.tolist() if hasattr(value, "tolist") else value)  # numpy and pandas
    except ValidationError as error:
        kinds = (next(iter(each.get("ctx", {}).values()), each["type"]) for each in error.errors())
        wanted = dict.fromkeys(WANTED.get(kind, Phrase("a {type} object").fill(type=kind)) for kind in kinds)
        if A_NUMBER not in wanted or not isinstance(value, Number | str) or isinstance(value, bool):
            listed = _(" or ").join(each() for each in wanted)
            cause = _(
                "{name} must be {wanted}, not {value}", name=name, wanted=listed, value=quoted(repr(value))
            )
            raise BadInput(cause) from None
