from dataclasses import replace
from itertools import combinations, product

import pytest

from analyzer.engine import certainty
from analyzer.engine.certainty import Prover
from analyzer.engine.solver import can_make, new_transposition_table
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.cards import CLUBS, HEARTS, PACK, bid_of, cards_in, suit_of
from analyzer.game.forgotten import ANY_FORGOTTEN, forgotten_card
from analyzer.game.history import tricks_of
from analyzer.game.notation.parsing import parse_card, parse_cards, parse_hand
from analyzer.game.record import Record
from analyzer.game.record_checks import check_record
from analyzer.game.seats import add_to_seat
from tests.positions import played, view_at


def layouts_of(view):
    """Every way in which the cards still in hand can lie, as a tuple of hands by seat."""
    found, choices = set(), [cards_in(cards) for cards in view.forgotten or [0] * len(view.play)]
    for play in product(*(cards or [card] for cards, card in zip(choices, view.play, strict=True))):
        voids, is_legal, left = [set(), set(), set()], len(set(play)) == len(play), [9, 9, 9]
        for trick in tricks_of(replace(view, play=play)) if is_legal else ():
            for seat, card in trick.moves:
                is_legal &= suit_of(card) not in voids[seat]
                voids[seat] |= {suit_of(trick.cards[0])} - {suit_of(card)}
                left[seat] -= 1
        unseen = PACK & ~sum(hand | laid for hand, laid in zip(view.hands, view.laid, strict=True))
        pools = [
            [
                card
                for card in cards_in(hand & ~laid or unseen)
                if card not in play and suit_of(card) not in void
            ]
            for hand, laid, void in zip(view.hands, view.laid, voids, strict=True)
        ]
        for hands in product(*map(combinations, pools, left)) if is_legal else ():
            if len(set().union(*hands)) == sum(left):
                found.add(hands)
    return found


def naive(view, card, totals, agree):
    """Play on in all layouts at once. `agree` joins the opponents' cards, and is `all` or `any`."""
    seat = view.turn

    def legal(hand, trick):
        return [card for card in hand if trick and suit_of(card) == suit_of(trick[0])] or hand

    def strength(card, trick):
        return suit_of(card) == view.trump, suit_of(card) == suit_of(trick[0]), card

    def after(layouts, turn, trick, won, card):
        layouts = [
            (*hands[:turn], tuple(each for each in hands[turn] if each != card), *hands[turn + 1 :])
            for hands in layouts
            if card in legal(hands[turn], trick)
        ]
        trick, turn = (*trick, card), (turn + 1) % 3
        if len(trick) == 3:
            turn = (turn + max(range(3), key=lambda place: strength(trick[place], trick))) % 3
            trick, won = (), won + (turn == seat)
        if not layouts[0][turn]:
            return bool(totals >> won & 1)
        cards = {card for hands in layouts for card in legal(hands[turn], trick)}
        return (any if turn == seat else agree)(after(layouts, turn, trick, won, card) for card in cards)

    return after(layouts_of(view), seat, view.on_table, view.deal.table.won[seat], card)


def assert_as_naive(views):
    answers = []
    for view in views:
        prover, exact = Prover(view, view.turn), 1 << bid_of(view.laid[view.turn])
        for card in view.legal_choices():
            answers.append(prover.can_ensure(exact, card))
            assert answers[-1] is naive(view, card, exact, all)
            assert prover.may_reach(exact, card) is naive(view, card, exact, any)
    assert set(answers) == {True, False}


@pytest.mark.parametrize(
    ("call", "cards", "deals"),
    [(PASS, 21, 24), (DECLARE, 21, 24), (REVEAL, 18, 9), (PASS, 19, 3)],
)
def test_certain_is_what_a_search_of_every_layout_at_once_finds(call, cards, deals):
    assert_as_naive(
        view_at(row, cards + place % 3) for place, row in enumerate(played("learned", deals, call))
    )


def forgetting(view, places):
    """Forget those of the cards that the opponents played and lost, every other one with its suit."""
    play = list(view.play)
    moves = [(move, trick) for trick in tricks_of(view) for move in trick.moves]
    for place in places:
        (seat, card), trick = moves[place]
        if seat not in (view.turn, trick.winner):
            play[place] = ANY_FORGOTTEN if place % 2 and place % 3 else forgotten_card(suit_of(card))
    return check_record(replace(view, play=tuple(play), force=None))


def test_forgotten_cards_are_gone_though_nobody_knows_which_they_were():
    rows = played("learned", 24, DECLARE)
    assert_as_naive(forgetting(view_at(row, 21 + place % 3), (10, 17, 19)) for place, row in enumerate(rows))


def test_a_card_forgotten_on_the_table_is_certain_only_if_every_card_that_it_can_be_is():
    answers = set()
    for row in played("learned", 30):
        view = forgetting(view_at(row, 23), (21, 22))
        exact, seat = 1 << bid_of(view.laid[view.turn]), view.turn
        recalled = [
            replace(view, play=(*view.play[:21], *cards), forgotten=())
            for cards in product(*(cards_in(view.forgotten[at]) or [view.play[at]] for at in (21, 22)))
        ] if view.forgotten else []  # fmt: skip
        for card in view.legal_choices() if recalled else ():
            answers.add(answer := Prover(view, seat).can_ensure(exact, card))
            assert answer is all(naive(each, card, exact, all) for each in recalled if layouts_of(each))
    assert answers == {True, False}


def test_a_bid_that_can_be_forced_in_every_layout_is_not_certain_if_the_seat_must_guess():
    view, table = view_at(played("random", 132, DECLARE)[131], 20), new_transposition_table()
    card = parse_card("CQ")
    for hands in layouts_of(view):
        deal = replace(view.after(card), hands=tuple(sum(1 << each for each in hand) for hand in hands)).deal
        assert can_make(deal, view.turn, table)
    assert Prover(view, view.turn).can_ensure(1 << bid_of(view.laid[view.turn]), card) is False


@pytest.mark.parametrize(("trump", "certain"), [(CLUBS, True), (HEARTS, False)])
def test_a_hand_that_can_duck_every_lead_is_certain_from_the_first_trick(trump, certain):
    seat = 1
    hands, laid = (
        add_to_seat((0, 0, 0), seat, each) for each in (parse_hand("876.876.AKQ876.-"), parse_cards("♦AKQ"))
    )
    assert Prover(Record(trump, hands, laid, seat=seat), seat).can_ensure(1, None) is certain


def test_the_search_gives_up_early_in_a_deal_but_never_in_the_last_four_tricks(monkeypatch):
    monkeypatch.setattr(certainty, "MOST_POSITIONS", 3)

    def answers(cards):
        views = [view_at(row, cards) for row in played("learned", 20)]
        return {
            Prover(view, view.turn).can_ensure(1 << bid_of(view.laid[view.turn]), card)
            for view in views
            for card in view.legal_choices()
        }

    assert None in answers(14)
    assert answers(15) == {True, False}
