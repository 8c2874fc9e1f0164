from dataclasses import replace

import numpy as np
import pytest

from analyzer.bots.lineup import make_lineup
from analyzer.common.clustered_means import binned, cluster_sums
from analyzer.engine.dealing import deal_batch
from analyzer.features.report.experiments import experts
from analyzer.features.report.experiments import setup as benches
from analyzer.features.report.experiments.data_file import data_bytes
from analyzer.features.report.experiments.estimates import headline, mean
from analyzer.features.report.experiments.lays import all_lays, bids_of
from analyzer.features.report.experiments.plain_deals import led_and_won, nth_card
from analyzer.features.report.experiments.runner import measure
from analyzer.features.report.experiments.setup import ExperimentSetup
from analyzer.features.simulate.simulate import simulate
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.cards import NO_TRUMP, bid_of, cards_in, suit_of
from tests.tabletop import played_batch


@pytest.fixture(scope="module")
def evidence():
    return measure(6000, seed=3, jobs=1)


def test_jobs_and_chunks_change_nothing(evidence, monkeypatch):
    monkeypatch.setattr(benches, "LARGEST_CHUNK", 97)
    assert data_bytes(measure(6000, seed=3, jobs=3)) == data_bytes(evidence)


def test_an_experiment_alone_gives_what_it_gives_among_all(evidence):
    alone = measure(6000, seed=3, only=["calls"])
    assert data_bytes(alone) == data_bytes(replace(evidence, experiments={"calls": evidence["calls"]}))


def test_the_large_run_is_what_simulate_plays(evidence):
    assert evidence["plain"]["tallies"] == simulate(6000, seed=3).tallies


def test_choosing_hands_gains_and_revealing_blindly_loses(evidence):
    gain = evidence["calls"]["gain"]
    assert mean(gain[REVEAL]).side_of() == -1
    assert headline(evidence, DECLARE).gain.value > mean(gain[DECLARE]).high


def test_progress_only_rises_and_ends_full():
    seen = []
    measure(3000, seed=1, only=["plain", "crib"], progress=lambda done, total: seen.append(done / total))
    assert seen == sorted(seen) and seen[-1] == 1


def test_a_bot_that_never_calls_has_no_headline():
    row = headline(measure(300, bot="random", seed=1), DECLARE)
    assert row.chosen.value == 0 and row.made.hands == row.expert_gain.hands == 0


@pytest.mark.parametrize(("expert", "side"), [("learned", 0), ("random", -1)])
def test_the_expert_table_measures_the_change_of_players(monkeypatch, expert, side):
    monkeypatch.setattr(experts, "SHARES", (0.05,) * 3)
    sums = experts.play_experts(
        ExperimentSetup(make_lineup("learned"), make_lineup(expert), 20_000, 1, 1, lambda _: None)
    )
    assert mean(sums["made"][PASS]).side_of() == side
    assert mean(sums["outplayed_made"][DECLARE]).side_of() == -side
    assert sums["gain"].sums[-1].any() == bool(side)


def test_binning_agrees_with_one_cell_at_a_time():
    values, places, counted = np.random.default_rng(1).integers(0, [[50], [3], [2]], (3, 200))
    cells = binned(values - 20, (places, 3), where=counted > 0)
    for place in range(3):
        alone = cluster_sums(values[(places == place) & (counted > 0)] - 20)
        assert np.array_equal(cells[place].sums, alone.sums)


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
