"""A Monte Carlo strategy analyzer for the card game Ninety-Nine.

`__all__` is the whole public surface. Names load on first use, so that importing costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from analyzer.common.argument_types import check_argument_types
from analyzer.common.version import VERSION

if TYPE_CHECKING:
    from analyzer.coach.advice.advise import advise
    from analyzer.coach.advice.exports import Advice
    from analyzer.coach.review.exports import Review
    from analyzer.coach.review.review import review
    from analyzer.common.errors import BadInput, Failure
    from analyzer.ranking.exports import Option
    from analyzer.study.chart.chart import Chart, chart
    from analyzer.study.duel import Duel, duel
    from analyzer.study.report.figures.catalogue import figure
    from analyzer.study.simulation.run import Run
    from analyzer.study.simulation.simulate import simulate

__version__ = VERSION

_HOMES = {
    "Advice": "analyzer.coach.advice.exports",
    "advise": "analyzer.coach.advice.advise",
    "Option": "analyzer.ranking.exports",
    "BadInput": "analyzer.common.errors",
    "Chart": "analyzer.study.chart.chart",
    "chart": "analyzer.study.chart.chart",
    "Duel": "analyzer.study.duel",
    "duel": "analyzer.study.duel",
    "Failure": "analyzer.common.errors",
    "figure": "analyzer.study.report.figures.catalogue",
    "Review": "analyzer.coach.review.exports",
    "review": "analyzer.coach.review.review",
    "Run": "analyzer.study.simulation.simulate",
    "simulate": "analyzer.study.simulation.simulate",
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
    found = getattr(import_module(_HOMES[name]), name)
    globals()[name] = found if isinstance(found, type) else check_argument_types(found)
    return globals()[name]


def __dir__() -> list[str]:
    return sorted(__all__)
