"""The figures on cards: which are laid away, and what they are worth."""

from collections.abc import Iterator

from matplotlib.axes import Axes

from analyzer.common.clustered_means import ClusterSums
from analyzer.common.language import Phrase
from analyzer.common.terms import JOKER_NAME, MARGIN_EXPLAINED, TRUMP
from analyzer.features.report.experiments.card_estimates import cards
from analyzer.features.report.experiments.crib import SIDE_SUIT, TRUMP_SUIT
from analyzer.features.report.experiments.estimates import mean, rate
from analyzer.features.report.experiments.evidence import Evidence
from analyzer.features.report.experiments.runner import PLAIN
from analyzer.features.report.experiments.verdicts import Unit
from analyzer.features.report.figures.panels import Panel, Point, bars, plot
from analyzer.features.report.figures.pictures import Picture
from analyzer.game.cards import ACE, DEALT, KING, LAID, RANKS, SUITS
from analyzer.game.names import JOKER_CODE, RANK_CODES, RANK_TEXTS, SUIT_SYMBOLS, TRUMP_CODES
from analyzer.output.card_text import NO_TRUMP_TITLE
from analyzer.output.drawing import style
from analyzer.output.drawing.plots import mark_suits

KIND_CODES = ("trump", "side", "no-trump")
KIND_NAMES = (TRUMP, Phrase("Side suit", "サイド"), NO_TRUMP_TITLE)

RANKS_TITLE = Phrase("Which ranks get laid away?", "どのランクのカードが伏せられるか")
RANKS_SUBTITLE = Phrase(
    "The chance that a card dealt becomes a bid card. The dashed line is three cards in twelve.",
    "配られたカードがビッドカードになる確率。破線は、12枚中3枚にあたる25%です。",
)
LAID_AXIS = Phrase("Laid away", "伏せられる率")

SUITS_TITLE = Phrase(
    "Which suits are laid away, and where do aces and kings win?",
    "どのスートが伏せられ、どのスートのAとKが勝つか",
)
SUITS_SUBTITLE = Phrase(
    "The suits are in the order of their bid values: ♦ 0, ♠ 1, ♥ 2, ♣ 3.",
    "スートはビッドの値の順です（♦0、♠1、♥2、♣3）。",
)
LAID_HEADING = Phrase("A card dealt is laid away", "配られたカードが伏せられる率")
WINS_HEADING = Phrase("A led side ace or king wins", "リードしたサイドのA・Kが勝つ率")

WORTH_TITLE = Phrase(
    "What are trump length, top cards and voids worth?",
    "切り札の枚数、トップカード、ボイドの価値はどれほどか",
)
WORTH_SUBTITLE = Phrase(
    "The mean margin of hands by the twelve cards dealt, in deals with a trump.",
    "切り札のあるラウンドで、配られた12枚の内容ごとに見た平均得点差。",
)
WORTH_NOTE = Phrase(
    "Top trumps run unbroken from the ace: A K J counts two. Voids are in side suits.",
    "トップの切り札は、Aから切れ目なく続く枚数です（A・K・J なら2枚）。ボイドはサイドのスートのものです。",
)
MEAN_MARGIN = Phrase("Mean margin", "平均得点差")
# Each with the count from which on all are put together.
MEASURES = {
    "trump_length": (Phrase("Trumps", "切り札の枚数"), 6),
    "top_trumps": (Phrase("Top trumps", "トップの切り札"), 3),
    "side_aces": (Phrase("Side aces", "サイドのA"), 3),
    "voids": (Phrase("Voids", "ボイド"), 1),
}

TRUMPS_TITLE = Phrase(
    "What is each trump worth, and the joker?", "切り札の各ランクとジョーカーの価値はどれほどか"
)
TRUMPS_SUBTITLE = Phrase(
    "The mean margin of hands that were dealt the card, in deals with a trump. The joker stands for the "
    "turn-up, so it is a trump of any rank but the 9.",
    "切り札のあるラウンドで、そのカードを配られた手札の平均得点差。"
    "ジョーカーはめくり札の代わりなので、9以外のいずれかの切り札になります。",
)


def _rank_label(code: str) -> str:
    return JOKER_NAME().capitalize() if code == JOKER_CODE else RANK_TEXTS[RANK_CODES.index(code)]


def laid_by_rank(evidence: Evidence) -> Picture:
    points = [
        Point(RANK_CODES[rank], rate(cards(evidence[PLAIN]["laid"], kinds=[kind], ranks=[rank])), panel=code)
        for kind, code in enumerate(KIND_CODES)
        for rank in range(RANKS)
    ]
    panel = Panel(
        bars, Unit.RATE, LAID_AXIS(), label=_rank_label, places=0, bare=True, finish=_mark_even_share
    )
    panels = {code: panel._replace(heading=name()) for code, name in zip(KIND_CODES, KIND_NAMES, strict=True)}
    return plot(RANKS_TITLE(), RANKS_SUBTITLE(), points, panels, shared=True)


def _mark_even_share(axes: Axes) -> None:
    axes.axhline(LAID / DEALT, color=style.MUTED, linewidth=0.9, linestyle="--", zorder=0.9)


def laid_by_suit(evidence: Evidence) -> Picture:
    plain, points = evidence[PLAIN], []
    for suit in range(SUITS):
        tops = cards(plain["lead_wins"], kinds=[SIDE_SUIT], suits=[suit], ranks=[ACE, KING])
        points.append(Point(TRUMP_CODES[suit], rate(cards(plain["laid"], suits=[suit])), panel="laid"))
        points.append(Point(TRUMP_CODES[suit], rate(tops), panel="wins"))
    panel = Panel(
        bars, Unit.RATE, "", label=lambda code: SUIT_SYMBOLS[TRUMP_CODES.index(code)], finish=_mark_suits
    )
    panels = {"laid": panel._replace(heading=LAID_HEADING()), "wins": panel._replace(heading=WINS_HEADING())}
    return plot(SUITS_TITLE(), SUITS_SUBTITLE(), points, panels)


def _mark_suits(axes: Axes) -> None:
    mark_suits(axes.get_xticklabels())


def hand_worth(evidence: Evidence) -> Picture:
    points = [
        point
        for name, (_, last) in MEASURES.items()
        for point in _by_count(name, evidence[PLAIN][name], last)
    ]
    panels = {name: Panel(bars, Unit.MARGIN, MEAN_MARGIN(), words()) for name, (words, _) in MEASURES.items()}
    notes = [WORTH_NOTE(), MARGIN_EXPLAINED()]
    return plot(WORTH_TITLE(), WORTH_SUBTITLE(), points, panels, notes=notes, shared=True)


def _by_count(name: str, margin: ClusterSums, last: int) -> Iterator[Point]:
    yield from (Point(str(count), mean(margin[count]), panel=name) for count in range(last))
    yield Point(f"{last}+", mean(margin[last:]), panel=name)


def trump_worth(evidence: Evidence) -> Picture:
    plain = evidence[PLAIN]
    points = [
        Point(RANK_CODES[rank], mean(cards(plain["card_margin"], kinds=[TRUMP_SUIT], ranks=[rank])))
        for rank in range(RANKS)
    ]
    points.append(Point(JOKER_CODE, mean(plain["joker_margin"])))
    panel = Panel(bars, Unit.MARGIN, MEAN_MARGIN(), label=_rank_label)
    return plot(TRUMPS_TITLE(), TRUMPS_SUBTITLE(), points, panel, notes=[MARGIN_EXPLAINED()])
