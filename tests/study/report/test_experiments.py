from dataclasses import replace

import numpy as np
import pytest

from analyzer.bots.lineup import Lineup
from analyzer.conditions.measures import bids_of
from analyzer.engine.dealing import deal_batch
from analyzer.game.auction import DECLARE, REVEAL
from analyzer.game.cards import NO_TRUMP, bid_of, cards_in, suit_of
from analyzer.study.report.data_file import data_bytes
from analyzer.study.report.experiments.plain_deals import led_and_won, nth_card
from analyzer.study.report.runner import measure
from analyzer.study.simulation.simulate import simulate
from analyzer.study.trials.choice_trials import all_lays
from analyzer.study.trials.measuring import mean
from tests.tabletop import played_batch


@pytest.fixture(scope="module")
def evidence():
    return measure(6000, seed=3, jobs=1)


@pytest.mark.slow
def test_jobs_and_chunks_change_nothing(evidence, monkeypatch):
    monkeypatch.setattr(Lineup, "chunk_size", 97)
    assert data_bytes(measure(6000, seed=3, jobs=3)) == data_bytes(evidence)


@pytest.mark.slow
def test_an_experiment_alone_gives_what_it_gives_among_all(evidence):
    alone = measure(6000, seed=3, only=["calls"])
    assert data_bytes(alone) == data_bytes(replace(evidence, experiments={"calls": evidence["calls"]}))


@pytest.mark.slow
def test_the_large_run_is_what_simulate_plays(evidence):
    assert evidence["plain"]["tallies"] == simulate(6000, seed=3).tallies


@pytest.mark.slow
def test_choosing_gains_and_revealing_blindly_loses(evidence):
    gain = evidence["calls"]["gain"]
    assert mean(gain[REVEAL]).side_of() == -1
    assert mean(evidence["calls"]["chosen_gain"][DECLARE]).value > mean(gain[DECLARE]).high


def test_progress_only_rises_and_ends_full():
    seen = []
    measure(1000, seed=1, only=["plain", "calls"], progress=lambda done, total: seen.append(done / total))
    assert seen == sorted(seen) and seen[-1] == 1


def test_only_the_bot_that_was_measured_gets_rates_among_experts():
    assert measure(1, bot="heuristic", only=["plain"]).expert_shift is None


def test_each_place_in_a_hand_gives_its_card():
    hands = deal_batch(1, 0, 48)["hands"][:, 0]
    places = np.arange(48) % 12
    assert nth_card(hands, places).tolist() == [
        cards_in(int(h))[p] for h, p in zip(hands, places, strict=True)
    ]


def test_a_led_card_wins_when_its_holder_leads_next():
    batch = played_batch(300)
    assert (batch["trump"] == NO_TRUMP).any()
    first, next_lead = (batch["play"][:, place].astype(np.int64) for place in (0, 3))
    led, won = led_and_won(batch, first)
    assert led.all() and won.tolist() == (batch["hands"][:, 0] >> next_lead & 1 == 1).tolist()
    assert not led_and_won(batch, batch["play"][:, 1].astype(np.int64))[0].any()


def test_every_lay_is_listed_with_its_bid():
    hand = deal_batch(1, 0, 1)["hands"][:, 0]
    (lays,) = all_lays(hand)
    assert len(set(lays.tolist())) == 220 and not (lays & ~hand).any()
    assert bids_of(lays).tolist() == [bid_of(laid) for laid in lays.tolist()]
    assert bids_of(lays)[0] == sum(map(suit_of, cards_in(int(hand[0]))[:3]))
