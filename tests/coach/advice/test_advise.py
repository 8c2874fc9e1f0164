from dataclasses import replace
from functools import partial

import pytest

import analyzer
from analyzer.ranking.ranker import open_ranker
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
    assert best.made_low == 1 and best.points > 60


def test_options_are_best_first_and_their_figures_agree():
    options = advise(top=12).options
    assert len(options) == 12
    assert [each.margin for each in options] == sorted((each.margin for each in options), reverse=True)
    for each in options:
        assert each.made + each.over + each.under == pytest.approx(1)
        assert each.cost == pytest.approx(options[0].margin - each.margin)
        assert each.samples == 100 and (each.held > 0) == (each.call != "pass")


@pytest.mark.slow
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


@pytest.mark.slow
def test_search_plays_the_finalists_with_little_effort_unless_told():
    with open_ranker("search") as ranker:
        assert ranker.bot.name == "search:samples=20"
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


def test_a_position_may_be_given_as_keywords():
    flags = {"bid_cards": ["SQ", "S9", "DA"], "declared": 1, "shown": "C6 D8 DT", "played": "DK"}
    assert advise(seat=2, **flags).options == analyzer.advise(VIEW, samples=100).options


def test_the_first_call_gets_the_same_figures_as_a_lay_and_as_a_position():
    own = [
        each for each in advise(lay=[f"♥86 ♦7 {call}" for call in ("pass", "declare")]).options if each.own
    ]
    asked = {each.call: each for each in advise(bid_cards="♥86 ♦7").options}
    assert len(own) == 2
    for each in own:
        assert (each.made, each.margin, each.held) == (
            asked[each.call].made,
            asked[each.call].margin,
            asked[each.call].held,
        )


def declares_gains(seat, **settings):
    """A planned declare differs from a pass only in the deals where the earlier seats pass."""
    ask = partial(advise, seat=seat, **settings)
    lays = [f"♠Q9 ♦6 {call}" for call in ("pass", "declare")]
    planned = {each.call: each for each in ask(lay=lays).options if each.own}
    asked = {each.call: each for each in ask(bid_cards="♠Q9 ♦6").options}
    gains = [
        (each["declare"].margin - each["pass"].margin) / each["declare"].held for each in (planned, asked)
    ]
    return *gains, (planned["declare"].margin_se ** 2 + asked["declare"].margin_se ** 2) ** 0.5


@pytest.mark.parametrize("seat", [2, 3])
def test_after_passes_a_declare_gains_just_what_it_did_when_the_cards_were_laid(seat):
    planned, asked, _ = declares_gains(seat)
    assert planned == pytest.approx(asked)


@pytest.mark.slow
@pytest.mark.parametrize("seat", [2, 3])
def test_against_a_named_bot_a_later_call_agrees_with_the_lay_within_error(seat):
    planned, asked, error = declares_gains(seat, samples=3000, opponents="learned")
    assert planned == pytest.approx(asked, abs=4 * error)


def test_a_call_after_passes_is_ranked_even_if_no_sample_of_the_bid_had_those_passes():
    for seed in range(20):
        assert len(advise(seat=3, bid_cards="♠Q9 ♦6", samples=1, seed=seed).options) == 3


def test_the_players_own_card_is_marked_even_outside_the_top():
    options = analyzer.advise(VIEW, samples=100).options
    marked = analyzer.advise(VIEW, samples=100, top=1, card=options[-1].card).options
    assert marked == [options[0], replace(options[-1], own=True)]


@pytest.mark.parametrize(
    ("level", "bot"), [("advanced", "learned"), ("上級", "learned"), ("Expert", "search:samples=20")]
)
def test_opponents_may_be_named_by_level(level, bot):
    with open_ranker(opponents=level) as ranker:
        assert ranker.opponents.name == bot


def test_a_reveal_that_only_beats_weak_opponents_is_said_so_in_the_headline():
    (line,) = advise(opponents="heuristic", samples=300).to_json()
    change = line["stronger_opponents"][0]
    assert (line["options"][0]["call"], change["level"]) == ("reveal", "advanced")
    assert change["call"] != "reveal" and change["replaced_made"] < line["options"][0]["made"] - 0.3
    assert "; against advanced players, " in line["headline"]
    assert "heuristic" in line["assumptions"][-1]


def test_far_behind_in_the_last_deal_the_advice_is_to_gamble():
    """Seat 1 is 70 behind, so only a reveal can win, although it loses margin."""
    options = advise(scores="100,170,170", deals_left=1, lay="♠Q9 ♦A pass", samples=300).options
    best, passed = options[0], next(each for each in options if each.own)
    assert (best.call, passed.win, passed.close) == ("reveal", 0, False)
    assert passed.win_cost == best.win > 0 > passed.cost
    assert not any(each.win for each in options if each.call != "reveal")


def test_a_match_already_won_is_played_for_margin():
    options = advise(scores=[500, 0, 0], deals_left=1).options
    assert {(each.win, each.close) for each in options} == {(1, True)}
    assert [each.margin for each in options] == sorted((each.margin for each in options), reverse=True)


@pytest.mark.parametrize(
    ("scores", "left", "words"),
    [
        ("180,100,100", 1, "over 99%"),
        ("300,0,0", 5, "over 99%"),
        ("200,100,100", 1, "100%"),
        ("0,300,0", 3, "0%"),
    ],
)
def test_a_match_is_won_100_or_0_times_in_100_only_where_no_points_can_change_it(scores, left, words):
    (line,) = advise(scores=scores, deals_left=left, samples=300).to_json()
    assert line["headline"].endswith(f"you win the match {words} of the time.")
    usual = advise(samples=300).options[0]
    assert (line["options"][0]["bid_cards"], line["options"][0]["call"]) == (usual.bid_cards, usual.call)


def test_the_certain_card_is_said_to_be_so_and_no_estimate_is_written_as_exact():
    hand = "SA SQ S6 HJ HT DA DJ D7 CQ CJ CT C7"
    played = "CK C8 CT, CA C6 CJ, DQ D8 DA, HJ HQ H6, DK D6 SQ, S8 SK SA, S6 D9 H9, H7"
    (line,) = advise(hand, trump="H", seat=3, bid_cards="HT DJ D7", played=played, samples=200).to_json()
    assert [(each["card"], each["certain"]) for each in line["options"]] == [("CQ", True), ("C7", False)]
    assert line["headline"] == "Play ♣Q: your bid is then certain."
    assert "After ♣7 it can be lost." in line["reasons"]
    assert "100%" not in " ".join(line["reasons"])
    assert "certain" not in advise().to_json()[0]["options"][0]


def test_without_a_score_there_is_no_chance_of_winning():
    advice = advise()
    assert advice.options[0].win is None and "win" not in advice.to_json()[0]["options"][0]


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
        ({"scores": "1,2", "deals_left": 1}, "three totals"),
        ({"scores": "1,2,100", "to": 100}, "already over"),
        ({"scores": "1,2,3", "to": 100, "seat": None}, "which seat is yours"),
        ({"card": "SA"}, "not time to play"),
    ],
)
def test_bad_input_is_a_value_error_with_its_cause(settings, cause):
    with pytest.raises(ValueError, match=cause):
        advise(**settings)


@pytest.mark.parametrize("seat", [1, 2, 3])
def test_a_call_with_the_higher_of_touching_cards_laid_is_explained_with_those_cards(seat):
    ask = partial(analyzer.advise, "SA SK SQ HA HK HQ DA DK D7 D6 C7 C6", trump="S", seat=seat, samples=300)
    (higher,), (lower,) = (ask(bid_cards=cards).to_json() for cards in ("HK DK C7", "HQ DK C6"))
    assert higher["plan"]["needs"] == 5
    assert higher["example"]["better"]["bid_cards"][seat - 1] == ["HK", "DK", "C7"]
    assert [each["margin"] for each in higher["options"]] == [each["margin"] for each in lower["options"]]
    assert higher["options"][0]["samples"] == higher["options"][0]["effective_samples"] <= 300
