"""Plays one deal on as far as compiled code can, so that the Python referee handles only the other cards."""

from analyzer.engine.card_ratings import deal_after
from analyzer.engine.jit import as_int64, kernel
from analyzer.engine.playout import write_result
from analyzer.engine.policies.dispatch import Policy, choose_card
from analyzer.game.batch import Batch
from analyzer.game.cards import lowest, without_lowest
from analyzer.game.deal import view_of, with_card
from analyzer.game.play import CARDS_PLAYED, Table, legal_cards
from analyzer.game.seats import is_among


@kernel
def play_on(batch: Batch, index: int, played: int, policy: Policy | None, seats: int) -> tuple[int, Table]:
    """Play forced cards, and the policy's for its set of seats, until another seat has a choice.

    Returns the number of cards played by then, and the table. A finished deal is scored.
    """
    row = batch[index]
    deal = deal_after(row, played)
    for place in range(played, CARDS_PLAYED):
        view = view_of(deal)
        legal = legal_cards(view.hand, view.table.trick)
        if not without_lowest(legal):
            row.play[place] = lowest(legal)
        elif policy is not None and is_among(view.table.turn, seats):
            row.play[place] = choose_card(policy, view, row.rng_key)
        else:
            return place, deal.table
        deal = with_card(deal, as_int64(row.play[place]))
    write_result(row, deal)
    return CARDS_PLAYED, deal.table
