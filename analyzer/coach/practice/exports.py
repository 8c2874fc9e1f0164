"""Problems and their answers as programs get them."""

import json
from datetime import date
from typing import Any

from analyzer.coach.practice.history import History, drill_position, result_rows
from analyzer.coach.practice.problems import is_right
from analyzer.coach.review.deal_reviews import DECISION_KINDS
from analyzer.common.version import VERSION
from analyzer.game.record import Record
from analyzer.game.record_json import record_to_json
from analyzer.ranking.answers import Answer
from analyzer.ranking.exports import choice_fields, options_of
from analyzer.ranking.grading import Verdict
from analyzer.ranking.ranker import Ranker
from analyzer.ranking.reason_wording import answer_sentences, verdict_sentences


def problem_json(number: int, view: Record, seed: int | None) -> dict[str, Any]:
    """Return a problem, with nothing of its answer. A drill has no seed."""
    return {
        "problem": number,
        "kind": DECISION_KINDS[view.stage],
        "seed": seed,
        "position": record_to_json(view),
    }


def result_json(number: int, verdict: Verdict, ranker: Ranker) -> dict[str, Any]:
    """Return the player's answer with its grade, cost and reasons."""
    view = verdict.view
    return {
        "problem": number,
        "played": choice_fields(view, verdict.played.choice),
        "right": is_right(verdict),
        "grade": verdict.grade.value,
        "loss": verdict.loss.value,
        "loss_se": verdict.loss.se,
        "best": choice_fields(view, verdict.best.choice),
        "candidates": [each.to_json() for each in options_of(verdict.ranking, own=[verdict.played.choice])],
        "reasons": verdict_sentences(verdict),
        **_provenance(ranker),
    }


def solution_json(answer: Answer) -> dict[str, Any]:
    return {
        "best": choice_fields(answer.view, answer.best.choice),
        "candidates": [each.to_json() for each in options_of(answer.ranking)],
        "reasons": answer_sentences(answer),
        **_provenance(answer.ranker),
    }


def solution_rows(number: int, answer: Answer) -> list[dict[str, Any]]:
    """Return a CSV row for each candidate."""
    problem = {
        "problem": number,
        "kind": DECISION_KINDS[answer.view.stage],
        "position": json.dumps(record_to_json(drill_position(answer.view))),
    }
    return [problem | each.to_row() for each in options_of(answer.ranking)]


def history_json(history: History, today: date) -> dict[str, Any]:
    return {
        "results": result_rows(history),
        "drills": len(history.drills),
        "due": len(history.due(today)),
        "learnt": sum(drill.is_learnt for drill in history.drills.values()),
    }


def _provenance(ranker: Ranker) -> dict[str, Any]:
    return {
        "bot": ranker.bot.name,
        "opponents": ranker.opponents.name,
        "weights": ranker.weights,
        "version": VERSION,
    }
