import re
from pathlib import Path

import pytest

from analyzer.common.errors import BadInput
from analyzer.common.files.reading import Content
from analyzer.common.language import speaking
from analyzer.conditions.parsing import parse_condition
from analyzer.conditions.system import MOST_RULES, Kind, parse_rule, read_system

TEXT = "# Mine\npoints = 3 * trumps + aces\n\nbid points / 3  # about\nif needs 0, play the highest loser\n"


@pytest.mark.parametrize(
    ("kind", "spellings"),
    [
        (
            Kind.COUNT,
            ["points = 2 * aces - sixes + 1", "Points: 2*aces - sixes + 1.", "点数＝２×エース－6の札＋1"],
        ),
        (Kind.COUNT, ["points = 3 * trumps", "points = trumps * 3", "点数＝切り札×３", "点数＝切り札ｘ3"]),
        (Kind.LAY, ["bid (aces + 2 * kings) / 2", "bid (aces + kings × 2) / 2", "bid (aces + kings x 2)/2"]),
        (Kind.LAY, ["bid (points - 2) / 3", "BID (points − 2) ÷ 3", "ビッドは（点数－2）÷3。"]),
        (Kind.LAY, ["keep the most aces", "keep as many aces as you can", "エースをできるだけ残す"]),
        (Kind.LAY, ["lay the fewest sixes", "6の札をなるべく少なく伏せる", "6の札はできるだけ伏せない"]),
        (
            Kind.LAY,
            ["if NT, keep a void", "if NT, keep a void if possible", "ノートランプなら、ボイドを残す"],
        ),
        (Kind.LAY, ["keep a void", "できればボイドを残す", "可能であれば、ボイドを残す"]),
        (
            Kind.CARD,
            ["if NT, win if you can", "NTであれば、勝てれば勝つ"],
        ),
        (
            Kind.CALL,
            ["if bid 0, declare", "when bid 0 then declare", "bid 0 -> declare", "ビッド0ならデクレアする"],
        ),
        (
            Kind.CALL,
            ["if 6+ trumps, declare", "declare if you have 6+ trumps", "切り札6枚以上のとき、デクレアします"],
        ),
        (Kind.LAY, ["keep the most voids", "always keep the most voids", "できるだけボイドを作る"]),
        (Kind.LAY, ["bid aces + kings - sixes", "ビッドはエース＋キングー6の札にする"]),
        (
            Kind.CARD,
            ["lead the highest trump", "Otherwise, lead your highest trump", "最も高い切り札をリード"],
        ),
        (Kind.CARD, ["lead 0 trumps", "never lead a trump", "切り札をリードしない"]),
        (Kind.CARD, ["if 0 trumps out, lead an ace", "lead an ace when no trumps out"]),
        (Kind.CARD, ["if I need 1 trick, win if you can", "win when you can if needs 1"]),
        (Kind.CARD, ["if needs 1, win when you can", "必要なトリック数が1なら、勝てるなら勝つ"]),
        (Kind.CARD, ["if 2 trumps, lead the lowest trump", "切り札2枚なら切り札のうち一番低い札をリード"]),
    ],
)
def test_spellings_of_a_rule_agree(kind, spellings):
    (rule,) = set(map(parse_rule, spellings))
    assert rule.kind is kind


@pytest.mark.parametrize(
    ("english", "japanese"),
    [
        ("3+ trumps", "切り札が3枚以上あれば 切り札が3枚以上あったら もしも切り札が3枚以上有れば"),
        ("3+ trumps", "切り札が3枚以上であれば 切り札が3枚以上だったら 切り札が3枚以上である場合"),
        ("3+ trumps", "切り札が3枚以上あるのなら 切り札が3枚以上の際は 切り札が2枚より多ければ"),
        ("an ace", "エースがあれば エースを持っていれば エースを持っていたら"),
        ("no aces", "エースがなければ エースが無かったら エースを持っていなければ"),
        ("not NT", "ノートランプでなければ ノートランプじゃなかったら"),
        ("can follow", "フォローできれば フォローできたら"),
        ("cannot follow", "フォローできなければ フォローできなかったら"),
        ("can win", "勝てれば 勝てたら"),
        ("laid an ace", "エースを伏せたら エースを伏せていれば"),
    ],
)
def test_japanese_has_many_ways_to_say_if(english, japanese):
    for condition in japanese.split():
        assert parse_rule(f"{condition}、切り札を出す") == parse_rule(f"if {english}, play a trump"), (
            condition
        )


def test_a_condition_counts_the_cards_that_the_seat_then_has():
    assert parse_rule("if 4 trumps, bid 4").condition == parse_condition("dealt: 4 trumps")
    assert parse_rule("if 4 trumps, declare").condition == parse_condition("kept: 4 trumps")
    assert parse_rule("if 4 trumps, play a trump").condition == parse_condition(
        "held: 4 trumps and plays a trump"
    )


@pytest.mark.parametrize(
    ("rule", "named"),
    [
        ("if needs 0, play the highest losser", "losser"),
        ("keep the most acse", "acse"),
        ("if needs 0", "no second half"),
        ("エースがあれば、", "no second half"),
        ("dealt: 4 trumps", "does not say what to do"),
        ("bid aces + kings / 2", "brackets"),
        ("points = A + K - 6", "`6` may be a rank"),
        ("点数＝切り札＋６", "`6` may be a rank"),
        ("6をできるだけ残す", "`6` may be a rank"),
        ("points = aces / 2", "`/`"),
        ("points = aces ÷ 2", "`÷`"),
        ("bid trumps = 3", "`=`"),
        ("if cannot follow, ruff", "`ruff` is not a word"),
        ("discard an ace", "`discard` can mean two things"),
        ("フォローできないなら、エースを捨てる", "`捨てる` can mean two things"),
        ("lead the lowest winner", "cannot be said of a lead"),
        ("if aces and sixes >= 4, declare", "`aces and sixes >= 4` can mean two things"),
        ("declare with 6 trumps", "does not say what to do"),
        ("bid aces / 0", "divides by 0"),
        ("bid aces kept", "aces in the nine cards kept"),
        ("if needs 1, declare", "tricks needed"),
        ("if made, play a trump", "result"),
        ("if spare >= 1, keep a void", "spare"),
        ("if the joker, declare", "joker"),
        ("if NT, points = aces", "`NT`"),
        ("spare = points + aces", "`points`"),
        ("points = shape", "cannot be counted"),
        ("if 4 trumps and the ace, declare", "more than one way"),
        ("__import__('os').system('x')", "import"),
    ],
)
def test_a_mistake_is_refused_by_its_line_and_words(rule, named):
    with pytest.raises(BadInput, match=rf"(?s)^mine.txt, line 6: .*{re.escape(named)}"):
        read_system(Content(TEXT + rule, "mine.txt"))


def test_a_refusal_is_in_the_readers_language():
    with speaking("ja"), pytest.raises(BadInput, match="後半がありません"):
        read_system(Content("ビッド0なら"))


def test_chart_does_not_know_the_counts_of_a_system():
    with pytest.raises(BadInput, match="only in a system"):
        parse_condition("points >= 3")


@pytest.mark.parametrize("text", ["pass\n" * (MOST_RULES + 1), "\n" * 2000, "keep " + "a void and " * 50])
def test_a_system_past_a_limit_is_refused(text):
    with pytest.raises(BadInput, match=r"at most|more than|limit"):
        read_system(Content(text))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932"])
def test_a_file_is_read_as_windows_saves_it(encoding):
    text = "＃ わたしの戦略\nエースをできるだけ残す\n　必要なトリック数が0なら、一番低い札を出す\n"
    saved = read_system(Content(text.replace("\n", "\r\n").encode(encoding)))
    assert saved == read_system(Content(text))
    assert [line.number for line in saved.lines] == [2, 3]


@pytest.mark.parametrize("bullet", ["1. ", "１２．", "3) ", "- ", "・"])
def test_a_rule_may_be_an_item_of_a_list(bullet):
    system = read_system(Content(f"{bullet}2 * aces >= 4 -> declare\npass"))
    assert system.lines[0].text == "2 * aces >= 4 -> declare"
    assert read_system(Content(system.without(system.lines[0]).text)).lines == system.lines[1:]


def test_a_changed_system_is_what_its_text_says():
    system = read_system(Content(TEXT))
    for changed in [*map(system.without, system.lines), system.rewritten(system.lines[1], "bid points / 4")]:
        assert read_system(Content(changed.text)) == changed != system


def test_each_rule_on_the_page_for_writers_means_the_same_in_both_languages():
    page = (Path(__file__).parents[2] / "docs" / "systems.md").read_text(encoding="utf-8")
    rows = page.split("| --- |", 1)[1].split("\n\n")[0].splitlines()[1:]
    assert len(rows) > 5
    for row in rows:
        english, japanese = ([*map(parse_rule, re.findall("`(.+?)`", cell))] for cell in row.split("|")[1:3])
        assert english == japanese, row
