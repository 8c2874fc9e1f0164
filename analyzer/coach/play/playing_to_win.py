"""Makes `search` play to win the match, and not for the margin of one deal."""

import numpy as np

from analyzer.bots.base import Bot
from analyzer.bots.search_bot import SearchBot
from analyzer.game.match_score import MatchScore
from analyzer.game.rules import Rules
from analyzer.ranking.outcomes import margins_of
from analyzer.ranking.win_chance import simulated_deals, win_utility

TYPICAL_DEALS = 500
LEAST_STAKE = 0.01  # the standard deviation of the chance of winning below which the deal cannot matter
AS_GOOD_AS_MARGIN = 0.95  # a correlation between that chance and margin, usual in the first few deals
MARGIN_SHARE = 0.02  # enough to choose by margin among choices that are equal for the match


def playing_to_score(bot: Bot, score: MatchScore, seat: int, rules: Rules) -> Bot:
    """Return the bot set to maximise the seat's chance of winning the match, for the deal at this score.

    The bot is returned unchanged if it does not search, if the match is all but decided, or if playing for
    margin comes to the same thing. The chance is rescaled to the spread of margin, which is the unit of the
    search's thresholds.
    """
    if not isinstance(bot, SearchBot):
        return bot
    chance, typical = win_utility(score, seat, rules), simulated_deals(rules, 0)[:, :TYPICAL_DEALS].ravel()
    chances, margins = chance(typical), margins_of(typical["points"], seat)
    if chances.std() < LEAST_STAKE or np.corrcoef(chances, margins)[0, 1] > AS_GOOD_AS_MARGIN:
        return bot
    scale = max(round(float(margins.std() / chances.std())), 1)
    return bot.with_utility(
        lambda deals, _: scale * chance(deals) + MARGIN_SHARE * margins_of(deals["points"], seat)
    )
