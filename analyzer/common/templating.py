"""Jinja templates, from the `templates` folders of packages. HTML values are escaped."""

from collections.abc import Callable
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from analyzer.common.language import _


def templates(*packages: str, **filters: Callable[..., Any]) -> Environment:
    environment = Environment(
        loader=ChoiceLoader(list(map(PackageLoader, packages))),
        autoescape=lambda name: str(name).endswith(".html"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= filters
    environment.globals["_"] = _
    return environment
