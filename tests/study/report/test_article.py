import base64
import io
import json
import re
import shlex
from collections import defaultdict
from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner
from fontTools.ttLib import TTFont

from analyzer import simulate
from analyzer.cli.main import main
from analyzer.common.language import speaking
from analyzer.drawing.options import DEFAULT_OPTIONS
from analyzer.game.auction import DECLARE
from analyzer.game.cards import HEARTS, SUIT_BITS
from analyzer.game.names import cards_text
from analyzer.study.report.article.blocks import DrawnHand, NamedFigure, TextTable, Tips
from analyzer.study.report.article.hands import EXAMPLE_NAMES, advise_command, checked_example
from analyzer.study.report.article.pages import Image, blocks_of, pages
from analyzer.study.report.article.sections import findings, sections
from analyzer.study.report.data_file import open_evidence
from analyzer.study.report.estimates import break_even
from analyzer.study.report.example_hands import EXAMPLES, PARLETT_LAY
from analyzer.study.report.experiments.calls import GRADES
from analyzer.study.report.experiments.shapes import by_hand
from analyzer.study.report.figures.catalogue import FIGURES, figures_in
from analyzer.study.report.runner import measure
from analyzer.study.trials.measuring import binned
from tests.figure_checks import assert_legible
from tests.tabletop import SAMPLES

EVIDENCE, *OLD_EVIDENCE = (open_evidence(SAMPLES / f"report-format-{number}") for number in (4, 3, 2, 1))


def texts(evidence, title=None):
    return pages(evidence, sections(evidence), defaultdict(lambda: Image("", "", 1, 1)), title=title)


def prose(evidence):
    """Return the Markdown that a reader sees without opening a fold."""
    return re.sub(
        r"<details>.*?</details>|ninety-nine-sim · .*", "", texts(evidence)["report.md"], flags=re.S
    )


def with_sums(experiment, **sums):
    return replace(EVIDENCE, experiments={**EVIDENCE.experiments, experiment: EVIDENCE[experiment] | sums})


@pytest.mark.parametrize("enough", [4, 5])
def test_a_rule_for_declaring_has_its_condition_its_share_and_its_coverage(enough):
    trumps, aces = np.repeat(np.indices((6, 4)).reshape(2, -1), 200, axis=1)
    pays, axes = (trumps == enough) & (aces >= 2), ((trumps, 11), (aces, 9))
    gain = binned(np.where(pays, 7, -9) + np.tile([-1, 1], 2400), *axes)
    text = prose(with_sums("calls", declare_gain=gain, declare_chosen=binned(trumps == enough, *axes)))
    assert f"With {enough} trumps, declare if you have at least 2 side aces and sixes" in text
    assert "fits 8% of hands, and gains 7.0 points" in text and "cover 50% of the bot's declares" in text


def void_gains(by_trumps):
    trumps = np.repeat(np.arange(len(by_trumps)), 200)
    gains = np.array(by_trumps)[trumps] + np.tile([-1, 1], len(trumps) // 2)
    dealt = (1 << trumps) - 1 << HEARTS * SUIT_BITS
    return with_sums("lays", make_a_void=by_hand(gains, dealt, np.array(HEARTS), 3))


def test_a_mean_that_hides_a_change_of_sign_is_not_left_alone():
    assert (
        "can.” Only partly true.** Over all the hands that can, making one loses 1.0 points. It depends on "
        "the hand: it gains 9.0 points when you are dealt 4 trumps, but loses 4.7 points when you are dealt "
        "0 to 2 trumps."
    ) in prose(void_gains([-5, -5, -4, 0, 9]))
    assert "can.” Not borne out.** Over all the hands that can, making one loses 3.0 points.\n" in prose(
        void_gains([-5, -4, 0])
    )


def test_parletts_picture_lays_the_cards_that_the_text_names():
    blocks = next(each for each in sections(EVIDENCE) if each.anchor == "sayings").blocks
    assert cards_text(PARLETT_LAY) in blocks[-2].text.title and cards_text(PARLETT_LAY) in blocks[-1]


def test_the_prose_rounds_as_a_magazine_does():
    assert not re.search(r"\d\.\d\d|[1-9]\.\d%|\d ±|learned|heuristic|search:", prose(EVIDENCE))


@pytest.mark.parametrize("evidence", [EVIDENCE, *OLD_EVIDENCE])
def test_every_figure_with_something_to_show_has_one_place(evidence):
    blocks = [block for section in sections(evidence) for block in blocks_of(section)]
    shown = {name for name in figures_in(evidence) if not FIGURES[name].picture(evidence).is_thin}
    if not break_even(evidence["calls"], DECLARE).made.hands:
        shown.remove("break-even")
    assert sorted(each.name for each in blocks if isinstance(each, NamedFigure)) == sorted(shown)


@pytest.mark.parametrize("evidence", [EVIDENCE, OLD_EVIDENCE[-1]])
def test_the_card_is_that_of_the_basic_strategy(evidence):
    assert "the basic strategy</h2>" in texts(evidence)["crib-sheet.html"]


@pytest.mark.slow
@pytest.mark.parametrize(("deals", "bot"), [(1, "learned"), (300, "random")])
def test_a_few_deals_settle_nothing(deals, bot):
    evidence = measure(deals, bot=bot, seed=1, jobs=1)
    article = texts(evidence)["report.md"]
    assert not findings(evidence) and "Too few deals" in article
    for section in sections(evidence):
        assert section.blocks
        for block in blocks_of(section):
            assert not isinstance(block, Tips | TextTable) or block[-1]
            assert (
                not isinstance(block, NamedFigure)
                or not FIGURES[block.name].picture(evidence).frame["thin"].all()
            )
    assert not re.search(r"\b(nan|inf|None)\b", article)


def test_no_figure_stands_under_the_words_too_few_deals():
    losses = binned(np.tile([-21, -19], 150), (DECLARE, 3), (np.arange(300) // 100, GRADES))
    made = binned(np.arange(300) % 4 == 0, (DECLARE, 3), (np.arange(300) // 100, GRADES))
    evidence = with_sums("calls", grade_gain=losses, grade_made=made)
    text = prose(evidence)
    assert not FIGURES["break-even"].picture(evidence).is_thin
    assert "How sure must you be?\n\nToo few deals" in text and "break-even.png" not in text


def test_the_rate_of_ordinary_bids_does_not_wait_for_that_of_reveals():
    run = simulate(2000, seed=1, jobs=1)
    appendix = prose(with_sums("plain", tallies=run.tallies)).partition("how often bids are made")[2]
    assert re.match(r"\s*The bots make \d\d% of their ordinary bids. They called too seldom", appendix)
    assert "ordinary-success.png" in appendix


@pytest.mark.slow
def test_advise_agrees_with_every_example():
    evidence = measure(20_000, seed=2, jobs=1)
    examples = [example for name in EXAMPLE_NAMES if (example := checked_example(evidence, name))]
    assert {bool(example.view.play) for example in examples} == {True, False}
    for example in examples:
        words = shlex.split(advise_command(example, evidence.deals_of(EXAMPLES)))[1:]
        result = CliRunner().invoke(main, [*words, "--format", "json", "--jobs", "1"])
        best = json.loads(result.stdout)["options"][0]
        assert best["made"] == pytest.approx(example.made), words


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "ja"])
def test_every_example_hand_is_legible(lang):
    with speaking(lang):
        hands = [
            each for section in sections(EVIDENCE) for each in section.blocks if isinstance(each, DrawnHand)
        ]
        assert len(hands) > 5
        for hand in hands:
            assert_legible(hand.draw(hand.text, DEFAULT_OPTIONS))


def test_a_bots_name_and_a_title_stay_text():
    name = "cmd:run <b>it</b> [x](y); echo '$HOME'"
    written = texts(replace(EVIDENCE, plan=replace(EVIDENCE.plan, bots=(name,) * 3)), title="<b>$1\n# mine")
    assert "<b>" not in written["index.html"] and "&lt;b&gt;it" in written["index.html"]
    assert written["report.md"].startswith(r"# \<b\>\$1 \# mine") and "<b>" not in written["report.md"]


@pytest.mark.slow
def test_the_japanese_page_carries_its_glyphs():
    with speaking("ja"):
        page = texts(EVIDENCE)["index.html"]
    font = TTFont(io.BytesIO(base64.b64decode(re.search(r"base64,([^)]+)", page)[1])))
    used = {ord(each) for each in re.sub("<[^>]*>", "", page) if not each.isascii()}
    assert len(used) > 200 and "".join(map(chr, used - font.getBestCmap().keys())) == ""
