"""A Monte Carlo strategy analyzer for the card game Ninety-Nine.

`__all__` is the whole public surface. Names load on first use, so that importing costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from analyzer.common.version import VERSION

if TYPE_CHECKING:
    from analyzer.analysis.duel import Duel, duel
    from analyzer.analysis.simulation.run import Run
    from analyzer.common.errors import BadInput, Failure
    from analyzer.features.advise.advise import advise
    from analyzer.features.advise.exports import Advice
    from analyzer.features.chart.chart import Chart, chart
    from analyzer.features.report.figures.catalogue import figure
    from analyzer.features.review.exports import Review
    from analyzer.features.review.review import review
    from analyzer.features.simulate.simulate import simulate
    from analyzer.output.coaching.exports import Option

__version__ = VERSION

_HOMES = {
    "Advice": "analyzer.features.advise.exports",
    "advise": "analyzer.features.advise.advise",
    "Option": "analyzer.output.coaching.exports",
    "BadInput": "analyzer.common.errors",
    "Chart": "analyzer.features.chart.chart",
    "chart": "analyzer.features.chart.chart",
    "Duel": "analyzer.analysis.duel",
    "duel": "analyzer.analysis.duel",
    "Failure": "analyzer.common.errors",
    "figure": "analyzer.features.report.figures.catalogue",
    "Review": "analyzer.features.review.exports",
    "review": "analyzer.features.review.review",
    "Run": "analyzer.features.simulate.simulate",
    "simulate": "analyzer.features.simulate.simulate",
}
__all__ = [
    "Advice",
    "BadInput",
    "Chart",
    "Duel",
    "Failure",
    "Option",
    "Review",
    "Run",
    "advise",
    "chart",
    "duel",
    "figure",
    "review",
    "simulate",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'analyzer' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return sorted(__all__)
