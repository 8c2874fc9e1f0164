from concurrent.futures import CancelledError, ThreadPoolExecutor

import numpy as np
import pytest

from analyzer.bots.base import Bot
from analyzer.bots.lineup import Lineup, make_lineup
from analyzer.bots.registry import make_bot
from analyzer.common.errors import BadInput
from analyzer.engine.dealing import deal_batch
from analyzer.game.auction import ANY_CALL, DECLARE, PASS, REVEAL
from analyzer.game.batch import force_calls, record_of
from analyzer.game.cards import cards_in, suit_cards
from analyzer.game.record import Stage
from analyzer.game.record_checks import check_record

SEARCH = "search:samples=6"
EVERY_BOT = ["random", "heuristic", "basic", "learned", SEARCH]


class Watched(Bot):
    """A bot that only the Python referee can run, and that keeps what it was asked."""

    seconds = 0

    def __init__(self, name):
        self.name, self.bot, self.views = name, make_bot(name), []

    def answer_each(self, questions):
        self.views += [question.view for question in questions]
        return self.bot.answer_each(questions)


def experiments(size=90):
    """Free deals, beginners' deals, forced calls, and every mix of intents, some with bid cards laid."""
    batch = deal_batch(5, 0, size)
    free, forced, intended = np.split(batch, 3)
    free["premiums"][::3] = False
    force_calls(forced[::2], np.arange(len(forced[::2])) % 3, DECLARE)
    force_calls(forced[1::2], np.arange(len(forced[1::2])) % 3, REVEAL)
    intended["intent"] = np.random.default_rng(1).integers(ANY_CALL, REVEAL + 1, (len(intended), 3))
    intended["intent"][0] = DECLARE, REVEAL, PASS
    for row in batch[::4]:
        row["laid"][1] = sum(1 << card for card in cards_in(int(row["hands"][1]))[:3])
    return batch


def played(lineup, batch):
    batch = batch.copy()
    lineup.run(batch)
    return batch


@pytest.mark.slow
@pytest.mark.parametrize(
    "names", ["random", "heuristic", "learned", "learned,heuristic:early=no,random", "basic,learned,random"]
)
def test_both_referees_give_the_same_deals(names):
    compiled = make_lineup(names)
    expected = played(compiled, experiments())
    assert (played(make_lineup(list(map(Watched, compiled.names))), experiments()) == expected).all()
    assert set(expected["call_count"]) == {0, 3, 4}


def test_both_referees_let_preset_cards_stand():
    start = played(make_lineup("random"), experiments(30))
    compiled, refereed = start.copy(), start.copy()
    make_lineup("heuristic").play(compiled, preset=7)
    make_lineup(Watched("heuristic")).play(refereed, preset=7)
    assert (compiled == refereed).all()
    assert (compiled["play"][:, :7] == start["play"][:, :7]).all()
    assert (compiled["play"] != start["play"]).any()


def test_a_bot_is_given_only_its_own_view_and_only_real_choices():
    bot = Watched("learned")
    played(make_lineup(bot), experiments())
    for view in bot.views:
        holder, premium = view.auction[1:3] if view.stage is Stage.PLAY else (None, PASS)
        others = set(range(3)) - {view.seat}
        assert view.turn == view.seat
        assert {seat for seat in others if view.laid[seat]} == others & {holder}
        assert {seat for seat in others if view.hands[seat]} == others & {
            holder if premium == REVEAL else None
        }
        assert (view.deal.hands, view.deal.laid) == (view.hands, view.laid)
        assert view.stage is Stage.BID or len(view.legal_choices()) > 1
    assert {view.stage for view in bot.views} == {Stage.BID, Stage.CALL, Stage.PLAY}


@pytest.mark.parametrize("name", EVERY_BOT)
def test_bid_cards_and_call_ignore_the_other_hands(name):
    first = deal_batch(2, 0, 8)
    second = first.copy()
    second["hands"] = first["hands"][:, [0, 2, 1]]
    lineup = make_lineup([name, "random", "random"])
    lineup.bid(first), lineup.bid(second)
    assert (first["laid"][:, 0] == second["laid"][:, 0]).all()
    assert (first["calls"][:, 0] == second["calls"][:, 0]).all()


def change_hidden_cards(row, place):
    """Exchanges what the seat to play cannot see between the other two, in keeping with the play so far."""
    record = record_of(row)
    seat = next(seat for seat in range(3) if record.hands[seat] >> record.play[place] & 1)
    left, right = set(range(3)) - {seat}
    shown = record.auction.holder in (left, right)
    if shown and record.auction.premium == REVEAL:  # only the other defender's bid cards are hidden
        hidden = left + right - record.auction.holder
        unplayed = record.hands[hidden] & ~sum(1 << card for card in record.play[:place])
        return _exchange(
            unplayed & ~record.laid[hidden], record.laid[hidden], [row["laid"][hidden : hidden + 1]]
        )
    if not shown:
        row["hands"][[left, right]] ^= record.laid[left] | record.laid[right]
        row["laid"][[left, right]] = record.laid[right], record.laid[left]
    later = sum(1 << card for card in record.play[place:])
    hands = [row["hands"][each : each + 1] for each in (left, right)]
    return _exchange(record.hands[left] & later, record.hands[right] & later, hands)


def _exchange(first, second, sets):
    for suit in map(suit_cards, range(4)):
        if first & suit and second & suit:
            for cards in sets:
                cards ^= 1 << cards_in(first & suit)[0] | 1 << cards_in(second & suit)[0]


@pytest.mark.parametrize("name", EVERY_BOT)
@pytest.mark.parametrize("place", [0, 7, 14])
def test_a_card_is_chosen_the_same_whatever_the_hidden_cards(name, place):
    first = played(make_lineup("heuristic"), experiments(18))
    second = first.copy()
    for row in second:
        change_hidden_cards(row, place)
    changed = (first["hands"] != second["hands"]) | (first["laid"] != second["laid"])
    assert changed.any(axis=1).sum() > 12
    lineup = make_lineup(name)
    lineup.play(first, preset=place), lineup.play(second, preset=place)
    assert (first["play"][:, place] == second["play"][:, place]).all()
    for row in second:
        check_record(record_of(row))


@pytest.mark.parametrize("make", [make_bot, Watched])
def test_holder_and_defenders_take_over_only_the_play_of_premium_deals(make):
    plain = played(make_lineup("heuristic"), experiments())
    taken = played(make_lineup("heuristic", make("random"), make("heuristic:early=no")), experiments())
    for field in ("hands", "laid", "bids", "calls", "holder", "premium"):
        assert (plain[field] == taken[field]).all()
    assert (plain == taken)[plain["premium"] == PASS].all()
    for holder in range(3):
        expected = plain[plain["holder"] == holder]
        make_lineup(["random" if seat == holder else "heuristic:early=no" for seat in range(3)]).play(
            expected
        )
        assert len(expected) and (taken[plain["holder"] == holder] == expected).all()


def test_defenders_alone_leave_the_holder_its_own_cards():
    defenders = Watched("random")
    played(make_lineup("heuristic", defenders=defenders), experiments())
    assert defenders.views
    assert all(view.auction.holder not in (-1, view.seat) for view in defenders.views)


def test_threads_can_share_a_lineup():
    lineup, batch = make_lineup(["learned", SEARCH, "random"]), experiments(12)
    expected = played(lineup, batch)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lineup.run, np.split(batch, 4)))
    assert (batch == expected).all()


def test_after_ctrl_c_other_threads_cannot_play_on():
    with pytest.raises(KeyboardInterrupt), make_lineup(SEARCH) as lineup:
        raise KeyboardInterrupt
    with pytest.raises(CancelledError):
        lineup.run(experiments(3))


def test_chunks_shrink_as_bots_cost_more():
    sizes = [make_lineup(name).chunk_size for name in ("random", "heuristic", "learned", SEARCH, "search")]
    assert sizes == sorted(set(sizes), reverse=True) and sizes[-1] == 1
    assert make_lineup("learned", defenders="search").chunk_size == 1


def test_a_lineup_names_its_bots_and_weights():
    lineup = make_lineup("Random, heuristic, random", holder="learned")
    assert isinstance(lineup, Lineup) and lineup.names == ["random", "heuristic", "random"]
    assert lineup.weights == make_bot("learned").weights
    assert make_lineup("random").weights is None


@pytest.mark.parametrize("names", ["random,random", "random,random,random,random", []])
def test_one_bot_or_three(names):
    with pytest.raises(BadInput, match="or three"):
        make_lineup(names)
