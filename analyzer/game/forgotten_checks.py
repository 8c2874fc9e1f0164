"""Works out what each forgotten card of a record can have been, and refuses a record in which none fits."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase, _
from analyzer.game.cards import PACK, TRICKS, Card, Cards, cards_in, lowest, suit_cards, suit_of
from analyzer.game.forgotten import cards_meant, is_forgotten
from analyzer.game.history import Move, PlayedTrick, tricks_of
from analyzer.game.names import card_text
from analyzer.game.play import Table, beats, cards_beating
from analyzer.game.record import Record
from analyzer.game.seats import NOBODY, SEATS, BySeat, add_to_seat

NEEDS_VIEW = Phrase("{card} is a forgotten card, which only one seat's view can have: give `seat`")
LED_WITHOUT_SUIT = Phrase("seat {seat} led, and a card that was led needs its suit: write it as in Hx")
MUST_HAVE_WON = Phrase(
    "seat {seat}'s {card} must have won the trick, and a card that won cannot be forgotten: give its rank"
)
NO_CARD_FITS = Phrase("no unseen card fits seat {seat}'s {card}")
MUST_HAVE_REVOKED = Phrase(
    "a revoke: whatever the forgotten cards were, seat {seat} cannot have played {card}"
)


class _Play(NamedTuple):
    seat: int
    candidates: Cards  # one card, if it is known
    led: Cards  # the whole suit


def fault_in_forgetting(record: Record, table: Table, card: Card) -> str | None:
    """Say why the seat to play cannot have played this forgotten card, whatever comes after it."""
    if record.seat is None:
        return NEEDS_VIEW(card=card_text(card))
    if table.turn == record.seat:
        return _("{card} is your own card, and only an opponent's may be forgotten", card=card_text(card))
    if table.trick.size == 0 and cards_meant(card) == PACK:
        return LED_WITHOUT_SUIT(seat=table.turn + 1)
    return None


def forgotten_candidates(record: Record) -> tuple[Cards, ...]:
    """Return, for each card played, the cards that it can have been if it is forgotten, and otherwise 0.

    The known cards must already have been checked. Raises `BadInput`, naming the trick, if a forgotten card
    must have won, or if the unseen cards cannot fill all the forgotten cards and the hands.
    """
    tricks, holdings = tricks_of(record), _possible_holdings(record)
    plays: list[_Play] = []
    for number, trick in enumerate(tricks, start=1):
        led = suit_cards(_suit_led(trick))
        for move in trick.moves:
            candidates = 1 << move.choice
            if is_forgotten(move.choice):
                unseen = cards_meant(move.choice) & holdings[move.seat] & ~record.deal.table.played
                if _follows_later(tricks[number:], move.seat, led):
                    unseen &= led
                candidates = _losing(unseen, trick, record.trump)
                if not candidates:
                    raise _refusal(MUST_HAVE_WON if unseen else NO_CARD_FITS, number, move)
            plays.append(_Play(move.seat, candidates, led))
    if not _can_be_dealt(plays, holdings):
        place = next(place for place in range(len(plays)) if not _can_be_dealt(plays[: place + 1], holdings))
        move = Move(plays[place].seat, record.play[place])
        cause = NO_CARD_FITS if is_forgotten(move.choice) else MUST_HAVE_REVOKED
        raise _refusal(cause, place // SEATS + 1, move)
    return tuple(play.candidates * is_forgotten(card) for play, card in zip(plays, record.play, strict=True))


def possible_pasts(view: Record) -> Iterator[tuple[list[Cards], BySeat]]:
    """For each way in which the forgotten cards may have followed suit, yield their candidates and the voids.

    The view must have its `forgotten`. Nothing is yielded if no different cards can be found for them.
    """
    moves = [(move, suit_cards(_suit_led(trick))) for trick in tricks_of(view) for move in trick.moves]
    plays = [
        _Play(seat, candidates if is_forgotten(card) else 1 << card, led)
        for ((seat, card), led), candidates in zip(moves, view.forgotten, strict=False)
    ]
    holdings, known = _possible_holdings(view), view.deal.table.played
    for played, voids in _ways_to_follow(plays, [], (0, 0, 0)):
        if _fills_hands(plays, played, voids, holdings):
            yield [cards & ~known for cards in played if cards & ~known], voids


def _refusal(cause: Phrase, trick: int, move: Move) -> BadInput:
    return BadInput(
        _("trick {trick}: {cause}", trick=trick, cause=cause(seat=move.seat + 1, card=card_text(move.choice)))
    )


def _possible_holdings(record: Record) -> list[Cards]:
    """By seat, the cards that it may have kept to play."""
    placed = sum(hand | laid for hand, laid in zip(record.hands, record.laid, strict=True))
    return [(hand or PACK & ~placed) & ~laid for hand, laid in zip(record.hands, record.laid, strict=True)]


def _cards_of(card: Card) -> Cards:
    return cards_meant(card) if is_forgotten(card) else 1 << card


def _suit_led(trick: PlayedTrick) -> int:
    return suit_of(lowest(_cards_of(trick.cards[0])))


def _follows_later(tricks: Sequence[PlayedTrick], seat: int, suit: Cards) -> bool:
    """Return whether the seat plays a card of the suit in these tricks, and so was not void in it before."""
    return any(
        not _cards_of(card) & ~suit for trick in tricks for player, card in trick.moves if player == seat
    )


def _losing(cards: Cards, trick: PlayedTrick, trump: int) -> Cards:
    """Return those of the cards that do not beat the best known card of the trick.

    In a trick that is not over, a later card may still win, so the cards are narrowed only if some are left.
    """
    led, best = _suit_led(trick), None
    for card in trick.cards:
        if not is_forgotten(card) and (
            suit_of(card) in (led, trump) if best is None else beats(card, best, trump)
        ):
            best = card
    losing = 0 if best is None else cards & ~cards_beating(best, trump)
    return (losing or cards) if trick.winner == NOBODY else losing


def _can_be_dealt(plays: Sequence[_Play], holdings: Sequence[Cards]) -> bool:
    """Return whether different cards can be found for all the plays and for what each seat still holds."""
    return any(_fills_hands(plays, *way, holdings) for way in _ways_to_follow(plays, [], (0, 0, 0)))


def _fills_hands(
    plays: Sequence[_Play], played: list[Cards], voids: BySeat, holdings: Sequence[Cards]
) -> bool:
    left = [TRICKS - sum(play.seat == seat for play in plays) for seat in range(SEATS)]
    return _has_matching(
        [*played, *(holdings[seat] & ~voids[seat] for seat in range(SEATS) for _ in range(left[seat]))]
    )


def _ways_to_follow(
    plays: Sequence[_Play], played: list[Cards], voids: BySeat
) -> Iterator[tuple[list[Cards], BySeat]]:
    """For each way in which the plays may follow suit or not, yield their candidates and the voids."""
    if len(played) == len(plays):
        yield played, voids
        return
    seat, candidates, led = plays[len(played)]
    possible = candidates & ~voids[seat]
    for cards, shown_void in ((possible & led, 0), (possible & ~led, led & ~voids[seat])):
        if cards and _has_matching([*played, cards]):
            yield from _ways_to_follow(plays, [*played, cards], add_to_seat(voids, seat, shown_void))


def _has_matching(sets: Sequence[Cards]) -> bool:
    """Return whether a different card can be taken from each set, by Kuhn's augmenting paths."""
    taken_by: dict[Card, int] = {}

    def place(index: int, tried: set[Card]) -> bool:
        for card in cards_in(sets[index]):
            if card not in tried:
                tried.add(card)
                if card not in taken_by or place(taken_by[card], tried):
                    taken_by[card] = index
                    return True
        return False

    return all(place(index, set()) for index in range(len(sets)))
