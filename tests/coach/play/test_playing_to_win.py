import pytest

from analyzer.bots.registry import make_bot
from analyzer.coach.play.playing_to_win import playing_to_score
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.cards import HEARTS
from analyzer.game.match_score import MatchScore
from analyzer.game.record import Record
from analyzer.game.rules import CLASSIC_RULES
from tests.tabletop import cards

# The dealer's hand is too doubtful for a premium, if only margin counts.
VIEW = Record(HEARTS, (0, 0, cards("SK98 HJ86 DQ976 CQ7")), (0, 0, cards("S9 D97")), (PASS, PASS), seat=2)


@pytest.mark.slow
@pytest.mark.parametrize(("totals", "calls"), [((0, 45, 0), {DECLARE, REVEAL}), ((0, 0, 25), {PASS})])
def test_in_the_last_deal_a_bot_gambles_only_from_behind(totals, calls):
    bot = make_bot("search:samples=400")
    assert bot.choose(VIEW, 1) == PASS
    assert playing_to_score(bot, MatchScore(totals, deals_left=1), 2, CLASSIC_RULES).choose(VIEW, 1) in calls


@pytest.mark.parametrize(
    ("name", "score"),
    [
        ("search", MatchScore((0, 0, 0), deals_left=9)),
        ("search", MatchScore((500, 0, 0), deals_left=1)),
        ("learned", MatchScore((0, 45, 0), deals_left=1)),
    ],
)
def test_a_bot_is_left_alone_where_the_score_cannot_help_it(name, score):
    bot = make_bot(name)
    assert playing_to_score(bot, score, 2, CLASSIC_RULES) is bot
