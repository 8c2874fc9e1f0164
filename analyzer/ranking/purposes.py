"""What a card is played for, and how a defender beats the holder of a premium."""

from enum import StrEnum
from typing import NamedTuple

from analyzer.game.cards import Card, below, bid_of, suit_cards, suit_of
from analyzer.game.deal import still_held
from analyzer.game.play import cards_beating, legal_cards
from analyzer.game.seats import NOBODY, SEATS
from analyzer.ranking.choices import canonical_choice
from analyzer.ranking.labels import USUALLY, Label, labels_of
from analyzer.ranking.playouts import Playouts, as_sets

BEATEN = (0.15, 0.99)  # of the deals; a way to beat the holder that is rarer, or commoner, needs no plan
LEAST_SHED = 0.02  # of the deals; a card is said to be shed if it goes over the bid this much less often


class Role(StrEnum):
    TAKE = "take"  # wins a trick that is needed
    EXIT = "exit"  # a lead that loses
    DRIVE = "drive"  # a lead that loses, and leaves a touching card to win
    SHED = "shed"  # loses, is high enough to win later, and goes over the bid less often than other cards
    DUCK = "duck"  # loses, though another card could beat those played so far
    VOID = "void"  # is thrown away, and was the last of its suit
    LOSE = "lose"  # loses, and does no more
    TRY = "try"  # may win or lose


class Purpose(NamedTuple):
    card: Card
    role: Role
    wins: float  # how often the card takes this trick
    needs: int  # tricks, before this one

    @property
    def is_planned_to_win(self) -> bool:
        """Whether the plan for the later tricks starts from winning this one."""
        return self.needs > 0 and self.wins >= 1 / 2


class Defence(NamedTuple):
    """The likelier way in which the holder misses the bid."""

    holder: int
    is_over: bool
    rate: float


def purpose_of(playouts: Playouts, card: Card, others_over: float) -> Purpose:
    """`others_over` is the mean chance of ending over the bid after another card."""
    view, seat = playouts.view, playouts.seat
    wins = playouts.share(playouts.winning[:, len(view.play) // SEATS] == card)
    needs = bid_of(view.laid[seat]) - view.deal.table.won[seat]
    if wins <= 1 - USUALLY:
        return Purpose(card, _losing_role(playouts, card, others_over), wins, needs)
    return Purpose(card, Role.TAKE if wins >= USUALLY and needs > 0 else Role.TRY, wins, needs)


def defence_of(playouts: Playouts) -> Defence | None:
    holder = playouts.view.auction.holder
    if holder in (NOBODY, playouts.seat):
        return None
    excess = (playouts.outcomes["tricks"] - playouts.outcomes["bids"])[:, holder]
    over, under = playouts.share(excess > 0), playouts.share(excess < 0)
    rate = max(over, under)
    return Defence(holder, over >= under, rate) if BEATEN[0] <= rate <= BEATEN[1] else None


def _losing_role(playouts: Playouts, card: Card, others_over: float) -> Role:
    view, made = playouts.view, playouts.excess == 0
    held, trick = still_held(view.deal, view.turn), view.deal.table.trick
    labels = labels_of(playouts, held, len(view.play) // SEATS)
    run = next(run for run in labels if run >> card & 1)
    if not trick.size:
        promoted = as_sets(playouts.winning) & run & ~(1 << card) != 0
        is_promoting = (
            labels[run] is Label.DOUBTFUL and made.any() and playouts.share(promoted, made) >= USUALLY
        )
        return Role.DRIVE if is_promoting else Role.EXIT
    is_thrown, legal = suit_of(card) != trick.led, legal_cards(held, trick)
    is_by_choice = legal & ~run if is_thrown else legal & below(canonical_choice(view, card))
    is_safer = others_over - playouts.share(playouts.excess > 0) >= LEAST_SHED
    if is_by_choice and labels[run] is not Label.SAFE and is_safer:
        return Role.SHED
    if legal & cards_beating(trick.best, view.trump) & ~run:
        return Role.DUCK
    is_last = is_thrown and is_by_choice and held & suit_cards(suit_of(card)) == 1 << card
    return Role.VOID if is_last else Role.LOSE
