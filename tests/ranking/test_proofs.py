from dataclasses import replace

import pytest

from analyzer.common.statistics import Proved
from analyzer.engine.solver import can_make, new_transposition_table
from analyzer.game.auction import PASS, REVEAL
from analyzer.game.cards import SPADES
from analyzer.game.notation.parsing import parse_card, parse_cards
from analyzer.game.record import Record
from analyzer.game.record_json import record_from_json
from analyzer.ranking.candidates import ranked
from analyzer.ranking.choices import Bid
from analyzer.ranking.grading import Grade, review_choice
from analyzer.ranking.outcomes import made_bids
from analyzer.ranking.proofs import safe_shares
from analyzer.ranking.ranker import Ranker, open_ranker
from tests.engine.test_certainty import layouts_of
from tests.positions import played, view_at
from tests.tabletop import HAND, utility_of

ENDING = record_from_json(
    {
        "trump": "H",
        "seat": 3,
        "hands": [None, None, "SA SQ S6 HJ HT DA DJ D7 CQ CJ CT C7"],
        "bid_cards": [None, None, "HT DJ D7"],
        "calls": ["pass"] * 3,
        "play": "CK C8 CT CA C6 CJ DQ D8 DA HJ HQ H6 DK D6 SQ S8 SK SA S6 D9 H9 H7",
    }
)
DEFENCE = record_from_json(
    {
        "trump": "D",
        "seat": 1,
        "hands": ["SQ SJ S8 HA HQ HJ DQ D6 CA CK CJ C7", "H8 H7 C9 SA H9 DA DK DJ DT D8 D7 C6", None],
        "bid_cards": ["SQ SJ S8", "H8 H7 C9", None],
        "calls": ["pass", "reveal", "pass"],
    }
)
CQ, C7, D6, HJ = map(parse_card, ["CQ", "C7", "D6", "HJ"])
RANKER = Ranker(samples=200, jobs=1)


def share_forced(view, card, seat):
    layouts, table = layouts_of(view), new_transposition_table()
    deals = (
        replace(view.after(card), hands=tuple(sum(1 << each for each in hand) for hand in hands)).deal
        for hands in layouts
    )
    return sum(can_make(deal, seat, table) for deal in deals) / len(layouts)


def test_the_certain_card_comes_first_and_only_its_chance_is_proved():
    queen, seven = RANKER.rank(ENDING).candidates
    assert (queen.choice, queen.certain, seven.choice, seven.certain) == (CQ, True, C7, False)
    assert isinstance(queen.made.value, Proved) and not isinstance(seven.made.value, Proved)


def test_a_review_does_not_call_a_card_best_when_another_was_certain():
    assert review_choice(RANKER, ENDING, CQ).grade is Grade.BEST
    verdict = review_choice(RANKER, ENDING, C7)
    assert (verdict.grade is not Grade.BEST, verdict.best.choice) == (True, CQ)


@pytest.mark.slow
def test_no_card_comes_before_a_certain_one_that_the_samples_cannot_tell_from_it():
    with_both = 0
    for place, row in enumerate(played("learned", 60)):
        candidates = RANKER.rank(view_at(row, 15 + place % 9)).candidates
        assert None not in [each.certain for each in candidates]
        if any(each.certain and each.is_close for each in candidates):
            with_both += not all(each.certain for each in candidates)
            assert candidates[0].certain
    assert with_both >= 3


@pytest.mark.slow
def test_of_tied_cards_the_one_safe_in_more_layouts_comes_first():
    reordered = 0
    for row in played("learned", 60):
        view = view_at(row, 21)
        ranking = RANKER.rank(view)
        outcomes = ranking.outcomes(ranking.best.choice)
        cards = [each.choice for each in ranking.distinct_candidates if each.certain is False]
        if len(cards) == 2 and not isinstance(ranking.best.made.value, Proved):
            tied = ranked(view, dict.fromkeys(sorted(cards), outcomes), ranking.weights, 200)
            exact = {card: share_forced(view, card, view.turn) for card in cards}
            assert safe_shares(view, cards) == pytest.approx(exact, abs=0.06)
            if abs(exact[cards[0]] - exact[cards[1]]) > 0.05:
                assert tied.best.choice == max(cards, key=exact.get)
                assert tied.candidates[-1].is_outranked
                reordered += tied.best.choice == max(cards)
    assert reordered >= 2


def test_a_bid_of_nine_with_every_trump_is_proved_and_a_lost_bid_too():
    view = Record(SPADES, (parse_cards("♠AKQJT9876 ♣876"), 0, 0), seat=0)
    best = RANKER.rank(view).best
    assert best.choice == Bid(parse_cards("♣876"), REVEAL)
    assert isinstance(best.made.value, Proved) and best.made.value == 1
    lost = RANKER.rank(view, own=[Bid(parse_cards("♠876"), PASS)]).candidate(Bid(parse_cards("♠876"), PASS))
    assert (lost.made.value, lost.over, lost.under) == (0, 1, 0)
    assert all(isinstance(rate, Proved) for rate in (lost.made.value, lost.over, lost.under))


@pytest.mark.parametrize("opponents", [None, "learned", "heuristic"])
def test_a_defender_is_not_told_to_lead_the_card_after_which_the_reveal_can_be_forced(opponents):
    with open_ranker(opponents=opponents, samples=200, jobs=1) as ranker:
        ranking = ranker.rank(DEFENCE)
    assert ranking.best.forced < 0.5
    trump_lead = ranking.candidate(D6)
    assert (trump_lead.forced, trump_lead.is_refuted, trump_lead.is_close) == (1, True, False)
    assert ranking.reranked(utility_of(lambda points: points[..., 0] / 99)).candidate(D6).is_refuted


def test_the_samples_of_a_reveal_do_not_all_repeat_one_slip():
    assert [share_forced(DEFENCE, card, 1) for card in (D6, HJ)] == [1, 0]
    ranking = RANKER.rank(DEFENCE)
    made = [ranking.average(made_bids(ranking.outcomes(card))[:, 1]) for card in (D6, HJ)]
    assert share_forced(DEFENCE, ranking.best.choice, 1) < 0.1
    assert made[0] > 0.5 > 0.3 > made[1]


def test_the_holder_is_not_advised_a_card_that_the_solver_refutes():
    refuted = 0
    for row in played("learned", 90, REVEAL):
        holder = row["holder"]
        view = next(view for place in (9, 10, 11) if (view := view_at(row, place)).turn == holder)
        if row["tricks"][holder] == row["bids"][holder]:
            ranking = RANKER.rank(view)
            refuted += any(each.is_refuted for each in ranking.candidates)
            assert ranking.best.forced >= max(each.forced for each in ranking.candidates) - 0.5
    assert refuted >= 3


def test_nobody_ends_under_a_bid_of_zero():
    view = record_from_json({"trump": "H", "seat": 1, "hands": [HAND, None, None]})
    nothing = Bid(parse_cards("DA DQ D6"), PASS)
    candidate = RANKER.rank(view, own=[nothing]).candidate(nothing)
    assert 0 < candidate.made.value < 1
    assert (candidate.under, type(candidate.under), type(candidate.over)) == (0, Proved, float)
