"""The figures on when to call: by the cards kept, by the chance of making, and by the company."""

from analyzer.bots.provenance import plain_bot_name
from analyzer.common.language import Phrase, _, pgettext
from analyzer.common.terms import capitalised
from analyzer.drawing.canvas import FigureText
from analyzer.drawing.readings import NO_READING, Unit
from analyzer.game.auction import CALLS, DECLARE, PASS, REVEAL
from analyzer.game.cards import RANKS
from analyzer.game.names import CALL_CODES, PREMIUM_CODES
from analyzer.study.report import estimates
from analyzer.study.report.estimates import break_even, grades
from analyzer.study.report.experiments.calls import BASELINE, PREMIUMS
from analyzer.study.report.experiments.evidence import Evidence
from analyzer.study.report.figures.maps import gain_scale
from analyzer.study.report.figures.pictures import (
    GAINS_ARE_MARGIN,
    Axis,
    Panel,
    Picture,
    Point,
    bar_picture,
    grid_picture,
    line_picture,
)
from analyzer.study.report.wording import premium_name, rate_text, sentences
from analyzer.study.simulation.success_maps import made_rate
from analyzer.study.trials.measuring import mean

MOST_ACES_AND_SIXES = 5  # the count from which on all hands are put together
USUAL_ENOUGH_TRUMPS = 5  # for data too thin to give its own number
REVEAL_OVER_DECLARE = "reveal-over-declare"


TABLES = {
    "against-baseline": Phrase("{bot} against two {baseline}"),
    "equals": Phrase("{bot} in every seat"),
    "experts": Phrase("experts in every seat (estimated)"),
    "as-baseline": Phrase("{baseline} against two {bot}"),
}

REVEAL_KIND_NAMES = {
    "safe-zero": Phrase("Bid 0, no trump kept, every suit safe"),
    "nearly-safe-zero": Phrase("The same, with one suit unsafe"),
    "safe-no-trump": Phrase("At no trump: top cards bid, the rest safe"),
    "nearly-safe-no-trump": Phrase("The same, with one suit unsafe"),
    "solid-trumps": Phrase("Six trumps or more, with the A and K"),
    "other": Phrase("Any other hand"),
}

VOID_COUNTS = {"no-void": slice(0, 1), "one-void": slice(1, 2), "more-voids": slice(2, None)}

EVEN_AT = {
    (DECLARE, PASS): Phrase("A declare beats a pass from {made}."),
    (REVEAL, DECLARE): Phrase("A reveal beats a declare from {made}."),
    (REVEAL, PASS): Phrase("A reveal beats a pass from {made}."),
}
EVEN_SERIES = {
    (DECLARE, PASS): (CALL_CODES[DECLARE], Phrase("Declare, against passing")),
    (REVEAL, DECLARE): (
        REVEAL_OVER_DECLARE,
        Phrase("Reveal, against declaring"),
    ),
    (REVEAL, PASS): (CALL_CODES[REVEAL], Phrase("Reveal, against passing")),
}
EVEN_NOTE = Phrase("Each point is a group of hands that looked equally good.")
GAIN, MADE_ONCE_SHOWN = Phrase("Gain"), Phrase("Chance of making, once shown")


def when_to_declare(evidence: Evidence) -> Picture:
    gain, rows = evidence["calls"]["declare_gain"], estimates.TRUMP_ROWS
    columns = {str(count): slice(count, count + 1) for count in range(MOST_ACES_AND_SIXES)}
    columns[f"{MOST_ACES_AND_SIXES}+"] = slice(MOST_ACES_AND_SIXES, None)
    points = [Point(x, mean(gain[rows[row], columns[x]]), row) for row in rows for x in columns]
    return grid_picture(
        FigureText(
            _("Which hands should you declare?"),
            _("What a declare gains over passing, by the nine cards that you keep."),
            [GAINS_ARE_MARGIN()],
        ),
        points,
        Axis(_("Trumps"), {row: row for row in rows} | {"no-trump": _("No trump")}),
        Axis(_("Side aces and sixes"), {x: x for x in columns}),
        Unit.SIGNED,
        scale=gain_scale(evidence, DECLARE),
        reference=0,
    )


def table_name(table: str, evidence: Evidence) -> str:
    return capitalised(
        TABLES[table](bot=plain_bot_name(evidence.plan.bots[0]), baseline=plain_bot_name(BASELINE))
    )


def declare_by_opponents(evidence: Evidence) -> Picture:
    trumps = estimates.trumps_to_declare(evidence["calls"]) or USUAL_ENOUGH_TRUMPS
    gains = estimates.trump_rule_gains(evidence, trumps)
    points = [Point(table, gains[table]) for table in TABLES if table in gains]
    text = FigureText(
        _("What is declaring with {trumps} trumps or more worth?", trumps=trumps),
        _("The gain over passing, at different tables."),
        [GAINS_ARE_MARGIN()],
    )
    picture = bar_picture(text, points, Panel(Unit.SIGNED, label=lambda table: table_name(table, evidence)))
    return picture._replace(bots=[evidence.plan.bots[0], BASELINE])


def when_to_reveal(evidence: Evidence) -> Picture:
    gains = estimates.reveal_gains(evidence["calls"])
    points = [Point(kind, gains[kind]) for kind in REVEAL_KIND_NAMES]
    text = FigureText(
        _("Which hands should you reveal?"),
        _("What a reveal gains over the better of declaring and passing."),
        [
            _("A suit is safe if, from the bottom, its cards are no higher than 6, 8, 10, Q, A."),
            GAINS_ARE_MARGIN(),
        ],
    )
    return bar_picture(text, points, Panel(Unit.SIGNED, label=lambda kind: REVEAL_KIND_NAMES[kind]()))


def gain_by_shape(evidence: Evidence) -> Picture:
    gain = evidence["calls"]["shape_gain"]
    points = [
        Point(trumps, reading, name, CALL_CODES[call])
        for call in PREMIUMS
        for name, voids in VOID_COUNTS.items()
        for trumps in range(RANKS + 1)
        if not (reading := mean(gain[call, voids, trumps])).is_thin
    ]
    return grid_picture(
        FigureText(
            _("Do voids help a call?"),
            _("The gain over passing, by the nine cards kept, on every hand with a trump suit."),
            [GAINS_ARE_MARGIN()],
        ),
        points,
        Axis(_("Voids"), dict(zip(VOID_COUNTS, ("0", "1", "2+"), strict=True))),
        Axis(
            _("Trumps"),
            {trumps: str(trumps) for trumps in range(RANKS + 1) if any(each.x == trumps for each in points)},
        ),
        Unit.SIGNED,
        {CALL_CODES[call]: premium_name(call) for call in PREMIUMS},
        scale=gain_scale(evidence, REVEAL),
    )


def break_even_chance(evidence: Evidence) -> Picture:
    """A reveal is drawn against a declare, if the data has that. Its gain over passing stays in the table."""
    calls, codes = evidence["calls"], {pair: code for pair, (code, _) in EVEN_SERIES.items()}
    evens = {pair: break_even(calls, *pair).made for pair in codes}
    points = [
        Point(grade.made.value, grade.gain, code)
        for pair, code in codes.items()
        for grade in grades(calls, *pair)
    ]
    points += [Point(None, even, codes[pair], "break-even") for pair, even in evens.items()]
    drawn = [(DECLARE, PASS), (REVEAL, estimates.reveal_rival(calls))]
    subtitle = sentences(
        *(EVEN_AT[pair](made=rate_text(evens[pair].value)) for pair in drawn if evens[pair].hands)
    )
    return line_picture(
        FigureText(
            pgettext("title of a figure", "How sure must you be?"),
            subtitle,
            [EVEN_NOTE(), GAINS_ARE_MARGIN()],
        ),
        points,
        {codes[pair]: EVEN_SERIES[pair][1]() for pair in drawn},
        Unit.SIGNED,
        x_name=MADE_ONCE_SHOWN(),
        y_name=GAIN(),
        x_label="{:.0%}".format,
        reference=0,
    )


def table_strength(evidence: Evidence) -> Picture:
    bot = plain_bot_name(evidence.plan.bots[0])
    labels = {
        "baseline": plain_bot_name(BASELINE),
        "bot": bot,
        "experts": _("experts"),
        "outplayed": _("expert defenders"),
    }
    points = []
    for premium in range(CALLS):
        readings = (
            made_rate(evidence["baseline"]["tallies"].attempts, premium),
            made_rate(evidence.tallies.attempts, premium),
            *(evidence.expert_rates.get((table, premium), NO_READING) for table in ("experts", "outplayed")),
        )
        points += [
            Point(name, each, panel=PREMIUM_CODES[premium])
            for name, each in zip(labels, readings, strict=True)
            if each.hands
        ]
    panels = {
        PREMIUM_CODES[premium]: Panel(
            Unit.RATE, premium_name(premium), lambda name: capitalised(labels[name])
        )
        for premium in range(CALLS)
    }
    has_experts = any(point.x == "experts" for point in points)
    picture = bar_picture(
        FigureText(
            _("Do stronger tables make more bids?"),
            _("The experts play the cards of hands that the {bot} bots bid.", bot=bot) if has_experts else "",
        ),
        points,
        panels,
    )
    return picture._replace(bots=[BASELINE, evidence.plan.bots[0], *(["search"] if has_experts else [])])
