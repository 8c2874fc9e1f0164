"""The figures by bid and trump: what a call gains, how often it is chosen, and how often a bid is made."""

from functools import partial
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from analyzer.analysis.simulation.tallies import ATTEMPTS
from analyzer.common.language import Phrase
from analyzer.common.terms import CALL_NAMES
from analyzer.features.report.estimates import mean, rate, tallies_of
from analyzer.features.report.experiments.evidence import RUN, Evidence
from analyzer.features.report.figures.pictures import GAINS_ARE_MARGIN, ONLY_DESCRIBES, Picture
from analyzer.features.report.wording import gain_text, rate_text, sentences
from analyzer.game.auction import DECLARE, REVEAL
from analyzer.game.cards import BIDS
from analyzer.game.names import TRUMP_ORDER, trump_code
from analyzer.output.drawing.canvas import FigureText
from analyzer.output.drawing.heat_maps import heat_map_figure
from analyzer.output.drawing.options import FigureOptions
from analyzer.output.drawing.readings import Reading, Unit
from analyzer.output.drawing.success_maps import (
    ReadCell,
    bid_trump_grid,
    made,
    success_figure,
    success_text,
    tallies_text,
)

GAIN_SCALES = {DECLARE: (-30, 30), REVEAL: (-80, 80)}

EVERY_HAND_TITLE = Phrase("What a {call} gains on every hand", "すべての手で{call}したときの損得")
CHOSEN_TITLE = Phrase("What a {call} gains on chosen hands", "選んだ手で{call}したときの損得")
EVERY_HAND = Phrase("Good hands and bad alike, against passing.", "手の良し悪しを問わず、パスと比べました。")
CHOSEN = Phrase(
    "Only the hands on which the bots chose it, against passing.",
    "ボットが自分で宣言した手だけを、パスと比べました。",
)
IN_ALL = Phrase("In all: {value}.", "全体の平均は{value}。")
NOT_THE_ALTERNATIVE = Phrase(
    "A good hand could also declare, so this overstates the case for revealing.",
    "良い手ならデクレアもできるので、リビールの実際の得はこれより小さくなります。",
)
SHARE_TITLE = Phrase("Which bids do the bots declare?", "ボットはどのビッドでデクレアするか")
SHARE_SUBTITLE = Phrase(
    "The share of hands declared, when nobody has called.", "まだ誰も宣言していないときに、デクレアする割合。"
)


def gain_map(call: int, is_forced: bool, evidence: Evidence) -> Picture:
    sums = evidence["calls"]["gain" if is_forced else "chosen_gain"][call]
    total = mean(sums)
    text = FigureText(
        (EVERY_HAND_TITLE if is_forced else CHOSEN_TITLE)(call=CALL_NAMES[call]()),
        sentences(
            (EVERY_HAND if is_forced else CHOSEN)(), IN_ALL(value=gain_text(total.value)) * bool(total.hands)
        ),
        [GAINS_ARE_MARGIN(), NOT_THE_ALTERNATIVE() * (call == REVEAL)],
    )
    return _map(text, "gain", lambda trump, bid: mean(sums[trump, bid]), Unit.SIGNED, scale=GAIN_SCALES[call])


def share_map(evidence: Evidence) -> Picture:
    chosen = evidence["calls"]["chosen"][DECLARE]
    subtitle = sentences(SHARE_SUBTITLE(), IN_ALL(value=rate_text(rate(chosen).value)))
    text = FigureText(SHARE_TITLE(), subtitle, [ONLY_DESCRIBES()])
    return _map(text, "share", lambda trump, bid: rate(chosen[trump, bid]), Unit.RATE)


def success_map(premium: int, is_forced: bool, evidence: Evidence) -> Picture:
    """The map shows real attempts. Its table has every hand first, and then the attempts, if known."""
    every_hand: ReadCell
    attempts: ReadCell
    if is_forced and not evidence.has(RUN):
        counts_hopeless = evidence.has(f"calls.{ATTEMPTS}made")
        every_hand, attempts = (
            partial(_forced_made, evidence["calls"][name][premium])
            for name in ("made", ATTEMPTS * counts_hopeless + "made")
        )
        text = success_text(premium, True, attempts(), every_hand().hands - attempts().hands)
    else:
        tallies = tallies_of(evidence)
        counts_hopeless = tallies.hopeless_count is not None
        every_hand, attempts = (partial(made, each, premium) for each in (tallies, tallies.attempts))
        text = tallies_text(tallies, evidence.plan, premium)
    frame = _frame("made", every_hand)
    if counts_hopeless:
        frame = frame.join(_frame("made", attempts).drop(columns=["trump", "bid"]).add_prefix(ATTEMPTS))
    return Picture(text, frame, partial(success_figure, attempts))


def _forced_made(sums: Any, trump: Any = ..., bid: Any = slice(None)) -> Reading:
    return rate(sums[trump, bid])


def _map(text: FigureText, measure: str, read: ReadCell, unit: Unit, **settings: Any) -> Picture:
    def draw(text: FigureText, options: FigureOptions) -> Figure:
        return heat_map_figure(text, [bid_trump_grid(read, options)], unit, options, **settings)

    return Picture(text, _frame(measure, read), draw)


def _frame(measure: str, read: ReadCell) -> pd.DataFrame:
    readings = {
        (trump_code(trump), bid): read(trump=trump, bid=bid) for trump in TRUMP_ORDER for bid in range(BIDS)
    }
    return pd.DataFrame(
        [(*cell, *reading, reading.is_thin) for cell, reading in readings.items()],
        columns=["trump", "bid", measure, f"{measure}_low", f"{measure}_high", "hands", "thin"],
    )
