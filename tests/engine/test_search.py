from dataclasses import replace

import numpy as np
import pytest

from analyzer import BadInput
from analyzer.bots.lineup import make_lineup
from analyzer.engine.beliefs import sample_worlds
from analyzer.engine.dealing import deal_batch
from analyzer.engine.policies.weights import load_weights
from analyzer.engine.ratings import rate_bids
from analyzer.engine.rollouts import weigh_choices
from analyzer.engine.search import search_choice
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.batch import force_calls, record_of
from analyzer.game.cards import CLUBS, PACK, suit_cards
from analyzer.game.notation.parsing import parse_card_list, parse_cards
from analyzer.game.record import Record
from analyzer.game.record_json import record_from_json, record_to_json


def played(bot, size, call=None):
    batch = deal_batch(8, 0, size)
    if call:
        force_calls(batch, np.arange(size) % 3, call)
    make_lineup(bot).run(batch)
    return batch


def view_at(row, cards):
    record = replace(record_of(row), play=record_of(row).play[:cards], turn_up=None)
    return record.seen_by(record.turn)


@pytest.mark.parametrize(("bot", "call"), [("learned", None), ("random", DECLARE), ("random", REVEAL)])
def test_every_world_is_a_legal_deal_that_looks_the_same_from_the_seat(bot, call):
    for number, row in enumerate(played(bot, 26, call)):
        view = view_at(row, number)
        weighing = weigh_choices(view, load_weights(), 6, number)
        assert weighing.counts.sum() == 6
        for choice, worlds in zip(weighing.choices, weighing.batch, strict=True):
            for world in worlds:
                record_from_json(record_to_json(record_of(world)))  # refuses a revoke, or a card twice
                assert view_at(world, number) == view
                assert world["play"][number] == choice


def test_the_play_so_far_points_to_the_hidden_bids():
    rows, hits = played("learned", 60), {0: 0.0, 18: 0.0}
    for row in rows[rows["premium"] == PASS]:
        for cards in hits:
            view = view_at(row, cards)
            worlds, other = sample_worlds(view, load_weights(), 40, 1), (view.seat + 1) % 3
            hits[cards] += np.average(
                worlds.deals["bids"][:, other] == row["bids"][other], weights=worlds.counts
            )
    assert hits[18] > 1.8 * hits[0]


def test_a_declare_points_to_a_hand_worth_declaring():
    row = played("learned", 1)[0]
    chances = {}
    for call in (PASS, DECLARE):
        view = replace(record_of(row), calls=(call,), play=()).seen_by(1)
        worlds = sample_worlds(view, load_weights(), 400, 1)
        ratings = rate_bids(worlds.deals, load_weights())["chance"][:, 0, DECLARE]
        chances[call] = np.average(ratings, weights=worlds.counts)
    assert chances[DECLARE] > chances[PASS] + 0.08


def test_the_declarers_last_turn_is_weighed_both_ways():
    view = replace(record_of(played("learned", 1)[0]), calls=(DECLARE, REVEAL, PASS), play=()).seen_by(0)
    weighing = weigh_choices(view, load_weights(), 10, 1)
    assert weighing.choices == [PASS, REVEAL]
    assert [set(worlds["holder"]) for worlds in weighing.batch] == [{1}, {0}]


def test_a_view_that_no_deal_fits_is_refused():
    hand, laid = parse_cards("♠AK ♥AKQJT9876 ♣A"), parse_cards("♥876")
    play = tuple(parse_card_list("CA D6 D7"))  # both are void in clubs, yet eight clubs are unseen
    assert (PACK & ~hand & suit_cards(CLUBS)).bit_count() == 8
    view = Record(CLUBS, (hand, 0, 0), (laid, 0, 0), play=play, premiums=False, seat=0)
    with pytest.raises(BadInput, match="No deal fits"):
        search_choice(view, load_weights(), 10, 0)


def test_search_repeats_itself_and_departs_from_learned():
    first, second = played("search:samples=60,learned,learned", 20), played("learned", 20)
    again = played("search:samples=60,learned,learned", 5)
    assert (again["play"] == first["play"][:5]).all()
    assert (first["play"] != second["play"]).any()
