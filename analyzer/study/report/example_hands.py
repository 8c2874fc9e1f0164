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
from analyzer.conditions.measures import card_count, trump_cards, trump_length
from analyzer.conditions.played_hands import PlayedHands
from analyzer.conditions.system import Kind, Line
from analyzer.engine.policies.weights import load_weights
from analyzer.engine.ratings import rate_bids
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.batch import Batch, record_of
from analyzer.game.cards import (
    CLUBS,
    HEARTS,
    LAID,
    NO_TRUMP,
    TRICKS,
    suit_cards,
)
from analyzer.game.notation.parsing import parse_cards
from analyzer.game.record import Record, Stage
from analyzer.game.rules import Rules
from analyzer.game.seats import SEATS, add_to_seat
from analyzer.ranking.candidates import Candidate, Ranking
from analyzer.ranking.choices import Bid, canonical_bid
from analyzer.ranking.ranker import DEFAULT_SAMPLES, Ranker
from analyzer.study.report import estimates
from analyzer.study.report.experiments.evidence import CheckedExample
from analyzer.study.report.experiments.setup import ExperimentSetup
from analyzer.study.report.experiments.shapes import (
    ACES_AND_SIXES,
    LONG_TRUMPS,
    side_aces_and_sixes,
    trumps_or_no_trump,
)
from analyzer.study.report.experiments.strategy import STRATEGY, priced_parts, system_of
from analyzer.study.systems.pricing import Mishap
from analyzer.study.systems.trial import Trial, own_margins, own_values
from analyzer.study.systems.wording import parting
from analyzer.study.trials.choice_trials import LEADER
from analyzer.study.trials.hands import played_hands
from analyzer.study.trials.measuring import DEALS, LARGEST_CHUNK, Sums

EXAMPLES = "checked-examples"
SAMPLES_SHARE, POOL_SHARE = 0.003, 0.03  # of the report's deals
LARGEST_POOL, MOST_SCANNED, MOST_TRIES = 30_000, 1_000_000, 12
USUAL_BID, LAST_TRICK = 3, 5  # a worked hand has something to count, and few tricks to recall
MOST_SCREENED = 100  # positions that get a quick look, for each worked hand
LOOKS_SAFE = 0.6, 0.68  # the chance, with nothing shown, of a hand that tempts a player to declare

PARLETT_HAND, PARLETT_LAY, PARLETT_TRUMP = parse_cards("♠AQ9 ♥J86 ♦AQ976 ♣A"), parse_cards("♠Q ♠9 ♦A"), HEARTS


def find_example_hands(setup: ExperimentSetup) -> Sums:
    """Return a `CheckedExample` for each section that has one, by the section's name."""
    setup = replace(setup, lineup=make_lineup(DEFAULT_BOT))
    ranker = _ranker(setup)
    pool, _ = setup.deal(0, min(setup.share(POOL_SHARE, least=1000), LARGEST_POOL))
    strategy = setup.earlier[STRATEGY]
    trial = Trial(system_of(strategy), setup.lineup.bots[0], pool.copy())
    setup.lineup.bid(pool)
    finders: dict[str, Callable[..., Iterable[CheckedExample | None]]] = {
        "declare": _declares,
        "borderline": _borderline_hands,
        "perfect": _perfect_hands,
    }
    for number, part in enumerate(priced_parts(strategy)):
        if line := part.example_line:
            finders[worked_name(number)] = partial(_worked_hands, line, trial)
    found: Sums = {DEALS: np.int64(ranker.sample_count)}
    for number, (name, tries) in enumerate(finders.items()):
        setup.progress(number, len(finders))
        if example := next(filter(None, islice(tries(setup, ranker, pool), MOST_TRIES)), None):
            found[name] = example
    setup.advance(1)
    return found


def worked_name(part: int) -> str:
    """Name the worked hand of a part of the strategy. The title is part 0."""
    return f"part-{part}"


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
    return Record(int(trump), add_to_seat((0, 0, 0), seat, int(hand)), rules=rules.for_one_deal, seat=seat)


def _example(ranking: Ranking, shown: Candidate, rival: Candidate) -> CheckedExample | None:
    """Return None unless `advise` puts the choice first, and the rival clearly behind it."""
    if shown.cost.value > 0 or shown.is_outranked or not rival.trails:
        return None
    (choice, call), (other, other_call) = (
        each.choice if isinstance(each.choice, Bid) else (each.choice, PASS) for each in (shown, rival)
    )
    made, rival_made = float(shown.made.value), float(rival.made.value)  # as they are when read back
    return CheckedExample(ranking.view, choice, call, made, other, other_call, rival_made, *rival.cost)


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
    """The hand fits one of the rules that the section gives."""
    calls, hands = setup.earlier["calls"], played_hands(pool, LEADER)
    pays = np.zeros(calls["declare_gain"].size.shape, bool)
    for cells in estimates.declare_rules(calls).values():
        pays[cells] = True
    fits = pays[trumps_or_no_trump(hands.kept, hands.trump), side_aces_and_sixes(hands.kept, hands.trump)]
    wanted = fits & (hands.call == DECLARE) & _is_typical(hands)
    return _call_examples(setup, ranker, hands, wanted, PASS)


def _borderline_hands(setup: ExperimentSetup, ranker: Ranker, pool: Batch) -> Iterable[CheckedExample | None]:
    hands, chance = played_hands(pool, LEADER), rate_bids(pool, load_weights(None))["chance"][:, LEADER, PASS]
    wanted = (hands.call == PASS) & (np.digitize(chance, LOOKS_SAFE) == 1) & _is_typical(hands)
    return _call_examples(setup, ranker, hands, wanted, DECLARE)


def _perfect_hands(setup: ExperimentSetup, ranker: Ranker, pool: Batch) -> Iterable[CheckedExample | None]:
    """Scan far more deals than the pool has, and bid only those whose first hand may bid 9."""
    for first in range(0, min(setup.deals, MOST_SCANNED), LARGEST_CHUNK):
        batch, _ = setup.deal(first, LARGEST_CHUNK)
        dealt = batch["hands"][:, LEADER]
        has_clubs = card_count(dealt, suit_cards(CLUBS)) >= LAID
        batch = batch[has_clubs & (trump_length(dealt, batch["trump"]) >= LONG_TRUMPS)]
        setup.lineup.bid(batch)
        hands = played_hands(batch, LEADER)
        wanted = (hands.call == REVEAL) & (hands.bid == TRICKS)
        yield from _call_examples(setup, ranker, hands, wanted, DECLARE)


def _worked_hands(
    line: Line, trial: Trial, setup: ExperimentSetup, ranker: Ranker, pool: Batch
) -> Iterable[CheckedExample | None]:
    """Find turns at which the line decides, and compare its choice with the strategy's choice without it."""
    playings, seats = trial.playings, np.arange(SEATS)[:, None]
    without = trial.played_by(trial.system.without(line), trial.used()[line])
    # A plain case has a trump suit and, in the play, no premium but an opponent's declare.
    is_defence = (playings["premium"] == DECLARE) & (playings["holder"] != seats)
    is_plain = (playings["premium"] == PASS) | is_defence | (line.rule.kind is Kind.CALL)
    wanted = is_plain & (playings["trump"] != NO_TRUMP) & (own_margins(playings) > own_margins(without))
    if line.rule.kind is Kind.LAY:  # `advise` is likeliest to agree where the bot lays the same cards
        wanted &= (own_values(playings["laid"]) == pool["laid"].T) & (pool["bids"].T >= USUAL_BID)
    quick = Ranker(samples=THIN, jobs=setup.jobs)
    for deal, seat in np.argwhere(wanted.T)[:MOST_SCREENED].tolist():
        records = (replace(record_of(each[seat, deal]), turn_up=None) for each in (playings, without))
        view, *choices = parting(Mishap(0, seat, *records))
        if len(view.play) < SEATS * LAST_TRICK and _compared(quick, view, *choices):
            yield _compared(ranker, view, *choices)


def _compared(ranker: Ranker, view: Record, choice: int, rival: int) -> CheckedExample | None:
    bids = [Bid(choice, PASS), Bid(rival, PASS)] if view.stage is Stage.BID else []
    ranking = ranker.rank(view, own=bids)
    return _example(ranking, *map(ranking.candidate, bids or (choice, rival)))
