"""The public function `review`."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from analyzer.bots.names import STRANGERS
from analyzer.bots.registry import BotLike
from analyzer.coach.review.exports import Review
from analyzer.coach.review.results import checked_samples, review_deals
from analyzer.coach.review.seat_deals import SeatDeal, read_seat_deals, typed_seat_deal, with_score
from analyzer.common.chunks import Progress
from analyzer.common.errors import BadInput, Interrupted
from analyzer.common.files.reading import Content, Source
from analyzer.common.files.writing import PathLike
from analyzer.common.language import _
from analyzer.common.user_text import flag_of, quoted
from analyzer.game.match_score import checked_match_score
from analyzer.game.notation.parsing import Typed
from analyzer.game.rules_reading import RulesLike, checked_rules
from analyzer.game.typed_deals import NOT_TOGETHER, TypedDeal
from analyzer.ranking.ranker import open_ranker


def review(
    deals: PathLike | Mapping[str, Any] | Iterable[PathLike | Mapping[str, Any]] | None = None,
    *,
    seat: int | str | None = None,
    player: str | None = None,
    deal: int | Iterable[int] = (),
    hand: Typed | None = None,
    trump: str | None = None,
    turn_up: str | None = None,
    rules: RulesLike = None,
    premiums: bool = True,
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
    opponents: BotLike = STRANGERS,
    samples: int | float | str | None = None,
    seed: int | None = 0,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Review:
    """Grade each bid, call and card of one player, on what that seat could see, and say why.

    Args:
        deals: A file of deal records, a saved match or a score pad; a deal record as a dict; or a list of
            files or of records.
        seat, player: Whom to review, by seat (1 to 3) or by name. By default it is the person in a saved
            match, a view's own seat, or else seat 1.
        deal: Only the deals of these numbers in each file, counted from 1.
        hand: In place of `deals`, the player's cards. The keywords from `trump` to `played` tell the rest of
            the deal, as they do for `advise`.
        rules: "classic", "revised", the path of a rules file, or a dict with such a file's keys. They hold
            for deals that do not name their own.
        scores, deals_left, to: The match totals before the one deal reviewed, and how the match ends. Choices
            are then graded by the chance of winning the match.
        opponents: Whom the grades assume: strangers, a level, a bot's name or a function.
        samples: The deals in which each choice is played out, from 100.
        seed, jobs, progress: As for `simulate`. `progress` counts deals.

    Raises:
        BadInput: If a deal or a setting cannot be used. The message names the cause.
        KeyboardInterrupt: After Ctrl-C. If any deal was finished, its `result` is the review so far.
    """
    typed = TypedDeal.from_keywords(
        hand=hand,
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
    score, samples = checked_match_score(scores, deals_left, to, rules=typed.rules), checked_samples(samples)
    numbers = list(deal) if isinstance(deal, Iterable) and not isinstance(deal, str) else [deal]
    chosen = with_score(chosen_deals(_sources(deals), typed, player, numbers), score)
    with open_ranker(opponents=opponents, samples=samples, seed=seed, jobs=jobs) as ranker:
        try:
            return Review(review_deals(chosen, ranker, progress))
        except Interrupted as interrupted:
            raise Interrupted(Review(interrupted.result)) from None


def chosen_deals(
    sources: Sequence[Source], typed: TypedDeal, player: str | None, numbers: Sequence[int]
) -> list[SeatDeal]:
    """Return the deals of the files, or the one that was typed. Refuses a mixture of the two."""
    if bool(sources) == (typed.hand is not None):
        raise BadInput(_("give either files to review, or --hand with the flags of a deal"))
    if sources:
        for name in typed.given():
            if name != "seat":
                raise BadInput(NOT_TOGETHER(flag=flag_of(name), source=_("a file")))
        return read_seat_deals(sources, typed.seat, player, numbers, rules=typed.rules)
    if player is not None or numbers:
        raise BadInput(NOT_TOGETHER(flag="--deal" if numbers else "--player", source="--hand"))
    return [typed_seat_deal(typed)]


def _sources(deals: Any) -> list[Source]:
    """Return the files to read. Records are read as one file with a record on each line."""
    given: list[Any] = (
        [] if deals is None else [deals] if isinstance(deals, str | os.PathLike | Mapping) else list(deals)
    )
    if all(isinstance(each, str | os.PathLike) for each in given):
        return given
    try:
        return [Content("\n".join(json.dumps(dict(**each)) for each in given), "deals")]
    except (TypeError, ValueError, RecursionError):
        raise BadInput(
            _("deals must be paths or deal records as dicts, not {value}", value=quoted(given))
        ) from None
