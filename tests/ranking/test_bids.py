from itertools import combinations

import pytest

from analyzer.bots.lineup import make_lineup
from analyzer.coach.advice.wording import own_lines
from analyzer.engine.dealing import deal_around
from analyzer.engine.ratings import distinct_lays
from analyzer.game.auction import CALLS, DECLARE, PASS, REVEAL
from analyzer.game.cards import DIAMONDS, HEARTS, NO_TRUMP, bid_of, cards_in
from analyzer.game.match_score import MatchScore
from analyzer.game.notation.parsing import parse_cards, parse_hand
from analyzer.game.play import BidView
from analyzer.game.record import Record
from analyzer.game.scoring import CLASSIC_SCORING
from analyzer.ranking import bids as bid_ranking
from analyzer.ranking.answers import answer_for
from analyzer.ranking.bids import play_bids
from analyzer.ranking.choices import Bid, canonical_bid
from analyzer.ranking.outcomes import margins_of
from analyzer.ranking.ranker import Ranker

HAND = parse_hand("♠AQ9 ♥J86 ♦AQ976 ♣A")
VIEW = BidView(HAND, HEARTS, 1, True, CLASSIC_SCORING)
LEARNED, HEURISTIC = make_lineup("learned"), make_lineup("heuristic")
EVERY_BID = [Bid(laid, call) for laid in distinct_lays(HAND) for call in range(CALLS)]


def rank_bids(view, lineup, samples, seed=0, jobs=1):
    ranker = Ranker(lineup.bots[0], lineup.bots[0], samples, seed, jobs)
    return ranker.rank(Record(view.trump, (0, view.hand, 0), seat=1)).candidates


def mean_margins(lineup, bids, key, size):
    return margins_of(play_bids(VIEW, lineup, bids, key, 0, size)["points"], 1).mean(axis=1)


def test_keeping_the_opponents_lays_changes_nothing():
    bids = [EVERY_BID[0], EVERY_BID[100], EVERY_BID[200]]
    for bid, played in zip(bids, play_bids(VIEW, LEARNED, bids, 7, 0, 200), strict=True):
        alone = deal_around(7, 0, 200, BidView(HAND, HEARTS, 1, True, CLASSIC_SCORING))
        alone["laid"][:, 1], alone["intent"][:, 1] = bid
        LEARNED.run(alone)
        assert (alone["points"] == played["points"]).all() and (alone["play"] == played["play"]).all()


def test_every_lay_has_a_canonical_form_with_its_bid():
    lays = [sum(1 << card for card in cards) for cards in combinations(cards_in(HAND), 3)]
    lowest = [canonical_bid(HAND, Bid(laid, PASS)).laid for laid in lays]
    assert set(lowest) == set(distinct_lays(HAND))
    assert list(map(bid_of, lowest)) == list(map(bid_of, lays))
    run = parse_hand("♠AKQJ109876 ♥876")
    assert canonical_bid(run, Bid(parse_cards("♠AKJ"), DECLARE)) == Bid(parse_cards("♠876"), DECLARE)


def test_every_option_is_tried_and_the_figures_come_from_fresh_deals_alone(monkeypatch):
    calls = []

    def spy(view, lineup, bids, key, first, size, force):
        calls.append((key, bids))
        return play_bids(view, lineup, bids, key, first, size)

    monkeypatch.setattr(bid_ranking, "play_bids", spy)
    ranking = rank_bids(VIEW, LEARNED, 100, jobs=1)
    assert calls[0][1] == EVERY_BID
    fresh = calls[-1][0]
    assert {bid for key, bids in calls if key == fresh for bid in bids} == {each.choice for each in ranking}
    again = mean_margins(LEARNED, [each.choice for each in ranking], fresh, 100)
    assert [each.margin.value for each in ranking] == pytest.approx(again)


def test_the_finalists_cover_every_bid_and_the_best_cards_with_every_call():
    choices = [candidate.choice for candidate in rank_bids(VIEW, LEARNED, 50)]
    assert {choice.tricks for choice in choices} == {bid.tricks for bid in EVERY_BID}
    assert {choice.call for choice in choices if choice.laid == choices[0].laid} == set(range(CALLS))


@pytest.mark.slow
def test_halving_finds_what_trying_everything_finds():
    margins = mean_margins(HEURISTIC, EVERY_BID, 3, 1500)
    best = rank_bids(VIEW, HEURISTIC, 1000)[0]
    assert margins[EVERY_BID.index(best.choice)] > margins.max() - 2


def test_the_answer_follows_the_seed_and_not_the_jobs():
    one, three = (rank_bids(VIEW, LEARNED, 101, jobs=jobs) for jobs in (1, 3))
    assert one == three != rank_bids(VIEW, LEARNED, 101, seed=1)


def test_a_wrong_prior_cannot_hide_a_sure_reveal(monkeypatch):
    monkeypatch.setattr(bid_ranking, "_priors", lambda _, bids, __: [-60.0 * bid.call for bid in bids])
    view = VIEW._replace(hand=parse_hand("♥AKQJ109876 ♣876"))
    assert Bid(parse_cards("♣876"), REVEAL) in [
        candidate.choice for candidate in rank_bids(view, LEARNED, 300)
    ]


def test_a_hopeless_reveal_is_played_out_with_the_best_cards_alone():
    ranking = Ranker(jobs=1).rank(Record(HEARTS, (HAND, 0, 0), seat=0))
    (reveal,) = (each for each in ranking.candidates if each.choice.call == REVEAL)
    assert reveal.choice.laid == ranking.best.choice.laid and reveal.cost.value > bid_ranking.FAR_BEHIND


def test_a_nearly_lost_match_finds_the_reveal_that_the_call_would_advise():
    view = Record(DIAMONDS, (parse_hand("♠AQ98 ♥KJ8 ♦J86 ♣K9"), 0, 0), seat=0)
    score = MatchScore((100, 170, 120), deals_left=1)
    bid = answer_for(Ranker(jobs=1), view, score=score).best
    call = answer_for(Ranker(jobs=1), view.after(parse_cards("♠Q98")), score=score).best
    assert bid.choice.call == call.choice == REVEAL and bid.win.value >= call.win.value


def test_a_bid_that_only_the_second_search_finds_is_not_put_down_to_the_score():
    view, lost = Record(HEARTS, (HAND, 0, 0), seat=0), MatchScore((0, 300, 0), deals_left=1)
    answer = answer_for(Ranker(jobs=1), view, score=lost)
    assert answer.for_margin is None
    assert answer.best.choice == Ranker(jobs=1).rank(view).best.choice


def test_a_choice_that_wins_no_less_often_is_not_said_to_be_behind():
    view = Record(HEARTS, (HAND, 0, 0), (parse_cards("♠Q9 ♦9"), 0, 0), seat=0)
    answer = answer_for(
        Ranker(samples=50, jobs=1),
        view,
        own=range(CALLS),
        score=MatchScore((300, 0, 0), deals_left=1),
        by_score=True,
    )
    verdicts = [line for line in own_lines(answer) if line.startswith("Your choice")]
    assert sum(line.endswith(": too close to the best to tell apart.") for line in verdicts) == 2


@pytest.mark.parametrize(
    ("hand", "trump", "left_out"), [(HAND, HEARTS, 1), (parse_hand("876.876.T9876.6"), NO_TRUMP, 0)]
)
def test_a_brief_ranking_leaves_out_only_a_reveal_that_comes_last(hand, trump, left_out):
    view = Record(trump, (hand, 0, 0), seat=0)
    whole, brief = (Ranker(is_brief=is_brief).rank(view).candidates for is_brief in (False, True))
    assert brief == whole[: len(whole) - left_out]
    assert any(each.choice.call == REVEAL for each in brief) != left_out
