from copy import deepcopy

import numpy as np
import pytest

from analyzer import BadInput
from analyzer.bots.training.calibration import calibrate_calls
from analyzer.bots.training.examples import bid_examples
from analyzer.bots.training.float_network import FloatNetwork, Inputs, Optimiser
from analyzer.bots.training.model import Model
from analyzer.bots.training.objectives import minibatches
from analyzer.bots.training.pricing import call_pairs
from analyzer.bots.training.pruning import narrowed
from analyzer.bots.training.rare_hands import rare_deals
from analyzer.bots.training.rounds import Schedule, train
from analyzer.bots.training.self_play import defence_play, self_play
from analyzer.engine.dealing import deal_batch
from analyzer.engine.playout import bid_batch, learned_table, play_batch
from analyzer.engine.policies.card_scores import MOST_POSITION_ROWS
from analyzer.engine.policies.network import (
    BIDDER,
    DECLARE_DEFENDER,
    MADE_HEADS,
    ORDINARY,
    OUTPUT_ONE,
    copy_weights,
)
from analyzer.engine.policies.weights import FIRST_RELEASE, load_weights, weights_hash
from analyzer.engine.ratings import rate_bids
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.batch import made_bids
from analyzer.game.cards import DEALT, PACK

SHORT = Schedule(rounds=10, card_rates=(0.02,) * 5, bid_rate=0.04, screening_rate=0.04, part_deals=4000)


@pytest.mark.slow
def test_a_short_run_learns_and_resumes_in_either_stage_to_the_same_weights(tmp_path):
    model, made, schedule = Model.random(0), [], SHORT._replace(defence_rounds=2)
    stops = (schedule.rounds - 1, schedule.all_rounds - 1)
    for _, deals in train(model, schedule, jobs=2):
        made.append(made_bids(deals).mean() if model.rounds <= schedule.rounds else made[-1])
        if model.rounds in stops:
            model.save_checkpoint(tmp_path / str(model.rounds), "short")
    assert made[-1] > 0.25 > 0.16 > made[0]
    for stop in stops:
        restarted = Model.random(1)
        restarted.load_checkpoint(tmp_path / str(stop), "short")
        *_, (resumed, _) = train(restarted, schedule, jobs=1)
        assert weights_hash(resumed) == weights_hash(model.weights())


def test_a_checkpoint_of_another_run_or_a_damaged_one_is_refused(tmp_path):
    model, path = Model.random(0), tmp_path / "checkpoint"
    model.save_checkpoint(path, "--rounds 600")
    with pytest.raises(BadInput, match="a run with --rounds 600, and this run has --rounds 60\\."):
        model.load_checkpoint(path, "--rounds 60")
    for damaged in (path.read_bytes()[:-100], b"", b"text", FIRST_RELEASE.read_bytes()):
        path.write_bytes(damaged)
        with pytest.raises(BadInput, match="is damaged, or is not a checkpoint"):
            model.load_checkpoint(path, "--rounds 600")


@pytest.mark.slow
def test_the_last_rounds_change_only_the_defence_of_a_declare():
    model = Model.from_weights(load_weights())
    before = deepcopy(model.averages)
    list(train(model, Schedule(rounds=0, defence_rounds=2, part_deals=500), jobs=1))
    changed = [
        not np.array_equal(old.rows, new.rows) for old, new in zip(before, model.averages, strict=True)
    ]
    assert np.flatnonzero(changed).tolist() == [DECLARE_DEFENDER]
    assert set(defence_play(load_weights(), 1, 0, 1000).cards["output"]) == {DECLARE_DEFENDER}


def overrating(weights, call):
    """By how much the chance given to a call exceeds how often it is made."""
    deals = deal_batch(5, 0, 200_000)
    bid_batch(deals, learned_table(weights))
    deals = deals[deals["premium"] == call]
    play_batch(deals, learned_table(weights), 0)
    holders = np.arange(len(deals)), deals["holder"]
    return rate_bids(deals, weights)["chance"][*holders, call].mean() - made_bids(deals)[holders].mean()


@pytest.mark.slow
@pytest.mark.parametrize("call", [DECLARE, REVEAL])
def test_calibration_corrects_a_network_that_overrates_a_call(call):
    weights = copy_weights(load_weights())
    weights["heads"][MADE_HEADS + call] += 3
    assert overrating(weights, call) > 0.04
    assert calibrate_calls(weights, 0, 200_000)[call] < 0
    assert abs(overrating(weights, call)) < 0.02


@pytest.mark.slow
def test_weights_pass_through_floating_point_unchanged():
    stored = load_weights()
    weights = Model.from_weights(stored).weights()
    for name in ("rows", "dense", "byte_dense", "biases", "heads", "screening_rows", "screening_heads"):
        assert np.array_equal(weights[name], stored[name])


@pytest.mark.slow
def test_the_integer_network_rates_bids_as_the_floating_one_does():
    pairs = call_pairs(load_weights(), 1, DECLARE, (-5, 5), 200)
    examples = bid_examples(pairs.called, pairs.seats)
    inputs = Inputs(examples["rows"].copy(), examples["first"].copy(), 0)
    outputs = Model.from_weights(load_weights()).averages[BIDDER].forward(inputs)[-1]
    chances = rate_bids(pairs.called, load_weights())["chance"][np.arange(200), pairs.seats]
    assert chances == pytest.approx(1 / (1 + np.exp(-outputs[:, :3])), abs=0.01)


@pytest.mark.slow
def test_half_the_dense_layer_prefers_nearly_the_same_cards():
    full = load_weights(FIRST_RELEASE)
    [batch] = minibatches(np.random.default_rng(0), self_play(full, 1, 0, 2000).cards, 10**6, ORDINARY)
    networks = [Model.from_weights(weights).averages[ORDINARY] for weights in (full, narrowed(full, 0))]
    wide, narrow = (
        batch.softmax(net.forward(batch.inputs(MOST_POSITION_ROWS))[-1][:, 0]) for net in networks
    )
    assert [len(net.biases[0]) for net in networks] == [32, 16]
    assert np.corrcoef(wide, narrow)[0, 1] > 0.97


def test_a_network_learns_what_no_sum_of_rows_can_say():
    optimiser = Optimiser(FloatNetwork.random(np.random.default_rng(0), 5, (16, 8, 1)))
    inputs = Inputs(np.uint16([[1, 3], [1, 4], [2, 3], [2, 4]]), np.ones(4, bool), 0)
    targets = np.float32([[0], [1], [1], [0]])
    for step in range(600):
        activations = optimiser.network.forward(inputs)
        optimiser.ascend(inputs, activations, targets - activations[-1], 0.02 * (1 - step / 600))
    assert optimiser.network.forward(inputs)[-1] == pytest.approx(targets, abs=0.05)


def test_sharing_a_groups_rows_changes_nothing():
    network = FloatNetwork.random(np.random.default_rng(0), 9, (16, 8, 1))
    rows = np.uint16([[1, 2, 5], [1, 2, 6], [1, 2, 7], [3, 0, 5], [3, 0, 8]])
    trained = []
    for shared in (0, 2):
        optimiser, inputs = Optimiser(deepcopy(network)), Inputs(rows, np.bool_([1, 0, 0, 1, 0]), shared)
        optimiser.ascend(inputs, network.forward(inputs), np.float32([[1], [-2], [3], [1], [2]]), 0.1)
        trained.append(optimiser.network.rows)
    assert trained[0] == pytest.approx(trained[1], abs=1e-5)
    assert abs(trained[0] - network.rows).max() > 0.05


def test_the_hands_beside_a_rare_one_are_dealt_fairly():
    deals, seats = rare_deals(np.random.default_rng(0), 6000)
    rare, left, right = (deals["hands"][np.arange(6000), (seats + step) % 3] for step in range(3))
    assert (np.bitwise_count(deals["hands"]) == DEALT).all()
    assert (rare | left | right == PACK).all()
    for card in (0, 8, 48, 56):
        assert np.mean(left >> card & 1) == pytest.approx(np.mean(right >> card & 1), abs=0.04)
    longest = np.max([np.bitwise_count(rare >> 16 * suit & 511) for suit in range(4)], axis=0)
    assert np.mean(longest >= 8) > 0.1


@pytest.mark.slow
def test_caution_moves_the_line_between_calls():
    careful = copy_weights(load_weights())
    careful["caution"][DECLARE] += 6 * OUTPUT_ONE
    pairs = call_pairs(load_weights(), 1, DECLARE, (1, 5), 100)
    hands = np.arange(100), pairs.seats
    assert (pairs.called["calls"][hands] == DECLARE).all()
    assert (pairs.lower["calls"][hands] == PASS).all()
    declaring, passing = (rate_bids(deals, careful)["margin"][hands] for deals in (pairs.called, pairs.lower))
    assert (declaring[:, DECLARE] < passing[:, PASS]).all()
