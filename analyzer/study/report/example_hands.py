"""The article's example hands, each checked with the ranking behind `advise`.

For each section, likely hands are tried in turn until `advise` agrees with the point that the section makes.
If none is found, the section goes without. The default bot plays, as it does for a reader who runs `advise`.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import islice

import numpy as np

from analyzer.bots.lineup import make_lineup
from analyzer.bots.registry import DEFAULT_BOT
from analyzer.common.statistics import THIN
from analyzer.conditions.measures import card_count, rank_cards, side_cards, trump_cards, trump_length
from analyzer.conditions.played_hands import PlayedHands
from analyzer.engine.policies.weights import load_weights
from analyzer.engine.ratings import rate_bids
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.batch import Batch, record_of
from analyzer.game.cards import CLUBS, HEARTS, LAID, SIX, SUITS, TRICKS, above, count, filled_up, suit_cards
from analyzer.game.notation.parsing import parse_cards
from analyzer.game.record import Record
from analyzer.game.rules import Rules
from analyzer.game.seats import SEATS
from analyzer.ranking.candidates import Candidate, Ranking
from analyzer.ranking.choices import Bid, canonical_bid
from analyzer.ranking.ranker import DEFAULT_SAMPLES, Ranker
from analyzer.study.report import estimates
from analyzer.study.report.experiments.crib import POINTS_A_TRICK, follow_crib
from analyzer.study.report.experiments.crib_trials import CRIB, crib_of
from analyzer.study.report.experiments.evidence import CheckedExample
from analyzer.study.report.experiments.leads import LEAD_EXPERIMENTS, bid_groups, rule_choices
from analyzer.study.report.experiments.setup import ExperimentSetup
from analyzer.study.report.experiments.shapes import (
    ACES_AND_SIXES,
    LONG_TRUMPS,
    is_safe_zero,
    may_be_safe_zero,
)
from analyzer.study.trials.choice_trials import LEADER, all_leads
from analyzer.study.trials.hands import played_hands
from analyzer.study.trials.measuring import DEALS, LARGEST_CHUNK, Sums

EXAMPLES = "checked-examples"
SAMPLES_SHARE, POOL_SHARE = 0.003, 0.03  # of the report's deals
LARGEST_POOL, MOST_SCANNED, MOST_TRIES = 30_000, 1_000_000, 12
CRIB_POOL = 3000
LOOKS_SAFE = 0.6, 0.68  # the chance, with nothing shown, of a hand that tempts a player to declare

PARLETT_HAND, PARLETT_LAY, PARLETT_TRUMP = parse_cards("♠AQ9 ♥J86 ♦AQ976 ♣A"), parse_cards("♠Q ♠9 ♦A"), HEARTS


def find_examples(setup: ExperimentSetup) -> Sums:
    """Return an `CheckedExample` for each section that has one, by the section's name."""
    setup = replace(setup, lineup=make_lineup(DEFAULT_BOT))
    ranker = _ranker(setup)
    pool, _ = setup.deal(0, min(setup.share(POOL_SHARE, least=1000), LARGEST_POOL))
    setup.lineup.bid(pool)
    finders: dict[str, Callable[..., Iterable[CheckedExample | None]]] = {
        "declare": _declares,
        "borderline": _borderline_hands,
        "reveal": _reveals,
        "lay": _lays,
        "crib": _crib_hands,
        **{name: partial(_leads, premium) for premium, name in LEAD_EXPERIMENTS.items()},
        "perfect": _perfect_hands,
    }
    found: Sums = {DEALS: np.int64(ranker.sample_count)}
    for number, (name, tries) in enumerate(finders.items()):
        setup.progress(number, len(finders))
        if example := next(filter(None, islice(tries(setup, ranker, pool), MOST_TRIES)), None):
            found[name] = example
    setup.advance(1)
    return found


def rank_parlett(setup: ExperimentSetup) -> Sums:
    """Rank the lay of Parlett's worked example in every seat, since the book names none."""
    ranker, own, found = _ranker(setup), canonical_bid(PARLETT_HAND, Bid(PARLETT_LAY, PASS)), []
    for seat in range(SEATS):
        view = _bidding_view(setup.rules, PARLETT_HAND, PARLETT_TRUMP, seat)
        ranking = ranker.rank(view, own=[own], progress=setup.stage(seat, SEATS).progress)
        found.append((ranking.best.choice, ranking.candidate(own).cost))
    best, cost = map(np.array, zip(*found, strict=True))
    return {"best": best, "cost": cost, DEALS: np.int64(ranker.sample_count)}


def _ranker(setup: ExperimentSetup) -> Ranker:
    return Ranker(samples=min(setup.share(SAMPLES_SHARE, least=THIN), DEFAULT_SAMPLES), jobs=setup.jobs)


def _bidding_view(rules: Rules, hand: int, trump: int, seat: int = LEADER) -> Record:
    first, second, third = (int(hand) if each == seat else 0 for each in range(SEATS))
    return Record(int(trump), (first, second, third), rules=rules.for_one_deal, seat=seat)


def _example(ranking: Ranking, shown: Candidate, rival: Candidate) -> CheckedExample | None:
    """Return None unless `advise` puts the choice first, and the rival clearly behind it."""
    if shown.cost.value > 0 or shown.is_outranked or not rival.trails:
        return None
    (choice, call), (other, other_call) = (
        each.choice if isinstance(each.choice, Bid) else (each.choice, PASS) for each in (shown, rival)
    )
    made, rival_made = float(shown.made.value), float(rival.made.value)  # as they are when read back
    return CheckedExample(ranking.view, choice, call, made, other, other_call, rival_made, *rival.cost)


def _bid_example(
    setup: ExperimentSetup, ranker: Ranker, hands: PlayedHands, place: int, shown: Bid, rival: Bid
) -> CheckedExample | None:
    ranking = ranker.rank(
        _bidding_view(setup.rules, hands.dealt[place], hands.trump[place]), own=[shown, rival]
    )
    return _example(ranking, ranking.candidate(shown), ranking.candidate(rival))


def _call_examples(
    setup: ExperimentSetup, ranker: Ranker, hands: PlayedHands, wanted: np.ndarray, rival_call: int
) -> Iterable[CheckedExample | None]:
    """Check the bot's lay and call in each wanted hand, against the best lay with the rival call."""
    for place in np.flatnonzero(wanted):
        shown = Bid(int(hands.laid[place]), int(hands.call[place]))
        ranking = ranker.rank(_bidding_view(setup.rules, hands.dealt[place], hands.trump[place]), own=[shown])
        yield _example(ranking, ranking.candidate(shown), ranking.by_call[rival_call])


def _is_typical(hands: PlayedHands) -> np.ndarray:
    """An example should not lay a trump, an ace or a six, against the advice of another section."""
    return hands.laid & (ACES_AND_SIXES | trump_cards(hands.trump)) == 0


def _declares(setup: ExperimentSetup, ranker: Ranker, pool: Batch) -> Iterable[CheckedExample | None]:
    hands, enough = played_hands(pool, LEADER), estimates.trumps_to_declare(setup.earlier["calls"]) or 0
    wanted = (hands.call == DECLARE) & (trump_length(hands.kept, hands.trump) == enough) & _is_typical(hands)
    return _call_examples(setup, ranker, hands, wanted, PASS)


def _borderline_hands(setup: ExperimentSetup, ranker: Ranker, pool: Batch) -> Iterable[CheckedExample | None]:
    hands, chance = played_hands(pool, LEADER), rate_bids(pool, load_weights(None))["chance"][:, LEADER, PASS]
    wanted = (hands.call == PASS) & (np.digitize(chance, LOOKS_SAFE) == 1) & _is_typical(hands)
    return _call_examples(setup, ranker, hands, wanted, DECLARE)


def _reveals(setup: ExperimentSetup, ranker: Ranker, pool: Batch) -> Iterable[CheckedExample | None]:
    for hands in _rare_hands(setup, may_be_safe_zero):
        wanted = (hands.call == REVEAL) & is_safe_zero(hands.kept, hands.trump, hands.bid)
        yield from _call_examples(setup, ranker, hands, wanted, DECLARE)


def _perfect_hands(setup: ExperimentSetup, ranker: Ranker, pool: Batch) -> Iterable[CheckedExample | None]:
    def may_bid_nine(dealt: np.ndarray, trump: np.ndarray) -> np.ndarray:
        return (trump_length(dealt, trump) >= LONG_TRUMPS) & (card_count(dealt, suit_cards(CLUBS)) >= LAID)

    for hands in _rare_hands(setup, may_bid_nine):
        yield from _call_examples(
            setup, ranker, hands, (hands.call == REVEAL) & (hands.bid == TRICKS), DECLARE
        )


def _rare_hands(setup: ExperimentSetup, may_fit: Callable[..., np.ndarray]) -> Iterable[PlayedHands]:
    """Scan far more deals than the pool has, and bid only those whose first hand may fit."""
    for first in range(0, min(setup.deals, MOST_SCANNED), LARGEST_CHUNK):
        batch, _ = setup.deal(first, LARGEST_CHUNK)
        batch = batch[may_fit(batch["hands"][:, LEADER], batch["trump"])]
        setup.lineup.bid(batch)
        yield played_hands(batch, LEADER)


def _lays(setup: ExperimentSetup, ranker: Ranker, pool: Batch) -> Iterable[CheckedExample | None]:
    """The lay has only the ranks that are advised. Its rival makes the same bid with the lowest cards."""
    hands = played_hands(pool, LEADER)
    advised = rank_cards(*estimates.ranks_to_lay(setup.earlier["lays"])[0]) & side_cards(hands.trump)
    for place in np.flatnonzero((hands.call == PASS) & (hands.laid & ~advised == 0)):
        hand, laid = int(hands.dealt[place]), int(hands.laid[place])
        lowest = sum(filled_up(0, hand & suit, count(laid & suit)) for suit in map(suit_cards, range(SUITS)))
        if not lowest & advised[place] and lowest & rank_cards(SIX):
            yield _bid_example(setup, ranker, hands, int(place), Bid(laid, PASS), Bid(lowest, PASS))


def _crib_hands(setup: ExperimentSetup, ranker: Ranker, pool: Batch) -> Iterable[CheckedExample | None]:
    """These come from the other end of the pool, so that none is another section's hand."""
    hands = played_hands(pool[-CRIB_POOL:], LEADER)
    choice = follow_crib(crib_of(setup.earlier[CRIB]), hands.dealt, hands.trump)
    fits = np.abs(choice.trick_points - POINTS_A_TRICK * hands.bid) <= POINTS_A_TRICK // 2
    wanted = fits & (choice.call == DECLARE) & (hands.call == DECLARE) & (choice.laid == hands.laid)
    return _call_examples(setup, ranker, hands, wanted, PASS)


def _leads(
    premium: int, setup: ExperimentSetup, ranker: Ranker, pool: Batch
) -> Iterable[CheckedExample | None]:
    """The lead is the one that the most useful rule gives. Against a reveal, it goes under a shown card."""
    deals = pool[(pool["premium"] == premium) & (pool["holder"] != LEADER)]
    leads = all_leads(deals)
    choices = rule_choices(deals, leads)
    advice = (
        estimates.lead_advice(setup.earlier[LEAD_EXPERIMENTS[premium]], premium) if premium != REVEAL else []
    )
    tip = max(advice, key=lambda each: each.gain.value * each.gain.hands, default=None)
    wanted = (
        (bid_groups(deals) == tip.group) & (choices[0] != choices[1])
        if tip
        else np.full(len(deals), premium == REVEAL)
    )
    # Where the highest and the lowest trump differ, the hand has two of them.
    for place in np.flatnonzero(wanted):
        ranking = ranker.rank(replace(record_of(deals[place], played=False), turn_up=None))
        shown = ranking.candidate(int(leads[place, choices[tip.best, place]])) if tip else ranking.best
        view, holder = ranking.view, ranking.view.auction.holder
        fits = tip or view.hands[holder] & ~view.laid[holder] & above(shown.choice)
        yield _example(ranking, shown, ranking.candidates[-1]) if fits else None
