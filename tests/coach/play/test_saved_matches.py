import json

import pytest

from analyzer.coach.play.match_session import MatchSession
from analyzer.coach.play.match_state import Opponent, new_match
from analyzer.coach.play.saved_matches import match_states_of, match_text, read_match, seat_of_person
from analyzer.common.errors import BadInput
from analyzer.common.files.reading import Content
from analyzer.game.match_score import MatchScore
from analyzer.game.record_files import read_entries
from tests.match_tools import play_out, settings
from tests.tabletop import SAMPLES

OLD, CURRENT = (SAMPLES / f"match-format-{number}.jsonl" for number in (1, 2))


def old_match(levels):
    return Content(OLD.read_text(encoding="ascii").replace("intermediate,intermediate", levels))


def test_a_match_of_format_1_keeps_its_bots_once_saved_again():
    for levels, bots in {
        "beginner,intermediate": ["random", "heuristic"],
        "advanced,expert": ["learned:weights=released", "search:samples=500:weights=released"],
    }.items():
        state = read_match(old_match(levels))
        assert state.settings.opponents == tuple(map(Opponent, levels.split(","), bots))
        assert read_match(Content(match_text(state))) == state


@pytest.mark.parametrize("number", [0, 1])
def test_a_match_of_format_1_goes_on_as_it_did_in_its_own_release(number):
    """Each sample was played to its end by version 0.1, with the person making the moves of `play_out`."""
    sample = SAMPLES / f"match-format-1-finished-{('beginner', 'advanced')[number]}.jsonl"
    session = MatchSession(read_match(Content(sample.read_bytes().splitlines()[0])))
    play_out(session)
    assert session.state.deals == read_match(sample).deals and len(session.state.deals) == 3


def test_a_match_of_format_2_opens_and_is_written_as_it_was():
    state = read_match(CURRENT)
    assert state.settings.opponents == (
        Opponent("intermediate", "heuristic"),
        Opponent("expert", "search:samples=500", plays_to_score=True),
    )
    assert (state.number, state.seat, state.is_persons_turn, state.settings.rules.target) == (1, 2, True, 100)
    assert match_text(state) == CURRENT.read_text(encoding="ascii").replace('"format": 2', '"format": 3')


def test_a_match_is_read_from_a_path_text_or_bytes():
    text = CURRENT.read_text(encoding="ascii")
    sources = (str(CURRENT), Content(text), Content(text.encode()), Content(text.encode("utf-16")))
    assert [read_match(source) for source in sources] == [read_match(CURRENT)] * 4


@pytest.mark.parametrize(
    "change",
    [
        {"bots": ["cmd:no-such-program", "random"]},
        {"bots": ["learned:weights=mine.npz", "random"]},
        {"bots": ["search:samples=100000", "random"]},
        {"bots": ["learned:noise=lots", "random"]},
        {"bots": ["random"]},
        {"bots": [None, 3]},
        {"plays_to_score": [[], {}]},
        {"practice_seat": 4},
        {"levels": "cmd:no-such-program"},
    ],
)
def test_a_file_names_only_built_in_opponents(change):
    fields = json.loads(match_text(new_match(settings())))
    fields["saved_match"] |= change
    with pytest.raises(BadInput, match="`saved_match` is damaged"):
        read_match(Content(json.dumps(fields)))


def test_each_deal_has_the_score_before_it_and_the_persons_seat():
    entries = list(read_entries(OLD))
    scores = {number: state.score for number, state in match_states_of(entries).items()}
    assert scores == {1: MatchScore((0, 0, 0), 3), 2: MatchScore((23, 24, 2), 2)}
    assert [seat_of_person(entry.fields) for entry in entries] == [0, 2]
    assert (
        match_states_of(entries[1:])
        == match_states_of(read_entries(SAMPLES / "records-format-1.jsonl"))
        == {}
    )
