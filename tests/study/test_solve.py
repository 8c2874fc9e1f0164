import csv
import json
from dataclasses import replace

import pytest
from click.testing import CliRunner

from analyzer.bots.lineup import make_lineup
from analyzer.cli.main import main
from analyzer.engine.dealing import deal_batch
from analyzer.game.batch import record_of
from analyzer.game.record import Stage
from analyzer.game.record_json import record_to_json

# Seat 1 holds every trump, and so takes every trick.
ALL_TRUMPS = {
    "trump": "S",
    "hands": ["♠AKQJT9876 ♣AKQ", "♥AKQJT9876 ♣JT9", "♦AKQJT9876 ♣876"],
    "bid_cards": ["♣AKQ", "♣JT9", "♦876"],
}


def solved(records, *flags):
    text = "\n".join(map(json.dumps, records))
    return CliRunner().invoke(main, ["solve", "-", "--lang", "en", *flags], input=text)


def by_trying_everything(record, seat):
    if record.stage is Stage.OVER:
        return {record.deal.table.won[seat]}
    outcomes = [by_trying_everything(record.after(card), seat) for card in record.legal_choices()]
    return set.union(*outcomes) if record.turn == seat else set.intersection(*outcomes)


@pytest.mark.slow
def test_endings_agree_with_trying_everything():
    batch = deal_batch(3, 0, 30)
    make_lineup("heuristic").run(batch)
    records = [replace(each, play=each.play[: 18 + n % 10]) for n, each in enumerate(map(record_of, batch))]
    lines = solved(map(record_to_json, records), "--format", "json", "--jobs", "2").stdout.splitlines()
    expected = [[sorted(by_trying_everything(record, seat)) for seat in range(3)] for record in records]
    assert [json.loads(line)["forceable"] for line in lines] == expected


def test_a_deal_needs_no_calls_and_prints_in_every_format():
    assert json.loads(solved([ALL_TRUMPS], "--format", "json").stdout)["forceable"] == [[9], [0], [0]]
    rows = csv.DictReader(solved([ALL_TRUMPS], "--format", "csv").stdout.splitlines())
    assert [row["forceable_9"] for row in rows] == ["1", "0", "0"]
    assert [line.split()[-1] for line in solved([ALL_TRUMPS]).stdout.splitlines()[2:5]] == [
        "yes",
        "no",
        "yes",
    ]


@pytest.mark.parametrize(
    ("change", "cause"), [({"bid_cards": ["♣AKQ", None, "♦876"]}, "seat 2's hand"), ({"seat": 1}, "view")]
)
def test_every_card_must_be_known(change, cause):
    result = solved([ALL_TRUMPS, ALL_TRUMPS | change])
    assert (result.exit_code, result.stdout) == (2, "")
    assert "line 2" in result.stderr and cause in result.stderr
