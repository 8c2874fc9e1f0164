"""How often each suit is trump in a long match under revised rules.

Trump follows from how many bids were made, so it is a Markov chain that depends on the players. Its
stationary distribution is estimated by running many chains side by side, always from the same deals.
"""

from dataclasses import replace

import numpy as np

from analyzer.bots.lineup import Lineup
from analyzer.bots.registry import DEFAULT_BOT, make_bot
from analyzer.bots.search_bot import SearchBot
from analyzer.engine.dealing import deal_batch
from analyzer.engine.rng import draw
from analyzer.game.batch import made_bids
from analyzer.game.cards import HEARTS, SUITS
from analyzer.game.rules import REVISED, Numbers, Rules
from analyzer.game.seats import SEATS

PILOT_SEED = draw(0, -1)  # no seed that a user is likely to give
DEALS_A_CHAIN = 9  # the first is not counted; one deal is enough to forget the trump before it
CHAINS, SLOW_CHAINS = 8000, 50  # the shares are then within about 0.4 and 5 percentage points


def with_trump_mix(rules: Rules, lineup: Lineup) -> Rules:
    """Return the rules for single deals at this table. `learned` stands in for the slow `search`."""
    if rules.base != REVISED:
        return rules
    bots = [make_bot(DEFAULT_BOT) if isinstance(bot, SearchBot) else bot for bot in lineup.bots]
    chains = CHAINS if Lineup(tuple(bots)).is_compiled else SLOW_CHAINS
    trumps: list[Numbers] = [np.full(chains, HEARTS)]
    for number in range(DEALS_A_CHAIN):
        batch = deal_batch(PILOT_SEED, number * chains, chains, rules=rules)
        batch["trump"] = trumps[-1]
        Lineup(tuple(bots[(seat + number) % SEATS] for seat in range(SEATS))).run(batch)
        trumps.append(rules.next_trump(made_bids(batch).sum(axis=1)))
    counts = np.bincount(np.concatenate(trumps[2:]), minlength=SUITS)
    return replace(rules, trump_mix=tuple((counts / counts.sum()).round(4).tolist()))
