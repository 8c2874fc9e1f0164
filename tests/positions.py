"""Played deals, and views of them, for the tests of the sampler and of search."""

from dataclasses import replace

import numpy as np

from analyzer.bots.lineup import make_lineup
from analyzer.engine.dealing import deal_batch
from analyzer.game.batch import force_calls, record_of


def played(bot, size, call=None, seed=8):
    batch = deal_batch(seed, 0, size)
    if call is not None:
        force_calls(batch, np.arange(size) % 3, call)
    make_lineup(bot).run(batch)
    return batch


def view_at(row, cards):
    record = replace(record_of(row), play=record_of(row).play[:cards], turn_up=None)
    return record.seen_by(record.turn)
