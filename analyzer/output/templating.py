"""Jinja templates, which each feature keeps in its own `templates` folder. HTML values are escaped."""

from collections.abc import Callable
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined


def templates(feature: str, **filters: Callable[..., Any]) -> Environment:
    environment = Environment(
        loader=PackageLoader(f"analyzer.features.{feature}"),
        autoescape=lambda name: str(name).endswith(".html"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= filters
    return environment
