"""The figures on when to call: by shape, by the crib sheet's risk, by chance, and by the table's strength."""

from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from analyzer.common.language import Phrase
from analyzer.common.statistics import THIN
from analyzer.common.terms import CALL_NAMES, MADE, MARGIN_EXPLAINED, NO_TRUMP_NAME, comma_separated
from analyzer.common.user_text import printable
from analyzer.features.report.experiments.calls import BASELINE, PREMIUMS
from analyzer.features.report.experiments.crib_trials import LEAST_RISK, RISKS
from analyzer.features.report.experiments.estimates import Reading, break_even, grades, headline, mean
from analyzer.features.report.experiments.evidence import Evidence
from analyzer.features.report.experiments.verdicts import Unit
from analyzer.features.report.figures.maps import GAIN_AXIS
from analyzer.features.report.figures.panels import BACKING, Panel, Point, dots, lines, plot
from analyzer.features.report.figures.pictures import Picture
from analyzer.features.report.wording import bot_of, rate_text, sentences, value_text
from analyzer.game.auction import CALLS, PASS
from analyzer.game.cards import RANKS
from analyzer.game.names import CALL_CODES, PREMIUM_CODES
from analyzer.output.drawing import style
from analyzer.output.drawing.success_maps import FORCED_HANDS

BREAK_EVEN = "break-even"
ROWS = ("baseline", "bot", "experts", "outplayed")

SHAPE_TITLE = Phrase("Which shapes are worth showing?", "どんな形の手札なら見せてよいか")
SHAPE_SUBTITLE = Phrase(
    "{hands}, in deals with a trump, by the nine cards kept. Above the zero line, the call pays.",
    "{hands}（切り札あり）を、残した9枚の形で分けました。0の線より上なら宣言が得です。",
)
SHAPE_AXIS = Phrase("Trumps kept", "残した切り札の枚数")
VOIDS = {
    "no-void": (Phrase("no side void", "サイドのボイドなし"), slice(0, 1)),
    "one-void": (Phrase("one void", "ボイド1つ"), slice(1, 2)),
    "more-voids": (Phrase("two or more voids", "ボイド2つ以上"), slice(2, None)),
}

RISK_TITLE = Phrase("How much risk can a declare bear?", "危険度がいくつまでならデクレアしてよいか")
RISK_SUBTITLE = Phrase(
    "Every hand, laid by the crib sheet, by its risk points. Above the zero line, declaring pays.",
    "早見表どおりに伏せたすべての手札を、危険度で分けました。0の線より上ならデクレアが得です。",
)
RISK_AXIS = Phrase("Risk points of the nine cards kept", "残した9枚の危険度")
WITH_TRUMP = Phrase("with a trump", "切り札あり")
ONLY_COMMON = Phrase("Groups of under {thin} hands are left out.", "{thin}回未満のグループは省いています。")

EVEN_TITLE = Phrase("How sure must you be to call?", "成功率がどれだけあれば宣言してよいか")
EVEN_AT = Phrase("A {call} breaks even with passing at {made}.", "{call}は {made}でパスと同等になります。")
EVEN_UNKNOWN = Phrase(
    "We cannot tell where a {call} breaks even.", "{call}の損益分岐点は、この回数ではわかりません。"
)
EVEN_NOTE = Phrase(
    "Every hand is forced to call. Each mark is a group of hands that looked equally good beforehand.",
    "すべての手札に宣言を強制しています。1つの点は、事前の見込みが同程度の手札のグループです。",
)
EVEN_AXIS = Phrase("How often the bid is made, once shown", "見せたあとの成功率")

STRENGTH_TITLE = Phrase("How do the rates move with the table's strength?", "卓の強さで成功率はどう変わるか")
STRENGTH_SUBTITLE = Phrase(
    "Hands on which the bots chose the call. In the last two rows the {bot} bot bids and calls, and "
    "{expert} then plays every seat, or only the defenders.",
    "ボットが自分で選んで宣言した手札。下の2行は、{bot} のビッドと宣言のあと、"
    "{expert} が3席すべて、または守る2席だけをプレイしたものです。",
)
STRENGTH_NOTE = Phrase(
    "Deals played again by experts: {counts}.",
    "エキスパートがプレイし直したラウンド数: {counts}。",
)
ORDINARY = Phrase("ordinary bid", "通常のビッド")
TABLE_OF = Phrase("Table of {bot}", "{bot} の卓")
EXPERT_TABLE = Phrase("Expert table", "エキスパートの卓")
OUTPLAYED = Phrase("Against better players", "格上が相手")


def bid_name(premium: int) -> str:
    """As a heading."""
    return (CALL_NAMES[premium] if premium else ORDINARY)().capitalize()


def gain_by_shape(evidence: Evidence) -> Picture:
    gain, series = evidence["calls"]["shape_gain"], {name: words() for name, (words, _) in VOIDS.items()}
    points = [
        Point(trumps, reading, name, CALL_CODES[call])
        for call in PREMIUMS
        for name, (_, voids) in VOIDS.items()
        for trumps in range(RANKS + 1)
        if not (reading := mean(gain[call, voids, trumps])).is_thin
    ]
    panel = Panel(lines, Unit.MARGIN, GAIN_AXIS(), SHAPE_AXIS(), series=series, finish=_whole_numbers)
    panels = {CALL_CODES[call]: panel._replace(heading=bid_name(call)) for call in PREMIUMS}
    subtitle, notes = SHAPE_SUBTITLE(hands=FORCED_HANDS()), [MARGIN_EXPLAINED(), ONLY_COMMON(thin=THIN)]
    return plot(SHAPE_TITLE(), subtitle, points, panels, notes=notes, shared=True)


def gain_by_risk(evidence: Evidence) -> Picture:
    gain, series = evidence["crib"]["declare_gain"], {"trump": WITH_TRUMP(), "no-trump": NO_TRUMP_NAME()}
    points = [
        Point(LEAST_RISK + place, mean(gain[kind, place]), name)
        for kind, name in enumerate(series)
        for place in range(RISKS)
        if gain[kind, place].size >= THIN
    ]
    panel = Panel(lines, Unit.MARGIN, GAIN_AXIS(), RISK_AXIS(), series=series, finish=_whole_numbers)
    notes = [MARGIN_EXPLAINED(), ONLY_COMMON(thin=THIN)]
    return plot(RISK_TITLE(), RISK_SUBTITLE(), points, panel, notes=notes)


def _whole_numbers(axes: Axes) -> None:
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))


def break_even_text(evidence: Evidence, call: int) -> str:
    made, name = break_even(evidence["calls"], call).made, CALL_NAMES[call]()
    return EVEN_AT(call=name, made=rate_text(made)) if made.hands else EVEN_UNKNOWN(call=name)


def break_even_chance(evidence: Evidence) -> Picture:
    calls = evidence["calls"]
    evens = {call: break_even(calls, call).made for call in PREMIUMS}
    points = [
        Point(grade.made.value, grade.gain, CALL_CODES[call])
        for call in PREMIUMS
        for grade in grades(calls, call)
    ]
    points += [Point(None, even, CALL_CODES[call], BREAK_EVEN) for call, even in evens.items()]
    series = {CALL_CODES[call]: bid_name(call) for call in PREMIUMS}
    finish = partial(_mark_evens, list(evens.values()))
    panel = Panel(lines, Unit.MARGIN, GAIN_AXIS(), EVEN_AXIS(), series=series, finish=finish)
    subtitle = sentences(*(break_even_text(evidence, call) for call in PREMIUMS))
    return plot(EVEN_TITLE(), subtitle, points, panel, notes=[EVEN_NOTE(), MARGIN_EXPLAINED()])


def _mark_evens(evens: list[Reading], axes: Axes) -> None:
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.set_xlim(0, 1)
    for even, call, gap in zip(evens, PREMIUMS, ((-110, 40), (30, -55)), strict=True):
        if even.hands:
            words = f"{bid_name(call)} {value_text(even.value, Unit.RATE)}"
            arrow = {"arrowstyle": "-", "color": style.MUTED}
            axes.annotate(
                words, (even.value, 0), gap, textcoords="offset points", arrowprops=arrow, bbox=BACKING
            )


def table_strength(evidence: Evidence) -> Picture:
    bot, expert = bot_of(evidence), printable(evidence.expert or "")
    labels = (TABLE_OF(bot=BASELINE), TABLE_OF(bot=bot.partition(":")[0]), EXPERT_TABLE(), OUTPLAYED())
    rows = [headline(evidence, call) for call in range(CALLS)]
    points = [
        Point(name, reading, panel=PREMIUM_CODES[call])
        for call, row in enumerate(rows)
        for name, reading in zip(
            ROWS, (row.baseline_made, row.made, row.expert_made, row.outplayed_made), strict=True
        )
        if (call, name) != (PASS, "outplayed")  # an ordinary bid has no defenders
    ]
    ends = [end for point in points for end in point.reading[:3]]
    span = np.floor(10 * np.nanmin(ends) - 0.5) / 10, np.ceil(10 * np.nanmax(ends) + 0.5) / 10
    panel = Panel(
        partial(dots, rows=ROWS), Unit.RATE, MADE(), label=dict(zip(ROWS, labels, strict=True)).__getitem__
    )
    panel = panel._replace(finish=lambda axes: axes.set_xlim(span))
    panels = {PREMIUM_CODES[call]: panel._replace(heading=bid_name(call)) for call in range(CALLS)}
    counts = comma_separated(
        f"{bid_name(call).lower()} {row.expert_made.hands:,}" for call, row in enumerate(rows)
    )
    subtitle, notes = (
        STRENGTH_SUBTITLE(bot=bot, expert=expert),
        [STRENGTH_NOTE(counts=counts)],
    )
    picture = plot(STRENGTH_TITLE(), subtitle, points, panels, notes=notes, shared=True)
    return picture._replace(bots=comma_separated(dict.fromkeys([BASELINE, bot, expert])))
