"""The Python referee: the twin of `rollout/playout.py` for bots that compiled code cannot run.

All the deals of a batch advance together, so that an outside program is sent many views at once.
"""

from collections.abc import Sequence
from dataclasses import replace

from analyzer.game.auction import ANY_CALL, intended_call
from analyzer.game.batch import Batch, record_of
from analyzer.game.deal import bids_of, points_of
from analyzer.game.record import Record, Stage
from analyzer.game.seats import SEATS
from analyzer.running.choosing import Bot, Question


def bid_deals(batch: Batch, bots: Sequence[Bot]) -> None:
    """Lays the bid cards that are not yet laid, and holds the auction."""
    records = [replace(record_of(row, played=False), calls=()) for row in batch]
    _complete(Stage.BID, records, batch, bots)
    _complete(Stage.CALL, records, batch, bots)
    for row, record in zip(batch, records, strict=True):
        auction = record.auction
        row["laid"], row["bids"] = record.laid, bids_of(record.deal)
        row["calls"][: auction.size] = record.calls
        row["call_count"], row["holder"], row["premium"] = auction.size, auction.holder, auction.premium


def play_deals(batch: Batch, bots: Sequence[Bot], preset: int = 0) -> None:
    """Plays and scores deals that have been bid. The first `preset` cards of each row's play stand."""
    records = [replace(record, play=record.play[:preset]) for record in map(record_of, batch)]
    _complete(Stage.PLAY, records, batch, bots)
    for row, record in zip(batch, records, strict=True):
        row["play"], row["tricks"], row["points"] = record.play, record.deal.table.won, points_of(record.deal)


def _complete(stage: Stage, records: list[Record], batch: Batch, bots: Sequence[Bot]) -> None:
    """Takes every record to the end of a stage."""
    lucks, intents = batch["luck"].tolist(), batch["intent"].tolist()
    waiting = [index for index, record in enumerate(records) if record.stage is stage]
    while waiting:
        asked: list[dict[int, Question]] = [{} for _ in range(SEATS)]
        for index in waiting:
            record = records[index]
            seat = record.turn
            intent = intents[index][seat]
            if stage is Stage.CALL and (call := intended_call(record.auction, intent)) != ANY_CALL:
                records[index] = record.after(call)
            else:
                laying_for = intent if stage is Stage.BID else ANY_CALL
                asked[seat][index] = Question(record.seen_by(seat), lucks[index], laying_for)
        for bot, questions in zip(bots, asked, strict=True):
            for index, choice in zip(questions, bot.choose_each(list(questions.values())), strict=True):
                records[index] = records[index].after(choice)
        waiting = [index for index in waiting if records[index].stage is stage]
