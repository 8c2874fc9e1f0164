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

from analyzer.analysis.sessions.match_session import MatchSession, Terms
from analyzer.analysis.sessions.saved_matches import begin_match, read_match, resume_match
from analyzer.cli.main import main
from analyzer.common.errors import BadInput
from analyzer.features.play import keyboard, terminal
from analyzer.game.auction import DECLARE, PASS, REVEAL, is_open
from analyzer.game.cards import CLUBS, DIAMONDS, HEARTS, NO_TRUMP, PACK, SPADES, cards_in
from analyzer.game.deal import bids_of, points_of
from analyzer.game.match import match_rules
from analyzer.game.names import card_code, card_codes, card_text
from analyzer.game.notation.parsing import parse_cards
from analyzer.game.record import Stage
from analyzer.game.record_files import read_entries
from tests.tabletop import SAMPLES

SAMPLE = SAMPLES / "match-format-1.jsonl"
MATCH = Path("match.jsonl")


@pytest.fixture(autouse=True)
def quick_table(in_own_folder, monkeypatch):
    ranker = terminal.Ranker(samples=20)
    monkeypatch.setattr(terminal, "Ranker", lambda: ranker)
    monkeypatch.setattr(terminal, "warm_up", lambda levels: None)


def run(*args, typed="", charset="utf-8"):
    return CliRunner(charset=charset).invoke(main, list(map(str, args)), input=typed, env={"LC_ALL": "C"})


def any_move(view):
    if view.stage is Stage.BID:
        return " ".join(card_codes(view.hands[view.seat])[::4])
    return "pass" if view.stage is Stage.CALL else card_code(view.legal_choices()[0])


@pytest.fixture
def person(monkeypatch, capsys):
    """Plays with `answer(session)` at each prompt, and gives all that was printed."""

    def play(session, file, answer):
        def ask(_, prompt):
            print(prompt)
            return "n" if session.is_over else answer(session)

        monkeypatch.setattr(keyboard.Keyboard, "ask", ask)
        terminal.TerminalMatch(session, file).play()
        return capsys.readouterr().out

    return play


def terms(seed=1, level="intermediate", name=None, **rules):
    return Terms(match_rules(**rules), (level, level), seed, name)


def moves_for(agreed):
    session, lines = MatchSession(agreed), []
    while not session.is_over:
        if session.view.stage is Stage.OVER:
            session.deal_next()
        session.advance()
        if session.view.stage is not Stage.OVER:
            lines.append(any_move(session.view))
            session.choose(keyboard.choice_in(lines[-1], session.view))
    return [line + "\n" for line in lines]


def shown_by_opponent(premium):
    """A session at the person's first card, in which an opponent holds the premium."""
    record = MatchSession(terms()).deals[0]
    laid = tuple(sum(1 << card for card in cards_in(hand)[::4]) for hand in record.hands)
    return MatchSession(terms(), [replace(record, laid=laid, calls=(PASS, premium, PASS))])


@pytest.mark.parametrize(
    ("lang", "charset"), [("en", "utf-8"), ("ja", "utf-8"), ("ja", "cp932"), ("en", "ascii")]
)
def test_a_piped_match_fits_80_columns_and_replays(lang, charset):
    typed = "help\nhint\nscore\n" + "".join(moves_for(terms(length=3)))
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


def test_the_review_is_offered_at_the_end():
    result = run("play", "--seed", 1, "--length", 1, typed="".join(moves_for(terms(length=1))) + "y\n")
    assert result.exit_code == 0
    assert "Review: You" in result.stdout and "Loss a deal" in result.stdout


@pytest.mark.parametrize("stop", [0, 1, 5, 11, 14])
def test_a_resumed_match_is_the_same_match(stop):
    moves, flags = (
        moves_for(terms(level="beginner", length=2)),
        ["--seed", 1, "--length", 2, "--level", "初級"],
    )
    run("play", "whole.jsonl", *flags, typed="".join(moves))
    first = run("play", MATCH, *flags, typed="".join(moves[:stop]))
    assert (first.exit_code, "play --resume match.jsonl" in first.stdout) == (0, True)
    assert run("play", "--resume", MATCH, typed="".join(moves[stop:])).exit_code == 0
    assert MATCH.read_bytes() == Path("whole.jsonl").read_bytes()


def test_ctrl_c_saves_and_leaves(monkeypatch):
    moves = iter(moves_for(terms())[:4])

    def ask(*_):
        if (move := next(moves, None)) is None:
            raise KeyboardInterrupt
        return move

    monkeypatch.setattr(keyboard.Keyboard, "ask", ask)
    result = run("play", MATCH, "--seed", 1)
    assert (result.exit_code, "The match is saved" in result.stdout) == (130, True)
    assert read_match(MATCH).view.deal.table.memory.played_by[0].bit_count() == 2


def test_no_screen_or_file_names_a_hidden_card(person, capsys):
    """At every prompt the person asks for all there is, and takes some moves back."""
    turns, premiums = count(), set()

    def answer(session):
        record, seat, printed = session.deals[-1], session.seat, capsys.readouterr().out
        known = record.hands[seat] | sum(1 << card for card in {*record.play, record.turn_up})
        if not is_open(record.auction) and record.auction.premium != PASS:
            premiums.add(record.auction.premium)
            known |= (record.hands if record.auction.premium == REVEAL else record.laid)[
                record.auction.holder
            ]
        printed = printed.rpartition("== Deal")[2] if "== Deal" in printed else printed
        for suit, ranks in re.findall(r"([♠♥♦♣])((?: ?(?:10|[6-9JQKA])\b\*?)+)", printed):
            assert parse_cards(suit + ranks.replace("*", "")) & ~known == 0, printed
        saved = (
            MATCH.read_text(encoding="ascii").splitlines()[-1].replace(f'"{card_code(record.turn_up)}"', "")
        )
        assert not [card for card in cards_in(PACK & ~known) if f'"{card_code(card)}"' in saved]
        turn = next(turns)
        return "undo" if turn % 20 == 18 else ("hint", "score", "", any_move(session.view))[turn % 4]

    for premium in (DECLARE, REVEAL):
        session = shown_by_opponent(premium)
        session.terms = terms(length=2)
        MATCH.write_bytes(b"")
        assert "The match is over" in person(session, terminal.MatchFile(MATCH), answer)
    assert premiums == {DECLARE, REVEAL}


@pytest.mark.parametrize("calls", [None, (), (DECLARE, REVEAL, PASS), (PASS, PASS, PASS)])
def test_swapping_the_hidden_hands_changes_nothing_shown(person, calls):
    record = shown_by_opponent(PASS).deals[0]
    record = replace(record, laid=(0, 0, 0), calls=()) if calls is None else replace(record, calls=calls)
    swapped = replace(
        record, hands=(record.hands[0], *record.hands[:0:-1]), laid=(record.laid[0], *record.laid[:0:-1])
    )
    printed = []
    for each in (record, swapped):
        lines = iter(["hint", *map(card_code, cards_in(PACK & ~record.hands[0])), "score", "quit"])
        MATCH.write_bytes(b"")
        printed.append(
            person(
                MatchSession(terms(), [each]), terminal.MatchFile(MATCH), lambda _, lines=lines: next(lines)
            )
        )
    assert printed[0] == printed[1]
    assert "Chance of your bid" in printed[0]


def test_a_holder_shows_what_the_rules_say(person):
    for premium in (DECLARE, REVEAL):
        session = shown_by_opponent(premium)
        MATCH.write_bytes(b"")
        printed = person(session, terminal.MatchFile(MATCH), lambda _: "quit")
        assert all(card_text(card) in printed for card in cards_in(session.deals[0].laid[1]))
        assert ("West's hand" in printed) == (premium == REVEAL)


def test_undo_goes_back_choice_by_choice():
    session, seen = MatchSession(terms(level="beginner")), []
    for _ in range(3):
        session.advance()
        seen.append(session.view)
        session.choose(keyboard.choice_in(any_move(session.view), session.view))
    for view in reversed(seen):
        session.advance()
        session.undo()
        assert session.view == view
    with pytest.raises(BadInput, match="no choice"):
        session.undo()


def test_nobody_bids_again_after_seeing_an_opponents_cards():
    with pytest.raises(BadInput, match="has shown cards"):
        shown_by_opponent(DECLARE).undo()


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


def test_under_revised_rules_trump_follows_the_bids_made(person):
    person(*begin_match(terms(rules="revised"), MATCH), lambda session: any_move(session.view))
    deals = [entry.record for entry in read_entries(MATCH)]
    makers = [sum(map(int.__eq__, bids_of(each.deal), each.deal.table.won)) for each in deals[:-1]]
    assert [each.trump for each in deals] == [
        NO_TRUMP,
        *((DIAMONDS, SPADES, HEARTS, CLUBS)[n] for n in makers),
    ]
    assert {each.turn_up for each in deals} == {None} and len(set(makers)) > 1


def test_a_beginners_game_to_a_target(person):
    session, file = begin_match(terms(target=60, premiums=False), MATCH)
    printed = person(session, file, lambda session: any_move(session.view))
    assert "Your call" not in printed and "Premium" not in printed
    before = [total - last for total, last in zip(session.totals, session.points[-1], strict=True)]
    assert max(before) < 60 <= max(session.totals)


def test_the_score_sheet_adds_up(person):
    session = shown_by_opponent(REVEAL)
    session.terms = terms(length=1)
    MATCH.write_bytes(b"")
    printed = person(session, terminal.MatchFile(MATCH), lambda session: any_move(session.view))
    rows = re.findall(r"\) +(\d) +(-|\+\d+) +(-|\+\d+) +(\d+) +\d+\n", printed)
    sums = [sum(int(part) for part in row[:3] if part != "-") for row in rows]
    assert sums == [int(row[3]) for row in rows] == list(points_of(session.deals[0].deal))
    assert re.search("West (made|missed) the reveal.* 60", printed)


def test_no_match_is_overwritten(capsys):
    for _ in range(3):
        run("play")
    assert len({path.read_bytes() for path in Path().glob("*.jsonl")}) == 3
    shutil.copy(SAMPLE, MATCH)
    refused = run("play", MATCH)
    assert (refused.exit_code, "--resume" in refused.stderr) == (2, True)
    assert MATCH.read_bytes() == SAMPLE.read_bytes()

    (first, first_file), (second, second_file) = resume_match(MATCH), resume_match(MATCH)
    first.choose(first.view.legal_choices()[0])
    first_file.save(first)
    second_file.save(second)
    assert [read_match(path).deals for path in (MATCH, second_file.path)] == [first.deals, second.deals]
    assert "now saved in" in capsys.readouterr().err


def test_resume_finds_the_unfinished_match():
    assert "no unfinished match" in run("play", "--resume").stderr
    run("play", "--seed", 7)
    run("play", "--seed", 1, "--length", 1, typed="".join(moves_for(terms(length=1))))
    assert "(seed 7)" in run("play", "--resume").stdout


def test_a_match_of_format_1_still_opens():
    session = read_match(SAMPLE)
    assert session.terms == terms(seed=5, name="花子", length=3)
    assert (session.number, session.seat, session.view.stage) == (1, 2, Stage.PLAY)
    assert session.totals == json.loads(SAMPLE.read_text(encoding="ascii").splitlines()[0])["points"]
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
        (lambda lines: [lines[0].replace('{"format": 1, "deal"', '{"format": 2, "deal"')], "newer"),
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
