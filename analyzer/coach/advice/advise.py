"""The public function `advise`."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from analyzer.bots.registry import BotLike
from analyzer.coach.advice.exports import Advice
from analyzer.coach.advice.questions import (
    OwnChoices,
    check_seats_for_score,
    record_question,
    typed_questions,
)
from analyzer.coach.advice.replies import replies_to
from analyzer.common.chunks import Progress
from analyzer.common.errors import BadInput
from analyzer.common.language import _
from analyzer.game.match_score import checked_match_score
from analyzer.game.notation.parsing import Typed, as_one_text
from analyzer.game.record_json import record_from_json
from analyzer.game.rules_reading import RulesLike, checked_rules
from analyzer.game.typed_deals import TypedDeal
from analyzer.ranking.ranker import open_ranker


def advise(
    hand: Typed | Mapping[str, Any],
    *,
    trump: str | None = None,
    turn_up: str | None = None,
    seat: int | str | None = None,
    rules: RulesLike = None,
    premiums: bool = True,
    lay: str | Iterable[str] = (),
    card: str | Iterable[str] = (),
    bid_cards: Typed | None = None,
    calls: Typed | None = None,
    declared: int | str | None = None,
    revealed: int | str | None = None,
    shown: Typed | None = None,
    shown_hand: Typed | None = None,
    played: Typed | None = None,
    scores: str | Iterable[int] | None = None,
    deals_left: int | None = None,
    to: int | None = None,
    bot: BotLike | None = None,
    opponents: BotLike | None = None,
    samples: int | float | str | None = None,
    top: int | None = None,
    seed: int | None = 0,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Advice:
    """Rank the ways to bid twelve cards, or the calls or cards of a position, and say why the first is best.

    Args:
        hand: Twelve cards, such as "AQ9.J86.AQ976.A", or a position as a view in a dict.
        trump, turn_up: One of them is needed with cards, and `turn_up` if they include the joker.
        seat: 1, 2 or 3. With none, a hand is answered for all three.
        rules: "classic", "revised", the path of a rules file, or a dict with such a file's keys.
        premiums: False for the game without declares and reveals.
        lay, card: Choices of your own to compare, such as "♠Q9 ♦A declare" or, in the play, "♦7".
        bid_cards, calls, declared, revealed, shown, shown_hand, played: A position, as in the command's
            flags.
        scores, deals_left, to: The match totals in seat order, and how the match ends. Options are then
            ranked by the chance of winning the match.
        bot, opponents: Who plays the hand on, and against whom: a bot's name, a level or a function.
            By default `learned` plays against strangers, and a `bot` that is given against its like.
        samples: The deals in which each option is played out.
        top: How many options to list.
        seed, jobs, progress: As for `simulate`. The answer does not depend on `jobs`.

    Raises:
        BadInput: If the cards or a setting cannot be used. The message names the cause.
    """
    typed = TypedDeal.from_keywords(
        trump=trump,
        turn_up=turn_up,
        seat=seat,
        rules=checked_rules(rules, premiums),
        bid_cards=bid_cards,
        calls=calls,
        declared=declared,
        revealed=revealed,
        shown=shown,
        shown_hand=shown_hand,
        played=played,
    )
    own = OwnChoices(_texts(lay), _texts(card))
    score = checked_match_score(scores, deals_left, to, rules=typed.rules)
    if not isinstance(hand, Mapping):
        questions = typed_questions(replace(typed, hand=as_one_text(hand)), own)
    elif not typed.given():
        questions = [record_question(record_from_json(dict(hand), typed.rules), dict(hand), own)]
    else:
        raise BadInput(_("a view has its own trump, seat and cards, so they cannot be given beside it"))
    if score:
        check_seats_for_score(questions)
    with open_ranker(bot, opponents, samples=samples, seed=seed, jobs=jobs) as ranker:
        return Advice(list(replies_to(questions, ranker, top, score, progress)))


def _texts(typed: str | Iterable[Typed]) -> list[str]:
    return [as_one_text(each) for each in ([typed] if isinstance(typed, str) else typed)]
