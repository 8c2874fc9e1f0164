"""The one check of argument types, shared by all public functions and methods."""

import inspect
import os
import sys
from collections import abc
from collections.abc import Callable, Iterator
from functools import wraps
from numbers import Integral, Number
from types import NoneType, UnionType
from typing import Any, ParamSpec, TypeVar, Union, Unpack, get_args, get_origin, get_type_hints

from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase, _
from analyzer.common.user_text import quoted

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

WRONG_TYPE = Phrase("{name} must be {wanted}, not {value}")
A_NUMBER, A_LIST = Phrase("a number"), Phrase("a list")
TYPE_NAMES: dict[type, Phrase] = {
    bool: Phrase("True or False"),
    int: A_NUMBER,
    float: A_NUMBER,
    str: Phrase("text"),
    os.PathLike: Phrase("a path"),
    abc.Callable: Phrase("a function"),  # type: ignore[dict-item]
    abc.Mapping: Phrase("a dict"),
    abc.Iterable: A_LIST,
    abc.Sequence: A_LIST,
}


class _TextList:
    """Stands for `Sequence[str]` among the classes that an annotation allows."""


TYPE_NAMES[_TextList] = Phrase("a list of texts")


def check_argument_types(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Make a function raise `BadInput` for an argument that does not fit its annotation.

    The items of a list are checked only for `Sequence[str]`. A parameter annotated `Any` or with a string
    is not checked. A number may be given as text, such as "1e6", so the function must still read it with
    `checked_count` or the like, which also checks its range.
    """
    signature = inspect.signature(function)
    allowed = {name: _alternatives(annotation) for name, annotation in _annotations(signature)}

    @wraps(function)
    def checked(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        # Python itself reports a missing or unknown argument, when the function is called.
        for name, value in (dict(zip(signature.parameters, arguments, strict=False)) | keywords).items():
            if name in allowed and not _fits_any(value, allowed[name]):
                wanted = _describe(allowed[name])
                raise BadInput(WRONG_TYPE(name=name, wanted=wanted, value=quoted(repr(value))))
        return function(*arguments, **keywords)

    return checked


def _annotations(signature: inspect.Signature) -> Iterator[tuple[str, Any]]:
    """Yield the annotation of each named argument, including those of `**keywords: Unpack[SomeTypedDict]`."""
    for name, parameter in signature.parameters.items():
        is_variadic = parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
        if get_origin(parameter.annotation) is Unpack:
            yield from get_type_hints(get_args(parameter.annotation)[0]).items()
        elif parameter.annotation is not parameter.empty and not is_variadic:
            yield name, parameter.annotation


def _alternatives(annotation: Any) -> list[type]:
    """Return the classes that an annotation allows, with `object` for whatever cannot be checked."""
    origin = get_origin(annotation) or annotation
    if origin in (Union, UnionType):
        return [kind for member in get_args(annotation) for kind in _alternatives(member)]
    if origin is abc.Sequence and get_args(annotation) == (str,):
        return [_TextList]
    return [origin if isinstance(origin, type) and origin is not Any else object]


def _fits_any(value: object, kinds: list[type]) -> bool:
    if os.PathLike in kinds and isinstance(value, str | os.PathLike):
        path = os.fspath(value)
        return isinstance(path, str) and "\0" not in path
    return any(_fits(value, kind) for kind in kinds)


def _fits(value: object, kind: type) -> bool:
    if kind is bool:
        numpy_bool = getattr(sys.modules.get("numpy"), "bool_", bool)
        return isinstance(value, Integral | numpy_bool) and value in (0, 1)
    if kind in (int, float):
        return isinstance(value, Number | str) and not isinstance(value, bool)
    if kind is _TextList:  # an iterator can be read only once, so its items are left alone
        items = value if isinstance(value, abc.Collection) else ()
        return _fits(value, abc.Sequence) and all(isinstance(item, str) for item in items)
    if kind in (abc.Iterable, abc.Sequence):  # arrays and pandas columns serve as lists
        return isinstance(value, abc.Iterable) and not isinstance(value, bytes)
    return isinstance(value, kind)


def _describe(kinds: list[type]) -> str:
    hidden = (NoneType, str) if os.PathLike in kinds else (NoneType,)
    names = (
        TYPE_NAMES[kind]() if kind in TYPE_NAMES else _("a {type} object", type=kind.__name__)
        for kind in kinds
        if kind not in hidden
    )
    return _(" or ").join(dict.fromkeys(names))
