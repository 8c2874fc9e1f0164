"""The figures by bid and trump: what a call gains, how often it is chosen, and how often a bid is made."""

from functools import partial
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from analyzer.common.language import Phrase, _
from analyzer.common.terms import CALL_NAMES
from analyzer.drawing.canvas import FigureText
from analyzer.drawing.heat_maps import heat_map_figure
from analyzer.drawing.options import FigureOptions
from analyzer.drawing.readings import Reading, Unit
from analyzer.engine.policies.stakes import point_worth, stake_ratio
from analyzer.game.auction import DECLARE, REVEAL
from analyzer.game.cards import BIDS
from analyzer.game.names import TRUMP_ORDER, trump_code
from analyzer.study.report.experiments.evidence import Evidence
from analyzer.study.report.figures.pictures import GAINS_ARE_MARGIN, ONLY_DESCRIBES, Picture
from analyzer.study.report.wording import gain_text, rate_text, sentences
from analyzer.study.simulation.success_maps import (
    ReadCell,
    bid_trump_grid,
    made_rate,
    success_figure,
    success_text,
    tallies_text,
)
from analyzer.study.simulation.tallies import ATTEMPTS
from analyzer.study.trials.measuring import mean, rate

GAIN_SCALES = {DECLARE: 30, REVEAL: 80}  # to each side of zero, in classic points

EVERY_HAND_TITLE = Phrase("What a {call} gains on every hand")
CHOSEN_TITLE = Phrase("What a {call} gains on chosen hands")
EVERY_HAND = Phrase("Good hands and bad alike, against passing.")
CHOSEN = Phrase("Only the hands on which the bots chose it, against passing.")


def gain_scale(evidence: Evidence, call: int) -> tuple[int, int]:
    scoring = evidence.plan.rules.scoring
    reach = max(round(GAIN_SCALES[call] * stake_ratio(scoring, call) / point_worth(scoring)), 1)
    return -reach, reach


def gain_picture(call: int, is_forced: bool, evidence: Evidence) -> Picture:
    sums = evidence["calls"]["gain" if is_forced else "chosen_gain"][call]
    total = mean(sums)
    text = FigureText(
        (EVERY_HAND_TITLE if is_forced else CHOSEN_TITLE)(call=CALL_NAMES[call]()),
        sentences(
            (EVERY_HAND if is_forced else CHOSEN)(),
            _("In all: {value}.", value=gain_text(total.value)) if total.hands else "",
        ),
        [
            GAINS_ARE_MARGIN(),
            _("A good hand could also declare, so this overstates the case for revealing.")
            if call == REVEAL
            else "",
        ],
    )
    return _map(
        text, "gain", lambda trump, bid: mean(sums[trump, bid]), Unit.SIGNED, scale=gain_scale(evidence, call)
    )


def share_picture(evidence: Evidence) -> Picture:
    chosen = evidence["calls"]["chosen"][DECLARE]
    subtitle = sentences(
        _("The share of hands declared, when nobody has called."),
        _("In all: {value}.", value=rate_text(rate(chosen).value)),
    )
    text = FigureText(_("Which bids do the bots declare?"), subtitle, [ONLY_DESCRIBES()])
    return _map(text, "share", lambda trump, bid: rate(chosen[trump, bid]), Unit.RATE)


def success_picture(premium: int, is_forced: bool, evidence: Evidence) -> Picture:
    """The map shows real attempts. Its table has every hand first, and then the attempts, if known."""
    every_hand: ReadCell
    attempts: ReadCell
    if is_forced and not evidence.is_run:
        every_hand, attempts = (
            partial(_forced_made, evidence["calls"][name][premium]) for name in ("made", "attempts_made")
        )
        text = success_text(premium, True, attempts(), every_hand().hands - attempts().hands)
    else:
        tallies = evidence.tallies
        every_hand, attempts = (partial(made_rate, each, premium) for each in (tallies, tallies.attempts))
        text = tallies_text(tallies, evidence.plan, premium)
    frame = _frame("made", every_hand)
    if evidence.tallies.hopeless_count is not None:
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
