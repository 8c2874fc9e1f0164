"""The words and figures of a deal in play and of its score, apart from any screen."""

from collections.abc import Iterator
from typing import NamedTuple

from analyzer.coach.play.match_state import PERSON, MatchState, makers_in
from analyzer.common import terms
from analyzer.common.language import Phrase, _
from analyzer.common.numbers import with_error
from analyzer.common.user_text import printable
from analyzer.game.auction import PASS
from analyzer.game.cards import Cards
from analyzer.game.deal import bids_of
from analyzer.game.match import winners
from analyzer.game.record import Stage
from analyzer.game.scoring import bid_bonus, exact_points, premium_bonus, premium_points
from analyzer.game.seats import SEATS
from analyzer.game.wording import bid_text, player_name, trump_title
from analyzer.ranking.grading import Grade, Verdict
from analyzer.ranking.wording import choice_name, in_percent

DEAL_OF = Phrase("Deal {number} of {length}")
DEAL_TO = Phrase("Deal {number}, game to {target}")
TRICKS_SCORE = Phrase("A point a trick. {bonuses}", "{count} points a trick. {bonuses}")
BONUSES = (
    Phrase("Nobody made their bid."),
    Phrase("One player made their bid exactly, and gets {points}."),
    Phrase("Two players made their bids exactly, and get {points} each."),
    Phrase("All three made their bids exactly, and get {points} each."),
)
PREMIUM_MADE = Phrase("{name} made the {call}, for {points} more.")
PREMIUM_MISSED = Phrase("{name} missed the {call}, so each of the other two gets {points}.")
NEXT_TRUMP = Phrase("Bids made: {makers}. That sets the next deal's trump. {trump}.")
YOU_WIN = Phrase("You win the match!")
WINS = Phrase("{names} wins the match.")
TIE = Phrase("A tie: {names}.")
A_FAULT = {
    Grade.INACCURACY: Phrase("an inaccuracy"),
    Grade.MISTAKE: Phrase("a mistake"),
    Grade.BLUNDER: Phrase("a blunder"),
}
WARNING = Phrase("Tutor: {choice} would be {grade}, costing {loss} in margin.")
MATCH_WARNING = Phrase(
    "Tutor: {choice} would be {grade}, costing {loss} percentage points of the chance to win."
)


class ScoreLine(NamedTuple):
    """How one player scored in a finished deal."""

    seat: int
    laid: Cards
    tricks: int
    bid_bonus: int
    premium_bonus: int
    points: int
    total: int  # in the match, with this deal


def deal_name(state: MatchState) -> str:
    """Name the current deal, as in "Deal 2 of 9"."""
    rules = state.settings.rules
    if state.settings.is_practice:
        return _("Practice deal")
    return (DEAL_OF if rules.length else DEAL_TO)(
        number=state.number + 1, length=rules.length, target=rules.target
    )


def score_lines(state: MatchState, number: int) -> list[ScoreLine]:
    """Return each player's score in the finished deal `number`, counted from 0."""
    record, scoring, lines = state.deals[number], state.settings.rules.scoring, []
    (_, holder, premium, _), won, bids = record.auction, record.deal.table.won, bids_of(record.deal)
    for player in range(SEATS):
        seat = state.settings.seat_of(player, number)
        total = sum(each[player] for each in state.points[: number + 1])
        bonuses = (
            bid_bonus(scoring, won, bids, seat),
            premium_bonus(scoring, won, bids, holder, premium, seat),
        )
        lines.append(ScoreLine(seat, record.laid[seat], won[seat], *bonuses, record.points[seat], total))
    return lines


def score_reasons(state: MatchState, number: int) -> Iterator[str]:
    """Explain the score of the finished deal `number`, and the trump that it sets under revised rules."""
    record = state.named_deal(number)
    makers, (_, holder, premium, _) = makers_in(record), record.auction
    scoring = record.rules.scoring
    yield TRICKS_SCORE(count=scoring.trick, bonuses=BONUSES[makers](points=exact_points(scoring, makers)))
    if premium != PASS:
        is_made = record.deal.table.won[holder] == bids_of(record.deal)[holder]
        yield (PREMIUM_MADE if is_made else PREMIUM_MISSED)(
            name=player_name(record, holder),
            call=terms.CALL_NAMES[premium](),
            points=premium_points(scoring, premium),
        )
    is_last = state.is_over and number == state.number
    if not is_last and (trump := state.settings.rules.next_trump(makers)) is not None:
        yield NEXT_TRUMP(makers=makers, trump=trump_title(trump))


def winner_text(state: MatchState) -> str:
    """Say who has won a match that is over."""
    best, names = winners(state.totals), state.settings.player_names
    result = YOU_WIN if best == [PERSON] else WINS if len(best) == 1 else TIE
    return result(names=terms.comma_separated(printable(names[player]) for player in best))


def warning_text(verdict: Verdict, move: int) -> str:
    """Warn of a move without giving away the better one."""
    view = verdict.view
    win_cost = verdict.played.win_cost
    return (MATCH_WARNING if win_cost else WARNING)(
        choice=_("a bid of {bid}", bid=bid_text(move))
        if view.stage is Stage.BID
        else choice_name(view, move),
        grade=A_FAULT[verdict.grade](),
        loss=in_percent(win_cost) if win_cost else with_error(verdict.loss),
    )
