from dataclasses import replace

import pytest

from analyzer.bots.registry import system_bot
from analyzer.common.files.reading import Content
from analyzer.conditions.system import read_system
from analyzer.study.duel import duel
from analyzer.study.systems import pricing
from analyzer.study.systems.pricing import price_system
from analyzer.study.systems.tuning import numbers_in
from analyzer.study.systems.wording import line_cells, parting, tuning_text

SYSTEM = read_system(
    Content("""points = 3 * trumps + 3 * aces
spare = trumps - tricks needed
bid points / 4
keep the most sixes
if bid <= 1, declare
if spare < 0, play the highest winner
if needs 0, play the highest loser
if needs 0, play the highest loser
""")
)
SETTINGS = {"deals": 300, "seed": 4, "jobs": 1}


@pytest.fixture(scope="module")
def price():
    return price_system(SYSTEM, **SETTINGS)


def test_a_line_is_worth_the_difference_between_two_duels(price):
    whole = duel(system_bot("mine", SYSTEM), **SETTINGS)
    assert (price.margin.value, price.margin.se) == pytest.approx((whole.margin, whole.margin_se))
    assert price.made.value == whole.made[0]
    for each in price.lines:
        without = duel(system_bot("mine", SYSTEM.without(each.line)), **SETTINGS)
        assert each.worth.value == pytest.approx(whole.margin - without.margin), each.line.text


def test_a_line_that_another_hides_is_never_used_and_a_count_is_used_with_its_rules(price):
    used = [each.used.value for each in price.lines]
    assert used[7] == 0 < used[6]
    assert (used[0], used[1]) == (used[2], used[5])
    assert price.lines[7].worst is None
    assert line_cells(price.lines[7])[2] == "never"


@pytest.mark.parametrize(("gain", "verdict"), [(0.9, "gains +0.90 ±0.63"), (0.6, "not clearly better")])
def test_the_verdict_on_tuning_agrees_with_its_range(price, gain, verdict):
    original = SYSTEM.rewritten(SYSTEM.lines[2], "bid points / 5")
    reading = price.margin._replace(value=gain, low=gain - 0.63, high=gain + 0.63)
    assert verdict in tuning_text(replace(price, tuning=pricing.Tuning(original, reading)))


def test_the_worst_hand_parts_at_a_choice_of_the_system_and_loses_what_it_says(price):
    for mishap in (each.worst for each in price.lines[:6]):
        view, ours, theirs = parting(mishap)
        assert view.turn == mishap.seat
        assert ours != theirs
        first, second = (
            1.5 * each.points[mishap.seat] - sum(each.points) / 2
            for each in (mishap.followed, mishap.otherwise)
        )
        assert second - first == mishap.loss > 0


def test_the_price_does_not_depend_on_how_the_deals_are_split(price, monkeypatch):
    monkeypatch.setattr(pricing, "LARGEST_CHUNK", 70)
    assert price_system(SYSTEM, **SETTINGS | {"jobs": 2}).to_json() == price.to_json()


def test_tuning_mends_a_bad_number_and_is_judged_on_the_deals_of_the_price():
    bad = read_system(
        Content("bid trumps + 2  # too high\nif needs 0, play the highest loser\nplay the highest winner\n")
    )
    price = price_system(bad, tune=True, **SETTINGS)
    assert price.system.text.split("\n")[0] in (f"bid trumps + {more}  # too high" for more in (0, 1))
    assert price.tuning.gain.value == pytest.approx(
        price.margin.value - price_system(bad, **SETTINGS).margin.value
    )
    assert price.tuning.gain.low > 0


def test_ranks_and_shapes_are_not_numbers_to_tune():
    text = "if ♠6 and shape 4-3-2-0, declare\n6の札をできるだけ残す\nlead the 7 of trumps\nif 4 trumps, bid 3"
    assert numbers_in(read_system(Content(text))) == [(3, 0), (3, 1)]
