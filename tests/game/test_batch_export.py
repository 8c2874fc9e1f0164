import csv
import json

import pytest

from analyzer.bots.lineup import make_lineup
from analyzer.engine.dealing import deal_batch
from analyzer.game.auction import DECLARE, REVEAL
from analyzer.game.batch import NO_TURN_UP, force_calls, record_of
from analyzer.game.batch_export import HAND_COLUMNS, hand_lines, record_lines
from analyzer.game.names import CALL_CODES, card_codes, trump_code
from analyzer.game.record_json import record_to_json
from analyzer.game.rules import Rules
from tests.tabletop import played_batch


def by_random(*, premiums=True, force=None, turn_up=True):
    batch = deal_batch(3, 0, 40, rules=Rules(premiums=premiums))
    if not turn_up:
        batch["turn_up"] = NO_TURN_UP
    if force:
        force_calls(batch, [index % 3 for index in range(40)], force)
    make_lineup("random").run(batch)
    return batch


@pytest.mark.parametrize(
    "make",
    [
        lambda: played_batch(500),
        lambda: played_batch(1),
        lambda: by_random(premiums=False),
        lambda: by_random(turn_up=False),
        lambda: by_random(force=DECLARE),
        lambda: by_random(force=REVEAL),
    ],
)
def test_records_are_those_of_the_one_deal_writer(make):
    batch = make()
    expected = [json.dumps(record_to_json(record_of(row))) for row in batch]
    assert record_lines(batch, 0).decode("ascii").splitlines() == expected


def test_each_exported_hand_is_as_it_was_played():
    batch, first = played_batch(300), 10**12 - 300
    rows = list(csv.DictReader(hand_lines(batch, first).decode("ascii").splitlines(), HAND_COLUMNS))
    assert len(rows) == 900
    for place, row in enumerate(rows):
        deal, seat = batch[place // 3], place % 3
        hand, laid = card_codes(int(deal["hands"][seat])), card_codes(int(deal["laid"][seat]))
        points = deal["points"].tolist()
        premium = CALL_CODES[deal["premium"]].replace("pass", "none")
        expected = {
            "deal": first + place // 3,
            "seat": seat + 1,
            "trump": trump_code(deal["trump"]),
            "hand": " ".join(hand),
            "bid_cards": " ".join(laid),
            "bid": sum("DSHC".index(card[0]) for card in laid),
            "premium": premium if deal["holder"] == seat else "none",
            "against": "none" if deal["holder"] == seat else premium,
            "tricks": deal["tricks"][seat],
            "made": int(deal["tricks"][seat] == deal["bids"][seat]),
            "points": points[seat],
            "margin": points[seat] - (points[seat - 1] + points[seat - 2]) / 2,
        }
        for suit in ("spades", "hearts", "diamonds", "clubs"):
            dealt = [card for card in hand if card[0] == suit[0].upper()]
            expected |= {f"dealt_{suit}": len(dealt), f"kept_{suit}": len(set(dealt) - set(laid))}
        assert row == {name: str(value) for name, value in expected.items()}
