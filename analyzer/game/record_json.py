"""Deal records to and from JSON. Whatever is read is checked in full; see docs/records.md."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

from analyzer.common.errors import BadInput, error_location
from analyzer.common.language import Phrase
from analyzer.common.terms import SEAT_NAMES
from analyzer.game.cards import JOKER, Card, Cards
from analyzer.game.deal import points_of
from analyzer.game.names import CALL_CODES, CARDS_BY_CODE, card_code, card_codes, trump_code
from analyzer.game.notation.grouping import read_cards
from analyzer.game.notation.parsing import (
    bid_cards_of,
    hand_of,
    settle_trump,
)
from analyzer.game.notation.played import jokers_as_turn_up, read_played_cards
from analyzer.game.play import CARDS_PLAYED
from analyzer.game.record import RECORD_FORMAT, Force, Record, Stage
from analyzer.game.record_checks import check_record
from analyzer.game.rules import BASES, CLASSIC, CLASSIC_RULES, Rules
from analyzer.game.rules_writing import unusual_fields
from analyzer.game.scoring import CLASSIC_SCORING
from analyzer.game.seats import BySeat

if TYPE_CHECKING:
    from analyzer.game.record_fields import RecordFields

Fields: TypeAlias = dict[str, Any]

NO_SEAT = Phrase("a view needs `seat`, to say whose it is")
SCORED_TOO_SOON = Phrase("only a finished deal has this field, and {count} of 27 cards are played")
WRONG_SCORE = Phrase("the score is wrong: the record says {given}, but the play gives {right}")


def record_to_json(record: Record) -> Fields:
    """Return the record's fields. Wherever a player holds the turn-up card, it is written `JK`."""
    joker = record.turn_up
    fields: Fields = {"format": RECORD_FORMAT, "trump": trump_code(record.trump)}
    if joker is not None:
        fields["turn_up"] = card_code(joker)
    fields |= {"premiums": record.rules.premiums, **unusual_fields(record.rules)}
    if record.seat is not None:
        fields["seat"] = record.seat + 1
    if record.names:
        fields["names"] = list(record.names)
    fields["hands"] = [card_codes(hand, joker) or None for hand in record.hands]
    fields["bid_cards"] = [card_codes(laid, joker) or None for laid in record.laid]
    fields["calls"] = [CALL_CODES[call] for call in record.calls]
    if record.force:
        fields["force"] = {"seat": record.force.seat + 1, "call": CALL_CODES[record.force.call]}
    fields["play"] = [card_code(card, joker) for card in record.play]
    return fields | _scores(record)


def record_from_json(fields: object, rules: Rules = CLASSIC_RULES) -> Record:
    """Read and check a record, or raise `BadInput`. A view is cut down to what its seat may see.

    `rules` fill in what the record does not say of its own.
    """
    given = _checked(fields)
    record = check_record(_record(given, rules))
    _check_scores(given, record)
    return record if record.seat is None else record.seen_by(record.seat)


def view_from_json(fields: object, rules: Rules = CLASSIC_RULES) -> Record:
    view = record_from_json(fields, rules)
    if view.seat is None:
        raise BadInput(NO_SEAT())
    return view


def joker_named(fields: Fields, record: Record) -> Card | None:
    """Return the card that the record's own text calls `JK`, if any, so that an answer can do the same."""
    hands = _checked(fields).hands
    is_named = any(JOKER in _cards(hand) for seat, hand in enumerate(hands) if record.seat in (None, seat))
    return record.turn_up if is_named else None


def choice_code(stage: Stage, choice: int, joker: Card | None = None) -> str | list[str]:
    """Return bid cards, a call or a card as JSON has it."""
    if stage is Stage.BID:
        return card_codes(choice, joker)
    return CALL_CODES[choice] if stage is Stage.CALL else card_code(choice, joker)


def _checked(fields: object) -> "RecordFields":
    """pydantic takes a tenth of a second to load, which a command that reads no record is spared."""
    from analyzer.game.record_fields import checked_fields

    return checked_fields(fields)


def _record(given: "RecordFields", usual: Rules) -> Record:
    turn_up = given.turn_up
    base = CLASSIC if turn_up is not None else given.rules if given.rules in BASES else usual.base
    rules = Rules(base, given.premiums and usual.premiums, given.scoring or usual.scoring)
    trump = settle_trump(given.trump, turn_up)
    with error_location("`hands`"):
        hands = _by_seat(given.hands, hand_of, turn_up)
    with error_location("`bid_cards`"):
        laid = _by_seat(given.bid_cards, bid_cards_of, turn_up)
    with error_location("`play`"):
        play = jokers_as_turn_up(_cards(given.play, turn_up, read_played_cards), turn_up)
    force = Force(given.force.seat, given.force.call) if given.force else None
    names: Any = given.names and tuple(name or "" for name in given.names)
    return Record(trump, hands, laid, tuple(given.calls), play, rules, turn_up, given.seat, force, names)


def _by_seat(trio: list[list[str]], read: Callable[..., Cards], turn_up: Card | None) -> BySeat:
    sets = [0, 0, 0]
    for seat, texts in enumerate(trio):
        if texts:
            with error_location(SEAT_NAMES[seat]):
                sets[seat] = read(_cards(texts, turn_up), turn_up)
    return sets[0], sets[1], sets[2]


def _cards(
    texts: list[str], turn_up: Card | None = None, read: Callable[..., list[Card]] = read_cards
) -> list[Card]:
    cards: list[Card] = []
    for text in texts:
        cards += [CARDS_BY_CODE[text]] if text in CARDS_BY_CODE else read(text, turn_up)
    return cards


def _scores(record: Record) -> dict[str, list[int]]:
    """Return what is known of the score: nothing before the last card, and no points without every bid."""
    if len(record.play) < CARDS_PLAYED:
        return {}
    tricks = {"tricks": list(record.deal.table.won)}
    return tricks | {"points": list(record.points)} if all(record.laid) else tricks


def _check_scores(fields: "RecordFields", record: Record) -> None:
    """Points that come without a `scoring` may be classic, whatever the deal is now to be scored by."""
    scores = _scores(record)
    if "points" in scores and not fields.scoring and fields.points != scores["points"]:
        scores["points"] = list(points_of(record.deal, CLASSIC_SCORING))
    for name in ("tricks", "points"):
        if (given := getattr(fields, name)) is None:
            continue
        with error_location(f"`{name}`"):
            if not scores:
                raise BadInput(SCORED_TOO_SOON(count=len(record.play)))
            if given != scores.get(name, given):
                written = [int(each) if each.is_integer() else each for each in given]
                raise BadInput(WRONG_SCORE(given=written, right=scores[name]))
