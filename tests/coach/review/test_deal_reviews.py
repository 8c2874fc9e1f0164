from dataclasses import replace

from analyzer.coach.review.deal_reviews import DealReview, defending_of, forcing_of, known_hands
from analyzer.coach.review.deal_wording import forcing_lines, hindsight_lines
from analyzer.coach.review.seat_deals import SeatDeal
from analyzer.engine.solver import forceable
from analyzer.game.batch import record_of
from analyzer.game.cards import bid_of
from analyzer.game.names import card_text
from tests.tabletop import played_batch


def can_force(record, played, seat):
    return bool(forceable(replace(record, play=played).deal)[seat] >> bid_of(record.laid[seat]) & 1)


def test_the_slip_is_the_last_card_after_which_the_bid_could_not_be_forced():
    slips = 0
    for number, row in enumerate(played_batch(24)):
        record, seat = record_of(row), number % 3
        forcing = forcing_of(record.seen_by(seat), seat)
        assert (forcing.certain_from is not None) == (row["tricks"][seat] == row["bids"][seat])
        assert len(list(forcing_lines(forcing))) >= 1
        if slip := forcing.last_slip:
            slips += 1
            before = record.play[: record.play.index(slip.card)]
            assert record.hands[seat] >> slip.card & 1 and len(before) // 3 + 1 == slip.trick
            for card in replace(record, play=before).legal_choices():
                assert can_force(record, (*before, card), seat) == bool(slip.saving_cards >> card & 1)
            assert slip.saving_cards and not slip.saving_cards >> slip.card & 1
    assert slips >= 2


def test_a_defender_is_told_which_card_let_the_holder_home_and_which_would_have_beaten_them():
    batch, let_home = played_batch(90), 0
    for row in batch[batch["premium"] > 0]:
        record, holder = record_of(row), int(row["holder"])
        assert defending_of(record, holder) is None
        seat = (holder + 1) % 3
        defending = defending_of(record.seen_by(seat), seat)
        assert defending.is_made == (row["tricks"][holder] == row["bids"][holder])
        (line,) = hindsight_lines(DealReview(SeatDeal(record, seat), [], [], [], None, defending))
        if not (slip := defending.slip):
            assert ("no defence could have beaten" in line) == defending.is_made
            assert can_force(record, (), holder) or not defending.is_made
            continue
        before = record.play[: record.play.index(slip.card)]
        assert record.hands[slip.seat] >> slip.card & 1 and not can_force(record, before, holder)
        for card in replace(record, play=before).legal_choices():
            assert can_force(record, (*before, card), holder) != bool(slip.saving_cards >> card & 1)
        if line.startswith("You let"):
            let_home += 1
            assert slip.seat == seat and f"with {card_text(slip.card)} in trick {slip.trick}" in line
            assert all(can_force(record, record.play[:end], holder) for end in range(len(before) + 1, 28))
    assert let_home >= 2


def test_known_hands_are_never_guessed():
    batch = played_batch(24)
    plain, declared = (record_of(batch[batch["premium"] == premium][0]) for premium in (0, 1))
    assert [hand.laid for hand in known_hands(plain.seen_by(0))] == [plain.laid[0], 0, 0]
    defender = (declared.auction.holder + 1) % 3
    assert known_hands(declared.seen_by(defender)) == known_hands(declared)
    assert [kept | laid for kept, laid in known_hands(declared)] == list(declared.hands)
