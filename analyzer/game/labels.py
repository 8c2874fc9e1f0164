"""The names of a deal's facts, as the labels of a score pad and the headings of a sheet, and their values."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase
from analyzer.common.user_text import normalized
from analyzer.game.match_score import MatchScore, checked_match_score
from analyzer.game.notation.parsing import parse_card, parse_seat, parse_trump, parse_yes_or_no
from analyzer.game.rules import CLASSIC_RULES
from analyzer.game.rules_reading import rules_from_line

SCORE_FIELDS = ("scores", "deals_left", "to")
LABELS = {
    "names": Phrase("Names"),
    "rules": Phrase("Rules"),
    "trump": Phrase("Trump"),
    "turn_up": Phrase("Turn-up"),
    "premiums": Phrase("Premiums"),
    "scores": Phrase("Scores", context="score pad label"),
    "deals_left": Phrase("Deals left"),
    "to": Phrase("To"),
    "seat": Phrase("Seat"),
    "hand": Phrase("Hand"),
    "bid_cards": Phrase("Bid cards"),
    "bid": Phrase("Bid"),
    "bids": Phrase("Bids", context="score pad label"),
    "calls": Phrase("Calls"),
    "declared": Phrase("Declared"),
    "revealed": Phrase("Revealed"),
    "shown": Phrase("Shown"),
    "shown_hand": Phrase("Shown hand"),
    "played": Phrase("Played", context="score pad label"),
    "note": Phrase("Note"),
}
# The words that are read as each label, besides its name.
SYNONYMS = {
    "names": ("players", "名前", "プレイヤー"),
    "rules": ("ルール", "house rules", "ハウスルール"),
    "trump": (
        "trumps",
        "trump suit",
        "trump card",
        "切り札",
        "切札",
        "切り札のスート",
        "切り札スート",
        "切札スート",
        "トランプ",
    ),
    "turn_up": ("turned up", "turn-up card", "めくり札", "ターンアップ", "表向きのカード"),
    "premiums": ("premium", "プレミアム", "プレミアムビッド", "プレミアムビット"),
    "scores": ("scores before", "合計点"),
    "deals_left": ("残りラウンド",),
    "to": ("目標点",),
    "seat": (
        *("my seat", "seat no.", "seat no", "seat number", "seat #"),
        *("席", "座席", "席順", "席次", "席番号", "座席番号", "席No.", "席No", "自分の席"),
    ),
    "hand": ("my hand", "手札", "ハンド", "自分の手札"),
    "hands": ("全員の手札",),
    "bid_cards": ("laid", "ビッドカード", "ビットカード", "伏せ札", "伏せたカード"),
    "bid": ("my bid", "ビッド"),
    "bids": ("全員のビッド",),
    "calls": ("宣言", "コール"),
    "declared": ("declarer", "デクレア"),
    "revealed": ("revealer", "リビール"),
    "shown": ("公開ビッドカード", "公開"),
    "shown_hand": ("公開手札",),
    "played": ("play", "プレイ"),
    "tricks": ("トリック",),
    "note": ("notes", "date", "メモ", "日付"),
}

_NOTHING = re.compile(r"[-‐–—―−ー]*|no|none|nobody|no one|[なナ無][しシ]|×", re.IGNORECASE)


def is_left_empty(name: str, text: str) -> bool:
    """Return whether a line or a cell says nothing. For the trump and the premiums, "none" is an answer."""
    is_answer = name in ("trump", "premiums", "no_premiums") and re.search(r"[^\Wー]|×", text)
    return bool(_NOTHING.fullmatch(text)) and not is_answer


def labelled_score(values: Mapping[str, Any], label: Callable[[str], str]) -> MatchScore | None:
    """Read the `SCORE_FIELDS`. An error calls them by their labels, and not by their flags."""
    try:
        return checked_match_score(*map(values.get, SCORE_FIELDS), rules=values.get("rules", CLASSIC_RULES))
    except BadInput as error:
        cause = re.sub("--(scores|deals-left|to)", lambda flag: label(flag[1].replace("-", "_")), str(error))
        raise BadInput(cause) from None


# Whatever has no reader here stays text.
READERS: dict[str, Callable[[str], Any]] = {
    "rules": rules_from_line,
    "trump": parse_trump,
    "turn_up": parse_card,
    **dict.fromkeys(("seat", "declared", "revealed"), parse_seat),
    **dict.fromkeys(("premiums", "no_premiums"), parse_yes_or_no),
    **dict.fromkeys(("scores", "to"), lambda text: re.sub(" ?(?:点|points?|pts?)", "", normalized(text))),
}
