import numpy as np
import pytest

from analyzer.bots.lineup import make_lineup
from analyzer.engine.dealing import deal_batch
from analyzer.game.auction import ANY_CALL, DECLARE, PASS, REVEAL
from analyzer.game.batch import record_of
from analyzer.study.trials.call_trials import call_trials, rotating_seats
from analyzer.study.trials.hands import played_hands

DEALS = 1500
SEATS = rotating_seats(0, DEALS)
INTENTS = (ANY_CALL, PASS, DECLARE, REVEAL)


@pytest.fixture(scope="module")
def trials():
    return call_trials(make_lineup("heuristic"), deal_batch(1, 0, DEALS), SEATS, INTENTS)


@pytest.mark.parametrize("intent", INTENTS)
def test_a_trial_equals_the_deals_played_from_scratch(trials, intent):
    batch = deal_batch(1, 0, DEALS)
    batch["intent"][np.arange(DEALS), SEATS] = intent
    make_lineup("heuristic").run(batch)
    np.testing.assert_equal(trials[intent]._asdict(), played_hands(batch, SEATS)._asdict())


def test_the_others_may_call_after_a_pass(trials):
    passed = trials[PASS]
    assert not passed.premium.any()
    assert passed.against[passed.seat == 0].any()


@pytest.mark.parametrize("call", [DECLARE, REVEAL])
def test_the_seat_calls_unless_an_earlier_call_rules_it_out(trials, call):
    hands = trials[call]
    np.testing.assert_array_equal(hands.standing, trials[PASS].standing)
    np.testing.assert_array_equal(hands.call, np.where(hands.standing < call, call, PASS))
    assert (hands.standing >= DECLARE).any()


def test_the_batch_is_left_as_dealt():
    batch = deal_batch(1, 0, 30)
    call_trials(make_lineup("heuristic"), batch, SEATS[:30])
    assert (batch == deal_batch(1, 0, 30)).all()


def test_played_hands_agree_with_the_records():
    batch = deal_batch(2, 0, 300)
    make_lineup("heuristic").run(batch)
    hands = played_hands(batch, SEATS[:300])
    for index, (row, seat) in enumerate(zip(batch, hands.seat, strict=True)):
        record, points = record_of(row), row["points"].tolist()
        assert hands.kept[index] == record.hands[seat] - record.laid[seat]
        assert hands.standing[index] == max(record.calls[:seat], default=PASS)
        assert hands.premium[index] == record.auction.premium * (record.auction.holder == seat)
        assert hands.premium[index] + hands.against[index] == record.auction.premium
        assert hands.margin[index] == points[seat] - (sum(points) - points[seat]) / 2
