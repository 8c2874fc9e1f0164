"""The figures on cards: which to lay, which the bots lay, and what they are worth when dealt."""

from collections.abc import Iterator

from analyzer.common.clustered_means import ClusterSums
from analyzer.common.language import Phrase
from analyzer.common.terms import ALL, JOKER_NAME, MARGIN_EXPLAINED, TRUMP, capitalised
from analyzer.features.report.estimates import (
    SIDE_SUIT,
    SUIT_KINDS,
    TRUMP_SUIT,
    apparent_void_worth,
    cards,
    mean,
    rate,
    void_worth,
)
from analyzer.features.report.experiments.evidence import PLAIN, Evidence
from analyzer.features.report.experiments.lays import rank_trial
from analyzer.features.report.figures.pictures import (
    GAINS_ARE_MARGIN,
    ONLY_DESCRIBES,
    Axis,
    Panel,
    Picture,
    Point,
    bar_picture,
    frame_of,
    grid_picture,
)
from analyzer.game.cards import ACE, KING, RANKS, SUITS
from analyzer.game.names import JOKER_CODE, RANK_CODES, RANK_TEXTS, SUIT_SYMBOLS, TRUMP_CODES
from analyzer.output.card_text import NO_TRUMP_TITLE
from analyzer.output.drawing.canvas import FigureText
from analyzer.output.drawing.readings import Unit

KINDS = {"trump": TRUMP, "side": Phrase("Side suit", "サイド"), "no-trump": NO_TRUMP_TITLE}

LAY_TITLE = Phrase(
    "Which cards cost least to lay?",
    "伏せても損の小さいカードは",
)
LAY_SUBTITLE = Phrase(
    "The best lay that includes the card, against the best lay that does not, on the same hands.",
    "同じ手で、そのカードを伏せる最善の形と、残す最善の形を打ち比べました。",
)
SIDE_CARD, OTHER_LAYS = Phrase("A side card", "サイドのカード"), Phrase("Other choices", "そのほかの選び方")
SHORTER_IS_BETTER = Phrase(
    "Three cards must go, so the smaller the loss, the better the card is to lay.",
    "どれか3枚は伏せるので、損が小さいほど伏せるのに向いています。",
)
OTHER_TRIALS = {
    "lay_a_trump": Phrase("A trump", "切り札"),
    "make_a_void": Phrase("Making a void", "ボイドを作る"),
    "club_over_spades": Phrase("♣♦♦, not ♠♠♠", "♠♠♠より♣♦♦"),
}

RANKS_TITLE = Phrase("Which ranks do the bots lay?", "ボットはどのランクを伏せるか")
RANKS_SUBTITLE = Phrase(
    "The chance that a card dealt becomes a bid card.", "配られたカードがビッドカードになる確率。"
)
SUIT, RANK = Phrase("Suit", "スート"), Phrase("Rank", "ランク")

SUITS_TITLE = Phrase(
    "Which suits are laid, and where do aces and kings win?", "伏せられるスートと、AとKが勝つスート"
)
LAID_HEADING = Phrase("A card dealt is laid", "配られたカードが伏せられる率")
WINS_HEADING = Phrase("A side ace or king wins when led", "リードしたサイドのAやKが勝つ率")

WORTH_TITLE = Phrase("What makes a good hand?", "良い手とはどんな手か")
WORTH_SUBTITLE = Phrase(
    "The mean margin by the twelve cards dealt, in deals with a trump.",
    "切り札のあるラウンドで、配られた12枚ごとに見た平均の得点差。",
)
WORTH_NOTE = Phrase(
    "Each panel ignores the others, and hands with a void tend to have more trumps. Top trumps run unbroken "
    "from the ace.",
    "各項目は別々の集計で、ボイドのある手は切り札も長い傾向があります。トップの切り札は、"
    "Aから切れ目なく続く枚数です。",
)
# Each measure, with the count from which on all hands are put together.
MEASURES = {
    "trump_length": (Phrase("Trumps", "切り札の枚数"), 6),
    "top_trumps": (Phrase("Top trumps", "トップの切り札"), 3),
    "side_aces": (Phrase("Side aces", "サイドのA"), 3),
    "voids": (Phrase("Side voids", "サイドのボイド"), 1),
}

VOID_TITLE = Phrase("Is a void worth anything in itself?", "ボイドそのものに価値はあるか")
VOID_SUBTITLE = Phrase(
    "Hands dealt a side void, against hands without one.", "サイドにボイドのある手と、ない手の差。"
)
ALL_HANDS = Phrase("Ignoring the number of trumps", "切り札の枚数を無視すると")
SAME_TRUMPS = Phrase("Among hands with the same number of trumps", "切り札の枚数が同じ手どうしでは")

TRUMPS_TITLE = Phrase("What is each trump worth?", "切り札1枚の価値")
TRUMPS_SUBTITLE = Phrase(
    "The mean margin of hands that were dealt it.", "そのカードを配られた手の、平均の得点差。"
)
JOKER_NOTE = Phrase(
    "The joker stands for the turn-up, so it is a trump of any rank but the 9.",
    "ジョーカーはめくり札の代わりなので、9以外のいずれかの切り札になります。",
)


def _rank_label(code: str) -> str:
    return capitalised(JOKER_NAME()) if code == JOKER_CODE else RANK_TEXTS[RANK_CODES.index(code)]


def what_to_lay(evidence: Evidence) -> Picture:
    lays = evidence["lays"]
    points = [
        Point(RANK_CODES[rank], mean(lays[rank_trial(rank)]), panel="side") for rank in reversed(range(RANKS))
    ]
    points += [Point(name, mean(lays[name]), panel="other") for name in OTHER_TRIALS]
    panels = {
        "side": Panel(Unit.SIGNED, SIDE_CARD(), _rank_label),
        "other": Panel(Unit.SIGNED, OTHER_LAYS(), lambda name: OTHER_TRIALS[name]()),
    }
    return bar_picture(
        FigureText(LAY_TITLE(), LAY_SUBTITLE(), [SHORTER_IS_BETTER(), GAINS_ARE_MARGIN()]), points, panels
    )


def laid_by_rank(evidence: Evidence) -> Picture:
    laid = {
        (code, RANK_CODES[rank]): rate(cards(evidence[PLAIN]["laid"], kinds=[kind], ranks=[rank]))
        for kind, code in zip(SUIT_KINDS, KINDS, strict=True)
        for rank in range(RANKS)
    }
    picture = grid_picture(
        FigureText(RANKS_TITLE(), RANKS_SUBTITLE(), [ONLY_DESCRIBES()]),
        [Point(rank, reading, series=kind) for (kind, rank), reading in laid.items()],
        Axis(SUIT(), {code: name() for code, name in KINDS.items()}),
        Axis(RANK(), {code: _rank_label(code) for code in RANK_CODES}),
        Unit.RATE,
    )
    # The released table has the kind of suit under "panel".
    return picture._replace(
        frame=frame_of(Point(rank, each, panel=kind) for (kind, rank), each in laid.items())
    )


def laid_by_suit(evidence: Evidence) -> Picture:
    plain, points = evidence[PLAIN], []
    for suit in range(SUITS):
        tops = cards(plain["lead_wins"], kinds=[SIDE_SUIT], suits=[suit], ranks=[ACE, KING])
        points.append(Point(TRUMP_CODES[suit], rate(cards(plain["laid"], suits=[suit])), panel="laid"))
        points.append(Point(TRUMP_CODES[suit], rate(tops), panel="wins"))
    panels = {
        name: Panel(Unit.RATE, heading(), lambda code: SUIT_SYMBOLS[TRUMP_CODES.index(code)])
        for name, heading in (("laid", LAID_HEADING), ("wins", WINS_HEADING))
    }
    return bar_picture(FigureText(SUITS_TITLE(), notes=[ONLY_DESCRIBES()]), points, panels)


def hand_worth(evidence: Evidence) -> Picture:
    points = [
        point
        for name, (_, last) in MEASURES.items()
        for point in _by_count(name, evidence[PLAIN][name], last)
    ]
    panels = {name: Panel(Unit.SIGNED, words()) for name, (words, _) in MEASURES.items()}
    return bar_picture(
        FigureText(WORTH_TITLE(), WORTH_SUBTITLE(), [WORTH_NOTE(), MARGIN_EXPLAINED()]), points, panels
    )


def _by_count(name: str, margin: ClusterSums, last: int) -> Iterator[Point]:
    yield from (Point(str(count), mean(margin[count]), panel=name) for count in range(last))
    yield Point(f"{last}+", mean(margin[last:]), panel=name)


def void_by_trumps(evidence: Evidence) -> Picture:
    points = [Point(trumps, worth, panel="trumps") for trumps, worth in void_worth(evidence[PLAIN]).items()]
    points.append(Point("all", apparent_void_worth(evidence[PLAIN]), panel="all"))
    panels = {
        "all": Panel(Unit.SIGNED, ALL_HANDS(), lambda _: ALL()),
        "trumps": Panel(Unit.SIGNED, SAME_TRUMPS()),
    }
    text = FigureText(VOID_TITLE(), VOID_SUBTITLE(), [GAINS_ARE_MARGIN()])
    return bar_picture(text, points, panels)


def trump_worth(evidence: Evidence) -> Picture:
    plain = evidence[PLAIN]
    points = [
        Point(RANK_CODES[rank], mean(cards(plain["card_margin"], kinds=[TRUMP_SUIT], ranks=[rank])))
        for rank in range(RANKS)
    ]
    points.append(Point(JOKER_CODE, mean(plain["joker_margin"])))
    text = FigureText(TRUMPS_TITLE(), TRUMPS_SUBTITLE(), [JOKER_NOTE(), MARGIN_EXPLAINED()])
    return bar_picture(text, points, Panel(Unit.SIGNED, label=_rank_label))
