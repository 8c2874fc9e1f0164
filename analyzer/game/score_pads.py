"""Deals written as plain text, as on a score pad: a labelled line for each fact, and a line for each trick.

The labels are the names of `review`'s flags, in English or Japanese. docs/review.md has an example.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from analyzer.common.errors import BadInput, error_location
from analyzer.common.files.field_names import bare_name
from analyzer.common.files.reading import Source, name_of, place_of, read_text
from analyzer.common.language import Phrase, _
from analyzer.common.user_text import near_miss, normalized, normalized_word, quoted
from analyzer.game.match_score import MatchScore, checked_match_score
from analyzer.game.names import card_code, trump_code
from analyzer.game.notation.parsing import parse_card, parse_seat, parse_trump
from analyzer.game.notation.played import read_played_cards
from analyzer.game.seats import SEATS
from analyzer.game.typed_deals import TypedDeal

LONGEST_LINE, MOST_LINES = 2000, 50_000

LABELS = {
    "names": Phrase("Names"),
    "trump": Phrase("Trump"),
    "turn_up": Phrase("Turn-up"),
    "premiums": Phrase("Premiums"),
    "scores": Phrase("Scores", context="score pad label"),
    "deals_left": Phrase("Deals left"),
    "to": Phrase("To"),
    "seat": Phrase("Seat"),
    "hand": Phrase("Hand"),
    "bid_cards": Phrase("Bid cards"),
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
    "trump": ("trumps", "trump suit", "切り札", "切札", "トランプ"),
    "turn_up": ("turned up", "めくり札", "ターンアップ", "表向きのカード"),
    "premiums": ("プレミアムビッド", "プレミアムビット"),
    "scores": ("合計点",),
    "deals_left": ("残りラウンド",),
    "to": ("目標点",),
    "seat": ("my seat", "席", "座席", "席順", "自分の席"),
    "hand": ("my hand", "手札", "ハンド", "自分の手札"),
    "bid_cards": ("laid", "bid", "ビッドカード", "ビッド", "ビットカード", "伏せ札", "伏せたカード"),
    "calls": ("宣言", "コール"),
    "declared": ("declarer", "デクレア"),
    "revealed": ("revealer", "リビール"),
    "shown": ("公開ビッドカード", "公開"),
    "shown_hand": ("公開手札",),
    "played": ("play", "tricks", "プレイ", "トリック"),
    "note": ("notes", "date", "メモ", "日付"),
}
FIELDS = {bare_name(word): name for name, words in SYNONYMS.items() for word in (name, *words)}
SWITCHES = dict.fromkeys(("yes", "true", "あり", "はい"), True) | dict.fromkeys(
    ("no", "none", "false", "なし", "いいえ"), False
)

EMPTY_VALUES = re.compile(r"[-‐–—―−ー]*|none|nobody|なし|無し", re.IGNORECASE)
COMMENT = re.compile(r"#(?!\d).*")  # before a digit, # is a number sign
NEW_DEAL = re.compile(
    r"[-=_─ー]{3,}|\W*(?:(?:deal|round|ラウンド) ?#?\d*(?: ?(?:of|/) ?\d+)?|第 ?\d+ ?ラウンド)\W*",
    re.IGNORECASE,
)
TRICK_NUMBER = re.compile(
    r"(?:(?:trick|トリック) ?#?|#)(\d+) ?[.):]?|第? ?(\d+) ?(?:トリック目?|巡目) ?:?|\(?(\d+) ?[.):]",
    re.IGNORECASE,
)
BARE_NUMBER = re.compile(r"(\d)(?!\d)")

UNKNOWN_LINE = Phrase(
    "cannot read {text}.{hint} A line of a score pad is a label with its value, as in `Trump: "
    "hearts`, or a trick, as in `1. DK D6 DJ`; and a JSON record starts with `{{`"
)
TOO_LONG = Phrase("a score pad has at most {lines:,} lines of {characters:,} characters")


class PadDeal(NamedTuple):
    """One deal of a score pad. Its cards are still text: `typed.view()` reads and checks them."""

    typed: TypedDeal
    names: tuple[str, str, str] | None
    score: MatchScore | None
    line: int  # where it starts


def read_score_pad(source: Source) -> list[PadDeal]:
    """Read every deal of a score pad. Raises `BadInput`, with the line, for one that cannot be understood."""
    lines = read_text(source).split("\n")
    if len(lines) > MOST_LINES or max(map(len, lines)) > LONGEST_LINE:
        raise BadInput(f"{name_of(source)}: {TOO_LONG(lines=MOST_LINES, characters=LONGEST_LINE)}")
    drafts = [_Draft()]
    for number, line in enumerate(lines, start=1):
        text = " ".join(COMMENT.sub("", normalized(line)).split())
        name, value = _labelled(text)
        if NEW_DEAL.fullmatch(text) or (name in drafts[-1].values and drafts[-1].tricks):
            drafts.append(_Draft())
        if text and name != "note" and not NEW_DEAL.fullmatch(text):
            with error_location(partial(place_of, source, number)):
                drafts[-1].add(name, value, number)
    deals = [draft.finished(source) for draft in drafts if draft.line]
    if not deals:
        raise BadInput(_("{name} holds no deals", name=name_of(source)))
    return deals


def score_pad_text(typed: TypedDeal, score: MatchScore | None = None) -> str:
    """Write a deal as `read_score_pad` reads it, in the current language."""
    values: dict[str, Any] = {name: getattr(typed, name, None) for name in LABELS} | (
        score.to_json() if score else {}
    )
    writers: dict[str, Callable[[Any], object]] = {
        "trump": trump_code,
        "turn_up": card_code,
        "premiums": lambda premiums: None if premiums else "no",
        "scores": lambda totals: ", ".join(map(str, totals)),
        "played": lambda text: f"\n{text}",
        **dict.fromkeys(("seat", "declared", "revealed"), lambda seat: seat + 1),
    }
    written = {name: writers.get(name, str)(values[name]) for name in LABELS if values[name] is not None}
    lines = (f"{LABELS[name]()}: {value}" for name, value in written.items() if value is not None)
    return "".join(line.replace(" \n", "\n") + "\n" for line in lines)


@dataclass
class _Draft:
    """The lines of one deal, as far as they have been read."""

    line: int = 0
    values: dict[str, Any] = field(default_factory=dict)
    tricks: list[str] = field(default_factory=list)
    is_in_play: bool = False  # whether an unlabelled line is a trick
    has_bare_numbers: bool = False

    def add(self, name: str | None, text: str, line: int) -> None:
        self.line = self.line or line
        if name is None:
            self._add_trick(text)
            return
        if name in self.values:
            raise BadInput(
                _("{label} is given twice. Between deals, put a line such as `Deal 2`", label=_label(name))
            )
        self.is_in_play = name == "played"
        if self.is_in_play and text:
            self._add_trick(text)
        elif not _is_left_empty(name, text):
            with error_location(_label(name)):
                self.values[name] = READERS.get(name, str)(text)

    def finished(self, source: Source) -> PadDeal:
        values = dict(self.values)
        try:
            score = checked_match_score(*(values.pop(name, None) for name in ("scores", "deals_left", "to")))
        except BadInput as error:
            cause = re.sub(
                "--(scores|deals-left|to)", lambda flag: _label(flag[1].replace("-", "_")), str(error)
            )
            raise BadInput(f"{place_of(source, self.line)}: {cause}") from None
        names, played = values.pop("names", None), "\n".join(self.tricks) or None
        return PadDeal(TypedDeal(played=played, label=_label, **values), names, score, self.line)

    def _add_trick(self, text: str) -> None:
        due, numbered = len(self.tricks) + 1, TRICK_NUMBER.match(text)
        # A bare 6 to 9 could be a rank, so bare numbers count only where the first trick has one.
        if not numbered and (self.has_bare_numbers or (due == 1 and text.startswith("1"))):
            numbered = BARE_NUMBER.match(text)
            self.has_bare_numbers |= bool(numbered)
        cards = text[numbered.end() if numbered else 0 :].strip()  # a form's later lines may be left empty
        if numbered and cards and (given := int(numbered[numbered.lastindex or 0])) != due:
            raise BadInput(
                _("this is numbered trick {given}, but trick {due} comes next", given=given, due=due)
            )
        label = re.match(r"([^:=]{2,})[:=]", text)
        if not numbered and (label or not self.is_in_play):
            hint = near_miss(label[1].title(), [each() for each in LABELS.values()]) if label else ""
            raise BadInput(UNKNOWN_LINE(text=quoted(text), hint=hint))
        self.is_in_play = True
        if cards:
            read_played_cards(cards)  # so that a misspelt card is refused at its own line
            self.tricks.append(cards)


def _labelled(text: str) -> tuple[str | None, str]:
    """Split a line into its field and its value. The field is None if the line has no label."""
    if TRICK_NUMBER.match(text):
        return None, text
    for end in _label_ends(text):
        if name := FIELDS.get(bare_name(text[:end])):
            return name, text[end:].lstrip(" :=#")
    return None, text


def _label_ends(text: str) -> Iterator[int]:
    """Yield where a label could end, the longest first: the colon may be left out."""
    head = re.split("[:=]", text, maxsplit=1)[0]
    yield len(head)
    if len(head) == len(text):
        yield from reversed([space.start() for space in re.finditer(" ", head)][:2])


def _is_left_empty(name: str, text: str) -> bool:
    """Return whether a line of a form says nothing. For the trump and the premiums, "none" is an answer."""
    is_answer = name in ("trump", "premiums") and text.strip("ー").isalpha()
    return bool(EMPTY_VALUES.fullmatch(text)) and not is_answer


def _label(name: str) -> str:
    return f"`{LABELS[name]()}:`"


def _switch(text: str) -> bool:
    if normalized_word(text) not in SWITCHES:
        raise BadInput(_("write yes or no, not {text}", text=quoted(text)))
    return SWITCHES[normalized_word(text)]


def _names(text: str) -> tuple[str, ...]:
    names = tuple(name.strip() for name in re.split("[,、]" if re.search("[,、]", text) else "[/・]", text))
    if len(names) != SEATS:
        raise BadInput(_("write three names in seat order, with commas between"))
    return names


READERS: dict[str, Callable[[str], Any]] = {
    "trump": parse_trump,
    "turn_up": parse_card,
    "seat": parse_seat,
    "declared": parse_seat,
    "revealed": parse_seat,
    "premiums": _switch,
    "names": _names,
    **dict.fromkeys(("scores", "to"), lambda text: re.sub(" ?(?:点|points?|pts?)", "", text)),
}
