import numpy as np
import pytest

from analyzer.bots.lineup import make_lineup
from analyzer.common.errors import BadInput
from analyzer.engine.dealing import deal_batch
from analyzer.game.match_score import MatchScore, checked_match_score, score_before
from analyzer.game.rules import CLASSIC_RULES
from analyzer.game.rules_reading import checked_rules
from analyzer.ranking.outcomes import OUTCOME
from analyzer.ranking.win_chance import simulated_deals, win_utility
from analyzer.study.matches.playing import play_matches


def scored(points, makers=0):
    deals = np.zeros(np.shape(points)[:-1], OUTCOME)
    deals["points"], deals["bids"] = points, np.arange(3) >= makers
    return deals


@pytest.mark.parametrize("makers", range(4))
def test_under_revised_rules_the_last_deal_has_the_trump_that_this_one_sets(makers):
    rules, ahead = checked_rules("revised"), [3, 48, 3]
    last = deal_batch(9, 0, 20_000, trump=makers, rules=rules)
    make_lineup("learned").run(last)
    final = last["points"][:, [2, 0, 1]] + ahead
    best = final == final.max(axis=1, keepdims=True)
    chance = win_utility(MatchScore((0, 0, 0), 2), 1, rules)(scored(ahead, makers))
    assert chance == pytest.approx((best[:, 1] / best.sum(axis=1)).mean(), abs=0.012)


@pytest.mark.parametrize("ending", [{"deals_left": 1}, {"target": 90}])
def test_a_deal_that_ends_the_match_is_won_lost_or_shared(ending):
    points = scored([[64, 3, 2], [34, 3, 2], [38, 3, 2], [38, 3, 33]])
    chances = [win_utility(MatchScore((54, 89, 59), **ending), seat)(points) for seat in range(3)]
    assert np.transpose(chances).tolist() == [[1, 0, 0], [0, 1, 0], [0.5, 0.5, 0], [1 / 3] * 3]


def test_the_deal_passes_clockwise():
    """Seat 1 deals next, seat 2 leads, and seat 3 sits second."""
    final = simulated_deals(CLASSIC_RULES, 0)["points"][0][:, [2, 0, 1]] + [13, 3, 8]
    best = final == final.max(axis=1, keepdims=True)
    exact = (best / best.sum(axis=1, keepdims=True)).mean(axis=0)
    chances = [win_utility(MatchScore((10, 0, 5), 2), seat)(scored([3, 3, 3])) for seat in range(3)]
    assert chances == pytest.approx(exact, abs=0.012)


@pytest.mark.parametrize("ending", [{"deals_left": 6}, {"target": 150}])
def test_chances_sum_to_one_and_follow_the_seed(ending):
    score, points = MatchScore((40, 75, 10), **ending), scored([[[63, 3, 3], [3, 3, 3], [3, 63, 3]]])
    chances = np.array([win_utility(score, seat)(points) for seat in range(3)])
    assert chances.shape == (3, 1, 3) and chances.sum(axis=0) == pytest.approx(np.ones((1, 3)))
    assert chances[0, 0, 0] > chances[0, 0, 1] > chances[0, 0, 2]
    other = win_utility(score, 0, seed=1)(points)
    assert other == pytest.approx(chances[0], abs=0.03) and (other != chances[0]).any()


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [
        checked_rules(length=4),
        checked_rules(target=100),
        checked_rules({"base": "revised", "trick": 5, "to": 150}),
    ],
)
def test_the_promised_chance_is_what_happens_in_played_matches(rules):
    played = play_matches(make_lineup("learned"), rules, 5, 0, 6000)
    final = played.totals[np.cumsum(np.bincount(played.match)) - 1]
    best = final == final.max(axis=1, keepdims=True)
    won = (best / best.sum(axis=1, keepdims=True))[:, 0]
    promised = win_utility(score_before(rules, 0, [0, 0, 0]), 0, rules)(played.deals[played.number == 0])
    for band in np.array_split(np.argsort(promised, kind="stable"), 4):
        assert won[band].mean() == pytest.approx(promised[band].mean(), abs=0.045)
    assert promised.std() > 0.15


def test_the_score_before_a_deal_is_in_its_seat_order():
    assert score_before(checked_rules(), 7, [10, 20, 30]) == MatchScore((20, 30, 10), deals_left=2)
    assert score_before(checked_rules(target=100), 2, [10, 20, 30]) == MatchScore((30, 10, 20), target=100)


@pytest.mark.parametrize("scores", ["120,85,0", "120, 85, 0", "１２０、８５、０", "120 85 0", (120, 85, 0)])
def test_scores_as_people_type_them(scores):
    assert checked_match_score(scores, "2") == MatchScore((120, 85, 0), deals_left=2)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        *(
            ((scores, 1), "three totals")
            for scores in ("1,2", "1,2,3,4", "1,,3", "1,2,x", "1,-2,3", "1.5,2,3", 7, [1, 2, True], "")
        ),
        (("1,2,3",), "how the match ends"),
        (("1,2,3", 2, 100), "how the match ends"),
        ((None, 2), "need --scores"),
        (("1,2,3", 0), "already over"),
        (("1,100,3", None, 100), "already over: seat 2"),
        (("1,2,3", 1001), "--deals-left"),
    ],
)
def test_bad_scores_are_refused(given, cause):
    with pytest.raises(BadInput, match=cause):
        checked_match_score(*given)
