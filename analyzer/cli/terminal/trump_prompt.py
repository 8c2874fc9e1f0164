"""Asks a player who gave no trump for it, or for the turn-up."""

import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from analyzer.common.console import note
from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase, _
from analyzer.common.user_text import quoted
from analyzer.game.notation.parsing import NEEDS_TURN_UP, parse_card, parse_trump
from analyzer.game.rules import CLASSIC
from analyzer.game.typed_deals import NO_TURN_UP, TrumpNeeded, TypedDeal

Result = TypeVar("Result")

ASK_TRUMP = Phrase("What is trump (S, H, D, C or NT)? ")
ASK_EITHER = Phrase("What is trump (S, H, D, C or NT), or which card is turned up (such as H7)? ")
ASK_TURN_UP = Phrase("The joker stands for the turn-up. Which card is that (such as H7)? ")


def asking_for_trump(read: Callable[[TypedDeal], Result], typed: TypedDeal) -> Result:
    """Return `read(typed)`, after asking at the terminal for the trump if that is all that is missing.

    Where nobody is there to ask, or nobody answers, `BadInput` says which flag to give.
    """
    try:
        return read(typed)
    except TrumpNeeded as needed:
        return read(_with_trump(typed, needed.holds_joker))


def _with_trump(typed: TypedDeal, holds_joker: bool) -> TypedDeal:
    has_turn_up = typed.rules.base == CLASSIC
    if holds_joker and not has_turn_up:
        raise BadInput(NO_TURN_UP())
    question = ASK_TURN_UP if holds_joker else ASK_EITHER if has_turn_up else ASK_TRUMP
    while _is_attended():
        print(question(), end="", file=sys.stderr, flush=True)
        if not (reply := sys.stdin.readline().strip()):
            break
        with suppress(BadInput):
            return replace(typed, turn_up=parse_card(reply))
        try:
            trump = parse_trump(reply)
        except BadInput:
            note(_("{text} is neither a trump nor a card of this pack", text=quoted(reply)))
            continue
        if not holds_joker:
            return replace(typed, trump=trump)
        note(NEEDS_TURN_UP())
    if not has_turn_up:
        raise BadInput(_("give the trump (--trump hearts, --trump NT)"))
    raise BadInput(
        _("the joker is the turn-up card, so give the turn-up (--turn-up H7)")
        if holds_joker
        else _("give the trump (--trump hearts, --trump NT) or the turn-up (--turn-up H7)")
    )


def _is_attended() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()
