"""Tables for the docs, as the measuring scripts print them."""

from collections.abc import Iterable, Sequence

from analyzer.common.statistics import Z_95, Estimate


def markdown_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """The first column is words, and the rest are figures."""
    rule = ("---", *["---:"] * (len(headings) - 1))
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in (headings, rule, *rows))


def signed(estimate: Estimate, digits: int = 1, scale: float = 1) -> str:
    """Write the value with its sign and its 95% range."""
    return f"{scale * estimate.value:+.{digits}f} ± {scale * Z_95 * estimate.se:.{digits}f}".replace("-", "−")


def percent(estimate: Estimate) -> str:
    return f"{100 * estimate.value:.1f}% ± {100 * Z_95 * estimate.se:.1f}"
