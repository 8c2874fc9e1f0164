from dataclasses import replace

from analyzer.game.batch import record_of
from tests.tabletop import played_batch


def test_a_record_given_its_table_is_the_record_that_plays_its_cards():
    for whole in map(record_of, played_batch(20)):
        view = replace(whole, play=whole.play[:2]).seen_by(1)
        slow = replace(view, play=whole.play[:7])
        assert view.deal.table != slow.deal.table
        quick = view.played_to(slow.play, slow.deal.table)
        assert (quick, quick.deal, quick.auction) == (slow, slow.deal, slow.auction)
        assert (quick.on_table, view.on_table) == (whole.play[6:7], whole.play[:2])
