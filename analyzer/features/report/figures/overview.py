"""The figures on the table as a whole: bids, seats, scores and the length of a match."""

from functools import partial

from matplotlib.axes import Axes

from analyzer.analysis.matches.organiser import FOUR_IN_FIVE, deals_needed
from analyzer.bots.registry import DEFAULT_BOT
from analyzer.common.language import Phrase
from analyzer.common.statistics import THIN
from analyzer.common.terms import (
    MADE,
    MARGIN,
    MARGIN_EXPLAINED,
    POINTS,
    SEAT_NAMES,
    SEAT_PLACES,
    comma_separated,
)
from analyzer.features.report.experiments import estimates
from analyzer.features.report.experiments.calls import BASELINE
from analyzer.features.report.experiments.estimates import Reading, tallies_of
from analyzer.features.report.experiments.evidence import Evidence
from analyzer.features.report.experiments.runner import PLAIN
from analyzer.features.report.experiments.verdicts import Unit
from analyzer.features.report.figures.high_bids import perfect_score_notes
from analyzer.features.report.figures.panels import Panel, Point, bars, lines, plot
from analyzer.features.report.figures.pictures import Picture
from analyzer.features.report.wording import rate_text, sentences
from analyzer.game.cards import BIDS, TRICKS
from analyzer.game.scoring import BONUS_STEP, MOST_POINTS
from analyzer.game.seats import SEATS
from analyzer.output.drawing import style
from analyzer.output.drawing.success_maps import BID_AXIS

TOTALS_SHOWN = range(3, 16)  # the first and the last stand for all beyond them

BIDS_TITLE = Phrase("How often is each bid chosen?", "どのビッドがよく選ばれるか")
COMMONEST = Phrase(
    "The commonest bid is {bid}, on {share} of hands.", "最も多いビッドは {bid} で、{share}です。"
)
OF_HANDS = Phrase("Share of hands", "手札の割合")

TOTAL_TITLE = Phrase("Do the three bids add up to nine?", "3人のビッドの合計は9になるか")
TOTALS = Phrase(
    "Only then can all three be made. The total is nine in {nine} of deals, over in {over}, and under in "
    "{under}.",
    "全員が成功できるのは合計が9のときだけです。ちょうど9は {nine}、10以上は {over}、8以下は {under}です。",
)
TOTAL_AXIS = Phrase("Total of the three bids", "3人のビッドの合計")
OF_DEALS = Phrase("Share of deals", "ラウンドの割合")

SEAT_TITLE = Phrase("Does your seat matter?", "席によって有利・不利はあるか")
SEAT_SUBTITLE = Phrase(
    "All hands. Seat 1 calls first, and leads to the first trick.",
    "すべての手札。席1が最初に宣言し、最初のトリックをリードします。",
)

SCORES_TITLE = Phrase(
    "What does a hand score, and how rare is 99?", "1ラウンドで何点取れるか。99点はどれほど珍しいか"
)
PERFECT = Phrase(
    "The perfect 99 was scored {count:,} times: once in {odds:,} deals ({least:,} to {most:,}).",
    "満点の99点は {count:,} 回出ました。{odds:,} ラウンドに1回（{least:,}〜{most:,}）の割合です。",
)
NEVER_PERFECT = Phrase(
    "Nobody scored the perfect 99 in {deals:,} deals, so at this table it is rarer than about one deal in "
    "{least:,}.",
    "満点の99点は {deals:,} ラウンドで一度も出ませんでした。この卓では約 {least:,} ラウンドに1回未満です。",
)

LENGTH_TITLE = Phrase("How long until the better player wins?", "何ラウンドあれば、強いほうが勝つか")
LENGTH_AXIS = Phrase("Deals in the match", "マッチのラウンド数")
WINS_AXIS = Phrase("Matches won by the better player", "強いほうの勝率")
NEEDS = Phrase(
    "It takes {deals} deals ({low} to {high}) for the {better} bot to win four matches in five against two "
    "of {others}.",
    "{better} が {others} 2人に5回中4回勝つには、{deals} ラウンド（{low}〜{high}）が必要です。",
)
NEEDS_MORE = Phrase(
    "Even over {longest} deals, {better} did not win four matches in five against two of {others}.",
    "{longest} ラウンドのマッチでも、{better} は {others} 2人に5回中4回は勝てませんでした。",
)
NEEDS_UNKNOWN = Phrase(
    "With only {matches} matches of {better} against two of {others}, we cannot tell how many deals it "
    "needs to win four in five.",
    "{better} 対 {others} 2人のマッチが {matches} 回だけでは、"
    "5回中4回勝つのに必要なラウンド数はわかりません。",
)
OVER = Phrase("over {longest}", "{longest} 超")


def bids(evidence: Evidence) -> Picture:
    tallies = tallies_of(evidence)
    shares, commonest = (
        [estimates.bid_share(tallies, bid) for bid in range(BIDS)],
        estimates.commonest_bid(tallies),
    )
    points = [Point(bid, share) for bid, share in enumerate(shares)]
    subtitle = COMMONEST(bid=commonest, share=rate_text(shares[commonest]))
    return plot(BIDS_TITLE(), subtitle, points, Panel(bars, Unit.RATE, OF_HANDS(), BID_AXIS()))


def bid_totals(evidence: Evidence) -> Picture:
    totals, first, last = evidence[PLAIN]["totals"], TOTALS_SHOWN[0], TOTALS_SHOWN[-1]

    def share(start: int, end: int | None) -> Reading:
        return estimates.share(totals[start:end].sum(), totals.sum())

    points = [
        Point(f"≤{first}", share(0, first + 1)),
        *(Point(str(total), share(total, total + 1)) for total in TOTALS_SHOWN[1:-1]),
        Point(f"≥{last}", share(last, None)),
    ]
    nine, over, under = map(rate_text, (share(TRICKS, TRICKS + 1), share(TRICKS + 1, None), share(0, TRICKS)))
    subtitle = TOTALS(nine=nine, over=over, under=under)
    return plot(TOTAL_TITLE(), subtitle, points, Panel(bars, Unit.RATE, OF_DEALS(), TOTAL_AXIS()))


def seats(evidence: Evidence) -> Picture:
    measures = {"margin": estimates.seat_margin, "made": estimates.seat_made}
    points = [
        Point(seat + 1, read(tallies_of(evidence), seat), panel=name)
        for name, read in measures.items()
        for seat in range(SEATS)
    ]
    panels = {
        "margin": Panel(bars, Unit.MARGIN, MARGIN(), label=_seat_label, places=2),
        "made": Panel(bars, Unit.RATE, MADE(), label=_seat_label),
    }
    return plot(SEAT_TITLE(), SEAT_SUBTITLE(), points, panels, notes=[MARGIN_EXPLAINED()])


def _seat_label(number: int) -> str:
    place = SEAT_PLACES[number - 1]().replace(" ", "\n").replace("の", "の\n")
    return f"{SEAT_NAMES[number - 1]().capitalize()}\n{place}"


def perfect_text(evidence: Evidence) -> str:
    count, chance = estimates.perfect_scores(tallies_of(evidence))
    if not count:
        return NEVER_PERFECT(deals=chance.hands, least=_odds(chance.high))
    return PERFECT(count=count, odds=_odds(chance.value), least=_odds(chance.high), most=_odds(chance.low))


def _odds(chance: float) -> int:
    return round(float(f"{1 / chance:.3g}"))


def scores(evidence: Evidence) -> Picture:
    points = [
        Point(least, estimates.score_share(tallies_of(evidence), least, least + BONUS_STEP - 1))
        for least in range(0, MOST_POINTS, BONUS_STEP)
    ]
    panel = Panel(bars, Unit.RATE, OF_HANDS(), POINTS(), lambda least: f"{least}–{least + BONUS_STEP - 1}")
    return plot(
        SCORES_TITLE(), sentences(perfect_text(evidence), *perfect_score_notes(evidence)), points, panel
    )


def deals_needed_text(evidence: Evidence) -> str:
    needed = deals_needed(evidence["better-player"]["leads"])
    players = {"better": DEFAULT_BOT, "others": BASELINE}
    if needed.matches < THIN:
        return NEEDS_UNKNOWN(matches=needed.matches, **players)
    if needed.deals is None:
        return NEEDS_MORE(longest=needed.longest, **players)
    return NEEDS(
        deals=needed.deals, low=needed.low, high=needed.high or OVER(longest=needed.longest), **players
    )


def match_length(evidence: Evidence) -> Picture:
    leads = evidence["better-player"]["leads"]
    points = [Point(place + 1, estimates.rate(leads[place])) for place in range(len(leads.size))]
    panel = Panel(partial(lines, marked=False), Unit.RATE, WINS_AXIS(), LENGTH_AXIS(), finish=_mark_target)
    picture = plot(LENGTH_TITLE(), deals_needed_text(evidence), points, panel)
    return picture._replace(bots=comma_separated([DEFAULT_BOT, BASELINE]))


def _mark_target(axes: Axes) -> None:
    axes.axhline(FOUR_IN_FIVE, color=style.MUTED, linewidth=0.9, linestyle="--")
    axes.set(xlim=(0, None), ylim=(0, 1.02))
