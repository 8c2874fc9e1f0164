"""Success by bid and by trump, as tables for the terminal."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import TypeAlias

from rich.align import AlignMethod
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from analyzer.cli.terminal.tables import new_table
from analyzer.common.language import Phrase, _
from analyzer.common.numbers import (
    interval_text,
    percent,
    percent_with_reach,
    plus_minus,
    share_text,
    short_count,
    signed,
)
from analyzer.common.statistics import THIN, Z_95
from analyzer.common.terms import (
    ALL,
    BID,
    INTERVAL,
    MADE,
    MADE_PERCENT,
    MARGIN,
    MARGIN_EXPLAINED,
    NONE,
    TRUMP,
)
from analyzer.game.auction import CALLS, DECLARE, PASS, REVEAL
from analyzer.game.cards import BIDS, NO_TRUMP
from analyzer.game.names import TRUMP_ORDER, trump_text
from analyzer.study.simulation.pooling import Pool
from analyzer.study.simulation.wording import KINDS, SPOILER, PoolOf, given_up_bids, left_out_text

Line: TypeAlias = tuple[Text, list[list[Text]]]  # a label, and for each premium its cells

SCREEN_WIDTH = 80
WIDEST_COUNT = 10**8  # a grid of longer counts would not fit the screen

OF_HANDS = Phrase("{share} of hands")
TRIED = Phrase("Tried")

NEVER_HELD = {
    (DECLARE,): Phrase("No deal was played as a declare."),
    (REVEAL,): Phrase("No deal was played as a reveal."),
    (DECLARE, REVEAL): Phrase("Nobody declared or revealed."),
}


def success_tables(
    pool_of: PoolOf,
    bots: Sequence[str] = (),
    *,
    hopeless: int | None = None,
    premiums: bool = True,
    detail: bool = False,
) -> list[RenderableType]:
    """Return the summary, which fits 80 columns, then with `detail` the whole grids, then their notes.

    `hopeless` is how many hopeless hands the pools leave out, or None if they were not counted apart.
    """
    totals = {premium: each for premium in range(CALLS) if (each := pool_of(premium)).hands}
    given_up = given_up_bids(pool_of, bots) if hopeless is None else []
    by_bid = {
        f"{bid}†" if bid in given_up else str(bid): [pool_of(premium, bid=bid) for premium in totals]
        for bid in range(BIDS)
    }
    by_trump = {
        NONE() if trump == NO_TRUMP else trump_text(trump): [pool_of(each, trump=trump) for each in totals]
        for trump in _trumps(pool_of)
    }
    blocks: list[RenderableType] = [*_summary(totals, by_bid, by_trump), ""]
    if detail:
        blocks += [block for premium in totals for block in (_grid(pool_of, premium), "")]
    blocks += [_("Made: took exactly the tricks bid; ± is the 95% range."), MARGIN_EXPLAINED()]
    shown = [each for row in (*by_bid.values(), *by_trump.values()) for each in row]
    if detail or any(each.hands and each.is_thin for each in shown):
        blocks.append(
            _("* Tried under {thin} times: too few for one figure, so the 95% range is given.", thin=THIN)
        )
    if hopeless:
        blocks.append(left_out_text(hopeless, sum(each.hands for each in totals.values())))
    if given_up:
        blocks.append(
            _("† Includes hopeless hands, where {bot} gives up its bid to spoil the others'.", bot=SPOILER)
        )
    if premiums and (never := tuple(premium for premium in (DECLARE, REVEAL) if premium not in totals)):
        blocks.append(NEVER_HELD[never]())
    return blocks


def _trumps(pool_of: PoolOf) -> list[int]:
    return [trump for trump in TRUMP_ORDER if pool_of(PASS, trump=trump).hands]


def _summary(
    totals: dict[int, Pool], by_bid: dict[str, list[Pool]], by_trump: dict[str, list[Pool]]
) -> Iterator[Text]:
    """Laid out here, since a rich table cannot set one heading over several columns."""
    headings = [Text(heading()) for heading in (TRIED, MADE_PERCENT, MARGIN)]
    lines: list[Line] = [
        (Text(), [headings] * len(totals)),
        (Text(ALL(), "bold"), [_cells(each) for each in totals.values()]),
    ]
    for heading, rows in ((BID, by_bid), (TRUMP, by_trump)):
        lines.append((Text(heading(), "bold"), []))
        lines += [(Text(f" {label}"), [_cells(each) for each in row]) for label, row in rows.items()]
    indent = max(label.cell_len for label, _ in lines)
    groups = zip(*(groups for _, groups in lines if groups), strict=True)
    widths = [
        [max(cell.cell_len for cell in column) for column in zip(*group, strict=True)] for group in groups
    ]
    spans = [sum(group) + len(group) - 1 for group in widths]
    gap = "  " if indent + sum(spans) + 2 * len(spans) < SCREEN_WIDTH else " "
    hands = sum(each.hands for each in totals.values())

    def line(label: Text, parts: list[Text]) -> Text:
        placed = [_aligned(part, "center", span) for part, span in zip(parts, spans, strict=False)]
        return Text(gap).join([_aligned(label, "left", indent), *placed])

    yield line(Text(), [Text(KINDS[premium](), "bold") for premium in totals])
    if len(totals) > 1:
        yield line(Text(), [Text(OF_HANDS(share=share_text(each.hands, hands))) for each in totals.values()])
    for place, (label, cells) in enumerate(lines):
        yield line(label, [_side_by_side(*group) for group in zip(cells, widths, strict=False)])
        if place == 0:
            yield line(Text(), [Text("─" * span, "dim") for span in spans])


def _side_by_side(cells: list[Text], widths: list[int]) -> Text:
    return Text(" ").join(_aligned(cell, "right", width) for cell, width in zip(cells, widths, strict=True))


def _aligned(text: Text, side: AlignMethod, width: int) -> Text:
    placed = text.copy()
    placed.align(side, width)
    return placed


def _cells(hands: Pool) -> list[Text]:
    count = Text(short_count(hands.hands))
    if not hands.hands:
        return [Text(text, "dim") for text in ("0", "-", "-")]
    if hands.is_thin:
        span = interval_text(hands.made_low, hands.made_high, 0)
        return [count, Text(f"{span}*", "dim"), Text(f"{signed(hands.margin.value, 0)}*", "dim")]
    reach = max(hands.made_high - hands.made.value, hands.made.value - hands.made_low)
    rate, *error = percent_with_reach(hands.made.value, _rounded_up(reach, 3), gap=" ").partition(" ")
    return [count, Text.assemble((rate, "bold"), ("".join(error), "dim")), Text(signed(hands.margin.value))]


def _rounded_up(reach: float, places: int) -> float:
    return ceil(reach * 10**places) / 10**places


def _grid(pool_of: PoolOf, premium: int) -> Table:
    trumps = _trumps(pool_of)
    table = new_table(
        BID(),
        "",
        *map(trump_text, trumps),
        title=_("{kind}, by bid and trump", kind=KINDS[premium]()),
        left=2,
    )
    table.padding = (0, 1, 0, 0)
    for bid in range(BIDS):
        row = [pool_of(premium, bid=bid, trump=trump) for trump in trumps]
        if any(each.hands for each in row):
            legend = _stacked(MADE(), INTERVAL(), MARGIN(), TRIED())
            table.add_row(Text(str(bid), "bold"), legend, *map(_grid_cell, row), end_section=True)
    return table


def _grid_cell(hands: Pool) -> Text:
    if not hands.hands:
        return _stacked("-", "", "", "0")
    rate = "*" if hands.is_thin else f"{percent(hands.made.value)}%"
    count = f"{hands.hands:,}" if hands.hands < WIDEST_COUNT else short_count(hands.hands)
    margin, se = hands.margin
    error = "*" if hands.is_thin else plus_minus(_rounded_up(Z_95 * se, 1), int(Z_95 * se < 9.95), gap=" ")
    return _stacked(rate, interval_text(hands.made_low, hands.made_high), signed(margin) + error, count)


def _stacked(first: str, *rest: str) -> Text:
    return Text.assemble((first, "bold"), *(f"\n{line}" for line in rest))
