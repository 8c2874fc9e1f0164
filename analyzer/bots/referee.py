"""The Python referee, for bots that compiled code cannot run. `engine/playout.py` is its compiled twin.

All the deals of a batch advance together, so that an outside program is sent many views at once.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from analyzer.bots.base import Bot, ChoiceRequest, only_card
from analyzer.engine.decisions import ask_card
from analyzer.game.auction import ANY_CALL, intended_call
from analyzer.game.batch import Batch, Row, record_of, scoring_in
from analyzer.game.cards import Card, bid_of
from analyzer.game.deal import points_of, view_of, with_card
from analyzer.game.play import CARDS_PLAYED
from analyzer.game.record import Stage
from analyzer.game.seats import SEATS


def bid_deals(batch: Batch, bots: Sequence[Bot], weaker_opponents: Sequence[int]) -> None:
    """Lay the bid cards that are not yet laid, and hold the auction. The sequences are by seat."""
    records = [replace(record_of(row, played=False), calls=()) for row in batch]
    rng_keys, intents = batch["rng_key"].tolist(), batch["intent"].tolist()
    while waiting := [index for index, each in enumerate(records) if each.stage in (Stage.BID, Stage.CALL)]:
        requests = {}
        for index in waiting:
            record = records[index]
            intent, weaker = intents[index][record.turn], weaker_opponents[record.turn]
            if record.stage is Stage.BID:
                requests[index] = ChoiceRequest(record.seen_by(record.turn), rng_keys[index], intent, weaker)
            elif (call := intended_call(record.auction, intent)) == ANY_CALL:
                requests[index] = ChoiceRequest(
                    record.seen_by(record.turn), rng_keys[index], ANY_CALL, weaker
                )
            else:
                records[index] = record.after(call)
        for index, choice in _choices(bots, requests):
            records[index] = records[index].after(choice)
    for row, record in zip(batch, records, strict=True):
        auction = record.auction
        row["laid"], row["bids"] = record.laid, [bid_of(laid) for laid in record.laid]
        row["calls"][: auction.size] = record.calls
        row["call_count"], row["holder"], row["premium"] = auction.size, auction.holder, auction.premium


def play_deals(batch: Batch, bots: Sequence[Bot], preset: int = 0) -> None:
    """Play and score deals that have been bid, keeping the first `preset` cards of each row's play."""
    plays = [_DealInPlay(row, preset) for row in batch]
    for _ in range(preset, CARDS_PLAYED):
        requests = {}
        for index, play in enumerate(plays):
            if (card := only_card(play.deal)) is not None:
                play.add(card)
            elif policy := bots[play.deal.table.turn].policy:  # It needs no record, which is slow to make.
                play.add(ask_card(policy, view_of(play.deal), play.rng_key))
            else:
                requests[index] = play.request()
        for index, card in _choices(bots, requests):
            plays[index].add(card)
    scoring = scoring_in(batch)
    for row, play in zip(batch, plays, strict=True):
        row["play"], row["tricks"], row["points"] = (
            play.cards,
            play.deal.table.won,
            points_of(play.deal, scoring),
        )


class _DealInPlay:
    """Keeps the table up to date card by card, which a `Record` could only do by replaying every card."""

    def __init__(self, row: Row, preset: int) -> None:
        record = record_of(row)
        record = replace(record, play=record.play[:preset])
        self.deal, self.cards = record.deal, record.play
        self.rng_key = int(row["rng_key"])
        self._views = [record.seen_by(seat) for seat in range(SEATS)]  # the play uncovers no further hand

    def add(self, card: Card) -> None:
        self.deal, self.cards = with_card(self.deal, card), (*self.cards, card)

    def request(self) -> ChoiceRequest:
        table = self.deal.table
        return ChoiceRequest(self._views[table.turn].played_to(self.cards, table), self.rng_key)


def _choices(bots: Sequence[Bot], requests: Mapping[int, ChoiceRequest]) -> Iterator[tuple[int, int]]:
    """Yield each request's key with its answer. A bot is asked once, however many seats it has."""
    asked: dict[Bot, list[int]] = {}
    for index, request in requests.items():
        asked.setdefault(bots[request.view.turn], []).append(index)
    for bot, indices in asked.items():
        yield from zip(indices, bot.choose_each([requests[index] for index in indices]), strict=True)
