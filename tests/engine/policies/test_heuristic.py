"""Each rule of docs/heuristic.md, and what the rules achieve together."""

from dataclasses import replace
from functools import reduce
from itertools import combinations

import numpy as np
import pytest

from analyzer.engine.dealing import deal_batch
from analyzer.engine.policies import heuristic_bidding
from analyzer.engine.policies.heuristic import FORCED_TRICKS, heuristic_call, heuristic_card, heuristic_lay
from analyzer.engine.policies.heuristic_bidding import CAN_WIN, MAY_TAKE, PLAIN_SUIT, SIDE_SUIT, TRUMP_SUIT
from analyzer.game.auction import ANY_CALL, DECLARE, PASS, REVEAL, Auction, after_call, new_auction
from analyzer.game.batch import force_calls, made_bids, record_of, twice_margins
from analyzer.game.cards import CLUBS, HEARTS, NO_TRUMP
from analyzer.game.deal import view_of
from analyzer.game.names import card_code, card_codes, trump_code
from analyzer.game.play import BidView, PlayView, after_card, new_table
from analyzer.game.rules import Rules
from analyzer.game.scoring import CLASSIC_SCORING
from analyzer.game.seats import NOBODY, SEATS
from tests.naive_game import BID_VALUES, RANKS
from tests.tabletop import card, cards, played

BIDS_ZERO, BIDS_ONE, BIDS_THREE = "D876", "D76 S6", "D76 C6"


def naive_count(rules, hand, laid, trump, ranks_beyond):
    total = 0
    for suit in BID_VALUES:
        rule = rules[PLAIN_SUIT if trump == "NT" else TRUMP_SUIT if suit == trump else SIDE_SUIT]
        kept = [rank for rank in RANKS if suit + rank in hand and suit + rank not in laid]
        for rank in kept:
            out = sum(suit + other not in hand for other in ranks_beyond(rank))
            total += rule.by_cards_out[min(out, len(rule.by_cards_out) - 1)]
        total += rule.short * max(2 - len(kept), 0) + rule.long * max(len(kept) - 3, 0)
    return total


def naive_counts(hand, laid, trump):
    can_win = naive_count(CAN_WIN, hand, laid, trump, lambda rank: RANKS.partition(rank)[2])
    return can_win, naive_count(MAY_TAKE, hand, laid, trump, lambda rank: RANKS.partition(rank)[0])


def naive_risk(hand, laid, trump, forced):
    bid = 10 * sum(BID_VALUES[code[0]] for code in laid) - forced
    can_win, may_take = naive_counts(hand, laid, trump)
    return max(bid - can_win, may_take - bid)


@pytest.mark.slow
@pytest.mark.parametrize(("intent", "forced"), [(ANY_CALL, 0), (PASS, 0), (DECLARE, FORCED_TRICKS)])
def test_none_of_the_220_lays_is_less_risky(intent, forced):
    views = [record_of(row).bid_view(0) for row in deal_batch(intent + 1, 0, 40)]
    for view in [*views, BidView(cards("HAKQJT9876 CAKQ"), HEARTS, 0, True, CLASSIC_SCORING)]:
        hand, trump = card_codes(view.hand), trump_code(view.trump)
        risks = {laid: naive_risk(hand, laid, trump, forced) for laid in combinations(hand, 3)}
        assert risks[tuple(card_codes(heuristic_lay(view, intent)))] == min(risks.values())


def test_the_example_in_the_docs():
    hand, laid = cards("SAQ9 HJ86 DAQ976 CA"), cards("S9 H6 D9")
    assert heuristic_lay(BidView(hand, HEARTS, 0, True, CLASSIC_SCORING), ANY_CALL) == laid
    assert naive_counts(card_codes(hand), card_codes(laid), "H") == (27, 34)


@pytest.mark.parametrize(
    ("kept", "calls", "call"),
    [
        ("HAKQ S76 C76 D76", [], REVEAL),
        ("HAKQ S86 C76 D76", [], REVEAL),  # the six guards the eight
        ("HAKQ S87 C76 D76", [], DECLARE),
        ("HAKQ S87 C76 D76", [DECLARE], PASS),
        ("HAKQ S76 C76 D76", [DECLARE], REVEAL),
        ("HAKQ S76 C76 D76", [DECLARE, REVEAL, PASS], REVEAL),
        ("HAKQ S98 C76 D76", [], PASS),
        ("HAKQ6 S6 C76 D76", [], PASS),  # a low trump may win or lose
        ("HAKQJ S6 C76 D76", [], PASS),  # a top card too many
        ("HAK S876 C76 D76", [], PASS),  # one too few
    ],
)
def test_it_calls_with_top_cards_for_its_bid_and_the_rest_safely_low(kept, calls, call):
    laid = cards("DKQ CK")
    view = BidView(cards(kept) | laid, HEARTS, 0, True, CLASSIC_SCORING)
    assert heuristic_call(view, laid, reduce(after_call, calls, new_auction())) == call


def choice(hand, laid, play, *, trump=HEARTS, early=True, holder=NOBODY, shown_laid="", shown_hand=""):
    premium = REVEAL if shown_hand else DECLARE if shown_laid else PASS
    start = new_table(trump, Auction(SEATS, holder, premium, NOBODY))
    table = reduce(after_card, map(card, play.split()), start)
    view = PlayView(table, cards(hand), cards(laid), cards(shown_laid), cards(shown_hand))
    return card_code(heuristic_card(view, early))


@pytest.mark.parametrize(
    ("hand", "laid", "play", "expected"),
    [
        pytest.param("SA97 C987 DT98", BIDS_ONE, "", "SA", id="needing a trick, leads its strongest"),
        pytest.param("SA97 C987 HK DT9", BIDS_THREE, "", "HK", id="trumps are stronger"),
        pytest.param("SA96 CT98 DAKJ", BIDS_ZERO, "", "S6", id="needing none, leads its weakest"),
        pytest.param("SAJ7 C987 DT98", BIDS_ONE, "ST", "SA", id="second, wins with its highest"),
        pytest.param("SAJ7 C987 DT98", BIDS_THREE, "ST S8", "SJ", id="last and short, wins cheaply"),
        pytest.param("SQJ7 C987 DT98", BIDS_ONE, "SK", "S7", id="cannot win, keeps its high cards"),
        pytest.param("SQJ7 HAK DT98 C7", BIDS_ONE, "SK", "SQ", id="two tricks to spare, sheds one"),
        pytest.param("SAJ7 HA DT98 C87", BIDS_ONE, "SQ", "SJ", id="a trick to spare, ducks"),
        pytest.param("SAJ7 C987 DJT9", BIDS_ZERO, "SQ", "SJ", id="ducks with its highest loser"),
        pytest.param("SAJ9 C987 DJT9", BIDS_ZERO, "S7", "S9", id="second, hopes to be overtaken"),
        pytest.param("SAJ9 C987 DJT9", BIDS_ZERO, "S7 S8", "SA", id="bound to win, sheds its highest"),
        pytest.param("HJ7 CK987 DT98", BIDS_THREE, "SK", "H7", id="short, trumps low"),
        pytest.param("CAKQ98 DJT98", BIDS_THREE, "SK", "D8", id="short, discards its weakest"),
        pytest.param("H7 CA987 DQJT9", BIDS_ZERO, "SK", "CA", id="ducking, discards its strongest"),
        pytest.param("HQ7 CT987 DJT9", BIDS_ZERO, "SK HK", "HQ", id="ducking, sheds a trump under another"),
        pytest.param("SA96 C987 DJT", BIDS_ZERO, "CA CK CQ", "SA", id="with its bid lost, takes tricks"),
    ],
)
def test_rules_of_play(hand, laid, play, expected):
    assert choice(hand, laid, play) == expected


def test_the_patient_one_puts_off_a_trick_that_it_is_sure_of():
    position = "SA97 C987 DT98", BIDS_ONE, "ST"
    assert choice(*position, trump=NO_TRUMP) == "SA"
    assert choice(*position, trump=NO_TRUMP, early=False) == "S9"
    assert choice("SK97 C987 DT98", BIDS_ONE, "ST", trump=NO_TRUMP, early=False) == "SK"


def test_top_cards_do_not_count_in_a_suit_that_will_be_trumped():
    hand = "SAK CAK7 DQ98"
    assert choice(hand, BIDS_ONE, "SQ S7 S8 DJ") == "D9"  # it has a trick to spare
    assert choice(hand, BIDS_ONE, "SQ S7 C8 DJ") == "DQ"


def test_it_ducks_to_a_holder_who_wants_no_more_tricks():
    position = "SAJ7 C987 DAKQ", "CAKQ", "ST"
    assert choice(*position) == "SA"
    assert choice(*position, holder=0, shown_laid=BIDS_ZERO) == "S7"
    assert choice(*position, holder=2, shown_laid=BIDS_ZERO) == "S7"


def test_it_plays_its_own_game_once_the_holder_has_escaped_the_trick():
    assert choice("SAJ7 C987 DAKQ", "CAKQ", "S8 ST", holder=0, shown_laid=BIDS_ZERO) == "SJ"


def test_it_leads_under_the_lowest_card_of_a_shown_suit():
    position = "S8 CQJ87 DAKQJ", "HAKQ", ""
    assert choice(*position, holder=1, shown_laid=BIDS_ZERO) == "S8"
    assert choice(*position, holder=1, shown_laid=BIDS_ZERO, shown_hand="SAKQ7 CAT9 H76") == "C7"


def test_it_avoids_leading_a_suit_in_which_the_holder_is_void():
    position = "SQJ C876 DAKQ", "HAKQ"
    assert choice(*position, "CA C9 CT", holder=1, shown_laid=BIDS_ZERO) == "C6"
    assert choice(*position, "CA S6 CT", holder=1, shown_laid=BIDS_ZERO) == "SJ"


def test_it_gives_up_its_own_bid_to_stop_a_holder_who_needs_every_trick():
    position = "SA87 H876 DJT9", BIDS_ZERO, "SK"
    assert choice(*position) == "S8"
    assert choice(*position, holder=0, shown_laid="C876") == "SA"


def test_it_throws_its_other_card_before_it_wins_with_the_last_trump():
    play = "H9 H7 HQ D7 C9 D6 CJ CQ C8 CK CT CA C6 SQ DJ S7 SK DQ HA HT HK S8 DK"
    assert choice("H6 C7", "SA6 H8", play, trump=CLUBS, holder=0, shown_laid="SA6 H8") == "H6"
    assert choice("H6 C7", "SA6 H8", play, trump=CLUBS, early=False) == "H6"


@pytest.mark.slow
def test_the_compiled_bot_chooses_as_its_python_source_does():
    batch = deal_batch(1, 0, 90)
    batch["intent"][:, 0] = np.arange(90) % 3
    for row in played(batch, "heuristic"):
        record = record_of(row)
        assert record.laid == tuple(heuristic_lay(record.bid_view(s), row["intent"][s]) for s in range(SEATS))
        for place, each in enumerate(record.play):
            assert heuristic_card(view_of(replace(record, play=record.play[:place]).deal), True) == each


def test_three_of_them_make_half_their_bids_without_premiums():
    assert made_bids(played(deal_batch(1, 0, 50_000, rules=Rules(premiums=False)), "heuristic")).mean() > 0.5


@pytest.mark.slow
def test_both_calls_gain_over_passing():
    batch = deal_batch(2, 0, 100_000)
    calling = played(batch, "heuristic")
    batch["intent"] = PASS
    gains = twice_margins(calling) - twice_margins(played(batch, "heuristic"))
    for premium in (DECLARE, REVEAL):
        gain = gains[calling["premium"] == premium, calling["holder"][calling["premium"] == premium]]
        assert len(gain) > 500 and gain.mean() > 3 * gain.std() / len(gain) ** 0.5


@pytest.mark.parametrize("premium", [DECLARE, REVEAL])
def test_the_attack_makes_a_shown_bid_harder(premium):
    hidden = played(deal_batch(3, 0, 10_000, rules=Rules(premiums=False)), "heuristic")
    shown = deal_batch(3, 0, 10_000)
    force_calls(shown, 1, premium)
    shown["laid"] = hidden["laid"]
    assert made_bids(played(shown, "heuristic"))[:, 1].mean() < made_bids(hidden)[:, 1].mean() - 0.08


def test_the_search_for_a_lay_has_room_for_every_useful_way():
    sizes = np.diff(heuristic_bidding.group_starts()).reshape(-1, heuristic_bidding.SIZES)
    assert sizes[:, 1].max() == heuristic_bidding.MOST_SINGLES
    assert sizes.sum(axis=1).max() <= 1 << heuristic_bidding.PLACE_BITS
