"""The flags with which a player types a deal and the match score, the same in every command."""

from functools import wraps
from typing import Any

from analyzer.common.language import Phrase
from analyzer.output.commands.options import CARD, COUNT, SEAT, TRUMP, Decorator, Function, option

TRUMP_HELP = Phrase("The trump suit, or NT.", "切り札のスート。ノートランプは NT。")
TURN_UP_HELP = Phrase(
    "The card turned up, which sets the trump. Needed with the joker.",
    "切り札を決めるめくり札。ジョーカーがあるときは必須です。",
)
HAND_HELP = Phrase("Your twelve cards, in place of a file.", "ファイルの代わりに、自分の12枚の手札。")
SEAT_HELP = Phrase(
    "Your seat: 1 (dealer's left), 2 or 3 (dealer).", "自分の席。1（ディーラーの左隣）、2、3（ディーラー）。"
)
BID_CARDS_HELP = Phrase("The three cards that you laid.", "自分が伏せた3枚。")
DECLARED_HELP = Phrase("The seat that declared.", "デクレアした席。")
REVEALED_HELP = Phrase("The seat that revealed.", "リビールした席。")
CALLS_HELP = Phrase(
    'Every call so far, as in "pass declare pass".', 'ここまでのすべての宣言（例: "パス デクレア パス"）。'
)
SHOWN_HELP = Phrase("The bid cards that an opponent shows.", "相手が公開したビッドカード。")
SHOWN_HAND_HELP = Phrase("The hand that an opponent reveals.", "相手がリビールした手札。")
PLAYED_HELP = Phrase(
    "The cards played so far, in order. An opponent's forgotten card may be Hx (some heart) or ?.",
    "ここまでに出たカード（出た順）。忘れた相手のカードは Hx（ハートのどれか）や ? と書けます。",
)

SCORES_HELP = Phrase(
    "The match totals before this deal, in seat order, as in 120,85,97. Choices are then ranked by the "
    "chance of winning the match.",
    "このラウンドの前の合計点を席順に（例: 120,85,97）。指定すると、マッチの勝率で順位をつけます。",
)
DEALS_LEFT_HELP = Phrase(
    "With --scores: the deals left in the match, counting this one.",
    "--scores とともに: このラウンドを含めた残りのラウンド数。",
)
TO_HELP = Phrase(
    "With --scores: the total at which the match ends.", "--scores とともに: マッチが終わる目標点。"
)
OPPONENTS_HELP = Phrase(
    "Whom the answer assumes as opponents: a level (beginner, intermediate, advanced, expert) or a bot. "
    "By default advanced. Experts take minutes.",
    "想定する相手。レベル（初級、中級、上級、エキスパート）かボットの名前です。省くと上級です。"
    "エキスパートは数分かかります。",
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

hand_option = option("--hand", metavar="CARDS", help=HAND_HELP)
opponents_option = option("--opponents", metavar="NAME", help=OPPONENTS_HELP)


def deal_flags(seat_help: Phrase = SEAT_HELP) -> Decorator:
    """Add the flags of a typed deal, and pass them on as `typed: TypedDeal`.

    The command declares `hand` and `--no-premiums` itself. They go into `typed` too, and are not passed on.
    """

    def decorate(function: Function) -> Function:
        @option("--trump", type=TRUMP, help=TRUMP_HELP)
        @option("--turn-up", type=CARD, help=TURN_UP_HELP)
        @option("--seat", type=SEAT, help=seat_help)
        @option("--bid-cards", metavar="CARDS", help=BID_CARDS_HELP)
        @option("--declared", type=SEAT, help=DECLARED_HELP)
        @option("--revealed", type=SEAT, help=REVEALED_HELP)
        @option("--calls", metavar="CALLS", help=CALLS_HELP)
        @option("--shown", metavar="CARDS", help=SHOWN_HELP)
        @option("--shown-hand", metavar="CARDS", help=SHOWN_HAND_HELP)
        @option("--played", metavar="CARDS", help=PLAYED_HELP)
        @wraps(function)
        def with_deal(hand: str | tuple[str, ...] | None, no_premiums: bool, **values: Any) -> Any:
            from analyzer.analysis.typed_deals import TypedDeal

            given = {name: values.pop(name) for name in TYPED_FIELDS}
            cards = (" ".join(hand) or None) if isinstance(hand, tuple) else hand
            return function(typed=TypedDeal(cards, premiums=not no_premiums, **given), **values)

        return with_deal

    return decorate


def score_flags(function: Function) -> Function:
    """Add `--scores`, `--deals-left` and `--to`, and pass them on, checked, as `score: MatchScore | None`."""

    @option("--scores", metavar="A,B,C", help=SCORES_HELP)
    @option("--deals-left", type=COUNT, help=DEALS_LEFT_HELP)
    @option("--to", type=COUNT, metavar="POINTS", help=TO_HELP)
    @wraps(function)
    def with_score(scores: str | None, deals_left: int | None, to: int | None, **values: Any) -> Any:
        from analyzer.analysis.matches.score import checked_match_score

        return function(score=checked_match_score(scores, deals_left, to), **values)

    return with_score
