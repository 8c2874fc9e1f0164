"""The figures by bid and trump: what a call gains, and how often a bid is made."""

from collections.abc import Callable
from math import isnan
from typing import Any

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter, ScalarFormatter

from analyzer.common.language import Phrase
from analyzer.common.statistics import THIN
from analyzer.common.terms import CALL_NAMES, MARGIN_EXPLAINED
from analyzer.features.report.experiments.estimates import Reading, made, mean, rate, tallies_of
from analyzer.features.report.experiments.evidence import Evidence
from analyzer.features.report.experiments.runner import RUN
from analyzer.features.report.experiments.verdicts import Unit
from analyzer.features.report.figures.high_bids import given_up_notes
from analyzer.features.report.figures.pictures import Picture
from analyzer.features.report.wording import margin_text, number_text, rate_text, sentences
from analyzer.game.auction import DECLARE, PASS
from analyzer.game.cards import BIDS
from analyzer.game.names import TRUMP_ORDER, trump_code
from analyzer.output.drawing import style, success_maps
from analyzer.output.drawing.plots import gain_colours, rate_colours
from analyzer.output.numbers import interval_text, percent

GAIN_TITLE = Phrase("What if you {call} every hand?", "どんな手札でも{call}するとどうなるか")
CHOSEN_GAIN_TITLE = Phrase("What does a well-chosen {call} gain?", "手札を選んで{call}すると、どれだけ得か")
FORCED_TITLE = Phrase(
    "How often does a {call} succeed on just any hand?", "手札を選ばない{call}はどれくらい成功するか"
)
GAINED = Phrase(
    "{hands}: margin gained over passing with the same cards, {gain} in all.",
    "{hands}。同じ手札でパスした場合と比べた得点差の増減で、全体では {gain}。",
)
SUCCEEDED = Phrase(
    "{hands}: {made} made in all, of {count:,}.", "{hands}。全体では {count:,} 回中 {made}が成功。"
)
GAIN_CELLS = Phrase(
    "Each cell: the gain, its 95% error and the number of hands. * Hatched: under {thin} hands, too few to "
    "rely on. After a pass the others may still call.",
    "各マスは上から損得、95%の誤差、回数。* 斜線のマスは{thin}回未満で、参考値です。"
    "パスしたあとは、ほかの人が宣言することもあります。",
)
GAIN_AXIS = Phrase("Margin gained over passing", "パスと比べた損得（得点差）")
SHARE_TITLE = Phrase("With which bids is a declare worth making?", "どのビッドならデクレアを狙えるか")
SHARE_SUBTITLE = Phrase(
    "Of all hands with that bid and trump, the share that the bots declare when nobody has called: {share} "
    "in all.",
    "そのビッドと切り札の手札のうち、まだ誰も宣言していないときにボットがデクレアする割合。"
    "全体では {share}。",
)
SHARE_CELLS = Phrase(
    "Each cell: the share, its 95% interval and the number of hands. * Hatched: under {thin} hands, too few "
    "to rely on.",
    "各マスは上から割合、95%区間、回数。* 斜線のマスは{thin}回未満で、参考値です。",
)
SHARE_AXIS = Phrase("Hands declared", "デクレアする割合")


def gain_map(call: int, is_forced: bool, evidence: Evidence) -> Picture:
    sums = evidence["calls"]["gain" if is_forced else "chosen_gain"][call]
    hands = success_maps.FORCED_HANDS if is_forced else success_maps.CHOSEN_HANDS
    return Picture(
        (GAIN_TITLE if is_forced else CHOSEN_GAIN_TITLE)(call=CALL_NAMES[call]()),
        GAINED(hands=hands(), gain=margin_text(mean(sums))),
        _cells("gain", lambda trump, bid: mean(sums[trump, bid])),
        _paint_gains,
        [sentences(GAIN_CELLS(thin=THIN), MARGIN_EXPLAINED())],
    )


def share_map(evidence: Evidence) -> Picture:
    chosen = evidence["calls"]["chosen"][DECLARE]
    subtitle = SHARE_SUBTITLE(share=rate_text(rate(chosen)))
    cells = _cells("share", lambda trump, bid: rate(chosen[trump, bid]))
    return Picture(SHARE_TITLE(), subtitle, cells, _paint_shares, [SHARE_CELLS(thin=THIN)])


def success_map(premium: int, is_forced: bool, evidence: Evidence) -> Picture:
    def read(**cell: int) -> Reading:
        if is_forced and not evidence.has(RUN):
            return rate(evidence["calls"]["made"][(premium, *cell.values())])
        return made(tallies_of(evidence), premium, **cell)

    chosen = success_maps.ORDINARY_HANDS if premium == PASS else success_maps.CHOSEN_HANDS
    hands, total = success_maps.FORCED_HANDS if is_forced else chosen, read()
    succeeded = SUCCEEDED(hands=hands(), made=rate_text(total), count=total.hands)
    notes = given_up_notes(evidence) if premium == PASS else []
    return Picture(
        FORCED_TITLE(call=CALL_NAMES[premium]()) if is_forced else success_maps.TITLES[premium](),
        sentences(succeeded, *notes) if total.hands else success_maps.NEVER(),
        _cells("made", lambda trump, bid: read(trump=trump, bid=bid)),
        _paint_rates,
    )


def _cells(measure: str, read: Callable[[int, int], Reading]) -> pd.DataFrame:
    readings = {(trump_code(trump), bid): read(trump, bid) for trump in TRUMP_ORDER for bid in range(BIDS)}
    return pd.DataFrame(
        [(*cell, *reading, reading.is_thin) for cell, reading in readings.items()],
        columns=["trump", "bid", measure, f"{measure}_low", f"{measure}_high", "hands", "thin"],
    )


def _paint_rates(picture: Picture, footer: str, size: style.Size) -> Figure:
    return success_maps.success_map(picture.frame, picture.title, picture.subtitle, footer, size)


def _paint_gains(picture: Picture, footer: str, size: style.Size) -> Figure:
    colours = gain_colours(picture.frame.loc[~picture.frame["thin"], "gain"])
    figure = picture.blank_figure(footer, size)
    success_maps.draw_heat_map(
        figure, picture.frame, "gain", colours, _gain_words, GAIN_AXIS(), ScalarFormatter()
    )
    return figure


def _paint_shares(picture: Picture, footer: str, size: style.Size) -> Figure:
    colours = rate_colours(picture.frame.loc[~picture.frame["thin"], "share"])
    figure = picture.blank_figure(footer, size)
    success_maps.draw_heat_map(
        figure, picture.frame, "share", colours, _share_words, SHARE_AXIS(), PercentFormatter(1, decimals=0)
    )
    return figure


def _share_words(cell: Any) -> tuple[str, str]:
    return f"{percent(cell.share, 0)}%", interval_text(cell.share_low, cell.share_high, 0)


def _gain_words(cell: Any) -> tuple[str, str]:
    error = cell.gain_high - cell.gain
    places = int(error < 1 and not cell.thin)
    return number_text(cell.gain, Unit.MARGIN, places), "" if isnan(error) else f"±{error:.1f}"
