import random

from analyzer.game.notation import grouping


def test_the_quick_way_reads_what_the_tokens_do():
    draw, taken = random.Random(1), 0
    pieces = [*"SHDCshdc♠♦♡AKQJTakqjt69   ,、の:...", "10", "ハート", "ダイヤ", "♥\ufe0f"]
    for _ in range(30_000):
        text = "".join(draw.choices(pieces, k=draw.randint(2, 8)))
        if cards := grouping._plain_cards(text):
            assert tuple(cards) == grouping._any_cards(text, None), text
            taken += 1
    assert taken > 1000
