"""The review of one deal in words."""

from collections.abc import Callable, Iterator

from analyzer.coach.review.deal_reviews import DealReview, Defending, Forcing, Slip
from analyzer.coach.review.seat_deals import SeatDeal
from analyzer.common import terms
from analyzer.common.language import Phrase, _, pgettext
from analyzer.common.numbers import with_error
from analyzer.common.statistics import Estimate
from analyzer.game.auction import PASS
from analyzer.game.cards import bid_of
from analyzer.game.history import trick_number
from analyzer.game.names import card_text, cards_text
from analyzer.game.record import Record, Stage
from analyzer.game.rules_writing import rules_text
from analyzer.game.wording import bid_text, player_name, trump_title
from analyzer.ranking import rows as tables
from analyzer.ranking import wording
from analyzer.ranking.choices import Choice, canonical_choice
from analyzer.ranking.grading import FAULTS, Grade, Verdict
from analyzer.ranking.rows import Row, listed_rows

DEAL = Phrase("Deal {number}")
TURN, CHOICE, GRADE = Phrase("Turn"), Phrase("Choice"), Phrase("Grade")
STAGE_NAMES = {
    Stage.BID: Phrase("bidding"),
    Stage.CALL: Phrase("calling"),
    Stage.PLAY: Phrase("card play"),
}
OUTCOME = Phrase("Bid {bid}, took {won}.")
SCORED = Phrase("Bid {bid}, took {won}, scored {points}.")
IN_PLAY = Phrase("The deal is not finished.")

SLIPPED = Phrase(
    "With all cards open, the bid could be forced until {card} in trick {trick}; {saving} would have kept it."
)
FORCED_LATER = Phrase(
    "With all cards open, the bid could be forced only after an opponent's card in trick {trick}."
)
LET_HOME = Phrase(
    "You let {holder} home with {card} in trick {trick}. With all cards open, {saving} would have beaten "
    "the {call}."
)
GAVE_A_CHANCE = Phrase(
    "Your {card} in trick {trick} gave {holder} a way home, which they missed. With all cards open, {saving} "
    "would have left none."
)
PARTNER_LET_HOME = Phrase(
    "No card of yours let {holder} home: {partner}'s {card} in trick {trick} did. With all cards open, "
    "{saving} would have beaten the {call}."
)
UNBEATABLE = Phrase("Even with all cards open, no defence could have beaten {holder}'s {call}.")
WELL_DEFENDED = Phrase("{holder}'s {call} failed. As the cards lay, none of yours gave them a way home.")


def is_notable(verdict: Verdict) -> bool:
    """Return whether a decision needs its reasons: it is a fault, or its grade would otherwise surprise."""
    is_unsure = verdict.ranking.is_thin and verdict.grade is not Grade.FORCED
    return (
        verdict.grade in FAULTS
        or bool(verdict.for_margin)
        or verdict.was_planned
        or bool(verdict.best.certain and verdict.played.is_outranked)
        or verdict.played.is_refuted
        or is_unsure
    )


def setting_text(deal: SeatDeal) -> str:
    rules = [] if deal.record.rules.is_classic else [rules_text(deal.record.rules)]
    return terms.comma_separated([terms.seat_text(deal.seat), trump_title(deal.record.trump), *rules])


def turn_text(view: Record) -> str:
    if trick := trick_number(view):
        return terms.TRICK(number=trick)
    return terms.BID() if view.stage is Stage.BID else terms.CALL()


def short_choice(view: Record, choice: Choice) -> str:
    """Word a choice for a narrow column: "♠A", "declare", "2 (♠Q ♠9 ♦A) declare"."""
    if view.stage is not Stage.BID:
        return tables.choice_cells(view, choice)[0]
    return bid_text(choice.laid) + (f" {terms.CALL_NAMES[choice.call]()}" if choice.call != PASS else "")


def played_text(verdict: Verdict) -> str:
    """Word what the player did. Bid cards are graded with a call that the player may not have made."""
    view, choice = verdict.view, verdict.played.choice
    return bid_text(choice.laid) if view.stage is Stage.BID else short_choice(view, choice)


def outcome_text(deal: SeatDeal) -> str:
    view, seat = deal.view, deal.seat
    outcome = IN_PLAY if view.stage is not Stage.OVER else OUTCOME if deal.points is None else SCORED
    return outcome(bid=bid_of(view.laid[seat]), won=view.deal.table.won[seat], points=deal.points)


def loss_text(review: DealReview) -> str:
    """Word a deal's loss by kind of decision, after the chance of winning lost if it was graded by that."""
    margin = _(
        "Margin lost: {loss} ({parts})", loss=with_error(review.loss), parts=split_text(review.loss_in)
    )
    if not review.deal.by_score:
        return margin
    return (
        _("Chance of winning lost: {loss} percentage points. ", loss=wording.in_percent(review.win_loss))
        + margin
    )


def verdict_loss_text(verdict: Verdict) -> str:
    """Write what a decision lost: margin, or the chance of winning if it was graded by that."""
    win_cost = verdict.played.win_cost
    return _("{loss} win %", loss=wording.in_percent(win_cost)) if win_cost else with_error(verdict.loss)


def split_text(loss_in: Callable[[Stage], Estimate]) -> str:
    """List a loss by kind of decision."""
    return terms.comma_separated(
        f"{name()} {loss_in(stage).value:.1f}" for stage, name in STAGE_NAMES.items()
    )


def hindsight_lines(review: DealReview) -> list[str]:
    """Say where the player's own bid, and the defence against a premium, were won or lost."""
    return [*forcing_lines(review.forcing), *_defending_lines(review.deal, review.defending)]


def _defending_lines(deal: SeatDeal, defending: Defending | None) -> Iterator[str]:
    if defending is None:
        return
    holder, is_made, slip, is_decisive = defending
    names = {
        "holder": player_name(deal.record, holder),
        "call": terms.CALL_NAMES[deal.record.auction.premium](),
    }
    if slip and slip.seat == deal.seat:
        yield wording.sentence((LET_HOME if is_decisive else GAVE_A_CHANCE)(**names, **_slip_words(slip)))
    elif slip and is_made:
        partner = player_name(deal.record, slip.seat)
        yield wording.sentence(PARTNER_LET_HOME(**names, **_slip_words(slip), partner=partner))
    else:
        yield wording.sentence((UNBEATABLE if is_made else WELL_DEFENDED)(**names))


def _slip_words(slip: Slip) -> dict[str, object]:
    saving = pgettext("between cards", " or ").join(cards_text(slip.saving_cards).split())
    return {"card": card_text(slip.card), "trick": slip.trick, "saving": saving}


def forcing_lines(forcing: Forcing | None) -> Iterator[str]:
    """Say where the bid was lost or secured, in hindsight."""
    if forcing is None:
        return
    from_start, slip, certain_from = forcing
    if slip:
        yield SLIPPED(**_slip_words(slip))
        if certain_from:
            yield _("After an opponent's card in trick {trick} it could be forced again.", trick=certain_from)
    elif certain_from:
        yield (
            _("With all cards open, the bid could be forced from the first lead, and no card let it slip.")
            if from_start
            else FORCED_LATER(trick=certain_from)
        )
    else:
        yield _("Even with all cards open, the bid could never be forced against the best defence.")


def verdict_rows(verdict: Verdict, most: int | None = None) -> list[Row]:
    """Return the first `most` different candidates and the one played, which stands for any it touches."""
    view, played = verdict.view, verdict.played.choice
    same, rows = canonical_choice(view, played), listed_rows(verdict.ranking, None, [played])
    rows = [
        row
        for row in rows
        if row.is_own or same != row.candidate.choice == canonical_choice(view, row.candidate.choice)
    ]
    return [row for place, row in enumerate(rows) if most is None or place < most or row.is_own]


def bid_summary(record: Record, seat: int, laid: int) -> str:
    """Word a seat's bid and any premium that it held."""
    premium = f" {terms.CALL_NAMES[record.auction.premium]()}" if record.auction.holder == seat else ""
    return bid_text(laid) + premium if laid else _("unknown")
