"""Nine sayings of players, each with the measured effects that test it against a bar set beforehand."""

from collections.abc import Sequence
from typing import NamedTuple

from analyzer.common.language import Phrase
from analyzer.common.statistics import Estimate
from analyzer.features.report.estimates import (
    SIDE_SUIT,
    break_even,
    cards,
    difference,
    mean,
    rate,
    reading_of,
    tallies_of,
)
from analyzer.features.report.experiments.evidence import PLAIN, Evidence
from analyzer.features.report.wording import change_text, rate_text
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.cards import ACE, CLUBS, DIAMONDS, HEARTS, KING, SPADES, SUITS, TRICKS
from analyzer.game.seats import SEATS
from analyzer.output.drawing.readings import NO_READING, Reading, Unit
from analyzer.output.drawing.success_maps import made

# The bars. A smaller effect may be real, but is no reason to play differently.
LEAST_MARGIN, LEAST_PERCENTAGE_POINTS, LEAST_TRICKS = 0.2, 1, 0.25
NOW_AND_THEN, FAIRLY_OFTEN = 0.05, 0.1  # shares of the hands


class Effect(NamedTuple):
    """A measurement that must be over one bar, under another, or both."""

    finding: str  # a sentence
    reading: Reading
    unit: Unit
    over: float | None = None
    under: float | None = None

    @property
    def outcome(self) -> int:
        """1 if it clearly meets its bars, -1 if it clearly misses one, and otherwise 0."""
        bars = ((self.over, 1), (self.under, -1))
        return min(sign * self.reading.side_of(bar) for bar, sign in bars if bar is not None)


class Claim(NamedTuple):
    saying: Phrase
    effects: Sequence[Effect]

    @property
    def verdict(self) -> int:
        """The worst outcome of its effects."""
        return min(effect.outcome for effect in self.effects)


LITTLE_CHANGE = Phrase("shows no clear gain", "はっきりした得はなし")

THREE = Phrase("When in doubt, bid 3", "迷ったら3をビッド")
THREE_FINDING = Phrase(
    "When another bid looks about as good, bidding 3 {change}.", "ほかのビッドと迷う手で3を選ぶと、{change}。"
)
AVERAGE = Phrase("Bids average three", "ビッドの平均は3")
MEAN_BID = Phrase("The mean bid is {bid:.1f}.", "実際の平均は{bid:.1f}。")
SUITS_SAYING = Phrase(
    "♦ and ♠ are laid most, so side aces and kings win most in ♣ and least in ♦",
    "♦と♠はよく伏せられるので、サイドのAとKは♣でいちばん勝ちやすく、♦でいちばん勝ちにくい",
)
LOW_SUITS_LAID = Phrase(
    "♦ and ♠ are laid at least {first} of the time, and ♥ and ♣ at most {second}.",
    "伏せられる率は、♦と♠が{first}以上、♥と♣が{second}以下。",
)
CLUBS_WIN = Phrase(
    "A led ♣A or ♣K wins {first} of the time, and in the best other suit {second}.",
    "リードしたA・Kの勝率は、♣が{first}、ほかで最高のスートが{second}。",
)
DIAMONDS_LOSE = Phrase(
    "A led ♦A or ♦K wins {second} of the time, and in the worst other suit {first}.",
    "リードしたA・Kの勝率は、♦が{second}、ほかで最低のスートが{first}。",
)
MIDDLE = Phrase("Middle cards (9, 10, J) are the best to lay", "伏せるなら中位の札（9・10・J）")
OVER_LOW = Phrase(
    "Laying mostly middle cards, and not low ones, {change}.",
    "低い札より中位の札を中心に伏せると、{change}。",
)
OVER_HIGH = Phrase(
    "Laying mostly middle cards, and not high ones, {change}.",
    "高い札より中位の札を中心に伏せると、{change}。",
)
LEAD = Phrase("The lead changes the best bid", "最初のリードがあるかどうかで、最善のビッドは変わる")
BID_CHANGES = Phrase(
    "{share} of hands bid differently with the lead and as dealer.",
    "リードする席とディーラーとで、{share}の手はビッドが変わる。",
)
HEEDING = Phrase(
    "On those hands, bidding for the seat {change}.", "その手で席に合わせてビッドすると、{change}。"
)
CLUBS_SAYING = Phrase("Clubs are an awkward trump", "♣が切り札のラウンドは難しい")
CLUBS_MADE = Phrase(
    "With ♣ trump {second} of bids are made, and with the hardest other suit {first}.",
    "成功率は、♣が切り札なら{second}、ほかで最も難しいスートなら{first}。",
)
DIAMONDS_SAYING = Phrase(
    "With ♦ trump, lay high trumps and bid low", "♦が切り札なら、高い切り札を伏せて低くビッド"
)
HIGH_DIAMONDS = Phrase(
    "Laying the ♦A, K or Q, instead of keeping them, {change}.", "♦のA・K・Qを残さずに伏せると、{change}。"
)
EARLY = Phrase("Take the tricks you need early", "必要なトリックは早めに取れ")
EARLY_FINDING = Phrase(
    "A rule-based bot with this habit {change} against two without it.",
    "この方針のルールベースのボットは、方針のない2人を相手に{change}。",
)
CALLS = Phrase(
    "Declaring pays fairly often, revealing rarely", "デクレアの出番はそこそこあるが、リビールはまれ"
)
DECLARE_PAYS = Phrase("A declare beats a pass on {share} of hands.", "デクレアがパスに勝る手は{share}。")
REVEAL_PAYS = Phrase("A reveal pays on {share} of hands.", "リビールが得になる手は{share}。")


def claims(evidence: Evidence) -> list[Claim]:
    seats, calls, bid = evidence["seats"], evidence["calls"], mean(evidence[PLAIN]["bid"])

    def trial(words: Phrase, name: str) -> Effect:
        return _gain(words, mean(evidence["lays"][name]) if evidence.has(f"lays.{name}") else NO_READING)

    even, made_by_trump = (
        TRICKS / SEATS,
        [made(tallies_of(evidence), None, trump=suit) for suit in range(SUITS)],
    )
    early = reading_of(Estimate(*evidence["early"]["gain"]), evidence.deals_of("early"))
    reveal_rival = DECLARE if evidence.has("calls.reveal_grade_over_declare") else PASS
    return [
        Claim(THREE, [trial(THREE_FINDING, "three_in_doubt")]),
        Claim(
            AVERAGE,
            [Effect(MEAN_BID(bid=bid.value), bid, Unit.PLAIN, even - LEAST_TRICKS, even + LEAST_TRICKS)],
        ),
        Claim(SUITS_SAYING, _suit_effects(evidence)),
        Claim(MIDDLE, [trial(OVER_LOW, "middle_over_low"), trial(OVER_HIGH, "middle_over_high")]),
        Claim(
            LEAD,
            [
                _share(BID_CHANGES, rate(seats["changed"]), over=NOW_AND_THEN),
                _gain(HEEDING, mean(seats["cost"])),
            ],
        ),
        Claim(CLUBS_SAYING, [_gap(CLUBS_MADE, min(_others(made_by_trump, CLUBS)), made_by_trump[CLUBS])]),
        Claim(DIAMONDS_SAYING, [trial(HIGH_DIAMONDS, "lay_high_diamonds")]),
        Claim(EARLY, [_gain(EARLY_FINDING, early)]),
        Claim(
            CALLS,
            [
                _share(DECLARE_PAYS, break_even(calls, DECLARE).better, over=FAIRLY_OFTEN),
                _share(REVEAL_PAYS, break_even(calls, REVEAL, reveal_rival).better, under=NOW_AND_THEN),
            ],
        ),
    ]


def _suit_effects(evidence: Evidence) -> list[Effect]:
    plain = evidence[PLAIN]
    laid = [rate(cards(plain["laid"], suits=[suit])) for suit in range(SUITS)]
    wins = [
        rate(cards(plain["lead_wins"], kinds=[SIDE_SUIT], ranks=[ACE, KING], suits=[suit]))
        for suit in range(SUITS)
    ]
    return [
        _gap(LOW_SUITS_LAID, min(laid[DIAMONDS], laid[SPADES]), max(laid[HEARTS], laid[CLUBS])),
        _gap(CLUBS_WIN, wins[CLUBS], max(_others(wins, CLUBS))),
        _gap(DIAMONDS_LOSE, min(_others(wins, DIAMONDS)), wins[DIAMONDS]),
    ]


def _others(by_suit: Sequence[Reading], suit: int) -> list[Reading]:
    return [reading for other, reading in enumerate(by_suit) if other != suit]


def _gain(words: Phrase, gain: Reading) -> Effect:
    change = change_text(gain.value) if gain.side_of() else LITTLE_CHANGE()
    return Effect(words(change=change), gain, Unit.SIGNED, over=LEAST_MARGIN)


def _share(words: Phrase, share: Reading, **bars: float) -> Effect:
    return Effect(words(share=rate_text(share.value)), share, Unit.RATE, **bars)


def _gap(words: Phrase, first: Reading, second: Reading) -> Effect:
    """The effect is the first rate less the second, in percentage points."""
    value, low, high, hands = difference(first, second)
    finding = words(first=rate_text(first.value), second=rate_text(second.value))
    return Effect(
        finding, Reading(100 * value, 100 * low, 100 * high, hands), Unit.SIGNED, LEAST_PERCENTAGE_POINTS
    )
