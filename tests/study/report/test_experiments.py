from dataclasses import replace

import numpy as np
import pytest

from analyzer.bots.lineup import Lineup
from analyzer.conditions.measures import bids_of
from analyzer.engine.dealing import blank_batch, deal_batch
from analyzer.game.auction import DECLARE, REVEAL
from analyzer.game.cards import HEARTS, NO_TRUMP, bid_of, cards_in, suit_of
from analyzer.game.names import card_text
from analyzer.game.notation.parsing import parse_cards
from analyzer.study.report.data_file import data_bytes
from analyzer.study.report.experiments.leads import BOT_LEAD, RULES, bid_groups, rule_choices
from analyzer.study.report.experiments.plain_deals import led_and_won, nth_card
from analyzer.study.report.runner import measure
from analyzer.study.simulation.simulate import simulate
from analyzer.study.trials.choice_trials import all_lays, all_leads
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


@pytest.mark.slow
def test_the_bots_lead_beats_a_blind_one_and_a_random_bots_does_not():
    bot, random = (
        measure(60_000, bot=name, seed=1, only=["leads"])["leads"] for name in ("learned", "random")
    )
    assert mean(bot["gain"][BOT_LEAD]).side_of() == 1 and mean(random["gain"][BOT_LEAD]).side_of() == 0


def test_progress_only_rises_and_ends_full():
    seen = []
    measure(1000, seed=1, only=["plain", "calls"], progress=lambda done, total: seen.append(done / total))
    assert seen == sorted(seen) and seen[-1] == 1


def test_only_the_bot_that_was_measured_gets_rates_among_experts():
    assert measure(1, bot="heuristic", only=["plain"]).expert_shift is None


def test_each_rule_picks_the_card_that_its_name_says():
    deals = blank_batch(1)
    deals["trump"], deals["holder"], deals["premium"], deals["bids"] = HEARTS, 2, DECLARE, (0, 0, 6)
    deals["hands"][0, 0] = parse_cards("♠A107 ♥K8 ♦J98 ♣QJ96")
    deals["laid"][0] = parse_cards("♦J98"), 0, parse_cards("♠K ♥Q ♠6")
    leads = all_leads(deals)
    picked = {
        rule: card_text(leads[0, place])
        for rule, (place,) in zip(RULES, rule_choices(deals, leads), strict=True)
    }
    assert picked == {
        "high-trump": "♥K",
        "low-trump": "♥8",
        "high-side": "♠A",
        "middle-side": "♠10",
        "low-side": "♣6",
        "short-side": "♠A",
        "long-side": "♣6",
        "laid-suit": "♠7",
        "unlaid-suit": "♣6",
    }
    assert bid_groups(deals).tolist() == [3]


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
