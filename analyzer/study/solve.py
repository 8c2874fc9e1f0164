"""Double-dummy analysis: the trick totals that each seat can force with every card open."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from analyzer.common.chunks import Progress, run_chunks
from analyzer.common.errors import error_location
from analyzer.common.files.writing import PathLike
from analyzer.engine.solver import forceable
from analyzer.game.cards import BIDS
from analyzer.game.deal import bids_of
from analyzer.game.names import trump_code
from analyzer.game.record import Record
from analyzer.game.record_checks import check_all_known
from analyzer.game.record_files import read_entries
from analyzer.game.seats import BySeat

CHUNK_SIZE = 10  # deals


class Solution(NamedTuple):
    trump: int
    bids: BySeat
    won: BySeat  # so far
    forceable: list[list[int]]  # by seat: the final totals that it can force against the other two together

    def to_json(self) -> dict[str, Any]:
        return {"forceable": self.forceable, "bids": list(self.bids), "won": list(self.won)}


def solve_file(
    path: PathLike, *, jobs: int | None = None, progress: Progress | None = None
) -> list[Solution]:
    """Solve every deal in a file of records.

    The whole file is checked first. Raises `BadInput`, naming the line, if a deal has an unknown card.
    """
    records = []
    for record, _, origin in read_entries(path):
        with error_location(origin):
            check_all_known(record)
        records.append(record)

    def work(first: int, size: int) -> list[Solution]:
        return [solution_of(record) for record in records[first : first + size]]

    chunks = run_chunks(work, len(records), CHUNK_SIZE, jobs=jobs, progress=progress)
    return [solution for chunk in chunks for solution in chunk]


def solution_of(record: Record) -> Solution:
    deal = record.deal
    totals = [[total for total in range(BIDS) if mask >> total & 1] for mask in forceable(deal)]
    return Solution(record.trump, bids_of(deal), deal.table.won, totals)


def seat_rows(solutions: list[Solution]) -> Iterator[dict[str, Any]]:
    """Yield a CSV row for each seat. Each total has its own column, as Excel may take a list for a date."""
    for number, solution in enumerate(solutions, start=1):
        for seat, totals in enumerate(solution.forceable):
            yield {
                "deal": number,
                "trump": trump_code(solution.trump),
                "seat": seat + 1,
                "bid": solution.bids[seat],
                "won": solution.won[seat],
                **{f"forceable_{total}": int(total in totals) for total in range(BIDS)},
            }
