import re
from dataclasses import replace

import pytest
from rich.cells import cell_len

import analyzer
from analyzer.bots.expert_shift import read_expert_shift
from analyzer.bots.registry import make_bot
from analyzer.cli.terminal.text import paragraph
from analyzer.coach.advice import wording as advice
from analyzer.common.language import speaking
from analyzer.common.statistics import Estimate, Proved
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.cards import HEARTS
from analyzer.game.match_score import MatchScore
from analyzer.game.record import Record
from analyzer.game.seats import add_to_seat
from analyzer.ranking import answers, wording
from analyzer.ranking.answers import Answer, strength_changes
from analyzer.ranking.candidates import Candidate, Ranking
from analyzer.ranking.choices import Bid
from analyzer.ranking.ranker import Ranker
from analyzer.ranking.reason_wording import answer_reasons
from analyzer.ranking.reasons import Reasons
from analyzer.ranking.rows import WIN, figure_cells
from tests.ranking.test_proofs import C7, D6, DEFENCE, ENDING
from tests.tabletop import SAMPLES, cards

HAND, TWO, THREE = cards("SAQ9 HJ86 DAQ976 CA"), cards("SQ9 DA"), cards("SAQ9")


def ranking(*options, seat=0):
    """Each option is bid cards, a call, and a cost whose standard error is 1."""
    made = Estimate(0.5, 0.01)
    candidates = [
        Candidate(
            Bid(laid, call), made, Estimate(10 - cost, 1), made, Estimate(cost, 1), 0.3, 0.2, 0.9 * bool(call)
        )
        for laid, call, cost in options
    ]
    return Ranking(Record(HEARTS, add_to_seat((0, 0, 0), seat, HAND), seat=seat), candidates, 1000, 1000)


def answer(ranked):
    return Answer(Ranker(), ranked, Reasons(None, False, ranked.best.choice), {}, [])


def test_too_close_beside_a_range_that_excludes_zero_is_explained():
    near, close, clear = (ranking((TWO, PASS, 0), (THREE, PASS, cost)) for cost in (1.9, 2.9, 3.1))
    assert list(wording.closeness_lines(near)) == ["Options 1 and 2 are too close to tell apart."]
    assert list(wording.closeness_lines(close)) == [*wording.closeness_lines(near), wording.WIDER_BAR()]
    assert list(wording.closeness_lines(clear)) == ["The first option is clearly the best."]
    assert list(wording.closeness_lines(close, top=1)) == [wording.MORE_CLOSE()]
    assert wording.WIDER_BAR() in wording.closeness_lines(close, top=1, own=[Bid(THREE, PASS)])
    assert "so few samples" in next(wording.closeness_lines(replace(near, effective_samples=10)))


def test_a_pass_for_every_seat_is_not_followed_by_a_declare_for_one():
    passing = answer(ranking((TWO, PASS, 0), (TWO, DECLARE, 9), seat=1))
    change = answers.StrengthChange("expert", Bid(TWO, PASS), 0.4)
    near, far = (
        replace(answer(ranking((TWO, DECLARE, 0), (TWO, PASS, cost))), changes=[change]) for cost in (1, 9)
    )
    assert list(advice.opening_lines([near, passing, passing]))[:-1] == [
        "In any seat, lay ♠Q ♠9 ♦A to bid 2, and pass."
    ]
    assert list(advice.opening_lines([far, passing, passing]))[1].endswith("declare; against experts, pass.")


def test_a_certain_bid_that_is_better_given_up_is_not_called_out_of_reach():
    (advised,) = analyzer.advise(
        "SA S9 H9 H8 H6 DK DQ DT D9 CQ CJ CT",
        trump="NT",
        seat=2,
        bid_cards="DT D9 CT",
        revealed=1,
        shown="HJ HT DJ",
        shown_hand="SJ S8 HA HQ DA D7 CK C8 C7",
        played="DA DQ D6, HA H6 H7, CK CJ CA, HK HQ H9, C6 C8 CQ, SA SK S8",
    ).to_json()
    (certain,) = (each for each in advised["reasons"] if "With ♦K your bid is certain" in each)
    assert "you later give it up" in certain  # a short screen shows one reason alone
    assert "out of reach" not in " ".join(advised["reasons"])


def test_a_bid_that_is_proved_lost_is_not_called_nearly_lost():
    (advised,) = analyzer.advise(
        "876.876.AKQ6.76", trump="NT", seat=1, bid_cards="DA DK DQ", played="D6 HA CA", samples=100
    ).to_json()
    assert advised["reasons"][0].startswith("You can no longer make your bid")


def test_a_first_lead_that_can_lose_is_not_offered_beside_a_certain_one():
    (advised,) = analyzer.advise("T76.6.QT976.876", trump="NT", seat=1).to_json()
    assert "If the others pass, lead ♥6 first." in advised["reasons"]


def test_the_choice_for_every_seat_is_the_first_in_one_of_them_so_that_it_has_a_plan():
    other = cards("HJ86")
    first, second = (answer(ranking((laid, PASS, 0), (other, PASS, 1))) for laid in (TWO, THREE))
    assert next(advice.opening_lines([first, first, second])) == "The best choice depends on your seat."


def test_seats_agree_nearly_agree_or_differ():
    first = answer(ranking((TWO, PASS, 0), (THREE, PASS, 9)))
    near, far = (answer(ranking((THREE, PASS, 0), (TWO, PASS, cost), seat=2)) for cost in (1, 9))
    assert next(advice.opening_lines([first, first, near])) == "In any seat, lay ♠Q ♠9 ♦A to bid 2, and pass."
    assert next(advice.opening_lines([first, first, far])) == "The best choice depends on your seat."
    said = [list(advice.agreement([first, first, third])) for third in (first, near, far)]
    assert said == [[advice.SEATS_AGREE()], [advice.SEATS_NEARLY_AGREE()], []]


def test_the_other_calls_are_priced_with_their_95_percent_ranges():
    declared = ranking((TWO, DECLARE, 0), (THREE, PASS, 2), (TWO, PASS, 6), (TWO, REVEAL, 20))
    assert list(advice.outcome_lines(answer(declared))) == [
        "You keep ♠A ♥J86 ♦Q976 ♣A.",
        "With the first option, the chance of too many tricks is 30%, and of too few 20%.",
        "Your declare stands 90% of the time; otherwise another seat takes the premium.",
        "Passing with the same cards would lose 6.0±2.0 of margin (made 50%).",
        "The best cards for a pass are ♠A ♠Q ♠9, which lose 2.0±2.0 of margin.",
        "Revealing with the same cards would lose 20.0±2.0 of margin (made 50%).",
    ]


@pytest.mark.parametrize(
    ("rival", "ending"),
    [
        ((TWO, PASS, 3.5), "; against experts, pass."),
        ((THREE, PASS, 3.5), "; against experts, lay ♠A ♠Q ♠9 to bid 3, and pass."),
        ((TWO, PASS, 3.7), ": you make your bid 50% of the time."),
    ],
)
def test_the_headline_says_when_experts_change_the_choice(monkeypatch, rival, ending):
    """This shift takes 4 off a declare with an even chance, and the declare stands nine times in ten."""
    shift = read_expert_shift(SAMPLES / "experts-format-1.json")
    shift = replace(shift, declare=replace(shift.declare, margin_slope=-16.0))
    monkeypatch.setattr(answers, "find_expert_shift", lambda *_: shift)
    ranked = ranking((TWO, DECLARE, 0), rival)
    advised = replace(answer(ranked), changes=list(strength_changes(Ranker().against_default_bot(), ranked)))
    assert wording.headline(advised) == "Lay ♠Q ♠9 ♦A to bid 2, and declare" + ending
    with speaking("ja"):
        assert ("エキスパートが相手なら" in wording.headline(advised)) == ("experts" in ending)


@pytest.mark.parametrize("text", ["取りすぎで終わる確率は 16% です。" * 9, "Lay ♠A ♠10 ♦9 or ♥J 32%, " * 9])
def test_a_paragraph_fits_and_loses_nothing(text):
    lines = paragraph(text, indent=2).plain.splitlines()
    assert len(lines) > 2 and max(map(cell_len, lines)) <= 80
    assert "".join("".join(lines).split()) == "".join(text.split())
    assert not [line for line in lines if line.lstrip().startswith(("。", "♠10", "♦9", "32%"))]


@pytest.mark.parametrize(("opponents", "is_said"), [("learned", False), ("learned:weights=released", True)])
def test_advice_against_experts_says_when_it_rests_on_other_opponents(opponents, is_said):
    change = answers.StrengthChange("expert", Bid(TWO, PASS), 0.4)
    ranker = Ranker(opponents=make_bot(opponents))
    advised = replace(answer(ranking((TWO, DECLARE, 0))), ranker=ranker, changes=[change])
    assert ("against the default bot, learned" in " ".join(wording.opening_lines(advised))) == is_said


@pytest.mark.parametrize(
    ("chance", "cell"), [(0.5, "50.0±0.1"), (1e-5, "<1"), (1, ">99"), (Proved(1), "100")]
)
def test_only_a_certain_match_is_won_100_or_0_times_in_100(chance, cell):
    ranked = ranking((TWO, PASS, 0))
    best = replace(ranked.best, win=Estimate(chance, 1e-6), win_cost=Estimate(0, 0))
    assert figure_cells(ranked, best)[WIN] == cell


def test_a_card_that_can_lose_is_not_called_as_good_as_a_certain_one():
    advised = answers.answer_for(Ranker(samples=200, jobs=1), ENDING, own=[C7])
    assert list(wording.closeness_lines(advised.ranking)) == [
        "Another card scores about as well, but the first is surer."
    ]
    assert next(advice.own_lines(advised)).endswith("but is less sure than the best.")
    assert advice.figure_title([advised]) == "Play ♣Q: your bid is then certain"


def test_a_defender_with_no_hope_of_the_bid_is_told_to_spoil():
    advised = answers.answer_for(
        Ranker(opponents=make_bot("learned"), samples=200, jobs=1), DEFENCE, own=[D6]
    )
    assert " to spoil the others' bids: " in wording.headline(advised)
    with speaking("ja"):
        lines = [*advice.own_lines(advised), *answer_reasons(advised), *advice.outcome_lines(advised)]
    assert sum("読み切る" in line for line in lines) == 1
    assert not re.search("[満超）] です", "".join(lines))


def test_in_a_match_that_is_won_the_other_calls_lose_margin():
    view, score = Record(HEARTS, (HAND, 0, 0), seat=0), MatchScore((300, 0, 0), deals_left=1)
    advised = answers.answer_for(Ranker(samples=200, jobs=1), view, score=score, by_score=True)
    assert "ranked by margin" in next(wording.closeness_lines(advised.ranking))
    assert re.search(
        r"Revealing with the same cards would lose \d\d\.\d±\S+ of margin",
        " ".join(advice.outcome_lines(advised)),
    )
