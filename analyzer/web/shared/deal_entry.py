"""A deal that is tapped in step by step. All that has been entered is in the page's address.

The fields have the names of `advise`'s flags, and hold the same text.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from analyzer.common.errors import BadInput
from analyzer.common.language import _
from analyzer.game.auction import REVEAL
from analyzer.game.cards import DEALT, PACK, Card, Cards, count
from analyzer.game.match_score import MatchScore, checked_match_score
from analyzer.game.names import CALL_CODES, card_code, card_codes, trump_code
from analyzer.game.notation.parsing import parse_bid_cards, parse_call, parse_cards
from analyzer.game.record import Record, Stage
from analyzer.game.record_checks import check_record
from analyzer.game.seats import NOBODY, SEATS, add_to_seat
from analyzer.game.typed_deals import TypedDeal
from analyzer.web.visits import rules_field, rules_in

SETTING_FIELDS = ("hand", "trump", "turn_up", "seat")
STEP_FIELDS = ("bid_cards", "calls", "shown", "shown_hand", "played")  # in the order in which they are asked
DEAL_FIELDS = (*SETTING_FIELDS, *STEP_FIELDS)
UNDONE_WHOLE = ("bid_cards", "shown", "shown_hand")


@dataclass(frozen=True)
class DealEntry:
    """Made by `read_entry`."""

    typed: TypedDeal
    hand: Cards  # as many as have been picked
    step: str | None  # the field that is to be filled next, or None when the deal is over
    view: Record | None = None  # once there are twelve cards and a trump

    @property
    def is_own_turn(self) -> bool:
        """Whether the player has a decision to make."""
        is_decision = self.step in ("bid_cards", "calls", "played")
        return is_decision and self.view is not None and self.view.turn == self.view.seat

    @property
    def unseen(self) -> Cards:
        assert self.view
        return PACK & ~(self.hand | sum(self.view.laid))

    def can_follow(self, card: Card) -> bool:
        """Return whether this card can be the next one played."""
        assert self.view
        try:
            check_record(self.view.after(card))
        except BadInput:
            return False
        return True


def read_entry(fields: Mapping[str, str]) -> DealEntry:
    """Read as much of a deal as has been entered. Raises `BadInput` if that cannot have happened."""
    given: dict[str, Any] = {"seat": "1"} | {name: fields[name] for name in DEAL_FIELDS if name in fields}
    if "turn_up" in given:  # it settles the trump, whichever was picked before
        given.pop("trump", None)
    typed = TypedDeal.from_keywords(rules_in(fields), **given)
    seat, hand = typed.seat or 0, parse_cards(typed.hand or "", typed.turn_up)
    if count(hand) != DEALT or (typed.trump is None and typed.turn_up is None):
        return DealEntry(typed, hand, "hand")
    view = typed.dealt(seat, hand)
    if typed.bid_cards is None:
        return DealEntry(typed, hand, "bid_cards", view)
    calls = tuple(map(parse_call, (typed.calls or "").split()))
    view = replace(view.after(parse_bid_cards(typed.bid_cards, typed.turn_up)), calls=calls)
    check_record(replace(view, seat=None))  # without the seat, the holder's cards are not asked for yet
    if view.stage is Stage.CALL:
        return DealEntry(typed, hand, "calls", view)
    holder, premium = view.auction.holder, view.auction.premium
    if holder not in (NOBODY, seat):
        if typed.shown is None:
            return DealEntry(typed, hand, "shown", view)
        if premium == REVEAL and typed.shown_hand is None:
            laid = add_to_seat(view.laid, holder, parse_bid_cards(typed.shown, typed.turn_up))
            return DealEntry(typed, hand, "shown_hand", replace(view, laid=laid))
    view = typed.view()
    return DealEntry(typed, hand, None if view.stage is Stage.OVER else "played", view)


def match_score_in(fields: Mapping[str, str]) -> MatchScore | None:
    """Read the match score, whose three totals come from three boxes. Raises `BadInput`."""
    totals = fields.get("scores", "").replace(",", " ").split()
    if totals and not (len(totals) == SEATS and all(map(str.isdecimal, totals))):
        raise BadInput(_("fill in all three totals, with 0 for a player who has no points"))
    return checked_match_score(
        totals or None, fields.get("deals_left"), fields.get("to"), rules=rules_in(fields)
    )


def score_fields(score: MatchScore | None) -> dict[str, str]:
    if score is None:
        return {}
    ending = {"to": str(score.target)} if score.target else {"deals_left": str(score.deals_left)}
    return {"scores": " ".join(map(str, score.totals))} | ending


def taken_back(fields: Mapping[str, str]) -> dict[str, str]:
    """Return the change of fields that undoes the last step."""
    for name in reversed(STEP_FIELDS):
        if name in fields:
            return {name: "" if name in UNDONE_WHOLE else " ".join(fields[name].split()[:-1])}
    return {}


def fields_of(view: Record) -> dict[str, str]:
    """Return the fields that enter what one seat has seen. `read_entry` reads them back."""
    assert view.seat is not None
    holder = view.auction.holder if view.auction.holder != view.seat else NOBODY
    shown, shown_hand = (0, 0) if holder == NOBODY else (view.laid[holder], view.hands[holder])
    fields = {
        "trump": trump_code(view.trump),
        "turn_up": "" if view.turn_up is None else card_code(view.turn_up),
        "seat": str(view.seat + 1),
        "hand": codes_text(view.hands[view.seat]),
        **rules_field(view.rules),
        "bid_cards": codes_text(view.laid[view.seat]),
        "calls": " ".join(CALL_CODES[call] for call in view.calls),
        "shown": codes_text(shown),
        "shown_hand": codes_text(shown_hand & ~shown),
        "played": " ".join(map(card_code, view.play)),
    }
    return {name: value for name, value in fields.items() if value}


def codes_text(cards: Cards) -> str:
    return " ".join(card_codes(cards))
