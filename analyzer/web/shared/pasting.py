"""A hand or a position as text, to be copied out of a page and pasted into one. The text is a score pad."""

from dataclasses import replace

from analyzer.common.errors import BadInput
from analyzer.common.files.json_reading import parse_json
from analyzer.common.files.reading import Content
from analyzer.game.match_score import MatchScore
from analyzer.game.names import trump_code
from analyzer.game.notation.parsing import parse_cards
from analyzer.game.record_json import view_from_json
from analyzer.game.score_pads import PadDeal, read_score_pad, score_pad_text
from analyzer.game.seats import SEATS
from analyzer.web.shared.deal_entry import DealEntry, codes_text, fields_of


def pasted_fields(text: str) -> dict[str, str]:
    """Return the address's fields for some cards, a score pad or a view in JSON. Raises `BadInput`."""
    if text.lstrip().startswith("{"):
        return fields_of(view_from_json(parse_json(text)))
    try:
        return {"hand": codes_text(parse_cards(text))}
    except BadInput:
        if "\n" not in text.strip():  # one line can only be meant as cards
            raise
    deal = read_score_pad(Content(text))[0]
    return _deal_fields(deal) | _score_fields(deal.score)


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
        return fields_of(typed.view())
    has_trump = typed.trump is not None or typed.turn_up is not None
    return {
        "trump": trump_code(typed.settled_trump()) if has_trump else "",
        "seat": str((typed.seat or 0) + 1),
        "hand": codes_text(parse_cards(typed.hand or "", typed.turn_up)),
        "no_premiums": "" if typed.premiums else "1",
    }


def _score_fields(score: MatchScore | None) -> dict[str, str]:
    if score is None:
        return {}
    ending = {"to": str(score.target)} if score.target else {"deals_left": str(score.deals_left)}
    return {"scores": " ".join(map(str, score.totals))} | ending
