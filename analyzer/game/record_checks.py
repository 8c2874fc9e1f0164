"""Checks that a record could have happened. Each error names the call or the trick, and the cause."""

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce
from itertools import combinations
from operator import or_

from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase
from analyzer.common.terms import CALL_NAMES, SUIT_NAMES
from analyzer.game.auction import PASS, REVEAL, after_call, caller, is_open, may_call, new_auction
from analyzer.game.cards import PACK, TRICKS, Card, Cards, count, suit_of
from analyzer.game.forgotten import after_play, is_forgotten
from analyzer.game.forgotten_checks import IN_TRICK, fault_in_forgetting, forgotten_candidates
from analyzer.game.names import card_text, cards_text
from analyzer.game.play import CARDS_PLAYED, Table, legal_cards, new_table
from analyzer.game.record import Record
from analyzer.game.seats import NOBODY, SEATS

DEALT_TWICE = Phrase(
    "{cards} is there twice: seats {first} and {second} both have it",
    "{cards} が2回あります。席{first}と席{second}の両方にあります",
)
LAID_NOT_HELD = Phrase(
    "seat {seat}'s bid cards include {cards}, which is not in its hand",
    "席{seat}のビッドカード {cards} が手札にありません",
)
NO_PREMIUMS = Phrase(
    "with `premiums` false there are no calls", "`premiums` が false のときは宣言がありません"
)
CALL_TOO_MANY = Phrase(
    "call {number} comes after the auction is over",
    "宣言はもう終わっていますが、{number}つ目の宣言があります",
)
CALL_TOO_LOW = Phrase(
    "seat {seat} cannot {call} after a {standing}: a call must outrank the standing one",
    "席{seat}は{standing}のあとに{call}できません。先の宣言より上の宣言が必要です",
)
CALL_NOT_FORCED = Phrase(
    "by `force`, seat {seat} must {due}, not {call}",
    "`force` によれば席{seat}は{due}のはずですが、{call}しています",
)
PLAY_TOO_SOON = Phrase(
    "cards are played before the auction is over: `calls` needs every seat's call, passes included",
    "宣言が終わる前にカードが出されています。`calls` にはパスも含めて全員の宣言を書いてください",
)
PLAY_TOO_LONG = Phrase(
    "a deal has 27 cards played, but this has {count}", "1ラウンドで出すカードは27枚ですが、{count}枚あります"
)
NOT_HELD = Phrase(
    "seat {seat} plays {card}, which it does not hold", "席{seat}が、持っていない {card} を出しています"
)
PLAYED_LAID = Phrase(
    "seat {seat} plays {card}, which is one of its bid cards",
    "席{seat}が、ビッドカードの {card} を出しています",
)
PLAYED_TWICE = Phrase("{card} is played twice", "{card} が2回出されています")
REVOKE = Phrase(
    "a revoke: seat {seat} plays {card} but must follow suit with {cards}",
    "リボーク（フォローの違反）です。席{seat}は {cards} でフォローできるのに {card} を出しています",
)
REVOKED = Phrase(
    "a revoke: seat {seat} plays {card}, but earlier did not follow suit in {suit}",
    "リボーク（フォローの違反）です。席{seat}は前に{suit}をフォローしなかったのに {card} を出しています",
)
NO_DEAL_FITS = Phrase(
    "no deal fits this play: too many cards are left in suits that were not followed, so someone revoked",
    "このプレイに合う配り方はありません。フォローされなかったスートのカードが残りすぎています（リボーク）",
)
OWN_HAND = Phrase(
    "this is seat {seat}'s view, so it needs that seat's hand",
    "席{seat}から見た局面なので、その席の手札が必要です",
)
OWN_BID_CARDS = Phrase(
    "seat {seat} has laid no bid cards, so there can be no calls or play yet",
    "席{seat}のビッドカードがないのに、宣言やプレイが始まっています",
)
SHOWN_BID_CARDS = Phrase(
    "seat {seat} holds a {call}, so its bid cards are shown and must be given",
    "席{seat}は{call}しているので、公開されたビッドカードが必要です",
)
SHOWN_HAND = Phrase(
    "seat {seat} holds a reveal, so its hand is shown and must be given",
    "席{seat}はリビールしているので、公開された手札が必要です",
)


A_VIEW = Phrase(
    "this is one seat's view, and a whole deal is needed: give every hand, and no `seat`",
    "これは1つの席から見た局面です。`seat` を外し、全員の手札を書いてください",
)
CARDS_UNKNOWN = Phrase(
    "seat {seat}'s hand and bid cards are needed, as every card must be known",
    "すべてのカードが必要ですが、席{seat}の手札かビッドカードがありません",
)


def check_record(record: Record) -> Record:
    """Return the record with its table worked out, or raise `BadInput` if it breaks a rule.

    The caller has already checked that each hand and each set of bid cards has the right number of cards.
    """
    _check_cards(record)
    _check_calls(record)
    if record.seat is not None:
        _check_view(record, record.seat)
    table = _checked_play(record)
    if any(map(is_forgotten, record.play)):
        record = replace(record, forgotten=forgotten_candidates(record))
    elif not all((*record.hands, *record.laid)):
        _check_unseen(record, table)
    return record.played_to(record.play, table)


def _check_cards(record: Record) -> None:
    for seat, (hand, laid) in enumerate(zip(record.hands, record.laid, strict=True)):
        if hand and laid & ~hand:
            raise BadInput(LAID_NOT_HELD(seat=seat + 1, cards=cards_text(laid & ~hand)))
    for first, second in combinations(range(SEATS), 2):
        if both := (record.hands[first] | record.laid[first]) & (record.hands[second] | record.laid[second]):
            raise BadInput(DEALT_TWICE(cards=cards_text(both), first=first + 1, second=second + 1))


def _check_calls(record: Record) -> None:
    if not record.premiums and (record.calls or record.force):
        raise BadInput(NO_PREMIUMS())
    auction = new_auction()
    for call in record.calls:
        if not is_open(auction):
            raise BadInput(CALL_TOO_MANY(number=auction.size + 1))
        seat, name = caller(auction), CALL_NAMES[call]
        if not may_call(auction, call):
            raise BadInput(CALL_TOO_LOW(seat=seat + 1, call=name(), standing=CALL_NAMES[auction.premium]()))
        if record.force and call != (due := record.force.call if seat == record.force.seat else PASS):
            raise BadInput(CALL_NOT_FORCED(seat=seat + 1, call=name(), due=CALL_NAMES[due]()))
        auction = after_call(auction, call)
    if record.premiums and record.play and is_open(auction):
        raise BadInput(PLAY_TOO_SOON())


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
        raise BadInput(PLAY_TOO_LONG(count=len(record.play)))
    table = new_table(record.trump, record.auction)
    for place, card in enumerate(record.play):
        if cause := fault_in_play(record, table, card):
            raise BadInput(IN_TRICK(trick=place // SEATS + 1, cause=cause))
        table = after_play(table, card)
    return table


def fault_in_play(record: Record, table: Table, card: Card) -> str | None:
    """Say why the seat to play cannot play the card, or return None if the record allows it."""
    if is_forgotten(card):
        return fault_in_forgetting(record, table, card)
    seat, bit = table.turn, 1 << card
    hand, laid = record.hands[seat], record.laid[seat]
    if bit & table.played:
        return PLAYED_TWICE(card=card_text(card))
    if bit & laid:
        return PLAYED_LAID(seat=seat + 1, card=card_text(card))
    if not bit & (hand or _unplaced(record)):
        return NOT_HELD(seat=seat + 1, card=card_text(card))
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
        raise BadInput(A_VIEW())
    for seat in range(SEATS):
        if not (record.hands[seat] and record.laid[seat]):
            raise BadInput(CARDS_UNKNOWN(seat=seat + 1))
