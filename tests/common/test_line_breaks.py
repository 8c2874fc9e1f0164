import pytest

from analyzer.common.line_breaks import broken_lines, columns

SENTENCE = "切り札が少ないときは、取りすぎになる確率（成功率ではありません）を確かめてください。"


@pytest.mark.parametrize("width", range(27, 60, 3))
def test_japanese_breaks_between_words(width):
    lines = broken_lines(SENTENCE, width)
    assert "".join(lines) == SENTENCE
    assert max(map(columns, lines)) <= width
    for word in ("切り札", "少ない", "取りすぎ", "確率", "成功率", "確かめて", "（成", "ん）", "い。"):
        assert any(word in line for line in lines)


def test_bid_cards_stay_on_one_line():
    assert broken_lines("You should lay ♠Q ♠9 ♦A now", 20) == ["You should lay", "♠Q ♠9 ♦A now"]


def test_a_phrase_wider_than_the_line_is_split():
    assert broken_lines("プレミアムビッド", 8) == ["プレミア", "ムビッド"]
