"""The address of a deal's diagram, which holds the whole deal."""

import json

from analyzer.game.record import Record
from analyzer.game.record_json import record_to_json
from analyzer.web.visits import address


def diagram_address(record: Record) -> str:
    fields = record_to_json(record)
    for name in ("hands", "bid_cards"):  # as text they make a far shorter address than as lists
        fields[name] = [cards and " ".join(cards) for cards in fields[name]]
    fields["play"] = " ".join(fields["play"])
    return address("/diagram", {"record": json.dumps(fields, separators=(",", ":"), ensure_ascii=False)})
