"""The figures on the table as a whole: bids, seats, scores and the length of a match."""

from analyzer.analysis.matches.organiser import FOUR_IN_FIVE, deals_needed
from analyzer.bots.registry import DEFAULT_BOT
from analyzer.common.language import Phrase
from analyzer.common.statistics import THIN
from analyzer.common.terms import BID, MADE, MARGIN, MARGIN_EXPLAINED, POINTS, SEAT_NAMES, capitalised
from analyzer.features.report import estimates
from analyzer.features.report.estimates import tallies_of
from analyzer.features.report.experiments.calls import BASELINE
from analyzer.features.report.experiments.evidence import PLAIN, Evidence
from analyzer.features.report.figures.pictures import ALONE, Panel, Picture, Point, bar_picture, line_picture
from analyzer.features.report.wording import odds_of, rate_text, sentences
from analyzer.game.cards import BIDS, TRICKS
from analyzer.game.scoring import BONUS_STEP, MOST_POINTS
from analyzer.game.seats import SEATS
from analyzer.output.drawing.canvas import FigureText
from analyzer.output.drawing.credits import plain_bot_name
from analyzer.output.drawing.readings import Reading, Unit

TOTALS_SHOWN = range(3, 16)  # the first and the last stand for all beyond them
FEW_PERFECT_SCORES = 30  # with fewer, the odds may be out by more than a third

BIDS_TITLE = Phrase("How often do the bots choose each bid?", "ボットはどのビッドをよく選ぶか")

TOTAL_TITLE = Phrase("Do the three bids add up to nine?", "3人のビッドの合計は9になるか")
TOTALS = Phrase(
    "Only then can all three be made. That is {nine} of deals; {over} are over, and {under} under.",
    "全員が成功できるのは合計9のときだけで、全体の{nine}です。10以上は{over}、8以下は{under}。",
)
TOTAL = Phrase("Total of the bids", "ビッドの合計")

SEAT_TITLE = Phrase("Does your seat matter?", "席による有利・不利")
SEAT_SUBTITLE = Phrase(
    "Seat 1 calls first and leads. Seat 3 deals.",
    "席1が最初に宣言し、最初にリードします。席3がディーラーです。",
)

SCORES_TITLE = Phrase("What does a hand score?", "1ラウンドで何点取れるか")
PERFECT = Phrase(
    "The perfect 99 comes up about once in {odds:,} deals.",
    "満点の99点が出るのは、およそ{odds:,}ラウンドに1回です。",
)
SELDOM_PERFECT = Phrase(
    "The perfect 99 came up {count} {count:time|times} in {deals:,} deals, so it is about once in {least:,} "
    "to {most:,}.",
    "満点の99点は{deals:,}ラウンドで{count}回。およそ{least:,}〜{most:,}ラウンドに1回の計算です。",
)
NEVER_PERFECT = Phrase(
    "Nobody scored the perfect 99 in {deals:,} {deals:deal|deals}.",
    "満点の99点は、{deals:,}ラウンドで一度も出ませんでした。",
)
NINE_OVERLOOKED = Phrase(
    "This bot overlooks the rare hands that could bid 9, so a person will score 99 more often.",
    "このボットはビッド9ができるまれな手を見逃すため、人が打てば99点はもっと出ます。",
)

LENGTH_TITLE = Phrase("How long until the better player wins?", "何ラウンドあれば強いほうが勝つか")
LENGTH_AXIS = Phrase("Deals in the match", "マッチのラウンド数")
WINS_AXIS = Phrase("Matches won by the better player", "強いほうの勝率")
NEEDS = Phrase(
    "Against two {others} bots, the {better} bot needs {deals} {deals:deal|deals} to win four matches in "
    "five.",
    "{better}ボットが{others}ボット2人に5回中4回勝つには、{deals}ラウンド必要です。",
)
NEEDS_MORE = Phrase(
    "Even over {longest} deals, the {better} bot did not win four matches in five against two {others} bots.",
    "{longest}ラウンドのマッチでも、{better}ボットは{others}ボット2人に5回中4回は勝てませんでした。",
)
NEEDS_UNKNOWN = Phrase(
    "Too few matches were played to say how many deals the better player needs.",
    "マッチの回数が少なく、強いほうが勝つのに必要なラウンド数はわかりません。",
)


def bids(evidence: Evidence) -> Picture:
    points = [Point(bid, estimates.bid_share(tallies_of(evidence), bid)) for bid in range(BIDS)]
    return bar_picture(FigureText(BIDS_TITLE()), points, Panel(Unit.RATE, BID()), by_bid=True)


def bid_totals(evidence: Evidence) -> Picture:
    totals, first, last = evidence[PLAIN]["totals"], TOTALS_SHOWN[0], TOTALS_SHOWN[-1]

    def share(start: int, end: int | None) -> Reading:
        return estimates.share(totals[start:end].sum(), totals.sum())

    points = [
        Point(f"≤{first}", share(0, first + 1)),
        *(Point(str(total), share(total, total + 1)) for total in TOTALS_SHOWN[1:-1]),
        Point(f"≥{last}", share(last, None)),
    ]
    spans = {"nine": (TRICKS, TRICKS + 1), "over": (TRICKS + 1, None), "under": (0, TRICKS)}
    subtitle = TOTALS(**{name: rate_text(share(*span).value) for name, span in spans.items()})
    return bar_picture(FigureText(TOTAL_TITLE(), subtitle), points, Panel(Unit.RATE, TOTAL()))


def seats(evidence: Evidence) -> Picture:
    measures = {"margin": estimates.seat_margin, "made": estimates.seat_made}
    points = [
        Point(seat + 1, read(tallies_of(evidence), seat), panel=name)
        for name, read in measures.items()
        for seat in range(SEATS)
    ]
    panels = {
        "margin": Panel(Unit.SIGNED, MARGIN(), _seat_label),
        "made": Panel(Unit.RATE, MADE(), _seat_label),
    }
    return bar_picture(FigureText(SEAT_TITLE(), SEAT_SUBTITLE(), [MARGIN_EXPLAINED()]), points, panels)


def _seat_label(number: int) -> str:
    return capitalised(SEAT_NAMES[number - 1]())


def perfect_text(evidence: Evidence) -> str:
    """Say how often a 99 comes up. Data without a count of hopeless hands is from a bot that missed them."""
    tallies = tallies_of(evidence)
    count, chance = estimates.perfect_scores(tallies)
    if count >= FEW_PERFECT_SCORES:
        return PERFECT(odds=odds_of(chance.value))
    if count:
        return SELDOM_PERFECT(
            count=count, deals=chance.hands, least=odds_of(chance.high), most=odds_of(chance.low)
        )
    overlooks = tallies.hopeless_count is None and DEFAULT_BOT in evidence.plan.bots
    return sentences(NEVER_PERFECT(deals=chance.hands), NINE_OVERLOOKED() * overlooks)


def scores(evidence: Evidence) -> Picture:
    points = [
        Point(least, estimates.score_share(tallies_of(evidence), least, least + BONUS_STEP - 1))
        for least in range(0, MOST_POINTS, BONUS_STEP)
    ]
    panel = Panel(Unit.RATE, POINTS(), lambda least: f"{least}–{least + BONUS_STEP - 1}")
    return bar_picture(FigureText(SCORES_TITLE(), perfect_text(evidence)), points, panel)


def deals_needed_text(evidence: Evidence) -> str:
    needed = deals_needed(evidence["better-player"]["leads"])
    players = {"better": plain_bot_name(DEFAULT_BOT), "others": plain_bot_name(BASELINE)}
    if needed.matches < THIN:
        return NEEDS_UNKNOWN()
    return (
        NEEDS(deals=needed.deals, **players)
        if needed.deals
        else NEEDS_MORE(longest=needed.longest, **players)
    )


def match_length(evidence: Evidence) -> Picture:
    leads = evidence["better-player"]["leads"]
    picture = line_picture(
        FigureText(LENGTH_TITLE(), deals_needed_text(evidence)),
        [Point(place + 1, estimates.rate(leads[place])) for place in range(len(leads.size))],
        {ALONE: ALONE},
        Unit.RATE,
        x_name=LENGTH_AXIS(),
        y_name=WINS_AXIS(),
        reference=FOUR_IN_FIVE,
    )
    return picture._replace(bots=[DEFAULT_BOT, BASELINE])
