"""What `chart` can measure. A new measure is one entry of `MEASURES`, and a line in docs/chart.md."""

import re
from collections.abc import Callable
from enum import Enum, auto
from typing import Any, NamedTuple

from analyzer.analysis.hands.played import PlayedHands
from analyzer.common.errors import BadInput
from analyzer.common.files.field_names import bare_name
from analyzer.common.language import Phrase
from analyzer.common.terms import CALL_NAMES, MADE, MARGIN, POINTS, TRICKS
from analyzer.common.user_text import near_miss, normalized, quoted
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.seats import SEATS
from analyzer.output.drawing.readings import Unit

NO_MEASURE = Phrase(
    "there is no measure {name}.{hint} The measures are: {names}",
    "{name} という指標はありません。{hint}使える指標: {names}",
)


class Design(Enum):
    """Which hands a measure counts, and how they are played."""

    EVERY_HAND = auto()  # the bots do as they like
    HOLDING = auto()  # the same, but only hands that end up holding the call count
    DEFENDING = auto()  # the same, but only defenders count
    SHARE = auto()  # each group's part of all the hands that meet the condition
    FORCED = auto()  # one seat a deal must make the call, and the others pass
    GAIN = auto()  # one seat a deal plays its hand twice: planning the call, and planning the `baseline`
    CHOSEN_GAIN = auto()  # the same, but only where the bot itself chooses the call


class Measure(NamedTuple):
    name: Phrase  # as it is typed
    label: Phrase  # over a column or beside a bar
    question: Phrase  # the start of a title
    design: Design
    value: Callable[[PlayedHands], Any]  # a whole number for each hand, which is `scale` times the measure
    unit: Unit = Unit.RATE
    call: int = PASS
    baseline: int = PASS
    scale: int = 1
    needs_play: bool = True
    gain: Phrase | None = None  # its label in the trial of a rule, for the measures that one can use

    @property
    def is_rate(self) -> bool:
        return self.unit is Unit.RATE

    @property
    def is_paired(self) -> bool:
        return self.design in (Design.GAIN, Design.CHOSEN_GAIN)

    @property
    def seats(self) -> int:
        """How many hands of each deal are looked at."""
        return 1 if self.is_paired or self.design is Design.FORCED else SEATS

    @property
    def needs_premiums(self) -> bool:
        return self.call != PASS or self.design is Design.DEFENDING


def _of_call(call: int, en: str, ja: str) -> Phrase:
    return Phrase(en.format(call=CALL_NAMES[call].en), ja.format(call=CALL_NAMES[call].ja))


def _made(hands: PlayedHands) -> Any:
    return hands.made


def _twice_margin(hands: PlayedHands) -> Any:
    return hands.twice_margin


def _chosen_success(call: int) -> Measure:
    return Measure(
        _of_call(call, "{call}-made", "{call}成功率"),
        _of_call(call, "Made when the bot chose to {call}", "ボットが選んだ{call}の成功率"),
        _of_call(
            call, "How often does a chosen {call} succeed", "ボットが選んだ{call}はどれくらい成功するか"
        ),
        Design.HOLDING,
        _made,
        call=call,
    )


def _forced_success(call: int) -> Measure:
    question = _of_call(
        call, "How often does a forced {call} succeed", "強制した{call}はどれくらい成功するか"
    )
    if call == PASS:
        question = Phrase(
            "How often is a bid made if all must pass", "全員がパスするとビッドはどれくらい成功するか"
        )
    name = _of_call(call, "forced-{call}-made", "強制{call}成功率")
    label = _of_call(call, "Made when forced to {call}", "{call}を強制したときの成功率")
    return Measure(name, label, question, Design.FORCED, _made, call=call)


def _call_rate(call: int) -> Measure:
    return Measure(
        _of_call(call, "{call}-rate", "{call}率"),
        _of_call(call, "Played as a {call}", "{call}する割合"),
        _of_call(call, "How often is a hand played as a {call}", "どれくらいの割合で{call}するか"),
        Design.EVERY_HAND,
        lambda hands: hands.premium == call,
        call=call,
        needs_play=False,
    )


def _gain(call: int, en: str, ja: str) -> Measure:
    return Measure(
        _of_call(call, en, ja),
        _of_call(call, "Gain of a {call}, every hand", "{call}の損得（すべての手札）"),
        _of_call(
            call,
            "What would a {call} gain over passing if every hand made it",
            "すべての手札で{call}すると、パスよりどれだけ得か",
        ),
        Design.GAIN,
        _twice_margin,
        Unit.SIGNED,
        call,
        scale=2,
    )


def _chosen_gain(call: int) -> Measure:
    return _gain(call, "{call}-gain-chosen", "選択{call}損得")._replace(
        label=_of_call(call, "Gain of a {call}, chosen hands", "{call}の損得（ボットが選んだ手札）"),
        question=_of_call(
            call,
            "What does a {call} gain over passing on the bot's chosen hands",
            "ボットが選んだ手札での{call}は、パスよりどれだけ得か",
        ),
        design=Design.CHOSEN_GAIN,
    )


PREMIUMS = (DECLARE, REVEAL)
SUCCESS = Measure(
    Phrase("made", "成功率"),
    MADE,
    Phrase("How often is an ordinary bid made", "通常のビッドはどれくらい成功するか"),
    Design.HOLDING,
    _made,
    gain=Phrase("Change in bids made", "成功率の増減"),
)
MEAN_MARGIN = Measure(
    Phrase("margin", "得点差"),
    MARGIN,
    Phrase("What margin does a hand earn", "得点差はどれくらいになるか"),
    Design.EVERY_HAND,
    _twice_margin,
    Unit.SIGNED,
    scale=2,
    gain=Phrase("Margin gained", "得点差の増減"),
)
MEASURES = (
    SUCCESS,
    Measure(
        Phrase("over", "取りすぎ率"),
        Phrase("Over", "取りすぎ"),
        Phrase("How often does an ordinary bid go over", "通常のビッドでどれくらい取りすぎるか"),
        Design.HOLDING,
        lambda hands: hands.tricks > hands.bid,
        gain=Phrase("Change in going over", "取りすぎの増減"),
    ),
    Measure(
        Phrase("under", "不足率"),
        Phrase("Under", "不足"),
        Phrase("How often does an ordinary bid go under", "通常のビッドでどれくらい不足するか"),
        Design.HOLDING,
        lambda hands: hands.tricks < hands.bid,
        gain=Phrase("Change in going under", "不足の増減"),
    ),
    *map(_chosen_success, PREMIUMS),
    *map(_forced_success, (PASS, *PREMIUMS)),
    *map(_call_rate, PREMIUMS),
    Measure(
        Phrase("defeated", "阻止率"),
        Phrase("Premium defeated", "阻止率"),
        Phrase("How often do defenders defeat the premium", "守備側はどれくらい宣言を阻止できるか"),
        Design.DEFENDING,
        lambda hands: ~hands.holder_made,
        gain=Phrase("Change in premiums defeated", "阻止率の増減"),
    ),
    MEAN_MARGIN,
    Measure(
        Phrase("points", "得点"),
        POINTS,
        Phrase("How many points does a hand score", "何点取れるか"),
        Design.EVERY_HAND,
        lambda hands: hands.points,
        Unit.PLAIN,
        gain=Phrase("Points gained", "得点の増減"),
    ),
    Measure(
        Phrase("tricks", "平均トリック数"),
        TRICKS,
        Phrase("How many tricks does a hand take", "何トリック取るか"),
        Design.EVERY_HAND,
        lambda hands: hands.tricks,
        Unit.PLAIN,
        gain=Phrase("Change in tricks", "トリック数の増減"),
    ),
    Measure(
        Phrase("mean-bid", "平均ビッド"),
        Phrase("Mean bid", "平均ビッド"),
        Phrase("How much does a hand bid", "いくつビッドするか"),
        Design.EVERY_HAND,
        lambda hands: hands.bid,
        Unit.PLAIN,
        needs_play=False,
    ),
    Measure(
        Phrase("share", "割合"),
        Phrase("Share of hands", "手札の割合"),
        Phrase("How are the hands divided", "手札の割合はどうなっているか"),
        Design.SHARE,
        lambda hands: hands.bid >= 0,
        needs_play=False,
    ),
    *(_gain(call, "{call}-gain-all", "全手札{call}損得") for call in PREMIUMS),
    *map(_chosen_gain, PREMIUMS),
    _gain(REVEAL, "reveal-over-declare", "リビール対デクレア損得")._replace(
        label=Phrase(
            "Gain of a reveal over a declare, every hand", "デクレアと比べたリビールの損得（すべての手札）"
        ),
        question=Phrase(
            "What would a reveal gain over a declare if every hand made it",
            "すべての手札でリビールすると、デクレアよりどれだけ得か",
        ),
        baseline=DECLARE,
    ),
)
# `report` has figures of these names that count only chosen hands, so menus offer the longer names instead.
SHORT_NAMES = tuple(_gain(call, "{call}-gain", "{call}損得") for call in PREMIUMS)


def parse_measures(text: str) -> list[Measure]:
    """Read names of measures in either language, with commas between them. Raises BadInput for any other."""
    return [_parse_measure(name) for name in re.split("[,、]", normalized(text).strip(",、"))]


def _parse_measure(text: str) -> Measure:
    typed = bare_name(text).replace("の", "")
    for measure in (*MEASURES, *SHORT_NAMES):
        if typed in map(bare_name, measure.name):
            return measure
    hint = near_miss(
        text.strip().lower()[:50], [name for each in (*MEASURES, *SHORT_NAMES) for name in each.name]
    )
    raise BadInput(
        NO_MEASURE(name=quoted(text), hint=hint, names=", ".join(each.name() for each in MEASURES))
    )
