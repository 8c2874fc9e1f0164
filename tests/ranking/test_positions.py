from collections import Counter
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from analyzer import BadInput
from analyzer.bots.lineup import Lineup, make_lineup
from analyzer.bots.registry import CompiledBot, make_bot
from analyzer.common.statistics import clustered_mean, mean_of
from analyzer.engine import beliefs
from analyzer.engine.dealing import deal_around
from analyzer.engine.policies.dispatch import LEARNED, Policy
from analyzer.engine.policies.network import copy_weights
from analyzer.engine.policies.weights import load_weights
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.batch import made_bids, record_of
from analyzer.game.cards import CLUBS, DIAMONDS, PACK, bid_of, cards_in, suit_cards, suit_of
from analyzer.game.deal import still_held
from analyzer.game.forgotten import ANY_FORGOTTEN, forgotten_card
from analyzer.game.history import tricks_of
from analyzer.game.notation.parsing import parse_card_list, parse_cards
from analyzer.game.play import BidView, legal_cards
from analyzer.game.record import Record
from analyzer.game.record_checks import check_record
from analyzer.game.record_json import record_from_json, record_to_json
from analyzer.game.rules import Rules
from analyzer.game.scoring import CLASSIC_SCORING
from analyzer.ranking import positions
from analyzer.ranking.positions import sample_deals, try_position
from tests.positions import played, view_at


def subsets(cards, size):
    return [sum(chosen) for chosen in combinations([1 << card for card in cards_in(cards)], size)]


def whole_deals(view):
    """Every way to share out the unseen cards, as the three hands."""
    known = [
        hand | laid | shown
        for hand, laid, shown in zip(view.hands, view.laid, view.deal.table.memory.played_by, strict=True)
    ]
    unseen, first, second = PACK & ~sum(known), (view.turn + 1) % 3, (view.turn + 2) % 3
    for share in subsets(unseen, 12 - known[first].bit_count()):
        hands = list(known)
        hands[first], hands[second] = known[first] | share, known[second] | unseen & ~share
        yield tuple(hands)


def random_posterior(view):
    """Of the opponents' hands and bids, if they lay any three cards and play any legal card."""
    steps = [replace(view, play=view.play[:place]).deal for place in range(len(view.play))]
    others, posterior = [seat for seat in range(3) if seat != view.turn], Counter()

    def chance(seat, hand, laid):
        product = 1.0
        for deal, card in zip(steps, view.play, strict=True):
            if deal.table.turn == seat:
                held = still_held(deal._replace(hands=(hand,) * 3, laid=(laid,) * 3), seat)
                legal = legal_cards(held, deal.table.trick)
                product *= (legal >> card & 1) / legal.bit_count()
        return product

    for hands in whole_deals(view):
        first, second = (
            {
                laid: chance(seat, hands[seat], laid)
                for laid in subsets(view.laid[seat] or hands[seat] & ~view.deal.table.played, 3)
            }
            for seat in others
        )
        for laid, likelihood in first.items():
            posterior[hands, bid_of(laid)] += likelihood * sum(second.values())
    return posterior, others[0]


def distance(sample, posterior, seat):
    """The total variation distance between the sample and a posterior over hands and the seat's bid."""
    drawn, total = Counter(), sum(posterior.values())
    for row, count in zip(*sample, strict=True):
        drawn[tuple(row["hands"].tolist()), int(row["bids"][seat])] += count / sample.counts.sum()
    return sum(abs(drawn[key] - posterior[key] / total) for key in {*drawn, *posterior}) / 2


def made_rate(trials, seat):
    return clustered_mean(made_bids(trials.deals[0])[:, seat] * trials.weights, trials.weights)


def agree(first, second):
    return abs(first.value - second.value) <= 3.5 * np.hypot(first.se, second.se)


@pytest.mark.slow
@pytest.mark.parametrize(("call", "number"), [(PASS, 0), (PASS, 1), (DECLARE, 2), (REVEAL, 1)])
def test_the_sample_matches_the_exact_posterior_against_random(call, number):
    view = view_at(played("random", 3, call)[number], 23)
    sample, _ = sample_deals(view, make_lineup("random"), 30_000, 1, jobs=1)
    assert distance(sample, *random_posterior(view)) < 0.04


@pytest.mark.slow
@pytest.mark.parametrize("bots", ["learned", "heuristic,learned,heuristic:early=no"])
def test_with_no_floor_the_sample_is_the_deals_in_which_the_bots_do_as_was_seen(bots, monkeypatch):
    monkeypatch.setattr(beliefs, "HIGHEST_FLOOR", 1e-9)
    monkeypatch.setattr(positions, "FEW_CARDS_PLAYED", 9)
    lineup, uncertain = make_lineup(bots), 0
    for row in played(bots, 2, PASS):
        view = view_at(row, 9)
        hands = list(whole_deals(view))
        deals = row[None].repeat(len(hands))
        deals["hands"], deals["laid"] = hands, 0
        lineup.run(deals)  # the viewer sees the same in every deal that fits, and so does the same
        fits = (deals["play"][:, :9] == view.play).all(axis=1)
        seat = (view.turn + 1) % 3
        posterior = Counter((tuple(each["hands"].tolist()), int(each["bids"][seat])) for each in deals[fits])
        sample, _ = sample_deals(view, lineup, 10_000, 1, jobs=1)
        noise = np.sqrt(len(posterior) / beliefs.effective_size(sample.counts))
        assert distance(sample, posterior, seat) < noise
        uncertain += len(posterior) > 1 and noise < 0.5
    assert uncertain


@pytest.mark.parametrize(("bot", "call"), [("learned", None), ("random", DECLARE), ("random", REVEAL)])
@pytest.mark.slow
def test_every_sampled_deal_is_legal_and_looks_the_same_from_the_seat(bot, call):
    for row, place in zip(played(bot, 7, call), range(0, 26, 4), strict=True):
        view = view_at(row, place)
        trials = try_position(view, make_lineup("learned"), 6, jobs=1)
        assert trials.weights.sum() == 6
        for choice, deals in zip(trials.choices, trials.deals, strict=True):
            for deal in deals:
                record_from_json(record_to_json(record_of(deal)))  # refuses a revoke, or a card twice
                assert view_at(deal, place) == view
                assert deal["play"][place] == choice


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["learned", "heuristic", "random", "learned:noise=2"])
def test_the_first_lead_agrees_with_simulated_deals(bot):
    lineup, batch = make_lineup(bot), played(bot, 12)
    for row in batch[batch["premium"] == PASS][:3]:
        view = view_at(row, 0)
        deals = deal_around(1, 0, 5000, BidView(view.hands[0], view.trump, 0, True, CLASSIC_SCORING))
        deals["laid"][:, 0], deals["intent"][:, 0], deals["play"][:, 0] = view.laid[0], PASS, row["play"][0]
        lineup.bid(deals)
        deals = deals[deals["premium"] == PASS]
        lineup.play(deals, 1)
        trials = try_position(view, lineup, 4000, choices=[int(row["play"][0])], jobs=1)
        assert agree(made_rate(trials, 0), mean_of(made_bids(deals)[:, 0]))


@pytest.mark.slow
def test_a_function_that_defers_agrees_with_the_default_bot():
    for row, place in zip(played("learned", 3), (1, 8, 19), strict=True):
        view, card = view_at(row, place), [int(row["play"][place])]
        usual = try_position(view, make_lineup("learned"), 1000, choices=card, jobs=1)
        deferring = try_position(view, make_lineup(lambda view: None), 150, 1, choices=card, jobs=1)
        assert agree(made_rate(usual, view.turn), made_rate(deferring, view.turn))


def test_a_function_is_asked_for_its_own_bid_cards():
    def lays_diamonds_first(view):
        return (
            sorted(view["held"], key=lambda card: card[0] != "D")[:3] if view["due"] == "bid_cards" else None
        )

    view = view_at(played("random", 1, PASS)[0], 0)
    (deals, _), stand_ins = sample_deals(view, make_lineup(lays_diamonds_first), 50, 1, jobs=1)
    diamonds = np.bitwise_count(deals["hands"][:, 1:] & suit_cards(DIAMONDS))
    assert (np.bitwise_count(deals["laid"][:, 1:] & suit_cards(DIAMONDS)) == diamonds.clip(0, 3)).all()
    assert not stand_ins


def test_each_seat_lays_by_its_own_weights():
    weights = copy_weights(load_weights())
    weights["screening_heads"] *= -1
    lineup = Lineup(
        (make_bot("learned"), make_bot("learned"), CompiledBot("other", Policy(LEARNED, weights)))
    )
    (deals, _), _ = sample_deals(view_at(played("learned", 1, PASS)[0], 0), lineup, 100, 1, jobs=1)
    for table, same in ((lineup, True), (make_lineup("learned"), False)):
        again = deals.copy()
        again["laid"][:, 1:] = 0
        table.bid(again)
        assert (again["laid"] == deals["laid"]).all() == same


def test_learned_stands_in_for_search_and_the_result_says_so():
    view = view_at(played("learned", 1, PASS)[0], 0)
    _, stand_ins = sample_deals(view, make_lineup("learned,search:samples=5,heuristic"), 10, 1, jobs=1)
    assert stand_ins == {1: "learned"}


def test_the_deals_depend_on_neither_the_jobs_nor_the_choices():
    view, lineup = view_at(played("learned", 1, PASS)[0], 7), make_lineup("learned")
    every = try_position(view, lineup, 300, jobs=1)
    last = try_position(view, lineup, 300, choices=every.choices[-1:], jobs=2)
    assert (every.deals[-1] == last.deals[0]).all()
    assert (every.weights == last.weights).all()
    assert 1 < every.effective_samples <= 300


def test_the_declarers_last_turn_is_tried_both_ways():
    view = replace(record_of(played("learned", 1)[0]), calls=(DECLARE, REVEAL, PASS), play=()).seen_by(0)
    trials = try_position(view, make_lineup("learned"), 10, jobs=1)
    assert trials.choices == [PASS, REVEAL]
    assert [set(deals["holder"]) for deals in trials.deals] == [{1}, {0}]


def test_a_view_that_no_deal_fits_is_refused():
    hand, laid = parse_cards("♠AK ♥AKQJT9876 ♣A"), parse_cards("♥876")
    play = tuple(parse_card_list("CA D6 D7"))  # both are void in clubs, yet eight clubs are unseen
    view = Record(CLUBS, (hand, 0, 0), (laid, 0, 0), play=play, rules=Rules(premiums=False), seat=0)
    with pytest.raises(BadInput, match="No deal fits"):
        try_position(view, make_lineup("learned"), 10, jobs=1)


def forgetting(view, places, suit_too=False):
    play = [
        (ANY_FORGOTTEN if suit_too else forgotten_card(suit_of(card))) if place in places else card
        for place, card in enumerate(view.play)
    ]
    return check_record(replace(view, play=tuple(play)))


def forgettable(view):
    """The places of the opponents' cards that were neither led nor won."""
    return [
        3 * number + place
        for number, trick in enumerate(tricks_of(view))
        for place, move in enumerate(trick.moves)
        if place and move.seat not in (view.seat, trick.winner) and trick.winner >= 0
    ]


@pytest.mark.slow
@pytest.mark.parametrize(("call", "suit_too"), [(PASS, False), (PASS, True), (DECLARE, True), (REVEAL, True)])
def test_a_forgotten_card_is_sampled_by_its_exact_posterior(call, suit_too):
    view = view_at(played("random", 3, call)[2], 24)
    place = forgettable(view)[1]
    partial, posterior = forgetting(view, [place], suit_too), Counter()
    for card in cards_in(partial.forgotten[place]):
        each, seat = random_posterior(replace(view, play=(*view.play[:place], card, *view.play[place + 1 :])))
        posterior.update(each)
    sample, _ = sample_deals(partial, make_lineup("random"), 30_000, 1, jobs=1)
    assert distance(sample, posterior, seat) < 0.05


@pytest.mark.slow
@pytest.mark.parametrize("call", [PASS, DECLARE, REVEAL])
def test_with_every_losing_card_forgotten_the_sampled_deals_are_legal_and_have_the_same_winners(call):
    for number, row in enumerate(played("random", 4, call)):
        view = view_at(row, 6 * number + 7)
        partial = forgetting(view, forgettable(view), suit_too=number % 2)
        assert all(
            not cards or cards >> card & 1 for cards, card in zip(partial.forgotten, view.play, strict=False)
        )
        for deal in try_position(partial, make_lineup("random"), 10, jobs=1).deals[0]:
            check_record(record_of(deal))
            winners = [trick.winner for trick in tricks_of(view_at(deal, len(view.play)))]
            assert winners == [trick.winner for trick in tricks_of(view)]


@pytest.mark.slow
@pytest.mark.parametrize("cards", [8, 17])
def test_the_pool_does_not_collapse_in_mid_deal(cards):
    views = [view_at(row, cards) for row in played("learned", 3)]
    views += [forgetting(view, forgettable(view)[:2]) for view in views]
    sizes = [try_position(view, make_lineup("learned"), 1500, jobs=1).effective_samples for view in views]
    assert min(sizes) > 30
