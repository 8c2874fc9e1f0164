import threading

import pytest

from analyzer import BadInput, duel
from analyzer.game.record_json import view_from_json
from tests.tabletop import first_legal


def figures(bot, against="heuristic", **settings):
    return duel(bot, against, deals=30, seed=4, **settings).to_json() | {"bots": None}


def test_none_leaves_the_choice_to_learned():
    assert figures(lambda view: None) == figures("learned")


def in_words(view):
    suits = {"S": "♠", "H": "ハートの", "D": "diamonds ", "C": "c"}
    if view["due"] == "call":
        return "パス"
    cards = view["legal"][: 3 if view["due"] == "bid_cards" else 1]
    return ", ".join(suits[suit] + rank.replace("T", "10") for suit, rank in cards)


def as_a_set(view):
    return set(first_legal(view)) if view["due"] == "bid_cards" else first_legal(view)


@pytest.mark.slow
@pytest.mark.parametrize("rule", [lambda view: {view["due"]: first_legal(view)}, in_words, as_a_set])
def test_a_choice_may_be_bare_or_an_answer_and_in_any_notation(rule):
    assert figures(rule) == figures(first_legal)


def test_the_view_is_a_record_with_helpful_fields():
    views = []
    figures(views.append)
    for fields in views:
        view, seat = view_from_json(fields), fields["seat"] - 1
        laid = fields["bid_cards"][seat] or []
        assert fields["due"] == view.stage.value
        assert fields["held"] == [card for card in fields["hands"][seat] if card not in laid + fields["play"]]
        assert fields["bid"] == (sum("DSHC".index(card[0]) for card in laid) if laid else None)
        assert fields["play"][3 * sum(fields["won"]) :] == fields["on_table"]
        assert "JK" not in fields["hands"][seat] + fields["play"]
        if fields["due"] == "card":
            following = [card for card in fields["held"] if card[0] == "".join(fields["on_table"])[:1]]
            assert fields["legal"] == (following or fields["held"])
    assert {fields["due"] for fields in views} == {"bid_cards", "call", "card"}


def test_spoiling_the_view_changes_nothing():
    def spoiler(view):
        for value in [*view["hands"], *view.values()]:
            if isinstance(value, list):
                value.clear()

    assert figures(spoiler) == figures("learned")


def test_an_exception_comes_through_with_the_view():
    def my_rule(view):
        return view["typo"]

    with pytest.raises(KeyError, match="typo") as raised:
        figures(my_rule)
    assert "my_rule" in raised.value.__notes__[0] and '"hands"' in raised.value.__notes__[0]
    assert raised.traceback[-1].name == "my_rule"


@pytest.mark.parametrize(
    ("due", "answer", "cause"),
    [
        ("bid_cards", "declare", "returned `'declare'`"),
        ("bid_cards", "SA SK SQ", "does not hold"),
        ("bid_cards", False, "not text"),
        ("call", True, "not a call"),
        ("call", {"card": "SA"}, 'the choice due is "call"'),
        ("card", "SA", "is illegal here"),
        ("card", 7, "not text"),
    ],
)
def test_a_bad_choice_is_refused_with_the_view(due, answer, cause):
    with pytest.raises(BadInput, match=f'(?s){cause}.*"due": "{due}"'):
        figures(lambda view: answer if view["due"] == due else None)


def test_a_call_must_outrank_the_standing_one():
    def always_declare(view):
        return "declare" if view["due"] == "call" else None

    with pytest.raises(BadInput, match="the legal calls are pass, reveal"):
        figures(always_declare, always_declare)


def test_a_function_is_called_from_the_callers_thread_unless_jobs_are_asked_for():
    threads = set()

    def rule(view):
        threads.add(threading.current_thread())

    alone = figures(rule)
    assert threads == {threading.current_thread()}
    assert figures(rule, jobs=2) == alone and len(threads) > 1
