"""The figures on cards: which to lay, which the bots lay, and what they are worth when dealt."""

from collections.abc import Iterator

from analyzer.common.clustered_means import ClusterSums
from analyzer.common.language import Phrase, _
from analyzer.common.terms import ALL, JOKER_NAME, MARGIN_EXPLAINED, TRUMP, capitalised
from analyzer.drawing.canvas import FigureText
from analyzer.drawing.readings import Unit
from analyzer.game.cards import ACE, KING, RANKS, SUITS
from analyzer.game.names import JOKER_CODE, RANK_CODES, RANK_TEXTS, SUIT_SYMBOLS, TRUMP_CODES
from analyzer.game.rules import CLASSIC
from analyzer.game.wording import NO_TRUMP_TITLE
from analyzer.study.report.estimates import (
    SIDE_SUIT,
    SUIT_KINDS,
    TRUMP_SUIT,
    apparent_void_worth,
    sums_of_cards,
    void_worth,
)
from analyzer.study.report.experiments.evidence import PLAIN, Evidence
from analyzer.study.report.figures.pictures import (
    GAINS_ARE_MARGIN,
    ONLY_DESCRIBES,
    Axis,
    Panel,
    Picture,
    Point,
    bar_picture,
    grid_picture,
)
from analyzer.study.trials.measuring import mean, rate

KINDS = {"trump": TRUMP, "side": Phrase("Side suit"), "no-trump": NO_TRUMP_TITLE}

LAID_HEADING = Phrase("A card dealt is laid")
WINS_HEADING = Phrase("A side ace or king wins when led")

WORTH_TITLE = Phrase("What makes a good hand?")
WORTH_SUBTITLE = Phrase("The mean margin by the twelve cards dealt, in deals with a trump.")
WORTH_NOTE = Phrase(
    "Each panel ignores the others, and hands with a void tend to have more trumps. "
    "Top trumps run unbroken from the ace."
)
# Each measure, with the count from which on all hands are put together.
MEASURES = {
    "trump_length": (Phrase("Trumps"), 6),
    "top_trumps": (Phrase("Top trumps"), 3),
    "side_aces": (Phrase("Side aces"), 3),
    "voids": (Phrase("Side voids"), 1),
}

VOID_TITLE = Phrase("Is a void worth anything in itself?")
VOID_SUBTITLE = Phrase("Hands dealt a side void, against hands without one.")
ALL_HANDS = Phrase("Ignoring the number of trumps")
SAME_TRUMPS = Phrase("Among hands with the same number of trumps")


def _rank_label(code: str) -> str:
    return capitalised(JOKER_NAME()) if code == JOKER_CODE else RANK_TEXTS[RANK_CODES.index(code)]


def making_a_void(evidence: Evidence) -> Picture:
    gain = evidence["lays"]["make_a_void"]
    points = [Point(trumps, each) for trumps in range(RANKS + 1) if not (each := mean(gain[trumps])).is_thin]
    text = FigureText(
        _("Should you lay so as to make a void?"),
        _("The best lay that empties a side suit, against the best that does not, on the same hands."),
        [GAINS_ARE_MARGIN()],
    )
    return bar_picture(text, points, Panel(Unit.SIGNED, _("By the number of trumps dealt")))


def laid_by_rank(evidence: Evidence) -> Picture:
    points = [
        Point(
            RANK_CODES[rank], rate(sums_of_cards(evidence[PLAIN]["laid"], kinds=[kind], ranks=[rank])), code
        )
        for kind, code in zip(SUIT_KINDS, KINDS, strict=True)
        for rank in range(RANKS)
    ]
    return grid_picture(
        FigureText(
            _("Which ranks do the bots lay?"),
            _("The chance that a card dealt becomes a bid card."),
            [ONLY_DESCRIBES()],
        ),
        points,
        Axis(_("Suit"), {code: name() for code, name in KINDS.items()}),
        Axis(_("Rank"), {code: _rank_label(code) for code in RANK_CODES}),
        Unit.RATE,
    )


def laid_by_suit(evidence: Evidence) -> Picture:
    plain, points = evidence[PLAIN], []
    for suit in range(SUITS):
        tops = sums_of_cards(plain["lead_wins"], kinds=[SIDE_SUIT], suits=[suit], ranks=[ACE, KING])
        points.append(
            Point(TRUMP_CODES[suit], rate(sums_of_cards(plain["laid"], suits=[suit])), panel="laid")
        )
        points.append(Point(TRUMP_CODES[suit], rate(tops), panel="wins"))
    panels = {
        name: Panel(Unit.RATE, heading(), lambda code: SUIT_SYMBOLS[TRUMP_CODES.index(code)])
        for name, heading in (("laid", LAID_HEADING), ("wins", WINS_HEADING))
    }
    return bar_picture(
        FigureText(_("Which suits are laid, and where do aces and kings win?"), notes=[ONLY_DESCRIBES()]),
        points,
        panels,
    )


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
        Point(RANK_CODES[rank], mean(sums_of_cards(plain["card_margin"], kinds=[TRUMP_SUIT], ranks=[rank])))
        for rank in range(RANKS)
    ]
    notes = [MARGIN_EXPLAINED()]
    if evidence.plan.rules.base == CLASSIC:
        points.append(Point(JOKER_CODE, mean(plain["joker_margin"])))
        notes.insert(0, _("The joker stands for the turn-up, so it is a trump of any rank but the 9."))
    text = FigureText(
        _("What is each trump worth?"),
        _("The mean margin of hands that were dealt it."),
        notes,
    )
    return bar_picture(text, points, Panel(Unit.SIGNED, label=_rank_label))
