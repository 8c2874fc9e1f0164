import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analyzer.common.errors import BadInput
from analyzer.game.names import card_code
from analyzer.game.record_fields import FIELDS
from analyzer.game.record_files import read_entries
from analyzer.game.record_json import joker_named, record_from_json, record_to_json, view_from_json
from tests.tabletop import SAMPLES

SAMPLE = SAMPLES / "records-format-1.jsonl"
LINES = SAMPLE.read_text(encoding="utf-8").splitlines()
DEAL = json.loads(LINES[0])  # the ♥Q is turned; seat 1 declares, and seat 3 reveals
HANDS, LAID, PLAY = DEAL["hands"], DEAL["bid_cards"], DEAL["play"]
OPEN = DEAL | {"play": [], "tricks": None, "points": None}
VIEW = {
    "trump": "H",
    "seat": 1,
    "hands": ["♠AKQ ♥AKQ ♦AKQ ♣AKQ", None, None],
    "bid_cards": ["♣AKQ", None, None],
    "calls": ["pass"] * 3,
}


def test_the_stored_sample_reads_and_writes_back():
    assert [record_to_json(record) for record, _, _ in read_entries(SAMPLE)] == [
        json.loads(line) for line in LINES
    ]


def test_every_view_of_every_moment_reads_back():
    for record, _, _ in read_entries(SAMPLE):
        moments = [replace(record, laid=(0, 0, 0), calls=(), play=())]
        moments += [replace(record, calls=record.calls[:size], play=()) for size in range(len(record.calls))]
        moments += [replace(record, play=record.play[:size]) for size in range(len(record.play) + 1)]
        for moment in moments:
            for known in (moment, *map(moment.seen_by, range(3))):
                assert record_from_json(record_to_json(known)) == known


def test_the_joker_has_two_names_and_an_answer_uses_the_one_given():
    by_name = json.loads(json.dumps(DEAL).replace('"JK"', '"HQ"'))
    record = record_from_json(DEAL)
    assert record_from_json(by_name) == record_from_json(by_name | {"play": PLAY}) == record
    assert card_code(record.turn_up, joker_named(DEAL, record)) == "JK"
    assert card_code(record.turn_up, joker_named(by_name, record)) == "HQ"


def test_strings_of_cards_unknown_fields_and_no_trump_field():
    loose = DEAL | {"hands": [" ".join(hand) for hand in HANDS], "play": ",".join(PLAY), "trump": None}
    extra = dict.fromkeys(["match", "seed", "bids", "player", "games", "date", "notes", "turn", "rules"], 1)
    assert record_from_json(loose | extra) == record_from_json(DEAL)


def test_a_view_is_cut_down_to_what_its_seat_sees():
    shown = record_to_json(view_from_json(OPEN | {"seat": 2}))
    assert (shown["hands"], shown["bid_cards"]) == ([None, *HANDS[1:]], [None, *LAID[1:]])
    early = record_to_json(view_from_json(OPEN | {"seat": 2, "calls": ["declare"]}))
    assert early["bid_cards"] == [None, LAID[1], None]


def test_forced_calls():
    forced = OPEN | {"force": {"seat": 2, "call": "reveal"}, "calls": ["pass", "reveal", "pass"]}
    assert record_to_json(record_from_json(forced))["force"] == forced["force"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ([], "is not a JSON object"),
        (DEAL | {"format": 2, "hands": "changed"}, "format 2 is newer"),
        (DEAL | {"format": 0}, "`format`"),
        *(
            (DEAL | {name: 1}, "Did you mean")
            for name in ("premium", "bidcards", "Trump", "turn-up", "paly", "played")
        ),
        ({"hands": HANDS}, "give the trump or the turn-up"),
        ({"trump": "H"}, "`hands` is missing"),
        (DEAL | {"trump": "S"}, "♥Q makes it ♥"),
        (DEAL | {"turn_up": None}, "`hands`: seat 3: .* give the turn-up"),
        (DEAL | {"premiums": "false"}, "not true or false"),
        (DEAL | {"hands": HANDS[:2]}, "`hands`: the list needs 3 items, but has 2"),
        (DEAL | {"names": ["a", "b", 3]}, "`names`: `3` is not text"),
        (DEAL | {"hands": [HANDS[0], [*HANDS[1][:-1], "C6"], HANDS[2]]}, "♣6 is there twice: seats 1 and 2"),
        (DEAL | {"bid_cards": [[*LAID[0], "C6"], *LAID[1:]]}, "seat 1: a bid is 3 cards, but this has 4"),
        (DEAL | {"bid_cards": ["♥A7 ♠A", *LAID[1:]]}, "♠A, which is not in its hand"),
        (DEAL | {"premiums": False}, "there are no calls"),
        (OPEN | {"calls": ["declare", "declare"]}, "seat 2 cannot declare after a declare"),
        (OPEN | {"calls": ["declare", "reveal", "pass", "declare"]}, "seat 1 cannot declare after a reveal"),
        (OPEN | {"calls": ["pass"] * 4}, "call 4 comes after the auction is over"),
        (OPEN | {"force": {"seat": 2, "call": "reveal"}}, "seat 1 must pass"),
        (OPEN | {"force": {"seat": 2, "call": "pass"}}, "`force`"),
        (DEAL | {"calls": DEAL["calls"][:3]}, "before the auction is over"),
        (OPEN | {"play": "ST H6"}, "trick 1: a revoke: seat 2 plays ♥6 but must follow suit with ♠A ♠Q ♠9"),
        (OPEN | {"play": "SA"}, "trick 1: seat 1 plays ♠A, which it does not hold"),
        (OPEN | {"play": "HA"}, "one of its bid cards"),
        (OPEN | {"play": "ST S9 SK SK"}, "trick 2: ♠K is played twice"),
        (DEAL | {"play": [*PLAY, "HA"]}, "this has 28"),
        (DEAL | {"tricks": [2, 4, 3]}, r"`tricks`: .* the play gives \[1, 5, 3\]"),
        (DEAL | {"points": [1, 5, 3]}, r"`points`: the score is wrong"),
        (DEAL | {"play": PLAY[:-1]}, "only a finished deal"),
        (VIEW | {"seat": 2}, "needs that seat's hand"),
        (VIEW | {"bid_cards": None}, "has laid no bid cards"),
        (VIEW | {"calls": ["pass", "declare", "pass"]}, "its bid cards are shown"),
        (OPEN | {"seat": 1, "hands": [HANDS[0], None, None]}, "its hand is shown"),
        (VIEW | {"play": "SA SK"}, "seat 2 plays ♠K, which it does not hold"),
        (VIEW | {"play": "SA D6 S6 SK S7"}, "trick 2: a revoke: .* did not follow suit in spades"),
        (VIEW | {"hands": ["♠A ♥AKQJT ♦AKQ ♣AKQ", None, None], "play": "SA D6 D7"}, "no deal fits"),
        (
            OPEN | {"bid_cards": None, "calls": ["pass"] * 3, "play": "ST S9 SK C8 H9"},
            "no deal fits",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(fields, cause):
    with pytest.raises(BadInput, match=cause):
        record_from_json(fields)


def test_six_missing_spades_fit_among_the_hidden_bid_cards():
    assert len(view_from_json(VIEW | {"play": "SA D6 D7"}).play) == 3


def test_a_view_needs_a_seat():
    with pytest.raises(BadInput, match="needs `seat`"):
        view_from_json(DEAL)


JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-1, 4)
    | st.floats()
    | st.sampled_from(["", "SA", "JK", "pass", "H"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(["seat", "call"]), inner),
    max_leaves=6,
)


@pytest.mark.slow
@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.sampled_from([DEAL, VIEW]), st.sampled_from(FIELDS), JSON)
def test_any_value_in_any_field_gives_a_record_or_a_refusal(fields, name, value):
    try:
        record = record_from_json(fields | {name: value})
    except BadInput:
        return
    assert record_from_json(record_to_json(record)) == record


def test_a_refusal_names_the_file_the_line_and_the_deal(tmp_path):
    path = tmp_path / "club.json"
    path.write_text(json.dumps([DEAL | {"match": 7}, OPEN | {"play": "ST H6"}]), encoding="utf-8")
    entries = read_entries(path)
    assert next(entries).fields["match"] == 7
    with pytest.raises(BadInput, match=r"club.json, line 1 \(deal 2\): trick 1: a revoke"):
        next(entries)


@pytest.mark.parametrize("unknown", ["-", "?", "—", "？", "", [], ["?", "?", "?"], "不明"])
def test_a_placeholder_stands_for_an_unknown_hand(unknown):
    def record(blank):
        hands, laid = [blank, "♠AQ9 ♥J86 ♦AQ976 ♣A", blank], [blank, "SQ S9 DA", blank]
        return record_from_json({"trump": "H", "seat": 2, "hands": hands, "bid_cards": laid})

    assert record(unknown) == record(None)
