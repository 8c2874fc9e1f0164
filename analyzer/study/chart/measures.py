"""What `chart` can measure. A new measure is one entry of `MEASURES`, and a line in docs/chart.md."""

import re
from collections.abc import Callable
from enum import Enum, auto
from typing import Any, NamedTuple

from analyzer.common.errors import BadInput
from analyzer.common.files.field_names import bare_name
from analyzer.common.language import Phrase, language
from analyzer.common.terms import CALL_NAMES, MADE, MARGIN, POINTS, TRICKS
from analyzer.common.user_text import near_miss, normalized, quoted
from analyzer.conditions.played_hands import PlayedHands
from analyzer.drawing.readings import Unit
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.names import CALL_CODES
from analyzer.game.seats import SEATS

NO_MEASURE = Phrase("there is no measure {name}.{hint} The measures are: {names}")


class TrialDesign(Enum):
    """Which hands a measure counts, and how they are played."""

    EVERY_HAND = auto()  # the bots do as they like
    HOLDING = auto()  # the same, but only hands that end up holding the call count
    DEFENDING = auto()  # the same, but only defenders count
    SHARE = auto()  # each group's part of all the hands that meet the condition
    FORCED = auto()  # one seat a deal must make the call, and the others pass
    GAIN = auto()  # one seat a deal plays its hand twice: planning the call, and planning the `baseline`
    CHOSEN_GAIN = auto()  # the same, but only where the bot itself chooses the call


class Measure(NamedTuple):
    name: str  # as it is typed
    label: Phrase  # over a column or beside a bar
    question: Phrase  # the start of a title
    design: TrialDesign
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
        return self.design in (TrialDesign.GAIN, TrialDesign.CHOSEN_GAIN)

    @property
    def seats(self) -> int:
        """How many hands of each deal are looked at."""
        return 1 if self.is_paired or self.design is TrialDesign.FORCED else SEATS

    @property
    def needs_premiums(self) -> bool:
        return self.call != PASS or self.design is TrialDesign.DEFENDING


def _made(hands: PlayedHands) -> Any:
    return hands.made


def _twice_margin(hands: PlayedHands) -> Any:
    return hands.twice_margin


def _chosen_success(call: int) -> Measure:
    return Measure(
        f"{CALL_CODES[call]}-made",
        Phrase("Made when the bot chose to {call}").fill(call=CALL_NAMES[call]),
        Phrase("How often does a chosen {call} succeed").fill(call=CALL_NAMES[call]),
        TrialDesign.HOLDING,
        _made,
        call=call,
    )


def _forced_success(call: int) -> Measure:
    question = Phrase("How often does a forced {call} succeed").fill(call=CALL_NAMES[call])
    if call == PASS:
        question = Phrase("How often is a bid made if all must pass")
    name = f"forced-{CALL_CODES[call]}-made"
    label = Phrase("Made when forced to {call}").fill(call=CALL_NAMES[call])
    return Measure(name, label, question, TrialDesign.FORCED, _made, call=call)


def _call_rate(call: int) -> Measure:
    return Measure(
        f"{CALL_CODES[call]}-rate",
        Phrase("Played as a {call}").fill(call=CALL_NAMES[call]),
        Phrase("How often is a hand played as a {call}").fill(call=CALL_NAMES[call]),
        TrialDesign.EVERY_HAND,
        lambda hands: hands.premium == call,
        call=call,
        needs_play=False,
    )


def _gain(call: int, name: str) -> Measure:
    return Measure(
        name,
        Phrase("Gain of a {call}, every hand").fill(call=CALL_NAMES[call]),
        Phrase("What would a {call} gain over passing if every hand made it").fill(call=CALL_NAMES[call]),
        TrialDesign.GAIN,
        _twice_margin,
        Unit.SIGNED,
        call,
        scale=2,
    )


def _chosen_gain(call: int) -> Measure:
    return _gain(call, f"{CALL_CODES[call]}-gain-chosen")._replace(
        label=Phrase("Gain of a {call}, chosen hands").fill(call=CALL_NAMES[call]),
        question=Phrase("What does a {call} gain over passing on the bot's chosen hands").fill(
            call=CALL_NAMES[call]
        ),
        design=TrialDesign.CHOSEN_GAIN,
    )


PREMIUMS = (DECLARE, REVEAL)
SUCCESS = Measure(
    "made",
    MADE,
    Phrase("How often is an ordinary bid made"),
    TrialDesign.HOLDING,
    _made,
    gain=Phrase("Change in bids made"),
)
MEAN_MARGIN = Measure(
    "margin",
    MARGIN,
    Phrase("What margin does a hand earn"),
    TrialDesign.EVERY_HAND,
    _twice_margin,
    Unit.SIGNED,
    scale=2,
    gain=Phrase("Margin gained"),
)
MEASURES = (
    SUCCESS,
    Measure(
        "over",
        Phrase("Over"),
        Phrase("How often does an ordinary bid go over"),
        TrialDesign.HOLDING,
        lambda hands: hands.tricks > hands.bid,
        gain=Phrase("Change in going over"),
    ),
    Measure(
        "under",
        Phrase("Under"),
        Phrase("How often does an ordinary bid go under"),
        TrialDesign.HOLDING,
        lambda hands: hands.tricks < hands.bid,
        gain=Phrase("Change in going under"),
    ),
    *map(_chosen_success, PREMIUMS),
    *map(_forced_success, (PASS, *PREMIUMS)),
    *map(_call_rate, PREMIUMS),
    Measure(
        "defeated",
        Phrase("Premium defeated"),
        Phrase("How often do defenders defeat the premium"),
        TrialDesign.DEFENDING,
        lambda hands: ~hands.holder_made,
        gain=Phrase("Change in premiums defeated"),
    ),
    MEAN_MARGIN,
    Measure(
        "points",
        POINTS,
        Phrase("How many points does a hand score"),
        TrialDesign.EVERY_HAND,
        lambda hands: hands.points,
        Unit.PLAIN,
        gain=Phrase("Points gained"),
    ),
    Measure(
        "tricks",
        TRICKS,
        Phrase("How many tricks does a hand take"),
        TrialDesign.EVERY_HAND,
        lambda hands: hands.tricks,
        Unit.PLAIN,
        gain=Phrase("Change in tricks"),
    ),
    Measure(
        "mean-bid",
        Phrase("Mean bid"),
        Phrase("How much does a hand bid"),
        TrialDesign.EVERY_HAND,
        lambda hands: hands.bid,
        Unit.PLAIN,
        needs_play=False,
    ),
    Measure(
        "share",
        Phrase("Share of hands"),
        Phrase("How are the hands divided"),
        TrialDesign.SHARE,
        lambda hands: hands.bid >= 0,
        needs_play=False,
    ),
    *(_gain(call, f"{CALL_CODES[call]}-gain-all") for call in PREMIUMS),
    *map(_chosen_gain, PREMIUMS),
    _gain(REVEAL, "reveal-over-declare")._replace(
        label=Phrase("Gain of a reveal over a declare, every hand"),
        question=Phrase("What would a reveal gain over a declare if every hand made it"),
        baseline=DECLARE,
    ),
)
JAPANESE_NAMES = {
    "成功率": "made",
    "取りすぎ率": "over",
    "不足率": "under",
    "デクレア成功率": "declare-made",
    "リビール成功率": "reveal-made",
    "強制パス成功率": "forced-pass-made",
    "強制デクレア成功率": "forced-declare-made",
    "強制リビール成功率": "forced-reveal-made",
    "デクレア率": "declare-rate",
    "リビール率": "reveal-rate",
    "阻止率": "defeated",
    "得点差": "margin",
    "得点": "points",
    "平均トリック数": "tricks",
    "平均ビッド": "mean-bid",
    "割合": "share",
    "全手札デクレア損得": "declare-gain-all",
    "全手札リビール損得": "reveal-gain-all",
    "選択デクレア損得": "declare-gain-chosen",
    "選択リビール損得": "reveal-gain-chosen",
    "リビール対デクレア損得": "reveal-over-declare",
}


def parse_measures(text: str) -> list[Measure]:
    """Read names of measures in either language, with commas between them. Raises BadInput for any other."""
    return [_parse_measure(name) for name in re.split("[,、]", normalized(text).strip(",、"))]


def typed_name(measure: Measure) -> str:
    """Quote the name by which a reader of the current language would ask for a measure."""
    japanese = {name: word for word, name in JAPANESE_NAMES.items()}
    return quoted(japanese[measure.name] if language() == "ja" else measure.name)


def _parse_measure(text: str) -> Measure:
    by_name = {measure.name: measure for measure in MEASURES}
    by_name |= {word: by_name[name] for word, name in JAPANESE_NAMES.items()}
    for name, measure in by_name.items():
        if bare_name(name) == bare_name(text).replace("の", ""):
            return measure
    hint = near_miss(text.strip().lower()[:50], list(by_name), most=2)
    raise BadInput(NO_MEASURE(name=quoted(text), hint=hint, names=", ".join(map(typed_name, MEASURES))))
