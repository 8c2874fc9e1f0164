"""Vectorised writers that turn a batch of played deals into JSON lines or CSV rows.

`record_lines` gives the same text as `record_to_json`, and measures 52 times as fast on 2,000 deals.
Without it, writing a deal's record would take 18 times as long as playing the deal.

A line is built from pieces. Each piece is a fixed-width byte string for every deal, padded with zero
bytes, and the padding is removed once the pieces are joined.
"""

import json
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from analyzer.game.auction import MOST_CALLS
from analyzer.game.batch import NO_TURN_UP, Batch, made_bids, rules_of, twice_margins
from analyzer.game.cards import DEALT, JOKER, PACK, suit_cards
from analyzer.game.names import (
    CALL_CODES,
    CARD_CODES,
    PREMIUM_CODES,
    SUIT_ORDER,
    TRUMP_CODES,
    sorted_cards,
)
from analyzer.game.record import RECORD_FORMAT
from analyzer.game.rules import Rules
from analyzer.game.rules_writing import rules_column, unusual_fields
from analyzer.game.scoring import most_points
from analyzer.game.seats import NOBODY, SEATS

Piece: TypeAlias = str | NDArray[Any]  # the same text in every line, or an array of bytes with a row a line

RECORDS, HANDS = "record", "export_hands"
HAND_COLUMNS = (
    *("deal", "seat", "trump", "hand", "bid_cards"),
    *(f"{when}_{suit}" for when in ("dealt", "kept") for suit in ("spades", "hearts", "diamonds", "clubs")),
    *("bid", "premium", "against", "tricks", "made", "points", "margin"),
)


def _byte_strings(texts: Iterable[object]) -> NDArray[np.bytes_]:
    return np.array([str(text) for text in texts], "S")


_WRITTEN_ORDER = np.array(sorted_cards(PACK))
_CARDS = _byte_strings(CARD_CODES.get(card, "") for card in range(JOKER + 1))
_NUMBERS = _byte_strings(range(DEALT + 1))
_TRUMPS = _byte_strings(TRUMP_CODES)
_PREMIUMS = _byte_strings(PREMIUM_CODES)
_CALLS = _byte_strings(f', "{call}"' for call in CALL_CODES)


@lru_cache(maxsize=4)
def _point_strings(most: int) -> tuple[NDArray[np.bytes_], NDArray[np.bytes_]]:
    """Return the texts of points, and of margins by their doubles. The negative ones count from the end."""
    doubles = (*range(2 * most + 1), *range(-2 * most, 0))
    return _byte_strings(range(most + 1)), _byte_strings(twice / 2 for twice in doubles)


def hand_columns(rules: Rules) -> tuple[str, ...]:
    return (*HAND_COLUMNS, *rules_column(rules))


def record_lines(batch: Batch, first: int) -> bytes:
    """Return each deal's record as a line of JSON. The deals all have the same rules."""
    turn_up, rules = batch["turn_up"], rules_of(batch[0])
    point_texts, _ = _point_strings(most_points(rules.scoring))

    def cards(numbers: NDArray[Any]) -> list[Piece]:
        codes = _CARDS[np.where(numbers == turn_up[:, None], JOKER, numbers)]
        return ['["', *_joined('", "', ([code] for code in codes.T)), '"]']

    fields: dict[str, list[Piece]] = {
        "format": [str(RECORD_FORMAT)],
        "trump": ['"', _TRUMPS[batch["trump"]], '"'],
        **({} if turn_up[0] == NO_TURN_UP else {"turn_up": ['"', _CARDS[turn_up], '"']}),
        "premiums": [np.where(batch["premiums"], b"true", b"false")],
        **{name: [json.dumps(value)] for name, value in unusual_fields(rules).items()},
        "hands": _json_list(cards(_cards_of(hands)) for hands in batch["hands"].T),
        "bid_cards": _json_list(cards(_cards_of(laid)) for laid in batch["laid"].T),
        "calls": ["[", *_calls(batch), "]"],
        **_force(batch),
        "play": cards(batch["play"]),
        "tricks": _json_list([_NUMBERS[tricks]] for tricks in batch["tricks"].T),
        "points": _json_list([point_texts[points]] for points in batch["points"].T),
    }
    named = ([f"{json.dumps(name)}: ", *value] for name, value in fields.items())
    return _lines(len(batch), ["{", *_joined(", ", named), "}"])


def hand_lines(batch: Batch, first: int) -> bytes:
    """Return a CSV row of `hand_columns` for each hand, with the deals numbered from `first`."""
    rules = rules_of(batch[0])
    point_texts, margin_texts = _point_strings(most_points(rules.scoring))
    deals, seats = np.divmod(np.arange(SEATS * len(batch)), SEATS)
    dealt, laid, premium = batch["hands"].ravel(), batch["laid"].ravel(), batch["premium"][deals]
    held = premium * (batch["holder"][deals] == seats)
    lengths = [
        np.bitwise_count(cards & suit_cards(suit)) for cards in (dealt, dealt & ~laid) for suit in SUIT_ORDER
    ]
    columns: list[list[Piece]] = [
        [(first + deals).astype("S")],
        [_NUMBERS[seats + 1]],
        [_TRUMPS[batch["trump"][deals]]],
        *(_joined(" ", ([code] for code in _CARDS[_cards_of(cards)].T)) for cards in (dealt, laid)),
        *([_NUMBERS[length]] for length in lengths),
        [_NUMBERS[batch["bids"].ravel()]],
        [_PREMIUMS[held]],
        [_PREMIUMS[premium - held]],
        [_NUMBERS[batch["tricks"].ravel()]],
        [_NUMBERS[made_bids(batch).ravel().astype(int)]],
        [point_texts[batch["points"].ravel()]],
        [margin_texts[twice_margins(batch).ravel()]],
        *([line] for line in rules_column(rules).values()),
    ]
    return _lines(len(deals), _joined(",", columns))


LINE_WRITERS: dict[str, Callable[[Batch, int], bytes]] = {RECORDS: record_lines, HANDS: hand_lines}


def _cards_of(sets: NDArray[np.int64]) -> NDArray[np.int64]:
    """Unpack card sets of equal size into rows of cards, in the order in which hands are written."""
    _, places = np.nonzero(sets[:, None] >> _WRITTEN_ORDER & 1)
    return _WRITTEN_ORDER[places].reshape(len(sets), -1)


def _calls(batch: Batch) -> list[Piece]:
    calls = np.where(np.arange(MOST_CALLS) < batch["call_count"][:, None], _CALLS[batch["calls"]], b"")
    return [np.strings.lstrip(calls[:, 0], b", "), *calls.T[1:]]


def _force(batch: Batch) -> dict[str, list[Piece]]:
    """Return the `force` field, if any. A run forces a call in every deal or in none."""
    seats = batch["forced"]
    if seats[0] == NOBODY:
        return {}
    call = CALL_CODES[batch["intent"][0, seats[0]]]
    return {"force": ['{"seat": ', _NUMBERS[seats + 1], f', "call": "{call}"}}']}


def _json_list(items: Iterable[list[Piece]]) -> list[Piece]:
    return ["[", *_joined(", ", items), "]"]


def _joined(separator: str, items: Iterable[list[Piece]]) -> list[Piece]:
    return [piece for item in items for piece in (separator, *item)][1:]


def _lines(count: int, pieces: list[Piece]) -> bytes:
    """Join the pieces into `count` lines, and remove the padding."""
    columns = [np.ascontiguousarray(piece, "S") for piece in (*pieces, "\n")]
    lines = np.empty(count, [("", column.dtype) for column in columns])
    for name, column in zip(lines.dtype.names or (), columns, strict=True):
        lines[name] = column
    return lines.tobytes().translate(None, b"\0")
