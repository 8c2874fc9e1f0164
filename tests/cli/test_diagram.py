import json

import pytest
from click.testing import CliRunner

from analyzer.cli.main import main
from analyzer.coach.diagrams import Diagram, diagram_figure, read_diagram
from analyzer.common.files.reading import Content
from analyzer.common.language import speaking
from analyzer.game.batch import record_of
from analyzer.game.names import card_text
from analyzer.game.record_json import record_to_json
from tests.figure_checks import assert_legible, words_of
from tests.tabletop import HAND, played_batch

PAD = "Turn-up: H6\nSeat: 1\nHand: ♠KQJ6 ♥A ♦KJ97 ♣Q87\nBid cards: ♠J ♦K ♦J\n1. HA joker HK\n2. S6 SA ?\n"


@pytest.fixture(scope="module")
def records():
    return list(map(record_of, played_batch(2)))


def lines_of(records):
    return "\n".join(json.dumps(record_to_json(record)) for record in records)


def run(*arguments, input=None):
    return CliRunner().invoke(main, [*map(str, arguments), "--lang", "en"], input=input)


@pytest.mark.parametrize(("name", "start"), [("deal.png", b"\x89PNG"), ("deal.svg", b"<")])
def test_a_pad_is_drawn(tmp_path, name, start):
    assert run("diagram", "-", "--output", tmp_path / name, "--trick", 2, input=PAD).exit_code == 0
    assert (tmp_path / name).read_bytes().startswith(start)


@pytest.mark.parametrize("lang", ["en", "ja"])
@pytest.mark.parametrize(("trick", "listed"), [(None, 27), (1, 0), (5, 12)])
def test_only_the_earlier_tricks_are_listed(records, trick, listed, lang):
    with speaking(lang):
        figure = diagram_figure(read_diagram(Content(lines_of(records)), 2), trick)
    assert_legible(figure)
    texts = [each.get_text() for each in figure.texts]
    assert [card for card in records[1].play if card_text(card) in texts] == list(records[1].play[:listed])


def test_a_view_shows_no_card_that_it_lacks(records):
    whole, view = (diagram_figure(Diagram(each), 1) for each in (records[0], records[0].seen_by(0)))
    assert len(words_of(view)) < len(words_of(whole))


def test_either_line_of_an_answers_example_is_drawn():
    answer = run("advise", HAND, "--trump", "H", "--seat", 1, "--samples", 100, "--format", "json").stdout
    for line, expected in json.loads(answer)["example"].items():
        diagram = read_diagram(Content(answer), line=line)
        assert record_to_json(diagram.record) == expected
        assert diagram.parting_trick == json.loads(answer)["comparison"]["example_shows"]["trick"]


def test_a_reviews_costliest_example_comes_first(records):
    first, second = ({"better": each, "worse": each} for each in map(record_to_json, records))
    review = {
        "decisions": [
            {"loss": 1, "example": first},
            {"loss": 9, "example": None},
            {"loss": 5, "example": second},
        ]
    }
    assert [read_diagram(Content(json.dumps(review)), number).record for number in (1, 2)] == records[::-1]


@pytest.mark.parametrize(
    ("text", "flags", "cause"),
    [
        (PAD, ["--trick", 4], "the play stops in trick 3"),
        (PAD, ["--trick", 0], "--trick"),
        (PAD, ["--deal", 2], "there is no deal 2"),
        (PAD, ["--line", "worse"], "this deal is not one"),
        ('{"example": null}', [], "holds no deal to draw"),
        ('{"example": {"better": 1, "worse": []}}', [], "line 1"),
        ('{"decisions": 3}', [], "holds no deal to draw"),
    ],
)
def test_what_cannot_be_drawn_is_refused(tmp_path, text, flags, cause):
    result = run("diagram", "-", "--output", tmp_path / "deal.png", *flags, input=text)
    assert result.exit_code == 2 and cause in result.stderr and not list(tmp_path.iterdir())
