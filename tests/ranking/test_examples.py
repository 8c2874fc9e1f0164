from dataclasses import replace

import numpy as np
import pytest

from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.batch import record_of
from analyzer.game.cards import CLUBS, HEARTS, SPADES, bid_of
from analyzer.game.forgotten import is_forgotten
from analyzer.game.history import moments_of
from analyzer.game.record import Stage
from analyzer.game.record_json import record_from_json, record_to_json
from analyzer.game.typed_deals import TypedDeal
from analyzer.ranking.choices import Bid, has_no_choice
from analyzer.ranking.examples import Point, example_of
from analyzer.ranking.outcomes import made_bids, margins_of
from analyzer.ranking.ranker import Ranker
from analyzer.ranking.reason_wording import example_text
from analyzer.ranking.reasons import compare
from tests.ranking.test_reasons import LET_HOME, RANKER, UNWANTED, view
from tests.tabletop import card, cards, played_batch, utility_of


def is_made(record, seat):
    return record.deal.table.won[seat] == bid_of(record.laid[seat])


def check_example(position, comparison):
    example, seat = comparison.example, position.turn
    better, worse = records = example.better, example.worse
    assert better.hands == worse.hands
    for record, candidate in zip(records, (comparison.better, comparison.worse), strict=True):
        assert record_from_json(record_to_json(record)) == record and record.stage is Stage.OVER
        choices = {before.seen_by(seat): choice for before, choice in moments_of(record, seat)}
        assert choices[position] == (
            candidate.choice.laid if position.stage is Stage.BID else candidate.choice
        )
    assert margins_of(np.array(better.points), seat) > margins_of(np.array(worse.points), seat)
    if example.point is not Point.SCORES:
        about = seat if example.point is Point.MAKES else comparison.opponent
        assert is_made(better, about) == (about == seat) != is_made(worse, about)
    if position.stage is Stage.PLAY:
        assert example.parting_trick == len(position.play) // 3 + 1


@pytest.mark.slow
@pytest.mark.parametrize("premium", [PASS, DECLARE, REVEAL])
def test_an_example_is_a_legal_deal_that_fits_the_view_and_makes_its_point(premium):
    batch, checked = played_batch(60), 0
    for seat, row in enumerate(batch[batch["premium"] == premium][:3]):
        for before, _ in moments_of(record_of(row), seat)[:7]:
            if not has_no_choice(position := before.seen_by(seat)):
                ranking = Ranker(samples=60, jobs=1).rank(position)
                comparison = compare(ranking, ranking.candidates[-1].choice, ranking.best.choice)
                if comparison.example:
                    check_example(position, comparison)
                    checked += 1
    assert checked >= 9


def test_the_rates_count_the_deals_that_go_each_way():
    ranking = RANKER.rank(view(HEARTS, 0, "SAQ9 HJ86 DAQ976 CA", "SQ9 DA", (PASS, PASS, PASS)))
    example = example_of(ranking, card("HJ"), card("SA"), about=0)
    works, fails = (made_bids(ranking.outcomes(card(each)))[:, 0] for each in ("SA", "HJ"))
    assert example.point is Point.MAKES and example.reverse_rate > 0
    assert example.rate - example.reverse_rate == pytest.approx(
        ranking.average(works) - ranking.average(fails)
    )


def test_a_call_that_is_too_high_is_shown_failing_where_the_lower_one_works():
    position = view(CLUBS, 0, "S6 HAK DT97 CAKQJ98", "D9 C98")
    comparison = compare(RANKER.against_default_bot().rank(position), REVEAL, DECLARE)
    assert comparison.example.point is Point.MAKES
    check_example(position, comparison)
    rarer = comparison.example._replace(point=Point.SCORES, rate=0.45, reverse_rate=0.54)
    assert example_text(position, comparison, rarer).endswith("the other way round in 54%, but by less.")


def test_the_higher_of_touching_cards_is_shown_as_it_was_chosen():
    position, own = view(HEARTS, 0, "SAQ9 HJ86 DAQ976 CA"), Bid(cards("H86 D7"), PASS)
    ranking = RANKER.rank(position, own=[own])
    check_example(position, compare(ranking, own, ranking.best.choice))
    comparison = compare(RANKER.rank(LET_HOME), card("SA"), card("S7"))
    check_example(LET_HOME, comparison)
    assert comparison.example.point is Point.BEATS


def test_there_is_no_example_of_a_choice_that_never_gains():
    assert example_of(RANKER.rank(view(SPADES, 0, "SAKQJT9876 C876", "C876")), REVEAL, PASS) is None


def test_for_the_match_an_example_is_a_deal_that_helps_to_win_it():
    fewest_points = utility_of(lambda points: -points[..., 2].astype(float))
    example = example_of(RANKER.rank(UNWANTED), card("S6"), card("SA"), utility=fewest_points)
    assert example.better.points[2] < example.worse.points[2]


def test_forgotten_cards_are_filled_in():
    typed = TypedDeal.from_keywords(
        hand="KQJ6.A.KJ97.Q87", trump="H", seat=1, bid_cards="SJ DK DJ", played="HA Hx Hx"
    )
    ranking = RANKER.rank(typed.view())
    record = example_of(ranking, ranking.candidates[-1].choice, ranking.best.choice).better
    assert not any(map(is_forgotten, record.play))
    assert record_from_json(record_to_json(record)) == replace(record, names=None)
