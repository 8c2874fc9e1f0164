"""A Monte Carlo strategy analyzer for the card game Ninety-Nine.

`__all__` is the whole public surface. Names load on first use, so that importing costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from analyzer.text.version import VERSION

if TYPE_CHECKING:
    from analyzer.publishing.chart.chart import Chart, chart
    from analyzer.publishing.report.catalogue import figure
    from analyzer.studies.advice.advise import advise
    from analyzer.studies.advice.exports import Advice, Option
    from analyzer.studies.duel import Duel, duel
    from analyzer.studies.simulation.simulate import Run, simulate
    from analyzer.text.errors import BadInput, Failure

__version__ = VERSION

_HOMES = {
    "Advice": "analyzer.studies.advice.exports",
    "advise": "analyzer.studies.advice.advise",
    "Option": "analyzer.studies.advice.exports",
    "BadInput": "analyzer.text.errors",
    "Chart": "analyzer.publishing.chart.chart",
    "chart": "analyzer.publishing.chart.chart",
    "Duel": "analyzer.studies.duel",
    "duel": "analyzer.studies.duel",
    "Failure": "analyzer.text.errors",
    "figure": "analyzer.publishing.report.catalogue",
    "Run": "analyzer.studies.simulation.simulate",
    "simulate": "analyzer.studies.simulation.simulate",
}
__all__ = [
    "Advice",
    "BadInput",
    "Chart",
    "Duel",
    "Failure",
    "Option",
    "Run",
    "advise",
    "chart",
    "duel",
    "figure",
    "simulate",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'analyzer' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return sorted(__all__)
