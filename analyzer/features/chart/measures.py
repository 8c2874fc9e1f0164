"""What `chart` can measure, and the experiment that measures it."""

from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from analyzer.analysis.conditions.condition import Condition, Truths, meets
from analyzer.analysis.conditions.quantities import Stage
from analyzer.analysis.hands.call_trials import call_trials, rotating_seats
from analyzer.analysis.hands.played import Column, PlayedHands, played_hands
from analyzer.bots.lineup import Lineup
from analyzer.common.errors import BadInput
from analyzer.common.files.field_names import bare_name
from analyzer.common.language import Phrase
from analyzer.common.user_text import near_miss, quoted
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.batch import Batch, force_calls
from analyzer.game.seats import SEATS

NO_MEASURE = Phrase(
    "there is no measure {name}.{hint} The measures are: {names}",
    "{name} という指標はありません。{hint}使える指標: {names}",
)


class Kind(Enum):
    CHOSEN = auto()  # success, of the hands that ended up holding the call
    FORCED = auto()  # success, when one seat a deal must make the call and the others pass
    CALLED = auto()  # the share of hands that ended up holding the call
    MARGIN = auto()
    POINTS = auto()
    GAIN = auto()  # the margin of meaning the call, less that of meaning to pass


class Measure(NamedTuple):
    name: Phrase  # as it is typed
    kind: Kind
    call: int = PASS

    @property
    def is_rate(self) -> bool:
        return self.kind in (Kind.CHOSEN, Kind.FORCED, Kind.CALLED)

    @property
    def seats(self) -> int:
        """How many hands of each deal are looked at."""
        return 1 if self.kind in (Kind.FORCED, Kind.GAIN) else SEATS

    @property
    def unit(self) -> int:
        """Margins are doubled, to keep them whole."""
        return 2 if self.kind in (Kind.MARGIN, Kind.GAIN) else 1


MEASURES = (
    Measure(Phrase("made", "成功率"), Kind.CHOSEN),
    Measure(Phrase("declare-made", "デクレア成功率"), Kind.CHOSEN, DECLARE),
    Measure(Phrase("reveal-made", "リビール成功率"), Kind.CHOSEN, REVEAL),
    Measure(Phrase("forced-pass-made", "強制パス成功率"), Kind.FORCED),
    Measure(Phrase("forced-declare-made", "強制デクレア成功率"), Kind.FORCED, DECLARE),
    Measure(Phrase("forced-reveal-made", "強制リビール成功率"), Kind.FORCED, REVEAL),
    Measure(Phrase("declare-rate", "デクレア率"), Kind.CALLED, DECLARE),
    Measure(Phrase("reveal-rate", "リビール率"), Kind.CALLED, REVEAL),
    Measure(Phrase("margin", "得点差"), Kind.MARGIN),
    Measure(Phrase("points", "得点"), Kind.POINTS),
    Measure(Phrase("declare-gain", "デクレア損得"), Kind.GAIN, DECLARE),
    Measure(Phrase("reveal-gain", "リビール損得"), Kind.GAIN, REVEAL),
)


class Findings(NamedTuple):
    """Arrays by seat looked at and by deal, for the deals in which some hand counts."""

    matched: int  # hands that met the condition, whether or not the measure counts them
    hands: PlayedHands
    counted: Truths
    values: Column


def parse_measure(text: object) -> Measure:
    """By its name in either language."""
    typed = bare_name(str(text)).replace("の", "")
    for measure in MEASURES:
        if typed in map(bare_name, measure.name):
            return measure
    hint = near_miss(typed[:50], [name for measure in MEASURES for name in measure.name])
    raise BadInput(
        NO_MEASURE(name=quoted(text), hint=hint, names=", ".join(each.name() for each in MEASURES))
    )


def find(measure: Measure, condition: Condition, lineup: Lineup, dealt: Batch, first: int) -> Findings:
    """Bids only the deals whose cards may meet the condition, and plays only those that count."""
    rotating = rotating_seats(first, len(dealt))[None]
    seats = rotating if measure.seats == 1 else (rotating + np.arange(SEATS)[:, None]) % SEATS
    wanted = meets(condition, _hands(dealt, seats), Stage.DEALT).any(axis=0)
    dealt, seats = dealt[wanted], seats[:, wanted]

    batch = dealt.copy()
    if measure.kind is Kind.FORCED and measure.call == PASS:
        batch["premiums"] = False  # which is how a record says that nobody could call
    elif measure.kind is Kind.FORCED:
        force_calls(batch, seats[0], measure.call)
    elif measure.kind is Kind.GAIN:
        batch["intent"][np.arange(len(batch)), seats[0]] = measure.call
    lineup.bid(batch)
    hands = _hands(batch, seats)
    matching = meets(condition, hands)
    counted = matching & (hands.premium == measure.call) if measure.kind is Kind.CHOSEN else matching
    wanted = counted.any(axis=0)
    batch, seats = batch[wanted], seats[:, wanted]

    if measure.kind is Kind.GAIN:
        dealt = dealt[wanted]
        dealt["laid"] = batch["laid"]
        trials = call_trials(lineup, dealt, seats[0], (measure.call, PASS))
        values = (trials[measure.call].twice_margin - trials[PASS].twice_margin)[None]
    else:
        if measure.kind is not Kind.CALLED:
            lineup.play(batch)
        values = _values(measure, _hands(batch, seats))
    return Findings(int(matching.sum()), _hands(batch, seats), counted[:, wanted], values)


def _hands(batch: Batch, seats: Column) -> PlayedHands:
    return PlayedHands(*map(np.stack, zip(*(played_hands(batch, each) for each in seats), strict=True)))


def _values(measure: Measure, hands: PlayedHands) -> Column:
    if measure.kind is Kind.CALLED:
        return hands.premium == measure.call
    return {Kind.MARGIN: hands.twice_margin, Kind.POINTS: hands.points}.get(measure.kind, hands.made)
