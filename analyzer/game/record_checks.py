"""Checks that a record could have happened. Each error names the call or the trick, and the cause."""

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce
from itertools import combinations
from operator import or_

from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase, _
from analyzer.common.terms import CALL_NAMES, SUIT_NAMES
from analyzer.game.auction import PASS, REVEAL, after_call, caller, is_open, may_call, new_auction
from analyzer.game.cards import PACK, TRICKS, Card, Cards, count, suit_of
from analyzer.game.forgotten import after_play, is_forgotten
from analyzer.game.forgotten_checks import fault_in_forgetting, forgotten_candidates
from analyzer.game.names import card_text, cards_text
from analyzer.game.play import CARDS_PLAYED, Table, legal_cards, new_table
from analyzer.game.record import Record
from analyzer.game.seats import NOBODY, SEATS

DEALT_TWICE = Phrase("{cards} is there twice: seats {first} and {second} both have it")
LAID_NOT_HELD = Phrase("seat {seat}'s bid cards include {cards}, which is not in its hand")
CALL_TOO_LOW = Phrase("seat {seat} cannot {call} after a {standing}: a call must outrank the standing one")
CALL_NOT_FORCED = Phrase("by `force`, seat {seat} must {due}, not {call}")
REVOKE = Phrase("a revoke: seat {seat} plays {card} but must follow suit with {cards}")
REVOKED = Phrase("a revoke: seat {seat} plays {card}, but earlier did not follow suit in {suit}")
NO_DEAL_FITS = Phrase(
    "no deal fits this play: too many cards are left in suits that were not followed, so someone revoked"
)
OWN_HAND = Phrase("this is seat {seat}'s view, so it needs that seat's hand")
OWN_BID_CARDS = Phrase("seat {seat} has laid no bid cards, so there can be no calls or play yet")
SHOWN_BID_CARDS = Phrase("seat {seat} holds a {call}, so its bid cards are shown and must be given")
SHOWN_HAND = Phrase("seat {seat} holds a reveal, so its hand is shown and must be given")


def check_record(record: Record) -> Record:
    """Return the record with its table worked out, or raise `BadInput` if it breaks a rule.

    The caller has already checked that each hand and each set of bid cards has the right number of cards.
    """
    check_cards(record)
    _check_calls(record)
    if record.seat is not None:
        _check_view(record, record.seat)
    table = _checked_play(record)
    if any(map(is_forgotten, record.play)):
        record = replace(record, forgotten=forgotten_candidates(record))
    elif not all((*record.hands, *record.laid)):
        _check_unseen(record, table)
    return record.played_to(record.play, table)


def check_cards(record: Record) -> None:
    for seat, (hand, laid) in enumerate(zip(record.hands, record.laid, strict=True)):
        if hand and laid & ~hand:
            raise BadInput(LAID_NOT_HELD(seat=seat + 1, cards=cards_text(laid & ~hand)))
    for first, second in combinations(range(SEATS), 2):
        if both := (record.hands[first] | record.laid[first]) & (record.hands[second] | record.laid[second]):
            raise BadInput(DEALT_TWICE(cards=cards_text(both), first=first + 1, second=second + 1))


def _check_calls(record: Record) -> None:
    if not record.rules.premiums and (record.calls or record.force):
        raise BadInput(_("with `premiums` false there are no calls"))
    auction = new_auction()
    for call in record.calls:
        if not is_open(auction):
            raise BadInput(_("call {number} comes after the auction is over", number=auction.size + 1))
        seat, name = caller(auction), CALL_NAMES[call]
        if not may_call(auction, call):
            raise BadInput(CALL_TOO_LOW(seat=seat + 1, call=name(), standing=CALL_NAMES[auction.premium]()))
        if record.force and call != (due := record.force.call if seat == record.force.seat else PASS):
            raise BadInput(CALL_NOT_FORCED(seat=seat + 1, call=name(), due=CALL_NAMES[due]()))
        auction = after_call(auction, call)
    if record.rules.premiums and record.play and is_open(auction):
        raise BadInput(
            _("cards are played before the auction is over: `calls` needs every seat's call, passes included")
        )


def _check_view(view: Record, seat: int) -> None:
    if not view.hands[seat]:
        raise BadInput(OWN_HAND(seat=seat + 1))
    if not view.laid[seat] and (view.calls or view.play):
        raise BadInput(OWN_BID_CARDS(seat=seat + 1))
    _, holder, premium, _ = view.auction
    if holder == NOBODY or is_open(view.auction):
        return
    if not view.laid[holder]:
        raise BadInput(SHOWN_BID_CARDS(seat=holder + 1, call=CALL_NAMES[premium]()))
    if premium == REVEAL and not view.hands[holder]:
        raise BadInput(SHOWN_HAND(seat=holder + 1))


def _checked_play(record: Record) -> Table:
    if len(record.play) > CARDS_PLAYED:
        raise BadInput(_("a deal has 27 cards played, but this has {count}", count=len(record.play)))
    table = new_table(record.trump, record.auction)
    for place, card in enumerate(record.play):
        if cause := fault_in_play(record, table, card):
            raise BadInput(_("trick {trick}: {cause}", trick=place // SEATS + 1, cause=cause))
        table = after_play(table, card)
    return table


def fault_in_play(record: Record, table: Table, card: Card) -> str | None:
    """Say why the seat to play cannot play the card, or return None if the record allows it."""
    if is_forgotten(card):
        return fault_in_forgetting(record, table, card)
    seat, bit = table.turn, 1 << card
    hand, laid = record.hands[seat], record.laid[seat]
    if bit & table.played:
        return _("{card} is played twice", card=card_text(card))
    if bit & laid:
        return _(
            "seat {seat} plays {card}, which is one of its bid cards", seat=seat + 1, card=card_text(card)
        )
    if not bit & (hand or _unplaced(record)):
        return _("seat {seat} plays {card}, which it does not hold", seat=seat + 1, card=card_text(card))
    is_all_known = hand and laid and count(table.memory.played_by[seat]) == sum(table.won)
    if is_all_known and not bit & (legal := legal_cards(hand & ~(laid | table.played), table.trick)):
        return REVOKE(seat=seat + 1, card=card_text(card), cards=cards_text(legal))
    if bit & table.memory.voids[seat]:
        return REVOKED(seat=seat + 1, card=card_text(card), suit=SUIT_NAMES[suit_of(card)]())
    return None


def _check_unseen(record: Record, table: Table) -> None:
    """Check that the unseen cards can be dealt so that nobody has revoked.

    By Hall's marriage theorem, they can if every group of seats may hold at least as many cards as it needs.
    """
    unplaced = _unplaced(record)
    possible = [
        (record.hands[seat] or unplaced) & ~(table.played | record.laid[seat] | table.memory.voids[seat])
        for seat in range(SEATS)
    ]
    needed = [TRICKS - count(played) for played in table.memory.played_by]
    for size in range(1, SEATS + 1):
        for group in combinations(range(SEATS), size):
            if count(_union(possible[seat] for seat in group)) < sum(needed[seat] for seat in group):
                raise BadInput(NO_DEAL_FITS())


def _unplaced(record: Record) -> Cards:
    return PACK & ~_union((*record.hands, *record.laid))


def _union(sets: Iterable[Cards]) -> Cards:
    return reduce(or_, sets)


def check_all_known(record: Record) -> None:
    """Raise `BadInput` for a view, or for a deal with a hand or bid cards left out."""
    if record.seat is not None:
        raise BadInput(
            _("this is one seat's view, and a whole deal is needed: give every hand, and no `seat`")
        )
    for seat in range(SEATS):
        if not (record.hands[seat] and record.laid[seat]):
            raise BadInput(
                _("seat {seat}'s hand and bid cards are needed, as every card must be known", seat=seat + 1)
            )
