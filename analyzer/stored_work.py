"""The check that every file of results passes first. It may replace an earlier result, but never stored work.

Stored work is known by its content, since users rename and copy their files.
"""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from pathlib import Path

from analyzer.common.errors import BadInput
from analyzer.common.files.encodings import SHIFT_JIS, UTF_8, marked_encoding
from analyzer.common.files.reading import name_of
from analyzer.common.files.writing import PathLike, check_writable, is_stream
from analyzer.common.language import Phrase

START = 16_384  # bytes, enough to tell what a file is
RULES_TRIED = 10  # lines, enough to tell a system
UNMARKED = (UTF_8, SHIFT_JIS, "euc_jp", "utf-16-le", "utf-16-be")  # all are tried: a wrong guess loses work

STORED = Phrase("{path} holds {work}, and no output replaces that: choose another name")
WRONG_ENDING = Phrase("{path} ends in {ending}, but {format} would be written to it: end the name in {right}")

# By format, the endings that promise it. The last are of formats that no result is written in.
ENDINGS = {
    "json": (".jsonl", ".json", ".ndjson"),
    "csv": (".csv",),
    "html": (".html", ".htm"),
    "table": (".txt",),
    "": (
        *(".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".numbers", ".tsv", ".parquet", ".xml", ".toml"),
        *(".docx", ".doc", ".odt", ".pdf", ".png", ".svg", ".jpg", ".jpeg", ".npz", ".zip", ".gz"),
    ),
}
A_HISTORY = Phrase("a practice history")
PEOPLES_DEALS = Phrase("deals or positions that people played")
PACKED = {
    rb"PK\x03\x04.{26}\w+\.npy": Phrase("a bot's weights"),
    rb"PK\x03\x04|\xd0\xcf\x11\xe0": Phrase("a workbook or an archive"),
    rb"\x1f\x8b": Phrase("a report's data or an archive"),
}
JSON_FIELDS = {  # the names that each kind has, and that no result has together
    ("saved_match",): Phrase("a saved match"),
    ("format", "plan", "wanted"): Phrase("a saved run"),
    ("format", "results", "day"): A_HISTORY,
    ("format", "results", "drills"): A_HISTORY,
    ("format", "files"): Phrase("the list of a report's files"),
    ("format", "expert", "log_odds_shift"): Phrase("a bot's rates among experts"),
}
RESULT_COLUMNS = (  # these tell a result that has a `hand` column from a user's sheet
    {"rank", "margin_se"},  # advise
    {"example", "turn_up", "bid_cards", "premium", "tricks", "made", "points"},  # examples
    {"dealt_spades", "kept_spades"},  # --export-hands
)


def check_output(
    path: PathLike,
    format: str | None = None,
    inputs: Iterable[PathLike] = (),
    to_make: Iterable[PathLike] = (),
) -> None:
    """Raise `BadInput` if the path holds stored work, promises another format, or fails `check_writable`."""
    check_writable(path, inputs, to_make)
    if is_stream(path):
        return
    if work := _work_in(Path(path)):
        raise BadInput(STORED(path=name_of(path), work=work()))
    if format and format_named_by(path) not in (None, "table", format):  # any text may be called .txt
        ending, right = Path(path).suffix, ENDINGS[format][0]
        raise BadInput(WRONG_ENDING(path=name_of(path), ending=ending, format=format, right=right))


def format_named_by(path: PathLike) -> str | None:
    return next((format for format, endings in ENDINGS.items() if Path(path).suffix.lower() in endings), None)


def _work_in(path: Path) -> Phrase | None:
    if not path.exists():
        return None
    with path.open("rb") as file:
        start = file.read(START)
    for pattern, work in PACKED.items():
        if re.match(pattern, start, re.DOTALL):
            return work
    encodings = [marked] if (marked := marked_encoding(start)) else UNMARKED
    texts = dict.fromkeys(start.decode(encoding, "replace").lstrip("\ufeff") for encoding in encodings)
    return next(filter(None, map(_work_in_text, texts)), None)


def _work_in_text(text: str) -> Phrase | None:
    from analyzer.common.files.sheets import header_of  # only now, so that --help stays quick
    from analyzer.game.labels import SYNONYMS
    from analyzer.game.pad_lines import is_score_pad
    from analyzer.game.rules_reading import is_rules_file

    if is_rules_file(text):
        return Phrase("a table's rules")
    if start := re.match(r'(?:```\w*)?[\s\[]*(?=\{\s*")', text):
        names = set(re.findall(r'"(\w+)"\s*:', text))
        works = (work for fields, work in JSON_FIELDS.items() if names.issuperset(fields))
        return next(works, PEOPLES_DEALS if _is_peoples_deal(text[start.end() :]) else None)
    if is_score_pad(text):
        return Phrase("a score pad")
    if header := header_of(text, "hand", SYNONYMS["hand"]):
        is_result = any(columns.issubset(header) for columns in RESULT_COLUMNS)
        return None if is_result else Phrase("a sheet of hands")
    return Phrase("a system") if _is_system(text) else None


def _is_system(text: str) -> bool:
    """Return whether the text is meant as a system, even if half of its first rules have slips."""
    if re.search("^<|\0|\ufffd.", text):  # a page, a picture or the wrong encoding: spare loading the parser
        return False
    from analyzer.conditions.system import parse_rule, split_comment

    rules = list(islice(filter(None, (split_comment(line)[0] for line in text.splitlines())), RULES_TRIED))
    readable = 0
    for rule in rules:
        with suppress(BadInput):
            parse_rule(rule)
            readable += 1
    return 0 < len(rules) <= 2 * readable


def _is_peoples_deal(text: str) -> bool:
    """A record that a command wrote has `format` and no `seat`, and has names only in a `match` of bots."""
    with suppress(ValueError, RecursionError):
        first, _ = json.JSONDecoder().raw_decode(text)
        is_record = isinstance(first.get("hands"), list) and bool(first.keys() & {"trump", "turn_up"})
        has_people = "seat" in first or ("names" in first and "match" not in first)
        return is_record and ("format" not in first or has_people)
    return False
