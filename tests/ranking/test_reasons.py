from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest

from analyzer.cli.screens.ranking import answer_blocks
from analyzer.common.language import speaking
from analyzer.common.statistics import Estimate
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.batch import record_of
from analyzer.game.cards import DIAMONDS, HEARTS, NO_TRUMP, SPADES
from analyzer.game.history import moments_of
from analyzer.game.notation.parsing import parse_card_list
from analyzer.game.record import Record
from analyzer.game.seats import add_to_seat
from analyzer.ranking.answers import answer_for
from analyzer.ranking.candidates import ranked
from analyzer.ranking.choices import Bid, has_no_choice
from analyzer.ranking.grading import Grade, review_choice
from analyzer.ranking.ranker import Ranker
from analyzer.ranking.reason_wording import answer_sentences, comparison_lines, verdict_reasons
from analyzer.ranking.reasons import Lesson, card_wins, compare, hidden_bids, reasons_for
from tests.tabletop import card, cards, played_batch, utility_of

RANKER = Ranker(samples=300, jobs=1)
PASSES = (PASS, PASS, PASS)


def view(trump, seat, hand, laid="", calls=(), play="", shown=(0, 0, 0), hands=(0, 0, 0)):
    hands, laid = add_to_seat(hands, seat, cards(hand)), add_to_seat(shown, seat, cards(laid))
    return Record(trump, hands, laid, calls, tuple(parse_card_list(play)), seat=seat)


# The dealer has bid 0, and can duck under the ♠K or take the trick with the ♠A.
UNWANTED = view(DIAMONDS, 2, "SA6 H9876 D876 C876", "D876", PASSES, "SK S9")
# Seat 1 has revealed 8 with eight top trumps, and led the ♠K. Ducking gives it a ninth trick.
LET_HOME = view(
    HEARTS,
    2,
    "SA76 D9876 C9876 DT",
    "C987",
    (REVEAL, PASS, PASS),
    "SK S8",
    shown=(cards("CAK H6"), 0, 0),
    hands=(cards("SK HAKQJT9876 CAK"), 0, 0),
)


@pytest.mark.parametrize(
    ("position", "played", "lesson", "english", "japanese"),
    [
        (
            UNWANTED,
            "SA",
            Lesson.UNWANTED_TRICK,
            "♠A wins a trick you can't afford: you end over your bid 100%",
            "余計なトリック",
        ),
        (
            LET_HOME,
            "SA",
            Lesson.HOLDER_MAKES,
            "♠A lets the revealer home: seat 1 makes the reveal over 99%",
            "宣言者を成功させて",
        ),
    ],
)
def test_a_plain_lesson_is_named_in_the_first_sentence(position, played, lesson, english, japanese):
    verdict = review_choice(RANKER, position, card(played))
    assert (verdict.grade, verdict.reasons.comparison.lesson) == (Grade.BLUNDER, lesson)
    assert verdict_reasons(verdict)[0].startswith(english)
    with speaking("ja"):
        assert japanese in verdict_reasons(verdict)[0]


def test_a_missing_trick_is_named():
    """The dealer has bid 1. After the ♠6, the ♠A makes only if spades are led again."""
    position = view(HEARTS, 2, "SA76 DT9876 C9876", "S7 DT9", PASSES, "SK SQ")
    verdict = review_choice(RANKER, position, card("S6"))
    assert verdict.reasons.comparison.lesson is Lesson.MISSING_TRICK
    assert verdict_reasons(verdict)[0].startswith("♠6 gives up a trick you need: you end under your bid")


@pytest.mark.parametrize(
    ("hand", "laid", "call", "lesson"),
    [
        ("SAKQJT9876 C876", "C876", PASS, Lesson.CALL_TOO_LOW),
        ("S876 H876 D876 C876", "C876", REVEAL, Lesson.CALL_TOO_HIGH),
    ],
)
def test_a_call_too_low_or_too_high_is_named(hand, laid, call, lesson):
    assert review_choice(RANKER, view(SPADES, 0, hand, laid), call).reasons.comparison.lesson is lesson


def test_a_call_that_hurts_the_bid_is_blamed_on_what_it_shows():
    ranking = RANKER.rank(view(HEARTS, 0, "SKQJ6 HA DKJ97 CQ87", "SJ DKJ"))
    passed, declared = (ranking.outcomes(call).copy() for call in (PASS, PASS))
    passed["tricks"][:, 0], declared["tricks"][:, 0] = 1, 2
    passed["holder"] = declared["holder"] = -1
    passed["premium"] = declared["premium"] = 0
    planted = ranked(ranking.view, {PASS: passed, DECLARE: declared}, ranking.weights, 300)
    assert compare(planted, DECLARE, PASS).lesson is Lesson.FORCED_OVER


def test_a_best_choice_gets_its_plan_first_and_then_what_it_avoids():
    first, *_, last = verdict_reasons(review_choice(RANKER, UNWANTED, card("S6")))
    assert first.startswith("♠6 is to duck this trick. After that, you want no more tricks.")
    assert last.startswith("♠A wins a trick")


def test_a_collapsed_sample_is_said_and_no_bids_are_guessed():
    ranking = replace(RANKER.rank(UNWANTED), effective_samples=5.0)
    reasons = reasons_for(ranking, card("S6"))
    verdict = replace(review_choice(RANKER, UNWANTED, card("S6")), ranking=ranking, reasons=reasons)
    assert "only 5 effective samples" in verdict_reasons(verdict)[0] and not reasons.hidden_bids


def test_an_overtrick_under_a_premium_is_still_blamed_on_the_trick():
    position = view(DIAMONDS, 2, "SA6 H9876 D876 C876", "D876", (PASS, PASS, DECLARE), "SK S9")
    comparison = review_choice(RANKER, position, card("SA")).reasons.comparison
    assert (comparison.lesson, comparison.parts.under) == (Lesson.UNWANTED_TRICK, 0)
    assert comparison.parts.premium == pytest.approx(60 * comparison.better.made.value, rel=0.1)


@pytest.mark.slow
@pytest.mark.parametrize("number", range(3))
def test_the_parts_add_up_to_the_cost_for_any_two_choices(number):
    batch = played_batch(60)
    record = record_of(batch[batch["premium"] == number][0])
    for before, _ in moments_of(record, number)[:6]:
        if has_no_choice(seen := before.seen_by(number)):
            continue
        ranking = Ranker(samples=50, jobs=1).rank(seen)
        for worse, better in permutations([*ranking.candidates[:2], ranking.candidates[-1]], 2):
            parts = compare(ranking, worse.choice, better.choice).parts
            assert sum(parts) == pytest.approx(better.margin.value - worse.margin.value, abs=1e-9)


def test_the_kept_cards_wins_add_up_to_the_tricks_taken():
    own = Bid(cards("H86 D7"), PASS)  # played out as ♦6, so the ♦6 that is kept has the ♦7's figure
    ranking = RANKER.rank(view(HEARTS, 0, "SAQ9 HJ86 DAQ976 CA"), own=[own])
    wins = card_wins(ranking, own)
    assert sum(1 << each for each in wins) == cards("SAQ9 HJ DAQ96 CA")
    assert sum(wins.values()) == pytest.approx(ranking.outcomes(own)["tricks"][:, 0].mean())


@pytest.mark.slow
def test_only_hidden_bids_are_estimated():
    chances = hidden_bids(RANKER.rank(LET_HOME))
    assert list(chances) == [1] and np.sum(chances[1]) == pytest.approx(1)
    ranking = RANKER.rank(view(SPADES, 2, "HAKQ CAKQJT9876", "HAKQ", PASSES, "D6 D7"))
    assert [sum(each[7:]) for each in hidden_bids(ranking).values()] == [0, 0]  # a bid of 7 needs a club


def test_a_hand_with_no_makeable_bid_is_told_to_spoil():
    """With nothing but low hearts and clubs, every bid is 6 or more, and spades are trump."""
    position = view(SPADES, 2, "HJT9876 CJT9876")
    verdict = review_choice(RANKER, position, cards("H876"))
    assert verdict.reasons.is_hopeless
    assert any("no makeable bid" in each and "spoil" in each for each in verdict_reasons(verdict))
    ranking = RANKER.rank(view(NO_TRUMP, 0, "SAQ9 HJ86 DAQ976 CA"))
    assert not reasons_for(ranking, ranking.best.choice).is_hopeless


def test_a_hopeless_premium_is_not_compared_with_a_pass_that_makes_no_more_often():
    ranking = RANKER.rank(view(SPADES, 0, "SAKQJT9876 HAKQ", "S876"))
    (lesson,) = comparison_lines(ranking.view, compare(ranking, DECLARE, PASS))
    assert lesson.startswith("A declare risks too much: you make your bid 0% of the time, and a missed")


def test_the_choice_that_gives_up_margin_for_the_match_is_named():
    ranking = RANKER.rank(view(SPADES, 0, "SAKQJT9876 HAKQ", "S876"))
    ranking = ranking.reranked(utility_of(lambda points: (points[..., 1] >= 60).astype(float)))
    *_, last = comparison_lines(ranking.view, compare(ranking, PASS, REVEAL))
    assert last.startswith("At this score, a reveal is worth the ")


def test_a_margin_that_is_level_is_not_given_as_the_reason_for_losing_the_match():
    ranking = RANKER.rank(view(SPADES, 0, "SAKQJT9876 HAKQ", "S876"))
    ranking = ranking.reranked(utility_of(lambda points: (points[..., 0] >= 5).astype(float)))
    clear = compare(ranking, DECLARE, PASS)
    level = clear._replace(worse=replace(clear.worse, cost=Estimate(1.0, 1.0)))
    assert [len(list(comparison_lines(ranking.view, each))) for each in (clear, level)] == [2, 1]


def test_a_ranking_for_the_match_warns_of_the_choice_with_most_margin():
    ranking = RANKER.rank(view(SPADES, 0, "SAKQJT9876 C876"))
    utility = utility_of(lambda points: np.array([0, 1, 0.5, 0])[np.digitize(points[..., 0], [15, 45, 75])])
    by_score = ranking.reranked(utility)
    assert reasons_for(by_score, by_score.best.choice).comparison.worse.choice == ranking.best.choice


def test_a_pass_with_a_bid_that_fails_is_blamed_on_the_bid_and_not_on_the_premium():
    low = Bid(cards("C87 S6"), PASS)
    ranking = RANKER.rank(view(SPADES, 0, "SAKQJT9876 C876"), own=[low])
    comparison = compare(ranking, low, ranking.best.choice)
    assert comparison.parts.premium > comparison.parts.own_bid
    assert comparison.lesson is Lesson.TOO_MANY_TRICKS


def test_touching_cards_do_not_crowd_other_choices_out_of_a_hint():
    answer = answer_for(RANKER, view(SPADES, 0, "SAKQ H876 D876 CAKQ", "CAKQ", PASSES))
    (table,) = (block for block in answer_blocks(answer, top=3) if hasattr(block, "columns"))
    assert {str(cell)[0] for cell in table.columns[1].cells} == set("♠♥♦")


def test_a_bid_that_is_made_less_often_unshown_is_put_down_to_the_bot():
    def is_said(hand, laid):
        view = Record(HEARTS, (cards(hand), 0, 0), (cards(laid), 0, 0), seat=0)
        reasons = answer_sentences(answer_for(Ranker(samples=1000, jobs=1), view))
        return any(each.startswith("Showing your bid does not make it easier.") for each in reasons)

    assert is_said("SK7 HKQJT976 D8 C87", "D8 C87")
    assert not is_said("SAQ9 HJ86 DAQ976 CA", "SQ9 DA")


def test_an_advised_reveal_is_not_said_to_be_easier_than_a_pass_for_the_sake_of_a_declare():
    ranking = Ranker(jobs=1).rank(view(HEARTS, 0, "SAK HAKQJ6 DA7 C876"))
    passing, declaring = (ranking.candidate(Bid(ranking.best.choice.laid, call)) for call in (PASS, DECLARE))
    assert ranking.best.choice.call == REVEAL and declaring.made.low > passing.made.high
    assert not reasons_for(ranking, ranking.best.choice).is_made_less_unshown
