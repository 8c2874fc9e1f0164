"""A score pad's text as labelled lines, divided into deals. No card is read yet, so this is quick."""

import re
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from analyzer.common.errors import BadInput
from analyzer.common.files.field_names import bare_name, likely_name
from analyzer.common.files.reading import Source, name_of, place_of, read_text
from analyzer.common.language import LANGUAGES, Phrase, _, call_in
from analyzer.common.user_text import normalized
from analyzer.game.cards import DEALT
from analyzer.game.labels import LABELS, SYNONYMS, is_left_empty
from analyzer.game.notation.played import read_played_cards

LONGEST_LINE, MOST_LINES, LONGEST_DEAL = 2000, 50_000, 100
# A pad that the app writes in any language must read back.
FIELDS = {bare_name(call_in(lang, label)): name for name, label in LABELS.items() for lang in LANGUAGES}
FIELDS |= {bare_name(word): name for name, words in SYNONYMS.items() for word in (name, *words)}
SHARED = {"names", "rules", "premiums", "to"}  # what is agreed for a whole match
HEADING = "heading"  # in place of a field's name, for a line that begins a deal

COMMENT = re.compile(r"#(?!\d).*")  # before a digit, # is a number sign
# What a title or a remark may not say, since it is skipped and the fact would be lost.
FACT = re.compile(r"(?i)premium|declar|reveal|プレミアム|デクレア|リビール|[:=] ?(?:\d+点?(?:[,、 ]+|$)){3}")
_DEAL = "(?:deal|round|game|ラウンド|ディール|ゲーム)"
NEW_DEAL = re.compile(  # it may end in a remark
    rf"(?i)[-=_─ー]{{3,}}|\W*{_DEAL}\W*|hand \d+"
    rf"|\W*(?:{_DEAL} ?#?\d+(?: ?(?:of|/) ?\d+)?|第? ?\d+ ?(?:{_DEAL}目?|回戦|局目?))"
    r"(?:\W*| ?[-–—:(,](?!.*(?:score|点)).*)"
)
TRICK_NUMBER = re.compile(
    r"(?i)(?:(?:trick|トリック) ?#?|#)(\d+) ?[.):]?|第? ?(\d+) ?(?:トリック目?|巡目) ?:?|\(?(\d+) ?[.):]"
)
LABEL = re.compile(r"([^:=]{2,})[:=](?!(?<=\d:)\d\d\b)")  # but not a time of day
_OWNED = "|".join(
    word for name in ("bid_cards", "hand", "bid") for word in (name.replace("_", " "), *SYNONYMS[name])
)
OWNER_FIRST = re.compile(rf"(?i)(?P<owner>.+?)(?:['’]s | ?の| |(?<=\d))(?P<label>{_OWNED})")
OWNER_LAST = re.compile(rf"(?i)(?P<label>{_OWNED})(?: of | ?\(| |(?=\d))(?P<owner>[^()]+)\)?")

TOO_LONG = Phrase("a score pad has at most {lines:,} lines of {characters:,} characters")
LONG_DEAL = Phrase("a deal has at most {lines} lines")
TWICE = Phrase("{label} is given twice. Between deals, put a line such as `Deal 2`")
WHICH_DEAL = Phrase(
    "this line could belong to the deal above it or to the one below. "
    "Put a line such as `Deal 2` where the next deal begins"
)


class PadLine(NamedTuple):
    number: int
    name: str | None  # of its field; None for a trick, and for whatever else has no label
    value: str
    text: str
    owner: str = ""  # the seat or player named in its label, as in `Ann's hand:`
    follows_blank: bool = False


def label_of(name: str) -> str:
    return f"`{LABELS[name]()}:`"


def lines_by_deal(source: Source) -> list[list[PadLine]]:
    """Return the lines of each deal, followed by those above the first deal that it does not overrule."""
    texts = read_text(source).split("\n")
    if len(texts) > MOST_LINES or max(map(len, texts)) > LONGEST_LINE:
        raise BadInput(f"{name_of(source)}: {TOO_LONG(lines=MOST_LINES, characters=LONGEST_LINE)}")
    lines = labelled_lines(texts)
    deals: list[list[PadLine]] = [[]]
    for line in _without_title(lines):
        if line.name == HEADING:
            deals.append([])
        elif line.name != "note":
            if len(deals[-1]) == LONGEST_DEAL:
                raise BadInput(f"{place_of(source, line.number)}: {LONG_DEAL(lines=LONGEST_DEAL)}")
            start = _start_of_next(deals[-1], line, source)
            deals[-1].append(line)
            if start is not None:
                deals[-1:] = deals[-1][:start], deals[-1][start:]
    deals = list(filter(None, deals))
    if not deals:
        raise BadInput(_("{name} holds no deals", name=name_of(source)))
    above = (line for line in lines if line.number < deals[0][0].number)
    is_in_deal = any(line.name == HEADING and re.search(r"\d", line.text) for line in above)
    shared = [] if is_in_deal else _shared_lines(deals)
    deals[0] = deals[0][len(shared) :]
    return [deal + [line for line in shared if _is_wanted(line, deal)] for deal in deals if deal]


def labelled_lines(texts: list[str]) -> list[PadLine]:
    """Return the lines that say anything."""
    lines, follows_blank = [], False
    for number, written in enumerate(texts, start=1):
        if text := " ".join(COMMENT.sub("", normalized(written)).split()):
            name, value, owner = _labelled(text)
            lines.append(PadLine(number, name, value, text, owner, follows_blank))
        follows_blank = not text and (follows_blank or not written.strip())
    return lines


def is_score_pad(text: str) -> bool:
    """Return whether the text is meant as a score pad, even if it has slips."""
    lines = labelled_lines([line[:LONGEST_LINE] for line in text.splitlines()])
    known = sum(
        bool(line.name or TRICK_NUMBER.match(line.text) or number_of_cards(line.text)) for line in lines
    )
    return 2 * known > len(lines) and any(line.name in ("hand", "hands") for line in lines)


def number_of_cards(text: str) -> int:
    """Return how many cards the text names, or 0 if it is not cards."""
    try:
        return len(read_played_cards(text))
    except BadInput:
        return 0


@lru_cache
def _labelled(text: str) -> tuple[str | None, str, str]:
    """Split a line into its field, its value and its owner. The colon may be left out."""
    if NEW_DEAL.fullmatch(text) and not FACT.search(text):
        return HEADING, text, ""
    if TRICK_NUMBER.match(text) or (text.lower().startswith(("seat", "席")) and FACT.search(text)):
        return None, text, ""
    head = re.split("[:=]", text, maxsplit=1)[0]
    ends = [len(head), *reversed([space.start() for space in re.finditer(" ", head)][:2] * (head == text))]
    for end in ends:
        if name := FIELDS.get(bare_name(text[:end])):
            return *_meant(name, text[end:].lstrip(" :=#")), ""
    value = text[len(head) :].lstrip(" :=")
    if head != text and (owned := OWNER_FIRST.fullmatch(head.strip()) or OWNER_LAST.fullmatch(head.strip())):
        return *_meant(FIELDS[bare_name(owned["label"])], value), owned["owner"]
    if number_of_cards(value) == DEALT and not likely_name(head, ["hand"]):  # as in `Ann: AQ9.J86.AQ976.A`
        return "hand", value, head.strip()
    return None, text, ""


def _meant(name: str, value: str) -> tuple[str, str]:
    """Return a line's field and value. `Bid:` and `Tricks:` may be followed by numbers or by cards."""
    numbers = re.fullmatch(r"(?i)(\d+(?:[,、/・ -]+\d+)*) ?(?:tricks?|トリック)?", value)
    if name in ("bid", "bids", "tricks") and numbers:
        return "bids" if name == "bid" and not numbers[1].isdigit() else name, numbers[1]
    return {"bid": "bid_cards", "tricks": "played"}.get(name, name), value


def _without_title(lines: list[PadLine]) -> list[PadLine]:
    """Drop the title lines, among which may stand those that hold for every deal."""
    top = list(takewhile(lambda line: line.name in (*SHARED, "note") or _is_title(line), lines[:-1]))
    return [line for line in top if not _is_title(line)] + lines[len(top) :]


def _is_title(line: PadLine) -> bool:
    """Return whether a line at the top is no part of a deal. A misspelt label must not pass for a title."""
    label, trick = LABEL.match(line.text), TRICK_NUMBER.match(line.text)
    if FACT.search(line.text):
        return False
    if line.name in ("hand", "hands", "played"):  # as in "Hand of the week"
        return not label and len(line.value.split()) > 1 and not number_of_cards(line.value)
    if line.name in ("names", "scores", "to"):  # as in "Scores for Friday"
        return not label and not re.search(r"[,、/・]|^\d", line.value)
    has_cards = number_of_cards(line.text[trick.end() if trick else label.end() if label else 0 :])
    return not (line.name or has_cards or likely_name(label[1] if label else line.text.split()[0], FIELDS))


def _start_of_next(deal: list[PadLine], line: PadLine, source: Source) -> int | None:
    """If the line repeats a label, return where the next deal began: at the one blank line since the last."""
    if line.name in (None, "played") or is_left_empty(line.name or "", line.value):
        return None
    same = [
        place
        for place, each in enumerate(deal)
        if (each.name, each.owner) == (line.name, line.owner)
        and not is_left_empty(each.name or "", each.value)
    ]
    if not same:
        return None
    tricks = [place for place, each in enumerate(deal) if each.name in (None, "played")]
    between = range(max(same + tricks) + 1, len(deal) + 1)
    starts = [place for place in between if [*deal, line][place].follows_blank]
    if not starts and not tricks:
        raise BadInput(f"{place_of(source, line.number)}: {TWICE(label=_label_as_typed(line))}")
    first, *others = starts or between
    if others:
        raise BadInput(f"{place_of(source, deal[first].number)}: {WHICH_DEAL()}")
    return first


def _label_as_typed(line: PadLine) -> str:
    return f"`{line.text.removesuffix(line.value).strip()}`"


def _shared_lines(deals: list[list[PadLine]]) -> list[PadLine]:
    """Return the lines that stand apart above the first deal, and hold for every deal."""
    first = deals[0]
    if len(deals) > 1 and all(line.name in (*SHARED, "trump", "seat") for line in first):
        return first
    top = list(takewhile(lambda line: line.name in SHARED, first))
    blanks = [place for place, line in enumerate(first[: len(top) + 1]) if line.follows_blank]
    return top[: max(blanks, default=0)]


def _is_wanted(shared: PadLine, deal: list[PadLine]) -> bool:
    given = {line.name for line in deal if not is_left_empty(line.name or "", line.value)}
    if shared.name == "to":
        return "scores" in given and not given & {"to", "deals_left"}
    return shared.name not in given and not (shared.name == "trump" and "turn_up" in given)
