"""The trial behind a comparison: single deals, games to a target and uneven matches, under both rules."""

from collections.abc import Iterator, Sequence

import numpy as np

from analyzer.bots.lineup import Lineup
from analyzer.engine.dealing import deal_batch
from analyzer.engine.rng import draw
from analyzer.game.auction import CALLS
from analyzer.game.batch import Batch, made_bids, twice_margins
from analyzer.game.cards import TRUMPS
from analyzer.game.rules import Rules
from analyzer.game.rules_reading import checked_rules
from analyzer.game.seats import SEATS
from analyzer.study.matches.luck_and_skill import FIRST_DEALER
from analyzer.study.matches.playing import PLAYERS, play_matches
from analyzer.study.matches.sums import SHARES_OF_A_WIN, win_shares
from analyzer.study.trials.measuring import Clusters, Sums, paired_sums

GAME_TARGET = 100
MATCH_DEALS = 2  # for each single deal, were every match as long as it can be


def game_of(rules: Rules) -> Rules:
    """Return the rules of a game to a target: their own, or else 100."""
    return checked_rules(rules, target=rules.target or GAME_TARGET)


def compared_sums(
    sides: Sequence[Rules],
    table: Lineup,
    uneven: Sequence[Lineup],
    seed: int,
    deals: int,
    first: int,
    size: int,
) -> Sums:
    """Play some of the single deals, and the same part of the matches, under each side's rules."""
    longest = max(each.most_deals for rules in sides for each in (rules, game_of(rules)))
    a_place = -(-MATCH_DEALS * deals // (SEATS * longest))
    start, end = (-(-a_place * deal // deals) for deal in (first, first + size))
    tallies = []
    for rules in sides:
        table.run(batch := deal_batch(seed, first, size, rules=rules))
        tally = _of_deals(batch)
        if end > start:
            tally |= _of_games(table, game_of(rules), seed, SEATS * start, SEATS * (end - start))
            wins = np.concatenate(list(_uneven_wins(uneven, rules, seed, start, end - start)))
            tally["skill"] = wins, 1, SHARES_OF_A_WIN
        tallies.append(tally)
    return paired_sums(*tallies)


def _of_deals(batch: Batch) -> Clusters:
    """The axes are the deal, the call held, and the trump, where the place after the last is any trump."""
    in_trump = (batch["trump"][:, None] == np.arange(TRUMPS + 1)) | (np.arange(TRUMPS + 1) == TRUMPS)
    premium = batch["premium"][:, None] * (batch["holder"][:, None] == PLAYERS)
    holds = premium[:, :, None] == np.arange(CALLS)
    held, made = (
        hands.sum(axis=1)[:, :, None] * in_trump[:, None]
        for hands in (holds, holds & made_bids(batch)[:, :, None])
    )
    return {
        "trumps": (in_trump, 1, 1),
        "held": (held, SEATS * in_trump[:, None], 1),
        "made": (made, held, 1),
        "margin": (twice_margins(batch), 1, 2),
    }


def _of_games(table: Lineup, rules: Rules, seed: int, first: int, size: int) -> Clusters:
    played = play_matches(table, rules, seed, first, size)
    wins = win_shares(played.totals[played.last])[:, FIRST_DEALER]
    return {"length": (np.bincount(played.match), 1, 1), "dealer": (wins, 1, SHARES_OF_A_WIN)}


def _uneven_wins(
    uneven: Sequence[Lineup], rules: Rules, seed: int, first: int, size: int
) -> Iterator[np.ndarray]:
    """The stronger bot plays from each place in turn, so that dealing first cancels out."""
    for place, lineup in enumerate(uneven):
        played = play_matches(lineup, rules, draw(seed, place), first, size)
        yield win_shares(played.totals[played.last])[:, place]
