"""The figures on the table as a whole: bids, seats, scores, the length of a match, and the revised rules."""

from functools import partial

from analyzer.bots.provenance import plain_bot_name
from analyzer.bots.registry import DEFAULT_BOT
from analyzer.common.language import Phrase, _
from analyzer.common.statistics import THIN
from analyzer.common.terms import BID, MADE, MARGIN, MARGIN_EXPLAINED, POINTS, SEAT_NAMES, capitalised
from analyzer.drawing.canvas import FigureText
from analyzer.drawing.readings import Reading, Unit
from analyzer.game.cards import BIDS, TRICKS
from analyzer.game.names import trump_code
from analyzer.game.rules_writing import rules_line
from analyzer.game.scoring import CLASSIC_SCORING, most_points
from analyzer.game.seats import SEATS
from analyzer.study.comparison.comparison import ANY_TRUMP
from analyzer.study.comparison.figure import comparison_figure, figure_text
from analyzer.study.matches.luck_and_skill import FOUR_IN_FIVE, deals_needed
from analyzer.study.report import estimates
from analyzer.study.report.experiments.calls import BASELINE
from analyzer.study.report.experiments.evidence import PLAIN, Evidence
from analyzer.study.report.experiments.variants import variants_of
from analyzer.study.report.figures.pictures import (
    ALONE,
    Panel,
    Picture,
    Point,
    bar_picture,
    frame_of,
    line_picture,
)
from analyzer.study.report.wording import odds_of, rate_text, sentences
from analyzer.study.trials.measuring import rate, share

TOTALS_SHOWN = range(3, 16)  # the first and the last stand for all beyond them
SCORE_BANDS = 10
FEW_PERFECT_SCORES = 30  # with fewer, the odds may be out by more than a third


TOTALS = Phrase(
    "Only then can all three be made. That is {nine} of deals; {over} are over, and {under} under."
)


SELDOM_PERFECT = Phrase(
    "The perfect 99 came up {count} time in {deals:,} deals, so it is about once in {least:,} to {most:,}.",
    "The perfect 99 came up {count} times in {deals:,} deals, so it is about once in {least:,} to {most:,}.",
)
NEVER_PERFECT = Phrase(
    "Nobody scored the perfect 99 in {count:,} deal.", "Nobody scored the perfect 99 in {count:,} deals."
)

NEEDS = Phrase(
    "Against two {others} bots, the {better} bot needs {count} deal to win four matches in five.",
    "Against two {others} bots, the {better} bot needs {count} deals to win four matches in five.",
)
NEEDS_MORE = Phrase(
    "Even over {longest} deals, the {better} bot did not win four matches in five against two {others} bots."
)


def bids(evidence: Evidence) -> Picture:
    points = [Point(bid, estimates.bid_share(evidence.tallies, bid)) for bid in range(BIDS)]
    return bar_picture(
        FigureText(_("How often do the bots choose each bid?")), points, Panel(Unit.RATE, BID()), by_bid=True
    )


def bid_totals(evidence: Evidence) -> Picture:
    totals, first, last = evidence[PLAIN]["totals"], TOTALS_SHOWN[0], TOTALS_SHOWN[-1]

    def share_between(start: int, end: int | None) -> Reading:
        return share(totals[start:end].sum(), totals.sum())

    points = [
        Point(f"≤{first}", share_between(0, first + 1)),
        *(Point(str(total), share_between(total, total + 1)) for total in TOTALS_SHOWN[1:-1]),
        Point(f"≥{last}", share_between(last, None)),
    ]
    spans = {"nine": (TRICKS, TRICKS + 1), "over": (TRICKS + 1, None), "under": (0, TRICKS)}
    subtitle = TOTALS(**{name: rate_text(share_between(*span).value) for name, span in spans.items()})
    return bar_picture(
        FigureText(_("Do the three bids add up to nine?"), subtitle),
        points,
        Panel(Unit.RATE, _("Total of the bids")),
    )


def seats(evidence: Evidence) -> Picture:
    measures = {"margin": estimates.seat_margin, "made": estimates.seat_made}
    points = [
        Point(seat + 1, read(evidence.tallies, seat), panel=name)
        for name, read in measures.items()
        for seat in range(SEATS)
    ]
    panels = {
        "margin": Panel(Unit.SIGNED, MARGIN(), _seat_label),
        "made": Panel(Unit.RATE, MADE(), _seat_label),
    }
    return bar_picture(
        FigureText(
            _("Does your seat matter?"),
            _("Seat 1 calls first and leads. Seat 3 deals."),
            [MARGIN_EXPLAINED()],
        ),
        points,
        panels,
    )


def _seat_label(number: int) -> str:
    return capitalised(SEAT_NAMES[number - 1]())


def perfect_text(evidence: Evidence) -> str:
    """Say how often a 99 comes up. Data without a count of hopeless hands is from a bot that missed them."""
    if evidence.plan.rules.scoring != CLASSIC_SCORING:
        return ""
    tallies = evidence.tallies
    count, chance = estimates.perfect_scores(tallies)
    if count >= FEW_PERFECT_SCORES:
        return _("The perfect 99 comes up about once in {odds:,} deals.", odds=odds_of(chance.value))
    if count:
        return SELDOM_PERFECT(
            count=count, deals=chance.hands, least=odds_of(chance.high), most=odds_of(chance.low)
        )
    overlooks = tallies.hopeless_count is None and DEFAULT_BOT in evidence.plan.bots
    return sentences(
        NEVER_PERFECT(count=chance.hands),
        _("This bot overlooks the rare hands that could bid 9, so a person will score 99 more often.")
        if overlooks
        else "",
    )


def scores(evidence: Evidence) -> Picture:
    most = most_points(evidence.plan.rules.scoring)
    width = most // SCORE_BANDS + 1
    points = [
        Point(least, estimates.score_share(evidence.tallies, least, least + width - 1))
        for least in range(0, most + 1, width)
    ]
    panel = Panel(
        Unit.RATE, POINTS(), lambda least: f"{least}–{least + width - 1}" if width > 1 else str(least)
    )
    return bar_picture(FigureText(_("What does a hand score?"), perfect_text(evidence)), points, panel)


def deals_needed_text(evidence: Evidence) -> str:
    needed = deals_needed(evidence["better-player"]["leads"])
    players = {"better": plain_bot_name(DEFAULT_BOT), "others": plain_bot_name(BASELINE)}
    if needed.matches < THIN:
        return _("Too few matches were played to say how many deals the better player needs.")
    if needed.deals:
        return NEEDS(count=needed.deals, **players)
    return NEEDS_MORE(longest=needed.longest, **players)


def match_length(evidence: Evidence) -> Picture:
    leads = evidence["better-player"]["leads"]
    picture = line_picture(
        FigureText(_("How long until the better player wins?"), deals_needed_text(evidence)),
        [Point(place + 1, rate(leads[place])) for place in range(len(leads.size))],
        {ALONE: ALONE},
        Unit.RATE,
        x_name=_("Deals in the match"),
        y_name=_("Matches won by the better player"),
        reference=FOUR_IN_FIVE,
    )
    return picture._replace(bots=[DEFAULT_BOT, BASELINE])


def classic_and_revised(evidence: Evidence) -> Picture:
    comparison = variants_of(evidence)
    points = [
        Point("all" if row.trump == ANY_TRUMP else trump_code(row.trump), reading, series, row.measure)
        for row in comparison.rows
        for series, reading in (("classic", row.a), ("revised", row.b), ("change", row.change))
    ]
    text = figure_text(comparison, evidence.plan.version)
    frame = frame_of(points)
    frame["rules"] = frame["series"].map({rules.base: rules_line(rules) for rules in comparison.sides})
    return Picture(text, frame, partial(comparison_figure, comparison))
