"""A hand or a position as text, to be copied out of a page and pasted into one. The text is a score pad."""

from dataclasses import replace

from analyzer.common.errors import BadInput
from analyzer.common.files.json_reading import parse_json
from analyzer.common.files.reading import Content, place_of
from analyzer.common.language import Phrase
from analyzer.game.cards import Card, Cards
from analyzer.game.match_score import MatchScore
from analyzer.game.names import card_code, trump_code
from analyzer.game.notation.parsing import parse_card, parse_cards
from analyzer.game.notation.spelling import LONGEST_TEXT
from analyzer.game.pad_lines import labelled_lines, lines_by_deal, number_of_cards
from analyzer.game.record_json import view_from_json
from analyzer.game.rules import Rules
from analyzer.game.score_pads import PadDeal, score_pad_text
from analyzer.game.seats import SEATS
from analyzer.web.shared.deal_entry import DealEntry, codes_text, fields_of, score_fields
from analyzer.web.visits import rules_field

SEVERAL_DEALS = Phrase(
    "this holds {count:,} deals, and the second begins at line {line}. Paste one, or open them all in Review"
)


def pasted_fields(text: str, rules: Rules, turn_up: str | None = None) -> dict[str, str | None]:
    """Return the address's fields for some cards, a score pad or a view in JSON. Raises `BadInput`.

    `rules` hold unless the text names its own. A joker among cards alone stands for `turn_up`.
    """
    if text.lstrip().startswith("{"):
        view = view_from_json(parse_json(text), rules)
        return {**fields_of(view), **rules_field(view.rules)}
    lines = labelled_lines(text.splitlines())
    if len(lines) < 2 or not any(line.name and not number_of_cards(line.text) for line in lines):
        return {"hand": codes_text(_pasted_cards(text, parse_card(turn_up) if turn_up else None))}
    deals = lines_by_deal(source := Content(text))
    if len(deals) > 1:
        raise BadInput(SEVERAL_DEALS(count=len(deals), line=deals[1][0].number))
    deal = PadDeal(source, deals[0], rules)
    return {**_deal_fields(deal), **score_fields(deal.score), **rules_field(deal.typed.rules)}


def _pasted_cards(text: str, turn_up: Card | None) -> Cards:
    """Read cards. In a hand with a suit to a line, a slip is blamed on the first line that shows it."""
    try:
        return parse_cards(text, turn_up)
    except BadInput as error:
        lines = text.splitlines()
        for number in range(1, len(lines) + 1) if len(lines) > 1 and len(text) <= LONGEST_TEXT else ():
            try:
                parse_cards(lines[:number], turn_up)
            except BadInput as early:
                if str(early) == str(error):
                    raise BadInput(f"{place_of(Content(text), number)}: {error}") from None
        raise


def copied_text(entry: DealEntry, score: MatchScore | None = None) -> str:
    """Write what has been entered as a score pad, or nothing if that is not yet a position."""
    if entry.view is None or entry.step in ("shown", "shown_hand"):
        return ""
    cards = (entry.typed.played or "").split()
    tricks = "\n".join(" ".join(cards[first : first + SEATS]) for first in range(0, len(cards), SEATS))
    return score_pad_text(replace(entry.typed, played=tricks or None), score)


def _deal_fields(deal: PadDeal) -> dict[str, str]:
    typed = deal.typed
    if typed.is_position:
        return fields_of(deal.record().seen_by(deal.seat() or 0))
    has_trump = typed.trump is not None or typed.turn_up is not None
    return {
        "trump": trump_code(typed.settled_trump()) if has_trump else "",
        "turn_up": "" if typed.turn_up is None else card_code(typed.turn_up),
        "seat": str((typed.seat or 0) + 1),
        "hand": codes_text(parse_cards(typed.hand or "", typed.turn_up)),
    }
