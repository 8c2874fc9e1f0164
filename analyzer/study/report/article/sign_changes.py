"""An average can hide a change of sign, so a gain is also read by trumps dealt, by trump and by bid."""

from collections.abc import Callable, Sequence
from itertools import groupby

from analyzer.common.clustered_means import ClusterSums
from analyzer.common.language import Phrase, _
from analyzer.common.terms import comma_separated
from analyzer.study.report.experiments.shapes import NO_TRUMP_ROW
from analyzer.study.report.wording import points_text
from analyzer.study.trials.measuring import mean

DEPENDS = Phrase("It depends on the hand: it gains {gain} {gaining}, but loses {loss} {losing}.")
TRUMPS = Phrase("when you are dealt {numbers} trump", "when you are dealt {numbers} trumps")
BIDS = Phrase("on a bid of {numbers}")


def sign_change_text(by_hand: ClusterSums) -> str:
    """Say where a gain, summed by `shapes.by_hand`, clearly turns into a loss. Otherwise return ""."""
    with_trumps, bids = by_hand[:NO_TRUMP_ROW], range(by_hand.size.shape[1])
    return (
        _split([with_trumps[row] for row in range(len(with_trumps.size))], _numbered(TRUMPS))
        or _split([by_hand[:, bid] for bid in bids], _numbered(BIDS))
        or _split(
            [with_trumps, by_hand[NO_TRUMP_ROW:]],
            lambda places: _("at no trump") if places == [1] else _("with a trump suit"),
        )
    )


def _split(groups: Sequence[ClusterSums], name: Callable[[list[int]], str]) -> str:
    readings = [mean(group) for group in groups]
    gaining, losing = (
        [place for place, reading in enumerate(readings) if reading.side_of() == side] for side in (1, -1)
    )
    if not (gaining and losing):
        return ""

    def pooled(places: list[int]) -> str:
        hands = sum(readings[place].hands for place in places)
        return points_text(sum(readings[place].value * readings[place].hands for place in places) / hands)

    return DEPENDS(gain=pooled(gaining), gaining=name(gaining), loss=pooled(losing), losing=name(losing))


def _numbered(words: Phrase) -> Callable[[list[int]], str]:
    def name(numbers: list[int]) -> str:
        runs = (
            [number for _place, number in run]
            for _gap, run in groupby(enumerate(numbers), lambda each: each[1] - each[0])
        )
        spans = (
            _("{first} to {last}", first=run[0], last=run[-1]) if run[1:] else str(run[0]) for run in runs
        )
        return words(count=max(numbers), numbers=comma_separated(spans))

    return name
