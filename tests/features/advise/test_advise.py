from dataclasses import replace

import pytest

import analyzer
from analyzer.features.advise.advise import open_adviser
from analyzer.features.advise.position_flags import DealFlags, question_from_flags
from analyzer.features.advise.questions import Setting, hand_questions
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.cards import HEARTS
from analyzer.game.notation.parsing import parse_hand
from tests.tabletop import ALL_TRUMPS, HAND, VIEW


def advise(hand=HAND, **settings):
    return analyzer.advise(hand, **{"trump": "H", "seat": 1, "samples": 100} | settings)


def test_a_sure_hand_is_revealed():
    advice = advise(ALL_TRUMPS, bot="heuristic")  # whose choice among near-equal lays no weights can change
    best, nine = advice.options[0], advice.to_json()[0]["by_bid"][-1]
    assert (nine["bid_cards"], nine["bid"], nine["call"], nine["made"]) == (
        ["C8", "C7", "C6"],
        9,
        "reveal",
        1,
    )
    assert (best.call, best.made) == ("reveal", 1)
    assert best.made_low < 1 and best.points > 60


def test_options_are_best_first_and_their_figures_agree():
    options = advise(top=12).options
    assert len(options) == 12
    assert [each.margin for each in options] == sorted((each.margin for each in options), reverse=True)
    for each in options:
        assert each.made + each.over + each.under == pytest.approx(1)
        assert each.cost == pytest.approx(options[0].margin - each.margin)
        assert each.samples == 100 and (each.held > 0) == (each.call != "pass")


def test_with_no_seat_each_seat_gets_the_answer_it_would_get_alone():
    advice = advise(seat=None)
    assert advice.options == [each for seat in (1, 2, "dealer") for each in advise(seat=seat).options]
    assert list(advice.frame()["seat"]) == [1] * 5 + [2] * 5 + [3] * 5
    assert [line["seat"] for line in advice.to_json()] == [1, 2, 3]


def test_own_choices_keep_their_cards_and_leave_the_others_alone():
    lays = ["♥86 ♦7 reveal", ["H8", "H6", "D6", "reveal"], "♥86 ♦7 reveal"]
    *top, twin, plain = advise(lay=lays).options
    assert top == advise().options
    assert (twin.bid_cards, twin.call, twin.own) == (["H8", "H6", "D7"], "reveal", True)
    assert replace(twin, bid_cards=plain.bid_cards) == plain
    assert twin.cost > 3 * twin.cost_se and not twin.close


def test_without_premiums_everyone_passes():
    assert {(each.call, each.held) for each in advise(premiums=False).options} == {("pass", 0)}


def test_the_joker_is_the_turn_up_and_keeps_its_name():
    named = advise(trump=None, turn_up="H8").to_json()[0]
    joker = advise("♠AQ9 ♥J6 ♦AQ976 ♣A joker", trump=None, turn_up="H8").to_json()[0]
    assert joker["hand"] == [code.replace("H8", "JK") for code in named["hand"]] != named["hand"]
    assert joker["options"][0]["margin"] == named["options"][0]["margin"]


def test_opponents_are_the_ones_named():
    weak = advise(opponents="random", samples=300)
    assert weak.options[0].margin > advise(samples=300).options[0].margin + 5
    assert (weak.to_json()[0]["bot"], weak.to_json()[0]["opponents"]) == ("learned", "random")


def test_search_plays_the_finalists_with_little_effort_unless_told():
    with open_adviser("search") as adviser:
        assert adviser.bot.name == "search:samples=20"
    steps = []
    advice = advise(ALL_TRUMPS, bot="search:samples=2", samples=2, progress=lambda *step: steps.append(step))
    assert advice.to_json()[0]["bot"] == "search:samples=2"
    assert (advice.options[0].made, steps[-1]) == (1, (2, 2))


def test_a_position_ranks_every_legal_card_whatever_the_jobs():
    one, three = (analyzer.advise(VIEW, samples=1100, jobs=jobs).options for jobs in (1, 3))
    assert one == three
    assert {each.card for each in one} == {"DQ", "D9", "D7", "D6"}
    assert analyzer.advise(VIEW, samples=1100, bot="random").options[0].made < one[0].made


def test_a_position_is_judged_without_the_hidden_cards():
    seen = VIEW | {"hands": ["♠876 ♥7 ♦K108 ♣109876", HAND, "♠KJ10 ♥AKQ109 ♦J ♣KQJ"]}
    assert analyzer.advise(seen, samples=100).options == analyzer.advise(VIEW, samples=100).options


@pytest.mark.parametrize("bot", ["learned", "heuristic"])
@pytest.mark.parametrize("calls", [[], ["declare", "reveal", "pass"]])
def test_a_sure_hand_is_revealed_at_its_first_turn_and_its_last(bot, calls):
    view = {"trump": "H", "seat": 1, "hands": [ALL_TRUMPS, None, None], "bid_cards": ["♣876", None, None]}
    best, *others = analyzer.advise(view | {"calls": calls}, samples=100, bot=bot).options
    assert (best.call, best.made, best.held) == ("reveal", 1, 1)
    assert [each.held for each in others if each.call == "pass"] == [0]


def test_a_call_is_in_doubt_when_its_lead_is_under_the_caution():
    with open_adviser(samples=50) as adviser:
        answer = adviser.answer(*hand_questions(ALL_TRUMPS, Setting(HEARTS, seat=0)))
    lead = answer.by_call[DECLARE].cost.value
    assert replace(answer, caution=(0, 0, lead + 1)).safer.choice.call == DECLARE
    assert replace(answer, caution=(0, 99, lead - 1)).safer is None


@pytest.mark.parametrize(
    ("seat", "flags_given", "calls"),
    [
        (0, {}, ()),
        (2, {}, (PASS, PASS)),
        (1, {"declared": 0}, (DECLARE,)),
        (0, {"declared": 0}, (DECLARE, PASS, PASS)),
        (0, {"declared": 0, "revealed": 2}, (DECLARE, PASS, REVEAL)),
        (0, {"declared": 2, "shown": "♣876"}, (PASS, PASS, DECLARE)),
        (1, {"played": "♦K"}, (PASS, PASS, PASS)),
        (0, {"calls": "パス、pass, P"}, (PASS, PASS, PASS)),
    ],
)
def test_calls_that_are_not_told_are_passes(seat, flags_given, calls):
    assert (
        question_from_flags(HAND, Setting(HEARTS, seat=seat), DealFlags("♠Q9 ♦A", **flags_given)).view.calls
        == calls
    )


def test_a_told_hand_may_leave_out_what_is_laid_and_played():
    flags_given = DealFlags(
        "♠Q9 ♦A", revealed=0, shown="♣6 ♦108", shown_hand="♠87 ♥7 ♣10987", played="DK D6 DJ S6 SA ST"
    )
    view = question_from_flags("♥J86 ♦Q97 ♣A", Setting(HEARTS, seat=1), flags_given).view
    assert view.hands == (parse_hand("♠876 ♥7 ♦K108 ♣109876"), parse_hand(HAND), 0)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"trump": None}, "give the trump"),
        ({"turn_up": "S7"}, "makes it ♠"),
        ({"seat": 0}, "not a seat"),
        ({"samples": 0}, "samples must be"),
        ({"top": 0}, "top must be"),
        ({"lay": 5}, "lay must be text"),
        ({"hand": None}, "hand must be text"),
        ({"hand": VIEW}, "its own trump"),
    ],
)
def test_bad_input_is_a_value_error_with_its_cause(settings, cause):
    with pytest.raises(ValueError, match=cause):
        advise(**settings)
