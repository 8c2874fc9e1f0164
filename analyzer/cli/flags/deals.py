"""The flags with which a player types a deal and the match score, the same in every command."""

from functools import wraps
from typing import TYPE_CHECKING, Any

from analyzer.cli.flags.options import CARD, COUNT, SEAT, TRUMP, Decorator, Function, option
from analyzer.cli.flags.shared import rules_options
from analyzer.common.language import Phrase

if TYPE_CHECKING:
    from analyzer.game.rules import Rules

SEAT_HELP = Phrase("Your seat: 1 (dealer's left), 2 or 3 (dealer).")
PLAYED_HELP = Phrase(
    "The cards played so far, in order. An opponent's forgotten card may be Hx (some heart) or ?."
)

SCORES_HELP = Phrase(
    "The match totals before this deal, in seat order, as in 120,85,97. "
    "Choices are then ranked by the chance of winning the match."
)
OPPONENTS_HELP = Phrase(
    "Whom the answer assumes. By default strangers: strong players whose habits are unknown. A level "
    "(beginner, intermediate, advanced, expert) or a bot is taken to play exactly so. Experts take minutes."
)

TYPED_FIELDS = (
    "trump",
    "turn_up",
    "seat",
    "bid_cards",
    "declared",
    "revealed",
    "calls",
    "shown",
    "shown_hand",
    "played",
)

opponents_option = option("--opponents", metavar="NAME", help=OPPONENTS_HELP)


def deal_flags(seat_help: Phrase = SEAT_HELP) -> Decorator:
    """Add the flags of a typed deal and of the rules, and pass them on as `typed: TypedDeal`.

    The command declares `hand` itself. It goes into `typed` too, and is not passed on.
    """

    def decorate(function: Function) -> Function:
        @option("--trump", type=TRUMP, help=Phrase("The trump suit, or NT."))
        @option(
            "--turn-up",
            type=CARD,
            help=Phrase("The card turned up, which sets the trump. Needed with the joker."),
        )
        @option("--seat", type=SEAT, help=seat_help)
        @option("--bid-cards", metavar="CARDS", help=Phrase("The three cards that you laid."))
        @option("--declared", type=SEAT, help=Phrase("The seat that declared."))
        @option("--revealed", type=SEAT, help=Phrase("The seat that revealed."))
        @option("--calls", metavar="CALLS", help=Phrase('Every call so far, as in "pass declare pass".'))
        @option("--shown", metavar="CARDS", help=Phrase("The bid cards that an opponent shows."))
        @option("--shown-hand", metavar="CARDS", help=Phrase("The hand that an opponent reveals."))
        @option("--played", metavar="CARDS", help=PLAYED_HELP)
        @rules_options
        @wraps(function)
        def with_deal(hand: str | tuple[str, ...] | None, rules: "Rules", **values: Any) -> Any:
            from analyzer.game.typed_deals import TypedDeal

            given = {name: values.pop(name) for name in TYPED_FIELDS}
            cards = (" ".join(hand) or None) if isinstance(hand, tuple) else hand
            return function(typed=TypedDeal(cards, rules=rules, **given), **values)

        return with_deal

    return decorate


def score_flags(function: Function) -> Function:
    """Add `--scores`, `--deals-left` and `--to`, and pass them on, as typed, in the dict `typed_score`.

    It goes below `deal_flags`, and the dict has its `rules` too, since they may have the target.
    """

    @option("--scores", metavar="A,B,C", help=SCORES_HELP)
    @option(
        "--deals-left",
        type=COUNT,
        help=Phrase("With --scores: the deals left in the match, counting this one."),
    )
    @option(
        "--to", type=COUNT, metavar="POINTS", help=Phrase("With --scores: the total at which the match ends.")
    )
    @wraps(function)
    def with_score(scores: str | None, deals_left: int | None, to: int | None, **values: Any) -> Any:
        typed_score = {"scores": scores, "deals_left": deals_left, "to": to, "rules": values["typed"].rules}
        return function(typed_score=typed_score, **values)

    return with_score
