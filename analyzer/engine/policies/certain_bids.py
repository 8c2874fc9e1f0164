"""Exact rules that recognise a certain bid from one seat's view, and the cards that keep it certain.

A bid is certain if it can be made however the unseen cards lie and however they are played. The rules know
three ways: winning every trick that is left, losing every trick that the last trumps do not win, and endings
of two cards, where the opponents' voids often settle the last trick. They never call a bid certain that is
not. Throughout, `out` is the cards that the opponents may hold.
"""

from analyzer.engine.jit import as_int64, compiled, inlined
from analyzer.engine.policies.play_features import Summary
from analyzer.game.cards import (
    ACE,
    CLUBS,
    DIAMONDS,
    LAID,
    PACK,
    RANKS,
    SIXES,
    SUITS,
    TRICKS,
    Card,
    Cards,
    below,
    bid_of,
    count,
    filled_up,
    holding,
    lowest,
    outranked_by,
    suit_cards,
    suit_of,
    without_lowest,
)
from analyzer.game.play import BidView, PlayView, Trick, after_trick_card, beats, cards_beating, legal_cards
from analyzer.game.seats import SEATS

ACES = SIXES << ACE
SELF, NEXT, PREVIOUS = range(SEATS)  # seats, counted from the one to play
HIDDEN_LAID = (SEATS - 1) * LAID  # so many of the cards that are out may be in nobody's hand


@inlined
def under_all(cards: Cards) -> Cards:
    """Return every card that is lower than all of these in its suit."""
    return ((cards | SIXES << RANKS) - SIXES) & ~cards & PACK


@inlined
def lowest_of_each_suit(cards: Cards) -> Cards:
    return cards & (under_all(cards) + SIXES)


@inlined
def can_duck(hand: Cards, out: Cards) -> bool:
    """Return whether a hand with no trumps, and not on lead, can lose every trick.

    It can if in each suit its nth lowest card is under the nth lowest that is out.
    """
    while hand and lowest_of_each_suit(hand) & ~under_all(out) == 0:
        hand, out = hand & ~lowest_of_each_suit(hand), out & ~lowest_of_each_suit(out)
    return hand == 0


@compiled
def can_run(hand: Cards, out: Cards, trump: int) -> bool:
    """Return whether a hand on lead can win every trick, by drawing trumps and leading from the top."""
    trumps, tops = suit_cards(trump), hand & ~outranked_by(out)
    runs = (hand & ~trumps == 0) | (count(out & trumps) <= count(hand & trumps))
    for suit in range(SUITS):
        runs &= count(holding(tops, suit)) >= min(count(holding(hand, suit)), count(holding(out, suit)))
    return runs


@inlined
def cards_winning_all(hand: Cards, out: Cards, trump: int, trick: Trick) -> Cards:
    if trick.size == 0:
        tops, trumps = hand & ~outranked_by(out), suit_cards(trump)
        return (tops & trumps if out & trumps else tops) if can_run(hand, out, trump) else 0
    certain, cards = 0, legal_cards(hand, trick) & cards_beating(trick.best, trump)
    while cards:
        card, cards = lowest(cards), without_lowest(cards)
        wins = trick.size == SEATS - 1 or out & cards_beating(card, trump) == 0
        if wins and can_run(hand & ~(1 << card), out, trump):
            certain |= 1 << card
    return certain


@inlined
def cards_losing_all_but_trumps(hand: Cards, out: Cards, trump: int, trick: Trick) -> Cards:
    trumps, side = hand & suit_cards(trump), hand & ~suit_cards(trump)
    # A trump lead would put this hand on lead, where a side card might win.
    if trumps and out & suit_cards(trump) and (without_lowest(side) or trumps & outranked_by(out)):
        return 0
    certain, cards = 0, legal_cards(hand, trick) & side
    if trick.size:
        cards &= ~cards_beating(trick.best, trump)
    while cards:
        card, cards = lowest(cards), without_lowest(cards)
        rivals = out & suit_cards(suit_of(card))
        loses = trick.size > 0 or (rivals & below(card) == 0 and count(rivals) > HIDDEN_LAID)
        if loses and can_duck(side & ~(1 << card), out):
            certain |= 1 << card
    return certain


@compiled
def certain_cards(hand: Cards, out: Cards, need: int, trump: int, trick: Trick) -> Cards:
    """Return the legal cards that make sure of exactly `need` more tricks, in the first two ways."""
    if need == count(hand):
        return cards_winning_all(hand, out, trump, trick)
    if need == count(hand & suit_cards(trump)):
        return cards_losing_all_but_trumps(hand, out, trump, trick)
    return 0


@inlined
def is_last_trick_certain(card: Card, need: int, trump: int, leads: Cards, out: Cards) -> bool:
    """Return whether the last card takes exactly `need` tricks, if one of `leads`, or else itself, is led."""
    beaten_leads = below(card) | (PACK & ~suit_cards(trump) if suit_of(card) == trump else 0)
    if need == 0:
        return (leads != 0) & (leads & beaten_leads == 0)
    return (need == 1) & (leads & ~beaten_leads == 0) & (out & cards_beating(card, trump) == 0)


@inlined
def cards_settling_two_tricks(view: PlayView, summary: Summary, need: int) -> Cards:
    """With two cards in hand, try each against every seat that may win this trick and lead to the last."""
    trick, trump = view.table.trick, view.table.trump
    following, previous = summary.next_may_hold, summary.previous_may_hold
    certain, cards, out = 0, legal_cards(view.hand, trick), following | previous
    while cards:
        card, cards = lowest(cards), without_lowest(cards)
        last, overtakes = lowest(view.hand & ~(1 << card)), (trick.size == 0) | beats(card, trick.best, trump)
        winner = SELF if overtakes else summary.winner
        higher = cards_beating(card if overtakes else trick.best, trump)
        next_may_lead = (winner == NEXT) | ((trick.size < SEATS - 1) & (following & higher != 0))
        previous_may_lead = (winner == PREVIOUS) | ((trick.size == 0) & (previous & higher != 0))
        leads = (following if next_may_lead else 0) | (previous if previous_may_lead else 0)
        if_won = (winner != SELF) | is_last_trick_certain(last, need - 1, trump, as_int64(0), out)
        if_lost = (leads == 0) | is_last_trick_certain(last, need, trump, leads, out)
        certain |= int(if_won & if_lost) << card
    return certain


@inlined
def suits_of(cards: Cards) -> Cards:
    """Return the six of each suit in which there is one of the cards."""
    return (cards + PACK) >> RANKS & SIXES


@inlined
def may_be_certain(view: PlayView, summary: Summary) -> bool:
    """A quick test without branches, which fails only where `cards_keeping_certain` finds no card."""
    hand, need, out = view.hand, summary.need_plus_one - 1, summary.next_may_hold | summary.previous_may_hold
    trumps = hand & suit_cards(view.table.trump)
    # To duck a suit takes a card under all that are out, and one card can only clear one suit.
    exposed = suits_of(hand & ~trumps) & ~suits_of(hand & under_all(out))
    may_duck = (need == count(trumps)) & (without_lowest(exposed) == 0)
    return (need >= 0) & ((count(hand) == 2) | (need == count(hand)) | may_duck)


@inlined
def cards_keeping_certain(view: PlayView, summary: Summary) -> Cards:
    """Return the legal cards after which the bid of the seat to play is certain. There may be none."""
    hand, need, trump = view.hand, summary.need_plus_one - 1, view.table.trump
    certain = cards_settling_two_tricks(view, summary, need) if count(hand) == 2 else 0
    if (need == count(hand)) | (need == count(hand & suit_cards(trump))):
        out = summary.next_may_hold | summary.previous_may_hold
        certain |= certain_cards(hand, out, need, trump, view.table.trick)
    return certain


@compiled
def wins_any_first_trick(kept: Cards, out: Cards, trump: int, seat: int) -> bool:
    """Return whether the second or third seat can win every trick, whatever is played before its turn."""
    leads = out
    while leads:
        lead, leads = lowest(leads), without_lowest(leads)
        led = after_trick_card(Trick(0, 0, 0, 0, 0), 0, lead, trump)
        seconds = out & ~(1 << lead) if seat == SEATS - 1 else 1 << lead
        while seconds:
            second, seconds = lowest(seconds), without_lowest(seconds)
            trick = led if second == lead else after_trick_card(led, 1, second, trump)
            if not certain_cards(kept, out & ~trick.cards, as_int64(TRICKS), trump, trick):
                return False
    return True


@compiled
def is_certain(view: BidView, laid: Cards) -> bool:
    """Return whether these bid cards make a certain bid of nine or of zero."""
    kept, out, bid = view.hand & ~laid, PACK & ~view.hand, bid_of(laid)
    if bid == TRICKS:
        if not can_run(kept, out, view.trump):
            return False
    elif bid > 0 or kept & suit_cards(view.trump) or not can_duck(kept, out):
        return False
    if view.seat == 0:
        return certain_cards(kept, out, bid, view.trump, Trick(0, 0, 0, 0, 0)) != 0
    return bid == 0 or wins_any_first_trick(kept, out, view.trump, view.seat)


@inlined
def certain_lay(view: BidView) -> Cards:
    """Return the bid cards of a certain nine or a certain zero, or 0 if the hand has neither."""
    clubs, diamonds = view.hand & suit_cards(CLUBS), view.hand & suit_cards(DIAMONDS)
    # Quick tests first: a nine needs the ace of each suit that it cannot lay, and a zero can keep no trump.
    if (count(clubs) >= LAID) & (view.hand & ~clubs & outranked_by(ACES & ~view.hand) == 0):
        low_clubs = filled_up(as_int64(0), clubs, LAID)
        if is_certain(view, low_clubs):
            return low_clubs
    if (count(diamonds) >= LAID) & (view.hand & ~diamonds & suit_cards(view.trump) == 0):
        high_diamonds = diamonds & ~filled_up(as_int64(0), diamonds, count(diamonds) - LAID)
        if is_certain(view, high_diamonds):
            return high_diamonds
    return 0
