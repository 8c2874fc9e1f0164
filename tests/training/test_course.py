import numpy as np
import pytest

from analyzer.engine.policies.network import OUTPUT_ONE, blank_weights
from analyzer.engine.policies.weights import load_weights, weights_hash
from analyzer.engine.ratings import rate_bids
from analyzer.game.auction import DECLARE, PASS
from analyzer.game.batch import made_bids
from analyzer.training.course import Course, train
from analyzer.training.examples import bid_lessons
from analyzer.training.learner import Learner
from analyzer.training.pricing import call_pairs
from analyzer.training.student import Student

SHORT = Course(rounds=8, rate=0.012, shared=1, part_deals=3000)


def test_a_short_course_learns_and_resumes_to_the_same_weights(tmp_path):
    student, made = Student.new(0), []
    for _, deals in train(student, SHORT, jobs=2):
        made.append(made_bids(deals).mean())
        if student.rounds == SHORT.rounds - 1:
            student.save_checkpoint(tmp_path / "checkpoint.npz")
    assert made[-1] > 0.3 > 0.15 > made[0]
    [(resumed, _)] = train(Student.from_checkpoint(tmp_path / "checkpoint.npz"), SHORT, jobs=1)
    assert weights_hash(resumed) == weights_hash(student.weights())


def test_weights_pass_through_floating_point_unchanged():
    weights = Student.from_weights(load_weights()).weights()
    weights["caution"] = load_weights()["caution"]
    assert weights_hash(weights) == weights_hash(load_weights())


def test_the_integer_network_rates_bids_as_the_floating_one_does():
    pairs = call_pairs(load_weights(), 1, DECLARE, (-5, 5), 200)
    learner = Student.from_weights(load_weights()).nets[-1]
    outputs = learner.forward(np.ascontiguousarray(bid_lessons(pairs.called, pairs.seats)["rows"]))[-1]
    chances = rate_bids(pairs.called, load_weights())["chance"][np.arange(200), pairs.seats]
    assert chances == pytest.approx(1 / (1 + np.exp(-outputs[:, :3])), abs=0.01)


def test_a_learner_learns_what_no_sum_of_rows_can_say():
    learner = Learner.new(np.random.default_rng(0), 5, (16, 8, 1))
    examples, targets = (
        np.array([[1, 3], [1, 4], [2, 3], [2, 4]], np.uint16),
        np.float32([[0], [1], [1], [0]]),
    )
    for step in range(600):
        values = learner.forward(examples)
        learner.learn(examples, values, targets - values[-1], 0.02 * (1 - step / 600))
    assert learner.forward(examples)[-1] == pytest.approx(targets, abs=0.05)


def test_caution_moves_the_line_between_calls():
    careful = blank_weights()
    for name in careful.dtype.names:
        careful[name] = load_weights()[name]
    careful["caution"][DECLARE] += 6 * OUTPUT_ONE
    pairs = call_pairs(load_weights(), 1, DECLARE, (1, 5), 100)
    hands = np.arange(100), pairs.seats
    assert (pairs.called["calls"][hands] == DECLARE).all()
    assert (pairs.lower["calls"][hands] == PASS).all()
    declaring, passing = (rate_bids(deals, careful)["margin"][hands] for deals in (pairs.called, pairs.lower))
    assert (declaring[:, DECLARE] < passing[:, PASS]).all()
