"""Sayings of players, each with the measured effects that test it against a bar set beforehand."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from analyzer.common.clustered_means import ClusterSums
from analyzer.common.language import Phrase, _
from analyzer.common.statistics import Estimate
from analyzer.drawing.readings import Reading, Unit
from analyzer.game.auction import DECLARE, REVEAL
from analyzer.game.cards import ACE, CLUBS, DIAMONDS, HEARTS, KING, SPADES, SUITS, TRICKS
from analyzer.game.seats import SEATS
from analyzer.study.report.article.sign_changes import sign_change_text
from analyzer.study.report.estimates import SIDE_SUIT, break_even, reveal_rival, sums_of_cards
from analyzer.study.report.experiments.evidence import PLAIN, Evidence
from analyzer.study.report.wording import change_text, rate_text
from analyzer.study.simulation.success_maps import made_rate
from analyzer.study.trials.measuring import difference, mean, rate, reading_of

# The bars. A smaller effect may be real, but is no reason to play differently.
LEAST_MARGIN, LEAST_PERCENTAGE_POINTS, LEAST_TRICKS = 0.2, 1, 0.25
NOW_AND_THEN, FAIRLY_OFTEN = 0.05, 0.1  # shares of the hands


class Effect(NamedTuple):
    """A measurement that must be over one bar, under another, or both."""

    finding: str  # a sentence
    reading: Reading
    unit: Unit
    over: float | None = None
    under: float | None = None
    sign_change: str = ""  # a sentence, if the mean hides one

    @property
    def outcome(self) -> int:
        """1 if it clearly meets its bars, -1 if it clearly misses one, and otherwise 0."""
        bars = ((self.over, 1), (self.under, -1))
        return min(sign * self.reading.side_of(bar) for bar, sign in bars if bar is not None)


class Claim(NamedTuple):
    saying: Phrase
    effects: Sequence[Effect]

    @property
    def verdict(self) -> int:
        """The worst outcome of its effects."""
        return min(effect.outcome for effect in self.effects)


THREE = Phrase("When in doubt, bid 3")
THREE_FINDING = Phrase("When another bid looks about as good, bidding 3 {change}.")
AVERAGE = Phrase("Bids average three")
SUITS_SAYING = Phrase("♦ and ♠ are laid most, so side aces and kings win most in ♣ and least in ♦")
LOW_SUITS_LAID = Phrase("♦ and ♠ are laid at least {first} of the time, and ♥ and ♣ at most {second}.")
CLUBS_WIN = Phrase("A led ♣A or ♣K wins {first} of the time, and in the best other suit {second}.")
DIAMONDS_LOSE = Phrase("A led ♦A or ♦K wins {second} of the time, and in the worst other suit {first}.")
MIDDLE = Phrase("Middle cards (9, 10, J) are the best to lay")
OVER_LOW = Phrase("Laying mostly middle cards, and not low ones, {change}.")
OVER_HIGH = Phrase("Laying mostly middle cards, and not high ones, {change}.")
VOID = Phrase("Make a void whenever you can")
VOID_FINDING = Phrase("Over all the hands that can, making one {change}.")
LEAD = Phrase("The lead changes the best bid")
BID_CHANGES = Phrase("{share} of hands bid differently with the lead and as dealer.")
HEEDING = Phrase("On those hands, bidding for the seat {change}.")
CLUBS_SAYING = Phrase("Clubs are an awkward trump")
CLUBS_MADE = Phrase("With ♣ trump {second} of bids are made, and with the hardest other suit {first}.")
DIAMONDS_SAYING = Phrase("With ♦ trump, lay high trumps and bid low")
HIGH_DIAMONDS = Phrase("Laying the ♦A, K or Q, instead of keeping them, {change}.")
EARLY = Phrase("Take the tricks you need early")
EARLY_FINDING = Phrase("A rule-based bot with this habit {change} against two without it.")
CALLS = Phrase("Declaring pays fairly often, revealing rarely")
DECLARE_PAYS = Phrase("A declare beats a pass on {share} of hands.")
REVEAL_PAYS = Phrase("A reveal pays on {share} of hands.")


def claims(evidence: Evidence) -> list[Claim]:
    seats, calls, bid = evidence["seats"], evidence["calls"], mean(evidence[PLAIN]["bid"])

    def trial(words: Phrase, name: str) -> Effect:
        return _split_gain(words, evidence["lays"][name])

    made_by_trump = [made_rate(evidence.tallies, None, trump=suit) for suit in range(SUITS)]
    near_three = TRICKS / SEATS - LEAST_TRICKS, TRICKS / SEATS + LEAST_TRICKS
    mean_bid = Effect(_("The mean bid is {bid:.1f}.", bid=bid.value), bid, Unit.PLAIN, *near_three)
    changed = _share(BID_CHANGES, rate(seats["changed"]), over=NOW_AND_THEN)
    declare_pays = _share(DECLARE_PAYS, break_even(calls, DECLARE).better, over=FAIRLY_OFTEN)
    reveal_pays = _share(
        REVEAL_PAYS, break_even(calls, REVEAL, reveal_rival(calls)).better, under=NOW_AND_THEN
    )
    # The best bid is what is in doubt, so this trial is not split by it.
    three = evidence["lays"]["three_in_doubt"]
    in_doubt = replace(three, sums=three.sums.sum(axis=2, keepdims=True))
    early = reading_of(Estimate(*evidence["early"]["gain"]), evidence.deals_of("early"))
    return [
        Claim(THREE, [_split_gain(THREE_FINDING, in_doubt)]),
        Claim(AVERAGE, [mean_bid]),
        Claim(SUITS_SAYING, _suit_effects(evidence)),
        Claim(MIDDLE, [trial(OVER_LOW, "middle_over_low"), trial(OVER_HIGH, "middle_over_high")]),
        Claim(VOID, [trial(VOID_FINDING, "make_a_void")]),
        Claim(LEAD, [changed, _split_gain(HEEDING, seats["cost"])]),
        Claim(CLUBS_SAYING, [_gap(CLUBS_MADE, min(_others(made_by_trump, CLUBS)), made_by_trump[CLUBS])]),
        Claim(DIAMONDS_SAYING, [trial(HIGH_DIAMONDS, "lay_high_diamonds")]),
        Claim(EARLY, [_gain(EARLY_FINDING, early)]),
        Claim(CALLS, [declare_pays, reveal_pays]),
    ]


def _suit_effects(evidence: Evidence) -> list[Effect]:
    plain = evidence[PLAIN]
    laid = [rate(sums_of_cards(plain["laid"], suits=[suit])) for suit in range(SUITS)]
    wins = [
        rate(sums_of_cards(plain["lead_wins"], kinds=[SIDE_SUIT], ranks=[ACE, KING], suits=[suit]))
        for suit in range(SUITS)
    ]
    return [
        _gap(LOW_SUITS_LAID, min(laid[DIAMONDS], laid[SPADES]), max(laid[HEARTS], laid[CLUBS])),
        _gap(CLUBS_WIN, wins[CLUBS], max(_others(wins, CLUBS))),
        _gap(DIAMONDS_LOSE, min(_others(wins, DIAMONDS)), wins[DIAMONDS]),
    ]


def _others(by_suit: Sequence[Reading], suit: int) -> list[Reading]:
    return [reading for other, reading in enumerate(by_suit) if other != suit]


def _gain(words: Phrase, gain: Reading) -> Effect:
    change = change_text(gain.value) if gain.side_of() else _("shows no clear gain")
    return Effect(words(change=change), gain, Unit.SIGNED, over=LEAST_MARGIN)


def _split_gain(words: Phrase, by_hand: ClusterSums) -> Effect:
    return _gain(words, mean(by_hand))._replace(sign_change=sign_change_text(by_hand))


def _share(words: Phrase, share: Reading, over: float | None = None, under: float | None = None) -> Effect:
    return Effect(words(share=rate_text(share.value)), share, Unit.RATE, over, under)


def _gap(words: Phrase, first: Reading, second: Reading) -> Effect:
    """The effect is the first rate less the second, in percentage points."""
    value, low, high, hands = difference(first, second)
    finding = words(first=rate_text(first.value), second=rate_text(second.value))
    return Effect(
        finding, Reading(100 * value, 100 * low, 100 * high, hands), Unit.SIGNED, LEAST_PERCENTAGE_POINTS
    )
