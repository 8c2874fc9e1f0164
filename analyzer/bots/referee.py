"""The Python referee, for bots that compiled code cannot run. `engine/playout.py` is its compiled twin.

All the deals of a batch advance together, so that an outside program is sent many views at once.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import cycle

from analyzer.bots.base import Bot, ChoiceRequest
from analyzer.engine.playing_on import play_on
from analyzer.engine.policies.dispatch import Policy
from analyzer.game.auction import ANY_CALL, intended_call
from analyzer.game.batch import Batch, record_of
from analyzer.game.cards import bid_of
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
    compiled: list[tuple[Policy | None, int]] = [
        (bot.policy, sum(1 << seat for seat in range(SEATS) if bots[seat] is bot))
        for bot in dict.fromkeys(bots)
        if bot.policy
    ] or [(None, 0)]
    records = [record_of(row, played=False) for row in batch]
    views = [{seat: each.seen_by(seat) for seat in range(SEATS) if not bots[seat].policy} for each in records]
    rng_keys, cards = batch["rng_key"].tolist(), batch["play"]
    waiting = dict.fromkeys(range(len(batch)), int(preset))  # by deal, the number of cards played
    while waiting:
        requests = {}
        for index, played in waiting.items():
            for policy, seats in cycle(compiled):
                played, table = play_on(batch, index, played, policy, seats)
                if played == CARDS_PLAYED:
                    break
                if view := views[index].get(table.turn):  # The play uncovers no further hand.
                    play = tuple(cards[index, :played].tolist())
                    requests[index] = ChoiceRequest(view.played_to(play, table), rng_keys[index])
                    break
        waiting = {index: len(request.view.play) + 1 for index, request in requests.items()}
        for index, card in _choices(bots, requests):
            cards[index, waiting[index] - 1] = card


def _choices(bots: Sequence[Bot], requests: Mapping[int, ChoiceRequest]) -> Iterator[tuple[int, int]]:
    """Yield each request's key with its answer. A bot is asked once, however many seats it has."""
    asked: dict[Bot, list[int]] = {}
    for index, request in requests.items():
        asked.setdefault(bots[request.view.turn], []).append(index)
    for bot, indices in asked.items():
        yield from zip(indices, bot.choose_each([requests[index] for index in indices]), strict=True)
