"""`play`, as a person meets it."""

import json
import re
import shutil
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest
from click.testing import CliRunner
from rich.cells import cell_len

from analyzer.cli.main import main
from analyzer.cli.screens import play as terminal
from analyzer.cli.terminal import keyboard
from analyzer.coach.play.match_files import begin_match, resume_match
from analyzer.coach.play.match_state import MatchState, Opponent, new_match
from analyzer.coach.play.saved_matches import read_match
from analyzer.game.auction import DECLARE, PASS, REVEAL, is_open
from analyzer.game.cards import CLUBS, DIAMONDS, HEARTS, NO_TRUMP, PACK, SPADES, cards_in
from analyzer.game.deal import bids_of
from analyzer.game.names import card_code, card_codes, card_text
from analyzer.game.notation.parsing import parse_cards
from analyzer.game.record import Stage
from analyzer.game.record_files import read_entries
from tests.match_tools import any_move, moves_for, settings, shown_by_opponent
from tests.tabletop import HAND, SAMPLES, card

SAMPLE = SAMPLES / "match-format-1.jsonl"
MATCH = Path("match.jsonl")


@pytest.fixture(autouse=True)
def quick_table(in_own_folder, monkeypatch):
    ranker = terminal.Ranker(samples=20)
    monkeypatch.setattr(terminal, "Ranker", lambda: ranker)
    monkeypatch.setattr(terminal, "warm_up", lambda levels: None)


def run(*args, typed="", charset="utf-8"):
    return CliRunner(charset=charset).invoke(main, list(map(str, args)), input=typed, env={"LC_ALL": "C"})


@pytest.fixture
def person(monkeypatch, capsys):
    """Plays with `answer(state)` at each prompt, and gives all that was printed."""

    def play(state, answer):
        MATCH.unlink(missing_ok=True)
        file = begin_match(state, MATCH)

        def ask(_, prompt):
            print(prompt)
            return "n" if file.session.state.is_over else answer(file.session.state)

        monkeypatch.setattr(keyboard.Keyboard, "ask", ask)
        terminal.TerminalMatch(file).play()
        return capsys.readouterr().out

    return play


@pytest.mark.parametrize(
    ("lang", "charset"), [("en", "utf-8"), ("ja", "utf-8"), ("ja", "cp932"), ("en", "ascii")]
)
@pytest.mark.slow
def test_a_piped_match_fits_80_columns_and_replays(lang, charset):
    typed = "help\nhint\nscore\n" + "".join(moves_for(settings(length=3)))
    flags = ["--seed", 1, "--length", 3, "--lang", lang, "--name", "Wolfgang Amadeus Mozart"]
    result = run("play", MATCH, *flags, typed=typed, charset=charset)
    assert result.exit_code == 0
    assert max(map(cell_len, result.stdout.splitlines())) <= 80
    assert "\x1b" not in result.stdout
    assert ("♠" in result.stdout) == (charset == "utf-8")
    points = [
        json.loads(line)["points"] for line in run("replay", MATCH, "--format", "json").stdout.splitlines()
    ]
    totals = [points[0][player] + points[1][player - 1] + points[2][player - 2] for player in range(3)]
    assert re.search(r"(Total|合計)[ |]+{}[ |]+{}[ |]+{}\n".format(*totals), result.stdout)


@pytest.mark.slow
def test_the_review_is_offered_at_the_end():
    result = run("play", "--seed", 1, "--length", 1, typed="".join(moves_for(settings(length=1))) + "y\n")
    assert result.exit_code == 0
    assert "Review: You" in result.stdout and "Loss a deal" in result.stdout


@pytest.mark.parametrize("stop", [0, 1, 5, 11, 14])
@pytest.mark.slow
def test_a_resumed_match_is_the_same_match(stop):
    moves, flags = (
        moves_for(settings(level="beginner", length=2)),
        ["--seed", 1, "--length", 2, "--level", "初級"],
    )
    run("play", "whole.jsonl", *flags, typed="".join(moves))
    first = run("play", MATCH, *flags, typed="".join(moves[:stop]))
    assert (first.exit_code, "play --resume match.jsonl" in first.stdout) == (0, True)
    assert run("play", "--resume", MATCH, typed="".join(moves[stop:])).exit_code == 0
    assert MATCH.read_bytes() == Path("whole.jsonl").read_bytes()


def test_ctrl_c_saves_and_leaves(monkeypatch):
    moves = iter(moves_for(settings())[:4])

    def ask(*_):
        if (move := next(moves, None)) is None:
            raise KeyboardInterrupt
        return move

    monkeypatch.setattr(keyboard.Keyboard, "ask", ask)
    result = run("play", MATCH, "--seed", 1)
    assert (result.exit_code, "The match is saved" in result.stdout) == (130, True)
    assert read_match(MATCH).view.deal.table.memory.played_by[0].bit_count() == 2


@pytest.mark.slow
def test_no_screen_or_file_names_a_hidden_card(person, capsys):
    """At every prompt the person asks for all there is, and takes some moves back."""
    turns, premiums = count(), set()

    def answer(state):
        record, seat, printed = state.deals[-1], state.seat, capsys.readouterr().out
        known = record.hands[seat] | sum(1 << card for card in {*record.play, record.turn_up})
        if not is_open(record.auction) and record.auction.premium != PASS:
            premiums.add(record.auction.premium)
            known |= (record.hands if record.auction.premium == REVEAL else record.laid)[
                record.auction.holder
            ]
        printed = printed.rpartition("== Deal")[2] if "== Deal" in printed else printed
        for suit, ranks in re.findall(r"([♠♥♦♣])((?: ?(?:10|[6-9JQKA])\b(?!%|\.\d)\*?)+)", printed):
            assert parse_cards(suit + ranks.replace("*", "")) & ~known == 0, printed
        saved = (
            MATCH.read_text(encoding="ascii").splitlines()[-1].replace(f'"{card_code(record.turn_up)}"', "")
        )
        assert not [card for card in cards_in(PACK & ~known) if f'"{card_code(card)}"' in saved]
        turn = next(turns)
        return "undo" if turn % 20 == 18 else ("hint", "score", "", any_move(state.view))[turn % 4]

    for premium in (DECLARE, REVEAL):
        state = shown_by_opponent(premium, length=2)
        assert "The match is over" in person(state, answer)
    assert premiums == {DECLARE, REVEAL}


@pytest.mark.parametrize("calls", [None, (), (DECLARE, REVEAL, PASS), (PASS, PASS, PASS)])
@pytest.mark.slow
def test_swapping_the_hidden_hands_changes_nothing_shown(person, calls):
    record = shown_by_opponent(PASS).deals[0]
    record = replace(record, laid=(0, 0, 0), calls=()) if calls is None else replace(record, calls=calls)
    swapped = replace(
        record, hands=(record.hands[0], *record.hands[:0:-1]), laid=(record.laid[0], *record.laid[:0:-1])
    )
    printed = []
    for each in (record, swapped):
        lines = iter(["hint", *map(card_code, cards_in(PACK & ~record.hands[0])), "score", "quit"])
        printed.append(person(MatchState(settings(), (each,)), lambda _, lines=lines: next(lines)))
    assert printed[0] == printed[1]
    assert "Made %" in printed[0]


def test_a_holder_shows_what_the_rules_say(person):
    for premium in (DECLARE, REVEAL):
        state = shown_by_opponent(premium)
        printed = person(state, lambda _: "quit")
        assert all(card_text(card) in printed for card in cards_in(state.deals[0].laid[1]))
        assert ("West's hand" in printed) == (premium == REVEAL)


def test_a_wrong_card_is_explained():
    view = read_match(SAMPLE).view
    held, legal = (
        view.hands[view.seat] & ~view.laid[view.seat] & ~view.deal.table.played,
        view.legal_choices(),
    )
    causes = {
        card_code(next(card for card in cards_in(held) if card not in legal)): "must follow suit",
        card_codes(view.laid[view.seat])[0]: "one of your bid cards",
        card_code(view.play[0]): "played already",
        card_codes(PACK & ~(view.hands[view.seat] | view.deal.table.played))[0]: "do not hold",
        "d2": "not in this pack",
    }
    shutil.copy(SAMPLE, MATCH)
    for typed, cause in causes.items():
        result = run("play", MATCH, "--resume", typed=f"{typed}\n")
        assert (result.exit_code, cause in result.stdout, result.stdout.count("Your card")) == (0, True, 2)
    assert read_match(MATCH).view == view


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932"])
def test_piped_input_in_any_encoding(encoding):
    result = run("play", MATCH, typed="得点\r\nＱＵＩＴ\r\nhelp\r\n".encode(encoding))
    assert "Score sheet" in result.stdout and "Follow suit" not in result.stdout


@pytest.mark.slow
def test_under_revised_rules_trump_follows_the_bids_made(person):
    person(new_match(settings(rules="revised")), lambda state: any_move(state.view))
    deals = [entry.record for entry in read_entries(MATCH)]
    makers = [sum(map(int.__eq__, bids_of(each.deal), each.deal.table.won)) for each in deals[:-1]]
    assert [each.trump for each in deals] == [
        NO_TRUMP,
        *((DIAMONDS, SPADES, HEARTS, CLUBS)[n] for n in makers),
    ]
    assert {each.turn_up for each in deals} == {None} and len(set(makers)) > 1


@pytest.mark.slow
def test_a_beginners_game_to_a_target(person):
    printed = person(new_match(settings(target=60, premiums=False)), lambda state: any_move(state.view))
    state = read_match(MATCH)
    assert "Your call" not in printed and "Premium" not in printed
    before = [total - last for total, last in zip(state.totals, state.points[-1], strict=True)]
    assert max(before) < 60 <= max(state.totals)


def test_the_score_sheet_adds_up(person):
    state = shown_by_opponent(REVEAL, length=1)
    printed = person(state, lambda state: any_move(state.view))
    rows = re.findall(r"\) +(\d) +(-|\+\d+) +(-|\+\d+) +(\d+) +\d+\n", printed)
    sums = [sum(int(part) for part in row[:3] if part != "-") for row in rows]
    assert sums == [int(row[3]) for row in rows] == list(read_match(MATCH).deals[0].points)
    assert re.search("West (made|missed) the reveal.* 60", printed)


def test_no_match_is_overwritten(capsys):
    for _ in range(3):
        run("play")
    assert len({path.read_bytes() for path in Path().glob("*.jsonl")}) == 3
    shutil.copy(SAMPLE, MATCH)
    refused = run("play", MATCH)
    assert (refused.exit_code, "--resume" in refused.stderr) == (2, True)
    assert MATCH.read_bytes() == SAMPLE.read_bytes()

    first, second = resume_match(MATCH), resume_match(MATCH)
    first.session.choose(first.session.state.view.legal_choices()[0])
    first.save()
    second.save()
    assert [read_match(path) for path in (MATCH, second.path)] == [first.session.state, second.session.state]
    assert "now saved in" in capsys.readouterr().err


def test_resume_finds_the_unfinished_match():
    assert "no unfinished match" in run("play", "--resume").stderr
    run("play", "--seed", 7)
    run("play", "--seed", 1, "--length", 1, typed="".join(moves_for(settings(length=1))))
    assert "(seed 7)" in run("play", "--resume").stdout


@pytest.mark.slow
def test_a_match_of_format_1_still_opens():
    state = read_match(SAMPLE)
    opponents = (Opponent("intermediate", "heuristic"),) * 2
    assert state.settings == replace(settings(seed=5, name="花子", length=3), opponents=opponents)
    assert (state.number, state.seat, state.view.stage) == (1, 2, Stage.PLAY)
    assert state.totals == json.loads(SAMPLE.read_text(encoding="ascii").splitlines()[0])["points"]
    replayed = run("replay", SAMPLE, "--format", "json")
    assert (len(replayed.stdout.splitlines()), "still in play" in replayed.stderr) == (1, True)
    reviewed = json.loads(run("review", SAMPLE, "--format", "json", "--samples", 100).stdout)
    assert {(each["deal"], each["seat"], each["name"]) for each in reviewed["decisions"]} == {
        (1, 1, "花子"),
        (2, 3, "花子"),
    }
    others = json.loads(
        run("review", SAMPLE, "--format", "json", "--samples", 100, "--player", "West").stdout
    )
    assert others["deals"] == 1


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (
            lambda lines: [lines[0], lines[1].replace('"sealed": "ey', '"sealed": "xx')],
            "deal in play is damaged",
        ),
        (lambda lines: lines[1:], "does not follow"),
        (lambda lines: [*lines, lines[1]], "does not follow"),
        (lambda lines: [lines[0].replace('{"format": 1, "deal"', '{"format": 99, "deal"')], "newer"),
        (lambda lines: [lines[0].replace('"length": 3', '"length": []')], "`saved_match` is damaged"),
        (lambda lines: [lines[0].replace("saved_match", "other")], "not saved by `play`"),
    ],
)
def test_a_damaged_match_is_refused_and_kept(damage, cause):
    text = "\n".join(damage(SAMPLE.read_text(encoding="ascii").splitlines()))
    MATCH.write_text(text, encoding="ascii")
    result = run("play", "--resume", MATCH)
    assert (result.exit_code, cause in result.stderr) == (2, True)
    assert not re.search("[♠♥♦♣]", result.output)
    assert MATCH.read_text(encoding="ascii") == text


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--level", "hard"], "not a level"),
        (["--name", "West"], "opponent's name"),
        (["--length", 0], "from 1 to"),
        (["--resume", "--length", 3], "leave out --length"),
        (["missing/match.jsonl"], "does not exist"),
        (["--level", "search:samples=100000"], "samples"),
        (["--resume", "--hand", HAND], "leave out --hand"),
        (["--at", 3], "--at needs --from or --hand"),
        (["--trump", "H"], "--trump needs --from or --hand"),
        (["--hand", HAND], "give the trump"),
        (["--hand", HAND, "--trump", "H", "--length", 2], "leave out --length"),
        (["--hand", HAND, "--trump", "H", "--deal", 2], "--deal needs --from"),
        (["--hand", HAND, "--trump", "H", "--at", 4], "stops before"),
        (["--from", SAMPLE], "choose one with --deal"),
        (["--from", SAMPLE, "--deal", 1, "--trump", "H"], "leave out --trump"),
        (["--from", SAMPLE, "--deal", 1, "--at", 10], "not a point in the deal"),
        (["--from", "-"], "standard input is for your moves"),
    ],
)
def test_bad_settings_leave_no_file(flags, cause):
    result = run("play", *flags)
    assert (result.exit_code, cause in result.stderr, list(Path().iterdir())) == (2, True, [])


def test_a_name_may_be_changed_in_an_editor():
    text = SAMPLE.read_text(encoding="ascii").replace(json.dumps("花子"), '"太郎"')
    MATCH.write_text(text, encoding="cp932", newline="\r\n")
    assert read_match(MATCH).view == replace(read_match(SAMPLE).view, names=("West", "East", "太郎"))


def test_a_name_stays_text():
    printed = run("play", "--name", "[b]\x1b[H", typed="score\n").stdout
    assert "[b]\\x1b[H" in printed and "\x1b" not in printed


CERTAIN = ["--hand", "♠AKQJ10976 ♥A ♣876", "--trump", "S", "--seed", 1, "--level", "random"]


@pytest.mark.slow
def test_the_tutor_warns_once_and_gives_nothing_away():
    laid = "SA SK SQ\n"
    warned = run("play", MATCH, *CERTAIN, "--tutor", typed=laid).stdout
    assert "would be a blunder" in warned and "♣8 ♣7 ♣6" not in warned
    assert read_match(MATCH).view.stage is Stage.BID
    explained = run("play", MATCH, "--resume", "--tutor", typed=laid + "hint\n" + laid).stdout
    assert explained.count("Tutor:") == 1 and "♣8 ♣7 ♣6" in explained
    assert "too many tricks" in explained and "too many" not in warned
    assert "certain" not in warned and "%" not in warned
    assert read_match(MATCH).view.laid[0] == parse_cards(laid)


@pytest.mark.parametrize(
    ("flags", "typed", "warnings"),
    [
        ([], "SA SK SQ", 0),
        ([], "tutor\nSA SK SQ", 1),
        (["--tutor"], "tutor\nSA SK SQ", 0),
        (["--tutor"], "C876", 0),
    ],
)
def test_the_tutor_is_silent_when_off_or_content(flags, typed, warnings):
    assert run("play", *CERTAIN, *flags, typed=typed + "\n").stdout.count("Tutor:") == warnings


def test_a_hint_is_the_advice_on_the_same_position():
    typed = ["--trump", "H", "--seat", 2, "--bid-cards", "SQ S9 DA", "--played", "DK"]
    hint = run("play", "--hand", HAND, *typed, typed="hint\n").stdout
    advice = json.loads(run("advise", HAND, *typed, "--samples", 20, "--format", "json").stdout)
    best = advice["options"][0]
    assert f"Play {card_text(card(best['card']))}" in hint and f"{best['over']:.0%}" in hint
    assert "dealt afresh" in hint and "Practice deal" in hint


@pytest.mark.parametrize("lang", ["en", "ja"])
@pytest.mark.slow
def test_review_and_retry_between_deals_leave_the_match_as_it_was(lang):
    moves, flags = moves_for(settings(length=2)), ["--seed", 1, "--length", 2, "--lang", lang]
    first = len(moves_for(settings(length=1)))
    run("play", "plain.jsonl", *flags, typed="".join(moves))
    asides = ["review\n", "retry 8\n", *moves[first - 2 : first], "やり直し3\n", "retry\n", "quit\n"]
    result = run("play", MATCH, *flags, typed="".join(["review\n", *moves[:first], *asides, *moves[first:]]))
    assert MATCH.read_bytes() == Path("plain.jsonl").read_bytes()
    assert max(map(cell_len, result.stdout.splitlines())) <= 80
    if lang == "en":
        assert (
            result.stdout.count("Back to the match") == 2
            and result.stdout.count("practice deal is over") == 1
        )
        assert all(text in result.stdout for text in ("No deal is finished", "type retry", "Finish this"))


def test_playing_on_from_a_saved_deal_keeps_its_cards_and_its_file():
    before = SAMPLE.read_bytes()
    result = run("play", MATCH, "--from", SAMPLE, "--deal", 1, "--at", 4)
    original, practice = read_match(SAMPLE).deals[0], read_match(MATCH)
    assert practice.deals[0] == replace(original, play=original.play[:11])
    assert "dealt afresh" not in result.stdout and SAMPLE.read_bytes() == before
