"""Candidates and reasons as programs get them."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from math import isfinite
from typing import Any

from analyzer.game.cards import Card
from analyzer.game.names import CALL_CODES, card_code, card_codes, trump_code
from analyzer.game.record import Record, Stage
from analyzer.game.record_json import choice_code, record_to_json
from analyzer.game.seats import NOBODY
from analyzer.ranking.candidates import Candidate, Ranking
from analyzer.ranking.choices import Choice
from analyzer.ranking.examples import Example
from analyzer.ranking.plans import Plan
from analyzer.ranking.reasons import Comparison, Reasons

CHOICE_FIELDS = ("bid_cards", "bid", "call", "card")
CARD_FIELDS = ("certain", "refuted")
WIN_FIELDS = ("win", "win_se", "win_cost", "win_cost_se")


@dataclass(frozen=True, kw_only=True)
class Option:
    """One choice and its figures. What does not apply is None, as are the errors of a single sample."""

    seat: int
    bid_cards: list[str] | None = None
    bid: int | None = None
    call: str | None = None
    card: str | None = None
    held: float  # the chance of ending up with the premium
    made: float
    made_se: float | None
    made_low: float
    made_high: float
    over: float
    under: float
    margin: float
    margin_se: float | None
    points: float
    points_se: float | None
    cost: float  # the margin by which it trails the first option, in the same deals
    cost_se: float | None
    close: bool  # whether it is the first option, or too close to that to tell apart
    own: bool  # whether it is one of the player's own choices
    samples: int
    effective_samples: float | None = None
    certain: bool | None = None  # for a card: whether the bid can then be made whatever happens
    refuted: bool | None = None  # for a card: whether the solver shows that it throws away a reveal's result
    win: float | None = None  # the chance of winning the match, if the score was given
    win_se: float | None = None
    win_cost: float | None = None
    win_cost_se: float | None = None

    def to_row(self) -> dict[str, Any]:
        """Return the fields, without those of the match if no score was given."""
        return {
            name: value
            for name, value in vars(self).items()
            if self.win is not None or name not in WIN_FIELDS
        }

    def to_json(self) -> dict[str, Any]:
        """Return the fields that apply to this kind of choice."""
        fields, optional = self.to_row().items(), CHOICE_FIELDS + CARD_FIELDS * (self.card is None)
        return {name: value for name, value in fields if value is not None or name not in optional}


def options_of(
    ranking: Ranking,
    candidates: Iterable[Candidate] | None = None,
    own: Collection[Choice] = (),
    joker: Card | None = None,
) -> list[Option]:
    """Return the given candidates of a ranking, or all of them. The card `joker` is written `JK`."""
    options = []
    for candidate in ranking.candidates if candidates is None else candidates:
        figures: dict[str, Any] = {}
        for name in ("made", "margin", "points", "cost", "win", "win_cost"):
            if estimate := getattr(candidate, name):
                figures[name], figures[f"{name}_se"] = (
                    estimate.value,
                    estimate.se if isfinite(estimate.se) else None,
                )
        figures["made_low"], figures["made_high"] = ranking.made_range(candidate)
        if ranking.view.stage is Stage.PLAY:
            figures["certain"], figures["refuted"] = candidate.certain, candidate.is_refuted
        option = Option(
            seat=ranking.view.turn + 1,
            **choice_fields(ranking.view, candidate.choice, joker),
            **figures,
            held=candidate.held,
            over=candidate.over,
            under=candidate.under,
            close=candidate.is_close,
            own=candidate.choice in own,
            samples=ranking.samples,
            effective_samples=round(ranking.effective_samples, 1),
        )
        options.append(option)
    return options


def choice_fields(view: Record, choice: Choice, joker: Card | None = None) -> dict[str, Any]:
    """Return `card`, or `call`, or `bid_cards` with `bid` and `call`."""
    if view.stage is not Stage.BID:
        return {view.stage.value: choice_code(view.stage, choice, joker)}
    return {
        "bid_cards": card_codes(choice.laid, joker),
        "bid": choice.tricks,
        "call": CALL_CODES[choice.call],
    }


def reasons_fields(view: Record, reasons: Reasons, joker: Card | None = None) -> dict[str, Any]:
    """Return the figures from which the sentences of `reasons` are made."""
    wins, labels, purpose, defence = reasons.card_wins, reasons.labels, reasons.purpose, reasons.defence
    return {
        "comparison": reasons.comparison and comparison_fields(view, reasons.comparison, joker),
        "example": reasons.comparison and example_fields(reasons.comparison.example),
        "plan": reasons.plan and _plan_fields(reasons.plan, joker),
        "purpose": purpose
        and {"card": card_code(purpose.card, joker), "role": purpose.role.value, "wins": purpose.wins},
        "defence": defence and {"seat": defence.holder + 1, "over": defence.is_over, "rate": defence.rate},
        "labels": labels
        and {code: label.value for run, label in labels.items() for code in card_codes(run, joker)},
        "card_wins": wins and {card_code(card, joker): rate for card, rate in wins.items()},
        "hidden_bids": [
            {"seat": seat + 1, "chances": chances} for seat, chances in (reasons.hidden_bids or {}).items()
        ],
        "hopeless": reasons.is_hopeless,
    }


def example_fields(example: Example | None) -> dict[str, Any] | None:
    return example and {"better": record_to_json(example.better), "worse": record_to_json(example.worse)}


def _plan_fields(plan: Plan, joker: Card | None) -> dict[str, Any]:
    danger = plan.danger
    return {
        "needs": plan.needs,
        "winners": card_codes(plan.winners, joker),
        "from_suits": {trump_code(suit): tricks for suit, tricks in plan.from_suits.items()},
        "open_suits": list(map(trump_code, plan.open_suits)),
        "spare": card_codes(plan.spare, joker),
        "safe": card_codes(plan.safe, joker),
        "danger": danger
        and {
            "over": danger.is_over,
            "cards": card_codes(danger.cards, joker),
            "remedy": danger.remedy and danger.remedy.value,
            "other_suit": None if danger.other_suit is None else trump_code(danger.other_suit),
        },
    }


def comparison_fields(view: Record, comparison: Comparison, joker: Card | None = None) -> dict[str, Any]:
    worse, better, parts, lesson, rates, opponent, example = comparison
    return {
        "worse": choice_fields(view, worse.choice, joker),
        "better": choice_fields(view, better.choice, joker),
        "cost": better.margin.value - worse.margin.value,
        "parts": {
            "own_bid": parts.own_bid,
            "opponents_bids": parts.opponents_bids,
            "premium": parts.premium,
            "tricks": parts.tricks,
        },
        "own_bid_parts": {"over": parts.over, "under": parts.under},
        "lesson": lesson.value,
        "rates": list(rates),
        "opponent": None if opponent == NOBODY else opponent + 1,
        "example_shows": example
        and {
            "point": example.point.value,
            "rate": example.rate,
            "reverse_rate": example.reverse_rate,
            "trick": example.parting_trick,
        },
    }
