from itertools import pairwise

import pytest

import analyzer
from analyzer.bots.levels import FORMAT_1_BOTS, LEVELS, level_named, parse_levels
from analyzer.bots.lineup import make_lineup
from analyzer.bots.registry import make_bot


def test_a_level_is_accepted_wherever_a_bot_is_named():
    assert make_lineup("Beginner,中級, expert").names == [
        LEVELS[level].bot for level in ("beginner", "intermediate", "expert")
    ]


@pytest.mark.parametrize(
    ("text", "bot"),
    [
        ("上級", "learned"),
        ("random", "random"),
        ("Heuristic", "heuristic"),
        ("search", "search"),
        ("learned:noise=1.5", "learned:noise=1.5"),
        *((bot, bot) for bot in FORMAT_1_BOTS.values()),
    ],
)
def test_a_bots_name_is_a_level(text, bot):
    assert [level_named(level).bot for level in parse_levels(text)] == [bot, bot]


@pytest.mark.parametrize("text", ["cmd:python", "learned:weights=mine.npz", "hard", ""])
def test_a_level_never_names_a_program_or_a_file(text):
    with pytest.raises(analyzer.BadInput, match="is not a level"):
        parse_levels(text)


@pytest.mark.parametrize("value", ["-1", "101", "nan", "1e9", "1,5", "much"])
def test_bad_noise_is_refused(value):
    with pytest.raises(analyzer.BadInput, match="noise is a number from 0 to 100"):
        make_bot(f"learned:noise={value}")


def test_a_level_takes_no_settings():
    with pytest.raises(analyzer.BadInput, match="It stands for search"):
        make_bot("expert:samples=5")


@pytest.mark.slow
@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(LEVELS))[:-1])
def test_each_noisy_level_is_a_clear_step_below_the_next(weaker, stronger):
    assert 3 < analyzer.duel(stronger, weaker, deals=3000, seed=1).margin < 7
