"""A review as programs get it: JSON, CSV rows and a DataFrame."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from analyzer.coach.review.deal_reviews import DECISION_KINDS, DealReview, Defending, Forcing, Slip
from analyzer.coach.review.habit_wording import rule_texts
from analyzer.coach.review.habits import HabitCost
from analyzer.coach.review.mistakes import habit_of
from analyzer.coach.review.results import Decision, ReviewResults
from analyzer.coach.review.wording import assumptions
from analyzer.common.statistics import Estimate, json_numbers
from analyzer.common.version import VERSION
from analyzer.game.cards import bid_of
from analyzer.game.history import trick_number, tricks_of
from analyzer.game.names import CALL_CODES, card_code, card_codes, trump_code
from analyzer.game.record import Stage
from analyzer.game.record_json import choice_code
from analyzer.game.rules import Rules
from analyzer.game.rules_writing import rules_column, unusual_fields
from analyzer.game.seats import NOBODY
from analyzer.ranking.exports import options_of, reasons_fields
from analyzer.ranking.reason_wording import verdict_sentences
from analyzer.ranking.rows import listed_rows

if TYPE_CHECKING:
    import pandas as pd


class Review:
    """The result of `review`."""

    def __init__(self, results: ReviewResults) -> None:
        self._results = results

    def __repr__(self) -> str:
        return f"Review(deals={len(self._results.deals)}, loss={self.loss:.2f})"

    @property
    def loss(self) -> float:
        """The mean margin lost in a deal."""
        return self._results.loss.value

    @property
    def decisions(self) -> list[dict[str, Any]]:
        """Every decision in order, with the fields of the JSON, including `candidates` and `reasons`."""
        return self.to_json()["decisions"]

    def frame(self) -> "pd.DataFrame":
        """Return a DataFrame with a row for each decision, as in the CSV."""
        import pandas as pd

        return pd.DataFrame(review_rows(self._results))

    def to_json(self) -> dict[str, Any]:
        """Return the object that `--format json` prints."""
        return review_json(self._results)

    def to_html(self) -> str:
        """Return the self-contained page that `--format html` prints."""
        from analyzer.coach.review.page import review_page

        return review_page(self._results)


def review_json(results: ReviewResults) -> dict[str, Any]:
    ranker, files = results.ranker, results.by_file
    name_files, (rules, *other_rules) = len(files) > 1, _rules_in(results)
    return {
        "version": VERSION,
        "weights": ranker.weights,
        "seed": ranker.seed,
        **({} if other_rules else unusual_fields(rules)),
        "bot": ranker.bot.name,
        "opponents": ranker.opponents.name,
        "assumptions": assumptions(results),
        "samples": ranker.sample_count,
        "deals": len(results.deals),
        "complete": results.complete,
        **_totals(results),
        "costliest": [_decision_json(decision, name_files) for decision in results.costliest],
        "habits": list(map(_habit_json, results.habits)),
        "decisions": [_decision_json(decision, name_files) for decision in results.decisions],
        "by_deal": [_deal_json(each, name_files) for each in results.deals],
        "by_file": [_file_json(each) for each in files if name_files],
    }


def review_rows(results: ReviewResults) -> list[dict[str, Any]]:
    """Return a CSV row for each decision."""
    name_files, with_wins = len(results.by_file) > 1, any(each.deal.by_score for each in results.deals)
    all_rules = _rules_in(results)
    return [
        _decision_row(decision, name_files, with_wins)
        | rules_column(decision.deal.record.rules, *all_rules)
        | {"reasons": " ".join(verdict_sentences(decision.verdict))}
        for decision in results.decisions
    ]


def _rules_in(results: ReviewResults) -> set[Rules]:
    return {each.deal.record.rules for each in results.deals}


def _totals(results: ReviewResults) -> dict[str, Any]:
    return _losses(results.loss, results.loss_in) | {
        "grades": {f"{grade}_count": count for grade, count in results.grades.items()}
    }


def _losses(whole: Estimate, loss_in: Callable[[Stage], Estimate]) -> dict[str, float]:
    fields = {"loss": whole.value, "loss_se": whole.se}
    for stage, kind in DECISION_KINDS.items():
        fields[f"{kind}_loss"], fields[f"{kind}_loss_se"] = loss_in(stage)
    return fields


def _habit_json(cost: HabitCost) -> dict[str, Any]:
    habit, times, loss, line, avoided = cost
    basic = line and {"line": line, "text": rule_texts(line)[-1], "avoided_count": avoided}
    return {"habit": habit.value, "count": times, "loss": loss, "basic": basic}


def _file_json(results: ReviewResults) -> dict[str, Any]:
    fields = {"file": results.deals[0].deal.file, "deals": len(results.deals)}
    return fields | _totals(results) | {"between_deals_se": json_numbers(results.typical_loss.se)}


def _decision_row(decision: Decision, name_files: bool, with_wins: bool) -> dict[str, Any]:
    deal, verdict = decision
    view, played, best = verdict.view, verdict.played.choice, verdict.best.choice
    is_bid = view.stage is Stage.BID
    row = {
        "deal": deal.number,
        "seat": deal.seat + 1,
        "name": deal.name,
        "trump": trump_code(view.trump),
        "kind": DECISION_KINDS[view.stage],
        "trick": trick_number(view),
        "played": choice_code(view.stage, played.laid if is_bid else played),
        "best": choice_code(view.stage, best.laid if is_bid else best),
        "played_bid": played.tricks if is_bid else None,
        "best_bid": best.tricks if is_bid else None,
        "best_call": CALL_CODES[best.call] if is_bid else None,
        "loss": verdict.loss.value,
        "loss_se": verdict.loss.se,
        "grade": verdict.grade.value,
    }
    if with_wins:
        row["win_loss"], row["win_loss_se"] = verdict.played.win_cost or (None, None)
    return row | ({"file": deal.file} if name_files else {})


def _decision_json(decision: Decision, name_files: bool) -> dict[str, Any]:
    verdict = decision.verdict
    ranking, own = verdict.ranking, [verdict.played.choice]
    listed = [row.candidate for row in listed_rows(ranking, None, own)]
    by_score = options_of(ranking, own=own) if verdict.for_margin else []
    return _decision_row(decision, name_files, ranking.is_by_score) | {
        "candidates": [option.to_json() for option in options_of(ranking, listed, own)],
        "habit": (habit := habit_of(verdict)) and habit.value,
        "reasons": verdict_sentences(verdict),
        **reasons_fields(verdict.view, verdict.reasons),
        "score_candidates": [option.to_json() for option in by_score],
    }


def _deal_json(review: DealReview, name_files: bool) -> dict[str, Any]:
    deal, view = review.deal, review.deal.view
    tricks = [
        {
            "leader": trick.moves[0].seat + 1,
            "cards": list(map(card_code, trick.cards)),
            "winner": None if trick.winner == NOBODY else trick.winner + 1,
        }
        for trick in tricks_of(view)
    ]
    return {
        **({"file": deal.file} if name_files else {}),
        "deal": deal.number,
        "seat": deal.seat + 1,
        "bid": bid_of(view.laid[deal.seat]),
        "won": view.deal.table.won[deal.seat],
        "points": deal.points,
        **unusual_fields(view.rules),
        **(deal.score.to_json() if deal.score else {}),
        **_losses(review.loss, review.loss_in),
        "tricks": tricks,
        "hands": [
            {"kept": card_codes(kept), "bid_cards": card_codes(laid) or None} for kept, laid in review.hands
        ],
        "forcing": review.forcing and _forcing_json(review.forcing),
        "defending": review.defending and _defending_json(review.defending),
    }


def _forcing_json(forcing: Forcing) -> dict[str, Any]:
    return {
        "from_start": forcing.from_start,
        "lost_at": forcing.last_slip and _slip_json(forcing.last_slip),
        "certain_from": forcing.certain_from,
    }


def _defending_json(defending: Defending) -> dict[str, Any]:
    holder, is_made, slip, is_decisive = defending
    return {
        "holder": holder + 1,
        "made": is_made,
        "slip": slip and {"seat": slip.seat + 1, **_slip_json(slip), "decisive": is_decisive},
    }


def _slip_json(slip: Slip) -> dict[str, Any]:
    return {"trick": slip.trick, "card": card_code(slip.card), "saving_cards": card_codes(slip.saving_cards)}
