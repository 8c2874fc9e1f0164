"""Makes `search` play to win the match, and not for the margin of one deal."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from analyzer.bots.base import Bot
from analyzer.bots.search_bot import SearchBot
from analyzer.game.match_score import MatchScore
from analyzer.game.seats import SEATS
from analyzer.ranking.win_chance import simulated_points, win_utility

TYPICAL_DEALS = 500
LEAST_STAKE = 0.01  # the standard deviation of the chance of winning below which the deal cannot matter
AS_GOOD_AS_MARGIN = 0.95  # a correlation between that chance and margin, usual in the first few deals
MARGIN_SHARE = 0.02  # enough to choose by margin among choices that are equal for the match


def playing_to_score(bot: Bot, score: MatchScore, seat: int, premiums: bool) -> Bot:
    """Return the bot set to maximise the seat's chance of winning the match, for the deal at this score.

    The bot is returned unchanged if it does not search, if the match is all but decided, or if playing for
    margin comes to the same thing. The chance is rescaled to the spread of margin, which is the unit of the
    search's thresholds.
    """
    if not isinstance(bot, SearchBot):
        return bot
    chance, typical = win_utility(score, seat, premiums), simulated_points(premiums, 0)[:TYPICAL_DEALS]
    chances, margins = chance(typical), _margin(typical, seat)
    if chances.std() < LEAST_STAKE or np.corrcoef(chances, margins)[0, 1] > AS_GOOD_AS_MARGIN:
        return bot
    scale = round(float(margins.std() / chances.std()))
    return bot.with_utility(lambda points, _: scale * chance(points) + MARGIN_SHARE * _margin(points, seat))


def _margin(points: NDArray[Any], seat: int) -> NDArray[np.float64]:
    return (SEATS * points[..., seat].astype(float) - points.sum(axis=-1)) / 2
