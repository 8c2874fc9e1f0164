from analyzer.bots.lineup import make_lineup
from analyzer.engine.slips import as_solved, forced_bids
from analyzer.engine.solver import new_transposition_table
from analyzer.game.auction import REVEAL
from analyzer.game.batch import made_bids, record_of
from analyzer.game.cards import SPADES
from analyzer.game.record_checks import check_record
from tests.positions import played


def test_random_play_without_its_slips_ends_as_the_solver_says():
    deals, table = played("learned", 600, REVEAL), new_transposition_table()
    deals = deals[(deals["holder"] == 0) & (deals["trump"] == SPADES)]
    make_lineup("random").play(deals, 12)
    forced = forced_bids(deals, 12, 0, table)
    again = as_solved(deals, 12, 0, forced, make_lineup("random"), table)
    assert (made_bids(deals)[:, 0] & ~forced).any() and (~made_bids(deals)[:, 0] & forced).any()
    assert (made_bids(again)[:, 0] == forced).all()
    assert (again["play"][:, :12] == deals["play"][:, :12]).all()
    assert all(check_record(record_of(row)) for row in again)
