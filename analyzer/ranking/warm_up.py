"""A few cheap decisions that load or compile every kernel, so that nobody waits for one in mid-deal."""

from collections.abc import Iterable
from dataclasses import replace

from analyzer.bots.levels import LEVELS
from analyzer.bots.lineup import make_lineup
from analyzer.bots.registry import DEFAULT_BOT, make_bot
from analyzer.engine.dealing import deal_batch
from analyzer.game.auction import REVEAL
from analyzer.game.batch import force_calls, record_of
from analyzer.game.history import moments_of
from analyzer.ranking.ranker import Ranker

SAMPLES = 4


def warm_up(levels: Iterable[str] = ()) -> None:
    """Rank a revealer's bid, call and lead, and have the bots of these levels choose them."""
    batch = deal_batch(0, 0, 1)
    force_calls(batch, 0, REVEAL)
    make_lineup(DEFAULT_BOT).run(batch)
    names = {LEVELS[level].kind for level in levels}
    bots = [make_bot(f"{name}:samples={SAMPLES}" if name == "search" else name) for name in names]
    for before, _ in moments_of(replace(record_of(batch[0]), force=None), 0)[:3]:
        Ranker(samples=SAMPLES, jobs=1).rank(before.seen_by(0))
        for bot in bots:
            bot.choose(before.seen_by(0), rng_key=0)
