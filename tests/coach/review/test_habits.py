import json

import pytest
from click.testing import CliRunner

import analyzer
from analyzer.bots.systems.basic import basic_system
from analyzer.bots.systems.decisions import decide
from analyzer.cli.main import main
from analyzer.coach.practice.problems import find_problem
from analyzer.coach.review.deal_wording import played_text
from analyzer.coach.review.habit_wording import NAMES, shown_habits
from analyzer.coach.review.habits import Habit, HabitCost, Mistake, habit_costs
from analyzer.coach.review.mistakes import habit_of, mistake_in
from analyzer.common.language import speaking
from analyzer.engine.dealing import deal_batch
from analyzer.game.auction import PASS, REVEAL
from analyzer.game.batch import record_of
from analyzer.game.cards import CLUBS, HEARTS, NO_TRUMP, SPADES
from analyzer.game.history import moments_of
from analyzer.game.match_score import MatchScore
from analyzer.game.record_json import record_to_json
from analyzer.ranking.grading import FAULTS, review_choice
from analyzer.ranking.ranker import Ranker
from tests.ranking.test_reasons import LET_HOME, PASSES, RANKER, UNWANTED, view
from tests.tabletop import card, cards, played

QUICK = Ranker(samples=100, jobs=1)
USUAL = view(HEARTS, 0, "SAQ9 HJ86 DAQ976 CA")


@pytest.fixture(scope="module")
def careless():
    return list(map(record_of, played(deal_batch(1, 0, 3), "random")))


@pytest.mark.parametrize(
    ("position", "choice", "habit"),
    [
        (USUAL, cards("HJ8 CA"), Habit.OVERBIDDING),
        (USUAL, cards("D976"), Habit.UNDERBIDDING),
        (view(SPADES, 0, "SAKQJT9876 C876", "C876"), PASS, Habit.TIMID_CALLS),
        (view(SPADES, 0, "S876 H876 D876 C876", "C876"), REVEAL, Habit.BOLD_CALLS),
        (UNWANTED, card("SA"), Habit.UNWANTED_TRICKS),
        (UNWANTED, card("S6"), None),
        (view(HEARTS, 2, "SA76 DT9876 C9876", "S7 DT9", PASSES, "SK SQ"), card("S6"), Habit.MISSED_TRICKS),
        (view(NO_TRUMP, 2, "SK6 H9876 D876 C876", "D876", PASSES, "SA S9"), card("S6"), Habit.KEPT_DANGERS),
        (LET_HOME, card("SA"), Habit.DEFENCE),
    ],
)
def test_a_fault_is_named_by_its_kind(position, choice, habit):
    assert habit_of(review_choice(RANKER, position, choice)) is habit


def test_a_bad_bid_counts_as_a_loss_and_a_habit_where_the_score_calls_for_a_gamble():
    position, laid = view(CLUBS, 1, "SQ9 HKJ97 DKQT CKT7"), cards("SQ H7 CK")
    plain = review_choice(RANKER, position, laid)
    behind = review_choice(RANKER, position, laid, MatchScore((45, 8, 7), deals_left=1))
    assert behind.for_margin and behind.played.choice.call != PASS
    assert behind.loss == plain.loss and behind.loss.value > 3
    assert mistake_in(behind, RANKER) == mistake_in(plain, RANKER)
    assert habit_of(behind) is Habit.OVERBIDDING
    assert played_text(behind) == "6 (♠Q ♥7 ♣K)"


def test_habits_go_by_their_total_loss_and_take_the_line_that_saves_most():
    mistakes = [Mistake(Habit.LEADS, loss, line) for loss, line in ((1, 7), (1, 7), (4, 9), (2, None))]
    mistakes.insert(0, Mistake(Habit.DEFENCE, 6, None))
    assert habit_costs(mistakes, 2) == [
        HabitCost(Habit.LEADS, 4, 4, 9, 1),
        HabitCost(Habit.DEFENCE, 1, 3, None, 0),
    ]
    assert habit_costs(mistakes, 1) == []


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_three_habits_are_named_and_a_line_is_quoted_in_the_players_language(lang):
    line = basic_system(lang).lines[-1]
    with speaking(lang):
        shown = shown_habits([HabitCost(habit, 2, 1.0, line.number, 1) for habit in Habit])
    assert len(shown) == 3 and shown[0].rules[-1] == line.text and set(NAMES) == set(Habit)


@pytest.mark.slow
def test_a_line_is_credited_only_if_its_choice_is_no_fault(careless):
    credited = 0
    for record in careless:
        for before, choice in moments_of(record, 0):
            mistake = mistake_in(review_choice(QUICK, position := before.seen_by(0), choice), QUICK)
            if mistake and mistake.line:
                credited, decision = credited + 1, decide(basic_system(), position)
                assert mistake.line in [line.number for line in decision.lines]
                assert review_choice(QUICK, position, decision.choice).grade not in FAULTS
    assert credited >= 2


@pytest.mark.slow
def test_the_habits_of_a_review_add_up_its_faults(careless):
    review = analyzer.review(list(map(record_to_json, careless)), seat=1, samples=100, jobs=1)
    habits = review.to_json()["habits"]
    for habit in habits:
        losses = [each["loss"] for each in review.decisions if each["habit"] == habit["habit"]]
        assert (habit["count"], habit["loss"]) == (len(losses), pytest.approx(sum(losses) / 3))
    assert len(habits) >= 2 and f"quiz --habit {habits[0]['habit']}" in review.to_html()


@pytest.mark.slow
@pytest.mark.parametrize("habit", [Habit.BOLD_CALLS, Habit.LEADS, Habit.UNWANTED_TRICKS])
def test_a_problem_on_a_habit_has_that_mistake_to_make(habit):
    position = find_problem(habit, 1, 1, RANKER)
    assert habit in {habit_of(review_choice(RANKER, position, each)) for each in position.legal_choices()}


@pytest.mark.slow
def test_the_quiz_takes_a_habit(tmp_path):
    def quiz(*flags):
        flags = "--habit", "timid-calls", "--count", "1", "--data", str(tmp_path), "--lang", "en", *flags
        return CliRunner().invoke(main, ["quiz", *flags])

    assert json.loads(quiz("--answers", "--format", "json", "--seed", "1").stdout)["best"]["call"] != "pass"
    assert "no calls" in quiz("--no-premiums").stderr and "leave out" in quiz("--mistakes").stderr
