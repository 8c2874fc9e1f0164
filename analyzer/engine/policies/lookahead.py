"""`learned`'s choice of card: the network's, except in the defence of a reveal.

There only three cards are unknown, so it guesses them and plays the deal ahead. A network alone misses
defences that take several tricks to set up, and would make reveals look too good.
"""

from analyzer.engine.jit import compiled, inlined
from analyzer.engine.policies.learned_play import allowed_cards, network_card, securing_cards
from analyzer.engine.policies.network import LOWEST_SCORE, Weights
from analyzer.engine.policies.noise import NO_NOISE, Noise
from analyzer.engine.policies.play_features import need_plus_one, summary_of
from analyzer.engine.policies.screening import screening_score
from analyzer.game.auction import ANY_CALL, REVEAL
from analyzer.game.cards import LAID, Card, Cards, bid_of, filled_up, lowest, next_choice, without_lowest
from analyzer.game.play import BidView, PlayView, Table, after_card, tricks_left, unseen_cards
from analyzer.game.seats import BySeat, at, plus, third_seat


@inlined
def learned_card(weights: Weights, view: PlayView, noise: Noise) -> Card:
    usual = network_card(weights, view, noise)
    return defending_card(weights, view, usual) if looks_ahead(weights, view) else usual


@inlined
def looks_ahead(weights: Weights, view: PlayView) -> bool:
    table = view.table
    return (
        table.premium == REVEAL
        and table.turn != table.holder
        and tricks_left(table) <= weights.lookahead_tricks
        and need_plus_one(table, table.holder, view.shown_laid) > 0
    )


@inlined
def likeliest_lay(weights: Weights, view: PlayView, partner: int) -> Cards:
    """Guess the other defender's bid cards: the unseen three that the screening network likes best."""
    memory, unseen = view.table.memory, unseen_cards(view)
    dealt = BidView(unseen | at(memory.played_by, partner), view.table.trump, partner, True)
    laid_for_sure = unseen & at(memory.voids, partner)
    best, best_score, laid = 0, LOWEST_SCORE, filled_up(0, unseen, LAID)
    while laid:
        if laid_for_sure & ~laid == 0:
            score = screening_score(weights, dealt, laid, bid_of(laid), ANY_CALL)
            if score > best_score:
                best, best_score = laid, score
        laid = next_choice(laid, unseen)
    return best


@inlined
def by_seat(table: Table, own: Cards, holders: Cards, partners: Cards) -> BySeat:
    known = plus(plus((0, 0, 0), table.turn, own), table.holder, holders)
    return plus(known, third_seat(table.turn, table.holder), partners)


@inlined
def defeats(weights: Weights, view: PlayView, hands: BySeat, laid: BySeat, card: Card) -> bool:
    """Return whether the holder misses, if the networks play on after this card with these hands."""
    table = after_card(view.table, card)
    while need_plus_one(table, table.holder, view.shown_laid):
        if not tricks_left(table):
            return False
        left = ~table.played
        hand, shown_hand = at(hands, table.turn) & left, view.shown_hand & left
        imagined = PlayView(table, hand, at(laid, table.turn), view.shown_laid, shown_hand)
        if table.turn == table.holder and securing_cards(weights, imagined, summary_of(imagined)):
            return False
        table = after_card(table, network_card(weights, imagined, NO_NOISE))
    return True


@compiled
def defending_card(weights: Weights, view: PlayView, usual: Card) -> Card:
    """Return the network's card, `usual`, unless it fails to defeat the reveal and another card succeeds."""
    choices = allowed_cards(weights, view, summary_of(view))
    if not without_lowest(choices):
        return usual
    partner = third_seat(view.table.turn, view.table.holder)
    guess = likeliest_lay(weights, view, partner)
    hands = by_seat(view.table, view.hand, view.shown_hand, unseen_cards(view) & ~guess)
    laid = by_seat(view.table, view.laid, view.shown_laid, guess)
    card = usual
    while not defeats(weights, view, hands, laid, card):
        choices &= ~(1 << card)
        if not choices:
            return usual
        card = lowest(choices)
    return card
