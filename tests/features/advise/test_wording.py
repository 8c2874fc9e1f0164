from dataclasses import replace

from analyzer.analysis.ranking.bids import Bid
from analyzer.analysis.ranking.candidates import Candidate
from analyzer.common.statistics import Estimate
from analyzer.features.advise import wording
from analyzer.features.advise.answers import Answer
from analyzer.features.advise.questions import Setting, hand_questions
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.cards import HEARTS
from analyzer.game.notation.parsing import parse_cards

QUESTIONS = hand_questions("♠AQ9 ♥J86 ♦AQ976 ♣A", Setting(HEARTS))
TWO, THREE = parse_cards("♠Q9 ♦A"), parse_cards("♠AQ9")


def answer(*options, seat=0):
    """Each option is bid cards, a call, and a cost whose error is 1."""
    some = Estimate(0.6, 0.01)
    ranking = [
        Candidate(Bid(laid, call), some, some, some, Estimate(cost, 1), over=0.3, under=0.1, held=0.9)
        for laid, call, cost in options
    ]
    return Answer(QUESTIONS[seat], ranking, 5, 1000, 0, "learned", "learned", None, caution=(0, 0, 0))


def test_closeness_follows_the_paired_error():
    close, clear = (answer((TWO, PASS, 0), (THREE, PASS, cost)) for cost in (2.9, 3.1))
    assert wording.closeness(close) == "Options 1 and 2 are too close to tell apart."
    assert wording.closeness(clear) == "The first option is clearly the best."
    assert "not listed" in wording.closeness(replace(close, top=1))
    assert "so few samples" in wording.closeness(replace(clear, samples=10))


def test_seats_agree_nearly_agree_or_differ():
    first = answer((TWO, PASS, 0), (THREE, PASS, 9))
    near, far = (answer((THREE, PASS, 0), (TWO, PASS, cost), seat=2) for cost in (1, 9))
    assert wording.opening([first, first, near]) == "In any seat, lay ♠Q ♠9 ♦A to bid 2, and pass."
    assert wording.opening([first, first, far]) == "The best choice depends on your seat."
    said = [list(wording.agreement([first, first, third])) for third in (first, near, far)]
    assert said == [[wording.SEATS_AGREE()], [wording.SEATS_NEARLY_AGREE()], []]


def test_the_lesson_prices_the_other_calls_and_warns_of_experts():
    declared = answer((TWO, DECLARE, 0), (THREE, PASS, 2), (TWO, PASS, 6), (TWO, REVEAL, 20))
    assert list(wording.lesson_lines(replace(declared, caution=(0, 2.5, 0)))) == [
        "You keep ♠A ♥J86 ♦Q976 ♣A.",
        "You end over your bid 30% of the time, and under it 10%.",
        "Your declare stands 90% of the time; otherwise another seat takes the premium.",
        "Passing with the same cards would lose 6.0±1.0 of margin (made 60%).",
        "  The best cards for a pass are ♠A ♠Q ♠9, which lose 2.0±1.0.",
        "Revealing with the same cards would lose 20.0±1.0 of margin (made 60%).",
        "Against experts, who defend better, a pass may be wiser than this declare.",
    ]
    assert "experts" not in " ".join(wording.lesson_lines(declared))
