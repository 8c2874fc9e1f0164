import pytest

from analyzer.common.errors import BadInput
from analyzer.common.language import speaking
from analyzer.game.cards import DIAMONDS
from analyzer.game.rules import CLASSIC_RULES, Rules
from analyzer.game.rules_reading import checked_rules, rules_from_json, rules_from_line
from analyzer.game.rules_writing import match_fields, rules_line, rules_text
from analyzer.game.scoring import Scoring
from analyzer.stored_work import check_output

HOUSE = Rules("revised", True, Scoring(2, (10, 10, 5), 20, 1000), DIAMONDS, None, 150)
TEXT = """\
# 水曜の会
base = "revised"
first_trump = "D"  # as we always have
premiums = true
trick = 2
exact = [10, 10, 5]
declare = 20
reveal = 1000
to = 150
"""


def saved(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "club.toml"
    path.write_bytes(text.encode(encoding))
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_file_as_people_save_it(tmp_path, encoding, ending):
    assert checked_rules(saved(tmp_path, TEXT.replace("\n", ending), encoding)) == HOUSE


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ('"revised"', "revised"),
        ('"revised"', "“Revised”"),
        ("true", "True"),
        ("declare = 20", "Declare\u3000＝\u3000２０"),
        ("first_trump", "first trump"),
        ("[10, 10, 5]", "10, 10, 5"),
        ("[10, 10, 5]", "[\n  10,\n  10,\n  5,\n]"),
        ("1000", "1,000"),
        ("= 20", "= 20点"),
        ("= 20", "= 20 points"),
    ],
)
def test_a_file_as_people_type_it(tmp_path, clean, typed):
    assert checked_rules(saved(tmp_path, TEXT.replace(clean, typed))) == HOUSE


def test_every_key_is_optional_and_flags_override_the_file(tmp_path):
    assert checked_rules(saved(tmp_path, "")) == checked_rules({"first_trump": "NT"}) == CLASSIC_RULES
    rules = checked_rules(saved(tmp_path, TEXT), premiums=False, length=3)
    assert (rules.premiums, rules.length, rules.target, rules.scoring) == (False, 3, None, HOUSE.scoring)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("declair = 20", "no key `declair`. Did you mean declare"),
        ("[scoring]\ndeclare = 20", "no key `scoring`"),
        ("declare = 1001", "`declare` must be a whole number from 0 to 1,000, not `1001`"),
        ("trick = -1", "`trick` must be"),
        ("reveal = 1.5", "`reveal` must be"),
        ("reveal = true", "`reveal` must be"),
        ("exact = 10", "`exact` is three numbers"),
        ("exact = [1, 2, 3000]", "`exact` must be"),
        ('base = "club.toml"', "`base` is classic or revised"),
        ('first_trump = "X"', "`first_trump`"),
        ('first_trump = "D"', '`first_trump` needs `base = "revised"`'),
        ("premiums = maybe", "`premiums`"),
        ("length = 0", "`length` must be"),
        ("length = 9\nto = 100", "only one"),
        ("trick = 0\nexact = [0, 0, 0]\nto = 100", "needs points"),
        ("trick = 1\ndeclare 20", "line 2: cannot read `declare 20`"),
        ("trick = 1\ntrick = 2", "line 2"),
        ("trick = 1\nTrick = 2", "twice"),
        ("exact = " + "[" * 5000, "line 1"),
        ("#" * 20_000, "too long"),
    ],
    ids=lambda text: text[:20],
)
def test_a_fault_is_named(tmp_path, text, cause):
    with pytest.raises(BadInput, match=f"club.toml.*{cause}"):
        checked_rules(saved(tmp_path, text))


def test_no_output_replaces_a_rules_file(tmp_path):
    with pytest.raises(BadInput, match="holds a table's rules"):
        check_output(saved(tmp_path, TEXT).rename(tmp_path / "club.txt"))


@pytest.mark.parametrize(
    "line",
    [
        "revised, trick 2, exact 10/10/5, declare 20, reveal 1,000",
        "Revised rules (trick=2; exact=[10, 10, 5]; declare=20; reveal=1000)",
        "改訂ルール、トリック2点、ビッド成功10・10・5、デクレア20点、リビール1000点",
    ],
)
def test_rules_on_one_line(line):
    assert rules_from_line(line) == checked_rules(line) == HOUSE.for_one_deal


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_the_words_of_a_result_read_back(lang):
    rules = Rules("revised", False, HOUSE.scoring)
    with speaking(lang):
        assert checked_rules(rules_text(rules)) == rules


def test_a_line_needs_no_base_and_a_missing_file_is_no_line(tmp_path):
    assert checked_rules("declare 20") == checked_rules("デクレア20") == checked_rules({"declare": 20})
    saved(tmp_path, TEXT).rename(tmp_path / "club.toml.txt")
    for text, cause in [
        ("declair 20", "Did you mean declare"),
        ("declare 20.toml", "no file"),
        ("revised.toml", "no file"),
        (str(tmp_path / "club.toml"), "Did you mean .*club.toml.txt"),
    ]:
        with pytest.raises(BadInput, match=cause):
            checked_rules(text)


@pytest.mark.parametrize("rules", [CLASSIC_RULES, HOUSE, Rules(premiums=False)])
def test_what_is_written_reads_back(rules):
    assert rules_from_line(rules_line(rules)) == checked_rules(rules_line(rules)) == rules.for_one_deal
    assert rules_from_json(match_fields(rules)) == rules
