"""The crib sheet in words: one page to take to the table."""

import numpy as np

from analyzer.common.language import Phrase, _, pgettext
from analyzer.common.terms import CALL_NAMES
from analyzer.drawing.readings import Unit
from analyzer.game.auction import DECLARE, REVEAL
from analyzer.game.cards import RANKS
from analyzer.game.names import RANK_TEXTS
from analyzer.game.rules import REVISED
from analyzer.game.scoring import CLASSIC_SCORING
from analyzer.game.wording import NO_TRUMP_TITLE
from analyzer.study.report.article.blocks import (
    Block,
    NamedFigure,
    Section,
    TextTable,
    Tip,
    Tips,
    results_table,
)
from analyzer.study.report.article.hands import example_blocks, example_of
from analyzer.study.report.estimates import trumps_to_declare
from analyzer.study.report.experiments.calls import PREMIUMS
from analyzer.study.report.experiments.crib import FIRST_GUESS, POINTS_A_TRICK, SAFETIES, follow_crib
from analyzer.study.report.experiments.crib_trials import CRIB, crib_of
from analyzer.study.report.experiments.evidence import Evidence
from analyzer.study.report.figures.calls import LEAST_RISK, WITH_TRUMP
from analyzer.study.report.figures.cards import KINDS
from analyzer.study.report.wording import points_text, rate_text, sentences
from analyzer.study.trials.choice_trials import LEADER
from analyzer.study.trials.measuring import Sums, mean, rate

ROUGH_UNDER = 20_000  # deals in a stage

TITLE = Phrase("A crib sheet for the table")
ROUGH = Phrase(
    "This sheet was fitted to only {count:,} deal, so its numbers are rough. "
    "Raise --deals before you use it.",
    "This sheet was fitted to only {count:,} deals, so its numbers are rough. "
    "Raise --deals before you use it.",
)
COUNT_HOW = Phrase(
    "Try three cards to lay, and add up the points below for the other nine. Divide by {points} and round: "
    "that is what they should bid."
)
LAY_HOW = Phrase(
    "The three cards should show that bid (♦ 0, ♠ 1, ♥ 2, ♣ 3), or come as near as they can. "
    "Of the ways that fit, keep the most safety: one for each trump, each ace, each six and each side void. "
    "The ace or six of trumps counts twice."
)
LIMITS = (
    Phrase("With a trump suit, it takes {safety} or more."),
    Phrase("At no trump, {safety} or more."),
)
NO_LIMITS = (
    Phrase("With a trump suit, no count was found to be enough."),
    Phrase("At no trump, no count was found to be enough."),
)
STRICTER = Phrase(
    "This is stricter than the rule of {trumps} trumps, which presumes a well-judged bid. "
    "Once you trust your own, use that rule."
)
REVEAL_HOW = Phrase(
    "This comes before all else: lay ♦♦♦ if that leaves no trump, and every suit no higher than 6, 8, 10, Q, "
    "A from the bottom."
)
KIND_NAMES = {
    "high-trump": Phrase("Trump A, K, Q"),
    "low-trump": Phrase("Any other trump"),
    "side-ace": Phrase("Side A"),
    "side-king": Phrase("Side K"),
    "no-trump-ace": Phrase("A at no trump"),
    "no-trump-king": Phrase("K at no trump"),
    "six-or-seven": Phrase("7 or 6, unless a trump"),
}
PRICE = Phrase(
    "Simplicity has a price. Bidding by this sheet costs {cost} a deal against the bot's own judgment, and "
    "makes {made} of its bids to the bot's {bot_made}."
)
EXAMPLE = Phrase(
    "The nine cards kept count {points}, which gives the bid, and their safety is {safety}. "
    "The declare is made {made} of the time, and gains {gain} over passing."
)
METHOD = Phrase(
    "The points were chosen to give the best lays, by the bot's estimates, on one set of hands. "
    "The limits for declaring were fitted on a second set, and the sheet was priced on a third. "
    "The bot plays the cards throughout. The example is a hand on which the sheet and the full analysis "
    "agree, which they often do not."
)
MADE = Phrase("Bids made by the sheet")

LARGE_SHEET = Phrase(
    "This data was saved by version 0.1, whose sheet is larger. "
    "Lay so that the trick points of the cards and voids kept are within 1 of four times the bid, with the "
    "least risk. A bid of 0 changes the risk by {zero}."
)
RISK_LIMIT = Phrase("{deal}: {call} at a risk of {risk} or less.")
LARGE_TABLES = {"tricks": Phrase("Trick points"), "risks": Phrase("Risk")}


def crib_section(evidence: Evidence) -> Section:
    if "risks" in evidence[CRIB]:
        return Section(CRIB, TITLE(), _large_sheet(evidence[CRIB]), [NamedFigure("gain-by-risk")])
    sums, deals = evidence[CRIB], evidence.deals_of(CRIB)
    crib = crib_of(sums)
    limits = [
        (limit if safety < SAFETIES else none)(safety=safety)
        for limit, none, safety in zip(LIMITS, NO_LIMITS, crib.declare_from, strict=True)
    ]
    is_revised = evidence.plan.rules.base == REVISED
    if is_revised:  # no deal was played at no trump
        limits.pop()
    trumps = trumps_to_declare(evidence["calls"])
    if trumps and trumps + 1 < crib.declare_from[0] < SAFETIES:
        limits.append(STRICTER(trumps=trumps))
    steps = [
        Tip(_("Count your tricks."), COUNT_HOW(points=POINTS_A_TRICK)),
        Tip(_("Lay to match, as safely as you can."), LAY_HOW()),
        Tip(_("Declare on safety."), sentences(*limits)),
    ]
    scoring, reveal_gain = evidence.plan.rules.scoring, mean(sums["call_gain"][REVEAL])
    if scoring == CLASSIC_SCORING or (scoring.reveal > scoring.declare and reveal_gain.value > 0):
        steps.append(Tip(_("Reveal a safe zero."), REVEAL_HOW()))
    rows = [
        (KIND_NAMES[kind](), _number(points))
        for kind, points in zip(FIRST_GUESS, crib.trick_points, strict=True)
        if not (is_revised and kind.startswith("no-trump"))
    ]
    blocks: list[Block] = [
        ROUGH(count=deals) if deals < ROUGH_UNDER else "",
        Tips(steps, numbered=True),
        TextTable([_("Card kept"), pgettext("points of a hand count", "Points")], rows),
        _("Other cards count nothing.")
        if is_revised
        else _("Other cards count nothing. The joker counts as the turn-up."),
    ]
    results = [
        (_("The bot's margin less the sheet's"), mean(sums["cost"]), Unit.SIGNED),
        (MADE(), rate(sums["made"]), Unit.RATE),
        (_("Bids made by the bot"), rate(sums["bot_made"]), Unit.RATE),
        *(
            (
                _("The sheet's {call}s, against passing", call=CALL_NAMES[call]()),
                mean(sums["call_gain"][call]),
                Unit.SIGNED,
            )
            for call in PREMIUMS
        ),
    ]
    details: list[Block] = [METHOD(), results_table(results)]
    if found := example_of(evidence, "crib"):
        choice = follow_crib(crib, np.array([found.view.hands[LEADER]]), np.array([found.view.trump]))
        example = example_blocks(
            evidence, "crib", EXAMPLE, points=_number(choice.trick_points[0]), safety=choice.safety[0]
        )
        blocks, details = blocks + example.shown, details + example.details
    return Section(CRIB, TITLE(), [*blocks, _price(sums)], [*details, NamedFigure("gain-by-risk")])


def _price(sums: Sums) -> str:
    cost, (made, bot_made) = (
        mean(sums["cost"]),
        (rate_text(rate(sums[each]).value) for each in ("made", "bot_made")),
    )
    return (
        PRICE(cost=points_text(cost.value), made=made, bot_made=bot_made)
        if cost.side_of() > 0
        else _("In these deals the sheet was not clearly worse than the bot's own bids.")
    )


def _large_sheet(sums: Sums) -> list[Block]:
    """Write out the sheet in data of format 1, which has points for every rank and counts risk."""
    limits = [
        RISK_LIMIT(deal=deal(), call=CALL_NAMES[call](), risk=_number(limit))
        for call in (DECLARE, REVEAL)
        for deal, limit in zip((WITH_TRUMP, NO_TRUMP_TITLE), sums["limits"][call], strict=True)
        if limit >= LEAST_RISK
    ]
    terms = {**{RANK_TEXTS[rank]: rank for rank in reversed(range(RANKS))}, _("Void"): RANKS}
    tables = [
        TextTable(
            [title(), *(kind() for kind in KINDS.values())],
            [[label, *map(_number, sums[name][:, term])] for label, term in terms.items()],
        )
        for name, title in LARGE_TABLES.items()
    ]
    return [
        sentences(LARGE_SHEET(zero=_number(sums["zero_risk"])), *limits),
        *tables,
        _price(sums),
    ]


def _number(points: int) -> str:
    return str(points).replace("-", "−")
