"""Checking and scoring finished deals."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from analyzer.common.console import note
from analyzer.common.errors import BadInput, error_location
from analyzer.common.files.writing import PathLike
from analyzer.common.language import Phrase, _
from analyzer.game.auction import PASS
from analyzer.game.deal import bids_of
from analyzer.game.names import PREMIUM_CODES, trump_code
from analyzer.game.play import CARDS_PLAYED
from analyzer.game.players import player_key, seats_named
from analyzer.game.record import Record
from analyzer.game.record_checks import check_all_known
from analyzer.game.record_files import SEALED, read_entries
from analyzer.game.rules import CLASSIC_RULES, Rules
from analyzer.game.rules_writing import rules_column, unusual_fields
from analyzer.game.seats import SEATS, BySeat

PROGRESS_STEP = 25_000

UNFINISHED = Phrase(
    "the deal is not finished: {count} of 27 cards is played",
    "the deal is not finished: {count} of 27 cards are played",
)


class DealScore(NamedTuple):
    trump: int
    holder: int
    premium: int
    bids: BySeat
    tricks: BySeat
    points: BySeat
    names: tuple[str, str, str] | None
    rules: Rules

    def to_json(self) -> dict[str, Any]:
        figures = {"tricks": list(self.tricks), "bids": list(self.bids), "points": list(self.points)}
        return figures | unusual_fields(self.rules)

    def premium_of(self, seat: int) -> int:
        return self.premium if seat == self.holder else PASS


class PlayerTotal(NamedTuple):
    player: str | int  # a name, or the seat of a player who has none
    hands: int
    made_count: int
    points_sum: int


def replay_file(
    path: PathLike, progress: Callable[[int], None], rules: Rules = CLASSIC_RULES
) -> list[DealScore]:
    """Check every deal in a file of records, and return their scores.

    `progress` is called with the count so far every `PROGRESS_STEP` deals. Raises `BadInput`, naming the
    line, for a deal that is illegal or unfinished. The deal in play of a saved match is skipped.
    """
    seen: dict[DealScore, DealScore] = {}  # equal scores share one object, which keeps a million deals small
    scores = []
    for record, fields, origin in read_entries(path, rules):
        if SEALED in fields:
            note(_("{place}: this deal is still in play, and is left out.", place=origin()))
            continue
        with error_location(origin):
            score = score_of(record)
        scores.append(seen.setdefault(score, score))
        if len(scores) % PROGRESS_STEP == 0:
            progress(len(scores))
    if not scores:
        raise BadInput(_("no deal is finished yet"))
    return scores


def score_of(record: Record) -> DealScore:
    """Score a finished deal. Raises `BadInput` if it is unfinished or any card is unknown."""
    if record.seat is None and len(record.play) < CARDS_PLAYED:
        raise BadInput(UNFINISHED(count=len(record.play)))
    check_all_known(record)
    deal, table = record.deal, record.deal.table
    return DealScore(
        table.trump,
        table.holder,
        table.premium,
        bids_of(deal),
        table.won,
        record.points,
        record.names,
        record.rules,
    )


def player_of(score: DealScore, seat: int) -> str | int:
    """Return the seat's player by name, or by seat number if the name is missing or shared."""
    names = score.names
    if names and player_key(names[seat]) and seats_named(names, names[seat]) == [seat]:
        return names[seat]
    return seat


def totals(scores: list[DealScore]) -> list[PlayerTotal]:
    """Sum each player's deals, bids made and points, under the name as it was first written."""
    spellings: dict[str, str] = {}
    hands: Counter[str | int] = Counter()
    made, points = hands.copy(), hands.copy()
    for score, times in Counter(scores).items():
        for seat in range(SEATS):
            if isinstance(player := player_of(score, seat), str):
                player = spellings.setdefault(player_key(player), player)
            hands[player] += times
            made[player] += times * (score.tricks[seat] == score.bids[seat])
            points[player] += times * score.points[seat]
    return [PlayerTotal(player, hands[player], made[player], points[player]) for player in hands]


def hand_rows(scores: list[DealScore]) -> Iterator[dict[str, Any]]:
    """Yield a CSV row for each hand."""
    all_rules = {score.rules for score in scores}
    for number, score in enumerate(scores, start=1):
        for seat in range(SEATS):
            yield {
                "deal": number,
                "trump": trump_code(score.trump),
                "seat": seat + 1,
                "name": score.names[seat] if score.names else "",
                "premium": PREMIUM_CODES[score.premium_of(seat)],
                "bid": score.bids[seat],
                "tricks": score.tricks[seat],
                "points": score.points[seat],
                **rules_column(score.rules, *all_rules),
            }
