"""A position as a player tells it: "seat 1 declared these three cards; these have been played"."""

import re
from dataclasses import dataclass, replace

from analyzer.common.errors import BadInput, error_location
from analyzer.common.language import Phrase
from analyzer.common.user_text import normalized
from analyzer.features.advise.questions import NO_CALLS, Question, Setting, trump_in, view_question
from analyzer.game.auction import DECLARE, PASS, REVEAL, is_open
from analyzer.game.cards import DEALT, JOKER, Cards, cards_in, count
from analyzer.game.notation.grouping import read_cards
from analyzer.game.notation.parsing import hand_of, parse_bid_cards, parse_call, parse_card_list, parse_cards
from analyzer.game.record import Record
from analyzer.game.record_checks import check_record
from analyzer.game.seats import NOBODY, SEATS, plus

NEEDS_SEAT = Phrase(
    "a position needs your seat: add --seat", "局面には自分の席が必要です。--seat を付けてください"
)
NEEDS_BID_CARDS = Phrase(
    "a position needs the three cards that you laid: add --bid-cards",
    "局面には自分が伏せた3枚が必要です。--bid-cards を付けてください",
)
CALLS_TWICE = Phrase(
    "give the calls with --calls, or with --declared and --revealed, but not both ways",
    "宣言は --calls か、--declared と --revealed の、どちらか一方で指定してください",
)
SAME_SEAT = Phrase(
    "for a seat that declared and then revealed, list the four calls with --calls",
    "同じ席がデクレアのあとリビールしたときは、4つの宣言を --calls に並べてください",
)
CALLS_UNFINISHED = Phrase(
    "--calls needs every call, passes included, once cards are shown or played",
    "カードが公開されたり出されたりしたあとは、パスも含めたすべての宣言を --calls に並べてください",
)
NOBODY_SHOWS = Phrase(
    "no other seat has cards to show: say who called with --declared or --revealed",
    "カードを公開する相手がいません。宣言した席を --declared か --revealed で指定してください",
)
NOT_REVEALED = Phrase("only a reveal shows the hand", "手札を公開するのはリビールのときだけです")
NEEDS_SHOWN = Phrase(
    "seat {seat} has shown its bid cards: give them with --shown",
    "席{seat}が公開したビッドカードを --shown で指定してください",
)
NEEDS_SHOWN_HAND = Phrase(
    "seat {seat} has revealed its hand: give it with --shown-hand",
    "席{seat}が公開した手札を --shown-hand で指定してください",
)


@dataclass(frozen=True)
class DealFlags:
    """The flags of a position. Cards and calls are as typed."""

    bid_cards: str | None = None
    calls: str | None = None
    declared: int | None = None
    revealed: int | None = None
    shown: str | None = None
    shown_hand: str | None = None
    played: str | None = None

    @property
    def is_past_calls(self) -> bool:
        return (self.shown, self.shown_hand, self.played) != (None, None, None)


def question_from_flags(
    hand: str, setting: Setting, flags_given: DealFlags, lays: tuple[str, ...] = ()
) -> Question:
    seat, turn_up = setting.seat, setting.turn_up
    if seat is None or flags_given.bid_cards is None:
        raise BadInput(NEEDS_SEAT() if seat is None else NEEDS_BID_CARDS())
    names_joker = any(
        JOKER in read_cards(cards or "") for cards in (hand, flags_given.bid_cards, flags_given.played)
    )
    trump, calls = trump_in(setting, names_joker), _calls(flags_given, seat, setting.premiums)
    with error_location("--played"):
        play = tuple(parse_card_list(flags_given.played or "", turn_up))
    view = Record(trump, (0, 0, 0), calls=calls, premiums=setting.premiums, turn_up=turn_up)
    check_record(view)  # the calls first, since they say whose cards to expect
    with error_location("--bid-cards"):
        laid = parse_bid_cards(flags_given.bid_cards, turn_up)
    view = _with_shown(_with_cards(replace(view, seat=seat, play=play), seat, laid, hand), flags_given)
    check_record(view)
    return view_question(view, turn_up if names_joker else None, lays)


def _calls(flags_given: DealFlags, seat: int, premiums: bool) -> tuple[int, ...]:
    named = (flags_given.declared, flags_given.revealed) != (None, None)
    if not premiums:
        if named or flags_given.calls:
            raise BadInput(NO_CALLS())
        return ()
    if flags_given.calls is None:
        return _implied_calls(flags_given, seat)
    if named:
        raise BadInput(CALLS_TWICE())
    with error_location("--calls"):
        return tuple(map(parse_call, re.findall(r"[^\s,、;/・]+", normalized(flags_given.calls))))


def _implied_calls(flags_given: DealFlags, seat: int) -> tuple[int, ...]:
    """Everyone else has passed: up to the player's turn if it may be yet to come, otherwise to the end."""
    declared, revealed = flags_given.declared, flags_given.revealed
    if declared is not None and declared == revealed:
        raise BadInput(SAME_SEAT())
    turns = [(each, {declared: DECLARE, revealed: REVEAL}.get(each, PASS)) for each in range(SEATS)]
    if declared is not None and revealed is not None:
        turns.append((declared, PASS))
    calls = tuple(call for _, call in turns)
    to_come = [place for place, (each, _) in enumerate(turns) if each == seat and not any(calls[place:])]
    return calls[: to_come[0]] if to_come and not flags_given.is_past_calls else calls


def _with_shown(view: Record, flags_given: DealFlags) -> Record:
    _, holder, premium, _ = view.auction
    if view.premiums and is_open(view.auction):
        if flags_given.is_past_calls:
            raise BadInput(CALLS_UNFINISHED())
        return view
    if holder in (NOBODY, view.seat):
        if flags_given.shown or flags_given.shown_hand:
            raise BadInput(NOBODY_SHOWS())
        return view
    if not flags_given.shown:
        raise BadInput(NEEDS_SHOWN(seat=holder + 1))
    with error_location("--shown"):
        laid = parse_bid_cards(flags_given.shown, view.turn_up)
    if premium == REVEAL and not flags_given.shown_hand:
        raise BadInput(NEEDS_SHOWN_HAND(seat=holder + 1))
    with error_location("--shown-hand"):
        if premium != REVEAL and flags_given.shown_hand:
            raise BadInput(NOT_REVEALED())
        return _with_cards(view, holder, laid, flags_given.shown_hand)


def _with_cards(view: Record, seat: int, laid: Cards, hand: str | None) -> Record:
    """The hand may leave out what the seat has laid and played, as it does at the table."""
    dealt = 0 if hand is None else parse_cards(hand, view.turn_up)
    if hand is not None and count(dealt) != DEALT:
        dealt = hand_of(cards_in(dealt | laid | view.deal.table.memory.played_by[seat]), view.turn_up)
    return replace(view, hands=plus(view.hands, seat, dealt), laid=plus(view.laid, seat, laid))
