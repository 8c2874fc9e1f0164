"""Nine sayings of players, each with the effects that test it."""

from functools import partial

from analyzer.common.statistics import Estimate
from analyzer.features.report.experiments.card_estimates import cards
from analyzer.features.report.experiments.claim_wording import LABELS, SAYINGS, SOURCES
from analyzer.features.report.experiments.crib import SIDE_SUIT, TRUMP_SUIT
from analyzer.features.report.experiments.estimates import (
    Reading,
    break_even,
    difference,
    headline,
    made,
    mean,
    rate,
    reading_of,
    seat_margin,
    share,
    tallies_of,
)
from analyzer.features.report.experiments.evidence import Evidence
from analyzer.features.report.experiments.lays import CLOSE_POINTS
from analyzer.features.report.experiments.runner import PLAIN
from analyzer.features.report.experiments.verdicts import Claim, Effect, Unit
from analyzer.game.auction import DECLARE, REVEAL
from analyzer.game.cards import ACE, CLUBS, DIAMONDS, HEARTS, KING, NINE, QUEEN, RANKS, SPADES, SUITS, TRICKS
from analyzer.game.seats import SEATS

# The bars. A smaller effect may be real, but is no reason to play differently.
LEAST_MARGIN, LEAST_RATE_GAP, LEAST_TRICKS = 0.2, 0.01, 0.25
NOW_AND_THEN, FAIRLY_OFTEN = 0.05, 0.1  # shares of the hands

LOW, MIDDLE, HIGH = range(NINE), range(NINE, QUEEN), range(QUEEN, RANKS)


def claims(evidence: Evidence) -> list[Claim]:
    tests = (_three, _average, _suits, _middle, _lead, _clubs, _diamonds, _early, _calls)
    return [
        Claim(saying(), SOURCES[number]() if number in SOURCES else "", test(evidence))
        for number, (saying, test) in enumerate(zip(SAYINGS, tests, strict=True), start=1)
    ]


def _effect(name: str, reading: Reading, unit: Unit, **bars: float) -> Effect:
    return Effect(LABELS[name](close=CLOSE_POINTS), reading, unit, **bars)


def _gap(name: str, first: Reading, second: Reading) -> Effect:
    return _effect(name, difference(first, second), Unit.RATE_GAP, over=LEAST_RATE_GAP)


def _other_suits(suit: int) -> list[int]:
    return [other for other in range(SUITS) if other != suit]


def _three(evidence: Evidence) -> list[Effect]:
    lays = evidence["lays"]
    return [
        _effect("three_in_doubt", mean(lays["three_in_doubt"]), Unit.MARGIN, over=LEAST_MARGIN),
        _effect("always_three", mean(lays["always_three"]), Unit.MARGIN),
    ]


def _average(evidence: Evidence) -> list[Effect]:
    bid, totals, even = mean(evidence[PLAIN]["bid"]), evidence[PLAIN]["totals"], TRICKS / SEATS
    return [
        _effect("mean_bid", bid, Unit.TRICKS, over=even - LEAST_TRICKS, under=even + LEAST_TRICKS),
        _effect("total_nine", share(totals[TRICKS], totals.sum()), Unit.RATE),
    ]


def _suits(evidence: Evidence) -> list[Effect]:
    plain = evidence[PLAIN]
    laid = [rate(cards(plain["laid"], suits=[suit])) for suit in range(SUITS)]
    tops = partial(cards, plain["lead_wins"], kinds=[SIDE_SUIT], ranks=[ACE, KING])
    wins = [rate(tops(suits=[suit])) for suit in range(SUITS)]
    return [
        _gap("low_suits_laid", min(laid[DIAMONDS], laid[SPADES]), max(laid[HEARTS], laid[CLUBS])),
        _gap("clubs_win", wins[CLUBS], max(wins[suit] for suit in _other_suits(CLUBS))),
        _gap("diamonds_lose", min(wins[suit] for suit in _other_suits(DIAMONDS)), wins[DIAMONDS]),
    ]


def _middle(evidence: Evidence) -> list[Effect]:
    low, middle, high = (rate(cards(evidence[PLAIN]["laid"], ranks=ranks)) for ranks in (LOW, MIDDLE, HIGH))
    return [_gap("middle_over_low", middle, low), _gap("middle_over_high", middle, high)]


def _lead(evidence: Evidence) -> list[Effect]:
    seats = evidence["seats"]
    return [
        _effect("bid_changes", rate(seats["changed"]), Unit.RATE, over=NOW_AND_THEN),
        _effect("heeding_seat", mean(seats["cost"]), Unit.MARGIN, over=LEAST_MARGIN),
        _effect("leader_higher", mean(seats["higher"]), Unit.TRICK_GAP),
        _effect("leader_margin", seat_margin(tallies_of(evidence), 0), Unit.MARGIN),
    ]


def _clubs(evidence: Evidence) -> list[Effect]:
    by_trump = [made(tallies_of(evidence), None, trump=suit) for suit in range(SUITS)]
    bids = evidence[PLAIN]["bid"]
    return [
        _gap("clubs_made", min(by_trump[suit] for suit in _other_suits(CLUBS)), by_trump[CLUBS]),
        _effect("clubs_bid", difference(mean(bids[CLUBS]), mean(bids[_other_suits(CLUBS)])), Unit.TRICK_GAP),
    ]


def _diamonds(evidence: Evidence) -> list[Effect]:
    plain, others = evidence[PLAIN], _other_suits(DIAMONDS)
    high = partial(cards, plain["laid"], kinds=[TRUMP_SUIT], ranks=HIGH)
    lower = difference(mean(plain["bid"][others]), mean(plain["bid"][DIAMONDS]))
    kept, laid = (rate(plain["high_trumps"][DIAMONDS, is_laid]) for is_laid in range(2))
    return [
        _gap("high_diamonds_laid", rate(high(suits=[DIAMONDS])), rate(high(suits=others))),
        _effect("diamonds_bid", lower, Unit.TRICK_GAP, over=LEAST_TRICKS),
        _effect("high_diamonds_made", difference(laid, kept), Unit.RATE_GAP),
        _effect("always_high_diamonds", mean(evidence["lays"]["lay_high_diamonds"]), Unit.MARGIN),
    ]


def _early(evidence: Evidence) -> list[Effect]:
    gain = reading_of(Estimate(*evidence["early"]["gain"]), evidence.deals_of("early"))
    return [_effect("early", gain, Unit.MARGIN, over=LEAST_MARGIN)]


def _calls(evidence: Evidence) -> list[Effect]:
    declare, reveal = headline(evidence, DECLARE), headline(evidence, REVEAL)

    def pays(name: str, call: int, table: str, **bars: float) -> Effect:
        return _effect(f"{name}_pays_{table}", break_even(evidence[table], call).better, Unit.RATE, **bars)

    return [
        pays("declare", DECLARE, "calls", over=FAIRLY_OFTEN),
        pays("declare", DECLARE, "baseline"),
        pays("reveal", REVEAL, "calls", under=NOW_AND_THEN),
        pays("reveal", REVEAL, "baseline"),
        _effect("declares", declare.chosen, Unit.RATE),
        _effect("declares_gain", declare.gain, Unit.MARGIN, over=LEAST_MARGIN),
        _effect("reveals", reveal.chosen, Unit.RATE),
        _effect("declares_among_experts", declare.expert_gain, Unit.MARGIN),
        _effect("reveals_among_experts", reveal.expert_gain, Unit.MARGIN),
    ]
