"""What `duel` prints: its verdict and table, and its CSV rows."""

from collections.abc import Iterator
from typing import Any

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from analyzer.bots.provenance import stamp_text
from analyzer.cli.terminal.tables import new_table
from analyzer.common.language import Phrase, _
from analyzer.common.numbers import interval_text, percent, plus_minus, signed
from analyzer.common.statistics import THIN, Estimate
from analyzer.common.terms import HANDS, INTERVAL, MADE_PERCENT, MARGIN_EXPLAINED
from analyzer.common.user_text import printable
from analyzer.game.rules_writing import rules_text, with_rules_column
from analyzer.study.duel import Duel
from analyzer.study.simulation.wording import UNFINISHED

SIDES = ("A", "B")
FEWEST_FOR_A_VERDICT = 30  # with fewer deals, the standard error is itself unreliable

TITLE = Phrase(
    "Duel: {count:,} deal, played three times, {rules}",
    "Duel: {count:,} deals, each played three times, {rules}",
)
MARGIN = Phrase("A's margin a hand: {margin}")
ERROR = Phrase("{reach} (95% range {low} to {high})")
TOO_CLOSE = Phrase(
    "One deal cannot tell which is the stronger.", "These deals cannot tell which is the stronger."
)
LEANS = Phrase(
    "{side} looks the stronger, as the range leaves out zero, but a verdict needs three standard errors and "
    "{fewest} deals. Try more deals."
)
POINTS = Phrase("Points a hand")


def duel_summary(duel: Duel) -> Iterator[RenderableType]:
    yield Text(TITLE(count=duel.deals, rules=rules_text(duel.rules)), "bold")
    a, b = map(printable, duel.bots)
    yield stamp_text(_("A is {a}, against two of B, {b}", a=a, b=b), duel.seed, duel.weights)
    if not duel.complete:
        yield Text(UNFINISHED(), "bold")
    yield from ("", *_verdict(duel), "", _table(duel), "", MARGIN_EXPLAINED())


def duel_rows(duel: Duel) -> Iterator[dict[str, Any]]:
    """Yield a CSV row for A and one for B. Margins sum to zero, so each B loses half of what A gains."""
    for side, share in enumerate((1, -0.5)):
        fields = {
            name: value[side] if isinstance(value, list) else value
            for name, value in with_rules_column(duel.to_json(), duel.rules).items()
        }
        error = None if duel.margin_se is None else abs(share) * duel.margin_se
        yield {"side": SIDES[side], "bot": fields.pop("bots"), **fields} | {
            "margin": share * duel.margin + 0.0,
            "margin_se": error,
        }


def _verdict(duel: Duel) -> Iterator[RenderableType]:
    headline = Text.assemble((MARGIN(margin=signed(duel.margin, 2)), "bold"))
    if duel.margin_se is None:
        yield from (headline, TOO_CLOSE(count=duel.deals))
        return
    margin = Estimate(duel.margin, duel.margin_se)
    yield headline + ERROR(
        reach=plus_minus(margin.high - margin.value, 2, gap=" "),
        low=signed(margin.low, 2),
        high=signed(margin.high, 2),
    )
    side = SIDES[margin.value < 0]
    if margin.is_clear and duel.deals >= FEWEST_FOR_A_VERDICT:
        yield _("{side} is the stronger, by more than three standard errors.", side=side)
    elif margin.low <= 0 <= margin.high:
        yield TOO_CLOSE(count=duel.deals)
    else:
        yield LEANS(side=side, fewest=FEWEST_FOR_A_VERDICT)


def _table(duel: Duel) -> Table:
    table = new_table("", "", HANDS(), MADE_PERCENT(), INTERVAL(), POINTS(), left=2)
    for side, row in enumerate(duel_rows(duel)):
        cells = _rate_cells(row["hands"], row["made"], row["made_low"], row["made_high"])
        table.add_row("" if side else _("All hands"), row["side"], *cells, f"{row['points']:.2f}")
    for side, row in enumerate(duel_rows(duel) if duel.premiums else ()):
        rate = (row[f"premium_{name}"] for name in ("count", "made", "made_low", "made_high"))
        table.add_row("" if side else _("Declares and reveals"), row["side"], *_rate_cells(*rate))
    return table


def _rate_cells(count: int, made: float, low: float, high: float) -> list[str]:
    """Return the count, the rate and its 95% range. With few hands, the rate itself is left out."""
    return [f"{count:,}", percent(made) if count >= THIN else "-", interval_text(low, high) if count else "-"]
