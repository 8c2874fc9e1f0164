from dataclasses import replace
from pathlib import Path

import pytest

from analyzer.bots.lineup import make_lineup
from analyzer.bots.registry import make_bot
from analyzer.bots.systems.basic import basic_system
from analyzer.bots.systems.decisions import decide
from analyzer.common.errors import BadInput
from analyzer.common.files.reading import Content
from analyzer.conditions.system import read_system
from analyzer.engine.dealing import deal_batch
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.batch import record_of
from analyzer.game.cards import HEARTS, SPADES
from analyzer.game.names import cards_text
from analyzer.game.notation.parsing import parse_cards
from analyzer.game.record import Record, Stage

HAND = Record(SPADES, (0, 0, parse_cards("♠AQ9 ♥J86 ♦AQ976 ♣A")), seat=2)


def decided(text, position):
    choice, lines = decide(read_system(Content(text)), position)
    return choice, [line.number for line in lines]


@pytest.mark.parametrize(
    ("text", "laid", "lines"),
    [
        ("", "♥6 ♦7 ♦6", []),
        ("bid 0\nlay the most high cards", "♦A ♦Q ♦6", [1, 2]),
        ("bid 9", "♥8 ♥6 ♣A", [1]),  # 7 is the nearest
        ("points = 2 * trumps + aces\nbid (points - 3) / 3\nkeep 3 trumps\nlay 3 clubs", "♥6 ♦7 ♦6", [2, 3]),
        ("if NT, bid 0\nkeep a void\nkeep the most aces", "♥J ♥8 ♥6", [2, 3]),
    ],
)
def test_each_rule_narrows_the_lays_unless_it_would_leave_none(text, laid, lines):
    choice, numbers = decided(text, HAND)
    assert (cards_text(choice), numbers) == (laid, lines)


def test_the_first_call_that_may_be_made_decides():
    laid = HAND.after(parse_cards("♦976"))
    text = "if bid 1, pass\ndeclare\nif 3 trumps, reveal"
    assert decided(text, replace(laid, calls=(PASS, PASS))) == (DECLARE, [2])
    assert decided(text, replace(laid, calls=(DECLARE, PASS))) == (REVEAL, [3])
    assert decided(text, replace(laid, calls=(REVEAL, PASS))) == (PASS, [])


def test_the_decisions_are_those_of_the_bot():
    batch = deal_batch(3, 0, 10)
    make_lineup("basic").run(batch)
    for record in map(record_of, batch):
        position = replace(record, laid=(0, 0, 0), calls=(), play=())
        while position.stage is not Stage.OVER:
            position = position.after(decide(basic_system(), position).choice)
        assert position == record


def test_the_basic_strategy_is_short_and_the_same_in_both_languages():
    english, japanese = (
        [(line.number, line.rule) for line in basic_system(lang).lines] for lang in ("en", "ja")
    )
    assert english == japanese
    assert len(english) <= 25


def test_each_file_at_a_table_plays_by_its_own_rules(tmp_path):
    for bid in (0, 9):
        (tmp_path / f"a, {bid}.txt").write_text(f"bid {bid}")
    lineup = make_lineup(f"system:file={tmp_path / 'a, 0.txt'},learned,system:file={tmp_path / 'a, 9.txt'}")
    batch = deal_batch(3, 0, 200)
    lineup.run(batch)
    assert batch["bids"][:, 0].mean() < 1 < 8 < batch["bids"][:, 2].mean()
    assert len(lineup.weights.split("+")) == 3


def test_a_system_needs_its_file():
    with pytest.raises(BadInput, match="system:file="):
        make_bot("system")


def test_the_page_for_players_shows_the_basic_strategy_and_its_lay():
    page = (Path(__file__).parents[3] / "docs" / "basic.md").read_text(encoding="utf-8")
    assert basic_system("en").text in page
    dealt = Record(HEARTS, (parse_cards("♠AJ7 ♥K97 ♦Q106 ♣A108"), 0, 0), seat=0)
    assert f"lay {cards_text(decide(basic_system(), dealt).choice)}." in page


def test_the_japanese_page_shows_the_strategy_that_ships():
    page = (Path(__file__).parents[3] / "docs" / "basic.ja.md").read_text(encoding="utf-8")
    assert basic_system("ja").text in page
