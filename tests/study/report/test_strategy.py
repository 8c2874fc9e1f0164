from dataclasses import replace

import pytest

from analyzer.bots.systems.basic import basic_system
from analyzer.bots.systems.decisions import decide
from analyzer.common.language import speaking
from analyzer.conditions.system import Kind
from analyzer.engine.rng import draw
from analyzer.study.report.article.blocks import Tips
from analyzer.study.report.article.plain_words import PLAIN_WORDS
from analyzer.study.report.article.sections import findings, sections
from analyzer.study.report.data_file import open_evidence
from analyzer.study.report.example_hands import EXAMPLES, worked_name
from analyzer.study.report.experiments import strategy
from analyzer.study.report.experiments.strategy import STRATEGY, priced_parts, system_of
from analyzer.study.report.runner import EXPERIMENTS, measure
from analyzer.study.systems.pricing import price_system
from tests.tabletop import SAMPLES

EVIDENCE = open_evidence(SAMPLES / "report-format-4")


def worths_of(sums):
    return {line: worth for part in priced_parts(sums) for line, worth in part.lines.items()}


def tips_of(evidence):
    blocks = [block for section in sections(evidence) for block in section.blocks]
    return [tip for block in blocks if isinstance(block, Tips) for tip in block.items if tip.line]


def test_every_line_of_the_basic_strategy_has_plain_words():
    assert list(PLAIN_WORDS) == [line.text for line in basic_system("en").lines]


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_every_line_is_taught_once_and_in_order(lang):
    with speaking(lang):
        lines = system_of(EVIDENCE[STRATEGY]).lines
        assert [tip.line for tip in tips_of(EVIDENCE)] == [f"{line.number}. {line.text}" for line in lines]


def test_the_strategy_that_was_priced_is_the_one_that_is_taught():
    sums = EVIDENCE[STRATEGY]
    text = system_of(sums).rewritten(system_of(sums).lines[-1], "play the highest trump").text
    changed = replace(EVIDENCE, experiments={**EVIDENCE.experiments, STRATEGY: sums | {"text_en": text}})
    assert tips_of(changed)[-1].advice == "play the highest trump"


def test_a_headline_is_clearly_worth_a_point_where_it_is_used():
    worths = {f"{line.number}. {line.text}": worth for line, worth in worths_of(EVIDENCE[STRATEGY]).items()}
    headlines = [tip.line for tip in findings(EVIDENCE)]
    assert max(worths, key=lambda line: worths[line].overall.value) in headlines
    assert all(worths[line].where_used.low > 1 for line in headlines)


@pytest.mark.slow
def test_a_worked_hand_is_decided_by_the_line_that_it_names():
    sums, checked = EVIDENCE[STRATEGY], 0
    for number, part in enumerate(priced_parts(sums)):
        if example := EVIDENCE[EXAMPLES].get(worked_name(number)):
            choice, lines = decide(system_of(sums), example.view)
            assert choice == example.choice and part.example_line in lines
            assert decide(system_of(sums).without(part.example_line), example.view).choice == example.rival
            checked += 1
    assert checked >= 3


def test_the_count_of_a_worked_hand_adds_up():
    text = next(section for section in sections(EVIDENCE) if section.anchor == "part-1").blocks[-1]
    assert text.startswith(  # ♠AJ10 ♥KQ106 ♦AJ6 ♣QJ, with ♥ trump
        "This hand counts 12 for trumps, 4 for aces, 1 for kings, 2 for high trumps, −2 for sixes. "
        "That makes 17,"
    )


@pytest.mark.slow
def test_the_prices_are_those_of_the_system_command(monkeypatch):
    monkeypatch.setattr(strategy, "SHARE", 0.1)
    monkeypatch.setattr(strategy, "CALLS_SHARE", 1)
    worths = worths_of(measure(3000, seed=5, jobs=1, only=[STRATEGY])[STRATEGY])
    seed = draw(5, list(EXPERIMENTS).index(STRATEGY))
    for stage, deals in enumerate((300, 3000)):
        priced = price_system(basic_system(), deals=deals, seed=draw(seed, stage), jobs=1).lines
        priced = [each for each in priced if (each.line.rule.kind is Kind.CALL) == stage]
        assert any(each.worth.value for each in priced)
        for line, used, worth, _ in priced:
            assert (worths[line].used, worths[line].overall) == (pytest.approx(used), pytest.approx(worth))
