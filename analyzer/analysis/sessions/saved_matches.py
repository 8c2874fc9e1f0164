"""The file of a match against the bots: deal records, one a line, each with the match's terms.

A deal still in play is written as the person's view, with the whole record beside it in Base64. So neither
a glance at the file nor any message about it shows a hidden card.
"""

import base64
import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any

from analyzer.analysis.matches.score import MatchScore, score_before
from analyzer.analysis.sessions.match_session import PERSON, MatchSession, Terms
from analyzer.bots.levels import parse_levels
from analyzer.common.arguments import checked_count, checked_seed
from analyzer.common.console import note
from analyzer.common.errors import BadInput, error_location
from analyzer.common.files.json_reading import parse_json
from analyzer.common.files.reading import name_of
from analyzer.common.files.writing import check_writable, write_text
from analyzer.common.language import Phrase
from analyzer.game import record_fields as read
from analyzer.game.match import match_rules, seat_of
from analyzer.game.names import trump_code
from analyzer.game.notation.parsing import parse_trump
from analyzer.game.record import Record, Stage
from analyzer.game.record_files import SEALED, Entry, read_entries
from analyzer.game.record_json import record_from_json, record_to_json

FORMAT = 1
TERMS = "saved_match"
STEM, SUFFIX = "ninety-nine-", ".jsonl"

EXISTS = Phrase(
    "{path} exists, and is never overwritten: add --resume to go on with it, or give another name",
    "{path} はすでにあるので、上書きしません。"
    "続きを遊ぶなら --resume を付け、新しく始めるなら別の名前にしてください",
)
NONE_TO_RESUME = Phrase(
    "this folder has no unfinished match named ninety-nine-*.jsonl: give the name of the file",
    "このフォルダーには、途中のマッチ（ninety-nine-*.jsonl）がありません。ファイル名を指定してください",
)
NOT_A_MATCH = Phrase(
    "this deal was not saved by `play`, so there is no match to resume",
    "`play` で保存したラウンドではないので、再開できません",
)
NEWER = Phrase(
    "the match has format {format}, which is newer than this release can read: upgrade ninety-nine-sim",
    "マッチの形式 {format} はこのバージョンより新しいため読めません。ninety-nine-sim を更新してください",
)
BAD_TERMS = Phrase("the field `saved_match` is damaged", "項目 `saved_match` が壊れています")
OUT_OF_PLACE = Phrase(
    "this deal does not follow from the one before: a line is lost, moved or from another match",
    "前のラウンドの続きになっていません。行が抜けたか、入れ替わったか、別のマッチの行です",
)
BROKEN_SEAL = Phrase(
    "the deal in play is damaged; delete this line to have it dealt again",
    "プレイ中のラウンドが壊れています。この行を削除すると、そのラウンドを最初からやり直せます",
)
MOVED = Phrase(
    "Something else has changed {old}, so this match is now saved in {new}.",
    "{old} がほかから書き換えられたため、このマッチは {new} に保存します。",
)


class MatchFile:
    """Replaces only what it last read or wrote, even if the same match is open twice."""

    def __init__(self, path: Path) -> None:
        self.path, self._last = path, path.read_bytes()

    def save(self, session: MatchSession) -> None:
        text = "".join(json.dumps(_line(session, number)) + "\n" for number in range(len(session.deals)))
        wanted = text.encode("ascii")
        found = self.path.read_bytes() if self.path.exists() else None
        if found not in (None, self._last, wanted):
            old, self.path = self.path, _claim_any(self.path.parent)
            note(MOVED(old=name_of(old), new=name_of(self.path)))
        if found != wanted:
            write_text(self.path, text)
        self._last = wanted


def begin_match(terms: Terms, path: Path | None) -> tuple[MatchSession, MatchFile]:
    """With no path, the file is in this folder and named by the time."""
    if path and path.exists():
        raise BadInput(EXISTS(path=name_of(path)))
    check_writable(path or Path(STEM + SUFFIX))
    session = MatchSession(terms)
    if path and not _claim(path):
        raise BadInput(EXISTS(path=name_of(path)))
    file = MatchFile(path or _claim_any(Path()))
    try:
        file.save(session)
    except BaseException:
        file.path.unlink()
        raise
    return session, file


def resume_match(path: Path | None) -> tuple[MatchSession, MatchFile]:
    """With no path, the unfinished match in this folder that was played last."""
    path = path or _last_unfinished()
    session = read_match(path)
    check_writable(path)
    return session, MatchFile(path)


def read_match(path: Path) -> MatchSession:
    *_, (_, session) = _replayed(read_entries(path))
    return session


def _replayed(entries: Iterable[Entry]) -> Iterator[tuple[Entry, MatchSession]]:
    session = None
    for number, entry in enumerate(entries):
        with error_location(entry.origin):
            terms = _terms_of(entry.fields.get(TERMS))
            follows = session is None or (
                terms == session.terms and session.finished == session.deals and not session.is_over
            )
            if not follows or entry.fields[TERMS].get("deal") != number + 1:
                raise BadInput(OUT_OF_PLACE())
            record = replace(_whole_deal(entry, number), names=terms.names_in(number))
        if session is None:
            session = MatchSession(terms, [record])
        else:
            session.deals.append(record)
        yield entry, session


def seat_of_person(fields: dict[str, Any]) -> int | None:
    """In a record that `play` saved."""
    terms = fields.get(TERMS)
    number = terms.get("deal") if isinstance(terms, dict) else None
    return seat_of(PERSON, number - 1) if isinstance(number, int) else None


def match_scores_of(entries: Iterable[Entry]) -> dict[int, MatchScore]:
    """Return the score before each deal of a saved match, by the deal's number in its file.

    Entries that are not consecutive deals of a saved match, from its first, have no score.
    """
    scores: dict[int, MatchScore] = {}
    with suppress(BadInput):
        for entry, session in _replayed(entries):
            number = session.number
            totals = [sum(points[player] for points in session.points[:number]) for player in range(3)]
            scores[entry.origin.number] = score_before(session.terms.rules, number, totals)
    return scores


def _line(session: MatchSession, number: int) -> dict[str, Any]:
    record, terms, rules = session.deals[number], session.terms, session.terms.rules
    fields = record_to_json(record)
    if record.stage is not Stage.OVER:
        sealed = base64.b64encode(json.dumps(fields).encode("ascii")).decode("ascii")
        fields = record_to_json(session.view) | {SEALED: sealed}
    fields[TERMS] = {
        "format": FORMAT,
        "deal": number + 1,
        "rules": rules.rules,
        "length": rules.length,
        "to": rules.target,
        "first_trump": None if rules.first_trump is None else trump_code(rules.first_trump),
        "premiums": rules.premiums,
        "levels": ",".join(terms.levels),
        "seed": terms.seed,
        "name": terms.name,
    }
    return fields


def _terms_of(fields: Any) -> Terms:
    if not isinstance(fields, dict):
        raise BadInput(NOT_A_MATCH())
    with error_location(BAD_TERMS):
        version = read.version(fields.get("format"))
    if version > FORMAT:
        raise BadInput(NEWER(format=version))
    with error_location(BAD_TERMS):
        length, target, trump, name = map(fields.get, ("length", "to", "first_trump", "name"))
        rules = match_rules(
            str(fields.get("rules")),
            length=None if length is None else checked_count(length, "length"),
            target=None if target is None else checked_count(target, "to"),
            first_trump=None if trump is None else parse_trump(trump),
            premiums=read.truth(fields.get("premiums")),
        )
        levels, seed = parse_levels(str(fields.get("levels"))), checked_seed(str(fields.get("seed")))
        return Terms(rules, levels, seed, None if name is None else str(name))


def _whole_deal(entry: Entry, number: int) -> Record:
    record = entry.record
    if record.seat is None and record.stage is Stage.OVER and all(record.hands):
        return record
    # What is wrong with it goes unsaid, as that would name hidden cards.
    with suppress(ValueError):
        whole = record_from_json(parse_json(base64.b64decode(str(entry.fields.get(SEALED))).decode("ascii")))
        view = replace(whole, names=record.names).seen_by(seat_of(PERSON, number))
        if all(whole.hands) and view == record:
            return whole
    raise BadInput(BROKEN_SEAL())


def _last_unfinished() -> Path:
    for path in sorted(Path().glob(f"{STEM}*{SUFFIX}"), key=lambda path: -path.stat().st_mtime_ns):
        if not read_match(path).is_over:
            return path
    raise BadInput(NONE_TO_RESUME())


def _claim(path: Path) -> bool:
    """Makes the file, unless it is there."""
    with suppress(FileExistsError):
        path.touch(exist_ok=False)
        return True
    return False


def _claim_any(folder: Path) -> Path:
    stem = f"{STEM}{datetime.now():%Y%m%d-%H%M}"
    paths = (folder / f"{stem}{f'-{number}' * (number > 1)}{SUFFIX}" for number in count(1))
    return next(filter(_claim, paths))
