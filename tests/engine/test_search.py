from dataclasses import replace

import numpy as np
import pytest

from analyzer.bots.lineup import make_lineup
from analyzer.bots.registry import make_bot
from analyzer.bots.search_bot import SearchBot
from analyzer.common.statistics import paired_difference
from analyzer.engine.dealing import deal_batch
from analyzer.engine.playout import bid_batch, learned_table
from analyzer.engine.policies.network import FORMAT, copy_weights
from analyzer.engine.policies.weights import load_weights
from analyzer.game.auction import PASS, REVEAL
from analyzer.game.batch import record_of, twice_margins
from analyzer.game.cards import SPADES
from analyzer.game.notation.parsing import parse_cards
from analyzer.game.record import Record
from tests.positions import played, view_at


def test_search_repeats_itself():
    first, again = (played("search:samples=20,learned,learned", size) for size in (4, 2))
    assert (again["play"] == first["play"][:2]).all()


@pytest.mark.slow
def test_search_plays_better_than_learned():
    searching, usual = (played(f"{bot},learned,learned", 300) for bot in ("search:samples=60", "learned"))
    gain = paired_difference(twice_margins(searching)[:, 0], twice_margins(usual)[:, 0])
    assert gain.value > 1.5 * gain.se


def test_hidden_cards_in_the_record_change_nothing():
    bot = make_bot("search:samples=20")
    for place, row in enumerate(played("learned", 8), start=8):
        whole = replace(record_of(row), play=record_of(row).play[:place])
        assert bot.choose(whole, 1) == bot.choose(view_at(row, place), 1)


def test_a_certain_99_is_bid_and_revealed():
    weights = copy_weights(load_weights())
    weights["format"] = FORMAT
    bot, laid = SearchBot("search", weights, 20), parse_cards("♣876")
    view = Record(SPADES, (parse_cards("♠AKQJT9876 ♣876"), 0, 0), seat=0)
    assert bot.choose(view, 1) == laid
    assert bot.choose(view.after(laid), 1) == REVEAL


def test_a_seat_that_needs_a_big_score_reveals_where_margin_would_pass():
    by_margin = make_bot("search:samples=200")
    desperate = by_margin.with_utility(lambda deals, seat: 100.0 * (deals["points"][..., seat] > 70))
    rows = played("learned", 6, PASS)
    views = [replace(record_of(row, played=False), calls=(), force=None).seen_by(0) for row in rows]
    reveals = [sum(bot.choose(view, 1) == REVEAL for view in views) for bot in (by_margin, desperate)]
    assert reveals[0] <= 2 < 4 <= reveals[1]


def test_search_declares_more_often_the_more_of_its_opponents_are_weaker():
    bot, calls = make_bot("search:samples=100"), []
    for others in ([bot, bot], [bot, "learned"], ["learned", "learned"]):
        deals = deal_batch(1, 0, 400)
        bid_batch(deals, learned_table(bot.search.weights))
        usual, deals["laid"][:, 0], deals["intent"][:, 1:] = deals["calls"][:, 0].copy(), 0, PASS
        make_lineup([bot, *others]).bid(deals)
        calls.append(np.count_nonzero(deals["calls"][:, 0]))
    assert 0 < calls[0] <= np.count_nonzero(usual) < calls[1] < calls[2]


def test_the_stand_in_calls_about_as_search_does():
    bot = make_bot("search:samples=100")
    own, stand_in, usual = (deal_batch(1, 0, 400) for _ in range(3))
    bid_batch(stand_in, learned_table(bot.against(2).stand_in_weights))
    bid_batch(usual, learned_table(bot.search.weights))
    make_lineup([bot, "learned", "learned"]).bid(own)
    calls, stand_in_calls, usual_calls = (deals["calls"][:, 0] for deals in (own, stand_in, usual))
    assert (calls != stand_in_calls).sum() < (calls != usual_calls).sum() / 2


def test_a_utility_steers_the_cards():
    contrary = make_bot("search:samples=30").with_utility(
        lambda deals, seat: -1.0 * deals["points"][..., seat]
    )
    losing, usual = (played([bot, "learned", "learned"], 40, PASS) for bot in (contrary, "learned"))
    assert np.mean(losing["points"][:, 0]) < np.mean(usual["points"][:, 0]) - 5
